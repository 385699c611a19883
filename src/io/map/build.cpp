// From a classified map to a `Level`: each layer's terrain, and the order of the work.
#include "io/map/build.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/doubts.hpp"
#include "io/map/interpreter.hpp"
#include "io/map/links.hpp"
#include "io/map/map.hpp"
#include "io/map/objects.hpp"
#include "io/map/report.hpp"
#include "io/map/terrain.hpp"

namespace hangtime::map {
namespace {

/// The inputs and outputs that all layers of one map share.
struct BuildContext {
    const Map& map;
    const Interpreter& interpreter;
    Scale scale;
    Terrain& terrain;
    ObjectBuilder& objects;
    PropertyCollector& collector;
    bool tile_shapes;

    TileInfo tile(std::uint32_t index) const {
        TileInfo info = map.tiles[index];
        if (!tile_shapes) info.shapes.clear();
        return info;
    }

    /// Whether a limit has been passed, so that there is no point in going on.
    bool overflowed() const { return terrain.overflowed() || objects.count() > max_objects; }
};

/// The collision of one tile, flipped one way, in one layer.
struct TileVariant {
    Classification classification{};
    std::vector<Piece> pieces{};  ///< In tiles from its cell's bottom left corner.
    std::optional<Tile> tile{};   ///< The same shapes as a grid tile, if they fit.
    bool fills_cell = false;
    Box cells{{}, {1, 1}};  ///< The cells that it covers, relative to its own.
    PropertyCollector::Set properties{};
    /// The row and column of each, if it is a thing whose cells join.
    std::vector<std::pair<std::int32_t, std::int32_t>> joined{};
};

/// Adds one layer's tiles and objects to the level.
class LayerBuilder {
public:
    LayerBuilder(const BuildContext& context, std::size_t index)
        : context_{context},
          index_{index},
          layer_{context.map.layers[index]},
          material_{
              context.objects.material({.layer = layer_.name, .properties = layer_.properties})} {
        const Vec2 corner = context.scale(layer_.offset);
        const double side = context.scale.tile_size;
        on_grid_ = layer_.cell_size == Vec2{side, side} &&
                   corner == Vec2{std::floor(corner.x), std::floor(corner.y)};
        grid_ = {corner, Vec2{layer_.cell_size.x, -layer_.cell_size.y} / side};
    }

    void build(std::span<PlacedObject> objects) && {
        for (const Cell& cell : layer_.cells) {
            if (context_.overflowed()) break;
            add_cell(cell);
        }
        for (auto& [key, variant] : variants_) {
            const Joins joins = joins_of(variant.classification.meaning);
            for (const Box& cells : merge_cells(std::move(variant.joined), joins)) {
                if (!context_.overflowed()) add_tile_object(key.first, variant, cells);
            }
        }
        add_blocks();
        context_.collector.add_grid(std::move(grid_));
        for (PlacedObject& object : objects) {
            if (!context_.overflowed()) add_object(object);
        }
    }

private:
    /// Full cells off the grid with one meaning and material, to be merged into boxes.
    struct Blocks {
        Piece like;
        std::vector<std::pair<std::int32_t, std::int32_t>> cells;
    };

    /// Where a corner of the layer's own grid is in the level.
    Vec2 corner_at(Vec2 cell) const {
        return context_.scale(layer_.offset +
                              Vec2{cell.x * layer_.cell_size.x, cell.y * layer_.cell_size.y});
    }
    Shape box_of(const Box& cells) const {
        return Shape::box(Box::around(corner_at(cells.min), corner_at(cells.max)));
    }

    /// A large tile that is a plain box becomes a tile in each of its cells, so that it joins its
    /// neighbours as they would. Anything else is one outline.
    void outline(TileVariant& variant, const TileInfo& tile, Flips flips) const {
        const Meaning meaning = variant.classification.meaning;
        const Vec2 size = layer_.cell_size;
        const auto pieces_in = [&](const Box& cells) {
            const Box pixels{{cells.min.x * size.x, cells.min.y * size.y},
                             {cells.max.x * size.x, cells.max.y * size.y}};
            variant.pieces =
                pieces_of(tile, variant.classification, frame_in_cell(tile, flips, {}, size),
                          frame_in(pixels, flips));
            variant.fills_cell = variant.pieces.size() == 1 && is_box(variant.pieces[0].shape) &&
                                 variant.pieces[0].shape.bounds() == Box{{}, size};
        };
        pieces_in(variant.cells);
        if (!tile.shapes.empty() && meaning != Meaning::ladder) return;

        const auto [cells, ambiguous] = footprint_of(tile, flips, size);
        if (variant.fills_cell &&
            cells.min == Vec2{std::floor(cells.min.x), std::floor(cells.min.y)}) {
            variant.cells = cells;
            if (meaning == Meaning::one_way) variant.cells.max.y = cells.min.y + 1;
        } else {
            pieces_in(cells);
        }
        if (!ambiguous) return;
        const auto by = [](Vec2 sides) {
            return format_number(sides.x) + " x " + format_number(sides.y);
        };
        context_.objects.warn("tiles of " + by(tile.size) + " pixels in layer " +
                              quote(layer_.name) + " are taken to fill " + by(cells.size()) +
                              " cells; give them collision shapes if that is wrong");
    }

