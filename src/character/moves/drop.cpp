#include <algorithm>

#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

/// Down and jump, on a one-way platform.
struct Drop {
    static void choose(Tick& tick) {
        const Body& body = tick.hero.body;
        if (!body.grounded || tick.helpless() || !body.ground.one_way || !tick.input.down()) return;
        if (!tick.hero.presses.take(Button::jump, tick.rules.buffer_ticks())) return;
        // It keeps going down as fast as it already was, or it would come out on top again.
        const double slope = -body.velocity.x * body.ground.normal.x / body.ground.normal.y;
        tick.launch({body.velocity.x, std::min(slope, 0.0) + std::min(body.carried.y, 0.0)});
        tick.steering.mover.drop_through = true;
        tick.emit(Event::drop, 0, body.ground.id);
    }
};

}  // namespace

void add_drop(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::drop, Drop{}, Cue::up_or_down);
}

}  // namespace hangtime::moves
