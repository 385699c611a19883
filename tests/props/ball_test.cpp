#include <cmath>

#include <hangtime/analysis/shot_forecast.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>

#include "support/allocations.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

constexpr double ball_radius = BallParams{}.radius;
constexpr double resting = 1 + ball_radius;

struct Table {
    explicit Table(std::initializer_list<Ball> some, const World& on = flat_ground()) : world{on} {
        for (const Ball& ball : some) balls.push(ball);
    }

    Table& play(double seconds) {
        for (Ticks left = to_ticks(seconds, rate); left > 0; --left) {
            for (const BallEvent& event : step(balls, params, rate, world)) events.push_back(event);
        }
        return *this;
    }
    Table& until_event() {
        const std::size_t seen = events.size();
        for (int tick = 0; tick < 1000 && events.size() == seen; ++tick) play(1.0 / rate);
        EXPECT_GT(events.size(), seen);
        return *this;
    }
    bool all_at_rest() const {
        return std::all_of(balls.begin(), balls.end(),
                           [](const Ball& ball) { return ball.at_rest(); });
    }

    const World& world;
    Balls balls;
    BallParams params;
    int rate = 60;
    std::vector<BallEvent> events;
};

const TileMap& closed_room() {
    static const TileMap room =
        TileMap::from_rows({"############", "#..........#", "#..........#", "#...#......#",
                            "#......==..#", "#\\........./", "##\\./#\\.../#", "############"})
            .value();
    return room;
}

TEST(Ball, SlidingEndsAtFiveSeventhsOfTheTravelAndTwoOfTheRoll) {
    for (const double roll : {0.0, 14.0, -7.0, -21.0}) {
        for (const int rate : {20, 60, 240}) {
            Table table{{{100, resting}, {7, 0}, roll}};
            table.rate = rate;
            table.params.rolling_resistance = 0;
            const Ball ball = table.play(3).balls[0];
            const double met = (5 * 7 + 2 * roll) / 7;
            const double sliding = std::abs(7 - met) / (0.2 * 30);
            EXPECT_NEAR(ball.velocity.x, met, 1e-9);
            EXPECT_EQ(ball.roll, ball.velocity.x);
            EXPECT_NEAR(ball.center.x, 100 + (7 + met) / 2 * sliding + met * (3 - sliding), 1e-9);
        }
    }
}

TEST(Ball, RollsToRestWhereItsResistanceSays) {
    Table table{{{100, resting}, {-3, 0}, -3}};
    EXPECT_FALSE(table.play(1.9).all_at_rest());
    EXPECT_TRUE(table.play(0.2).all_at_rest());
    EXPECT_THAT(table.balls[0].center, near({100 - 9 / (2 * 1.5), resting}));
}

TEST(Ball, OneThatOnlySpinsIsNotAtRest) {
    Table table{{.center = {100, resting}, .roll = 7, .supported = true}};
    EXPECT_FALSE(table.all_at_rest());
    EXPECT_GT(table.play(5).balls[0].center.x, 101);
}

TEST(Ball, AHeadOnHitPassesOnNearlyAllTheSpeedAndNoSpin) {
    Table table{{{100, resting}, {10, 0}, 4}, {{101, resting}}};
    table.params.friction = table.params.rolling_resistance = 0;
    table.until_event();
    EXPECT_NEAR(table.balls[0].velocity.x, 0.25, 1e-9);
    EXPECT_NEAR(table.balls[1].velocity.x, 9.75, 1e-9);
    EXPECT_EQ(table.balls[0].roll, 4);
    EXPECT_EQ(table.balls[1].roll, 0);
}

TEST(Ball, StopFollowAndDrawComeFromWhereItIsStruckAndFadeWithDistance) {
    const auto runs_on = [](double height, double gap) {
        Table table{{{100, resting}}, {{100 + gap + 2 * ball_radius, resting}}};
        strike(table.balls[0], {.height = height}, table.params);
        return table.play(10).balls[0].center.x - (100 + gap);
    };
    EXPECT_NEAR(runs_on(0, 0.2), 0, 0.1);
    EXPECT_GT(runs_on(1, 0.2), 3);
    EXPECT_LT(runs_on(-1, 0.2), -3);
    EXPECT_GT(runs_on(-1, 3), runs_on(-1, 0.2) + 2);
    EXPECT_GT(runs_on(-1, 7.2), 0);
}

