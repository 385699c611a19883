#include <cmath>
#include <numbers>
#include <vector>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/character/ropes_and_water.hpp>

#include "arena.hpp"

namespace hangtime::test {
namespace {

constexpr double one_degree = std::numbers::pi / 180;

/// A rope of 4 hangs from (0, 20).
class RopeSwing : public Arena {
protected:
    void play(Ticks count, Buttons buttons = {}) {
        for (; count > 0; --count) {
            ropes_and_water.update(hero(), rules());
            hold(1, buttons);
        }
    }
    void hang_at(double degrees) {
        start({4 * std::sin(degrees * one_degree), 19 - 4 * std::cos(degrees * one_degree)});
        settle(hero(), rules(), map);
        hold_rope(hero(), ropes[0]);
    }
    void play_to_bottom() {
        for (Ticks left = rate; left > 0 && x() < 0; --left) play(1);
    }
    bool holding() { return held_rope(hero()).has_value(); }
    double radius() const { return std::hypot(x(), 19 - y()); }
    double angle() const { return std::atan2(x(), 19 - y()) / one_degree; }
    double widest_in(double seconds, Buttons buttons = {}) {
        double widest = 0;
        for (Ticks left = ticks(seconds); left > 0; --left) {
            play(1, buttons);
            widest = std::max(widest, std::abs(angle()));
        }
        return widest;
    }

