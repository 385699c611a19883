// The engine interface in Box2D 3.1, which calls fixtures shapes. Each link of a chain is one.

#include "box2d/engine.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/physics_world.hpp>

namespace hangtime::box2d {

FixtureDef detail::default_fixture() {
    return b2DefaultShapeDef();
}

b2Filter detail::default_filter(int group) {
    b2Filter filter = b2DefaultFilter();
    filter.groupIndex = group;
    return filter;
}

namespace engine {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr b2AABB everywhere{{-largest, -largest}, {largest, largest}};

}  // namespace

float linear_slop() {
    constexpr float slop_metres = 0.005F;  // As in Box2D's private headers.
    return slop_metres * b2GetLengthUnitsPerMeter();
}

float rest_gap() {
    return 0;
}

// Box2D asserts that every shape is less than 100,000 m across.
bool in_range(b2Vec2 point) {
    constexpr float max_metres = 49'000;
    const float limit = max_metres * b2GetLengthUnitsPerMeter();
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit;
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
    constexpr int sub_steps = 4;
    b2World_Step(world, seconds, sub_steps);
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
    std::array<b2ContactData, 16> on_stack;
    const int capacity = b2Body_GetContactCapacity(body);
    std::vector<b2ContactData> on_heap(
        std::cmp_greater(capacity, on_stack.size()) ? static_cast<std::size_t>(capacity) : 0);
    b2ContactData* contacts = on_heap.empty() ? on_stack.data() : on_heap.data();
    const int count = b2Body_GetContactData(body, contacts, capacity);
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

// Fixtures

namespace {

static_assert(B2_MAX_POLYGON_VERTICES == max_corners);

/// `links` has room for exactly the chain's links.
bool ends_meet(b2ChainId chain, std::span<b2ShapeId> links) {
    b2Chain_GetSegments(chain, links.data(), static_cast<int>(links.size()));
    return b2Shape_GetChainSegment(links.front()).segment.point1 ==
           b2Shape_GetChainSegment(links.back()).segment.point2;
}

Outline outline_of(const b2Segment& segment) {
    return {{segment.point1, segment.point2}, 2, 0};
}

}  // namespace

std::uint64_t key_of(FixtureHandle fixture) {
    return b2StoreShapeId(fixture);
}

// A key has a generation in it, which is all the tag that is needed.
void tag(FixtureHandle /*fixture*/) {}

std::uint32_t tag_of(FixtureHandle /*fixture*/) {
    return 0;
}

bool is_destroyed(std::uint64_t key) {
    return !b2Shape_IsValid(b2LoadShapeId(key));
}

bool holds(BodyHandle /*body*/, FixtureHandle fixture) {
    return b2Shape_IsValid(fixture);
}

std::uint32_t number_of(FixtureHandle fixture) {
    return static_cast<std::uint32_t>(fixture.index1);
}

BodyHandle body_of(FixtureHandle fixture) {
    return b2Shape_GetBody(fixture);
}

b2Filter filter_of(FixtureHandle fixture) {
    return b2Shape_GetFilter(fixture);
}

bool is_sensor(FixtureHandle fixture) {
    return b2Shape_IsSensor(fixture);
}

// A chain does not say whether it is a loop, and gives its last link only with all the others.
bool in_loop(FixtureHandle fixture) {
    const b2ChainId chain = b2Shape_GetParentChain(fixture);
    if (B2_IS_NULL(chain)) return false;
    const auto count = static_cast<std::size_t>(b2Chain_GetSegmentCount(chain));
    std::array<b2ShapeId, 1024> on_stack;
    if (count <= on_stack.size()) return ends_meet(chain, {on_stack.data(), count});
    std::vector<b2ShapeId> on_heap(count);
    return ends_meet(chain, on_heap);
}

std::uint64_t chain_of(FixtureHandle fixture) {
    return b2StoreChainId(b2Shape_GetParentChain(fixture));
}

b2AABB bounds_of(FixtureHandle fixture, int /*link*/) {
    return b2Shape_GetAABB(fixture);
}

Outline outline_of(FixtureHandle fixture, int /*link*/) {
    switch (b2Shape_GetType(fixture)) {
        case b2_polygonShape: {
            const b2Polygon polygon = b2Shape_GetPolygon(fixture);
            return {std::to_array(polygon.vertices), static_cast<std::size_t>(polygon.count),
                    polygon.radius};
        }
        case b2_chainSegmentShape: return outline_of(b2Shape_GetChainSegment(fixture).segment);
        case b2_segmentShape: return outline_of(b2Shape_GetSegment(fixture));
        case b2_capsuleShape: {
            const b2Capsule capsule = b2Shape_GetCapsule(fixture);
            return {{capsule.center1, capsule.center2}, 2, capsule.radius};
        }
        default: {
            const b2Circle circle = b2Shape_GetCircle(fixture);
            return {{circle.center}, 1, circle.radius};
        }
    }
}

FixtureDef level_fixture_def(const Shape& shape) {
    b2ShapeDef fixture_def = b2DefaultShapeDef();
    fixture_def.density = 0;
    fixture_def.enablePreSolveEvents = shape.one_way;
    fixture_def.material.tangentSpeed = static_cast<float>(shape.material.conveyor);
    return fixture_def;
}

std::optional<FixtureHandle> add_polygon(BodyHandle body, std::span<const b2Vec2> corners,
                                         const FixtureDef& fixture_def) {
    const int count = static_cast<int>(corners.size());
    const b2Hull hull = b2ComputeHull(corners.data(), count);
    if (hull.count != count || !b2ValidateHull(&hull)) return std::nullopt;
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    return b2CreatePolygonShape(body, &fixture_def, &polygon);
}

std::vector<FixtureHandle> add_loop(BodyHandle body, std::span<const b2Vec2> corners,
                                    const FixtureDef& fixture_def) {
    if (fixture_def.isSensor) return {};
    std::vector<b2Vec2> points{corners.begin(), corners.end()};
    // A chain needs four points.
    if (points.size() == 3) points.push_back(b2Lerp(corners.back(), corners.front(), 0.5F));
    b2ChainDef definition = b2DefaultChainDef();
    definition.points = points.data();
    definition.count = static_cast<int>(points.size());
    definition.isLoop = true;
    definition.materials = &fixture_def.material;
    definition.materialCount = 1;
    definition.filter = fixture_def.filter;
    definition.userData = fixture_def.userData;
    definition.enableSensorEvents = fixture_def.enableSensorEvents;
    std::vector<FixtureHandle> links(points.size());
    b2Chain_GetSegments(b2CreateChain(body, &definition), links.data(), definition.count);
    return links;
}

std::optional<FixtureHandle> add_edge(BodyHandle body, b2Vec2 a, b2Vec2 b,
                                      const FixtureDef& fixture_def) {
    if (b2Distance(a, b) <= weld_distance()) return std::nullopt;
    const b2Segment segment{a, b};
    return b2CreateSegmentShape(body, &fixture_def, &segment);
}

FixtureHandle add_frictionless_box(BodyHandle body, const b2Filter& filter) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = 0;
    definition.filter = filter;
    definition.enableContactEvents = true;
    definition.enableSensorEvents = true;
    const b2Polygon box = b2MakeBox(1, 1);
    return b2CreatePolygonShape(body, &definition, &box);
}

void resize_frictionless_box(BodyHandle body, b2Vec2 half_size) {
    b2ShapeId shape{};
    b2Body_GetShapes(body, &shape, 1);
    const b2Polygon box = b2MakeBox(half_size.x, half_size.y);
    // Setting a polygon ends all its contacts.
    if (b2Shape_GetPolygon(shape).vertices[0] != box.vertices[0]) b2Shape_SetPolygon(shape, &box);
}

}  // namespace engine
}  // namespace hangtime::box2d
