#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/stage/level_object.hpp>
#include <hangtime/world/platform.hpp>
#include <hangtime/world/shape_world.hpp>
#include <hangtime/world/tile_map.hpp>

namespace hangtime {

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

/// A place to play, as it is before play starts. (0, 0) is its bottom left corner.
struct Level {
    static constexpr std::size_t max_pickups = 1024;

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

    /// Reads rows as `TileMap::from_rows` does, with the spawn at the bottom middle of `P`.
    static Result<Level> from_rows(std::span<const std::string_view> rows);
    static Result<Level> from_rows(std::initializer_list<std::string_view> rows);
};

/// What a level's property `moves` says. It lists those of `wall`, `dash` and `strike` that the
/// level allows, as words or as a list. A level without it locks nothing.
struct LevelMoves {
    Moves locked{};                     ///< Those left out, for `Stage::from`.
    std::vector<std::string> listed{};  ///< The tuning must still enable these.
    Warnings warnings{};                ///< For words that are none of the three.
};

LevelMoves read_moves(const Level& level);

}  // namespace hangtime
