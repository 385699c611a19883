#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/queries.hpp>

#include "base/inlining.hpp"
#include "stage/list_index.hpp"

namespace hangtime {

const std::string* find_property(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (property.name.size() == name.size() && lower_case(property.name) == lower_case(name))
            return &property.value;
    }
    return nullptr;
}

const LevelObject* find_object(std::span<const LevelObject> objects, std::string_view id) {
    for (const LevelObject& object : objects) {
        if (!id.empty() && object.id == id) return &object;
    }
    return nullptr;
}

namespace {

/// The first free spot on the ground from the left, with head room; failing that, the centre.
Vec2 guess_spawn(const TileMap& tiles) {
    for (int x = 0; x < tiles.width(); ++x) {
        for (int y = 1; y < tiles.height(); ++y) {
            const Tile below = tiles.at(x, y - 1);
            const bool ground = below == Tile::solid || below == Tile::one_way;
            if (ground && tiles.at(x, y) == Tile::empty) return {x + 0.5, y + 0.0};
        }
    }
    return {tiles.width() / 2.0, tiles.height() / 2.0};
}

struct MoveGroup {
    std::string_view name;
    Moves moves;
};

constexpr std::array lockable_groups{MoveGroup{"wall", {Move::wall_slide, Move::wall_jump}},
                                     MoveGroup{"dash", Move::dash},
                                     MoveGroup{"strike", Move::strike}};

/// The text of `moves`, or of its items if it is a list.
std::optional<std::string> moves_text(const Properties& properties) {
    if (const std::string* text = find_property(properties, "moves")) return *text;
    std::optional<std::string> items;
    for (std::size_t i = 0;
         const std::string* item = find_property(properties, "moves." + std::to_string(i)); ++i)
        items = items.value_or("") + ' ' + *item;
    return items;
}

/// Tiles inside a surface at which its cell is looked up. It is more than a contact's error.
constexpr double terrain_probe_depth = 1e-3;

/// A point just inside the terrain. At the end of a ledge a contact is on the border of two cells,
/// so this moves to the side on which the surface goes on.
Vec2 point_under(const Level& level, const Contact& contact) {
    const Vec2 out = contact.normal * terrain_probe_depth;
    const Vec2 aside = Vec2{out.y, -out.x} * 2;
    const Vec2 above = contact.point + aside + out;
    const bool goes_on =
        ray_cast(level.tiles, above, out * -2) || ray_cast(level.shapes, above, out * -2);
    return (goes_on ? contact.point + aside : contact.point - aside) - out;
}

using PropertyCell = detail::TerrainProperties::Cell;

std::span<const PropertyCell> cells_at(const detail::TerrainProperties::Grid& grid, Vec2 point) {
    const std::pair place{std::floor((point.y - grid.origin.y) / grid.step.y),
                          std::floor((point.x - grid.origin.x) / grid.step.x)};
    const auto place_of = [](const PropertyCell& cell) {
        return std::pair<double, double>{cell.row, cell.column};
    };
    const auto first =
        std::partition_point(grid.cells.begin(), grid.cells.end(),
                             [&](const PropertyCell& cell) { return place_of(cell) < place; });
    const auto last = std::find_if(
        first, grid.cells.end(), [&](const PropertyCell& cell) { return place_of(cell) != place; });
    return {grid.cells.data() + (first - grid.cells.begin()),
            static_cast<std::size_t>(last - first)};
}

}  // namespace

const std::string* terrain_property(const Level& level, const Contact& contact,
                                    std::string_view name) {
    if (!level.terrain_properties || contact.normal == Vec2{}) return nullptr;
    const auto& [sets, grids, by_id] = *level.terrain_properties;
    const auto own = std::lower_bound(by_id.begin(), by_id.end(), std::pair{contact.id, 0U});
    if (own != by_id.end() && own->first == contact.id) {
        if (const std::string* value = find_property(sets[own->second], name)) return value;
    }
    if (contact.id >= LevelView::first_platform_id) return nullptr;

    const Vec2 point = point_under(level, contact);
    for (std::size_t grid = grids.size(); grid-- > 0;) {
        const std::span<const PropertyCell> cells = cells_at(grids[grid], point);
        for (std::size_t cell = cells.size(); cell-- > 0;) {
            if (const std::string* value = find_property(sets[cells[cell].set], name)) return value;
        }
    }
    return nullptr;
}

LevelMoves read_moves(const Level& level) {
    const std::optional<std::string> text = moves_text(level.properties);
    LevelMoves moves;
    if (!text) return moves;
    for (const MoveGroup& group : lockable_groups) moves.locked = moves.locked | group.moves;

    for (const std::string& word : detail::split_words(*text)) {
        const auto group = std::find_if(lockable_groups.begin(), lockable_groups.end(),
                                        [&](const MoveGroup& known) { return known.name == word; });
        if (group == lockable_groups.end()) {
            moves.warnings.push_back({.message = "the move " + detail::quote(word, 40) +
                                                 " is none of wall, dash, strike",
                                      .key = "moves",
                                      .unread = true});
            continue;
        }
        moves.locked = moves.locked - group->moves;
        moves.listed.push_back(word);
    }
    return moves;
}

