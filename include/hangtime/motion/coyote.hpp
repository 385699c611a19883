#pragma once

#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Lets a jump come a little after the ground, or a wall, has been left.
struct Coyote {
    static constexpr Ticks spent = 1 << 20;

    Ticks ticks_away = spent;

    /// Call at the end of each tick.
    constexpr void update(bool touching) {
        if (touching)
            ticks_away = 0;
        else if (ticks_away < spent)
            ++ticks_away;
    }
    /// True while touching, and for `window` ticks after the tick that left.
    constexpr bool open(Ticks window) const { return ticks_away <= window; }
    /// Call on jumping, so that there is no free second jump.
    constexpr void spend() { ticks_away = spent; }

    friend constexpr bool operator==(Coyote, Coyote) = default;
};

}  // namespace hangtime
