#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "recorded_run.hpp"

namespace hangtime::test {

/// A game around a stage: each jump is logged and paid for, and a gust blows every 50 ticks.
struct TollGame {
    struct State {
        StageState stage{};
        int tolls = 0;
        std::vector<Ticks> jumps{};
        Ticks paused = 0;
    };

    Stage stage = Stage::from(std::make_shared<Level>(furnished_room()), {}, 60).value();
    std::string name = "toll";
    std::size_t heroes = 1;
    int price = 1;
    Ticks price_from = 0;  ///< Until this tick a jump costs 1.
    Ticks pause_after_jump = 0;
    std::string reason{};

    State start() const { return {stage.start(heroes)}; }
    std::string refusal() const { return reason; }
    Events step(State& state, std::span<const Input> inputs) const {
        if (count_down(state.paused)) return {};
        const Events events = stage.step(state.stage, inputs);
        if (state.stage.tick % 50 == 0) state.stage.hero().body.velocity.x += 3;
        if (events.has(Event::jump)) {
            state.tolls += state.stage.tick < price_from ? 1 : price;
            state.jumps.push_back(state.stage.tick);
            state.paused = pause_after_jump;
        }
        return events;
    }
    void set_jump_height(double height) {
        Tuning tuning = stage.rules().tuning();
        tuning.jump.height = height;
        stage = stage.retuned(tuning, 60).value();
    }
};

inline void describe(StateTable& table, TollGame::State& state) {
    table.add("stage", state.stage);
    table.add("tolls", state.tolls);
    table.add("jumps", state.jumps);
    table.add("paused", state.paused);
}

struct TollRun {
    TollGame game{};
    TollGame::State state = game.start();
    Recorder recorder{game, state};
    Thumb thumb{};

    void play(Ticks ticks) {
        for (Ticks tick = 0; tick < ticks; ++tick) recorder.step(game, state, thumb.next());
    }
};

inline Playback played_to_end(Result<Playback> made) {
    Playback playback = std::move(made).value();
    while (!playback.done()) playback.step().value();
    return playback;
}

}  // namespace hangtime::test
