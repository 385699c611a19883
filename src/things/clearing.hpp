#pragma once

#include <vector>

#include <hangtime/things/actors.hpp>

namespace hangtime::detail {

/// A stretch of plain, level floor and the air above it, in which a body meets nothing else. An
/// actor spends most of its time in the one under its spot, and need not ask the world there.
struct Clearing {
    Box air{};  ///< Its bottom is the floor. It has no area where there is no clearing.
    Contact floor{};
};

/// One for each of the things' actors. `heights` are the tiles of air that each kind needs.
std::vector<Clearing> find_clearings(const Things& things, const Level& level,
                                     std::span<const double> heights);

}  // namespace hangtime::detail
