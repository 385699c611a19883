#include <algorithm>

#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

struct GroundJump {
    static void choose(Tick& tick) {
        const Rules& rules = tick.rules;
        if (!tick.footing) return;
        Body& body = tick.hero.body;
        const double top_speed = rules.tuning().run.max_speed;
        const double scale = top_speed > 0 ? rules.jump().scale_at(body.velocity.x / top_speed) : 1;
        const double speed = rules.jump().launch_speed * scale + std::max(tick.lift.y, 0.0);
        if (!tick.jump_helps(speed, scale)) return;
        if (!tick.hero.presses.take(Button::jump, rules.buffer_ticks())) return;
        body.velocity.x += rules.tuning().jump.boost * tick.input.x();
        body.carried.x = tick.lift.x;
        tick.jump(speed, Event::jump, scale);
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const Hold leap{1, {{Button::right, Button::jump}}};
        return {{"jump", {{1, {Button::jump}}}},
                {"tap_jump", {{1, {Button::jump}}, {1}}},
                {"standing_leap", {leap}},
                {"running_jump", {leap}, Until::landing, From::running}};
    }
};

}  // namespace

void add_jump(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::jump, GroundJump{}, Cue::jump_press);
}

}  // namespace hangtime::moves
