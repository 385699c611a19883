#pragma once

#include <hangtime/analysis/timeline.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// The latest presses of jump, each a way back to its tick, and their tally.
void draw_verdict_list(Timeline& timeline, Landmarks& marks);

}  // namespace hangtime::detail
