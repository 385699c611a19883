// The order of evidence, from which each tile and object gets its meaning.
#include "io/map/interpreter.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include <hangtime/base/text.hpp>

#include "io/map/doubts.hpp"

namespace hangtime::map {
namespace {

constexpr int mapped_rank = 9;
constexpr int sure_goal_rank = 3;
constexpr std::size_t frame_sides = 4;
/// A layer with more different tiles than this is a picture as well as collision.
constexpr std::size_t max_marker_tiles = 12;

Classification from_mapping(const NamedMeaning& entry, const MappingKey& key) {
    return {.meaning = entry.meaning,
            .why = "the mapping names " + quote(key.name),
            .rank = mapped_rank,
            .synonym = key.table != "names",
            .key = key,
            .mapped = true,
            .heights = entry.heights};
}

std::optional<Classification> look_in(std::span<const NamedMeaning> table, const MappingKey& key) {
    const NamedMeaning* entry = find_entry(table, key.name);
    if (entry == nullptr) return std::nullopt;
    return from_mapping(*entry, key);
}

/// In a map that was saved from a draft. Each such object is listed, so that it can be edited
/// again.
std::optional<Classification> stated_meaning(const Map& map, const Object& object) {
    if (find_property(map.properties, draft_property) == nullptr) return std::nullopt;
    const std::string* given = find_property(object.properties, meaning_property);
    const std::string& name = given != nullptr ? *given : object.kind;
    const std::optional<Meaning> meaning = meaning_named(name);
    if (!meaning || meaning_name(*meaning) != name) return std::nullopt;
    return Classification{.meaning = *meaning,
                          .why = std::string{"its "} +
                                 (given != nullptr ? meaning_property : "class") + " is " +
                                 quote(name),
                          .rank = mapped_rank,
                          .synonym = true,
                          .mapped = true,
                          .stated = true};
}

/// A meaning that a thing gives itself wins over its layer's. A conflict is worth a warning.
std::optional<Classification> own_meaning(const Evidence& own, const Role& role, bool object) {
    const Classification& said = own.said;
    const Classification& around = role.suggests;
    const bool guessed = said.synonym || (own.by_name && is_thing(said.meaning));
    if (around.mapped && guessed && !is_terrain(around.meaning)) return std::nullopt;
    if (around.mapped && is_thing(said.meaning)) return std::nullopt;
    if (role.excluded && (!object || !around.mapped || said.meaning < Meaning::goal))
        return std::nullopt;
    if (said.meaning == Meaning::spawn && role.topic == Topic::enemy) return std::nullopt;
    if (is_thing(said.meaning) && own.by_name &&
        (is_terrain(around.meaning) || role.topic == Topic::backdrop))
        return std::nullopt;

    Classification is = said;
    if (role.topic == Topic::backdrop && said.meaning != Meaning::scenery &&
        (said.meaning < Meaning::goal || !object || said.synonym)) {
        is = doubted(is, around.why);
        is.synonym = true;
    }
    if (own.by_name && said.synonym && !is_terrain(said.meaning) && role.is_solid())
        is = doubted(is, around.why);
    if (role.topic == Topic::enemy && blocks(said.meaning))
        is = doubted({Meaning::scenery, around.why.substr(0, around.why.find(", and"))},
                     "it may stop the hero as well as enemies");
    if (object && own.in_passing && is.doubt == Doubt::none && said.meaning != around.meaning &&
        (said.meaning == Meaning::solid || said.meaning == Meaning::hazard))
        is = doubted(is, "its last word may make it something else");
    if (own.topic == Topic::platform && !around.mapped && around.meaning != Meaning::one_way)
        is = doubted(is, "some games make those solid");
    return is;
}

/// What a thing's own labels decide, in a layer of this role. Nothing leaves it to the layer.
std::optional<Classification> by_own_labels(const Evidence& own, const Role& role, bool object) {
    const bool collides = role.is_solid() && !role.suggests.mapped;
    const bool layer_decides = role.suggests.mapped && !is_terrain(role.suggests.meaning);
    Classification scenery{.why = own.said.why, .key = own.said.key};
    switch (own.topic) {
        case Topic::meaning:
        case Topic::platform: return own_meaning(own, role, object);
        case Topic::water:
            if (role.suggests.mapped || role.excluded || role.drawn_over) return std::nullopt;
            if (object && own.said.meaning == Meaning::water) return own_meaning(own, role, true);
            if (role.suggests.meaning == Meaning::hazard) return std::nullopt;
            if (!collides) return doubted(scenery, "water may kill or be swum in");
            return Classification{
                .meaning = Meaning::hazard,
                .why = "it is water in a collision layer, which may be for swimming",
                .doubt = Doubt::warned,
                .synonym = own.said.synonym,
                .key = own.said.key};
        case Topic::enemy:
            if (layer_decides || role.excluded) return std::nullopt;
            return doubted(scenery, "only your game knows how enemies act");
        case Topic::backdrop:
        case Topic::own:
            if (layer_decides) return std::nullopt;
            return collides && (object || role.topic != Topic::unknown)
                       ? doubted(scenery, role.suggests.why)
                       : scenery;
        default: return std::nullopt;
    }
}

/// A property that may say what a piece of terrain does, in a way that is not understood.
const Property* unknown_marking(std::span<const Property> properties, const Vocabulary& words,
                                bool any_flag) {
    for (const Property& property : properties) {
        if (!is_literal(property) || property.value.empty()) continue;
        const Hint hint = words.of_property(property.name);
        if (hint.meaning == Meaning::solid && !to_boolean(property.value)) return &property;
        // As `damage = 10` does.
        if (any_flag && hint.meaning == Meaning::hazard && to_boolean(property.value) != false &&
            !says_nothing(property.value))
            return &property;
        const bool of_looks = hint.topic == Topic::backdrop || hint.topic == Topic::picture ||
                              Words{property.name}.is("render draw visible animated");
        if (any_flag && !of_looks && !is_terrain(hint.meaning) && same_name(property.value, "true"))
            return &property;
    }
    return nullptr;
}

/// The layer's meaning, which is doubtful for a thing that is called something unknown.
Classification by_layer(const Labels& labels, Topic topic, const Role& role,
                        const Vocabulary& words) {
    Classification is = role.suggests;
    if (is.mapped || role.excluded) return is;
    const std::vector<Label> list = list_labels(labels);
    const bool open = role.topic == Topic::unknown && !role.drawn_over;
    const Property* marking = unknown_marking(labels.properties, words, blocks(is.meaning));
    if (marking != nullptr && (open || blocks(is.meaning))) {
        if (!blocks(is.meaning)) is = {Meaning::solid, "it has a property for collision"};
        return doubted(is, quote(marking->name) + " = " + quote(marking->value) + " is unknown",
                       key_for_value(*marking));
    }
    const bool unknown = !list.empty() && !Words{list[0].text}.empty() &&
                         (topic == Topic::unknown || topic == Topic::picture);
    if (unknown && (blocks(is.meaning) || is.meaning == Meaning::goal))
        return doubted(is, quote(list[0].text) + " is unknown");
    return is;
}

bool has_extent(const Object& object) {
    return object.figure != Figure::point && object.figure != Figure::text;
}

/// Its class or else its name, with nothing but the letters, in lower case.
std::string letters_of(const Object& object) {
    constexpr std::size_t max_bytes = 200;
    std::string name = lower_case(
        std::string_view{object.kind.empty() ? object.name : object.kind}.substr(0, max_bytes));
    std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
    return name;
}

/// Such a layer leaves no room to play in, and so is the backdrop of those before it.
bool fills_level(const Map& map, std::size_t index) {
    const Layer& layer = map.layers[index];
    const Vec2 size = map.bounds.size();
    return static_cast<double>(layer.cells.size()) * layer.cell_size.x * layer.cell_size.y >=
           size.x * size.y;
}

/// Such a box gives the level's bounds, and is no block.
bool frames_level(const Map& map, const Object& object) {
    return object.figure == Figure::rectangle && !object.tile && !map.grows_by &&
           std::min(map.bounds.size().x, map.bounds.size().y) > 2 * map.grid &&
           Shape{object.points}.bounds().grown(map.grid / 2).contains(map.bounds);
}

/// Whether all that is in it fits in a square as large as a door may be.
bool holds_one_thing(const Layer& layer, double grid) {
    constexpr double max_tiles = 4;
    std::vector<Vec2> points;
    for (const Cell& cell : layer.cells) {
        for (const double corner : {0.0, 1.0})
            points.push_back(
                {(cell.x + corner) * layer.cell_size.x, (cell.y + corner) * layer.cell_size.y});
    }
    for (const Object& object : layer.objects)
        points.insert(points.end(), object.points.begin(), object.points.end());
    const Vec2 size = Shape{points}.bounds().size();
    return layer.objects.size() == 1 || std::max(size.x, size.y) <= max_tiles * grid;
}

bool may_lead_on(const Object& object) {
    return std::ranges::any_of(object.properties, [](const Property& property) {
        return !property.value.empty() &&
               (!property.room.empty() || property.type == PropertyType::file ||
                Words{property.name}.has("map level room scene destination"));
    });
}

bool is_building_material(std::string_view name, const Vocabulary& words) {
    return words.of(name).topic == Topic::material && !Words{name}.has("fg foreground");
}

/// A word that says that terrain does more than stay where it is.
std::string_view behaviour_in(const Labels& labels, std::string_view layer) {
    std::string names{layer};
    for (const Label& label : list_labels(labels)) (names += ' ') += label.text;
    return Words{names}.find(
        "falling fragile breakable destructible destructable crumbling disappearing vanishing fake "
        "illusion toggle timed bouncy bounce slippery sticky passable inactive");
}

bool has_material(std::span<const Property> properties) {
    return std::ranges::any_of(properties, [](const Property& property) {
        return Words{property.name}.is("grip bounce conveyor");
    });
}

/// The tiles of a layer that never have another above or below them, if most others do.
std::set<std::uint32_t> floating_tiles(const Layer& layer) {
    std::vector<std::pair<std::int64_t, std::int64_t>> filled;
    filled.reserve(layer.cells.size());
    for (const Cell& cell : layer.cells) filled.emplace_back(cell.y, cell.x);
    if (!std::ranges::is_sorted(filled)) std::ranges::sort(filled);
    std::set<std::uint32_t> floating;
    std::set<std::uint32_t> stacked;
    std::size_t stacked_cells = 0;
    for (const Cell& cell : layer.cells) {
        const auto has = [&](std::int64_t down) {
            return std::ranges::binary_search(filled,
                                              std::pair{cell.y + down, std::int64_t{cell.x}});
        };
        const bool joined = has(-1) || has(1) || cell.y == filled.back().first;
        (joined ? stacked : floating).insert(cell.tile);
        if (joined) ++stacked_cells;
    }
    if (2 * stacked_cells < layer.cells.size()) return {};
    for (const std::uint32_t tile : stacked) floating.erase(tile);
    return floating;
}

bool is_second_player(const Object& object) {
    return object.kind.ends_with('2') || (object.kind.empty() && object.name.ends_with('2'));
}

bool says_solid(const Classification& is) {
    return is.meaning == Meaning::solid && !is.mapped && is.key.table == "values" &&
           is.doubt == Doubt::none;
}

/// `values` is an IntGrid, and `tiles` are those that its rules drew. Returns the values under
/// which no tile is tagged as solid, if any other is.
std::set<std::uint32_t> untagged_values(const Layer& values, const Layer& tiles,
                                        const std::set<std::uint32_t>& solid_tiles) {
    std::set<std::pair<std::int32_t, std::int32_t>> tagged;
    for (const Cell& cell : tiles.cells) {
        if (solid_tiles.contains(cell.tile)) tagged.emplace(cell.x, cell.y);
    }
    std::set<std::uint32_t> untagged;
    if (tagged.empty()) return untagged;
    for (const Cell& cell : values.cells) untagged.insert(cell.tile);
    for (const Cell& cell : values.cells) {
        if (tagged.contains({cell.x, cell.y})) untagged.erase(cell.tile);
    }
    return untagged;
}

}  // namespace

Interpreter::Interpreter(const Map& map, const LevelMapping& mapping, bool guess_ground,
                         int least_goal_rank, bool is_room)
    : map_{map},
      mapping_{mapping},
      slopes_{map},
      roles_{assign_roles(map, mapping, words_)},
      layers_(map.layers.size()) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        for (const Cell& cell : map.layers[i].cells) ++layers_[i].tiles[cell.tile].count;
        for (auto& [tile, used] : layers_[i].tiles) decide_tile(i, map.tiles[tile], used);
        for (const Object& object : map.layers[i].objects)
            layers_[i].objects.push_back(decide_object(i, object));
    }
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (roles_[i].suggests.mapped || roles_[i].excluded) continue;
        if (map.layers[i].type == LayerType::tiles) compare_tiles(i);
        if (map.layers[i].type == LayerType::values) compare_values(i);
        compare_objects(i);
    }
    find_enemy_walls();
    find_item_blocks();
    find_ground(guess_ground);
    find_slopes();
    choose_goal(least_goal_rank);
    // A room without a start is part of a world, whose end may be elsewhere.
    lacks_goal_ = mapping.exit.empty() && goal_rank_ == 0 && least_goal_rank == 0 &&
                  ((!is_room && map.names.size() < 2) || has(Meaning::spawn));
    if (lacks_goal_) find_end_layer();
    doubt_leftovers();
    doubt_plain_walls();
    for (Problem& warning : unused_keys(map, mapping)) warnings_.push_back(std::move(warning));
}

