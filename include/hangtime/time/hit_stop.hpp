#pragma once

#include <hangtime/time/ticks.hpp>

namespace hangtime {

class ParamTable;

/// The freeze that gives a hit its weight.
///
///     clock.hit_stop(params.ticks(clock.tick_rate()));
struct HitStopParams {
    /// Seconds. Light hits take 2 to 4 frames at 60 Hz, heavy ones 6 to 10; 0 turns it off.
    /// Each named impact freezes for its own multiple of this.
    double duration = 0.06;

    Ticks ticks(int tick_rate) const { return to_ticks(duration, tick_rate); }

    friend constexpr bool operator==(const HitStopParams&, const HitStopParams&) = default;
};

void describe(ParamTable& table, HitStopParams& params);

}  // namespace hangtime
