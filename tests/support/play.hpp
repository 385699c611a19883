#pragma once

#include <memory>

#include <hangtime/stage/stage.hpp>

#include "support/runner.hpp"

namespace hangtime::test {

/// Plays a stage, and remembers its events.
struct Play {
    explicit Play(Level level, const Tuning& tuning = {}, int tick_rate = 60)
        : stage{Stage::from(std::make_shared<Level>(std::move(level)), tuning, tick_rate).value()} {
    }
    Play(std::initializer_list<const char*> rows, const Tuning& tuning = {})
        : Play(Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end())).value(),
               tuning) {}

    Play& hold(Ticks ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            for (const EventRecord& event : stage.step(state, Input::from(controls, held)))
                events.push_back(event);
            held = controls.held;
        }
        return *this;
    }

    /// Holds the controls until the event, and returns it; fails if it does not come in a minute.
    EventRecord until(Event type, const Controls& controls = {}) {
        for (Ticks ticks = stage.rules().ticks(60); ticks > 0; --ticks) {
            std::size_t seen = events.size();
            for (hold(1, controls); seen < events.size(); ++seen) {
                if (events[seen].type == type) return events[seen];
            }
        }
        ADD_FAILURE() << "no " << event_name(type);
        return {};
    }

    int count(Event type) const { return count_of(events, type); }
    Vec2 position() const { return state.hero().body.position; }

    Stage stage;
    StageState state = stage.start();
    Buttons held;
    std::vector<EventRecord> events;
};

}  // namespace hangtime::test
