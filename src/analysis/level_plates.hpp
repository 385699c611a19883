#pragma once

#include <vector>

#include <hangtime/stage/level.hpp>

#include "analysis/plate.hpp"

namespace hangtime::svg {

/// All that is in a level, from the back to the front.
std::vector<Plate> plates_of(const Level& level, double pixels_per_tile);

}  // namespace hangtime::svg