const Classification& Interpreter::of_tile(std::size_t layer, std::uint32_t tile) const {
    return layers_[layer].tiles.at(tile).is;
}

const Classification& Interpreter::of_object(std::size_t layer, const Object& object) const {
    const auto index = static_cast<std::size_t>(&object - map_.layers[layer].objects.data());
    return layers_[layer].objects.at(index).is;
}

bool Interpreter::has(Meaning meaning) const {
    return std::ranges::any_of(layers_, [&](const Contents& layer) {
        return std::ranges::any_of(layer.tiles,
                                   [&](auto& used) { return used.second.is.meaning == meaning; }) ||
               std::ranges::any_of(layer.objects,
                                   [&](auto& used) { return used.is.meaning == meaning; });
    });
}

MappingKey Interpreter::own_key(std::size_t layer, const TileInfo& tile) const {
    if (map_.editor == Editor::ldtk)
        return {"tiles", map_.layers[layer].name + ':' + std::to_string(tile.number)};
    if (tile.set.empty()) return {"tiles", std::to_string(tile.number)};
    return {"tiles", tile.set + ':' + std::to_string(tile.id)};
}

MappingKey Interpreter::own_key(const Object& object) const {
    if (object.id.empty()) return {};
    const bool shared = map_.editor == Editor::tiled && !map_.name.empty();
    return {"objects", shared ? map_.name + ':' + object.id : object.id};
}

