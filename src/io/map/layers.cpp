// The role of each layer: from its own labels, and then from the layers beside it.
#include "io/map/layers.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace hangtime::map {
namespace {

Role role_from_name(const Layer& layer, std::string_view name, const Hint& hint) {
    Role role{hint.topic, {hint.meaning, "it is in " + quote(name), Doubt::none, hint.rank}};
    Classification& suggests = role.suggests;
    suggests.synonym = hint.synonym;
    if (hint.topic == Topic::platform) suggests.meaning = Meaning::solid;
    if (hint.topic == Topic::picture) role.topic = Topic::backdrop;
    if (hint.topic == Topic::water || hint.topic == Topic::enemy) {
        suggests.meaning = Meaning::scenery;
        suggests.why += hint.topic == Topic::water ? ", and water may kill or be swum in"
                                                   : ", and only your game knows how enemies act";
        suggests.doubt = Doubt::warned;
    }
    // A layer of doors or of lifts does not say where one ends and the next begins.
    const bool objects = layer.type == LayerType::objects;
    if (hint.unsure) suggests = doubted(suggests, "that may mean something else");
    if (hint.topic == Topic::material || (hint.unsure && !objects && !role.is_solid()) ||
        (!objects && suggests.meaning > Meaning::spring) ||
        (is_thing(suggests.meaning) && suggests.meaning != Meaning::door))
        return {};
    return role;
}

/// Its own name decides, and otherwise that of the nearest group that says anything.
Role role_from_names(const Layer& layer, const Vocabulary& words) {
    Role role;
    for (const std::string_view name : names_of(layer)) {
        const Hint hint = words.of(name);
        if (role.topic == Topic::unknown) {
            role = role_from_name(layer, name, hint);
        } else if (hint.topic == Topic::backdrop && role.topic != Topic::collision &&
                   !Words{name}.is("sky") &&
                   (blocks(role.suggests.meaning) || role.suggests.synonym)) {
            // "Walls" in a group "Background" reads as "Background Walls" does.
            return {Topic::backdrop,
                    {Meaning::scenery, role.suggests.why + ", but also in " + quote(name),
                     Doubt::warned}};
        }
    }
    return role;
}

Role role_alone(const Layer& layer, const LevelMapping& mapping, const Vocabulary& words) {
    for (const std::string_view name : names_of(layer)) {
        const NamedMeaning* entry = find_entry(mapping.layers, name);
        if (entry == nullptr) continue;
        const bool scenery = entry->meaning == Meaning::scenery;
        return {scenery ? Topic::backdrop : Topic::meaning,
                {.meaning = entry->meaning,
                 .why = "the mapping names " + quote(name),
                 .rank = 9,
                 .key = {"layers", std::string{name}},
                 .mapped = true},
                scenery};
    }
    if (layer.parallax != Vec2{1, 1})
        return {Topic::backdrop, {Meaning::scenery, "its layer has parallax"}, true};
    if (const std::optional<Classification> flag = flagged(layer.properties, words))
        return {.topic = Topic::meaning,
                .suggests = {flag->meaning, "its layer's" + flag->why.substr(3)},
                .by_property = true};
    Role role = role_from_names(layer, words);
    if (role.topic == Topic::unknown) role.suggests = {Meaning::scenery, "nothing marks it"};
    return role;
}

bool holds_anything(const Layer& layer) {
    return !layer.cells.empty() || !layer.objects.empty();
}

/// Whether an IntGrid has a value that is solid beyond doubt, and is not just a colour, say.
bool has_sure_solid(const Map& map, const Layer& layer, const Role& role, const Vocabulary& words) {
    if (!role.is_solid() && role.topic != Topic::unknown) return false;
    return std::ranges::any_of(layer.cells, [&](const Cell& cell) {
        const std::string& name = map.tiles[cell.tile].kind;
        return name.empty() || role.topic == Topic::collision || role.suggests.mapped ||
               words.of(name).meaning == Meaning::solid || words.of(name).topic == Topic::material;
    });
}

using GridCell = std::pair<std::int32_t, std::int32_t>;

GridCell grid_cell(const Map& map, Vec2 pixel) {
    const auto index = [&](double pixels) {
        return static_cast<std::int32_t>(std::clamp(std::floor(pixels / map.grid), -1e9, 1e9));
    };
    return {index(pixel.y), index(pixel.x)};
}

GridCell grid_cell(const Map& map, const Layer& layer, const Cell& cell) {
    return grid_cell(map, layer.offset + Vec2{(cell.x + 0.5) * layer.cell_size.x,
                                              (cell.y + 0.5) * layer.cell_size.y});
}

/// The cells of the map's grid that these layers touch, sorted. It stops at `max_cells`.
std::vector<GridCell> cells_touched(const Map& map, const std::vector<const Layer*>& layers) {
    std::vector<GridCell> cells;
    const auto add = [&](const Box& box) {
        const auto [top, left] = grid_cell(map, box.min);
        const auto [bottom, right] = grid_cell(map, box.max - Vec2{0.5, 0.5});
        for (auto y = top; y <= std::max(top, bottom) && cells.size() < max_cells; ++y) {
            for (auto x = left; x <= std::max(left, right) && cells.size() < max_cells; ++x)
                cells.emplace_back(y, x);
        }
    };
    for (const Layer* layer : layers) {
        const Vec2 size = layer->cell_size;
        for (const Cell& cell : layer->cells) {
            const Vec2 corner = layer->offset + Vec2{cell.x * size.x, cell.y * size.y};
            if (size.x > map.grid)
                add({corner, corner + size});
            else
                cells.push_back(grid_cell(map, *layer, cell));
        }
        for (const Object& object : layer->objects) add(Shape{object.points}.bounds());
    }
    if (!std::is_sorted(cells.begin(), cells.end())) std::sort(cells.begin(), cells.end());
    return cells;
}

/// Settles what each layer's name leaves open, by the layers beside it.
class Neighbours {
public:
    Neighbours(const Map& map, const std::vector<Role>& roles, const Vocabulary& words)
        : map_{map} {
        for (std::size_t i = 0; i < roles.size(); ++i) {
            const Layer& layer = map.layers[i];
            const Role& role = roles[i];
            if (layer.type == LayerType::values) {
                has_values_ = has_values_ || (holds_anything(layer) && !role.excluded);
                sure_values_ =
                    sure_values_ || (!role.excluded && has_sure_solid(map, layer, role, words));
                named_values_ = named_values_ || blocks(role.suggests.meaning);
            }
            if (!holds_anything(layer) || is_auto_layer(i)) continue;
            if (role.topic == Topic::collision) collision_.push_back(&layer);
            if (layer.type == LayerType::tiles && role.is_solid() && !layer.by_rules)
                solid_tiles_.push_back(&layer);
            if (role.is_solid() && layer.objects.size() > min_outlines) outlines_.push_back(&layer);
            ground_ = ground_ || (role.is_solid() && role.topic != Topic::platform);
        }
    }

