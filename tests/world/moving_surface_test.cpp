#include <hangtime/character/step.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/mover.hpp>

#include "support/printers.hpp"

namespace hangtime::test {
namespace {

TEST(Mover, ARetreatingWallBlocksByHowFarTheBodyGoesNotByItsFinalVelocity) {
    const Shape wall{.points = {{1, 0}, {1, 5}}, .closed = false};
    const Level level{.platforms = {{wall, {.offset = {9, 0}, .speed = 1}}}};
    Body body{.position = {0.625, 1}};
    move_body(body, {0.3, 0}, MoverRules::from({}, {}, 60), LevelView{level, 1, 60});
    EXPECT_THAT(body.position, near({0.625, 1}));
    EXPECT_FALSE(body.crushed);
}

TEST(Mover, ATurningTipThatJustMissesDoesNotPush) {
    // The tip stays within 2 tiles of the pivot, and the body starts 2.01 from it.
    const Level level{
        .platforms = {{Shape{{{-2, 0}, {0, -1}, {2, 0}, {0, 1}}}, {.spin = 90}},
                      {Shape::box({{2.2, 1}, {3, 2}}), {.offset = {0, 1}, .speed = 0.01}}}};
    for (const double height : {-0.9, -0.5, -0.1}) {
        Body body{.position = {2.385, height - 0.2}};
        for (Ticks tick = 1; tick <= 40; ++tick) {
            move_body(body, Vec2{}, MoverRules::from({}, {}, 10), LevelView{level, tick, 10});
        }
        EXPECT_EQ(body.position, (Vec2{2.385, height - 0.2}));
    }
}

TEST(Mover, AFastPlatformNearbyDoesNotHideTheInsideOfASolid) {
    const Shape line{.points = {{1.2, -1}, {1.2, 3}}, .closed = false};
    const Level level{.shapes = ShapeWorld::from({Shape::box({{0, 0}, {1, 1.2}})}).value(),
                      .platforms = {{line, {.offset = {-9, 0}, .speed = 7}}}};
    Body body{.position = {0.2, 0.1}, .size = {0.3, 0.9}};
    settle(body, MoverRules::from({}, {}, 10), LevelView{level, 1, 10});
    EXPECT_THAT(body.position, near({-0.15, 0.1}));
}

TEST(Mover, AFreezeLeavesARiderOnItsPlatform) {
    const Level level{
        .platforms = {{Shape::box({{-1, -1}, {1, 0}}), {.offset = {99, 0}, .speed = 5}}}};
    const Rules rules = Rules::from({}, 60).value();
    Character hero{{0, 0}};
    for (Ticks tick = 1; tick <= 60; ++tick) {
        if (tick == 10) hero.freeze(30);
        step(hero, rules, {}, LevelView{level, tick, 60});
        ASSERT_THAT(hero.body.position, near({tick / 12.0, 0}));
        ASSERT_TRUE(hero.body.grounded);
    }
}

}  // namespace
}  // namespace hangtime::test