// 1. The mapping.

std::optional<Classification> Interpreter::mapped(const Labels& labels) const {
    for (const Property& property : labels.properties) {
        if (mapping_.values.empty()) break;
        if (auto given = look_in(mapping_.values, key_for_value(property))) return given;
    }
    if (mapping_.names.empty()) return std::nullopt;
    for (const Label& label : list_labels(labels)) {
        if (auto given = look_in(mapping_.names, {"names", std::string{label.text}})) return given;
    }
    return std::nullopt;
}

std::optional<Classification> Interpreter::mapped_tile(std::size_t layer,
                                                       const TileInfo& tile) const {
    const bool ldtk = map_.editor == Editor::ldtk;
    // An IntGrid and the tiles drawn for it share a name, and their numbers are not the same.
    const bool drawn = ldtk && map_.layers[layer].type == LayerType::tiles && layer > 0 &&
                       map_.layers[layer - 1].name == map_.layers[layer].name;
    if (drawn) return std::nullopt;
    const std::string set = lower_case(ldtk ? map_.layers[layer].name : tile.set);
    const TileRule* best = nullptr;
    for (const TileRule& rule : mapping_.tiles) {
        const std::uint32_t id = ldtk || rule.set.empty() ? tile.number : tile.id;
        if ((rule.set.empty() || rule.set == set) && id >= rule.first && id <= rule.last &&
            (best == nullptr || rule.last - rule.first <= best->last - best->first))
            best = &rule;
    }
    if (best == nullptr) return std::nullopt;
    return from_mapping(best->entry, {"tiles", best->entry.name});
}

