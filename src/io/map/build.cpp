// From a classified map to a `Level`: its objects, each layer's terrain, and the spawn.
#include "io/map/build.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/queries.hpp>

#include "io/map/interpreter.hpp"
#include "io/map/map.hpp"
#include "io/map/names.hpp"
#include "io/map/terrain.hpp"

namespace hangtime::map {
namespace {

/// Collects what `terrain_property` reads.
class PropertyCollector {
public:
    using Grid = detail::TerrainProperties::Grid;
    /// An index in `TerrainProperties::sets`; nothing for a thing without properties.
    using Set = std::optional<std::uint32_t>;

    /// Each tag becomes a property that is true.
    Set add(Properties properties, std::span<const std::string> tags = {}) {
        for (const std::string& tag : tags)
            properties.push_back({tag, "true", PropertyType::boolean});
        if (properties.empty()) return std::nullopt;
        all_.sets.push_back(std::move(properties));
        return static_cast<std::uint32_t>(all_.sets.size() - 1);
    }

    Set of_tile(const Map& map, const Layer& layer, std::uint32_t index) {
        const auto [known, added] = tiles_.try_emplace(index);
        if (!added) return known->second;
        const TileInfo& tile = map.tiles[index];
        Properties properties = tile.properties;
        if (layer.type == LayerType::values && !tile.kind.empty())
            properties.push_back({"identifier", tile.kind});
        return known->second = add(std::move(properties), tile.tags);
    }

    void attach(Set set, std::uint32_t surface_id) {
        if (set) all_.by_id.emplace_back(surface_id, *set);
    }

    void add_grid(Grid grid) {
        if (grid.cells.empty()) return;
        const auto before = [](const auto& a, const auto& b) {
            return std::pair{a.row, a.column} < std::pair{b.row, b.column};
        };
        if (!std::is_sorted(grid.cells.begin(), grid.cells.end(), before))
            std::stable_sort(grid.cells.begin(), grid.cells.end(), before);
        all_.grids.push_back(std::move(grid));
    }

    std::shared_ptr<const detail::TerrainProperties> finish() && {
        if (all_.grids.empty() && all_.by_id.empty()) return nullptr;
        std::sort(all_.by_id.begin(), all_.by_id.end());
        return std::make_shared<detail::TerrainProperties>(std::move(all_));
    }

private:
    detail::TerrainProperties all_;
    std::map<std::uint32_t, Set> tiles_;
};

/// Adds everything but terrain to a level, and reads the properties that the library knows.
class ObjectBuilder {
public:
    ObjectBuilder(Level& level, PropertyCollector& collector)
        : level_{level}, collector_{collector} {}

    /// Takes an object of any meaning but terrain.
    void add(LevelObject object, const Classification& classification);
    /// Only lists it, as for one that is terrain.
    void list(LevelObject object) { level_.objects.push_back(std::move(object)); }
    /// Skips a message that was already given.
    void warn(std::string message, bool unread = false);
    /// `grip`, `bounce` and `conveyor`, over those of `base`.
    Material material(const LevelObject& object, Material base = {});

    /// Orders the objects, and returns where the best spawn's feet are.
    std::optional<Vec2> finish();
    std::size_t count() const { return count_; }
    int spawn_rank() const { return spawn_ ? std::max(spawn_rank_, 1) : 0; }

private:
    double number(const LevelObject& object, std::string_view name, double fallback, Range range);
    void add_platform(const LevelObject& object);
    void order_objects();

