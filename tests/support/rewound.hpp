#pragma once

#include <memory>
#include <vector>

#include <hangtime/analysis/timeline.hpp>

namespace hangtime::test {

/// A game with a timeline, on a ledge that ends at x = 6 with a pit beyond.
struct Rewound {
    explicit Rewound(int tick_rate = 60, double seconds = 60)
        : stage{Stage::from(level, tuning, tick_rate).value()}, timeline{state, hooks(), seconds} {
        timeline.judge_with([this](PressJudge& judge, auto& before, auto& input, auto& events) {
            return judge.observe(stage, before, input, state, events);
        });
    }

    TimelineHooks hooks() {
        return {.step = [this](const Input& input) { return stage.step(state, input); },
                .hero = [this]() -> const Character& { return state.hero(); },
                .rules = [this]() -> const Rules& { return stage.rules(); },
                .rewritten = [this](Ticks tick) { rewrites.push_back(tick); },
                .resumed = [this](Ticks tick) { resumes.push_back(tick); }};
    }

    void hold(Ticks ticks, Buttons buttons = {}) {
        for (; ticks > 0; --ticks) {
            const Input input = Input::from({buttons}, held);
            timeline.record(input, stage.step(state, input));
            held = buttons;
        }
    }

    /// Runs off the ledge, and holds jump from `late` ticks after the one that left it. Returns the
    /// tick of the press.
    Ticks jump_late(Ticks late) {
        do hold(1, Button::right);
        while (state.hero().body.grounded);
        hold(late - 1, Button::right);
        const Ticks press = state.tick + 1;
        hold(40, {Button::right, Button::jump});
        return press;
    }

    /// As when a slider has changed `tuning`.
    void apply() {
        stage = Stage::from(level, tuning, stage.rules().tick_rate()).value();
        timeline.retune();
    }

    static Level ledge() {
        std::vector<std::string_view> rows(30, "######..........");
        rows[0] = "..P.............";
        return Level::from_rows(rows).value();
    }

    std::shared_ptr<const Level> level = std::make_shared<Level>(ledge());
    Tuning tuning;
    Stage stage;
    StageState state = stage.start();
    Buttons held;
    std::vector<Ticks> rewrites;
    std::vector<Ticks> resumes;
    TimelineOf<StageState> timeline;
};

}  // namespace hangtime::test
