#pragma once

#include <hangtime/base/library.hpp>

namespace hangtime {

class ParamTable;

/// The effects of one kind of hit. `Feedback::play` plays them. Each part is off at 0.
/// For one of your own, keep an `ImpactParams` and add `table.group("impact.parry", parry)`.
struct ImpactParams {
    double hit_stop = 0;      ///< Multiplies `hit_stop.duration`.
    double slow_time = 0;     ///< Real seconds back to full speed, after the stop.
    double slow_scale = 0.3;  ///< The speed at which that ramp starts.
    double trauma = 0;        ///< Added to the shake, from 0 to 1.
    double kick = 0;          ///< Tiles that the view is pushed in the hit's direction.
    double flash = 0;         ///< Multiplies `flash.duration`.
    double squash = 0;        ///< Fraction of height that the body loses; negative stretches.
    double rumble_low = 0;    ///< The heavy motor, from 0 to 1.
    double rumble_high = 0;   ///< The light motor.
    double rumble_time = 0;   ///< Seconds.
};

/// The impacts that every tuning file has.
struct Impacts {
    // clang-format off
    ImpactParams light_hit{.hit_stop = 1, .trauma = 0.45, .kick = 0.12, .flash = 1, .squash = 0.15,
                           .rumble_low = 0.2, .rumble_high = 0.6, .rumble_time = 0.08};
    ImpactParams heavy_hit{.hit_stop = 2, .slow_time = 0.25, .trauma = 0.7, .kick = 0.3, .flash = 1.5,
                           .squash = 0.3, .rumble_low = 0.9, .rumble_high = 0.6, .rumble_time = 0.2};
    ImpactParams hard_landing{.trauma = 0.3, .kick = 0.15, .squash = 0.4,
                              .rumble_low = 0.5, .rumble_time = 0.1};
    // clang-format on
};

HANGTIME_API void describe(ParamTable& table, ImpactParams& impact);
HANGTIME_API void describe(ParamTable& table, Impacts& impacts);

}  // namespace hangtime