    void settle(std::size_t index, Role& role) {
        const Layer& layer = map_.layers[index];
        const bool ldtk = map_.editor == Editor::ldtk;
        if (role.topic == Topic::platform && ground_) {
            role.suggests.meaning = Meaning::one_way;
            role.suggests.why += ", beside a solid layer, though some games make those solid";
            role.suggests.doubt = Doubt::warned;
        }
        if (layer.type == LayerType::values && role.topic == Topic::unknown) {
            role.suggests =
                named_values_
                    ? Classification{Meaning::scenery,
                                     "other IntGrid layers are named for collision", Doubt::warned}
                    : Classification{Meaning::solid, "no IntGrid layer is named for collision"};
        }
        if (layer.type == LayerType::values && only_marks_tiles(layer, role)) {
            role = {.suggests = {Meaning::scenery, "it lies wholly over solid tiles"},
                    .drawn_over = true};
        }
        if (layer.type != LayerType::tiles || role.suggests.mapped || role.topic == Topic::backdrop)
            return;
        const bool may_be_art = role.is_solid() || role.suggests.meaning == Meaning::scenery ||
                                role.topic == Topic::platform;
        if (ldtk && has_values_ && !sure_values_ && role.is_solid() && !layer.by_rules &&
            !is_auto_layer(index)) {
            role.suggests = doubted(role.suggests, "an IntGrid may hold the collision");
        } else if (ldtk && (is_auto_layer(index) || (has_values_ && may_be_art))) {
            role = {.suggests = {Meaning::scenery, "an IntGrid holds the collision"},
                    .drawn_over = true};
        } else if (!ldtk && !collision_.empty() && role.topic != Topic::collision && may_be_art) {
            settle_beside_collision(layer, role);
        } else if (!ldtk && role.topic == Topic::platform && is_outlined(layer)) {
            role = {.suggests = {Meaning::scenery,
                                 "the outlines in " + quote(outlines_[0]->name) + " cover it",
                                 Doubt::warned},
                    .drawn_over = true};
        }
    }

private:
    /// More than would frame the level.
    static constexpr std::size_t min_outlines = 4;
    /// Fewer may be strays.
    static constexpr std::size_t min_ledge_tiles = 3;

