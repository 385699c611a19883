#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include <hangtime/box2d/handles.hpp>
#include <hangtime/world/body.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime::box2d {

struct WorldOptions {
    double units_per_tile = 1;  ///< Box2D's units (metres) in a tile. Positive. Both have y up.
    b2Filter filter = detail::default_filter();  ///< The character's, as if it were a fixture.
    /// Tiles beyond a question's area in which to look for bodies that have passed through it.
    /// Box2D 2.4 remembers its last step, and 3.1 none. Set this to the farthest that any body
    /// moves in a tick beyond that, by more steps or by being teleported.
    double reach = HANGTIME_BOX2D_MAJOR == 2 ? 0 : 1;
};

/// What Box2D cannot say about a fixture.
struct Mark {
    bool one_way = false;  ///< For characters only; Box2D's own bodies still hit both sides.
    Material material{};
    std::optional<Layers> layers{};          ///< In place of the fixture's category bits.
    SensorKind sensor = SensorKind::custom;  ///< If the fixture is a sensor.
};

/// A `World` that reads your own Box2D world, which must outlive it. It changes nothing there, and
/// leaves user data and listeners to you. Step Box2D first, and then the character. No question
/// allocates, but for one that meets a Box2D 3 chain of over 1,024 links.
///
/// A chain loop that runs counter-clockwise is solid inside; one that runs clockwise is a room.
class PhysicsWorld final : public World {
public:
    /// Sensors have ids from here up, so that they can be mixed with a level's.
    static constexpr std::uint32_t first_sensor_id = 1U << 29;

    explicit PhysicsWorld(WorldHandle physics, const WorldOptions& options = {});

    void mark(FixtureHandle fixture, const Mark& mark);
    /// Call it before destroying a marked fixture, or the next one may inherit its mark.
    void unmark(FixtureHandle fixture);
    const Mark& mark_of(FixtureHandle fixture) const;

    /// What `Contact::id` is for this body: the same in every run, and for as long as the body
    /// keeps its fixtures and stays enabled. It is 0 only for a body that nothing can touch.
    static std::uint32_t id_of(BodyHandle body);
    /// What `Sensor::id` is for this fixture.
    static std::uint32_t sensor_id_of(FixtureHandle fixture);
    /// The body that a contact is with; null if it is no longer there.
    BodyHandle body_of(const Contact& contact) const;

    Vec2 to_tiles(b2Vec2 units) const;
    b2Vec2 to_units(Vec2 tiles) const;
    WorldHandle physics() const { return physics_; }
    const WorldOptions& options() const { return options_; }

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    /// The layers on which the character meets the fixture; none if the filters keep them apart.
    Layers layers_of(FixtureHandle fixture, const Mark& mark) const;

    WorldHandle physics_;
    WorldOptions options_;
    std::unordered_map<std::uint64_t, Mark> marks_;
};

}  // namespace hangtime::box2d