std::optional<Classification> Interpreter::mapped_object(std::size_t layer,
                                                         const Object& object) const {
    for (const MappingKey& key : {own_key(object), MappingKey{"objects", object.id}}) {
        if (auto given = look_in(mapping_.objects, key)) return given;
    }
    if (object.tile && map_.editor == Editor::tiled) {
        if (auto given = mapped_tile(layer, map_.tiles[*object.tile])) return given;
    }
    return mapped(labels_of(map_, object));
}

// 2 and 3. The thing's own labels, and then its layer.

/// An image's name is the weakest label: it speaks only where the layer says "solid" or nothing.
Evidence Interpreter::evidence_in(std::size_t layer, const Labels& labels,
                                  const TileInfo* tile) const {
    Evidence own = evidence_of(labels, words_);
    const Role& role = roles_[layer];
    const bool open =
        role.topic == Topic::unknown || role.topic == Topic::platform || role.is_solid();
    if (own.topic != Topic::unknown || tile == nullptr || map_.editor != Editor::tiled || !open ||
        role.suggests.mapped || !list_labels(labels).empty())
        return own;
    own = evidence_of_picture(*tile, words_);
    if (own.topic != Topic::unknown) own.said.key = own_key(layer, *tile);
    return own;
}

void Interpreter::decide_tile(std::size_t layer, const TileInfo& tile, UsedTile& used) const {
    const Labels labels = labels_of(map_, tile);
    const Role& role = roles_[layer];
    std::optional<Classification> is = mapped_tile(layer, tile);
    if (!is) is = mapped(labels);
    if (!is && map_.layers[layer].type == LayerType::values)
        is = look_in(mapping_.names, {"names", std::to_string(tile.number)});
    Evidence own = evidence_in(layer, labels, &tile);
    // Tiles do not say where one door ends and the next begins, or what opens it.
    if (own.topic == Topic::meaning && is_thing(own.said.meaning)) {
        const bool key = own.said.meaning == Meaning::key;
        own.topic = key ? Topic::own : Topic::unknown;
    }
    // A picture of the hero among the tiles is more often a statue than a start.
    if (own.said.meaning == Meaning::spawn) own.said.rank = 1;
    if (!is) is = by_own_labels(own, role, false);
    used.by_layer = !is;
    used.is = is ? *is : by_layer(labels, own.topic, role, words_);
    if (!blocks(used.is.meaning) || used.is.heights || !tile.shapes.empty() ||
        find_property(tile.properties, "LeftTop") != nullptr)
        return;
    const std::optional<Classification> slope = slopes_.of(tile);
    if (slope && used.is.meaning == Meaning::solid && !used.is.mapped)
        used.is = *slope;
    else if (slope && slope->meaning == used.is.meaning)
        used.is.heights = slope->heights;
}

/// A bare `Stage` has no things, and takes one for the terrain that it is also marked as.
Meaning Interpreter::bare_meaning(std::size_t layer, const Object& object) const {
    const Role& role = roles_[layer];
    if (role.topic == Topic::backdrop || !has_extent(object)) return Meaning::scenery;
    if (const auto flag = flagged(object.properties, words_)) return flag->meaning;
    if (Words{object.kind}.ends_with("key") || is_thing(role.suggests.meaning) ||
        role.suggests.synonym || role.topic == Topic::water)
        return Meaning::scenery;
    if (Words{object.kind}.has("platform block")) return Meaning::one_way;
    return role.suggests.meaning == Meaning::spawn ? Meaning::scenery : role.suggests.meaning;
}

