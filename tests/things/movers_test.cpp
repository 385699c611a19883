// Platforms and hazards on paths.
#include <cmath>

#include "things/venture.hpp"

namespace hangtime::test {
namespace {

const Shape slab = Shape::box({{10, 4}, {13, 4.5}});
/// 12 tiles around, with a point given twice.
const PlatformPath triangle{.speed = 3, .points = {{0, 0}, {4, 0}, {4, 0}, {4, 3}}, .loops = true};

void expect_offset(const Platform& platform, double seconds, Vec2 expected) {
    EXPECT_LT(length(platform.offset_at(seconds) - expected), 1e-9) << seconds;
}

TEST(PlatformPaths, WaitsOnceAtEachPointThereAndBack) {
    const Platform lift{slab, {.speed = 2, .points = {{5, 5}, {9, 5}, {9, 5}, {9, 7}}, .wait = 1}};
    EXPECT_EQ(lift.period(), 10);
    for (const double lap : {0.0, 70.0}) {
        expect_offset(lift, lap + 1, {2, 0});
        expect_offset(lift, lap + 2.5, {4, 0});
        expect_offset(lift, lap + 3.5, {4, 1});
        expect_offset(lift, lap + 4.5, {4, 2});
        expect_offset(lift, lap + 5.5, {4, 1});
        expect_offset(lift, lap + 8, {2, 0});
        expect_offset(lift, lap + 9.5, {});
    }
}

TEST(PlatformPaths, EasesEachStretchAndCanStayAtTheEnd) {
    const Platform lift{slab,
                        {.offset = {0, 8}, .speed = 2, .returns = false, .easing = Ease::quad_in}};
    expect_offset(lift, 2, {0, 2});
    expect_offset(lift, 1000, {0, 8});
    EXPECT_NEAR(lift.top_speed(), 4, 0.05);
}

TEST(PlatformPaths, ReachHoldsEveryEasing) {
    for (std::size_t curve = 0; curve < ease_names().size(); ++curve) {
        PlatformPath path = triangle;
        path.easing = static_cast<Ease>(curve);
        const Platform platform{slab, path};
        for (int step = 0; step < 1000; ++step) {
            const Box now = slab.bounds().moved(platform.offset_at(step * 0.004));
            ASSERT_TRUE(platform.reach().contains(now)) << ease_names()[curve];
        }
    }
}

TEST(PlatformPaths, OneThatGoesNowhereStays) {
    for (const PlatformPath& path : {PlatformPath{.speed = 3, .points = {{1, 1}}, .loops = true},
                                     {.speed = 3, .points = {{1, 1}, {1, 1}}, .wait = 1},
                                     {.speed = 0, .points = {{0, 0}, {1, 1}}},
                                     {.speed = NAN, .points = {{0, 0}, {1, 1}}}})
        expect_offset({slab, path}, 1.5, {});
}

/// Rides the triangle for a lap and a second, after 999 laps.
void expect_steady_loop(int rate, bool flagged) {
    Things things;
    things.movers.push_back({slab, triangle, flagged ? things.flag("go") : FlagId::none});
    Venture play{adventure_of(things, rate)};
    play.game.set_flag(play.state, "go");
    const Movers alone{things.movers};
    play.state.stage.tick = 999 * 4 * rate;
    for (Ticks tick = 0; flagged && tick < play.state.stage.tick; ++tick)
        alone.advance(play.state.movers, play.state.flags, rate);

    const Vec2 seat{11.5, 4.5};
    play.state.hero().teleport(seat);
    settle(play.state.hero(), play.game.rules(), play.game.world(play.state));
    for (int tick = 0; tick < 5 * rate; ++tick) {
        const Vec2 now = play.game.mover_place(play.hold(1).state, 0, seat);
        ASSERT_GT(length(now - play.game.mover_place(play.state, 0, seat, 0)), 1.0 / rate);
        ASSERT_LT(length(play.feet() - now), 0.001) << tick;
    }
    EXPECT_LT(length(play.game.mover_place(play.state, 0, {}) - Vec2{3, 0}), 1e-6);
}

TEST(Mover, KeepsItsPlaceAndItsRiderAfterAThousandLaps) {
    for (const int rate : {30, 60, 144}) {
        SCOPED_TRACE(rate);
        expect_steady_loop(rate, false);
        expect_steady_loop(rate, true);
    }
}

TEST(Mover, RunsOnlyWhileItsFlagIsSet) {
    Things things;
    things.movers.push_back({slab, {.offset = {8, 0}, .speed = 2}, things.flag("go")});
    Venture play{adventure_of(things)};
    play.state = play.game.start_at({11, 4.5});
    EXPECT_EQ(play.hold(60).feet(), (Vec2{11, 4.5}));
    play.game.set_flag(play.state, "go");
    EXPECT_NEAR(play.hold(60).feet().x, 13, 1e-9);
    EXPECT_NEAR(play.game.mover_place(play.state, 0, {}, 0.5).x, 2 - 1.0 / 60, 1e-9);
    play.game.set_flag(play.state, "go", false);
    EXPECT_NEAR(play.hold(60).feet().x, 13, 1e-9);
    EXPECT_EQ(play.state.hero().body.carried, Vec2{});
    EXPECT_NEAR(play.game.mover_place(play.state, 0, {}, 0.5).x, 2, 1e-9);
}

TEST(Mover, OfOneTripStartsAgainWhenTheLastPlayerRespawns) {
    Things things;
    things.movers.push_back({slab, {.offset = {0, 6}, .speed = 6, .returns = false}});
    Venture play{adventure_of(things)};
    play.state = play.game.start(2);
    play.hold(100).kill();
    play.until(Event::respawn);
    EXPECT_EQ(play.game.mover_place(play.state, 0, {}), (Vec2{0, 6}));
    play.kill(0);
    play.kill(1);
    play.until(Event::respawn);
    EXPECT_NEAR(play.game.mover_place(play.state, 0, {}).y, 0.1, 1e-9);
}

/// A blade at this height that crosses the spawn's column.
Things blade(double bottom, double speed) {
    Things things;
    things.movers.push_back({.shape = Shape::box({{30, bottom}, {30.05, bottom + 0.5}}),
                             .path = {.offset = {-40, 0}, .speed = speed},
                             .hazard = true});
    return things;
}

TEST(MovingHazard, KillsOneWhoStandsStillAtAnySpeed) {
    for (const int rate : {10, 60, 240}) {
        for (const double speed : {10.0, 170.0, 3000.0}) {
            Venture play{adventure_of(blade(1.2, speed), rate)};
            const EventRecord death = play.until(Event::die);
            EXPECT_NEAR(1.0 * death.tick / rate, 27.25 / speed, 1.0 / rate + 0.25 / speed);
            EXPECT_EQ(death.position, (Vec2{2.5, 1}));
            EXPECT_EQ(
                Venture{adventure_of(blade(2.05, speed), rate)}.hold(3 * rate).count(Event::die),
                0);
        }
    }
}

TEST(MovingHazard, SparesOneWhoCrossesItsTrackAheadOfIt) {
    const Movers movers{blade(1.2, 600).movers};
    std::vector<MoverClock> clocks(1);
    movers.advance(clocks, {}, 60);  // from x = 30 to 20
    const auto hurts_one_rising_at = [&](double x) {
        return movers.hurts(clocks, 60, Box::standing_at({x, 6}, {0.5, 1}), {0, 10});
    };
    EXPECT_TRUE(hurts_one_rising_at(25));
    EXPECT_FALSE(hurts_one_rising_at(20));
    EXPECT_FALSE(hurts_one_rising_at(30));
}

TEST(MovingHazard, KillsByItsSpin) {
    Things things;
    things.movers.push_back(
        {.shape = Shape::box({{-0.5, 3.95}, {5.5, 4.05}}), .path = {.spin = 90}, .hazard = true});
    const Ticks tick = Venture{adventure_of(things)}.until(Event::die).tick;
    EXPECT_GT(tick, 45);
    EXPECT_LT(tick, 60);
}

}  // namespace
}  // namespace hangtime::test
