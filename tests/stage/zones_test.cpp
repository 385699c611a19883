#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// Covers the floor from x = 0 to 10.
Zone zone_over_spawn(Vec2 push, std::vector<TuningOverride> overrides = {}) {
    return {Shape::box({{0, 0}, {10, 40}}), push, std::move(overrides)};
}

Level level_with_zones(std::vector<Zone> zones) {
    Level level = Level::from_rows({"..P", "########################################"}).value();
    level.zones = std::move(zones);
    return level;
}

TEST(Zones, PushesAddUpAndOnlyTheirSidewaysPartMovesAStandingBody) {
    for (const int rate : {20, 60, 240}) {
        Play play{level_with_zones({zone_over_spawn({3, 5}), zone_over_spawn({-1, 0})}), {}, rate};
        play.hold(rate);
        EXPECT_NEAR(play.position().x, 2.5 + 2, 1e-9);
        EXPECT_EQ(play.position().y, 1);
    }
}

TEST(Zones, AnUpdraughtIsAddedToAFall) {
    Level level = level_with_zones({zone_over_spawn({0, 4})});
    level.spawn.y = 30;
    Play play{std::move(level)};
    EXPECT_NEAR(play.hold(15).position().y, 30 + 4 * 0.25 - 67.5 * 0.25 * 0.25 / 2, 1e-9);
}

/// Expects a body that has come to `feet` to stay there for a second, inside its last zone.
void expect_rest_at(Play& play, Vec2 feet, const Controls& controls = {}) {
    const int leaves = play.count(Event::leave);
    for (int tick = 0; tick < play.stage.rules().tick_rate(); ++tick)
        ASSERT_LT(length(play.hold(1, controls).position() - feet), 1e-4) << tick;
    EXPECT_EQ(play.count(Event::leave), leaves);
    EXPECT_EQ(play.count(Event::enter), leaves + 1);
}

TEST(Zones, ASlowFallRestsOnTopOfAnUpdraught) {
    for (const int rate : {20, 60, 240}) {
        SCOPED_TRACE(rate);
        Level level = level_with_zones(
            {{Shape::box({{0, 0}, {10, 6}}), {0, 8}}, {Shape::box({{0, 6}, {10, 12}}), {0, 5}}});
        level.spawn.y = 3;
        Play play{std::move(level), {.jump = {.max_fall_speed = 2}}, rate};
        // It passes from one to the other, and its middle is half a tile above its feet.
        expect_rest_at(play.hold(4 * rate), {2.5, 11.5});
    }
}

TEST(Zones, ARunRestsAtTheEdgeOfAStrongerWind) {
    for (const int rate : {20, 60, 240}) {
        SCOPED_TRACE(rate);
        Play play{level_with_zones({{Shape::box({{10.03, 0}, {20, 9}}), {-11, 3}}}), {}, rate};
        expect_rest_at(play.hold(3 * rate, right), {10.03, 1}, right);
    }
}

TEST(Zones, ABodyRestsWhereTwoWindsMeet) {
    Play play{
        level_with_zones({zone_over_spawn({7, 0}), {Shape::box({{10, 0}, {20, 9}}), {-7, 0}}})};
    expect_rest_at(play.hold(120), {10, 1});
}

TEST(Zones, AWindBlowsOutABodyThatDoesNotResist) {
    Play play{level_with_zones({zone_over_spawn({7, 0})})};
    EXPECT_NEAR(play.until(Event::leave).position.x, 10 + 3.5 / 60, 3.5 / 60);
}

TEST(Zones, AnUpdraughtHoldsNobodyAtItsSide) {
    Level level = level_with_zones({zone_over_spawn({0, 3})});
    level.spawn.y = 20;
    Play play{std::move(level), {.jump = {.max_fall_speed = 2}}};
    const Vec2 before = play.hold(30, right).position();
    const Vec2 way = play.until(Event::leave, right).position - before;
    // It rises at 3 - 2 and runs at 8, but for the last tick, which is outside.
    EXPECT_NEAR(way.y, way.x / 8 - 3.0 / 60, 1e-9);
}

TEST(Zones, OverridesHoldInsideAndEndOutside) {
    Play play{level_with_zones({zone_over_spawn({}, {{"run.max_speed", 0.5, true}})})};
    EXPECT_EQ(play.until(Event::enter, right).id, Stage::first_zone_id);
    EXPECT_EQ(play.hold(30, right).state.hero().body.velocity.x, 4);
    EXPECT_NEAR(play.until(Event::leave, right).position.x, 10.1, 0.1);
    EXPECT_EQ(play.hold(30, right).state.hero().body.velocity.x, 8);
    EXPECT_EQ(play.count(Event::enter), 1);
}

TEST(Zones, TheLastWithOverridesWins) {
    Play play{level_with_zones({zone_over_spawn({}, {{"jump.height", 1}}),
                                zone_over_spawn({}, {{"jump.height", 6}}), zone_over_spawn({})})};
    EXPECT_NEAR(play.hold(24, leap).position().y, 1 + 6, 1e-9);
}

TEST(Zones, CanTurnAMoveOff) {
    Play play{level_with_zones({zone_over_spawn({}, {{"dash.enabled", 0}})}),
              {.dash = {.enabled = true}}};
    EXPECT_EQ(play.hold(10, {Button::dash}).count(Event::dash), 0);
    play.until(Event::leave, right);
    EXPECT_EQ(play.hold(1, {Button::dash}).count(Event::dash), 1);
}

TEST(Zones, AnUnknownKeyIsRefusedWithItsZone) {
    const auto level = std::make_shared<Level>(
        level_with_zones({zone_over_spawn({}), zone_over_spawn({}, {{"jump.hight", 1}})}));
    const Result<Stage> stage = Stage::from(level, {}, 60);
    ASSERT_FALSE(stage);
    EXPECT_NE(stage.error().message.find("zone 2"), std::string::npos);
}

}  // namespace
}  // namespace hangtime::test