Interpreter::UsedObject Interpreter::decide_object(std::size_t layer, const Object& object) const {
    const Labels labels = labels_of(map_, object);
    const Role& role = roles_[layer];
    const Evidence own =
        evidence_in(layer, labels, object.tile ? &map_.tiles[*object.tile] : nullptr);
    std::optional<Classification> is = mapped_object(layer, object);
    if (!is && !role.excluded) is = stated_meaning(map_, object);
    const bool text = object.figure == Figure::text;
    if (!is && text &&
        (own.said.meaning < Meaning::goal || is_thing(own.said.meaning) || own.said.synonym))
        return {{Meaning::scenery, "it is a text"}};
    if (!is) is = by_own_labels(own, role, true);
    if (is && text && !is->mapped && own.by_name && is->meaning != Meaning::scenery)
        is = doubted(*is, "it is a text, which may be only a caption");

    UsedObject used{is ? *is : by_layer(labels, own.topic, role, words_), !is};
    Meaning& meaning = used.is.meaning;
    const bool plain = object.kind.empty() && object.name.empty();
    // Bare outlines are drawn to be collided with, and "Bricks" says what they are made of.
    if (!is && plain && !object.tile && object.figure != Figure::polyline &&
        role.topic == Topic::unknown && meaning == Meaning::scenery &&
        is_building_material(map_.layers[layer].name, words_)) {
        used.is = doubted({.meaning = Meaning::solid,
                           .why = "it is in " + quote(map_.layers[layer].name),
                           .synonym = true},
                          "that does not say whether it collides");
    }
    // A layer of spawns also holds those of enemies, and a layer of doors their levers.
    const bool lone_hero = role.suggests.rank > 1 && map_.layers[layer].objects.size() == 1;
    if (meaning == Meaning::spawn && !is && !plain) used.is.synonym = true;
    if (!is && !used.is.mapped &&
        ((meaning == Meaning::spawn && !plain && !lone_hero) ||
         (is_thing(meaning) && !object.kind.empty())))
        used.is = {Meaning::scenery, "nothing marks it"};
    if (meaning == Meaning::spawn && is && !is->mapped && is_second_player(object)) --used.is.rank;
    if (meaning == Meaning::door && role.suggests.meaning == Meaning::goal && !used.is.mapped)
        used.is = role.suggests;
    return fit_to_outline(layer, object, std::move(used), is.has_value());
}

/// What an object's outline says against its meaning. `labelled` is whether it has that of its own.
Interpreter::UsedObject Interpreter::fit_to_outline(std::size_t layer, const Object& object,
                                                    UsedObject used, bool labelled) const {
    const Meaning& meaning = used.is.meaning;
    if (is_terrain(meaning) && meaning != Meaning::goal && !has_extent(object)) {
        const bool meant = (labelled && used.is.mapped) || meaning == Meaning::hazard;
        if (!meant) return {{Meaning::scenery, "a point has no outline"}};
        used.is.synonym = true;
    }
    if (meaning == Meaning::solid && !used.is.mapped && frames_level(map_, object))
        used = {doubted({Meaning::scenery, used.is.why}, "it would fill the whole level")};
    if (is_thing(meaning) && !used.is.mapped) used.is.bare = bare_meaning(layer, object);
    return used;
}

/// Where some tiles of a layer are marked one by one, that says something of the others.
void Interpreter::compare_tiles(std::size_t layer) {
    const Role& role = roles_[layer];
    std::size_t marked = 0;
    std::size_t unmarked = 0;
    std::vector<std::pair<std::uint32_t, UsedTile*>> plain;
    for (auto& [tile, used] : layers_[layer].tiles) {
        if (says_solid(used.is)) marked += used.count;
        if (!used.by_layer || used.is.doubt != role.suggests.doubt) continue;
        unmarked += used.count;
        plain.emplace_back(tile, &used);
    }
    const auto commonest = std::max_element(plain.begin(), plain.end(), [](auto& a, auto& b) {
        return a.second->count < b.second->count;
    });
    const bool open = role.topic == Topic::unknown && !role.drawn_over;
    const bool markers = role.topic == Topic::collision && plain.size() <= max_marker_tiles;
    for (const auto& [index, used] : plain) {
        const TileInfo& tile = map_.tiles[index];
        const bool shaped = !tile.shapes.empty() && mapping_.tile_shapes;
        if (marked > 0 && role.is_solid() && role.topic != Topic::collision) {
            used->is = marked > unmarked ? Classification{Meaning::scenery, role.suggests.why}
                                         : role.suggests;
            used->is = doubted(used->is, "only other tiles there are marked as solid");
        } else if (marked > 0 && open) {
            used->is.why = "only other tiles of its layer are marked as solid";
            used->by_layer = false;
            if (const Property* flag = unknown_marking(tile.properties, words_, true))
                used->is =
                    doubted(used->is, quote(flag->name) + " is unknown", key_for_value(*flag));
        } else if (markers && !shaped && used != commonest->second &&
                   list_labels(labels_of(map_, tile)).empty()) {
            used->is = doubted(used->is, "it is not the usual tile there", own_key(layer, tile));
        }
    }
}

void Interpreter::compare_values(std::size_t layer) {
    if (!blocks(roles_[layer].suggests.meaning)) return;
    std::set<std::uint32_t> untagged;
    const std::size_t next = layer + 1;
    if (roles_[layer].topic == Topic::unknown && next < layers_.size() &&
        map_.layers[next].name == map_.layers[layer].name) {
        std::set<std::uint32_t> solid;
        for (const auto& [tile, used] : layers_[next].tiles) {
            if (blocks(used.is.meaning)) solid.insert(tile);
        }
        untagged = untagged_values(map_.layers[layer], map_.layers[next], solid);
    }
    for (auto& [index, used] : layers_[layer].tiles) {
        const TileInfo& value = map_.tiles[index];
        if (!used.by_layer) continue;
        if (untagged.contains(index)) {
            used.is = {Meaning::scenery, "the tiles drawn for it are not tagged as solid"};
            used.by_layer = false;
        } else if (value.kind.empty() && value.tags.empty() && value.number != 1) {
            used.is = doubted(used.is, "the value has no name", own_key(layer, value));
        }
    }
}

