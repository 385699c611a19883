#pragma once

#include <vector>

#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime::box2d {

/// How a character acts on Box2D's bodies. Mass and force are in Box2D's units.
struct PresenceParams {
    double mass = 5;          ///< Its weight acts on the body that it stands on.
    double push_force = 150;  ///< The greatest force on a body that it walks into.
    double sink_speed = 6;    ///< Tiles/s. Its weight drives nothing down faster than this.
};

/// Makes a character act on Box2D's bodies: it blocks the bodies that hit it, weighs on the one
/// that it stands on and pushes the one that it walks into. Riding needs only the `PhysicsWorld`.
/// Destroy it before the `PhysicsWorld` and Box2D's world.
class HANGTIME_API Presence {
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
    const PresenceParams& params() const { return params_; }
    /// The kinematic box that stands in for the character, to recognise in contacts.
    BodyHandle proxy() const { return proxy_; }

private:
    void place_proxy(const Body& body, BodyHandle ground);
    void push(const Body& body, double walk_speed, int tick_rate);
    void make_bullet(BodyHandle body);
    /// Clears the bullet flag of the bodies that have stopped, or of all of them.
    void release_bullets(bool all);

    PhysicsWorld* world_;
    PresenceParams params_;
    BodyHandle proxy_;
    FixtureHandle box_{};
    std::vector<BodyHandle> bullets_;  ///< Pushed bodies, which are bullets until they stop.
};

}  // namespace hangtime::box2d
