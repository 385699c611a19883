#include "io/map/build.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>

#include "io/map/art.hpp"
#include "io/map/frame.hpp"
#include "io/map/free_spot.hpp"
#include "io/map/layer_builder.hpp"

namespace hangtime::map {
namespace {

std::string place_text(Vec2 point) {
    return format_number(point.x) + ", " + format_number(point.y);
}

/// The level's edges, in pixels. Scenery does not move those of an infinite map.
Box bounds_of(const Map& map, const Interpreter& interpreter) {
    if (!map.grows_by) return map.bounds;
    Box used = map.bounds;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        const auto [width, height] = layer.cell_size;
        for (const Cell& cell : layer.cells) {
            const auto [min, max] = footprint_of(map.tiles[cell.tile], cell.flips, layer.cell_size)
                                        .cells.moved({1.0 * cell.x, 1.0 * cell.y});
            const Box box =
                Box{{min.x * width, min.y * height}, {max.x * width, max.y * height}}.moved(
                    layer.offset);
            if (!used.contains(box) &&
                interpreter.of_tile(i, cell.tile).meaning != Meaning::scenery)
                used = used.joined(box);
        }
        for (const Object& object : layer.objects) {
            if (interpreter.of_object(i, object).meaning == Meaning::scenery) continue;
            for (const Vec2 point : object.points) used = used.joined({point, point});
        }
    }
    const auto in_whole_cells = [step = *map.grows_by](Vec2 pixels) {
        return Vec2{std::ceil(pixels.x / step.x) * step.x, std::ceil(pixels.y / step.y) * step.y};
    };
    return {map.bounds.min - in_whole_cells(map.bounds.min - used.min),
            map.bounds.max + in_whole_cells(used.max - map.bounds.max)};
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
    const Interpreter interpreter{map, mapping};
    const Box bounds = bounds_of(map, interpreter);
    const Scale scale{{bounds.min.x, bounds.max.y},
                      mapping.tile_size > 0 ? mapping.tile_size : map.grid};
    LevelFile file{.format = map.editor == Editor::ldtk ? "ldtk" : "tiled",
                   .tile_size = scale.tile_size,
                   .name = map.name,
                   .names = map.names};
    Level& level = file.level;
    level.size = bounds.size() / scale.tile_size;
    if (!(std::max(level.size.x, level.size.y) <= ShapeWorld::max_coordinate))
        return Problem{"the level is more than a million tiles across, which is the limit"};
    level.properties = map.properties;
    level.warnings = map.warnings;

    for (Problem& warning : interpreter.warnings()) level.warnings.push_back(std::move(warning));
    Terrain terrain{level.size};
    Fixtures fixtures{level, map};
    const Site site{map, interpreter, scale, terrain, fixtures};
    for (std::size_t i = 0; i < map.layers.size(); ++i) file.layers.push_back(build_layer(site, i));
    if (fixtures.count() > max_objects) {
        return Problem{"the level has more objects than the limit of " +
                       std::to_string(max_objects)};
    }
    if (const Result<> built = std::move(terrain).finish(level); !built) return built.error();

    const std::optional<Vec2> drawn = fixtures.take_spawn();
    // The mapping counts from the corner of the cells, which does not move when an object does.
    const Vec2 corner = scale({map.bounds.min.x, map.bounds.max.y});
    settle_spawn(level, mapping.spawn ? std::optional{corner + *mapping.spawn} : drawn);
    if (!Box{}.grown(ShapeWorld::max_coordinate).contains(level.spawn))
        return Problem{"the spawn is not within a million tiles of the level"};
    if (with_art) file.art = make_art(map, scale, interpreter);
    return file;
}

}  // namespace hangtime::map
