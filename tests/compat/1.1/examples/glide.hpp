#pragma once

#include <hangtime/hangtime.hpp>

/// Hold jump while falling to glide. Add it with `tuning.moves.add<Glide>("glide")`.
struct Glide {
    bool enabled = true;
    double fall_speed = 2;
    struct State {
        hangtime::Ticks ticks = 0;  ///< Spent gliding, for the animation.

        friend void describe(hangtime::StateTable& table, State& state) {
            table.add("ticks", state.ticks, {hangtime::InSearch::ignored});
        }
    };

    void describe(hangtime::ParamTable& table) {
        table.add("enabled", enabled, "Hold jump while falling to glide.");
        table.add("fall_speed", fall_speed,
                  {hangtime::Unit::speed, {0.1, 100}, {0.5, 8}, "How fast it sinks."});
    }
    void steer(hangtime::Tick& tick, State& state) const {
        const bool open = tick.input.held.has(hangtime::Button::jump) && tick.free() &&
                          tick.hero.body.velocity.y < 0 && tick.hero.body.wall == 0;
        state.ticks = open ? state.ticks + 1 : 0;
        if (state.ticks == 1) tick.emit(hangtime::Event::custom1);
        if (open) tick.steering.gravity.max_fall_speed = fall_speed;
    }
    static std::vector<hangtime::Trial> trials(int /*tick_rate*/) {
        using hangtime::Button, hangtime::Trial;
        return {{"glide",
                 {{1, {{Button::right, Button::jump}}}},
                 Trial::Until::landing,
                 Trial::From::running}};
    }
};