    TileVariant& variant_for(const Cell& cell) {
        const auto [flip_x, flip_y, swap] = cell.flips;
        const auto [found, added] = variants_.try_emplace(
            {cell.tile, (flip_x ? 1 : 0) + (flip_y ? 2 : 0) + (swap ? 4 : 0)});
        TileVariant& variant = found->second;
        if (!added) return variant;
        variant.classification = context_.interpreter.of_tile(index_, cell.tile);
        const TileInfo tile = context_.tile(cell.tile);
        const Vec2 size = layer_.cell_size;
        const Meaning meaning = variant.classification.meaning;
        // Tiles that are only drawn describe the terrain under them, as over an IntGrid.
        const bool drawn_over = meaning == Meaning::scenery && layer_.type == LayerType::tiles &&
                                !context_.interpreter.is_scenery(index_);
        if (is_terrain(meaning) || drawn_over)
            variant.properties = context_.collector.of_tile(context_.map, layer_, cell.tile);
        if (!is_terrain(meaning)) {
            variant.cells = footprint_of(tile, cell.flips, size).cells;
            return variant;
        }
        outline(variant, tile, cell.flips);
        const Material material =
            context_.objects.material({{}, tile.kind, layer_.name, {}, tile.properties}, material_);
        for (Piece& piece : variant.pieces)
            piece.shape = scaled(piece.shape, {{0, size.y}, context_.scale.tile_size}, material);
        if (on_grid_) variant.tile = context_.terrain.tile_for(variant.pieces);
        return variant;
    }

    void add_cell(const Cell& cell) {
        TileVariant& variant = variant_for(cell);
        if (variant.classification.meaning == Meaning::scenery)
            return keep_properties(variant, cell.x, cell.y);
        const Vec2 at{1.0 * cell.x, 1.0 * cell.y};
        if (joins_of(variant.classification.meaning).down && variant.cells == Box{{}, {1, 1}}) {
            variant.joined.emplace_back(cell.y, cell.x);
            return;
        }
        if (!is_terrain(variant.classification.meaning))
            return add_tile_object(cell.tile, variant, variant.cells.moved(at));
        const Box cells = variant.cells.moved(at);
        context_.terrain.count_covered(cells.size().x * cells.size().y);
        if (context_.overflowed()) return;
        for (auto y = static_cast<std::int32_t>(cells.min.y); y < cells.max.y; ++y) {
            for (auto x = static_cast<std::int32_t>(cells.min.x); x < cells.max.x; ++x)
                put(variant, x, y);
        }
    }

    void add_tile_object(std::uint32_t index, const TileVariant& variant, const Box& cells) {
        const TileInfo& tile = context_.map.tiles[index];
        LevelObject object{{}, tile.kind, layer_.name, box_of(cells), tile.properties};
        object.meaning = meaning_name(variant.classification.meaning);
        Classification is = variant.classification;
        is.synonym = false;  // No game reads a tile as an object of its own.
        context_.objects.add(std::move(object), is);
    }

    void keep_properties(const TileVariant& variant, std::int32_t x, std::int32_t y) {
        if (variant.properties) grid_.cells.push_back({y, x, *variant.properties});
    }

    void add_piece(Piece piece, PropertyCollector::Set properties, Vec2 offset = {}) {
        const std::uint32_t before = context_.terrain.last_id();
        context_.terrain.add(std::move(piece), offset);
        // A hazard or a goal adds no surface.
        if (context_.terrain.last_id() != before)
            context_.collector.attach(properties, context_.terrain.last_id());
    }

