#pragma once

#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/world/body.hpp>

namespace hangtime::box2d {

/// How a character acts on Box2D's bodies. Mass and force are in Box2D's units.
struct PresenceParams {
    double mass = 5;          ///< What it weighs on the body that it stands on.
    double push_force = 150;  ///< The most with which it pushes a body that it walks into.
    double sink_speed = 6;    ///< Tiles/s. Its weight drives nothing down faster than this.
};

/// Makes a character felt in Box2D: it blocks the bodies that hit it, weighs on the one that it
/// stands on and pushes the one that it walks into. Riding needs only the `PhysicsWorld`.
///
///     physics.Step(1.0F / 60, 8, 3);
///     step(hero, rules, input, world);
///     presence.follow(hero.body, top_speed, 60);
///
/// Destroy it before the `PhysicsWorld` and the `b2World`.
class Presence {
public:
    explicit Presence(PhysicsWorld& world, const PresenceParams& params = {});
    Presence(const Presence&) = delete;
    Presence& operator=(const Presence&) = delete;
    ~Presence();

    /// Call it once a tick, between the character's step and Box2D's next. Nothing is pushed
    /// faster than `walk_speed`, in tiles/s.
    void follow(const Body& body, double walk_speed, int tick_rate);
    /// Leaves the simulation until the next `follow`, as a dead character should.
    void withdraw();

    PresenceParams& params() { return params_; }
    /// The kinematic box that stands in for the character, to recognise in a contact listener.
    b2Body& proxy() const { return *proxy_; }

private:
    void place_proxy(const Body& body, const b2Body* ground);
    void push(const Body& body, double walk_speed, int tick_rate) const;

    PhysicsWorld* world_;
    PresenceParams params_;
    b2Body* proxy_;
};

}  // namespace hangtime::box2d
