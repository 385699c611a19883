#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

#include "support/allocations.hpp"
#include "support/runner.hpp"

namespace hangtime::test {

/// A floor 40 tiles long with its top at y = 1, and the spawn on it at x = 2.5.
inline Level long_floor() {
    return Level::from_rows({"..P" + std::string(37, '.'), std::string(40, '#')}).value();
}

inline Adventure adventure_of(const Things& things, int tick_rate = 60, Level level = long_floor(),
                              const Tuning& tuning = {}, Moves locked = {}) {
    const auto shared = std::make_shared<const Level>(std::move(level));
    return Adventure::from(Stage::from(shared, tuning, tick_rate, locked).value(), things).value();
}

/// Plays an adventure with the first player, and remembers its events. No tick may allocate.
struct Venture {
    Venture& hold(Ticks ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            const std::size_t before = allocation_count();
            const Events now = game.step(state, Input::from(controls, held));
            EXPECT_EQ(allocation_count(), before);
            events.insert(events.end(), now.begin(), now.end());
            held = controls.held;
        }
        return *this;
    }

    /// Holds the controls until the event, and returns it; fails if it does not come in 20 s.
    EventRecord until(Event type, const Controls& controls = {}) {
        for (Ticks ticks = game.rules().ticks(20); ticks > 0; --ticks) {
            std::size_t seen = events.size();
            for (hold(1, controls); seen < events.size(); ++seen) {
                if (events[seen].type == type) return events[seen];
            }
        }
        ADD_FAILURE() << "no " << event_name(type);
        return {};
    }

    void kill(std::size_t player = 0) {
        Events ignored;
        game.stage().kill(state.stage, player, ignored);
    }

    int count(Event type) const { return count_of(events, type); }
    Vec2 feet() const { return state.hero().body.position; }

    Adventure game;
    AdventureState state = game.start();
    Buttons held{};
    std::vector<EventRecord> events{};
};

}  // namespace hangtime::test
