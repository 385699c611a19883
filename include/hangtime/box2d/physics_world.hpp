#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include <box2d/box2d.h>

#include <hangtime/world/world.hpp>

namespace hangtime::box2d {

struct WorldOptions {
    double units_per_tile = 1;  ///< Box2D's units (metres) in a tile. Positive. Both have y up.
    b2Filter filter{};          ///< The character's, as if it were a fixture.
    /// Tiles beyond a question's area in which to look for bodies that have passed through it.
    /// Box2D only remembers its last step, so a game that takes several in a tick, or teleports
    /// bodies afterwards, sets this to the farthest that any moves in a tick.
    double reach = 0;
};

/// What Box2D cannot say about a fixture.
struct Mark {
    bool one_way = false;  ///< For characters only; Box2D's own bodies still hit both sides.
    Material material{};
    std::optional<Layers> layers{};          ///< In place of the fixture's category bits.
    SensorKind sensor = SensorKind::custom;  ///< If the fixture is a sensor.
};

/// A `World` that reads your own `b2World`, which must outlive it. It changes nothing there, and
/// leaves user data and listeners to you. No question allocates.
///
///     physics.Step(1.0F / 60, 8, 3);
///     step(hero, rules, input, world);
///
/// A chain loop that runs counter-clockwise is solid inside; one that runs clockwise is a room.
class PhysicsWorld final : public World {
public:
    /// Sensors have ids from here up, so that they can be mixed with a level's.
    static constexpr std::uint32_t first_sensor_id = 1U << 29;

    explicit PhysicsWorld(b2World& physics, const WorldOptions& options = {});

    void mark(const b2Fixture& fixture, const Mark& mark);
    /// Call it before destroying a marked fixture: Box2D gives its address to the next one.
    void unmark(const b2Fixture& fixture);
    const Mark& mark_of(const b2Fixture& fixture) const;

    /// What `Contact::id` is for this body: the same in every run, and for as long as the body
    /// keeps its fixtures and stays enabled. It is 0 only for a body that nothing can touch.
    static std::uint32_t id_of(const b2Body& body);
    /// What `Sensor::id` is for this fixture.
    static std::uint32_t sensor_id_of(const b2Fixture& fixture);
    /// The body that a contact is with; null if it is no longer there.
    b2Body* body_of(std::uint32_t id, Vec2 near) const;

    Vec2 to_tiles(b2Vec2 units) const;
    b2Vec2 to_units(Vec2 tiles) const;
    b2World& physics() const { return *physics_; }
    const WorldOptions& options() const { return options_; }

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    /// The layers on which the character meets the fixture; none if the filters keep them apart.
    Layers layers_of(const b2Fixture& fixture, const Mark& mark) const;

    b2World* physics_;
    WorldOptions options_;
    std::unordered_map<const b2Fixture*, Mark> marks_;
};

}  // namespace hangtime::box2d
