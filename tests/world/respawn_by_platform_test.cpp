#include <memory>

#include <hangtime/stage/stage.hpp>

#include "support/printers.hpp"

namespace hangtime::test {
namespace {

/// A block 4 tiles wide comes from the left at 0.5 tiles a tick, and is 0.25 tiles into a body at
/// the origin on the tick that it respawns there.
Body respawn_before_a_block(std::vector<Shape> shapes) {
    auto level = std::make_shared<Level>();
    shapes.push_back(Shape::box({{-9, -1}, {9, 0}}));
    level->shapes = ShapeWorld::from(shapes).value();
    level->spawn = {0, 0};
    level->platforms.push_back(
        {Shape::box({{-4.625, 0}, {-0.625, 3}}), {.offset = {6, 0}, .speed = 30}});
    const Stage stage = Stage::from(level, {}, 60).value();
    StageState state = stage.start();
    state.players[0].dead_ticks = 1;
    EXPECT_TRUE(stage.step(state, Input{}).has(Event::respawn));
    return state.hero().body;
}

TEST(RespawnByAPlatform, ThePlatformPushesTheBodyRatherThanCoveringIt) {
    const Body body = respawn_before_a_block({});
    EXPECT_THAT(body.position, near({0.25, 0}));
    EXPECT_FALSE(body.crushed);
}

TEST(RespawnByAPlatform, ThePushNeverPutsTheBodyInAWall) {
    const Body body = respawn_before_a_block({Shape::box({{0.5, 0}, {5, 5}})});
    EXPECT_LE(body.bounds().max.x, 0.5);
    EXPECT_TRUE(body.crushed);
}

}  // namespace
}  // namespace hangtime::test