void Interpreter::compare_objects(std::size_t layer) {
    const std::vector<Object>& objects = map_.layers[layer].objects;
    const bool marks_bodies = std::any_of(objects.begin(), objects.end(), [](const Object& object) {
        const std::string* body = find_property(object.properties, "bodyType");
        return object.tile && body != nullptr && *body == "static";
    });
    for (std::size_t i = 0; marks_bodies && i < objects.size(); ++i) {
        UsedObject& used = layers_[layer].objects[i];
        if (used.by_layer && objects[i].tile)
            used = {{Meaning::scenery, "it has no 'bodyType', as others in its layer do"}};
    }
    const bool for_enemies = std::ranges::any_of(objects, [&](const Object& object) {
        return object.kind.empty() && object.name.empty() && !object.tile &&
               roles_[layer].is_solid() &&
               evidence_of(labels_of(map_, object), words_).topic == Topic::enemy;
    });
    for (UsedObject& used : layers_[layer].objects) {
        if (for_enemies && used.by_layer && used.is.doubt == Doubt::none)
            used.is = doubted(used.is, "others there are for enemies, and so may these be");
    }
    // Beside a "FallingSpike", a "FallingSpikeSensor" only sets that off.
    std::set<std::string> triggers;
    for (const Object& object : objects) {
        for (const char* word : {"sensor", "trigger"}) triggers.insert(letters_of(object) + word);
    }
    for (std::size_t i = 0; i < objects.size(); ++i) {
        Classification& is = layers_[layer].objects[i].is;
        if (is.meaning == Meaning::hazard && !is.mapped && is.key.table.empty() &&
            !layers_[layer].objects[i].by_layer && triggers.contains(letters_of(objects[i])))
            is = doubted({Meaning::scenery, is.why}, "it seems only to set off a hazard");
    }
}

// 4. The level as a whole.

template <class Visit>
void Interpreter::for_all(const Visit& visit) {
    const TileInfo* const no_tile = nullptr;
    const Object* const no_object = nullptr;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        for (auto& [tile, used] : layers_[i].tiles)
            visit(i, used.is, used.by_layer, &map_.tiles[tile], no_object);
        for (std::size_t k = 0; k < layers_[i].objects.size(); ++k) {
            UsedObject& used = layers_[i].objects[k];
            visit(i, used.is, used.by_layer, no_tile, &map_.layers[i].objects[k]);
        }
    }
}

/// A kind of wall that is mostly found in a layer of enemies is theirs wherever it is.
void Interpreter::find_enemy_walls() {
    std::map<std::string, int> lead;
    const auto is_wall = [&](std::size_t layer, const Classification& is, const Object* object) {
        return object != nullptr && !is.mapped && !letters_of(*object).empty() &&
               (roles_[layer].topic == Topic::enemy || blocks(is.meaning));
    };
    for_all([&](std::size_t layer, Classification& is, bool, auto*, const Object* object) {
        if (is_wall(layer, is, object))
            lead[letters_of(*object)] += roles_[layer].topic == Topic::enemy ? 1 : -1;
    });
    for_all([&](std::size_t layer, Classification& is, bool, auto*, const Object* object) {
        // A plain "wall" is too common a name to be one kind.
        if (is_wall(layer, is, object) && blocks(is.meaning) && lead[letters_of(*object)] > 0 &&
            words_.of_property(letters_of(*object)).topic == Topic::unknown)
            is = doubted({Meaning::scenery, "most of its kind are in a layer of enemies"},
                         "it may stop the hero too");
    });
}

/// Where bricks are drawn as bare boxes, those in a layer "Coins" are the blocks that hold coins.
void Interpreter::find_item_blocks() {
    const auto is_bare_box = [](const Object* object) {
        return object != nullptr && object->figure == Figure::rectangle && !object->tile &&
               object->kind.empty() && object->name.empty();
    };
    std::string_view bricks;
    for_all([&](std::size_t layer, const Classification& is, bool, auto*, const Object* object) {
        if (bricks.empty() && is.meaning == Meaning::solid && is_bare_box(object) &&
            Words{map_.layers[layer].name}.has("brick"))
            bricks = map_.layers[layer].name;
    });
    if (bricks.empty()) return;
    for_all([&](std::size_t, Classification& is, bool by_layer, auto*, const Object* object) {
        if (!by_layer || is.mapped || is.meaning != Meaning::pickup || !is_bare_box(object)) return;
        is = doubted({.meaning = Meaning::solid, .why = is.why, .synonym = true},
                     "it is drawn as " + quote(bricks) + " are, and so may be a block to hit");
    });
}

