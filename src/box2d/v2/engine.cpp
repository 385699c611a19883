// The engine interface in Box2D 2.4.

#include "box2d/engine.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include <hangtime/box2d/physics_world.hpp>

namespace hangtime::box2d {

FixtureDef detail::default_fixture() {
    return {};
}

b2Filter detail::default_filter(int group) {
    b2Filter filter;
    filter.groupIndex = static_cast<int16>(group);
    return filter;
}

namespace engine {

float linear_slop() {
    return b2_linearSlop;
}

float rest_gap() {
    return 2 * b2_polygonRadius - b2_linearSlop;
}

bool in_range(b2Vec2 point) {
    return point.IsValid();
}

std::optional<WorldHandle> create_world(b2Vec2 gravity) {
    return new b2World{gravity};
}

void destroy_world(WorldHandle world) {
    delete world;
}

void step(WorldHandle world, float seconds) {
    constexpr int32 velocity_iterations = 8;
    constexpr int32 position_iterations = 3;
    world->Step(seconds, velocity_iterations, position_iterations);
}

b2Vec2 gravity_of(WorldHandle world) {
    return world->GetGravity();
}

bool has_dynamic_body(WorldHandle world) {
    for (const b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetType() == b2_dynamicBody) return true;
    }
    return false;
}

std::shared_ptr<void> apply_marks_to_bodies(const PhysicsWorld& world) {
    struct Listener final : b2ContactListener {
        const PhysicsWorld* world = nullptr;

        void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
            FixtureHandle a = contact->GetFixtureA();
            FixtureHandle b = contact->GetFixtureB();
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            contact->SetEnabled(world->blocks(a, b, manifold.normal));
            const double belt =
                world->mark_of(a).material.conveyor + world->mark_of(b).material.conveyor;
            contact->SetTangentSpeed(world->to_units({belt, 0}).x);
        }
    };
    const auto listener = std::make_shared<Listener>();
    listener->world = &world;
    world.physics()->SetContactListener(listener.get());
    return listener;
}

// `b2World::QueryAABB` would do, but it does not say which link of a chain it found.
void query(WorldHandle world, const b2AABB& area, Visitor visit, const void* context) {
    struct Callback {
        const b2BroadPhase& broad_phase;
        Visitor visit;
        const void* context;

        bool QueryCallback(int32 id) const {  // NOLINT(readability-identifier-naming)
            const auto* proxy = static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(id));
            visit(context, proxy->fixture, proxy->childIndex);
            return true;
        }
    } callback{world->GetContactManager().m_broadPhase, visit, context};
    callback.broad_phase.Query(&callback, area);
}

BodyHandle create_body(WorldHandle world, b2BodyType type, b2Vec2 position) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = position;
    definition.allowSleep = type != b2_kinematicBody;
    return world->CreateBody(&definition);
}

void destroy_body(BodyHandle body) {
    body->GetWorld()->DestroyBody(body);
}

bool exists(BodyHandle body) {
    return body != nullptr;
}

std::uint32_t number_of(BodyHandle body) {
    const b2Fixture* newest = body->GetFixtureList();
    return newest != nullptr ? number_of(newest) : 0;
}

BodyState state_of(BodyHandle body) {
    return {body->GetType(), body->GetTransform(), body->GetWorldCenter(),
            body->GetLinearVelocity(), body->GetAngularVelocity()};
}

b2Vec2 velocity_at(BodyHandle body, b2Vec2 point) {
    return body->GetLinearVelocityFromWorldPoint(point);
}

float mass_of(BodyHandle body) {
    return body->GetMass();
}

double inertia_of(BodyHandle body) {
    if (body->IsFixedRotation()) return 0;
    return body->GetInertia() - double{body->GetMass()} * body->GetLocalCenter().LengthSquared();
}

bool holds(WorldHandle world, BodyHandle body) {
    const b2Body* other = world->GetBodyList();
    while (other != nullptr && other != body) other = other->GetNext();
    return other != nullptr;
}

void for_each_touching(BodyHandle body, const std::function<void(BodyHandle)>& visit) {
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching()) visit(edge->other);
    }
}

bool is_bullet(BodyHandle body) {
    return body->IsBullet();
}

void set_bullet(BodyHandle body, bool bullet) {
    body->SetBullet(bullet);
}

void set_enabled(BodyHandle body, bool enabled) {
    body->SetEnabled(enabled);
}

void set_pose(BodyHandle body, b2Vec2 position, double radians) {
    body->SetTransform(position, static_cast<float>(radians));
}

void set_velocity(BodyHandle body, b2Vec2 velocity, float spin) {
    body->SetLinearVelocity(velocity);
    body->SetAngularVelocity(spin);
}

void apply_force(BodyHandle body, b2Vec2 force, b2Vec2 point) {
    body->ApplyForce(force, point, true);
}

// Fixtures

namespace {

static_assert(b2_maxPolygonVertices == max_corners);

/// Box2D keeps a fixture's proxies for derived classes to read.
struct FixtureProxies : b2Fixture {
    static constexpr auto first = &FixtureProxies::m_proxies;
    static constexpr auto count = &FixtureProxies::m_proxyCount;
};

FixtureHandle attach(BodyHandle body, const b2Shape& shape, FixtureDef definition) {
    definition.shape = &shape;
    return body->CreateFixture(&definition);
}

}  // namespace