    Level& level_;
    PropertyCollector& collector_;
    std::optional<std::size_t> spawn_;  ///< An index in `Level::objects`.
    int spawn_rank_ = 0;
    std::size_t equal_spawns_ = 0;
    std::size_t count_ = 0;
};

constexpr std::size_t max_warnings = 100;
constexpr double default_platform_speed = 2;  ///< Tiles per second.

std::string object_label(const LevelObject& object) {
    const std::string& name = object.name.empty() ? object.kind : object.name;
    return (name.empty() ? "something" : quote(name)) +
           (object.layer.empty() ? "" : " in layer " + quote(object.layer));
}

/// The bounds of a shape; for a point, a box of this size that stands on it.
Box extent_of(const Shape& shape, Vec2 size = {1, 1}) {
    const Box bounds = shape.bounds();
    if (bounds.size() == Vec2{}) return Box::standing_at(bounds.min, size);
    return bounds;
}

template <class List>
LevelPart last_of(const List& items, LevelPart::List list) {
    return {list, static_cast<std::uint32_t>(items.size() - 1)};
}

void ObjectBuilder::add(LevelObject object, const Classification& classification) {
    ++count_;
    const Box box = extent_of(object.shape);
    switch (classification.meaning) {
        case Meaning::spawn:
            if (spawn_ && classification.spawn_rank == spawn_rank_) ++equal_spawns_;
            if (spawn_ && classification.spawn_rank <= spawn_rank_) break;
            spawn_ = level_.objects.size();
            spawn_rank_ = classification.spawn_rank;
            equal_spawns_ = 1;
            break;
        case Meaning::pickup:
            if (level_.pickups.size() == Level::max_pickups) {
                warn("pickups past the limit of " + std::to_string(Level::max_pickups) +
                     " are kept as plain objects");
                break;
            }
            level_.pickups.push_back({box, object.name, object.properties});
            object.part = last_of(level_.pickups, LevelPart::List::pickups);
            break;
        case Meaning::spring:
            level_.springs.push_back({extent_of(object.shape, {1, 0.25}),
                                      number(object, "height", Springboard{}.height, {0, 1000})});
            object.part = last_of(level_.springs, LevelPart::List::springs);
            break;
        case Meaning::checkpoint:
            level_.checkpoints.push_back(box);
            object.part = last_of(level_.checkpoints, LevelPart::List::checkpoints);
            break;
        case Meaning::camera_room: level_.camera_rooms.push_back(box); break;
        case Meaning::moving_platform:
            add_platform(object);
            object.part = last_of(level_.platforms, LevelPart::List::platforms);
            break;
        default: break;
    }
    list(std::move(object));
}

/// Those that a bare `Stage` leaves to the game, and both ends of each reference, come first.
void ObjectBuilder::order_objects() {
    std::unordered_set<std::string> referred_to;
    add_targets(level_.properties, referred_to);
    for (const LevelObject& object : level_.objects) add_targets(object.properties, referred_to);
    std::vector<LevelObject> first;
    std::vector<LevelObject> rest;
    for (std::size_t i = 0; i < level_.objects.size(); ++i) {
        LevelObject& object = level_.objects[i];
        const bool used = object.part.list != LevelPart::List::none || i == spawn_ ||
                          object.meaning == meaning_name(Meaning::camera_room);
        const bool linked =
            referred_to.contains(object.id) ||
            std::any_of(object.properties.begin(), object.properties.end(), is_reference);
        (used && !linked ? rest : first).push_back(std::move(object));
    }
    std::move(rest.begin(), rest.end(), std::back_inserter(first));
    level_.objects = std::move(first);
}

void ObjectBuilder::add_platform(const LevelObject& object) {
    constexpr Range reach{-1e5, 1e5};
    PlatformPath path{{number(object, "dx", 0, reach), number(object, "dy", 0, reach)},
                      number(object, "speed", default_platform_speed, {0, 1e4})};
    if (path.offset == Vec2{} && !has_path(object.properties)) {
        warn(object_label(object) + " stays where it is; give it dx or dy, in tiles, or a path");
    } else if (find_property(object.properties, "speed") == nullptr) {
        warn(object_label(object) + " has no speed, so it moves at " + format_number(path.speed) +
             " tiles/s");
    }
    const Material surface = material(object);
    const std::optional<Classification> flag = flagged(object.properties);
    Shape shape =
        object.shape.points.size() < 2 ? Shape::box(extent_of(object.shape)) : object.shape;
    shape.material = surface;
    shape.one_way = flag && flag->meaning == Meaning::one_way;
    collector_.attach(
        collector_.add(object.properties),
        LevelView::first_platform_id + static_cast<std::uint32_t>(level_.platforms.size()));
    level_.platforms.emplace_back(std::move(shape), path);
}

Material ObjectBuilder::material(const LevelObject& object, Material base) {
    return {number(object, "grip", base.grip, {0, 100}),
            number(object, "bounce", base.bounce, {0, 1}),
            number(object, "conveyor", base.conveyor, {-1e4, 1e4})};
}

std::optional<Vec2> ObjectBuilder::finish() {
    std::optional<Vec2> feet;
    if (spawn_) feet = level_.objects[*spawn_].shape.bounds().feet();
    if (spawn_ && equal_spawns_ > 1) {
        warn("there are " + std::to_string(equal_spawns_) + " spawns; the first is used, " +
             object_label(level_.objects[*spawn_]));
    }
    order_objects();
    return feet;
}

double ObjectBuilder::number(const LevelObject& object, std::string_view name, double fallback,
                             Range range) {
    const std::string* text = find_property(object.properties, name);
    if (text == nullptr || text->empty()) return fallback;
    const auto is_it = [&](const Property& property) { return &property.value == text; };
    if (!is_literal(*std::find_if(object.properties.begin(), object.properties.end(), is_it))) {
        warn(object_label(object) + " has a " + std::string{name} +
                 " whose type is not a number; " + format_number(fallback) + " is used",
             true);
        return fallback;
    }
    const Result<double> value = parse_number(*text);
    if (value && *value >= range.min && *value <= range.max) return *value;
    warn(object_label(object) + " has " + std::string{name} + " = " + quote(*text) +
             ", which is not a number from " + format_number(range.min) + " to " +
             format_number(range.max) + "; " + format_number(fallback) + " is used",
         true);
    return fallback;
}

void ObjectBuilder::warn(std::string message, bool unread) {
    Warnings& all = level_.warnings;
    const auto same = [&](const Problem& known) { return known.message == message; };
    if (std::any_of(all.begin(), all.end(), same)) return;
    const bool first_unread = unread && std::ranges::none_of(all, &Problem::unread);
    if (all.size() >= max_warnings && !first_unread) message = "further warnings are not shown";
    if (std::none_of(all.begin(), all.end(), same))
        all.push_back({.message = std::move(message), .unread = unread});
}

/// The inputs and outputs that all layers of one map share.
struct BuildContext {
    const Map& map;
    const Interpreter& interpreter;
    Scale scale;
    Terrain& terrain;
    ObjectBuilder& objects;
    PropertyCollector& collector;