Interpreter::Marked Interpreter::find_marked() {
    Marked marked;
    bool solid_tiles = false;
    std::size_t solid_objects = 0;
    for_all([&](std::size_t layer, const Classification& is, bool by_layer, const TileInfo* tile,
                auto*) {
        const Meaning meaning = is.bare.value_or(is.meaning);
        marked.footing |= blocks(meaning);
        marked.collision |= roles_[layer].topic == Topic::collision;
        if (tile != nullptr && !roles_[layer].excluded) marked.front = layer;
        if (meaning != Meaning::solid) return;
        // Marked slopes, or a guess at outlines, do not show that the flat ground is marked too.
        const Role& role = roles_[layer];
        const bool guessed = tile == nullptr && by_layer &&
                             (!role.is_solid() || role.suggests.doubt == Doubt::warned);
        marked.ground |= !Words{is.key.name}.starts_with("slope") && !guessed;
        marked.by_property |= roles_[layer].by_property;
        solid_tiles |= tile != nullptr;
        if (tile == nullptr) ++solid_objects;
    });
    // More objects than would frame the level are its ground, and its tiles the picture of that.
    marked.collision |= marked.by_property || (!solid_tiles && solid_objects > frame_sides);
    return marked;
}

Interpreter::Likeliness Interpreter::likeliness(const Marked& marked, std::size_t layer,
                                                const TileInfo* tile, const Object* object) const {
    const Role& role = roles_[layer];
    if (tile != nullptr && role.topic == Topic::backdrop)
        return layer == marked.front && !marked.footing && !role.excluded ? backdrop : never;
    if (role.topic != Topic::unknown || role.drawn_over) return never;
    if (tile != nullptr && !tile->shapes.empty() && mapping_.tile_shapes) return shaped_tile;
    if (tile != nullptr)
        return layer != marked.front && fills_level(map_, layer) ? never : any_tile;
    const bool plain = object->kind.empty() && object->name.empty();
    return plain && has_extent(*object) ? plain_object : never;
}

void Interpreter::settle_unmarked(Classification& is, const Role& role, const Marked& marked,
                                  Likeliness own, Likeliness best) {
    if (is.meaning != Meaning::scenery || is.doubt != Doubt::none) return;
    if (own == best && own != never) {
        is = {Meaning::solid, "nothing else in the level is solid", Doubt::noted};
    } else if (own == shaped_tile) {
        is = {marked.by_property ? Meaning::scenery : Meaning::solid,
              "it has a collision shape, but its layer is not marked as solid", Doubt::warned};
    } else if ((own < backdrop || role.topic == Topic::unknown) && !role.drawn_over) {
        const bool could_block = own < backdrop && !marked.collision && best != shaped_tile;
        is.doubt = could_block ? Doubt::warned : Doubt::noted;
    }
}

/// With nothing marked as solid, the likeliest of what is unmarked is taken to be. Whatever is
/// then left unmarked, and could be terrain, is doubtful.
void Interpreter::find_ground(bool guess) {
    constexpr std::array fallbacks{"tiles with collision shapes", "all tiles outside scenery",
                                   "objects with no name", "the tiles of the frontmost layer"};
    const Marked marked = find_marked();
    const bool ground = marked.ground;
    Likeliness best = never;
    for_all([&](std::size_t layer, Classification&, bool by_layer, auto* tile, auto* object) {
        if (by_layer && !ground && guess)
            best = std::min(best, likeliness(marked, layer, tile, object));
    });
    for_all([&](std::size_t layer, Classification& is, bool by_layer, auto* tile, auto* object) {
        if (by_layer)
            settle_unmarked(is, roles_[layer], marked, likeliness(marked, layer, tile, object),
                            best);
    });
    marks_ground_ = ground;
    if (ground || !guess) return;
    const std::string taken =
        best == never ? "" : std::string{", so "} + fallbacks[best] + " are taken to be";
    warnings_.push_back({"nothing is marked as solid" + taken +
                         "; name a layer 'Collision', or say what is in a mapping file"});
}

/// A tile that is called a slope, with nothing to say which way, leans as the ground around it
/// does.
void Interpreter::find_slopes() {
    const auto is_ground = [&](std::size_t layer, std::uint32_t tile) {
        const Meaning meaning = of_tile(layer, tile).meaning;
        return blocks(meaning) && meaning != Meaning::one_way;
    };
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = map_.layers[i];
        std::optional<std::map<std::uint32_t, Meaning>> leanings;
        for (auto& [index, used] : layers_[i].tiles) {
            const TileInfo& tile = map_.tiles[index];
            if (!is_ground(i, index) || used.is.mapped || used.is.heights ||
                (!tile.shapes.empty() && mapping_.tile_shapes) ||
                !is_open_slope(labels_of(map_, tile), layer.name, used.is.meaning))
                continue;
            if (!leanings) leanings = slopes_by_neighbours(map_, i, is_ground);
            Classification is = used.is;
            if (const auto found = leanings->find(index); found != leanings->end())
                is.meaning = found->second;
            is.why.erase(std::min(is.why.find(", but"), is.why.size()));
            used.is = doubted(is,
                              is.meaning == Meaning::solid
                                  ? "nothing says which way it slopes"
                                  : "only the ground beside it says which way it slopes",
                              tile.kind.empty() ? own_key(i, tile) : MappingKey{});
        }
    }
}

