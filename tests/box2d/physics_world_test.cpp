#include <array>
#include <cmath>

#include <hangtime/base/random.hpp>
#include <hangtime/world/queries.hpp>

#include "box2d/yard.hpp"

namespace hangtime::box2d {
namespace {

/// The first surface under a point 20 tiles up.
Contact top_at(const Yard& yard, double x, Layers mask = all_layers) {
    return ray_cast(yard.world, {x, 20}, {0, -30}, {.mask = mask}).value_or(Hit{}).contact;
}

TEST(PhysicsWorld, ACharacterStandsOnAPolygonsCoreAtAnyScale) {
    for (const double scale : {0.25, 1.0, 16.0}) {
        Yard yard{{.units_per_tile = scale}};
        yard.add_box(b2_staticBody, {{-1, 0}, {1, 2}});
        yard.hero.teleport({0, 5});
        yard.run(60);
        EXPECT_NEAR(yard.feet().y, 2, 1e-9) << scale;
    }
}

TEST(PhysicsWorld, ACircleIsWithinItsStatedErrorEverywhere) {
    Yard yard;
    b2CircleShape circle;
    circle.m_radius = 3;
    yard.add_body(b2_staticBody).CreateFixture(&circle, 0);
    for (int step = -29; step <= 29; ++step) {
        const double radius = length(top_at(yard, step / 10.0).point);
        EXPECT_NEAR(radius, 3 - 0.0025, 0.0025 + 1e-6);
    }
    EXPECT_TRUE(yard.world.solid_at({2, 2}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({2.2, 2.2}, all_layers));
}

TEST(PhysicsWorld, ALoopIsSolidInsideUnlessItRunsClockwise) {
    Yard yard;
    add_fixtures(yard.world, yard.add_body(b2_staticBody),
                 {{{0, 1}, {0, 6}, {4, 6}, {4, 5}, {1, 5}, {1, 2}, {4, 2}, {4, 1}}});
    EXPECT_TRUE(yard.world.solid_at({3, 1.5}, all_layers));
    EXPECT_TRUE(yard.world.solid_at({1, 5.5}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({3, 3}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({3, 0.5}, all_layers));

    const std::array<b2Vec2, 4> corners{{{10, 1}, {10, 5}, {15, 5}, {15, 1}}};
    b2ChainShape room;
    room.CreateLoop(corners.data(), 4);
    yard.add_body(b2_staticBody).CreateFixture(&room, 0);
    EXPECT_FALSE(yard.world.solid_at({12, 3}, all_layers));
    EXPECT_NEAR(top_at(yard, 12).point.y, 5, 1e-9);
}

TEST(PhysicsWorld, FiltersAgreeWithBox2DsOwn) {
    Random random{3};
    const auto any_filter = [&] {
        b2Filter filter;
        filter.categoryBits = random.chance(0.5) ? 1 : 2;
        filter.maskBits = static_cast<uint16>(random.real(0, 4));
        filter.groupIndex = static_cast<int16>(std::floor(random.real(-1, 2)));
        return filter;
    };
    for (int trial = 0; trial < 200; ++trial) {
        Yard yard{{.filter = any_filter()}};
        b2Fixture* box = yard.add_box(b2_staticBody, {{0, 1}, {2, 3}}).GetFixtureList();
        box->SetFilterData(any_filter());
        const bool meet =
            b2ContactFilter{}.ShouldCollide(box, yard.presence.proxy().GetFixtureList());
        EXPECT_EQ(top_at(yard, 1).point.y > 2, meet);
        EXPECT_EQ(yard.world.solid_at({1, 2}, all_layers), meet);
    }
}

TEST(PhysicsWorld, AMarkGivesAMaterialLayersAndOneWayUntilItIsRemoved) {
    Yard yard;
    const b2Fixture& box = *yard.add_box(b2_staticBody, {{0, 1}, {2, 3}}).GetFixtureList();
    yard.world.mark(box, {.one_way = true, .material = {.grip = 0.1}, .layers = 1U << 20});
    EXPECT_EQ(top_at(yard, 1).material.grip, 0.1);
    EXPECT_NEAR(top_at(yard, 1, 1).point.y, 0, 1e-9);
    EXPECT_FALSE(ray_cast(yard.world, {1, 0.5}, {0, 5}));
    yard.world.unmark(box);
    EXPECT_TRUE(ray_cast(yard.world, {1, 0.5}, {0, 5}));
}

TEST(PhysicsWorld, ASensorNoticesByItsOutlineAndNeverBlocks) {
    Yard yard;
    b2FixtureDef pattern;
    pattern.isSensor = true;
    b2Body& body = yard.add_body(b2_staticBody);
    add_fixtures(yard.world, body, {{{0, 1}, {4, 1}, {4, 5}}}, pattern);
    yard.world.mark(*body.GetFixtureList(), {.sensor = SensorKind::hazard});
    const SensorList found = sensors_in(yard.world, {{2, 2}, {3, 3}});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, SensorKind::hazard);
    EXPECT_EQ(found[0].id, PhysicsWorld::sensor_id_of(*body.GetFixtureList()));
    EXPECT_EQ(sensors_in(yard.world, {{0, 3}, {1, 4}}).size(), 0U);
    EXPECT_NEAR(top_at(yard, 3).point.y, 0, 1e-9);
}

TEST(PhysicsWorld, IdsTellBodiesApartAndAreTheSameInEveryRun) {
    std::array<Yard, 2> yards;
    for (Yard& yard : yards) {
        b2Body& body = yard.add_box(b2_kinematicBody, {{0, 1}, {2, 3}});
        add_fixtures(yard.world, body, Shape::box({{2, 0}, {4, 1}}));
        EXPECT_NE(top_at(yard, 1).id, 0U);
        EXPECT_EQ(top_at(yard, 1).id, top_at(yard, 4).id);
        EXPECT_NE(top_at(yard, 1).id, top_at(yard, 9).id);
        EXPECT_EQ(yard.world.body_of(top_at(yard, 1).id, {1, 3}), &body);
    }
    EXPECT_EQ(top_at(yards[0], 1).id, top_at(yards[1], 1).id);
}

TEST(Fixtures, DegenerateShapesNeverReachBox2DsAsserts) {
    Yard yard;
    Random random{7};
    b2FixtureDef pattern;
    pattern.density = 1;
    for (int trial = 0; trial < 5000; ++trial) {
        const auto any_size = [&] { return std::pow(10, random.real(-4, 2)); };
        const Vec2 size{any_size(), any_size()};
        Shape shape;
        for (int corner = 0; corner < trial % 7; ++corner)
            shape.points.push_back({random.real(0, size.x), random.real(0, size.y)});
        if (trial % 100 == 0) shape.points.push_back({NAN, 0});
        b2Body& body = yard.add_body(b2_dynamicBody);
        add_fixtures(yard.world, body, shape, pattern);
        EXPECT_TRUE(body.GetWorldCenter().IsValid());
        yard.physics.DestroyBody(&body);
    }
}

}  // namespace
}  // namespace hangtime::box2d
