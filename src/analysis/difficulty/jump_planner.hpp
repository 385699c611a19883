#pragma once

// Makes one leg of a route as a person might: a wait, a run-up, and one of a few simple jumps.

#include <optional>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime::difficulty {

struct Plan {
    ControlList controls{};  ///< They end on ground from which the leg can be made by walking.
    double risk = 0;         ///< The sum over its presses of the chance of missing each.
};

/// `risk`, shared among the presses in `controls`.
double risk_per_press(double risk, const ControlList& controls);

/// A leg that may be left out gets a `quick` try: no waits for enemies, and no very narrow windows.
enum class Care : std::uint8_t { quick, thorough };

/// The plan with the least risk that makes `leg` from `start` and uses no move in `avoided`.
/// `original` is a way to fly it, from the first press on, and may be empty.
std::optional<Plan> plan_jump(const AnyGame& game, const PlayState& start, const Flight& leg,
                              const ControlList& original, Moves avoided, Care care);

}  // namespace hangtime::difficulty
