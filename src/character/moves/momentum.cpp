// Speed that outlasts its source: a platform's, and what a wall took.
#include <algorithm>
#include <cmath>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"
#include "character/wall_look.hpp"

namespace hangtime {
namespace moves {
namespace {

/// Tiles/s by which a steady platform's speed may differ between ticks, by rounding.
constexpr double speed_tolerance = 1e-9;
/// Tiles within which a wall still blocks the way.
constexpr double wall_reach = 0.125;

/// Decides how much of a platform's speed a jump gets: the recent best, within limits.
struct PlatformMemory {
    Ticks memory = 0;

    void sense(Tick& tick) const {
        MomentumState& state = tick.hero.momentum;
        const PlatformParams& params = tick.rules.tuning().platform;
        const Vec2 now{tick.lift.x, std::max(tick.lift.y, 0.0)};
        if (!count_down(state.lift_ticks) || length(now) >= length(state.lift) - speed_tolerance) {
            state.lift = now;
            state.lift_ticks = memory;
        }
        tick.lift = {std::clamp(state.lift.x, -params.max_side_speed, params.max_side_speed),
                     std::min(state.lift.y, params.max_up_speed)};
    }

    static void react(Tick& tick) {
        if (tick.launched) tick.hero.momentum.lift_ticks = 0;
    }

    static void search_key(MoveKey& key) { key.add(key.hero.momentum.lift_ticks != 0 ? 1 : 0); }
};

/// Gives back the speed that a wall took, if the way clears at once.
struct WallMemory {
    Ticks memory = 0;

    static void sense(Tick& tick) {
        MomentumState& state = tick.hero.momentum;
        const double speed = state.blocked_speed;
        double& velocity = tick.hero.body.velocity.x;
        if (!count_down(state.blocked_ticks)) return;
        const bool turned = velocity * speed < 0 || tick.input.x() * speed < 0;
        if (!turned && detail::look_for_wall(tick, speed > 0 ? 1 : -1, wall_reach)) return;
        if (!turned && std::abs(speed) > std::abs(velocity)) velocity = speed;
        state.blocked_ticks = 0;
    }

    void react(Tick& tick) const {
        MomentumState& state = tick.hero.momentum;
        if (!tick.speed_lost || tick.hero.locked.has(tick.move) || state.blocked_ticks > 0) return;
        state.blocked_speed = *tick.speed_lost * tick.hero.body.wall;
        state.blocked_ticks = memory;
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

void add_wall_memory(MoveSchedule& schedule, const Rules& rules) {
    const Ticks memory = rules.ticks(rules.tuning().run.wall_memory);
    if (memory > 0) schedule.add(Move::wall_memory, WallMemory{memory});
}

}  // namespace moves

void describe(StateTable& table, MomentumState& state) {
    table.add("lift", state.lift, field::real);
    table.add("lift_ticks", state.lift_ticks, field::count);
    table.add("blocked_speed", state.blocked_speed, field::real);
    table.add("blocked_ticks", state.blocked_ticks, field::count);
}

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
