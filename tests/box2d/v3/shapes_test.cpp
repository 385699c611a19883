// What only Box2D 3 has.

#include <algorithm>

#include <hangtime/box2d/physics_level.hpp>

#include "box2d/yard.hpp"

namespace hangtime::box2d {
namespace {

/// From a point to the nearest side of a polygon.
double distance_to(std::span<const b2Vec2> corners, Vec2 point) {
    double least = 1e9;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = to_vec2(corners[i]);
        const Vec2 along = to_vec2(corners[(i + 1) % corners.size()]) - a;
        const double share = std::clamp(dot(point - a, along) / dot(along, along), 0.0, 1.0);
        least = std::min(least, length(point - a - along * share));
    }
    return least;
}

/// Looks at the shape from all round its middle, which is at (0, 10).
void expect_rounded(const Yard& yard, std::span<const b2Vec2> corners, double radius) {
    const Vec2 middle{0, 10};
    for (int degrees = 0; degrees < 360; ++degrees) {
        const Vec2 out = rotated({8, 0}, degrees * 0.0174533);
        const auto hit = ray_cast(yard.world, middle + out, -out);
        ASSERT_TRUE(hit) << degrees;
        EXPECT_NEAR(distance_to(corners, hit->contact.point - middle), radius - 0.0025, 0.00251)
            << degrees;
    }
    EXPECT_TRUE(yard.world.solid_at(middle, all_layers));
}

TEST(Box2d3, ACapsuleIsWithinTheStatedErrorEverywhere) {
    const Yard yard;
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Capsule capsule{{-3, -1}, {3, 1}, 1.5F};
    b2CreateCapsuleShape(yard.add_body(b2_staticBody, {0, 10}), &definition, &capsule);
    expect_rounded(yard, std::array{capsule.center1, capsule.center2}, 1.5);
}

TEST(Box2d3, ARoundedPolygonIsWithinTheStatedErrorEverywhere) {
    const Yard yard;
    // The two sides at the top are so nearly in line that they fall within one step of the arc.
    const std::array<b2Vec2, 5> corners{{{-5, -2}, {4, -1}, {5, 2}, {0, 2.6F}, {-5, 3}}};
    const b2Hull hull = b2ComputeHull(corners.data(), 5);
    const b2Polygon polygon = b2MakePolygon(&hull, 0.25F);
    const b2ShapeDef definition = b2DefaultShapeDef();
    b2CreatePolygonShape(yard.add_body(b2_staticBody, {0, 10}), &definition, &polygon);
    expect_rounded(yard, corners, 0.25);
}

TEST(Box2d3, ACategoryBeyondTheLayersWrapsRound) {
    Yard yard;
    const b2ShapeId box = yard.add_fixed(Shape::box({{0, 1}, {2, 3}})).at(0);
    b2Shape_SetFilter(box, {std::uint64_t{1} << 40, B2_DEFAULT_MASK_BITS, 0});
    EXPECT_NEAR(yard.top_at(1, 1U << 8).point.y, 3, 1e-9);
    EXPECT_NEAR(yard.top_at(1, 1).point.y, 0, 1e-9);
}

TEST(Box2d3, ASensorOfYoursNoticesThePresence) {
    Yard yard;
    b2ShapeDef pattern = b2DefaultShapeDef();
    pattern.isSensor = true;
    pattern.enableSensorEvents = true;
    yard.add_fixed(Shape::box({{2, 0}, {4, 2}}), pattern);
    int entries = 0;
    for (int tick = 0; tick < 60; ++tick) {
        yard.run(1, {Button::right});
        entries += b2World_GetSensorEvents(yard.world.physics()).beginCount;
    }
    EXPECT_EQ(entries, 1);
}

TEST(Box2d3, ALevelIsRefusedOnceThereIsNoRoomForItsWorld) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P", "#"}).value());
    std::vector<PhysicsLevel> levels;
    while (levels.size() < 128) levels.push_back(PhysicsLevel::from(level, 60).value());
    EXPECT_FALSE(PhysicsLevel::from(level, 60));
    levels.pop_back();
    EXPECT_TRUE(PhysicsLevel::from(level, 60));
}

}  // namespace
}  // namespace hangtime::box2d
