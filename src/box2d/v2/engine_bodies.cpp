// Worlds and bodies in Box2D 2.4.

#include <hangtime/box2d/physics_world.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d::engine {

float linear_slop() {
    return b2_linearSlop;
}

float rest_gap() {
    return 2 * b2_polygonRadius - b2_linearSlop;
}

bool can_hold(b2Vec2 point) {
    return point.IsValid();
}

std::optional<WorldHandle> create_world(b2Vec2 gravity) {
    return new b2World{gravity};
}

void destroy_world(WorldHandle world) {
    delete world;
}

void step(WorldHandle world, float seconds) {
    world->Step(seconds, 8, 3);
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

}  // namespace hangtime::box2d::engine
