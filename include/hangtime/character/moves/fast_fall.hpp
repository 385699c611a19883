#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// Holding down in the air.
struct FastFallParams {
    bool enabled = false;
    double gravity = 1.5;      ///< Multiplies gravity on the way down.
    double max_speed = 30;     ///< Tiles/s, in place of `jump.max_fall_speed`.
    double acceleration = 60;  ///< Tiles/s², from the usual top speed to that one.
};

void describe(ParamTable& table, FastFallParams& fast_fall);

}  // namespace hangtime
