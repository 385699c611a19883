#include <algorithm>

#include <hangtime/base/math.hpp>

#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

struct WallSlide {
    static void choose(Tick& tick) {
        Character& hero = tick.hero;
        const Body& body = hero.body;
        if (body.grounded || tick.launched) hero.wall.slide_ticks = 0;
        const bool slides = body.wall * tick.input.x() > 0 && !body.grounded &&
                            body.velocity.y <= 0 && tick.free() && !tick.input.down();
        if (slides && !tick.active()) tick.emit(Event::wall_slide, -body.velocity.y);
        if (slides)
            tick.begin();
        else
            tick.end();
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        const WallParams& params = tick.rules.tuning().wall;
        const double seconds = (tick.hero.wall.slide_ticks++ + 0.5) / tick.rules.tick_rate();
        const double ramp = seconds < params.slide_ramp_time ? seconds / params.slide_ramp_time : 1;
        double& limit = tick.steering.gravity.max_fall_speed;
        limit = std::min(limit, math::lerp(params.slide_start_speed, params.slide_speed, ramp));
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"wall_slide", {{2, {Button::right}}}, Until::steady_speed, From::high_wall}};
    }
};

}  // namespace

void add_wall_slide(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().wall.enabled) schedule.add(Move::wall_slide, WallSlide{});
}

}  // namespace hangtime::moves
