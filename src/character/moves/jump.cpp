#include <algorithm>

#include "character/moves/moves.hpp"

namespace hangtime::moves {
namespace {

struct GroundJump {
    static void choose(Tick& tick) {
        if (!tick.footing || !tick.hero.presses.take(Button::jump, tick.rules.buffer_ticks)) return;
        const double lift = std::max(tick.hero.body.carried.y, 0.0);
        tick.jump(tick.rules.jump.launch_speed + lift, Event::jump);
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const Hold leap{1, {{Button::right, Button::jump}}};
        return {{"jump", {{1, {Button::jump}}}},
                {"tap_jump", {{1, {Button::jump}}, {1}}},
                {"standing_leap", {leap}},
                {.name = "running_jump", .script = {leap}, .running = true}};
    }
};

}  // namespace

void add_jump(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::jump, GroundJump{});
}

}  // namespace hangtime::moves
