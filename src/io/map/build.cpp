#include "io/map/build.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>

#include "io/map/art.hpp"
#include "io/map/free_spot.hpp"
#include "io/map/layer_builder.hpp"

namespace hangtime::map {
namespace {

std::string place_text(Vec2 point) {
    return format_number(point.x) + ", " + format_number(point.y);
}

void settle_spawn(Level& level, std::optional<Vec2> given) {
    if (given) {
        level.spawn = *given;
        if (!Box{{}, level.size}.contains(*given))
            level.warnings.push_back({"the spawn is outside the level, at " + place_text(*given)});
        return;
    }
    const std::optional<Vec2> spot = find_free_spot(level);
    level.spawn = spot.value_or(level.size / 2);
    level.warnings.push_back({"there is no spawn (an object of class 'Player'); starting " +
                              std::string{spot ? "on the ground" : "in the centre"} + ", at " +
                              place_text(level.spawn)});
}

}  // namespace

Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art) {
    const Scale scale{{map.bounds.min.x, map.bounds.max.y},
                      mapping.tile_size > 0 ? mapping.tile_size : map.grid};
    LevelFile file{.format = map.editor == Editor::ldtk ? "ldtk" : "tiled",
                   .tile_size = scale.tile_size,
                   .name = map.name,
                   .names = map.names};
    Level& level = file.level;
    level.size = map.bounds.size() / scale.tile_size;
    if (!(std::max(level.size.x, level.size.y) <= ShapeWorld::max_coordinate))
        return Problem{"the level is more than a million tiles across, which is the limit"};
    level.properties = map.properties;
    level.warnings = map.warnings;

    const Interpreter interpreter{map, mapping};
    for (Problem& warning : interpreter.warnings()) level.warnings.push_back(std::move(warning));
    Terrain terrain{level.size};
    Fixtures fixtures{level};
    const Site site{map, interpreter, scale, terrain, fixtures};
    for (std::size_t i = 0; i < map.layers.size(); ++i) file.layers.push_back(build_layer(site, i));
    if (fixtures.count() > max_objects) {
        return Problem{"the level has more objects than the limit of " +
                       std::to_string(max_objects)};
    }
    if (const Result<> built = std::move(terrain).finish(level); !built) return built.error();

    const std::optional<Vec2> drawn = fixtures.take_spawn();
    settle_spawn(level, mapping.spawn ? mapping.spawn : drawn);
    if (!Box{}.grown(ShapeWorld::max_coordinate).contains(level.spawn))
        return Problem{"the spawn is not within a million tiles of the level"};
    if (with_art) file.art = make_art(map, scale);
    return file;
}

}  // namespace hangtime::map
