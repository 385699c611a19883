#include <cmath>
#include <vector>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/character/ropes_and_water.hpp>

#include "arena.hpp"

namespace hangtime::test {
namespace {

/// The water's surface is at y = 20, where the feet of a floating body are at 19.5.
class Swimming : public Arena {
protected:
    Box pool(Vec2 from, Vec2 to) const { return Box::around(place(from), place(to)); }
    void flood(const std::vector<Box>& pools) { ropes_and_water = {{}, pools}; }
    void play(Ticks count, Buttons buttons = {}) {
        for (; count > 0; --count) {
            ropes_and_water.update(hero(), rules());
            hold(1, buttons);
        }
    }
    void dive_from(double height) {
        start({0, height});
        hero().body.velocity.y = -20;
    }

    RopesAndWater ropes_and_water{{}, std::vector{pool({-30, 1}, {30, 20})}};
};
INSTANTIATE_TEST_SUITE_P(At, Swimming, rates_and_sides());

TEST_P(Swimming, ADiveAtTwentySlowsToThreeWithinSixteenSixtieths) {
    dive_from(19.5);
    play(16 * rate / 60);
    EXPECT_EQ(vy(), -3);
    EXPECT_EQ(count(Event::splash), 1);
    EXPECT_LT(runner->first(Event::splash).strength, -18);
}

TEST_P(Swimming, ADiveHasOnePathAtEveryRate) {
    dive_from(22.77);
    play(rate);
    const double braking = 17.0 / 90;
    EXPECT_NEAR(y(), 19.5 - 11.5 * braking - 3 * (1 - 3.27 / 20 - braking), 1e-5);
}

TEST_P(Swimming, SinksUnderAQuarterOfGravityAndSwimsAtItsSpeed) {
    start({0, 10});
    play(ticks(0.1));
    EXPECT_NEAR(vy(), -fall_gravity / 4 * ticks(0.1) * dt, exact);
    play(ticks(0.5), {ahead, Button::down});
    EXPECT_EQ((Vec2{vx(), vy()}), (Vec2{5, -5}));
    play(ticks(0.5), {back, Button::up});
    EXPECT_EQ((Vec2{vx(), vy()}), (Vec2{-5, 5}));
    EXPECT_EQ(count(Event::splash), 0);
}

TEST_P(Swimming, WalksSlowlyOnTheBottomAndStrokesOffIt) {
    start();
    play(ticks(0.5), ahead);
    EXPECT_TRUE(grounded());
    EXPECT_EQ(vx(), 5);
    play(ticks(1), Button::jump);
    EXPECT_NEAR(highest(), 1 + 6 * 6 / (2 * rise_gravity / 4), apex_slack());
    EXPECT_EQ(jumps(), 1);
}

TEST_P(Swimming, FloatsStillAtTheSurfaceEvenOnARisingCurrent) {
    for (const double current : {0.0, 4.0}) {
        start({0, 17});
        hero().push.y = current;
        play(ticks(1), Button::up);
        for (Ticks left = ticks(0.5); left > 0; --left) {
            play(1, {Button::up, ahead});
            ASSERT_NEAR(y(), 19.5, 1e-9);
            ASSERT_TRUE(doing(Move::swim));
        }
        EXPECT_EQ(count(Event::splash), 0);
    }
}

TEST_P(Swimming, EvenATapAtTheSurfaceClearsABankOneTileHigh) {
    fill({1, 1}, {20, 21});
    for (const double feet : {19.5, 19.2, 18.8}) {
        start({1 - half_width, feet - 0.01});
        play(1, {Button::jump, ahead});
        play(ticks(1), ahead);
        EXPECT_TRUE(grounded());
        EXPECT_EQ(y(), 21);
        EXPECT_EQ(count(Event::splash), 1);
    }
}

TEST_P(Swimming, JumpsOutOfAPoolOneTileDeep) {
    flood({pool({-5, 1}, {5, 2})});
    start();
    play(ticks(1), Button::jump);
    EXPECT_NEAR(highest(), 2 + 1.5, apex_slack());
    EXPECT_EQ(count(Event::splash), 2);
}

TEST_P(Swimming, ACeilingIsNoSurface) {
    fill({-5, 20}, {5, 21});
    start({0, 18.9});
    play(1, Button::jump);
    EXPECT_EQ(runner->first(Event::jump).strength, 6);
}

TEST_P(Swimming, PoolsThatAdjoinOrOverlapActAsOne) {
    const auto tour = [&] {
        dive_from(22);
        play(ticks(2), {ahead, Button::down});
        play(ticks(4), {back, Button::up});
        EXPECT_EQ(count(Event::splash), 1);
        return Vec2{x(), y()};
    };
    const Vec2 whole = tour();
    std::vector<Box> pools{pool({-2, 12}, {7, 18.5})};
    for (int column = -30; column < 30; column += 3) {
        for (int row = 10; row < 40; ++row)
            pools.push_back(pool({column * 1.0, row * 0.5}, {column + 3.0, row * 0.5 + 0.5}));
    }
    flood(pools);
    EXPECT_LT(length(tour() - whole), 1e-9);
}

TEST_P(Swimming, LeavesThroughASideOrTheBottom) {
    flood({pool({-2, 10}, {2, 20})});
    for (const Button way : {ahead, Button::down}) {
        start({0, 12});
        play(ticks(1.2), way);
        EXPECT_FALSE(doing(Move::swim));
        EXPECT_EQ(count(Event::splash), 1);
    }
}

TEST_P(Swimming, NoMoveOfTheAirStartsInWater) {
    tuning.fast_fall.enabled = tuning.wall.enabled = true;
    tuning.jump.air_jumps = 1;
    start_at_wall(10);
    play(ticks(0.2), ahead);
    play(ticks(0.2), Button::down);
    play(1, {Button::jump, ahead});
    EXPECT_EQ(count(Event::wall_slide) + count(Event::fast_fall), 0);
    EXPECT_EQ(count(Event::jump), 1);
    EXPECT_EQ(jumps(), 1);
}

TEST_P(Swimming, WaterDoesNothingWhileTheMoveIsLocked) {
    dive_from(21);
    hero().locked.set(Move::swim);
    play(ticks(0.5));
    EXPECT_EQ(vy(), -20);
    EXPECT_EQ(count(Event::splash), 0);
}

TEST_P(Swimming, HasItsRowsInTheMoveSheet) {
    start();
    const MoveSheet sheet = measure(rules());
    EXPECT_NEAR(sheet.find("swim.speed")->value, 5, 1e-5);
    EXPECT_NEAR(sheet.find("swim_sink.time")->value, 3 / (fall_gravity / 4), 1e-5);
    EXPECT_NEAR(sheet.find("swim_stroke.height")->value, 6 * 6 / (2 * rise_gravity / 4), 1e-5);
    EXPECT_NEAR(sheet.find("swim_jump.height")->value, 0.5 + 1.5, 1e-5);
}

struct OwnSwim {
    bool enabled = true;
    void describe(ParamTable& table) { table.add("enabled", enabled, "It swims."); }
};

TEST(SwimKeys, AGamesOwnMoveOfThatNameKeepsThem) {
    Tuning tuning;
    const OwnSwim& own = tuning.moves.add("swim", OwnSwim{});
    EXPECT_TRUE(Rules::from(tuning, 60));
    EXPECT_TRUE(params_of(tuning).set("swim.enabled", 0));
    EXPECT_FALSE(own.enabled);
}

}  // namespace
}  // namespace hangtime::test
