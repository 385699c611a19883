#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/world/shapes.hpp>
#include <hangtime/world/tile_map.hpp>

namespace hangtime {

/// What a property's text stands for.
enum class PropertyType : std::uint8_t {
    text,
    boolean,
    number,
    color,
    file,    ///< A path from the folder of the Tiled map or LDtk project.
    object,  ///< The `id` of an object, for `find_object`.
    nested,  ///< A class or a list with nothing in it.
};

/// A value that a designer typed, as text: "true", "2.5", "red". The members of a nested value are
/// named "outer.inner", and the items of a list "list.0".
struct Property {
    std::string name{};
    std::string value{};
    PropertyType type = PropertyType::text;
    /// For an `object` in another room of a world, that room's `RoomInfo::id`.
    std::string room{};

    /// Compares names and values, but not types.
    friend bool operator==(const Property& a, const Property& b) {
        return a.name == b.name && a.value == b.value;
    }
};
using Properties = std::vector<Property>;

/// The value of the property with this name in any letter case, or null.
HANGTIME_API const std::string* find_property(const Properties& properties, std::string_view name);

/// An item of one of a level's lists.
struct LevelPart {
    enum class List : std::uint8_t {
        none,
        shapes,
        areas,
        platforms,
        springs,
        checkpoints,
        pickups
    };

    List list = List::none;
    std::uint32_t index = 0;
    std::uint32_t count = 1;  ///< Of items in a row, for a tile object with several shapes.

    friend bool operator==(const LevelPart&, const LevelPart&) = default;
};

/// What the whole of its world means to an object. See `link_rooms`.
struct ObjectLinks {
    std::vector<std::string> flags{};  ///< Those that it sets, or the one that it waits for.
    std::string room{};                ///< The `RoomInfo::id` of another room that it leads to.
    Vec2 to{};                         ///< Where the feet are put, in that room's tiles.
    bool is_destination = false;       ///< A door in another room leads to it.

    friend bool operator==(const ObjectLinks&, const ObjectLinks&) = default;
};

/// Something placed in a level editor: a door, a sign, one of the game's own enemies.
struct LevelObject {
    std::string name{};
    std::string kind{};   ///< Its class in Tiled, its entity identifier in LDtk.
    std::string layer{};  ///< The name of the layer that it is on.
    Shape shape{};        ///< In tiles. A point has one corner.
    Properties properties{};
    std::string id{};  ///< Its id in Tiled, its `iid` in LDtk; empty if it has none.
    /// What the reader took it for, as a mapping file spells that: "door", "solid", "scenery". If
    /// empty, as in a level made in code, `kind` says.
    std::string meaning{};
    LevelPart part{};  ///< What it is to a bare `Stage`, if anything.
    ObjectLinks links{};
};

/// The object that a property of type `object` refers to. Null if the reference is not set or
/// leads to another level.
HANGTIME_API const LevelObject* find_object(std::span<const LevelObject> objects,
                                            std::string_view id);

/// Sends a body that comes down on it, or walks into it, `height` tiles above its top.
struct Springboard {
    Box bounds{};
    double height = 5;
};

/// Taken by the first player to touch it, for good.
struct Pickup {
    Box bounds{};
    std::string name{};
    Properties properties{};
};

/// A change to one key of the tuning.
struct TuningOverride {
    std::string key{};
    double value = 0;
    bool scales = false;  ///< Multiplies the designer's value, instead of replacing it.
};

/// Wind, water or low gravity. It acts on a body whose middle is inside it. Where zones overlap
/// their pushes add up, and the overrides of the last that has any are used.
struct Zone {
    Shape shape{};
    Vec2 push{};  ///< Tiles/s, added to the body's own motion.
    std::vector<TuningOverride> overrides{};
};

namespace detail {

class ListIndex;

/// The properties of a level's tiles and solid objects. They are kept apart from the collision
/// data, in which tiles that play alike are merged.
struct TerrainProperties {
    struct Cell {
        std::int32_t row = 0;
        std::int32_t column = 0;
        std::uint32_t set = 0;  ///< An index in `sets`.
    };
    /// The tiles of one layer that have properties.
    struct Grid {
        Vec2 origin{};              ///< In tiles.
        Vec2 step{};                ///< Tiles to the next column and row.
        std::vector<Cell> cells{};  ///< By row, then column, then from back to front.
    };

    std::vector<Properties> sets{};
    std::vector<Grid> grids{};  ///< From back to front.
    /// The id of a shape or platform, and its index in `sets`; in order of id.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_id{};
};

}  // namespace detail

/// A place to play, as it is before play starts. (0, 0) is its bottom left corner.
struct HANGTIME_API Level {
    static constexpr std::size_t max_pickups = 10240;

