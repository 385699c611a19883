#pragma once

// What a report draws over a level or a world, in world coordinates.

#include <cstddef>

#include <hangtime/analysis/level_svg.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {

/// The route with its jumps, what was reached, what gates need, and all that was found wrong.
LevelSvgOptions check_overlays(const CheckedLevel& level);
/// The same for the new tuning, with the old route, where it breaks, the gates that changed and the
/// windows that shrank.
LevelSvgOptions diff_overlays(const ComparedLevel& level);

/// For a whole world, drawn small: the step at which each room opens, the gates, and what was found
/// wrong.
LevelSvgOptions world_overlays(const CheckedLevel& level);
/// The same with the gates that changed, and where the old route breaks.
LevelSvgOptions world_overlays(const ComparedLevel& level);
/// The tint of a step in `ProgressCheck::order`.
Color step_color(std::size_t step);

/// The part of a world's overlays that lies in one room, for `to_svg` of that room's level.
LevelSvgOptions room_overlays(const LevelSvgOptions& world, const WorldLayout& layout,
                              std::size_t room);

}  // namespace hangtime::cli