Result<Level> Level::from_rows(std::initializer_list<std::string_view> rows) {
    return from_rows(std::span{rows.begin(), rows.size()});
}

Result<Level> Level::from_rows(std::span<const std::string_view> rows) {
    Result<TileMap> tiles = TileMap::from_rows(rows);
    if (!tiles) return tiles.error();
    Level level{std::move(tiles).value()};
    level.size = {level.tiles.width() + 0.0, level.tiles.height() + 0.0};

    std::optional<Vec2> spawn;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::size_t column = rows[row].find_first_of("Pp");
        if (column == std::string_view::npos) continue;
        if ((spawn || column != rows[row].find_last_of("Pp")) && level.warnings.empty()) {
            level.warnings.push_back(
                {.message = "there is more than one spawn (P); the first is used",
                 .line = static_cast<int>(row + 1)});
        }
        if (!spawn)
            spawn = {static_cast<double>(column) + 0.5, static_cast<double>(rows.size() - 1 - row)};
    }
    level.spawn = spawn ? *spawn : guess_spawn(level.tiles);
    if (!spawn) {
        level.warnings.push_back({"there is no spawn (P); starting at " +
                                  format_number(level.spawn.x) + ", " +
                                  format_number(level.spawn.y)});
    }
    return level;
}

template <class Query>
auto LevelView::ask_tiles(const Query& query) const {
    if (changes_ == nullptr || changes_->empty()) return query(level_->tiles);
    return query(TileMapView{level_->tiles, *changes_});
}

/// Calls `visit(index)`, in order, for each platform that may ever touch the area.
template <class Visit>
void LevelView::each_platform(const Box& area, const Visit& visit) const {
    if (platforms_) return platforms_->each(level_->platforms, area, visit);
    for (std::uint32_t i = 0; i < level_->platforms.size(); ++i) visit(i);
}

inline bool LevelView::has_only_tiles() const {
    return changes_ == nullptr && level_->shapes.empty() && level_->platforms.empty();
}

void LevelView::gather(const Box& area, SurfaceList& surfaces) const {
    ask_tiles([&](const auto& tiles) { tiles.gather(area, surfaces); });
    if (!level_->shapes.empty()) level_->shapes.gather(area, surfaces);
    each_platform(area, [&](std::uint32_t i) {
        level_->platforms[i].gather(tick_, tick_rate_, first_platform_id + i, area, surfaces);
    });
}

bool LevelView::solid_at(Vec2 point, Layers mask) const {
    if (has_only_tiles()) return level_->tiles.solid_at(point, mask);
    return solid_in_any_part(point, mask);
}

HANGTIME_NOINLINE bool LevelView::solid_in_any_part(Vec2 point, Layers mask) const {
    bool solid = ask_tiles([&](const auto& tiles) { return tiles.solid_at(point, mask); }) ||
                 (!level_->shapes.empty() && level_->shapes.solid_at(point, mask));
    each_platform({point, point}, [&](std::uint32_t i) {
        solid = solid || level_->platforms[i].solid_at(tick_, tick_rate_, point, mask);
    });
    return solid;
}

/// Whether no shape and no platform is ever in the area.
inline bool LevelView::only_tiles_near(const Box& area) const {
    if (!level_->shapes.empty() && !level_->shapes.surely_empty(area)) return false;
    return level_->platforms.empty() || no_platform_near(area);
}

HANGTIME_NOINLINE bool LevelView::no_platform_near(const Box& area) const {
    bool none = true;
    each_platform(
        area, [&](std::uint32_t i) { none = none && !level_->platforms[i].reach().touches(area); });
    return none;
}

bool LevelView::surely_empty(const Box& area) const {
    if (has_only_tiles()) return level_->tiles.surely_empty(area);
    return ask_tiles([&](const auto& tiles) { return tiles.surely_empty(area); }) &&
           only_tiles_near(area);
}

const Surface* LevelView::level_floor(const Box& area) const {
    if (has_only_tiles()) return level_->tiles.level_floor(area);
    if (changes_ != nullptr && !changes_->empty()) return nullptr;
    const Surface* floor = level_->tiles.level_floor(area);
    return floor != nullptr && only_tiles_near(area) ? floor : nullptr;
}

void LevelView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    ask_tiles([&](const auto& tiles) { tiles.sense(area, mask, sensors); });
    if (!level_->shapes.empty()) level_->shapes.sense(area, mask, sensors);
}

EditedLevel::EditedLevel(Level level) : level_{std::make_shared<Level>(std::move(level))} {}

bool EditedLevel::apply(const TileEdit& edit) {
    if (!edits_.empty() && edit.tick < edits_.back().tick) return false;
    const Tile old = level_->tiles.at(edit.x, edit.y);
    if (!level_->tiles.set(edit.x, edit.y, edit.tile)) return false;
    edits_.push_back(edit);
    replaced_.push_back(old);
    return true;
}

void EditedLevel::rewind(Ticks tick) {
    while (!edits_.empty() && edits_.back().tick > tick) {
        level_->tiles.set(edits_.back().x, edits_.back().y, replaced_.back());
        edits_.pop_back();
        replaced_.pop_back();
    }
}

}  // namespace hangtime
