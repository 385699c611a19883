#pragma once

#include <hangtime/analysis/level_svg.hpp>

#include "diff.hpp"

namespace hangtime::cli {

/// The route with its tight jumps, what was reached, missed pickups and traps.
LevelSvgOptions check_overlays(const CheckedLevel& level);
/// The same for the new tuning, with the old route, where it breaks and the windows that shrank.
LevelSvgOptions diff_overlays(const ComparedLevel& level);

}  // namespace hangtime::cli
