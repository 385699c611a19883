#include <algorithm>

#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

/// Decides how much of a platform's speed a jump gets: the recent best, within limits.
struct PlatformMemory {
    Ticks memory = 0;

    void sense(Tick& tick) const {
        MomentumState& state = tick.hero.momentum;
        const PlatformParams& params = tick.rules.tuning().platform;
        const Vec2 now{tick.lift.x, std::max(tick.lift.y, 0.0)};
        if (!count_down(state.lift_ticks) || length(now) >= length(state.lift) - 1e-9) {
            state.lift = now;
            state.lift_ticks = memory;
        }
        tick.lift = {std::clamp(state.lift.x, -params.max_side_speed, params.max_side_speed),
                     std::min(state.lift.y, params.max_up_speed)};
    }

    static void react(Tick& tick) {
        if (tick.launched) tick.hero.momentum.lift_ticks = 0;
    }
};

}  // namespace

void add_platform_memory(MoveSchedule& schedule, const Rules& rules) {
    const PlatformParams& platform = rules.tuning().platform;
    const bool limited =
        std::min(platform.max_side_speed, platform.max_up_speed) < legal::speed.max;
    if (platform.memory > 0 || limited)
        schedule.add(Move::platform_memory, PlatformMemory{rules.ticks(platform.memory)});
}

}  // namespace moves

void describe(ParamTable& table, PlatformParams& platform) {
    table.add("air_drag", platform.air_drag,
              {Unit::acceleration,
               legal::acceleration,
               {0, 50},
               "How quickly a platform's sideways speed fades after leaving it. At 0 a jump lands "
               "where it left."});
    table.add("memory", platform.memory,
              {Unit::window,
               legal::duration,
               {0, 0.4},
               "A jump this long after a platform slows still gets its speed."});
    table.add("max_side_speed", platform.max_side_speed,
              {Unit::speed, legal::speed, legal::speed,
               "The most sideways speed that a jump takes from a platform."});
    table.add("max_up_speed", platform.max_up_speed,
              {Unit::speed, legal::speed, legal::speed,
               "The most upward speed that a jump takes from a platform."});
}

}  // namespace hangtime
