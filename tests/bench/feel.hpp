#pragma once

#include <hangtime/character/step.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/motion/jump.hpp>

#include "bench/workload.hpp"

namespace hangtime::bench {

/// The default run, jump, cut, coyote time and buffer, for a body that something else moves.
struct Feel {
    Vec2 velocity;
    bool grounded = false;
    InputBuffer presses;
    Coyote coyote;
    Jump jump;

    /// Returns how far the body wants to go in this tick.
    Vec2 plan(const Rules& rules, const Input& input, Tally& tally) {
        tally.grounded += grounded;
        coyote.update(grounded);
        presses.record(input.pressed);
        if (coyote.open(rules.coyote_ticks()) && presses.take(Button::jump, rules.buffer_ticks())) {
            velocity.y = jump.launch(rules.jump(), rules.jump().launch_speed);
            coyote.spend();
            grounded = false;
            ++tally.jumps;
        }
        presses.advance();
        if (jump.phase == Jump::Phase::held && !input.held.has(Button::jump))
            velocity.y = jump.release(rules.jump(), velocity.y);

        const RunParams& params = rules.tuning().run;
        const double control = grounded ? 1 : params.air_control;
        const Travel x = run(params, velocity.x, input.x(), control, rules.tick_seconds());
        const Travel y = fall(rules.jump().gravity, velocity.y, rules.tick_seconds());
        velocity = {x.velocity, y.velocity};
        return {x.distance, y.distance};
    }
};

}  // namespace hangtime::bench
