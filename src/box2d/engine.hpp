#pragma once

// The interface to Box2D that both versions implement, in v2/ and v3/. It is in Box2D's units.

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/box2d/handles.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime::box2d {
class PhysicsWorld;
}

namespace hangtime::box2d::engine {

inline constexpr std::size_t max_corners = 8;

/// Box2D's tolerance for lengths.
float linear_slop();
/// Points closer than this are merged: Box2D asserts that corners are more than its slop apart.
inline float weld_distance() {
    return 1.01F * linear_slop();
}
/// How far apart it keeps two polygons that rest on each other.
float rest_gap();
/// Whether this point is within the coordinates that Box2D supports.
bool in_range(b2Vec2 point);

// Worlds

/// None if Box2D's limit on worlds is reached.
std::optional<WorldHandle> create_world(b2Vec2 gravity);
void destroy_world(WorldHandle world);
/// With the iterations or sub-steps that Box2D recommends.
void step(WorldHandle world, float seconds);
b2Vec2 gravity_of(WorldHandle world);
bool has_dynamic_body(WorldHandle world);
/// Makes the world's own bodies obey one-way marks and conveyors, through its contact listener.
/// Keep the result for as long as the world is stepped.
std::shared_ptr<void> apply_marks_to_bodies(const PhysicsWorld& world);

/// `link` tells the links of a chain apart, where they are one fixture.
using Visitor = void (*)(const void* context, FixtureHandle fixture, int link);
void query(WorldHandle world, const b2AABB& area, Visitor visit, const void* context);

/// Calls `visit(fixture, link)` for each fixture or link near the area.
template <class Visit>
void for_each_near(WorldHandle world, const b2AABB& area, const Visit& visit) {
    const Visitor call = [](const void* context, FixtureHandle fixture, int link) {
        (*static_cast<const Visit*>(context))(fixture, link);
    };
    query(world, area, call, &visit);
}

// Bodies

struct BodyState {
    b2BodyType type;
    b2Transform transform;
    b2Vec2 center;    ///< Of mass, in the world.
    b2Vec2 velocity;  ///< Of the centre.
    float spin;       ///< Radians/s.
};

/// A kinematic body never sleeps.
BodyHandle create_body(WorldHandle world, b2BodyType type, b2Vec2 position = {0, 0});
void destroy_body(BodyHandle body);
bool exists(BodyHandle body);
/// The same in every run, and not 0 if anything can touch the body.
std::uint32_t number_of(BodyHandle body);
BodyState state_of(BodyHandle body);
b2Vec2 velocity_at(BodyHandle body, b2Vec2 point);
float mass_of(BodyHandle body);
/// About the centre of mass; 0 if it cannot turn.
double inertia_of(BodyHandle body);
/// Whether a body that the world once had is still in it.
bool holds(WorldHandle world, BodyHandle body);
/// Calls `visit` with each body that touches this one.
void for_each_touching(BodyHandle body, const std::function<void(BodyHandle)>& visit);
/// Whether Box2D sweeps it against other dynamic bodies too.
bool is_bullet(BodyHandle body);

void set_bullet(BodyHandle body, bool bullet);
void set_enabled(BodyHandle body, bool enabled);
void set_pose(BodyHandle body, b2Vec2 position, double radians);
/// The body must be enabled.
void set_velocity(BodyHandle body, b2Vec2 velocity, float spin);
void apply_force(BodyHandle body, b2Vec2 force, b2Vec2 point);

// Fixtures

/// The points within `radius` of a point, a line or a counter-clockwise polygon, in the body's
/// space. The skin of Box2D 2.4's polygons is not included.
struct Outline {
    std::array<b2Vec2, max_corners> points;
    std::size_t count;
    float radius;
};

/// Unique among the fixtures that exist.
std::uint64_t key_of(FixtureHandle fixture);
/// Tags the fixture so that `tag_of` tells it from a later one with the same key.
void tag(FixtureHandle fixture);
std::uint32_t tag_of(FixtureHandle fixture);
/// Whether the fixture with this key is known to be destroyed, and its key will not soon be reused.
bool is_destroyed(std::uint64_t key);
/// Whether a fixture that the body once had is still on it.
bool holds(BodyHandle body, FixtureHandle fixture);
/// The same in every run, and not 0 if anything can touch the fixture.
std::uint32_t number_of(FixtureHandle fixture);
BodyHandle body_of(FixtureHandle fixture);
b2Filter filter_of(FixtureHandle fixture);
bool is_sensor(FixtureHandle fixture);
/// Whether it is, or is a link of, a closed chain. It may take as long as the chain is.
bool in_loop(FixtureHandle fixture);
/// The same for all links of one chain, and for no others.
std::uint64_t chain_of(FixtureHandle fixture);
/// Conservative: it includes Box2D's margin.
b2AABB bounds_of(FixtureHandle fixture, int link);
Outline outline_of(FixtureHandle fixture, int link);

/// A definition for level geometry of this shape: it has no mass, and obeys
/// `apply_marks_to_bodies`.
FixtureDef level_fixture_def(const Shape& shape);
/// The corners must be strictly convex. None if Box2D would drop one.
std::optional<FixtureHandle> add_polygon(BodyHandle body, std::span<const b2Vec2> corners,
                                         const FixtureDef& fixture_def);
/// Takes three or more corners. Empty if a chain cannot have that definition.
std::vector<FixtureHandle> add_loop(BodyHandle body, std::span<const b2Vec2> corners,
                                    const FixtureDef& fixture_def);
/// None if it is too short.
std::optional<FixtureHandle> add_edge(BodyHandle body, b2Vec2 a, b2Vec2 b,
                                      const FixtureDef& fixture_def);
/// A box without friction, whose contacts Box2D reports. It is the body's only fixture.
FixtureHandle add_frictionless_box(BodyHandle body, const b2Filter& filter);
void resize_frictionless_box(BodyHandle body, b2Vec2 half_size);

}  // namespace hangtime::box2d::engine
