#include <hangtime/base/math.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/world/queries.hpp>

#include "box2d/yard.hpp"
#include "support/allocations.hpp"

namespace hangtime::box2d {
namespace {

std::shared_ptr<const Level> mixed_level() {
    Level level = Level::from_rows({"#......................#", "#......................#",
                                    "#..H.....===...........#", "#..H...................#",
                                    "#P.H./#\\.............^.#", "########################"})
                      .value();
    const Shape icy_dip{.points = {{12, 1}, {17, 1}, {16, 1.8}, {14.5, 1.3}, {13, 1.7}},
                        .material = {.grip = 0.2}};
    level.shapes = ShapeWorld::from({icy_dip}).value();
    level.platforms = {{Shape::box({{17, 2.6}, {19, 2.9}}), {.offset = {1, 1}, .speed = 1}}};
    return std::make_shared<Level>(std::move(level));
}

TEST(PhysicsLevel, ARandomRunMatchesTheTileBackEndWithoutAllocating) {
    const auto level = mixed_level();
    const Stage stage = Stage::from(level, {}, 60).value();
    auto physics = PhysicsLevel::from(level, 60).value();
    StageState state = stage.start();
    Random random{5};
    Controls controls;
    std::size_t allocations = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        const Buttons before = controls.held;
        if (tick % 20 == 0) {
            controls = {random.chance(0.4) ? Buttons{Button::jump} : Buttons{},
                        {random.real(-0.7, 1), 0}};
        }
        const Input input = Input::from(controls, before);
        StageState on_tiles = state;
        stage.step(on_tiles, input);
        const std::size_t count = test::allocation_count();
        physics.step(stage, state, input);
        allocations += test::allocation_count() - count;
        ASSERT_LT(length(state.hero().body.position - on_tiles.hero().body.position), 1e-3) << tick;
        ASSERT_EQ(state.players[0].alive(), on_tiles.players[0].alive()) << tick;
        state = on_tiles;
    }
    EXPECT_EQ(allocations, 0U);
}

TEST(PhysicsLevel, PlatformsKeepToTheirPathsEvenAboveBox2DsSpeedLimit) {
    for (const double speed : {3.0, 200.0}) {
        Level level = Level::from_rows({"P", "#"}).value();
        level.platforms = {{Shape::box({{10, 5}, {14, 6}}), {{50, 0}, speed, true, 40}}};
        const auto shared = std::make_shared<const Level>(std::move(level));
        const Stage stage = Stage::from(shared, {}, 60).value();
        auto physics = PhysicsLevel::from(shared, 60).value();
        StageState state = stage.start();
        while (state.tick < 60 * 300) physics.step(stage, state, Input{});
        const Vec2 above = shared->platforms[0].place({12, 5.5}, 300) + Vec2{0.3, 5};
        const auto found = ray_cast(physics.world(), above, {0, -9});
        const auto expected = ray_cast(stage.world_at(state.tick), above, {0, -9});
        ASSERT_TRUE(found && expected);
        EXPECT_LT(length(found->contact.point - expected->contact.point), 1e-4);
        EXPECT_LT(length(found->velocity - expected->velocity), 1e-3);
    }
}

TEST(PhysicsLevel, ACrateGoesUpThroughAOneWayPlatformAndAConveyorCarriesIt) {
    Level level = Level::from_rows({"===.....", "........", "........", "P......."}).value();
    Shape belt = Shape::box({{10, 0}, {40, 1}});
    belt.material.conveyor = 2;
    level.shapes = ShapeWorld::from({belt}).value();
    auto physics = PhysicsLevel::from(std::make_shared<Level>(std::move(level)), 60).value();
    const auto add_crate = [&](b2Vec2 center) {
        BodyHandle crate = engine::create_body(physics.physics(), b2_dynamicBody, center);
        add_fixtures(physics.adapter(), crate, Shape::box({{-0.4, -0.4}, {0.4, 0.4}}),
                     native::pattern(1, 1));
        return crate;
    };
    BodyHandle thrown = add_crate({1.5, 1});
    BodyHandle carried = add_crate({12, 1.5});
    engine::set_velocity(thrown, {0, 18}, 0);
    for (Ticks tick = 1; tick <= 120; ++tick) physics.step_scenery(tick);
    EXPECT_NEAR(engine::state_of(thrown).center.y, 4.4, 0.02);
    EXPECT_NEAR(engine::state_of(carried).velocity.x, 2, 0.01);
}

TEST(PhysicsLevel, ItCannotRewindOnceItHasADynamicBody) {
    auto physics = PhysicsLevel::from(mixed_level(), 60).value();
    EXPECT_TRUE(physics.can_rewind());
    native::add_circle(engine::create_body(physics.physics(), b2_dynamicBody), 1);
    EXPECT_FALSE(physics.can_rewind());
}

TEST(PhysicsLevel, ItRefusesNoLevelAndATickRateOutOfRange) {
    EXPECT_FALSE(PhysicsLevel::from(nullptr, 60));
    EXPECT_FALSE(PhysicsLevel::from(mixed_level(), 0));
}

}  // namespace
}  // namespace hangtime::box2d
