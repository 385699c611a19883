#pragma once

#include <hangtime/hangtime.hpp>

/// A ground pound: hang for a moment, dive, and rebound higher than a jump.
struct Pound {
    static constexpr auto button = hangtime::Button::custom1;
    static constexpr auto impact = hangtime::Event::custom1;

    double wind_up = 0.1;
    double speed = 30;
    double rebound = 5;
    hangtime::Ticks wind_up_ticks = 0;
    struct State {
        hangtime::Ticks age = 0;
    };

    void describe(hangtime::ParamTable& table) {
        using hangtime::Unit;
        table.add("wind_up", wind_up, {Unit::window, {0, 1}, {0, 0.3}, "How long it hangs."});
        table.add("speed", speed, {Unit::speed, {1, 100}, {10, 50}, "How fast it dives."});
        table.add("rebound", rebound, {Unit::tiles, {0.1, 20}, {1, 8}, "How high it rebounds."});
    }
    void prepare(int tick_rate) { wind_up_ticks = hangtime::to_ticks(wind_up, tick_rate); }

    static void choose(hangtime::Tick& tick, State& state) {
        if (tick.hero.body.grounded || !tick.free() || !tick.hero.presses.take(button, 0)) return;
        tick.take_control();
        state.age = 0;
    }
    void steer(hangtime::Tick& tick, State& state) const {
        if (tick.active()) tick.hold_velocity({0, state.age++ < wind_up_ticks ? 0 : -speed}, {});
    }
    void react(hangtime::Tick& tick) const {
        if (!tick.active() || !tick.hero.body.grounded) return;
        tick.emit(impact, speed);
        tick.launch({0, tick.speed_to_rise(rebound)});
    }
};
