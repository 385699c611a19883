#include <cmath>

#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

/// Gives back the speed that a wall took, if the way clears at once.
struct WallMemory {
    Ticks memory = 0;

    static void sense(Tick& tick) {
        MomentumState& state = tick.hero.momentum;
        const double speed = state.blocked_speed;
        double& velocity = tick.hero.body.velocity.x;
        if (!count_down(state.blocked_ticks)) return;
        const bool turned = velocity * speed < 0 || tick.input.x() * speed < 0;
        if (!turned && tick.find_wall(speed > 0 ? 1 : -1, 0.125)) return;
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

void add_wall_memory(MoveSchedule& schedule, const Rules& rules) {
    const Ticks memory = rules.ticks(rules.tuning().run.wall_memory);
    if (memory > 0) schedule.add(Move::wall_memory, WallMemory{memory});
}

}  // namespace hangtime::moves