    /// Whether a limit has been passed, so that there is no point in going on.
    bool overflowed() const { return terrain.overflowed() || objects.count() > max_objects; }
};

constexpr std::size_t max_findings = 64;

/// The collision of one tile, flipped one way, in one layer.
struct TileVariant {
    Classification classification{};
    std::size_t count = 0;
    std::vector<Piece> pieces{};  ///< In tiles from its cell's bottom left corner.
    std::optional<Tile> tile{};   ///< The same shapes as a grid tile, if they fit.
    bool fills_cell = false;
    Box cells{{}, {1, 1}};  ///< The cells that it covers, relative to its own.
    PropertyCollector::Set properties{};
    /// The row and column of each, if it is a thing whose cells join.
    std::vector<std::pair<std::int32_t, std::int32_t>> joined{};
};

/// Adds one layer's tiles and objects to the level, and reports what they were taken to mean.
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

    LayerReport build() && {
        for (const std::string& group : layer_.groups) report_.name += group + " > ";
        report_.name += layer_.name;
        report_.type = std::array{"tiles", "values", "objects",
                                  "image"}[static_cast<std::size_t>(layer_.type)];
        for (const Cell& cell : layer_.cells) {
            if (context_.overflowed()) break;
            add_cell(cell);
        }
        for (auto& [key, variant] : variants_) {
            record(variant.classification, variant.count);
            const Joins joins = joins_of(variant.classification.meaning);
            for (const Box& cells : merge_cells(std::move(variant.joined), joins)) {
                if (!context_.overflowed()) add_tile_object(key.first, variant, cells);
            }
        }
        add_blocks();
        context_.collector.add_grid(std::move(grid_));
        for (const Object& object : layer_.objects) {
            if (!context_.overflowed()) add_object(object);
        }
        return std::move(report_);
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
            variant.pieces = pieces_of(tile, meaning, frame_in_cell(tile, flips, {}, size),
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
        const TileInfo& tile = context_.map.tiles[cell.tile];
        const Vec2 size = layer_.cell_size;
        const Meaning meaning = variant.classification.meaning;
        if (variant.classification.doubtful) {
            const std::string name = tile.kind.empty() ? "water" : tile.kind;
            context_.objects.warn(quote(name) + " in layer " + quote(layer_.name) +
                                  " is taken for a hazard, which is doubtful; in a mapping file, "
                                  "make it \"hazard\", \"scenery\", or \"water\" to swim in");
        }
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
        ++variant.count;
        if (variant.classification.meaning == Meaning::scenery)
            return keep_properties(variant, cell.x, cell.y);
        const Vec2 at{1.0 * cell.x, 1.0 * cell.y};
        if (joins_of(variant.classification.meaning).down && variant.cells == Box{{}, {1, 1}})
            return variant.joined.push_back({cell.y, cell.x});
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
        context_.objects.add(std::move(object), variant.classification);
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

    /// LDtk gives a point as a cell, `cx` and `cy`. This adds it in tiles, as `x` and `y`: a
    /// waypoint is the middle of its cell, and a portal's destination the bottom middle.
    void add_points(Properties& properties) const {
        const std::size_t count = properties.size();
        for (std::size_t i = 0; i + 1 < count; ++i) {
            if (!properties[i].name.ends_with("cx") && !properties[i].name.ends_with("cy"))
                continue;
            const std::string name = properties[i].name.substr(0, properties[i].name.size() - 2);
            const std::string field = lower_case(name.substr(0, name.find('.') + 1));
            const std::size_t x = properties[i].name.back() == 'x' ? i : i + 1;
            const std::size_t y = x == i ? i + 1 : i;
            if ((field != "path." && field != "to.") || properties[x].name != name + "cx" ||
                properties[y].name != name + "cy")
                continue;
            const Result<double> column = parse_number(properties[x].value);
            const Result<double> row = parse_number(properties[y].value);
            if (!column || !row) continue;
            const Vec2 point = corner_at({*column + 0.5, *row + (field == "to." ? 1 : 0.5)});
            properties.push_back({name + 'x', format_number(point.x), PropertyType::number});
            properties.push_back({name + 'y', format_number(point.y), PropertyType::number});
        }
    }

    void add_object(const Object& object) {
        const Classification bare = context_.interpreter.of_object(index_, object);
        const Classification played = context_.interpreter.in_play(index_, object, bare);
        record(played, 1);
        Shape outline = outline_of(object);
        LevelObject placed{object.name,       object.kind,
                           layer_.name,       scaled(outline, context_.scale),
                           object.properties, object.id};
        placed.meaning = meaning_name(played.meaning);
        if (played.meaning != Meaning::scenery) add_points(placed.properties);
        if (!is_terrain(bare.meaning)) return context_.objects.add(std::move(placed), bare);

        const Terrain& terrain = context_.terrain;
        const std::uint32_t shapes = terrain.last_id();
        const std::uint32_t areas = terrain.area_count();
        add_terrain(object, placed, std::move(outline), bare);
        if (terrain.last_id() > shapes && (blocks(bare.meaning) || terrain.area_count() == areas))
            placed.part = {LevelPart::List::shapes, shapes, terrain.last_id() - shapes};
        else if (terrain.area_count() > areas)
            placed.part = {LevelPart::List::areas, areas, terrain.area_count() - areas};
        context_.objects.list(std::move(placed));
    }

    void add_terrain(const Object& object, const LevelObject& placed, Shape outline,
                     const Classification& classification) {
        const PropertyCollector::Set own = context_.collector.add(object.properties, object.tags);
        if (placed.shape.points.size() < 2)
            return add_piece({Shape::box(extent_of(placed.shape)), classification.meaning}, own);

        std::vector<Piece> pieces{{std::move(outline), classification.meaning}};
        const std::vector<Vec2>& at = object.points;
        const bool slope = classification.meaning == Meaning::slope_up ||
                           classification.meaning == Meaning::slope_down;
        if (at.size() == 4 && (object.tile || (slope && object.figure == Figure::rectangle))) {
            const Frame frame{at[0], at[1], at[2], at[3]};
            static const TileInfo plain;
            pieces = pieces_of(object.tile ? context_.map.tiles[*object.tile] : plain,
                               classification.meaning, frame, frame);
        }
        const Material material = context_.objects.material(placed, material_);
        for (const Piece& piece : pieces)
            add_piece({scaled(piece.shape, context_.scale, material), piece.meaning}, own);
    }

    void record(const Classification& classification, std::size_t count) {
        std::vector<Finding>& all = report_.findings;
        for (const std::string& why : {classification.why, std::string{"other reasons"}}) {
            const auto same = std::find_if(all.begin(), all.end(), [&](const Finding& known) {
                return known.meaning == classification.meaning && known.why == why;
            });
            if (same != all.end()) {
                same->count += count;
                return;
            }
            if (all.size() < max_findings)
                return all.push_back({classification.meaning, count, why});
        }
        all.push_back({classification.meaning, count, "other reasons"});
    }

    const BuildContext& context_;
    std::size_t index_;
    const Layer& layer_;
    Material material_;
    bool on_grid_ = false;
    std::map<std::pair<std::uint32_t, int>, TileVariant> variants_;
    std::map<std::pair<Meaning, std::array<double, 3>>, Blocks> blocks_;
    PropertyCollector::Grid grid_;
    LayerReport report_;
};

constexpr Vec2 standing_size{0.75, 1};
constexpr double min_floor_normal_y = 0.7;  ///< Slopes up to about 45 degrees.
constexpr double floor_spacing = 0.25;      ///< Tiles below a surface at which the next ray starts.
constexpr double rounding_tolerance = 1e-10;  ///< Tiles.
/// These limit the search in a huge level that has nowhere to stand.
constexpr double max_columns = 4096;
constexpr int max_floors_tried = 20000;

/// The heights of the floors that a ray down the whole level hits, the lowest first.
std::vector<double> floors_at(const World& world, double x, double top, int& budget) {
    std::vector<double> floors;
    for (double y = top; y > -1 && budget > 0; --budget) {
        const std::optional<Hit> hit = ray_cast(world, {x, y}, {0, -1 - y});
        if (!hit) break;
        y = math::lerp(y, -1, hit->fraction);
        if (hit->contact.normal.y > min_floor_normal_y) floors.push_back(y);
        y -= floor_spacing;
    }
    return {floors.rbegin(), floors.rend()};
}

/// Where a body lands from just above this point of a floor, if it is safe there.
std::optional<Vec2> stand_on(const World& world, Vec2 floor) {
    Vec2 feet = floor;
    if (overlaps(world, Box::standing_at(feet, standing_size))) {
        const auto hit =
            box_cast(world, Box::standing_at(floor + Vec2{0, 0.5}, standing_size), {0, -0.5});
        if (!hit) return std::nullopt;
        feet.y += 0.5 * (1 - hit->fraction);
    }
    // Ray casts are a rounding error off, and whole numbers read better.
    if (std::abs(feet.y - std::round(feet.y)) < rounding_tolerance) feet.y = std::round(feet.y);
    const Box body = Box::standing_at(feet, standing_size);
    if (overlaps(world, body)) return std::nullopt;
    for (const Sensor& sensor : sensors_in(world, body)) {
        if (sensor.kind == SensorKind::hazard || sensor.kind == SensorKind::goal)
            return std::nullopt;
    }
    return feet;
}

/// Where a body of the default size can stand safely: the leftmost such place and then the lowest,
/// and one with room to move if there is any.
std::optional<Vec2> find_free_spot(const Level& level) {
    const LevelView world{level, 0, 60};
    const double stride = std::max(std::ceil(level.size.x / max_columns), 1.0);
    std::optional<Vec2> cramped;
    int budget = max_floors_tried;
    for (int column = 0; column * stride < level.size.x && budget > 0; ++column) {
        const double x = column * stride + 0.5;
        for (const double y : floors_at(world, x, level.size.y + 1, budget)) {
            const std::optional<Vec2> feet = stand_on(world, {x, y});
            if (!feet) continue;
            const bool inside = feet->y + standing_size.y <= level.size.y;
            if (inside && !overlaps(world, {*feet + Vec2{-0.375, 0.6}, *feet + Vec2{2, 2}}))
                return feet;
            // The roof of the level is the last resort.
            if (!cramped || (inside && cramped->y + standing_size.y > level.size.y)) cramped = feet;
        }
    }
    return cramped;
}

std::string position_text(Vec2 point) {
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

void choose_spawn(Level& level, std::optional<Vec2> given) {
    if (given) {
        level.spawn = *given;
        if (!Box{{}, level.size}.contains(*given))
            level.warnings.push_back(
                {"the spawn is outside the level, at " + position_text(*given)});
        return;
    }
    const std::optional<Vec2> spot = find_free_spot(level);
    level.spawn = spot.value_or(level.size / 2);
    level.warnings.push_back({"there is no spawn (an object of class 'Player'); starting " +
                              std::string{spot ? "on the ground" : "in the centre"} + ", at " +
                              position_text(level.spawn)});
}

}  // namespace

Result<> add_objects(Level& level, std::vector<LevelObject> objects) {
    PropertyCollector collector;
    ObjectBuilder builder{level, collector};
    std::vector<SensorArea> hazards;
    for (LevelObject& object : objects) {
        const Meaning meaning = meaning_named(object.meaning).value_or(Meaning::scenery);
        if (meaning == Meaning::hazard) {
            hazards.push_back({object.shape, SensorKind::hazard});
            object.part = last_of(hazards, LevelPart::List::areas);
        }
        builder.add(std::move(object), {meaning == Meaning::spawn ? Meaning::scenery : meaning});
    }
    builder.finish();
    level.terrain_properties = std::move(collector).finish();
    if (hazards.empty()) return {};
    Result<ShapeWorld> shapes = ShapeWorld::from({}, std::move(hazards));
    if (!shapes) return shapes.error();
    level.shapes = std::move(*shapes);
    return {};
}

Result<LevelFile> build_level(const Map& map, const LevelMapping& mapping, bool with_art,
                              RoomBuild* room) {
    const Interpreter interpreter{map, mapping, room == nullptr || room->guess_ground};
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

    Warnings& shared = room != nullptr ? room->shared_warnings : level.warnings;
    for (Problem& warning : interpreter.warnings()) shared.push_back(std::move(warning));
    Terrain terrain{level.size};
    PropertyCollector collector;
    ObjectBuilder objects{level, collector};
    const BuildContext context{map, interpreter, scale, terrain, objects, collector};
    for (std::size_t i = 0; i < map.layers.size(); ++i)
        file.layers.push_back(LayerBuilder{context, i}.build());
    if (objects.count() > max_objects) {
        return Problem{"the level has more objects than the limit of " +
                       std::to_string(max_objects)};
    }
    if (const Result<> built = std::move(terrain).finish(level); !built) return built.error();
    level.terrain_properties = std::move(collector).finish();

    const std::optional<Vec2> drawn = objects.finish();
    // The mapping counts from the corner of the cells, which does not move when an object does.
    const Vec2 corner = scale({map.bounds.min.x, map.bounds.max.y});
    choose_spawn(level, mapping.spawn ? std::optional{corner + *mapping.spawn} : drawn);
    if (room != nullptr) {
        if (!mapping.spawn && !drawn) level.warnings.pop_back();  // only a world needs a spawn
        room->origin = scale.origin;
        room->spawn_rank = mapping.spawn ? std::numeric_limits<int>::max() : objects.spawn_rank();
        room->marks_ground = interpreter.marks_ground();
    }
    if (!Box{}.grown(ShapeWorld::max_coordinate).contains(level.spawn))
        return Problem{"the spawn is not within a million tiles of the level"};
    if (with_art) file.art = make_art(map, scale, interpreter);
    return file;
}

}  // namespace hangtime::map