    /// LDtk's tiles for an IntGrid follow it, under the same name.
    bool is_auto_layer(std::size_t index) const {
        return index > 0 && map_.layers[index - 1].type == LayerType::values &&
               map_.layers[index - 1].name == map_.layers[index].name;
    }

    /// An IntGrid of unknown values, all over solid tiles, gives those a colour or the like.
    bool only_marks_tiles(const Layer& layer, const Role& role) {
        if (sure_values_ || role.suggests.mapped || solid_tiles_.empty()) return false;
        if (covered_.empty()) covered_ = cells_touched(map_, solid_tiles_);
        return count_covered(layer) == layer.cells.size();
    }

    /// Whether solid objects cover most of its tiles, or mostly lie on them.
    bool is_outlined(const Layer& layer) {
        if (outlines_.empty()) return false;
        if (covered_.empty()) covered_ = cells_touched(map_, outlines_);
        return 2 * count_covered(layer) > std::min(layer.cells.size(), covered_.size());
    }

    std::size_t count_covered(const Layer& layer) const {
        return static_cast<std::size_t>(std::ranges::count_if(layer.cells, [&](const Cell& cell) {
            return std::ranges::binary_search(covered_, grid_cell(map_, layer, cell));
        }));
    }

    /// "Ground" is the picture of a collision layer if they lie over one another.
    void settle_beside_collision(const Layer& layer, Role& role) {
        const std::string other = "layer " + quote(collision_[0]->name);
        Role art{.suggests = {Meaning::scenery, other + " holds the collision"},
                 .drawn_over = true};
        if (role.topic == Topic::unknown) role = art;
        const bool by_name = role.suggests.why.starts_with("it is in");
        if (!blocks(role.suggests.meaning) || !by_name) return;
        if (covered_.empty()) covered_ = cells_touched(map_, collision_);
        const std::size_t shared = count_covered(layer);
        const bool apart = 2 * shared < std::min(layer.cells.size(), covered_.size());
        const bool larger = layer.cells.size() > covered_.size();
        // Many outlines that lie on it are drawn along its surface, and leave the rest inside.
        const bool outlined =
            collision_[0]->objects.size() > min_outlines && 4 * shared > covered_.size();
        // Games that have a layer of platforms keep them out of their collision layer.
        const bool ledges =
            role.topic == Topic::platform && shared == 0 && layer.cells.size() >= min_ledge_tiles;
        if (ledges || (apart && larger && !outlined)) {
            role.suggests.why += ", which " + other + " does not cover";
        } else {
            role = art;
        }
        if (apart || 8 * shared < layer.cells.size()) role.suggests.doubt = Doubt::warned;
    }

    const Map& map_;
    std::vector<const Layer*> collision_;
    std::vector<const Layer*> solid_tiles_;
    std::vector<const Layer*> outlines_;  ///< Layers of many solid objects.
    /// In Tiled by the collision layers, or failing those the outlines. In LDtk by the solid tiles.
    std::vector<GridCell> covered_;
    bool ground_ = false;
    bool has_values_ = false;
    bool sure_values_ = false;
    bool named_values_ = false;
};

}  // namespace

std::vector<std::string_view> names_of(const Layer& layer) {
    std::vector<std::string_view> names{layer.kind, layer.name};
    for (std::size_t i = layer.groups.size(); i-- > 0;)
        names.insert(names.end(), {layer.group_kinds[i], layer.groups[i]});
    if (layer.kind.empty()) names.erase(names.begin());
    return names;
}

std::vector<Role> assign_roles(const Map& map, const LevelMapping& mapping,
                               const Vocabulary& words) {
    std::vector<Role> roles;
    for (const Layer& layer : map.layers) roles.push_back(role_alone(layer, mapping, words));
    Neighbours neighbours{map, roles, words};
    for (std::size_t i = 0; i < roles.size(); ++i) neighbours.settle(i, roles[i]);
    return roles;
}

}  // namespace hangtime::map
