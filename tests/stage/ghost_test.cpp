#include <cmath>
#include <vector>

#include <hangtime/stage/ghost.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

TEST(Ghost, KeepsFifteenSamplesASecondAtAnyRateAndEndsExactly) {
    for (const int rate : {10, 30, 50, 60, 144, 1000}) {
        // A parabola strays from a chord of duration t by at most a t^2 / 8.
        const auto path = [](double t) { return Vec2{100'000 + 8 * t, -20 * t * t}; };
        const double longest = std::ceil(rate / 15.0) / rate;
        Ghost ghost{rate};
        const Ticks last = 4 * rate + 1;
        for (Ticks tick = 0; tick <= last; ++tick) ghost.record({tick, {path(1.0 * tick / rate)}});
        EXPECT_EQ(ghost.samples().size(), 4U * static_cast<unsigned>(std::min(rate, 15)) + 2);
        for (int ms = 0; ms < 4000; ms += 7) {
            EXPECT_LE(length(ghost.at(ms / 1e3).position - path(ms / 1e3)),
                      40 * longest * longest / 8 + 1e-9);
        }
        EXPECT_EQ(ghost.at(ghost.seconds()).position, path(1.0 * last / rate));
        EXPECT_EQ(ghost.at(1e300).position, path(1.0 * last / rate));
        EXPECT_EQ(ghost.at(-1).position, path(0));
    }
}

TEST(Ghost, IsHiddenWhileDeadAndDoesNotSmearToTheRespawn) {
    Play play{{"P...^...", "########"}};
    Ghost ghost;
    std::vector<StageState> states{play.state};
    while (states.size() < 100) states.push_back(play.hold(1, right).state);
    for (const StageState& state : states) ghost.record(state);
    ASSERT_GT(play.count(Event::respawn), 0);
    for (const StageState& state : states) {
        const GhostPose pose = ghost.at(state.tick / 60.0);
        EXPECT_EQ(pose.visible, state.players[0].alive());
        // 80 tiles/s^2 over a fifteenth of a second.
        EXPECT_NEAR(pose.position.x, state.hero().body.position.x, 80.0 / 225 / 8 + 1e-9);
    }
}

TEST(Ghost, NoticesATeleportBetweenSamples) {
    Play play{{"P.........", "##########"}};
    Ghost ghost;
    while (play.state.tick < 12) {
        ghost.record(play.state);
        if (play.state.tick == 5) play.state.hero().teleport({8.5, 1});
        play.hold(1);
    }
    EXPECT_EQ(ghost.at(5.9 / 60).position.x, 0.5);
    EXPECT_EQ(ghost.at(6.0 / 60).position.x, 8.5);
}

TEST(Ghost, AfterARewindIsAsIfTheFutureHadNeverBeen) {
    Play play{{"P...^...", "########"}};
    std::vector<StageState> states{play.state};
    while (states.size() < 100) states.push_back(play.hold(1, right).state);
    Ghost whole;
    for (const StageState& state : states) whole.record(state);
    Ghost so_far;
    for (const StageState& state : states) {
        so_far.record(state);
        Ghost rewound = whole;
        rewound.record(state);
        EXPECT_EQ(rewound, so_far) << state.tick;
    }
}

TEST(Ghost, RefusesWhatAFileCouldNotHold) {
    Ghost ghost{15};
    EXPECT_FALSE(ghost.record({0, {{NAN, 0}}}));
    EXPECT_FALSE(ghost.at(0).visible);
    Ticks tick = 0;
    while (ghost.record(GhostSample{tick})) ++tick;
    EXPECT_EQ(ghost.samples().size(), Ghost::max_samples);
    EXPECT_EQ(Ghost::from(60, {{4}, {4}}).error().message, "sample 2: its tick is out of order");
}

}  // namespace
}  // namespace hangtime::test