std::uint64_t key_of(FixtureHandle fixture) {
    return reinterpret_cast<std::uintptr_t>(fixture);
}

// Box2D gives a destroyed fixture's address to the next one, has no serial numbers, and user data
// is the game's. So the tag is the last byte of the restitution threshold, which each new fixture
// resets, and where a change of 3 in 100,000 goes unnoticed. Round numbers end in other bytes.
void tag(FixtureHandle fixture) {
    float threshold =
        std::min(fixture->GetRestitutionThreshold(), std::numeric_limits<float>::max());
    std::uint32_t bits = 0;
    std::memcpy(&bits, &threshold, sizeof bits);
    bits = (bits & ~0xFFU) | 0x01U;
    std::memcpy(&threshold, &bits, sizeof bits);
    const_cast<b2Fixture*>(fixture)->SetRestitutionThreshold(threshold);
}

std::uint32_t tag_of(FixtureHandle fixture) {
    const float threshold = fixture->GetRestitutionThreshold();
    std::uint32_t bits = 0;
    std::memcpy(&bits, &threshold, sizeof bits);
    return bits;
}

bool is_destroyed(std::uint64_t /*key*/) {
    return false;
}

bool holds(BodyHandle body, FixtureHandle fixture) {
    const b2Fixture* other = body->GetFixtureList();
    while (other != nullptr && other != fixture) other = other->GetNext();
    return other != nullptr;
}

// Its proxy id in the broad phase, plus 1.
std::uint32_t number_of(FixtureHandle fixture) {
    if (fixture->*FixtureProxies::count == 0) return 0;
    return static_cast<std::uint32_t>((fixture->*FixtureProxies::first)->proxyId) + 1;
}

BodyHandle body_of(FixtureHandle fixture) {
    return const_cast<b2Body*>(fixture->GetBody());
}

b2Filter filter_of(FixtureHandle fixture) {
    return fixture->GetFilterData();
}

bool is_sensor(FixtureHandle fixture) {
    return fixture->IsSensor();
}

bool in_loop(FixtureHandle fixture) {
    if (fixture->GetType() != b2Shape::e_chain) return false;
    const auto& chain = static_cast<const b2ChainShape&>(*fixture->GetShape());
    return chain.m_vertices[0] == chain.m_vertices[chain.m_count - 1];
}

std::uint64_t chain_of(FixtureHandle fixture) {
    return key_of(fixture);
}

b2AABB bounds_of(FixtureHandle fixture, int link) {
    return fixture->GetAABB(link);
}

Outline outline_of(FixtureHandle fixture, int link) {
    const b2Shape& shape = *fixture->GetShape();
    switch (shape.GetType()) {
        case b2Shape::e_polygon: {
            const auto& polygon = static_cast<const b2PolygonShape&>(shape);
            return {std::to_array(polygon.m_vertices), static_cast<std::size_t>(polygon.m_count),
                    0};
        }
        case b2Shape::e_chain: {
            const b2Vec2* points = static_cast<const b2ChainShape&>(shape).m_vertices;
            return {{points[link], points[link + 1]}, 2, 0};
        }
        case b2Shape::e_edge: {
            const auto& edge = static_cast<const b2EdgeShape&>(shape);
            return {{edge.m_vertex1, edge.m_vertex2}, 2, 0};
        }
        default: return {{static_cast<const b2CircleShape&>(shape).m_p}, 1, shape.m_radius};
    }
}

FixtureDef level_fixture_def(const Shape& /*shape*/) {
    return {};
}

std::optional<FixtureHandle> add_polygon(BodyHandle body, std::span<const b2Vec2> corners,
                                         const FixtureDef& fixture_def) {
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int32>(corners.size()));
    return attach(body, polygon, fixture_def);
}

std::vector<FixtureHandle> add_loop(BodyHandle body, std::span<const b2Vec2> corners,
                                    const FixtureDef& fixture_def) {
    b2ChainShape loop;
    loop.CreateLoop(corners.data(), static_cast<int32>(corners.size()));
    return {attach(body, loop, fixture_def)};
}

std::optional<FixtureHandle> add_edge(BodyHandle body, b2Vec2 a, b2Vec2 b,
                                      const FixtureDef& fixture_def) {
    if (a == b) return std::nullopt;
    b2EdgeShape edge;
    edge.SetTwoSided(a, b);
    return attach(body, edge, fixture_def);
}

FixtureHandle add_frictionless_box(BodyHandle body, const b2Filter& filter) {
    b2PolygonShape box;
    box.SetAsBox(1, 1);
    b2FixtureDef definition;
    definition.friction = 0;
    definition.filter = filter;
    return attach(body, box, definition);
}

void resize_frictionless_box(BodyHandle body, b2Vec2 half_size) {
    static_cast<b2PolygonShape*>(body->GetFixtureList()->GetShape())
        ->SetAsBox(half_size.x, half_size.y);
}

}  // namespace engine
}  // namespace hangtime::box2d
