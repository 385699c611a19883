// Crates, a ball, a seesaw and a turning platform. The tiles are in assets/rooms/physics.txt.
#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/io/level_file.hpp>

#include "platform/assets.hpp"
#include "rooms/rooms.hpp"

namespace demo {
namespace {

using hangtime::Shape;
using hangtime::Vec2;
using hangtime::box2d::PhysicsLevel;

constexpr Vec2 fulcrum{22, 4};

b2Body& add_body(PhysicsLevel& level, b2BodyType type, Vec2 center) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = level.adapter().to_units(center);
    definition.angularDamping = 0.5F;
    return *level.physics()->CreateBody(&definition);
}

b2Body& add_wood(PhysicsLevel& level, Vec2 center, Vec2 size) {
    b2FixtureDef wood;
    wood.density = 1.5F;
    wood.friction = 0.8F;
    b2Body& body = add_body(level, b2_dynamicBody, center);
    add_fixtures(level.adapter(), &body, Shape::box({-size / 2, size / 2}), wood);
    return body;
}

}  // namespace

hangtime::Result<hangtime::Level> make_physics_room() {
    auto level = hangtime::load_level(asset("rooms/physics.txt"));
    if (level) level->platforms = {{Shape::box({{30.5, 5}, {36.5, 5.5}}), {.spin = -25}}};
    return level;
}

void furnish_physics_room(PhysicsLevel& level) {
    // The wall beyond is too high to jump without them.
    add_wood(level, {6, 3.77}, {1.5, 1.5});
    add_wood(level, {6, 5.04}, {1, 1});
    add_wood(level, {9, 3.52}, {1, 1});

    b2Body& stand = add_body(level, b2_staticBody, fulcrum);
    add_fixtures(level.adapter(), &stand, {{{-0.6, -1}, {0.6, -1}, {0, 0}}});
    b2RevoluteJointDef hinge;
    hinge.Initialize(&stand, &add_wood(level, fulcrum, {8, 0.3}), stand.GetPosition());
    level.physics()->CreateJoint(&hinge);
    add_wood(level, fulcrum + Vec2{3, 0.67}, {1, 1});

    b2CircleShape ball;
    ball.m_radius = 0.6F;
    add_body(level, b2_dynamicBody, {41, 5.61}).CreateFixture(&ball, 1);
}

}  // namespace demo
