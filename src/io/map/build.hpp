#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "io/map/interpreter.hpp"
#include "io/map/links.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"

namespace hangtime::map {

/// An object that the world links to another room, or from one.
struct LinkedObject {
    std::string id{};
    Box bounds{};
    bool is_portal = false;
};

/// What building a map needs to know, and finds out, when it is one room of a world.
struct RoomBuild {
    bool guess_ground = true;  ///< Whether a fallback may be used if nothing is marked as solid.
    int least_goal_rank = 0;   ///< Another room has a goal this sure, so no lesser end is one.
    std::vector<LinkedObject> linked{};  ///< Sorted by id. They change only the report.

    Vec2 origin{};              ///< The level's bottom left corner, in the map's pixels.
    int spawn_rank = 0;         ///< Of its best spawn; 0 if it has none.
    int goal_rank = 0;          ///< Of its surest goal.
    bool marks_ground = false;  ///< Whether something is solid without a fallback.
    /// Warnings that hold for the world only if every room has them, and so are left out of its
    /// own.
    Warnings shared_warnings{};
    std::vector<Decision> doubts{};  ///< Those that need a warning, which the room is not given.

    RoomBuild inputs() const { return {guess_ground, least_goal_rank, linked}; }
};

/// Builds the level from a map. Fills in all of the result but `sources`; problems name no file.
Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art,
                              RoomBuild* room = nullptr);

/// The pictures of a map's visible layers, in the level's coordinates. `objects` tell which change
/// in play.
LevelArt make_art(const Map& map, const Scale& scale, const Interpreter& interpreter,
                  std::span<const PlacedObject> objects = {});

/// Sets the spawn of a level that is otherwise complete. With none given, it looks for a free spot.
/// A room of a world needs no spawn, and may have another room below it.
void choose_spawn(Level& level, std::optional<Vec2> given, bool is_room);
/// Warns if a spawn of this size, in tiles, suggests a grid that is finer than the hero.
void check_hero_size(Level& level, Vec2 size, double tile_size);

/// Adds objects, each with its `meaning` set, to a level that has only tiles. Of those that are
/// terrain, only hazards are built.
Result<> add_objects(Level& level, std::vector<LevelObject> objects);

}  // namespace hangtime::map
