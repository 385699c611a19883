// A game with its own state, world and move, and no Stage. A lever opens a gate, and behind it is a
// ledge that only a charged leap reaches.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <hangtime/hangtime.hpp>

namespace vault {

using namespace hangtime;

/// Hold down on the ground for `charge` seconds, then let go to leap.
struct Leap {
    bool enabled = true;
    double charge = 0.5;
    double height = 6;
    struct State {
        Ticks charged = 0;
    };

    void describe(ParamTable& table) {
        table.add("enabled", enabled, "Hold down, then let go to leap.");
        table.add("charge", charge, {Unit::seconds, {0, 5}, {0.1, 1}, "How long it charges."});
        table.add("height", height, {Unit::tiles, {0, 20}, {4, 8}, "How high it leaps."});
    }
    void choose(Tick& tick, State& state) const {
        const Ticks full = tick.rules.ticks(charge);
        const bool grounded = tick.hero.body.grounded;
        if (grounded && !tick.input.down() && state.charged >= full)
            tick.launch({tick.hero.body.velocity.x, tick.speed_to_rise(height)});
        state.charged = grounded && tick.input.down() ? std::min(state.charged + 1, full) : 0;
    }
    static void steer(Tick& tick, State& state) {
        if (state.charged > 0) tick.steering.direction = 0;
    }
    std::vector<Trial> trials(int tick_rate) const {
        return {{"leap", {{to_ticks(charge, tick_rate), {Button::down}}, {1, {}}}}};
    }
};

inline void describe(StateTable& table, Leap::State& state) {
    table.add("charged", state.charged, {.legal = Range{0, 10'000}});
}

/// A closed room, 14 tiles by 9.
class Room final : public World {
public:
    explicit Room(bool gate_open) : solids_{boxes.data(), boxes.size() - (gate_open ? 1 : 0)} {}

    void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
        for (const Box& box : solids_) surfaces.add_box(box, {});
    }
    bool solid_at(Vec2 point, Layers /*mask*/) const override {
        return std::any_of(solids_.begin(), solids_.end(),
                           [&](const Box& box) { return box.contains(point); });
    }

private:
    /// The floor, the ceiling, two walls, the ledge, and last the gate.
    static constexpr std::array<Box, 6> boxes{{{{-1, -1}, {15, 0}},
                                               {{-1, 9}, {15, 10}},
                                               {{-1, 0}, {0, 9}},
                                               {{14, 0}, {15, 9}},
                                               {{11, 0}, {14, 5}},
                                               {{6, 0}, {7, 9}}}};
    std::span<const Box> solids_;
};

struct Game {
    struct State {
        Character hero{{4, 0}};
        bool gate_open = false;
    };

    static constexpr const char* name = "Vault";
    Rules rules;
    Box lever{{0, 0}, {1, 1}};

    static State start() { return {}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Events events = hangtime::step(state.hero, rules, inputs[0], world(state));
        if (lever.overlaps(state.hero.body.bounds())) state.gate_open = true;
        return events;
    }
    static const Character& hero(const State& state, int /*player*/) { return state.hero; }
    static bool won(const State& state) { return state.hero.body.bounds().contains(goal()); }
    static Room world(const State& state) { return Room{state.gate_open}; }
    static Vec2 goal() { return {13, 5.5}; }
    static Box bounds() { return {{0, 0}, {14, 9}}; }
};

inline void describe(StateTable& table, Game::State& state) {
    table.add("hero", state.hero);
    table.add("gate_open", state.gate_open);
}

inline Game make_game(const Leap& leap = {}) {
    Tuning tuning;
    tuning.moves.add("leap", leap);
    return {Rules::from(tuning, 60).value()};
}

}  // namespace vault
