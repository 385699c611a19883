// Holding on, letting go, and the contacts that last meanwhile.
#include <gmock/gmock.h>

#include "character/moves/arena.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

struct Footholds : Arena {
    /// `leave` lets go during its last tick. A press jumps for the whole window, and no later.
    template <class Leave>
    void expect_coyote_time(Event jump, Leave leave) {
        const Ticks window = ticks(tuning.jump.coyote_time);
        for (const Ticks late : {1, window, window + 1}) {
            SCOPED_TRACE(late);
            leave();
            hold(late - 1);
            const double from = y();
            runner->highest = 0;
            hold(ticks(0.5), Button::jump);
            EXPECT_EQ(count(jump), late <= window ? 1 : 0);
            if (late <= window) {
                EXPECT_NEAR(highest() - from, 3, apex_slack());
            }
        }
    }
};
INSTANTIATE_TEST_SUITE_P(Moves, Footholds, rates_and_sides());

TEST_P(Footholds, LeavingALedgeGivesCoyoteTime) {
    tuning.ledge_grab.enabled = true;
    fill({1, 1}, {3, 30});
    expect_coyote_time(Event::jump, [&] {
        start({1 - half_width, 29.2});
        until(Event::grab, ahead);
        hold(ticks(0.3));
        hold(1, back);
    });
}

TEST_P(Footholds, LeavingALadderGivesCoyoteTime) {
    fill({0, 1}, {1, 40}, Tile::ladder);
    expect_coyote_time(Event::jump, [&] {
        start({0.507, 30});
        hold(1, {Button::up, ahead});
        while (x() - half_width / 2 < 1) hold(1, ahead);
    });
}

TEST_P(Footholds, LeavingAClimbGivesCoyoteTimeForAJumpThatCostsStamina) {
    tuning.climb.enabled = true;
    expect_coyote_time(Event::wall_jump, [&] {
        start_at_wall();
        hold(ticks(0.3), Button::grab);
        hold(1);
    });
    start_at_wall();
    hold(2, Button::grab);
    hold(1);
    hold(1, Button::jump);
    EXPECT_EQ(hero().climb.jumps, 1);
}

struct Perch {
    static void sense(Tick& tick) {
        tick.footing = tick.footing || tick.input.held.has(Button::grab);
    }
};

TEST_P(Footholds, FootingFromAGamesOwnMoveGivesCoyoteTime) {
    tuning.moves.add<Perch>("perch");
    expect_coyote_time(Event::jump, [&] {
        start({0, 30});
        hold(2, Button::grab);
    });
}

TEST_P(Footholds, DownEntersALadderInAFloorFromItsRim) {
    fill({-5, 4}, {5, 5});
    fill({0, 1}, {1, 5}, Tile::ladder);
    for (const double width : {0.75, 1.0}) {
        for (const double from : {-0.1, 0.3, 0.49, 0.9}) {
            tuning.body.width = width;
            start({from, 5});
            hold(ticks(1.2), Button::down);
            EXPECT_NEAR(x(), 0.5, exact) << width << ' ' << from;
            EXPECT_NEAR(y(), 1, exact) << width << ' ' << from;
            EXPECT_EQ(count(Event::grab), 1);
            EXPECT_EQ(count(Event::land), 1);
        }
    }
    tuning.body.width = 1.25;
    start({0.3, 5});
    hold(ticks(0.5), Button::down);
    EXPECT_EQ(count(Event::grab), 0) << "it does not fit the shaft";
}

TEST_P(Footholds, ClimbingOrDashingIntoACeilingIsOneBonk) {
    tuning.climb.enabled = tuning.dash.enabled = true;
    fill({-9, 31}, {1, 32});
    fill({-6, 20}, {-5, 31}, Tile::ladder);
    start_at_wall(29.5);
    hold(ticks(0.5), {Button::grab, Button::up});
    hold(ticks(0.1), Button::grab);
    hold(ticks(0.2), {Button::grab, Button::up});
    EXPECT_EQ(count(Event::bonk), 1);
    start({-5.5, 29.5});
    hold(ticks(0.5), Button::up);
    EXPECT_EQ(count(Event::bonk), 1);
    start({-2, 29.5});
    hold(ticks(0.2), {Button::dash, Button::up});
    EXPECT_EQ(count(Event::bonk), 1);
}

TEST_P(Footholds, EachNewContactHasItsEvent) {
    fill({-9, 3}, {9, 4});
    fill({2, 1}, {3, 3});
    start();
    for (int round = 1; round <= 3; ++round) {
        hold(ticks(0.6), {ahead, Button::jump});
        hero().freeze(2);
        hold(ticks(0.2), ahead);
        hold(ticks(0.2), back);
        EXPECT_THAT((std::array{count(Event::bonk), count(Event::bump), count(Event::land)}),
                    testing::Each(round));
    }
}

TEST(Holding, AWallOrALedgeIsKeptHoweverItsPlatformTurnsOrStops) {
    Tuning tuning;
    tuning.climb = {.enabled = true, .hold_cost = 0};
    tuning.ledge_grab.enabled = true;
    for (const int rate : {10, 60, 144}) {
        for (const double speed : {2.0, 8.0, 8.3, 30.0}) {
            for (const Vec2 offset : {Vec2{-4, 0}, Vec2{4, 0}, Vec2{4, 3}, Vec2{-3, -4}}) {
                for (const int kind : {0, 1, 2}) {
                    SCOPED_TRACE(::testing::PrintToString(std::tuple{rate, speed, offset, kind}));
                    const bool climbs = kind < 2;
                    Level level{.spawn = {19.625, climbs ? 17.0 : 19.0}};
                    level.platforms.emplace_back(Shape::box({{20, 14}, {27, 20}}),
                                                 PlatformPath{offset, speed, kind != 1});
                    Play play{std::move(level), tuning, rate};
                    play.state.hero().body.wall = 1;
                    play.hold(1, climbs ? Controls{Button::grab} : right);
                    play.hold(3 * rate, climbs ? Controls{Button::grab} : idle);
                    const Vec2 held = play.stage.level().platforms[0].place(
                        play.stage.level().spawn, 1.0 * play.state.tick / rate);
                    EXPECT_EQ(play.count(Event::grab), 1);
                    EXPECT_LE(play.count(Event::bump), 1);
                    EXPECT_NEAR(play.position().y, held.y, 1e-6);
                    EXPECT_NEAR(play.position().x, held.x, 0.125 + speed / rate);
                }
            }
        }
    }
}

}  // namespace
}  // namespace hangtime::test
