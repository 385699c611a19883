// Worlds and bodies in Box2D 3.1.

#include <cmath>
#include <limits>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/physics_world.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d::engine {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr b2AABB everywhere{{-largest, -largest}, {largest, largest}};

}  // namespace

float linear_slop() {
    return 0.005F * b2GetLengthUnitsPerMeter();
}

float rest_gap() {
    return 0;
}

// It asserts that no shape is 100,000 m across.
bool can_hold(b2Vec2 point) {
    const float most = 49'000 * b2GetLengthUnitsPerMeter();
    return std::abs(point.x) <= most && std::abs(point.y) <= most;
}

std::optional<WorldHandle> create_world(b2Vec2 gravity) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = gravity;
    const b2WorldId world = b2CreateWorld(&definition);
    if (B2_IS_NULL(world)) return std::nullopt;
    return world;
}

void destroy_world(WorldHandle world) {
    b2DestroyWorld(world);
}

void step(WorldHandle world, float seconds) {
    b2World_Step(world, seconds, 4);
}

b2Vec2 gravity_of(WorldHandle world) {
    return b2World_GetGravity(world);
}

// There is no list of bodies, so this finds only those that something can touch.
bool has_dynamic_body(WorldHandle world) {
    bool found = false;
    for_each_near(world, everywhere, [&](FixtureHandle fixture, int) {
        found = found || b2Body_GetType(b2Shape_GetBody(fixture)) == b2_dynamicBody;
    });
    return found;
}

// Conveyors are in the shapes' materials.
std::shared_ptr<void> apply_marks_to_bodies(const PhysicsWorld& world) {
    const auto blocks = [](b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
        return static_cast<const PhysicsWorld*>(context)->blocks(a, b, manifold->normal);
    };
    b2World_SetPreSolveCallback(world.physics(), blocks, const_cast<PhysicsWorld*>(&world));
    return {};
}

void query(WorldHandle world, const b2AABB& area, Visitor visit, const void* context) {
    const b2AABB finite{b2Clamp(area.lowerBound, everywhere.lowerBound, everywhere.upperBound),
                        b2Clamp(area.upperBound, everywhere.lowerBound, everywhere.upperBound)};
    if (!b2IsValidAABB(finite)) return;
    struct Call {
        Visitor visit;
        const void* context;
    } call{visit, context};
    const auto found = [](b2ShapeId shape, void* data) {
        const Call& to = *static_cast<const Call*>(data);
        to.visit(to.context, shape, 0);
        return true;
    };
    // The caller filters, because a query's filter knows nothing of groups.
    b2World_OverlapAABB(world, finite, {B2_DEFAULT_MASK_BITS, B2_DEFAULT_MASK_BITS}, found, &call);
}

BodyHandle create_body(WorldHandle world, b2BodyType type, b2Vec2 position) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = type;
    definition.position = position;
    definition.enableSleep = type != b2_kinematicBody;
    return b2CreateBody(world, &definition);
}

void destroy_body(BodyHandle body) {
    b2DestroyBody(body);
}

bool exists(BodyHandle body) {
    return B2_IS_NON_NULL(body);
}

std::uint32_t number_of(BodyHandle body) {
    return static_cast<std::uint32_t>(body.index1);
}

BodyState state_of(BodyHandle body) {
    return {b2Body_GetType(body), b2Body_GetTransform(body), b2Body_GetWorldCenterOfMass(body),
            b2Body_GetLinearVelocity(body), b2Body_GetAngularVelocity(body)};
}

b2Vec2 velocity_at(BodyHandle body, b2Vec2 point) {
    return b2Body_GetWorldPointVelocity(body, point);
}

float mass_of(BodyHandle body) {
    return b2Body_GetMass(body);
}

double inertia_of(BodyHandle body) {
    return b2Body_IsFixedRotation(body) ? 0 : b2Body_GetRotationalInertia(body);
}

bool holds(WorldHandle /*world*/, BodyHandle body) {
    return b2Body_IsValid(body);
}

void for_each_touching(BodyHandle body, const std::function<void(BodyHandle)>& visit) {
    std::array<b2ContactData, 16> few;
    const int room = b2Body_GetContactCapacity(body);
    std::vector<b2ContactData> many(room > 16 ? static_cast<std::size_t>(room) : 0);
    b2ContactData* contacts = many.empty() ? few.data() : many.data();
    const int count = b2Body_GetContactData(body, contacts, room);
    for (int i = 0; i < count; ++i) {
        const b2BodyId first = b2Shape_GetBody(contacts[i].shapeIdA);
        visit(first.index1 != body.index1 ? first : b2Shape_GetBody(contacts[i].shapeIdB));
    }
}

bool is_bullet(BodyHandle body) {
    return b2Body_IsBullet(body);
}

void set_bullet(BodyHandle body, bool bullet) {
    b2Body_SetBullet(body, bullet);
}

void set_enabled(BodyHandle body, bool enabled) {
    (enabled ? b2Body_Enable : b2Body_Disable)(body);
}

// `b2MakeRot` only approximates the sine, by enough to take a turning platform off its path.
void set_pose(BodyHandle body, b2Vec2 position, double radians) {
    b2Body_SetTransform(
        body, position,
        {static_cast<float>(math::cos(radians)), static_cast<float>(math::sin(radians))});
}

void set_velocity(BodyHandle body, b2Vec2 velocity, float spin) {
    b2Body_SetLinearVelocity(body, velocity);
    b2Body_SetAngularVelocity(body, spin);
}

void apply_force(BodyHandle body, b2Vec2 force, b2Vec2 point) {
    b2Body_ApplyForce(body, force, point, true);
}

}  // namespace hangtime::box2d::engine
