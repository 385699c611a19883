#pragma once

#include <cstddef>

#include <hangtime/io/level_file.hpp>

#include "io/map/fixtures.hpp"
#include "io/map/interpreter.hpp"
#include "io/map/terrain.hpp"

namespace hangtime::map {

/// What the layers of one map are built with, and into.
struct Site {
    const Map& map;
    const Interpreter& interpreter;
    Scale scale;
    Terrain& terrain;
    Fixtures& fixtures;

    /// Whether a limit has been passed, so that there is no point in going on.
    bool overflowed() const { return terrain.overflowed() || fixtures.count() > max_objects; }
};

/// Adds one layer's tiles and objects to the level, and says what they were taken to mean.
LayerReport build_layer(const Site& site, std::size_t layer);

}  // namespace hangtime::map
