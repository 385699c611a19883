#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

struct AirJump {
    int count = 0;
    double speed = 0;
    Ticks rise_ticks = 0;

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        if (tick.footing || !tick.free() || hero.air_jumps_used >= count) return;
        if (!tick.jump_helps(speed)) return;
        if (!hero.presses.take(Button::jump, tick.rules.buffer_ticks())) return;
        ++hero.air_jumps_used;
        tick.jump(speed, Event::air_jump);
    }

    /// Each is pressed at the top of the jump before.
    std::vector<Trial> trials(int /*tick_rate*/) const {
        Script script;
        for (int jump = 0; jump < count; ++jump) {
            script.push_back({std::max(rise_ticks - 1, 1), {{Button::right, Button::jump}}});
            script.push_back({1, {Button::right}});
        }
        script.push_back({1, {{Button::right, Button::jump}}});
        return {{"air_jump", script, Until::landing, From::running}};
    }
};

}  // namespace

void add_air_jump(MoveSchedule& schedule, const Rules& rules) {
    const JumpParams& jump = rules.tuning().jump;
    if (jump.air_jumps == 0) return;
    schedule.add(Move::air_jump,
                 AirJump{jump.air_jumps,
                         speed_to_rise(rules.jump().held, jump.height * jump.air_jump_multiplier),
                         rules.ticks(jump.time_to_apex)},
                 Cue::jump_press);
}

}  // namespace hangtime::moves
