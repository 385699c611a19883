#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <hangtime/base/geometry.hpp>

namespace hangtime::map {

struct Joins {
    bool across = true;
    bool down = true;
};

/// Covers the cells, given as (row, column), with few rectangles, which are measured in cells.
std::vector<Box> merge_cells(std::vector<std::pair<std::int32_t, std::int32_t>> cells, Joins joins);

}  // namespace hangtime::map
