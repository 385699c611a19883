#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Being hit. Sizes are in tiles and times in seconds.
struct HurtParams {
    double inset = 0.1;  ///< By which the hurt box is inside the body's sides and head.
    double invulnerable_time = 1;
    double knockback_height = 0.75;
    double knockback_distance = 2.5;
};

void describe(ParamTable& table, HurtParams& hurt);

struct KnockbackState {
    double speed = 0;    ///< Tiles/s sideways.
    double seconds = 0;  ///< Of the whole flight.
    Ticks ticks = 0;     ///< Of it so far.
};

}  // namespace hangtime
