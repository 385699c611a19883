#pragma once

#include <filesystem>
#include <vector>

#include <hangtime/base/params.hpp>

#include "panels/action.hpp"

namespace demo {

/// An action, and the frame at whose start it is taken. The first frame is 1.
struct Cue {
    int frame = 0;
    Action action{};
};

/// Reads lines such as `90 retry` and `100 set jump.height 4`, whose keys are those of `tuning`.
/// The cues come in the order of their frames.
hangtime::Result<std::vector<Cue>> load_actions(const std::filesystem::path& file,
                                                const hangtime::ParamTable& tuning);

}  // namespace demo