    void put(const TileVariant& variant, std::int32_t x, std::int32_t y) {
        keep_properties(variant, x, y);
        const Vec2 corner = corner_at({1.0 * x, y + 1.0});
        if (variant.tile &&
            context_.terrain.put(std::round(corner.x), std::round(corner.y), *variant.tile))
            return;
        if (variant.fills_cell) {
            blocks_like(variant.pieces[0]).cells.emplace_back(y, x);
        } else {
            for (const Piece& piece : variant.pieces) add_piece(piece, variant.properties, corner);
        }
    }

    Blocks& blocks_like(const Piece& piece) {
        const auto [grip, bounce, conveyor] = piece.shape.material;
        const auto [found, added] = blocks_.try_emplace({piece.meaning, {grip, bounce, conveyor}});
        if (added) found->second.like = piece;
        return found->second;
    }

    void add_blocks() {
        for (auto& [kind, blocks] : blocks_) {
            const Meaning meaning = blocks.like.meaning;
            const Joins joins{meaning != Meaning::ladder, meaning != Meaning::one_way};
            for (const Box& cells : merge_cells(std::move(blocks.cells), joins)) {
                blocks.like.shape.points = box_of(cells).points;
                context_.terrain.add(blocks.like);
            }
        }
    }

    void add_object(PlacedObject& each) {
        const Object& object = *each.source;
        LevelObject& placed = each.object;
        placed.meaning = meaning_name(each.is.meaning);
        Classification bare = each.is;
        bare.meaning = bare.bare.value_or(bare.meaning);
        if (!is_terrain(bare.meaning)) return context_.objects.add(std::move(placed), bare);

        const Terrain& terrain = context_.terrain;
        const std::uint32_t shapes = terrain.last_id();
        const std::uint32_t areas = terrain.area_count();
        add_terrain(object, placed, bare);
        if (terrain.last_id() > shapes && (blocks(bare.meaning) || terrain.area_count() == areas))
            placed.part = {LevelPart::List::shapes, shapes, terrain.last_id() - shapes};
        else if (terrain.area_count() > areas)
            placed.part = {LevelPart::List::areas, areas, terrain.area_count() - areas};
        context_.objects.add(std::move(placed), bare);
    }

    void add_terrain(const Object& object, const LevelObject& placed,
                     const Classification& classification) {
        const PropertyCollector::Set own = context_.collector.add(object.properties, object.tags);
        // A point is a tile, and so is a hazard that was drawn as its path.
        if (placed.shape.points.size() < 2 ||
            (object.figure == Figure::polyline && placed.shape.closed))
            return add_piece({Shape::box(extent_of(placed.shape)), classification.meaning}, own);

        std::vector<Piece> pieces{{outline_of(object), classification.meaning}};
        const std::vector<Vec2>& at = object.points;
        const bool slope = classification.meaning == Meaning::slope_up ||
                           classification.meaning == Meaning::slope_down;
        if (at.size() == 4 && (object.tile || (slope && object.figure == Figure::rectangle))) {
            const Frame frame{at[0], at[1], at[2], at[3]};
            static const TileInfo plain;
            pieces = pieces_of(object.tile ? context_.tile(*object.tile) : plain, classification,
                               frame, frame);
        }
        const Material material = context_.objects.material(placed, material_);
        for (const Piece& piece : pieces)
            add_piece({scaled(piece.shape, context_.scale, material), piece.meaning}, own);
    }

