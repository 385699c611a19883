#include <map>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>

#include "support/allocations.hpp"
#include "support/rewound.hpp"

namespace hangtime {
namespace {

using test::Rewound;
using testing::ElementsAre;

TEST(Timeline, KeepsAWholeMinuteAtAnyTickRate) {
    for (const int rate : {10, 60, 144}) {
        Rewound game{rate};
        game.hold(70 * rate);
        EXPECT_EQ(game.timeline.kept(), (Stretch{10 * rate, 70 * rate}));
        game.timeline.seek(-5).value();
        EXPECT_EQ(game.state.tick, 10 * rate);
        game.timeline.seek(1'000'000).value();
        EXPECT_EQ(game.state.tick, 70 * rate);
    }
}

TEST(Timeline, ShowsTheStatesThatWerePlayedThoughSlidersMoved) {
    Rewound game{60, 2};
    std::vector<std::uint64_t> hashes{state_hash(game.state)};
    for (int tick = 1; tick <= 300; ++tick) {
        game.tuning.jump.height = 2 + tick * 0.01;
        game.apply();
        game.hold(1, tick % 50 < 20 ? Buttons{Button::jump} : Buttons{});
        hashes.push_back(state_hash(game.state));
    }
    for (Ticks tick = 300; tick >= 180; --tick) {
        game.timeline.seek(tick).value();
        ASSERT_EQ(state_hash(game.state), hashes[static_cast<std::size_t>(tick)]) << tick;
    }
    EXPECT_THAT(game.rewrites, ElementsAre());
}

void use_keyframes(Rewound& game, Ticks interval, std::map<Ticks, Stage>& stages) {
    game.timeline.use_keyframes(interval, [&](Ticks tick, std::span<const Input> inputs) {
        std::prev(stages.upper_bound(tick))->second.step(game.state, inputs);
    });
    game.timeline.restart();
}

void expect_same_history(Rewound& sparse, Rewound& whole) {
    const Stretch kept = whole.timeline.kept();
    ASSERT_EQ(sparse.timeline.kept(), kept);
    for (Ticks tick = kept.last; tick >= kept.first; --tick) {
        sparse.timeline.seek(tick).value();
        whole.timeline.seek(tick).value();
        ASSERT_EQ(state_hash(sparse.state), state_hash(whole.state)) << tick;
        ASSERT_EQ(sparse.timeline.moment(tick).verdict, whole.timeline.moment(tick).verdict)
            << tick;
    }
}

TEST(Timeline, KeyframesGiveTheSameStatesAndVerdictsAsACopyOfEachTick) {
    for (const Ticks interval : {2, 7, 60, 200}) {
        SCOPED_TRACE(interval);
        Rewound whole{60, 2};
        Rewound sparse{60, 2};
        std::map<Ticks, Stage> stages{{0, sparse.stage}};  // by the first tick that each took
        use_keyframes(sparse, interval, stages);
        Random random{1};
        for (int round = 0; round < 12; ++round) {
            for (int turn = 0; turn < 8; ++turn) {
                const Ticks ticks = random.integer(1, 25);
                const Buttons held{Button::right, turn % 2 == 0 ? Button::jump : Button::right};
                for (Rewound* game : {&whole, &sparse}) game->hold(ticks, held);
            }
            expect_same_history(sparse, whole);
            const auto [first, last] = whole.timeline.kept();
            const Ticks since = random.integer(first, last - 1);
            whole.tuning.jump.height = sparse.tuning.jump.height = random.real(1, 5);
            stages.erase(stages.upper_bound(since), stages.end());
            stages.emplace(since + 1, Stage::from(sparse.level, sparse.tuning, 60).value());
            for (Rewound* game : {&whole, &sparse}) {
                game->timeline.choose({since, last}).value();
                game->apply();
            }
            expect_same_history(sparse, whole);
            const Ticks resumed = random.integer(since, last);
            for (Rewound* game : {&whole, &sparse}) game->timeline.seek(resumed).value();
        }
        EXPECT_GT(sparse.timeline.kept().first, 200);
    }
}

TEST(Timeline, RecordsWithoutAllocating) {
    Rewound game{60, 1};
    const std::size_t before = test::allocation_count();
    game.jump_late(3);
    game.hold(200);
    EXPECT_EQ(test::allocation_count(), before);
}

TEST(Timeline, MarksExactlyTheTicksAfterWhichCoyoteTimeWouldJump) {
    Rewound game;
    const Ticks left = game.jump_late(20) - 20;
    EXPECT_TRUE(game.timeline.moment(left - 1).grounded);
    for (Ticks late = 0; late < 10; ++late) {
        EXPECT_EQ(game.timeline.moment(left + late).coyote, late < 6) << late;  // 0.1 s
        game.timeline.seek(left + late).value();
        const Events events = game.stage.step(game.state, Input::from({Button::jump}));
        EXPECT_EQ(events.has(Event::jump), late < 6) << late;
    }
    // The press that missed waits out the buffer's 0.12 s.
    EXPECT_TRUE(game.timeline.moment(left + 20 + 6).buffered);
    EXPECT_FALSE(game.timeline.moment(left + 20 + 7).buffered);
}

TEST(Timeline, RetuningRaisesTheSameJumpAndKeepsTheOldOne) {
    Rewound game;
    game.hold(10);
    game.hold(60, Button::jump);
    game.timeline.seek(34).value();  // the apex, 0.4 s on
    const double floor = game.timeline.moment(10).feet.y;
    EXPECT_TRUE(game.timeline.moment(11).has(Event::jump));
    for (const double height : {4.0, 5.0}) {
        game.tuning.jump.height = height;
        game.apply();
        EXPECT_NEAR(game.state.hero().body.position.y - floor, height, 1e-9);
        EXPECT_NEAR(game.timeline.moment(34).feet.y - floor, height, 1e-9);
        EXPECT_NEAR(game.timeline.played(34).feet.y - floor, 3, 1e-9);
    }
    EXPECT_THAT(game.rewrites, ElementsAre(0, 0));
}

TEST(Timeline, ARetunedRunIsTheOnePlayedWithTheSliderMovedAtItsStart) {
    Rewound game;
    game.hold(100, Button::right);
    game.timeline.choose({30, 10}).value();
    game.tuning.run.max_speed = 3;
    game.apply();

    Rewound straight;
    straight.hold(10, Button::right);
    straight.tuning = game.tuning;
    straight.apply();
    straight.hold(70, Button::right);

    game.timeline.seek(80).value();
    game.timeline.resume();
    EXPECT_EQ(state_hash(game.state), state_hash(straight.state));
    EXPECT_EQ(game.timeline.kept(), (Stretch{0, 80}));
    EXPECT_FALSE(game.timeline.retuned());
    EXPECT_THAT(game.rewrites, ElementsAre(10));
    EXPECT_THAT(game.resumes, ElementsAre(80));
}

TEST(Timeline, LoopsOverTheStretch) {
    Rewound game;
    game.hold(50);
    game.timeline.choose({20, 22}).value();
    game.timeline.advance();
    EXPECT_EQ(game.state.tick, 50);
    game.timeline.loop().value();
    std::vector<Ticks> shown;
    for (int turn = 0; turn < 5; ++turn) {
        game.timeline.advance();
        shown.push_back(game.state.tick);
    }
    EXPECT_THAT(shown, ElementsAre(20, 21, 22, 20, 21));
}

TEST(Timeline, ATickTakenWhilePausedResumes) {
    Rewound game;
    game.hold(50);
    game.timeline.seek(20).value();
    game.hold(1);
    EXPECT_TRUE(game.timeline.live());
    EXPECT_EQ(game.timeline.kept().last, 21);
    EXPECT_THAT(game.resumes, ElementsAre(20));
}

TEST(Timeline, AWiderWindowTurnsAMissIntoASave) {
    Rewound game;
    const Ticks press = game.jump_late(8);
    EXPECT_EQ(game.timeline.moment(press).verdict.value().missed_by, 2);
    game.timeline.seek(press).value();
    game.tuning.jump.coyote_time = 8.0 / 60;
    game.apply();
    EXPECT_EQ(game.timeline.played(press).verdict.value().outcome, PressOutcome::too_late);
    EXPECT_EQ(game.timeline.tally().count(PressOutcome::saved_by_coyote), 1);
    EXPECT_EQ(game.timeline.tally().presses(), 1);
}

TEST(Timeline, APressThatWaitedIsJudgedAfreshAfterAResume) {
    Rewound game;
    const Ticks press = game.jump_late(8);
    game.timeline.seek(press).value();
    game.timeline.resume();
    EXPECT_EQ(game.timeline.tally().presses(), 0);
    game.hold(40, Button::jump);
    EXPECT_EQ(game.timeline.moment(press).verdict.value().outcome, PressOutcome::too_late);
    EXPECT_EQ(game.timeline.tally().presses(), 1);
}

TEST(Timeline, AGameThatCannotBeRestoredIsRecordedButNeverRewound) {
    Rewound game;
    game.hold(5);
    game.timeline.restart(5, "Box2D cannot be restored");
    game.hold(20, Button::jump);
    EXPECT_EQ(game.timeline.seek(10).error().message, "Box2D cannot be restored");
    EXPECT_FALSE(game.timeline.choose({6, 9}));
    EXPECT_FALSE(game.timeline.loop());
    EXPECT_TRUE(game.timeline.live());
    EXPECT_EQ(game.state.tick, 25);
    EXPECT_EQ(game.timeline.kept(), (Stretch{5, 25}));
    EXPECT_EQ(game.timeline.tally().count(PressOutcome::fired), 1);
}

}  // namespace
}  // namespace hangtime
