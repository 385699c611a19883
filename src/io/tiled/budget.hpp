#pragma once

#include <cstddef>
#include <string>

#include <hangtime/io/level_file.hpp>

#include "io/map/map.hpp"
#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// A running total that may not pass its limit.
class Allowance {
public:
    Allowance(std::size_t limit, const char* what) : limit_{limit}, what_{what} {}

    /// Call it before allocating. It refuses the map at `where` if too little is left.
    void spend(std::size_t amount, const Node& where) {
        if (amount > limit_ - spent_)
            where.refuse("the map is past the limit of " + std::to_string(limit_) + " " + what_);
        spent_ += amount;
    }

private:
    std::size_t limit_;
    const char* what_;
    std::size_t spent_ = 0;
};

/// What one map may use. Whatever is copied from a template, tile or group counts each time, so
/// that a small file cannot ask for much work.
struct Budget {
    Allowance cells{map::max_cells, "cells in all its layers"};
    Allowance objects{map::max_objects, "objects"};
    Allowance points{map::max_points, "points"};
    Allowance layers{map::max_layers, "layers"};
    Allowance tiles{std::size_t{1} << 17, "different tiles"};
    Allowance tilesets{4096, "tilesets"};
    Allowance text{std::size_t{128} << 20, "bytes of names and properties"};
    Allowance files{4096, "tileset and template files"};
    Allowance file_bytes{max_level_file_bytes, "bytes of tileset and template files"};
};

}  // namespace hangtime::tiled
