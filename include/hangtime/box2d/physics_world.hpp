#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>

#include <hangtime/box2d/handles.hpp>
#include <hangtime/world/mover.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime::box2d {

struct WorldOptions {
    double units_per_tile = 1;  ///< Box2D's units (metres) in a tile. Positive. Both have y up.
    b2Filter filter = detail::default_filter();  ///< The character's, as if it were a fixture.
    /// Tiles beyond a query's area in which to look for bodies that have passed through it.
    /// Box2D 2.4 remembers its last step, and 3.1 none. Set this to the farthest that any body
    /// moves in a tick beyond that, by more steps or by being teleported.
    double reach = HANGTIME_BOX2D_MAJOR == 2 ? 0 : 1;
};

/// A fixture's properties that Box2D does not have.
struct Mark {
    bool one_way = false;  ///< For Box2D's own bodies, see `PhysicsWorld::blocks`.
    Material material{};
    std::optional<Layers> layers{};          ///< In place of the fixture's category bits.
    SensorKind sensor = SensorKind::custom;  ///< If the fixture is a sensor.
};

namespace detail {
class FixtureBuilder;
}  // namespace detail

/// A `World` that reads your own Box2D world, which must outlive it. It moves nothing there, and
/// leaves user data and listeners to you. Step Box2D first, and then the character. No query
/// allocates, except one that meets a Box2D 3 chain of over 1,024 links.
///
/// A chain loop that runs counter-clockwise is solid inside; one that runs clockwise is a room.
class HANGTIME_API PhysicsWorld final : public World {
public:
    /// Sensors have ids from here up, so that they can be mixed with a level's.
    static constexpr std::uint32_t first_sensor_id = 1U << 29;

    explicit PhysicsWorld(WorldHandle physics, const WorldOptions& options = {});

    /// The mark lasts as long as the fixture, and is shared by the polygons that `add_fixtures`
    /// made of one shape. In Box2D 2.4 it is tied to the last bits of the fixture's restitution
    /// threshold, so mark it again if you set that.
    void mark(FixtureHandle fixture, const Mark& mark);
    void unmark(FixtureHandle fixture);
    const Mark& mark_of(FixtureHandle fixture) const;
    /// For your pre-solve callback: false if a one-way mark lets these two pass through each other.
    /// `normal` is the contact's, from `a` to `b`.
    bool blocks(FixtureHandle a, FixtureHandle b, b2Vec2 normal) const;

    /// What `Contact::id` is for this body: the same in every run, and for as long as the body
    /// keeps its fixtures and stays enabled. It is 0 only for a body that nothing can touch.
    static std::uint32_t id_of(BodyHandle body);
    /// What `Sensor::id` is for this fixture. The polygons of one shape all give that of the first.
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
    friend class detail::FixtureBuilder;

    /// The data that all fixtures of one shape share.
    struct ShapeData {
        Mark mark{};
        FixtureHandle first{};
        std::optional<Box> bounds{};  ///< In tiles in the body's space, if it has several fixtures.
    };
    struct FixtureData {
        std::shared_ptr<ShapeData> shared;
        std::uint32_t tag = 0;
        std::uint8_t seams = 0;  ///< A bit for each side that is internal to the shape.
    };

    void register_fixture(FixtureHandle fixture, std::shared_ptr<ShapeData> shared,
                          std::uint8_t seams);
    /// Null if this fixture has no entry. That of a destroyed one at the same address is ignored.
    const FixtureData* data_of(FixtureHandle fixture) const;
    Sensor sensor_of(FixtureHandle fixture, int link) const;
    /// The layers on which the character meets the fixture; none if the filters keep them apart.
    Layers layers_of(FixtureHandle fixture, const Mark& mark) const;

    WorldHandle physics_;
    WorldOptions options_;
    std::unordered_map<std::uint64_t, FixtureData> fixtures_;
    static constexpr std::size_t min_prune_size = 64;
    /// The size at which the entries of destroyed fixtures are next erased.
    std::size_t prune_at_ = min_prune_size;
};

}  // namespace hangtime::box2d