    const BuildContext& context_;
    std::size_t index_;
    const Layer& layer_;
    Material material_;
    bool on_grid_ = false;
    std::map<std::pair<std::uint32_t, int>, TileVariant> variants_;
    std::map<std::pair<Meaning, std::array<double, 3>>, Blocks> blocks_;
    PropertyCollector::Grid grid_;
};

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

/// The objects of all layers, in order, with their paths and links.
std::vector<PlacedObject> place_objects(const Map& map, const LevelMapping& mapping,
                                        const Interpreter& interpreter, const Scale& scale) {
    std::vector<PlacedObject> all;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        for (const Object& object : layer.objects) {
            all.push_back({{object.name, object.kind, layer.name, scaled(outline_of(object), scale),
                            object.properties, object.id},
                           interpreter.of_object(i, object),
                           &layer,
                           &object});
        }
    }
    link_objects(all, map, mapping, scale, interpreter.lacks_goal());
    return all;
}

/// The objects as the world plays them.
std::vector<PlacedObject> as_linked(std::vector<PlacedObject> objects,
                                    std::span<const LinkedObject> linked) {
    for (PlacedObject& placed : objects) {
        const std::string& id = placed.object.id;
        auto link = std::ranges::lower_bound(linked, id, {}, &LinkedObject::id);
        for (; link != linked.end() && link->id == id; ++link) {
            if (link->bounds != placed.object.shape.bounds()) continue;
            if (link->is_portal && placed.is.meaning != Meaning::portal)
                placed.is = {Meaning::portal, "it joins two rooms"};
            settle_marker(placed);
        }
    }
    return objects;
}

/// A goal along one edge, which a body meets as it leaves the level or is stopped there.
void add_exit(LevelFile& file, Terrain& terrain, std::string_view edge) {
    if (edge.empty() || edge == "none") return;
    constexpr double inside = 0.25;
    const Vec2 size = file.level.size;
    Box strip = Box{{}, size}.grown(1);
    if (edge == "left" || edge == "right") strip = {{-1, 0}, {size.x + 1, 2 * size.y}};
    if (edge == "left") strip.max.x = inside;
    if (edge == "right") strip.min.x = size.x - inside;
    if (edge == "bottom") strip.max.y = inside;
    if (edge == "top") strip.min.y = size.y - inside;
    terrain.add({Shape::box(strip), Meaning::goal});
    LayerReport& report = file.layers.emplace_back();
    report.name = "the " + std::string{edge} + " edge";
    report.type = "objects";
    report.findings.push_back({Meaning::goal, 1, "it is the mapping's exit"});
}

}  // namespace

Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art,
                              RoomBuild* room) {
    RoomBuild alone;
    RoomBuild& whole = room != nullptr ? *room : alone;
    const Interpreter interpreter{map, mapping, whole.guess_ground, whole.least_goal_rank,
                                  room != nullptr};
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
    const std::string* draft = find_property(map.properties, draft_property);
    if (draft != nullptr && *draft != std::to_string(draft_version)) {
        return Problem{"it is a draft of version " + quote(*draft) +
                       ", which needs a newer Hangtime; this one reads version " +
                       std::to_string(draft_version)};
    }
    level.properties = map.properties;
    std::erase_if(level.properties,
                  [](const Property& property) { return property.name == draft_property; });
    level.warnings = map.warnings;

    std::vector<PlacedObject> placed = place_objects(map, mapping, interpreter, scale);
    if (with_art) file.art = make_art(map, scale, interpreter, placed);
    Terrain terrain{level.size};
    PropertyCollector collector;
    ObjectBuilder objects{level, collector};
    const BuildContext context{map,       interpreter,        scale, terrain, objects,
                               collector, mapping.tile_shapes};
    Warnings& shared = room != nullptr ? room->shared_warnings : level.warnings;
    shared.insert(shared.end(), interpreter.warnings().begin(), interpreter.warnings().end());
    const std::vector<PlacedObject> linked =
        whole.linked.empty() ? std::vector<PlacedObject>{} : as_linked(placed, whole.linked);
    whole.doubts =
        write_report(file, map, interpreter, linked.empty() ? placed : linked, scale, with_art);
    Doubts doubts;
    doubts.add(alone.doubts);
    for (const Problem& warning : doubts.warnings()) objects.warn(warning.message);
    std::span<PlacedObject> rest = placed;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        LayerBuilder{context, i}.build(rest.first(map.layers[i].objects.size()));
        rest = rest.subspan(map.layers[i].objects.size());
    }
    if (room == nullptr || interpreter.has(Meaning::spawn) || mapping.spawn)
        add_exit(file, terrain, mapping.exit);
    if (objects.count() > max_objects) {
        return Problem{"the level has more objects than the limit of " +
                       std::to_string(max_objects)};
    }
    if (const Result<> built = std::move(terrain).finish(level); !built) return built.error();
    level.terrain_properties = std::move(collector).finish();

    const std::optional<Box> hero = objects.finish(room != nullptr);
    const std::optional<Vec2> drawn = hero ? std::optional{hero->feet()} : std::nullopt;
    if (hero && mapping.tile_size == 0) check_hero_size(level, hero->size(), scale.tile_size);
    // The mapping counts from the corner of the cells, which does not move when an object does.
    const Vec2 corner = scale({map.bounds.min.x, map.bounds.max.y});
    choose_spawn(level, mapping.spawn ? std::optional{corner + *mapping.spawn} : drawn,
                 room != nullptr);
    whole.origin = scale.origin;
    whole.spawn_rank = mapping.spawn ? std::numeric_limits<int>::max() : objects.spawn_rank();
    whole.goal_rank = interpreter.goal_rank();
    whole.marks_ground = interpreter.marks_ground();
    if (!Box{}.grown(ShapeWorld::max_coordinate).contains(level.spawn))
        return Problem{"the spawn is not within a million tiles of the level"};
    return file;
}

}  // namespace hangtime::map
