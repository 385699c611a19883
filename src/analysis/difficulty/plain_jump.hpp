#pragma once

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime::difficulty {

/// The way to the end of `flight` by a run-up and one press that has the widest window, with the
/// press in the middle of that. `original` is what the flight held from its first press on.
std::optional<Ticked> plan_plain_jump(const Stage& stage, const Runner& start, const Flight& flight,
                                      const Ticked& original);

}  // namespace hangtime::difficulty
