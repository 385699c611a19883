#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// A block from (10, 10) to (14, 14) that moves once along the offset, with the spawn given.
Level level_with_block(Vec2 spawn, Vec2 offset, double speed) {
    Level level;
    level.spawn = spawn;
    level.platforms.emplace_back(Shape::box({{10, 10}, {14, 14}}),
                                 PlatformPath{offset, speed, false});
    return level;
}

/// Where a body that held the block's left side at `from` is after `seconds`. It follows a wall
/// that moves away one tick behind.
Vec2 held_at(Vec2 from, Vec2 velocity, double seconds, int rate) {
    return from + velocity * seconds - Vec2{std::max(velocity.x, 0.0) / rate, 0};
}

TEST(MovingLedge, CarriesAHangingBodyWhichCanStillPullUp) {
    for (const int rate : {30, 60, 240}) {
        for (const Vec2 way : {Vec2{1, 0}, {5, 0}, {-5, 0}, {0, 1}, {0, -1}}) {
            SCOPED_TRACE(::testing::PrintToString(std::pair{rate, way}));
            Play play{level_with_block({9.625, 13.25}, way * 8, length(way)),
                      {.ledge_grab = {.enabled = true}},
                      rate};
            play.state.hero().body.velocity.x = 8;
            play.until(Event::grab, right);
            play.hold(2 * rate - play.state.tick);
            EXPECT_NEAR(length(play.position() - held_at({9.625, 13}, way, 2, rate)), 0, 1e-6);
            play.hold(rate, {Button::up});
            EXPECT_TRUE(play.state.hero().body.grounded);
            EXPECT_NEAR(play.position().y, 14 + way.y * 3, 1e-6);
            EXPECT_NEAR(play.position().x, 10 + way.x * 3 + 2.0 / rate, 2.0 / rate + 1e-6);
        }
    }
}

TEST(MovingWall, CarriesAClimberAtAnySpeed) {
    for (const Vec2 way : {Vec2{6, 0}, {30, 0}, {-30, 0}, {0, 6}, {0, -6}}) {
        Play play{level_with_block({9.625, 11}, way * 2, length(way)),
                  {.climb = {.enabled = true}}};
        play.hold(60, {Button::grab});
        EXPECT_NEAR(length(play.position() - held_at({9.625, 11}, way, 1, 60)), 0, 1e-6) << way.x;
    }
}

TEST(PlatformMemory, AJumpGetsAStoppedPlatformsSpeedToTheTick) {
    for (const int rate : {30, 60, 240}) {
        for (const double side : {1, -1}) {
            for (const int late : {0, 1}) {
                Play play{level_with_block({12, 14}, {side * 5, 0}, 5),
                          {.platform = {.memory = 0.1}},
                          rate};
                // It first stands still during the tick after the first second.
                play.hold(rate + rate / 10 + late).hold(1, leap);
                EXPECT_NEAR(play.state.hero().body.total_velocity().x, late == 0 ? side * 5 : 0,
                            1e-6);
            }
        }
    }
}

TEST(PlatformMemory, AJumpTakesNoMoreThanTheLimits) {
    Play play{level_with_block({12, 14}, {30, 40}, 10),
              {.platform = {.max_side_speed = 2, .max_up_speed = 3}}};
    EXPECT_NEAR(play.hold(10).until(Event::jump, leap).strength, 2 * 3 / 0.4 + 3, 1e-6);
    EXPECT_NEAR(play.state.hero().body.total_velocity().x, 2, 1e-6);
}

}  // namespace
}  // namespace hangtime::test