    TileMap tiles{};
    ShapeWorld shapes{};  ///< All that is not on the grid.
    std::vector<Platform> platforms{};
    std::vector<Springboard> springs{};
    std::vector<Zone> zones{};
    Vec2 size{};          ///< In tiles.
    Vec2 spawn{};         ///< Where the feet start.
    Warnings warnings{};  ///< What had to be guessed while reading it.

    /// A player who touches one comes back at the middle of its bottom edge.
    std::vector<Box> checkpoints{};
    std::vector<Pickup> pickups{};
    std::vector<Box> camera_rooms{};  ///< For `CameraScene::rooms`.
    std::vector<LevelObject> objects{};
    Properties properties{};
    /// For `terrain_property`; null if there are none. Only a game's replay stores them.
    std::shared_ptr<const detail::TerrainProperties> terrain_properties{};
    /// Its name in a world, once `link_rooms` has filled in its objects' `links`; otherwise empty.
    std::string room{};

    /// Reads rows as `TileMap::from_rows` does, with the spawn at the bottom middle of `P`.
    static Result<Level> from_rows(std::span<const std::string_view> rows);
    static Result<Level> from_rows(std::initializer_list<std::string_view> rows);
};

/// The value of a property of the terrain at a contact with this level, such as `body.ground`, or
/// null. The name is in any letter case. An object's own value wins, then the frontmost tile's.
HANGTIME_API const std::string* terrain_property(const Level& level, const Contact& contact,
                                                 std::string_view name);

/// What a level's property `moves` says. It lists those of `wall`, `dash` and `strike` that the
/// level allows, as words or as a list. A level without it locks nothing.
struct LevelMoves {
    Moves locked{};                     ///< Those left out, for `Stage::from`.
    std::vector<std::string> listed{};  ///< The tuning must still enable these.
    Warnings warnings{};                ///< For words that are none of the three.
};

HANGTIME_API LevelMoves read_moves(const Level& level);

class Stage;

/// A level at the end of one tick, with its platforms where they then are. It costs nothing to
/// make, and the level must outlive it. One from `Stage::world_at` looks only at the platforms that
/// are near; one made from a level, which may have changed, tests the reach of each.
class HANGTIME_API LevelView final : public World {
public:
    /// A platform's surfaces have this id plus its index.
    static constexpr std::uint32_t first_platform_id = 1U << 30;

    LevelView(const Level& level, Ticks tick, int tick_rate)
        : level_{&level}, tick_{tick}, tick_rate_{tick_rate} {}
    /// With changes to its tiles, which must outlive it too.
    LevelView(const Level& level, Ticks tick, int tick_rate, const TileChanges& changes)
        : level_{&level}, changes_{&changes}, tick_{tick}, tick_rate_{tick_rate} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    const Surface* level_floor(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    friend class Stage;

    template <class Query>
    auto ask_tiles(const Query& query) const;
    template <class Visit>
    void each_platform(const Box& area, const Visit& visit) const;
    bool has_only_tiles() const;
    bool only_tiles_near(const Box& area) const;
    bool no_platform_near(const Box& area) const;
    bool solid_in_any_part(Vec2 point, Layers mask) const;

    const Level* level_;
    const TileChanges* changes_ = nullptr;
    std::shared_ptr<const detail::ListIndex> platforms_;  ///< May be null.
    Ticks tick_;
    int tick_rate_;
};

/// A command to change one cell.
struct TileEdit {
    Ticks tick = 0;  ///< The first tick that sees it: `state.tick + 1`.
    int x = 0;
    int y = 0;
    Tile tile = Tile::empty;

    friend bool operator==(const TileEdit&, const TileEdit&) = default;
};

/// A level whose tiles change during play, and can be put back. Stages made from `level()` see
/// each change at once.
class HANGTIME_API EditedLevel {
public:
    explicit EditedLevel(Level level);
    EditedLevel(EditedLevel&&) = default;
    EditedLevel& operator=(EditedLevel&&) = default;

    std::shared_ptr<const Level> level() const { return level_; }
    /// Those in force, oldest first.
    std::span<const TileEdit> edits() const { return edits_; }

    /// Returns false, changing nothing, for a cell outside the map, a tile that the map does not
    /// know, or a tick before that of the last edit.
    bool apply(const TileEdit& edit);
    /// Undoes the edits that came after this tick.
    void rewind(Ticks tick);

private:
    std::shared_ptr<Level> level_;
    std::vector<TileEdit> edits_;
    std::vector<Tile> replaced_;
};

}  // namespace hangtime