    std::vector<Rope> ropes{{place({0, 20}), 4}};
    RopesAndWater ropes_and_water{ropes, {}};
};
INSTANTIATE_TEST_SUITE_P(At, RopeSwing,
                         ::testing::Combine(::testing::Values(30, 60, 144, 240),
                                            ::testing::Values(1, -1)));

/// Of that rope from 60 degrees: 4 sqrt(L / g) K(sin 30°).
const double swing_period = 4 * std::sqrt(4 / 37.5) * 1.685750354812596;

TEST_P(RopeSwing, ReachesTheSpeedOfItsDropAndKeepsItsAngleForTenSwings) {
    hang_at(-60);
    play_to_bottom();
    EXPECT_NEAR(std::hypot(vx(), vy()), 12.25, 0.1225);
    play(ticks(9.5 * swing_period));
    EXPECT_NEAR(widest_in(swing_period / 2), 60, 0.1);
    EXPECT_NEAR(radius(), 4, exact);
}

TEST_P(RopeSwing, FollowsTheTruePendulum) {
    hang_at(-60);
    double theta = -60 * one_degree;
    double omega = 0;
    double worst = 0;
    for (Ticks tick = 0; tick < ticks(10 * swing_period); ++tick) {
        play(1);
        const int parts = 14'400 / rate;
        for (int part = 0; part < parts; ++part) {
            theta += omega * dt / parts / 2;
            omega -= rise_gravity / 4 * std::sin(theta) * dt / parts;
            theta += omega * dt / parts / 2;
        }
        worst = std::max(worst, 4 * std::abs(angle() * one_degree - theta));
    }
    EXPECT_LT(worst, 0.005);
}

TEST_P(RopeSwing, PumpsAndClimbsAlikeAtEveryRate) {
    const auto end_at = [&](int tick_rate) {
        rate = tick_rate;
        hang_at(0);
        for (int turn = 0; turn < 8; ++turn) play(rate, turn % 2 == 0 ? ahead : back);
        play(rate / 2, Button::up);
        play(rate + rate / 2);
        return Vec2{x(), y()};
    };
    const Vec2 own = end_at(rate);
    EXPECT_LT(length(own - end_at(1000)), 0.005);
}

TEST_P(RopeSwing, PumpingStopsAtTheWidestAngle) {
    hang_at(0);
    for (Ticks left = ticks(12); left > 0; --left) play(1, vx() >= 0 ? ahead : back);
    EXPECT_NEAR(widest_in(3), tuning.rope.max_angle, 1);
}

TEST_P(RopeSwing, DampingShrinksASmallSwingAtHalfItsRate) {
    tuning.rope.damping = 0.2;
    hang_at(5);
    const double period = 2 * std::numbers::pi * std::sqrt(4 / rise_gravity);
    play(ticks(2.75 * period));
    EXPECT_NEAR(widest_in(period / 2), 5 * std::exp(-0.1 * 3 * period), 0.02);
}

TEST_P(RopeSwing, ClimbingKeepsTheAngleAndStopsAtEachEnd) {
    hang_at(30);
    play(ticks(0.5), Button::up);
    EXPECT_NEAR(radius(), 2.5, exact);
    EXPECT_NEAR(held_rope(hero())->tail, 1.5, exact);
    EXPECT_NEAR(widest_in(2), 30, 0.2);
    play(ticks(2), Button::up);
    EXPECT_NEAR(radius(), 0.5, exact);
    play(ticks(3), Button::down);
    EXPECT_NEAR(radius(), 4, exact);
}

TEST_P(RopeSwing, LettingGoKeepsTheVelocity) {
    for (const Buttons release : {Buttons{}, Buttons{Button::grab, Button::down, Button::jump}}) {
        hang_at(-60);
        play(ticks(2.0 / 3), Button::grab);
        const Vec2 before{vx(), vy()};
        ASSERT_GT(before.x, tuning.run.max_speed);
        play(1, release);
        EXPECT_FALSE(holding());
        EXPECT_NEAR(vy(), before.y - rise_gravity * dt, exact);
        play(ticks(0.3));
        EXPECT_EQ(vx(), before.x);
    }
}

TEST_P(RopeSwing, AJumpAddsToTheSwingAndDoesNotCatchTheRopeAgain) {
    hang_at(0);
    play(ticks(1), {Button::jump, Button::grab});
    EXPECT_NEAR(highest(), 15 + 1.5, apex_slack());
    EXPECT_EQ(count(Event::grab), 0);

    hang_at(-60);
    play(ticks(2.0 / 3));
    const Vec2 before{vx(), vy()};
    play(1, {Button::jump, ahead});
    EXPECT_EQ(vx(), before.x);
    EXPECT_NEAR(vy(), before.y + std::sqrt(2 * rise_gravity * 1.5) - rise_gravity * dt, exact);
    EXPECT_EQ(jumps(), 1);
}

TEST_P(RopeSwing, IsCaughtInFlightByUpOrGrabAlone) {
    for (const Buttons button : {Buttons{Button::up}, Buttons{Button::grab}, Buttons{}}) {
        start({-2, 17});
        hero().body.velocity.x = side * 8;
        play(ticks(0.4), button | ahead);
        EXPECT_EQ(holding(), button.any());
        EXPECT_EQ(count(Event::grab), button.any() ? 1 : 0);
    }
}

TEST_P(RopeSwing, AFastCatchSwingsNoWiderThanTheWidestAngle) {
    start({-0.5, 18});
    hero().body.velocity.x = side * 30;
    EXPECT_NEAR(widest_in(2, Button::grab), tuning.rope.max_angle, 0.5);
}

TEST_P(RopeSwing, IsNotCaughtWhileLocked) {
    start({0, 17});
    hero().locked.set(Move::rope);
    play(ticks(0.3), Button::up);
    EXPECT_EQ(count(Event::grab), 0);
}

TEST_P(RopeSwing, IsClimbedFromTheGround) {
    fill({-3, 15}, {3, 16});
    start({0.5, 16});
    play(ticks(0.2), Button::grab);
    EXPECT_FALSE(holding());
    play(ticks(0.5), Button::up);
    EXPECT_NEAR(radius(), std::hypot(0.5, 3) - 1.5, exact);
    EXPECT_EQ(count(Event::grab), 1);
}

TEST_P(RopeSwing, LandsOnceOnAOneWayTopAndJumpsOnTheNextTick) {
    fill({-8, 15}, {8, 16}, Tile::one_way);
    hang_at(-60);
    for (Ticks left = rate; left > 0 && !grounded(); --left) play(1, Button::grab);
    EXPECT_FALSE(doing(Move::rope));
    play(1, {Button::jump, Button::grab});
    EXPECT_EQ(count(Event::land), 1);
    EXPECT_EQ(count(Event::jump), 1);
    EXPECT_NEAR(vy(), 15 - rise_gravity * dt, exact);
}

TEST_P(RopeSwing, AWallStopsTheSwing) {
    fill({1, 1}, {2, 30});
    hang_at(-60);
    play(ticks(1));
    EXPECT_EQ(count(Event::bump), 1);
    EXPECT_TRUE(holding());
    EXPECT_LT(widest_in(3), 12);  // It hangs from the wall, at 9 degrees.
}

TEST_P(RopeSwing, GoesSlackAboveTheAnchor) {
    hang_at(150);
    play(ticks(0.5));
    EXPECT_NEAR(x(), 2, exact);
    EXPECT_NEAR(y(), 19 + 4 * std::cos(30 * one_degree) - rise_gravity / 8, exact);
    play(ticks(1));
    EXPECT_NEAR(radius(), 4, exact);
}

TEST_P(RopeSwing, EndsOnAHitATeleportAndADash) {
    tuning.dash.enabled = true;
    hang_at(0);
    take_hit(hero(), rules(), place({-1, 15}));
    play(ticks(0.5), Button::grab);
    EXPECT_FALSE(doing(Move::rope));

    hang_at(0);
    hero().teleport(place({10, 1}));
    play(2, Button::grab);
    EXPECT_FALSE(doing(Move::rope));
    EXPECT_EQ(x(), 10);

    hang_at(0);
    play(ticks(0.2), {Button::dash, ahead});
    EXPECT_FALSE(doing(Move::rope));
    EXPECT_GT(x(), 3);
}

TEST_P(RopeSwing, HasItsRowsInTheMoveSheet) {
    start();
    const MoveSheet sheet = measure(rules());
    EXPECT_NEAR(sheet.find("rope_swing.height")->value, 8 * 8 / (2 * rise_gravity), 1e-3);
    EXPECT_NEAR(sheet.find("rope_jump.height")->value, 1.5, 1e-5);
    EXPECT_NEAR(sheet.find("rope_climb.speed")->value, 3, 1e-5);
}

TEST_P(RopeSwing, LeavesNoTraceInACharacterThatIsAwayFromIt) {
    start();
    Runner untold = *runner;
    play(ticks(1), {ahead, Button::up, Button::grab, Button::jump});
    untold.hold(ticks(1), {{ahead, Button::up, Button::grab, Button::jump}});
    EXPECT_EQ(state_hash(hero()), state_hash(untold.hero));
}

}  // namespace
}  // namespace hangtime::test