TEST(Ball, SpinDeflectsAReboundTheSameWayRoundOnEverySide) {
    const auto box =
        ShapeWorld::from({Shape{{{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}}, false}}).value();
    for (const Vec2 way : {Vec2{0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
        for (const auto& [roll, turn] : {std::pair{5.0, 1.1}, {-5.0, -1.1}, {100.0, 3.0}}) {
            Table table{{{{5, 5}, way * 10, roll}}, box};
            table.params.gravity = table.params.air_spin_decay = 0;
            const Ball ball = table.until_event().balls[0];
            // Clockwise spin drives it to the left of the way that it came: right, on a floor.
            EXPECT_THAT(ball.velocity, near(way * -8.6 + Vec2{-way.y, way.x} * turn));
            EXPECT_NEAR(ball.roll, 0.45 * roll, 1e-9);
        }
    }
}

TEST(Ball, RollsDownASlopeAtFiveSeventhsOfItsGravity) {
    const auto slope = ShapeWorld::from({Shape{{{0, 60}, {80, 0}}, false}}).value();
    const Vec2 down{0.8, -0.6};
    const Vec2 start = Vec2{8, 54} + Vec2{0.6, 0.8} * ball_radius;
    Table table{{{start}}, slope};
    table.params.friction = 0.5;
    EXPECT_THAT(table.play(2).balls[0].center,
                near(start + down * (2 * (30 * 0.6 * 5 / 7 - 1.5 * 0.8))));
}

TEST(Ball, NothingTunnelsAtAnySpeedAndEverythingComesToRest) {
    Random random{1};
    for (int trial = 0; trial < 400; ++trial) {
        Table table{{}, closed_room()};
        table.rate = trial % 3 == 0 ? 20 : 60;
        const double speed =
            std::array{3.0, 30.0, 1000.0, 10'000.0}[static_cast<std::size_t>(trial % 4)];
        for (int i = 0; i <= trial % 7; ++i) {
            table.balls.push(
                {{2.0 + i, 6}, rotated({speed, 0}, 7 * random.real()), 40 * random.real() - 20});
        }
        for (int tick = 0; tick < 90 * table.rate && !table.all_at_rest(); ++tick) {
            table.play(1.0 / table.rate);
            for (const Ball& ball : table.balls) {
                ASSERT_FALSE(overlaps(closed_room(), Box{ball.center, ball.center}.grown(0.23)))
                    << trial;
                ASSERT_TRUE((Box{{0, 0}, {12, 8}}.contains(ball.center))) << trial;
                for (const Ball* other = table.balls.begin(); other != &ball; ++other)
                    ASSERT_GT(length(other->center - ball.center), 1.9 * ball_radius) << trial;
            }
        }
        EXPECT_TRUE(table.all_at_rest()) << trial;
    }
}

TEST(Ball, GoesUpThroughAOneWayPlatformAndLandsOnIt) {
    Table table{{{{8, 2}, {0, 14}}}, closed_room()};
    EXPECT_THAT(table.play(10).balls[0].center, near({8, 4 + ball_radius}, 1e-5));
}

/// A floor whose top is y = 1, with a wall at x = 10.
std::vector<Shape> floor_and_wall() {
    return {Shape::box({{-50, 0}, {50, 1}}), Shape::box({{10, 1}, {11, 9}})};
}

TEST(Ball, ReboundsFromAWallHoweverManyFloorsItTouches) {
    const auto end_on = [](std::size_t floors) {
        std::vector<Shape> shapes = floor_and_wall();
        shapes.insert(shapes.begin(), floors - 1, Shape::box({{-50, 0}, {50, 1}}));
        const ShapeWorld world = ShapeWorld::from(shapes).value();
        return Table{{{{8, resting}, {7, 0}, 7}}, world}.play(1).balls[0].center.x;
    };
    EXPECT_LT(end_on(1), 9);
    for (const std::size_t floors : {7U, 8U, 9U, 40U}) EXPECT_NEAR(end_on(floors), end_on(1), 1e-6);
}

TEST(Ball, AFloodOfImpactsIsCountedHidesNoLossAndHoldsBackNoOtherBall) {
    const BallParams params{.gravity = 0, .wall_restitution = 1};
    const ShapeWorld slot = ShapeWorld::from({Shape::box({{-1, 0}, {0, 9}}),
                                              Shape::box({{2 * ball_radius + 0.01, 0}, {2, 9}})})
                                .value();
    // The first ball crosses its 0.01 tiles of play that many times in a tick.
    for (const std::size_t impacts : {31U, 32U, 33U, 60U, 500U}) {
        Balls balls;
        balls.push({{ball_radius + 0.005, 5}, {0.01 * 60 * static_cast<double>(impacts), 0}});
        balls.push({{20, 5}, {6, 0}});
        for (double x = 30; !balls.full(); ++x) balls.push({{x, -5}});
        const BallEvents events = step(balls, params, 60, slot);
        const auto lost = std::count_if(events.begin(), events.end(), [](const BallEvent& event) {
            return event.type == BallEvent::Type::lost;
        });
        EXPECT_EQ(lost, 14);
        EXPECT_EQ(events.size() - 14, std::min(impacts, BallEvents::max_impacts));
        EXPECT_EQ(events.cut_short, impacts > 64);
        EXPECT_EQ(events.size() - 14 + events.dropped(), std::min<std::size_t>(impacts, 64));
        EXPECT_NEAR(balls[1].center.x, 20.1, 1e-9);
    }
}

TEST(Ball, IsLostWhenAPlatformCrushesItAndNeverEntersTheWall) {
    for (const bool from_above : {false, true}) {
        for (const double speed : {0.5, 4.0, 60.0}) {
            Level level;
            level.shapes = ShapeWorld::from(floor_and_wall()).value();
            const Box piston = from_above ? Box{{-40, 2}, {10, 5}} : Box{{6, 1}, {9, 4}};
            level.platforms = {
                {Shape::box(piston), {from_above ? Vec2{0, -1} : Vec2{1, 0}, speed}}};
            Balls balls;
            balls.push({{9.6, resting}});
            int losses = 0;
            for (Ticks tick = 1; tick <= 150; ++tick) {
                for (const BallEvent& event : step(balls, {}, 60, LevelView{level, tick, 60}))
                    losses += event.type == BallEvent::Type::lost;
                ASSERT_LT(balls[0].center.x, 10 - ball_radius / 2) << speed;
                ASSERT_GT(balls[0].center.y, 1 + ball_radius / 2) << speed;
            }
            EXPECT_EQ(losses, 1) << from_above << " " << speed;
        }
    }
}

TEST(Ball, ATickDoesNotAllocate) {
    Table table{{{{2, 6}, {50, 3}}, {{5, 6}}}, closed_room()};
    const std::size_t before = allocation_count();
    for (int tick = 0; tick < 100; ++tick) step(table.balls, table.params, 60, closed_room());
    EXPECT_EQ(allocation_count(), before);
}

TEST(ShotForecasts, AreTheOutcomeBitForBitAmongMovingPlatformsToo) {
    Level level{.tiles = closed_room()};
    level.platforms.emplace_back(Shape::box({{5, 5}, {7, 5.2}}), PlatformPath{{3, 0.5}, 2});
    const Stage stage = Play{level}.stage;
    Random random{2};
    int hits = 0;
    for (int trial = 0; trial < 40; ++trial) {
        Balls balls;
        for (const Vec2 place : {Vec2{2, 6}, {4, 6}, {6, 6.2}}) balls.push({place});
        const BallShot shot{rotated({1, 0}, random.real() - 0.3), 2 * random.real() - 1};
        const ShotForecast forecast = forecast_shot(balls, 0, shot, {}, stage, trial, 4);
        hits += forecast.hit ? 1 : 0;

        strike(balls[0], shot, {});
        const BallPath& other = forecast.hit ? *forecast.hit : forecast.struck;
        for (std::size_t tick = 1; tick <= 240; ++tick) {
            step(balls, {}, 60, stage.world_at(trial + static_cast<Ticks>(tick)));
            for (const BallPath* path : {&forecast.struck, &other})
                ASSERT_EQ(balls[path->ball].center,
                          path->centers[std::min(tick, path->centers.size() - 1)]);
        }
        EXPECT_EQ(Hasher{}.add(balls[0]).value(), Hasher{}.add(forecast.struck.end).value());
    }
    EXPECT_GT(hits, 20);
}

TEST(ShotForecasts, WarnOfFallingShortAndOfAPit) {
    const auto ledge = TileMap::from_rows({"################"}).value();
    Table table{{{{2, resting}}, {{8, resting}}}, ledge};
    const auto forecast = [&](const BallShot& shot) {
        return forecast_shot(table.balls, 0, shot, table.params, 60, ledge);
    };
    EXPECT_TRUE(forecast({.power = 0.3}).falls_short);
    EXPECT_TRUE(forecast({{-1, 0}}).into_pit);
    const ShotForecast good = forecast({.power = 1.1});
    EXPECT_FALSE(good.falls_short || good.into_pit);
    EXPECT_TRUE(good.hit.value().end.lost);
}

TEST(Ball, RidesALift) {
    Level level;
    level.platforms.emplace_back(Shape::box({{0, 0}, {4, 1}}), PlatformPath{{0, 5}, 1, false});
    const Stage stage = Play{level}.stage;
    Balls balls;
    balls.push({{2, resting}});
    for (Ticks tick = 1; tick <= 120; ++tick) step(balls, {}, 60, stage.world_at(tick));
    EXPECT_THAT(balls[0].center, near({2, resting + 2}, 1e-5));
}

}  // namespace
}  // namespace hangtime::test
