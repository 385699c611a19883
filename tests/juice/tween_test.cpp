#include <cmath>
#include <type_traits>

#include <gmock/gmock.h>

#include <hangtime/juice/tween.hpp>

#include "support/allocations.hpp"
#include "support/printers.hpp"

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<Tween<Color, 3>>);

template <class Real>
void expect_exact_ends(Ease curve) {
    Tween<Real> tween{1e8, 1, 1, curve};
    EXPECT_EQ(tween.value(), Real{1e8});
    for (int frame = 0; frame < 60; ++frame) tween.advance(1.0 / 60);
    EXPECT_TRUE(tween.finished());
    EXPECT_EQ(tween.value(), 1);
}

TEST(Tween, EveryCurveEndsOnItsExactValueInFloatsAndDoubles) {
    for (const std::string_view name : ease_names()) {
        expect_exact_ends<float>(find_ease(name).value());
        expect_exact_ends<double>(find_ease(name).value());
    }
}

TEST(Tween, OvershootIsNotClamped) {
    Tween tween{0.0, 10.0, 1, Ease::back_out};
    tween.advance(0.58);
    EXPECT_NEAR(tween.value(), 11, 1e-3);
}

TEST(Tween, ColoursFollowABezier) {
    Tween fade{Color{1, 0, 0, 1}, Color{0, 0, 1, 0}, 2, CubicBezier{1.0 / 3, 0, 2.0 / 3, 0}};
    fade.advance(1);  // these control points make the curve t³
    EXPECT_NEAR(fade.value().b, 0.125, 1e-12);
    EXPECT_NEAR(fade.value().a, 0.875, 1e-12);
}

TEST(Tween, ASequenceCarriesLeftoverTimeIntoTheNextLeg) {
    auto path = Tween<Vec2>{{0, 0}, {4, 0}, 1}.then({4, 2}, 1);
    path.advance(0.5);
    EXPECT_EQ(path.value(), (Vec2{2, 0}));
    path.advance(1);
    EXPECT_EQ(path.value(), (Vec2{4, 1}));
}

TEST(Tween, AWaitHoldsAndALegOfNoTimeJumpsOnTheRightFrame) {
    auto blink = Tween{0.0, 0.0, 0.1}.then(1, 0).then_wait(0.1).looped();
    for (int frame = 0; frame < 600; ++frame, blink.advance(1.0 / 60)) {
        ASSERT_EQ(blink.value(), frame / 6 % 2) << frame;
    }
}

TEST(Tween, ALongerTypeHoldsAShorterSequence) {
    Tween<double, 4> tween = Tween{1.0, 2.0, 1}.then(6, 1);
    tween.advance(1.5);
    EXPECT_EQ(tween.value(), 4);
    EXPECT_TRUE(tween.advance(0.5).finished);
    EXPECT_EQ(tween.value(), 6);
}

TEST(Tween, OneBuiltFromAFinishedTweenPlaysFromItsStart) {
    Tween played{1.0, 2.0, 1};
    played.advance(5);
    EXPECT_EQ(played.then(6, 1).value(), 1);
    EXPECT_EQ(played.looped(2).advance(5).loops, 2);
}

TEST(Tween, LoopsKeepLeftoverTimeHoweverFramesFall) {
    for (const auto& [period, expected] : {std::pair{0.125, 240}, {0.5, 60}}) {
        for (const int frames : {1001, 1}) {
            auto tween = Tween{0.0, period, period}.looped();
            std::int64_t reported = 0;
            for (int i = 0; i < frames; ++i) reported += tween.advance(30.03 / frames).loops;
            EXPECT_EQ(reported, expected);
            EXPECT_EQ(tween.loops(), expected);
            EXPECT_NEAR(tween.value(), 0.03, 1e-9);
        }
    }
}

TEST(Tween, TheDelayComesOnceAndARestartBringsItBack) {
    auto tween = Tween{2.0, 6.0, 1}.delayed(0.5).looped(3);
    for (int run = 0; run < 2; ++run, tween.restart()) {
        tween.advance(0.25);
        EXPECT_EQ(tween.value(), 2);
        EXPECT_EQ(tween.advance(1.5).loops, 1);
        EXPECT_NEAR(tween.value(), 3, 1e-12);
        const TweenEvents last = tween.advance(100);
        EXPECT_EQ(last.loops, 2);
        EXPECT_TRUE(last.finished);
        EXPECT_EQ(tween.value(), 6);
    }
}

TEST(Tween, PingPongRetracesItsWayAndEndsAtTheStart) {
    auto tween = Tween{1.0, 5.0, 1, Ease::quad_in}.then(7, 1).ping_pong();
    for (const double expected : {2, 5, 6, 7, 6, 5, 2, 1}) {
        EXPECT_FALSE(tween.finished());
        tween.advance(0.5);
        EXPECT_EQ(tween.value(), expected);
    }
    EXPECT_TRUE(tween.finished());
}

TEST(Tween, OneOfNoDurationFinishesOnceEvenIfLoopedForEver) {
    for (const double seconds : {0.0, 1.0 / 60}) {
        for (Tween tween : {Tween{2.0, 7.0, 0}, Tween{2.0, 7.0, 0}.looped(), Tween{2.0, 7.0, -1}}) {
            EXPECT_TRUE(tween.advance(seconds).finished);
            EXPECT_EQ(tween.value(), 7);
            EXPECT_FALSE(tween.advance(seconds).finished);
        }
    }
}

TEST(Tween, OneOfNoDurationStillWaitsForItsDelay) {
    auto tween = Tween{2.0, 7.0, 0}.delayed(1);
    EXPECT_FALSE(tween.advance(0.5).finished);
    EXPECT_EQ(tween.value(), 2);
    EXPECT_TRUE(tween.advance(0.5).finished);
}

TEST(Tween, AFrameOfNoTimeOrOfBadTimeChangesNothing) {
    auto tween = Tween{0.0, 8.0, 1}.looped();
    tween.advance(0.25);
    for (const double seconds : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
        EXPECT_EQ(tween.advance(seconds).loops, 0);
        EXPECT_EQ(tween.value(), 2);
    }
    EXPECT_GT(tween.advance(1e300).loops, 0);
    EXPECT_TRUE(std::isfinite(tween.value()));
}

TEST(Tween, BuildingCopyingAndPlayingAllocateNothing) {
    const std::size_t before = test::allocation_count();
    auto tween = Tween{0.0, 1.0, 1, CubicBezier{}}.then(3, 1, Ease::elastic_out).looped();
    tween.advance(0.7);
    auto copy = tween;
    tween.advance(2.9);
    copy.advance(2.9);
    const bool same = tween.value() == copy.value();
    EXPECT_EQ(test::allocation_count(), before);
    EXPECT_TRUE(same);
}

}  // namespace
}  // namespace hangtime