/// A layer called "Portal" or "Door", with one small thing in it that has no label, most likely
/// holds the end. Where an object may lead to another room, it may be only the picture of that.
void Interpreter::find_end_layer() {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = map_.layers[i];
        const Meaning named = words_.of(layer.name).meaning;
        const bool is_way = (named == Meaning::portal || named == Meaning::door) &&
                            !Words{layer.name}.has("trap gate lock locked") &&
                            !roles_[i].suggests.mapped && !roles_[i].excluded;
        for (std::size_t k = 0; k < layer.objects.size(); ++k) {
            const UsedObject& used = layers_[i].objects[k];
            const bool is_door =
                used.is.meaning == Meaning::portal || used.is.meaning == Meaning::door;
            if (may_lead_on(layer.objects[k]) || (is_door && !(is_way && used.by_layer))) return;
        }
        if (is_way && (!layer.cells.empty() || !layer.objects.empty())) found.push_back(i);
    }
    if (found.size() != 1 || !holds_one_thing(map_.layers[found[0]], map_.grid)) return;
    const std::string why =
        "it is in " + quote(map_.layers[found[0]].name) + ", and nothing else ends the level";
    for_all([&](std::size_t layer, Classification& is, bool by_layer, auto*, const Object* object) {
        if (layer != found[0] || !by_layer ||
            (object != nullptr && (!object->kind.empty() || !object->properties.empty())))
            return;
        is = {Meaning::goal, why, Doubt::warned, 1, true};
        lacks_goal_ = false;
    });
}

/// Marks what a game may well tell apart, by a flag or an id that means nothing here.
void Interpreter::doubt_leftovers() {
    const auto has_tiles = [](const Contents& layer) { return !layer.tiles.empty(); };
    const bool has_goal = has(Meaning::goal) || goal_rank_ > 0;
    // With no hazard or goal elsewhere, those are most likely among the tiles.
    const bool lone_layer = map_.editor == Editor::tiled && !has(Meaning::hazard) &&
                            (!marks_ground_ || std::ranges::count_if(layers_, has_tiles) == 1);
    for_all([&](std::size_t layer, Classification& is, bool by_layer, auto* tile, auto* object) {
        if (is.mapped || is.doubt == Doubt::warned || roles_[layer].excluded) return;
        const Properties& own = tile != nullptr ? tile->properties : object->properties;
        const Property* flag =
            unknown_marking(by_layer ? map_.layers[layer].properties : own, words_, true);
        if (flag != nullptr && is.meaning == Meaning::solid) {
            is = doubted(is, quote(flag->name) + " = " + quote(flag->value) + " is unknown",
                         by_layer ? MappingKey{} : key_for_value(*flag));
            return;
        }
        if (tile == nullptr || !by_layer || !tile->kind.empty()) return;
        if (is_scenery(layer) && !tile->shapes.empty() && mapping_.tile_shapes) {
            is.why += ", but it has a collision shape";
            is.doubt = Doubt::noted;
        }
        const bool pickup = is.meaning == Meaning::pickup;
        if (has_goal || layers_[layer].tiles.size() < 2 ||
            !(pickup || (lone_layer && is.meaning == Meaning::solid)))
            return;
        is = doubted(is, "the level has no goal, and a game may know its tiles by id",
                     own_key(layer, *tile));
        if (!pickup) is.doubt = Doubt::noted;
    });
}

/// Marks what is taken for a plain wall, though its name or its place hints at more.
void Interpreter::doubt_plain_walls() {
    for_all([&](std::size_t layer, Classification& is, bool, auto* tile, auto* object) {
        if (!blocks(is.meaning) || is.mapped || is.doubt == Doubt::warned) return;
        const Labels labels = tile != nullptr ? labels_of(map_, *tile) : labels_of(map_, *object);
        const std::string_view word = behaviour_in(labels, map_.layers[layer].name);
        if (word.empty() || has_material(labels.properties) ||
            has_material(map_.layers[layer].properties))
            return;
        is = doubted(is, quote(word) + " may mean more than a plain wall");
        is.key = {};
    });
    if (map_.editor != Editor::tiled || has(Meaning::one_way)) return;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (!roles_[i].is_solid() || roles_[i].suggests.mapped || layers_[i].tiles.size() < 2)
            continue;
        for (const std::uint32_t tile : floating_tiles(map_.layers[i])) {
            UsedTile& used = layers_[i].tiles.at(tile);
            if (!used.by_layer || used.is.doubt != Doubt::none ||
                used.is.meaning != Meaning::solid || !map_.tiles[tile].shapes.empty())
                continue;
            used.is = doubted(used.is, std::string{thin_ledge_doubt}, own_key(i, map_.tiles[tile]));
            used.is.doubt = Doubt::noted;
        }
    }
}

/// Only the surest kind of end is the goal: "goal", then "exit" and the like, then "flag".
void Interpreter::choose_goal(int least_rank) {
    for_all([&](std::size_t, const Classification& is, bool, auto*, auto*) {
        if (is.meaning == Meaning::goal)
            goal_rank_ = std::max(goal_rank_, std::min(is.rank, sure_goal_rank));
    });
    for_all([&](std::size_t, Classification& is, bool, auto*, auto*) {
        if (is.meaning != Meaning::goal) return;
        if (is.rank < std::max(goal_rank_, least_rank)) {
            is = {Meaning::scenery, is.why + ", but there is a surer goal", Doubt::noted};
        } else if (is.rank == 1 && is.doubt != Doubt::warned) {
            is = doubted(is, "that may be a checkpoint or a picture");
        }
    });
}

}  // namespace hangtime::map
