#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "box2d/yard.hpp"

namespace hangtime::box2d {
namespace {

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
    native::add_circle(yard.add_body(b2_staticBody), 3);
    for (int step = -29; step <= 29; ++step) {
        const double radius = length(yard.top_at(step / 10.0).point);
        EXPECT_NEAR(radius, 3 - 0.0025, 0.0025 + 1e-6);
    }
    EXPECT_TRUE(yard.world.solid_at({2, 2}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({2.2, 2.2}, all_layers));
}

TEST(PhysicsWorld, ALoopIsSolidInsideUnlessItRunsClockwise) {
    Yard yard;
    yard.add_fixed({{{0, 1}, {0, 6}, {4, 6}, {4, 5}, {1, 5}, {1, 2}, {4, 2}, {4, 1}}});
    EXPECT_TRUE(yard.world.solid_at({3, 1.5}, all_layers));
    EXPECT_TRUE(yard.world.solid_at({1, 5.5}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({3, 3}, all_layers));
    EXPECT_FALSE(yard.world.solid_at({3, 0.5}, all_layers));

    const std::array<b2Vec2, 4> corners{{{10, 1}, {10, 5}, {15, 5}, {15, 1}}};
    engine::add_loop(yard.add_body(b2_staticBody), corners, native::pattern(0, 0));
    EXPECT_FALSE(yard.world.solid_at({12, 3}, all_layers));
    EXPECT_NEAR(yard.top_at(12).point.y, 5, 1e-9);
}

TEST(PhysicsWorld, ALoopOfAnyLengthHasAnInsideAndAnOpenChainHasNone) {
    Yard yard;
    std::vector<b2Vec2> ring;
    ring.reserve(2000);
    for (int corner = 0; corner < 2000; ++corner)
        ring.push_back(from_vec2<b2Vec2>(rotated({8, 0}, 2 * math::pi * corner / 2000)));
    engine::add_loop(yard.add_body(b2_staticBody, {0, 10}), ring, native::pattern(0, 0));
    EXPECT_TRUE(yard.world.solid_at({1, 10}, all_layers));
    ring.pop_back();
    native::add_chain(yard.add_body(b2_staticBody, {30, 10}), ring);
    EXPECT_FALSE(yard.world.solid_at({31, 10}, all_layers));
    EXPECT_NEAR(yard.top_at(30).point.y, 18, 1e-5);
}

TEST(PhysicsWorld, ACharacterStaysOnALiftThatDropsAwayFasterThanItWouldFall) {
    Yard yard;
    BodyHandle lift = yard.add_box(b2_kinematicBody, {{-2, 29.9}, {2, 30}});
    yard.hero.teleport({0, 30});
    yard.run(5);
    engine::set_velocity(lift, {0, -45}, 0);
    yard.run(20);
    EXPECT_NEAR(yard.feet().y, 30 - 45.0 * 20 / 60, 1e-3);
}

TEST(PhysicsWorld, FiltersAgreeWithBox2DsOwn) {
    Random random{3};
    const auto any_filter = [&] {
        // Box2D 3 hides from all queries a fixture whose mask is empty.
        const int spare_bit = HANGTIME_BOX2D_MAJOR == 2 ? 0 : 4;
        FixtureDef pattern = native::pattern(1, 0);
        pattern.filter.categoryBits = random.chance(0.5) ? 1 : 2;
        pattern.filter.maskBits = static_cast<std::uint16_t>(random.real(0, 4) + spare_bit);
        pattern.filter.groupIndex = static_cast<std::int16_t>(std::floor(random.real(-1, 2)));
        return pattern;
    };
    for (int trial = 0; trial < 200; ++trial) {
        const FixtureDef mine = any_filter();
        Yard yard{{.filter = mine.filter}};
        FixtureHandle box = yard.add_fixed(Shape::box({{0, 1}, {2, 3}}), any_filter()).at(0);
        yard.world.unmark(box);
        const bool stands_on_it = yard.top_at(1).point.y > 2;
        const bool is_inside_it = yard.world.solid_at({1, 2}, all_layers);

        BodyHandle twin = yard.add_body(b2_dynamicBody);
        add_fixtures(yard.world, twin, Shape::box({{0, 2.5}, {1, 3.5}}), mine);
        engine::step(yard.world.physics(), 1.0F / 60);
        EXPECT_EQ(stands_on_it, native::touches_anything(twin));
        EXPECT_EQ(is_inside_it, native::touches_anything(twin));
    }
}

TEST(PhysicsWorld, AMarkGivesAMaterialLayersAndOneWayUntilItIsRemoved) {
    Yard yard;
    FixtureHandle box = yard.add_fixed(Shape::box({{0, 1}, {2, 3}})).at(0);
    yard.world.mark(box, {.one_way = true, .material = {.grip = 0.1}, .layers = 1U << 20});
    EXPECT_EQ(yard.top_at(1).material.grip, 0.1);
    EXPECT_NEAR(yard.top_at(1, 1).point.y, 0, 1e-9);
    EXPECT_FALSE(ray_cast(yard.world, {1, 0.5}, {0, 5}));
    yard.world.unmark(box);
    EXPECT_TRUE(ray_cast(yard.world, {1, 0.5}, {0, 5}));
}

TEST(PhysicsWorld, ASensorNoticesByItsOutlineAndNeverBlocks) {
    Yard yard;
    FixtureDef pattern = native::pattern(0, 0);
    pattern.isSensor = true;
    FixtureHandle wedge = yard.add_fixed({{{0, 1}, {4, 1}, {4, 5}}}, pattern).at(0);
    yard.world.mark(wedge, {.sensor = SensorKind::hazard});
    const SensorList found = sensors_in(yard.world, {{2, 2}, {3, 3}});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, SensorKind::hazard);
    EXPECT_EQ(found[0].id, PhysicsWorld::sensor_id_of(wedge));
    EXPECT_EQ(sensors_in(yard.world, {{0, 3}, {1, 4}}).size(), 0U);
    EXPECT_NEAR(yard.top_at(3).point.y, 0, 1e-9);

    yard.add_fixed({{{10, 1}, {14, 1}, {14, 5}, {12, 2}, {10, 5}}}, pattern);
    EXPECT_EQ(sensors_in(yard.world, {{13.9, 2}, {14.1, 3}}).size(), 1U);
    EXPECT_NEAR(yard.top_at(13).point.y, 0, 1e-9);
}

TEST(PhysicsWorld, IdsTellBodiesApartAndAreTheSameInEveryRun) {
    std::array<Yard, 2> yards;
    for (Yard& yard : yards) {
        BodyHandle body = yard.add_box(b2_kinematicBody, {{0, 1}, {2, 3}});
        add_fixtures(yard.world, body, Shape::box({{2, 0}, {4, 1}}));
        EXPECT_NE(yard.top_at(1).id, 0U);
        EXPECT_EQ(yard.top_at(1).id, yard.top_at(4).id);
        EXPECT_NE(yard.top_at(1).id, yard.top_at(9).id);
        EXPECT_EQ(yard.position(yard.world.body_of(yard.top_at(4))), (Vec2{1, 2}));
        EXPECT_FALSE(engine::exists(yard.world.body_of(Contact{})));
    }
    EXPECT_EQ(yards[0].top_at(1).id, yards[1].top_at(1).id);
}

TEST(PhysicsWorld, AMarkEndsWithItsFixtureThoughTheNextHasItsAddressAndOutline) {
    Yard yard;
    const Shape wall = Shape::box({{2, 0}, {3, 3}});
    for (int round = 0; round < 200; ++round) {
        BodyHandle body = yard.add_body(b2_staticBody);
        const std::array<b2Vec2, 4> corners{{{2, 0}, {3, 0}, {3, 3}, {2, 3}}};
        FixtureHandle fixture =
            round % 3 == 0 ? add_fixtures(yard.world, body, wall).at(0)
                           : engine::add_polygon(body, corners, native::pattern(0, 0)).value();
        ASSERT_TRUE(ray_cast(yard.world, {0, 1}, {5, 0})) << round;
        yard.world.mark(fixture, {.one_way = true});
        ASSERT_FALSE(ray_cast(yard.world, {0, 1}, {5, 0}));
        engine::destroy_body(body);
    }
}

TEST(PhysicsWorld, TwoWorldsKeepTheirOwnMarksOnOneFixture) {
    Yard yard;
    PhysicsWorld other{yard.world.physics()};
    FixtureHandle box = yard.add_fixed(Shape::box({{0, 1}, {2, 3}})).at(0);
    yard.world.mark(box, {.one_way = true});
    other.mark(box, {.layers = 4});
    EXPECT_TRUE(yard.world.mark_of(box).one_way);
    EXPECT_EQ(other.mark_of(box).layers, 4U);
}

TEST(PhysicsWorld, APillarInARoomIsSolidAndACaveInARockIsNot) {
    for (const bool room : {true, false}) {
        Yard yard;
        for (const float half : {4.0F, 1.0F}) {
            std::vector<b2Vec2> corners{{-half, -half}, {half, -half}, {half, half}, {-half, half}};
            if (room == (half > 1)) std::reverse(corners.begin(), corners.end());
            engine::add_loop(yard.add_body(b2_staticBody, {0, 10}), corners, native::pattern(0, 0));
        }
        EXPECT_EQ(yard.world.solid_at({0.5, 10}, all_layers), room);
        EXPECT_EQ(yard.world.solid_at({0.5, 7}, all_layers), !room);
        EXPECT_FALSE(yard.world.solid_at({0.5, 3}, all_layers));
    }
}

/// Corners evenly round the origin, at distances from `least` to 2.
Shape random_star(Random& random, int corners, double least) {
    Shape star;
    for (int corner = 0; corner < corners; ++corner)
        star.points.push_back(rotated({random.real(least, 2), 0}, 2 * math::pi * corner / corners));
    return star;
}

std::vector<Shape> outlines_that_are_no_box2d_polygon() {
    Random random{11};
    std::vector<Shape> shapes{
        {{{-2, -2}, {0, -2}, {2, -2}, {2, 0}, {0, 0}, {0, 2}, {-2, 2}, {-2, 0}}},
        {{{-2, -2},
          {-2, 2},
          {-1, 2},
          {-1, -1},
          {0, -1},
          {0, 2},
          {1, 2},
          {1, -1},
          {2, -1},
          {2, -2}}},
        random_star(random, 9, 2),
        random_star(random, 200, 2)};
    for (int corners = 9; corners < 30; ++corners)
        shapes.push_back(random_star(random, corners, 0.5));
    return shapes;
}

TEST(Fixtures, AnyOutlineHasItsMassAndShowsACharacterNoSeams) {
    for (const Shape& shape : outlines_that_are_no_box2d_polygon()) {
        Yard yard;
        BodyHandle body = yard.add_body(b2_dynamicBody, {0, 10});
        add_fixtures(yard.world, body, shape, native::pattern(3, 0));
        double area = 0;
        for (const Surface& side : shape.surfaces()) {
            area += cross(side.a, side.b) / 2;
            const Vec2 middle = (side.a + side.b) / 2 + Vec2{0, 10};
            const Vec2 out = normalized({side.b.y - side.a.y, side.a.x - side.b.x});
            const auto hit = ray_cast(yard.world, middle + out * 0.01, out * -0.02);
            ASSERT_TRUE(hit) << shape.points.size();
            EXPECT_LT(length(hit->contact.point - middle), 1e-5);
        }
        EXPECT_NEAR(engine::mass_of(body), 3 * area, 0.005 * 3 * area) << shape.points.size();
        const Vec2 inside{-0.1, 9.9};
        if (shape.contains(inside - Vec2{0, 10})) {
            EXPECT_TRUE(yard.world.solid_at(inside, all_layers));
            EXPECT_FALSE(ray_cast(yard.world, inside, {0.05, -0.3}));
        }
        yard.hero.teleport({50, 0});
        yard.run(120);
        EXPECT_NEAR(yard.position(body).y, 1.25, 0.8) << "it lands";
    }
}

TEST(Fixtures, ASensorOfAnyOutlineIsOneSensorAllThrough) {
    FixtureDef pattern = native::pattern(0, 0);
    pattern.isSensor = true;
    Random random{2};
    for (const Shape& shape : outlines_that_are_no_box2d_polygon()) {
        Yard yard;
        FixtureHandle first =
            add_fixtures(yard.world, yard.add_body(b2_staticBody), shape, pattern).at(0);
        yard.world.mark(first, {.sensor = SensorKind::hazard});
        for (int trial = 0; trial < 40; ++trial) {
            const Vec2 point{random.real(-2, 2), random.real(-2, 2)};
            const SensorList found = sensors_in(yard.world, Box{point, point}.grown(0.02));
            const auto near_side = [&](Vec2 way) { return shape.contains(point + way * 0.2); };
            if (!shape.contains(point)) {
                EXPECT_TRUE(found.empty() || near_side({1, 0}) || near_side({-1, 0}) ||
                            near_side({0, 1}) || near_side({0, -1}));
                continue;
            }
            ASSERT_EQ(found.size(), 1U);
            EXPECT_EQ(found[0].id, PhysicsWorld::sensor_id_of(first));
            EXPECT_EQ(found[0].kind, SensorKind::hazard);
            EXPECT_EQ(found[0].bounds, shape.bounds());
        }
    }
}

TEST(Fixtures, ASensorThatCrossesItselfHasAnInside) {
    if (HANGTIME_BOX2D_MAJOR != 2) GTEST_SKIP() << "a chain cannot be a sensor";
    Yard yard;
    FixtureDef pattern = native::pattern(0, 0);
    pattern.isSensor = true;
    yard.add_fixed({{{0, 1}, {8, 9}, {8, 1}, {0, 9}}}, pattern);
    EXPECT_EQ(sensors_in(yard.world, {{0.5, 4.5}, {1.5, 5.5}}).size(), 1U);
    EXPECT_EQ(sensors_in(yard.world, {{6.5, 4.5}, {7.5, 5.5}}).size(), 1U);
    EXPECT_EQ(sensors_in(yard.world, {{3.5, 1.5}, {4.5, 2.5}}).size(), 0U);
}

TEST(Fixtures, AOneWayRaftHasAMassAndOnlyATop) {
    Yard yard;
    Shape raft = Shape::box({{0, 1}, {4, 2}});
    raft.one_way = true;
    BodyHandle body = yard.add_body(b2_dynamicBody);
    add_fixtures(yard.world, body, raft, native::pattern(3, 0));
    EXPECT_NEAR(engine::mass_of(body), 3 * 4, 1e-4);
    EXPECT_NEAR(yard.top_at(1).point.y, 2, 1e-9);
    EXPECT_FALSE(ray_cast(yard.world, {-1, 0.5}, {4, 4}));
}

TEST(Fixtures, ASliverKeepsItsCornersAndItsInside) {
    Yard yard;
    yard.add_fixed({{{0, 1}, {8, 1}, {4, 1.008}}});
    EXPECT_NEAR(yard.top_at(4).point.y, 1.008, 1e-6);
    EXPECT_TRUE(yard.world.solid_at({3, 1.002}, all_layers));
}

TEST(Fixtures, DegenerateShapesNeverReachBox2DsAsserts) {
    Yard yard;
    Random random{7};
    const FixtureDef pattern = native::pattern(1, 0);
    for (int trial = 0; trial < 5000; ++trial) {
        const auto any_size = [&] { return std::pow(10, random.real(-4, 2)); };
        const Vec2 size{any_size(), any_size()};
        Shape shape;
        for (int corner = 0; corner < trial % 13; ++corner)
            shape.points.push_back({random.real(0, size.x), random.real(0, size.y)});
        if (trial % 100 == 0) shape.points.push_back({NAN, 0});
        if (trial % 100 == 1) shape.points.push_back({2e5, 0});
        BodyHandle body = yard.add_body(b2_dynamicBody);
        add_fixtures(yard.world, body, shape, pattern);
        EXPECT_TRUE(engine::in_range(engine::state_of(body).center));
        engine::destroy_body(body);
    }
}

}  // namespace
}  // namespace hangtime::box2d
