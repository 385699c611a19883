// The role of each layer, and from that the meaning of each tile and object.
#include "io/map/interpreter.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

#include <hangtime/base/text.hpp>

#include "io/map/map.hpp"
#include "io/map/names.hpp"

namespace hangtime::map {
namespace {

/// Its class, its name, and then its groups' classes and names from the innermost.
std::vector<std::string_view> names_of(const Layer& layer) {
    std::vector<std::string_view> names{layer.kind, layer.name};
    for (std::size_t i = layer.groups.size(); i-- > 0;)
        names.insert(names.end(), {layer.group_kinds[i], layer.groups[i]});
    return names;
}

struct LayerGuess {
    Role role{};
    bool mapped = false;
    bool collision = false;  ///< The layer is only for collision.
    bool platforms = false;  ///< It is named "platforms", whose meaning depends on the others.
};

LayerGuess scenery_because(std::string why) {
    return {{Classification{Meaning::scenery, std::move(why)}, true}};
}

std::string layer_reason(std::string_view name) {
    return "it is in " + quote(name);
}

LayerGuess suggested_by_name(const Layer& layer) {
    for (const std::string_view name : names_of(layer)) {
        const Words words{name};
        std::optional<Meaning> meaning;
        if (layer.type != LayerType::tiles) meaning = object_type_in(words);
        if (!meaning && names_actor(words))
            return {{Classification{Meaning::scenery, layer_reason(name)}}};
        if (!meaning) meaning = terrain_in(words);
        const bool platforms = !meaning && words.has({"platform"});
        if (!meaning && !platforms) continue;
        return {.role = {Classification{meaning.value_or(Meaning::solid), layer_reason(name)}},
                .collision = names_collision(words),
                .platforms = platforms};
    }
    return {};
}

LayerGuess role_alone(const Map& map, const Layer& layer, const LevelMapping& mapping) {
    const std::vector<std::string_view> names = names_of(layer);
    for (const std::string_view name : names) {
        if (const std::optional<Classification> given = mapped(mapping.layers, {.name = name}))
            return {{given, given->meaning == Meaning::scenery}, true};
    }
    if (layer.parallax != Vec2{1, 1}) return scenery_because("its layer has parallax");
    if (std::optional<Classification> flag = flagged(layer.properties)) {
        flag->why.replace(0, 3, "its layer's");
        return {{flag}};
    }
    LayerGuess guess = suggested_by_name(layer);
    if (guess.role.suggests && guess.role.suggests->meaning == Meaning::hazard) return guess;
    for (const std::string_view name : names) {
        if (names_scenery(Words{name})) return scenery_because(layer_reason(name));
    }
    // LDtk draws walls with tiles, but it is the IntGrid under them that says where they are.
    return map.editor == Editor::ldtk && layer.type == LayerType::tiles ? LayerGuess{} : guess;
}

bool holds_anything(const Layer& layer) {
    return !layer.cells.empty() || !layer.objects.empty();
}

bool marks_bodies(const Layer& layer) {
    return std::any_of(layer.objects.begin(), layer.objects.end(), [](const Object& object) {
        const std::string* body = find_property(object.properties, "bodyType");
        return object.tile && body != nullptr && *body == "static";
    });
}

/// `values` is an IntGrid, and `tiles` are those that its rules drew.
std::set<std::uint32_t> untagged_values(const Map& map, const Layer& values, const Layer& tiles) {
    std::map<std::uint32_t, bool> solid_tiles;
    std::set<std::pair<std::int32_t, std::int32_t>> tagged;
    for (const Cell& cell : tiles.cells) {
        const auto [solid, added] = solid_tiles.try_emplace(cell.tile);
        if (added) {
            const auto own = marked({.tags = map.tiles[cell.tile].tags});
            solid->second = own && blocks(own->meaning);
        }
        if (solid->second) tagged.emplace(cell.x, cell.y);
    }
    std::set<std::uint32_t> untagged;
    if (tagged.empty()) return untagged;
    for (const Cell& cell : values.cells) untagged.insert(cell.tile);
    for (const Cell& cell : values.cells) {
        if (tagged.contains({cell.x, cell.y})) untagged.erase(cell.tile);
    }
    return untagged;
}

/// The role of an IntGrid whose name has no known word.
void guess_for_values(const Map& map, std::size_t index, bool others_are_named, Role& role) {
    if (others_are_named) {
        role.no_solids = "other IntGrid layers are named for collision";
        return;
    }
    role.suggests = {Meaning::solid, "no IntGrid layer is named for collision"};
    const Layer& values = map.layers[index];
    if (index + 1 < map.layers.size() && map.layers[index + 1].name == values.name)
        role.untagged_values = untagged_values(map, values, map.layers[index + 1]);
}

/// One for each layer of the map.
std::vector<Role> assign_roles(const Map& map, const LevelMapping& mapping) {
    std::vector<LayerGuess> all;
    const Layer* collision = nullptr;
    bool ground = false;
    bool named_values = false;
    for (const Layer& layer : map.layers) {
        const LayerGuess& guess = all.emplace_back(role_alone(map, layer, mapping));
        const Meaning meaning = guess.role.suggests.value_or(Classification{}).meaning;
        named_values = named_values || (layer.type == LayerType::values && blocks(meaning));
        if (!holds_anything(layer)) continue;
        if (guess.collision && map.editor == Editor::tiled) collision = &layer;
        ground = ground || (meaning == Meaning::solid && !guess.platforms);
    }

    std::vector<Role> roles;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const LayerGuess& guess = all[i];
        const LayerType type = map.layers[i].type;
        Role& role = roles.emplace_back(guess.role);
        if (guess.platforms && ground) {
            role.suggests->meaning = Meaning::one_way;
            role.suggests->why += ", beside a solid layer";
        }
        const bool drawn_only = type == LayerType::tiles && !guess.collision && !guess.mapped;
        const bool own_job =
            role.suggests && !guess.platforms && role.suggests->meaning == Meaning::one_way;
        if (collision != nullptr && drawn_only && !own_job)
            role.no_solids = "layer " + quote(collision->name) + " holds the collision";
        role.mapped = guess.mapped;
        role.marks_bodies = !guess.mapped && marks_bodies(map.layers[i]);
        if (type == LayerType::values && !role.suggests)
            guess_for_values(map, i, named_values, role);
    }
    return roles;
}

Labels labels_of(const Map& map, const Object& object) {
    return {object.kind, object.name, object.properties, object.tags,
            map.editor == Editor::ldtk ? "identifier" : "class"};
}

Labels labels_of(const Map& map, const TileInfo& tile) {
    return {tile.kind,
            {},
            tile.properties,
            tile.tags,
            map.editor == Editor::ldtk ? "identifier" : "class"};
}

bool has_extent(const Object& object) {
    return object.figure != Figure::point && object.figure != Figure::text;
}

std::unordered_set<std::string> every_name(const Map& map) {
    std::unordered_set<std::string> names;
    const auto add = [&](const Labels& labels) {
        names.insert({lower_case(labels.kind), lower_case(labels.name)});
        for (const std::string& tag : labels.tags) names.insert(lower_case(tag));
        for (const Property& property : labels.properties) names.insert(lower_case(property.value));
    };
    for (const TileInfo& tile : map.tiles) {
        add(labels_of(map, tile));
        names.insert(std::to_string(tile.number));
    }
    for (const Layer& layer : map.layers) {
        add({layer.kind, layer.name, {}, layer.groups});
        add({.tags = layer.group_kinds});
        for (const Object& object : layer.objects) add(labels_of(map, object));
    }
    return names;
}

}  // namespace

Interpreter::Interpreter(const Map& map, const LevelMapping& mapping, bool guess_ground)
    : map_{map}, mapping_{mapping}, roles_{assign_roles(map, mapping)} {
    for (const TileInfo& tile : map.tiles) {
        mapped_tiles_.push_back(mapped(mapping.names, labels_of(map, tile)));
        marked_tiles_.push_back(marked(labels_of(map, tile)));
    }
    while (guess_ground && guess_ != Guess::nothing && !any_solid())
        guess_ = static_cast<Guess>(static_cast<int>(guess_) + 1);
}

Classification Interpreter::of_tile(std::size_t layer, std::uint32_t tile) const {
    HANGTIME_ASSERT(layer < roles_.size() && tile < map_.tiles.size());
    if (mapped_tiles_[tile]) return *mapped_tiles_[tile];
    const TileInfo& info = map_.tiles[tile];
    std::optional<Classification> own = marked_tiles_[tile];
    const bool values = map_.layers[layer].type == LayerType::values;
    if (values) {
        if (auto given = mapped(mapping_.names, {.name = std::to_string(info.number)}))
            return *given;
    }
    if (is_deadly_water(layer, tile))
        return {.meaning = Meaning::hazard,
                .why = "it is water in a collision layer",
                .doubtful = true};
    if (values) {
        if (!own && names_scenery(Words{info.kind}))
            own = {Meaning::scenery, "its identifier is " + quote(info.kind)};
        if (!own && roles_[layer].untagged_values.contains(tile))
            own = {Meaning::scenery, "the tiles drawn for it are not tagged as solid"};
        return in_layer(layer, own, guess_ >= Guess::all_tiles);
    }
    // A picture of the hero among the tiles is more often a statue than a start.
    if (own && own->meaning == Meaning::spawn) own->spawn_rank = 1;
    const bool shaped = guess_ == Guess::shaped_tiles && !info.shapes.empty();
    return in_layer(layer, own, shaped || guess_ >= Guess::all_tiles);
}

Classification Interpreter::of_object(std::size_t layer, const Object& object) const {
    const Labels labels = labels_of(map_, object);
    std::optional<Classification> own = mapped(mapping_.names, labels);
    const bool plain = object.kind.empty() && object.name.empty();
    Classification classification;
    if (own) {
        classification = *own;
    } else {
        own = marked(labels);
        for (const std::string& name : {map_.layers[layer].kind, map_.layers[layer].name}) {
            if (const int rank = plain && !own ? spawn_rank(name) : 0; rank > 0)
                own = {Meaning::spawn, "its layer is named " + quote(name), rank};
        }
        if (!own && object.tile && roles_[layer].marks_bodies)
            own = {Meaning::scenery, "it has no 'bodyType', as others in its layer do"};
        classification = in_layer(layer, own, plain && guess_ >= Guess::plain_objects);
    }
    if (is_terrain(classification.meaning) && classification.meaning != Meaning::goal &&
        !has_extent(object))
        return {Meaning::scenery, "a point or a text has no outline"};
    return classification;
}

Classification Interpreter::in_play(std::size_t layer, const Object& object,
                                    Classification bare) const {
    const Labels labels = labels_of(map_, object);
    if (roles_[layer].mapped || map_.layers[layer].parallax != Vec2{1, 1} ||
        bare.meaning == Meaning::ladder || mapped(mapping_.names, labels))
        return bare;
    if (!has_extent(object) && has_motion(object.properties)) {
        const std::optional<Classification> own = marked(labels);
        if (own && own->meaning == Meaning::hazard) return *own;
    }
    const bool unclaimed = bare.meaning == Meaning::scenery && !roles_[layer].scenery;
    const std::optional<Classification> thing = marked_as_thing(labels, unclaimed);
    if (!thing || object.figure == Figure::text) return bare;
    const std::optional<Classification> flag = flagged(object.properties);
    const bool deadly = flag && flag->meaning == Meaning::hazard;
    if ((thing->meaning == Meaning::door && bare.meaning == Meaning::goal) ||
        (thing->meaning == Meaning::water && deadly))
        return bare;
    return *thing;
}

bool Interpreter::is_deadly_water(std::size_t layer, std::uint32_t tile) const {
    const Role& role = roles_[layer];
    return role.suggests && role.suggests->meaning == Meaning::solid && !role.no_solids &&
           !role.mapped && !marked_tiles_[tile] &&
           marked_as_water(labels_of(map_, map_.tiles[tile]));
}

Classification Interpreter::in_layer(std::size_t layer, std::optional<Classification> own,
                                     bool guessed_solid) const {
    const Role& role = roles_[layer];
    const bool placed_on_purpose = own && own->meaning >= Meaning::goal &&
                                   map_.layers[layer].type == LayerType::objects &&
                                   map_.layers[layer].parallax == Vec2{1, 1};
    if (role.scenery && !placed_on_purpose) return *role.suggests;
    if (!own) own = role.suggests;
    if (!own && guessed_solid) return {Meaning::solid, "nothing else in the level is solid"};
    if (!own) return {Meaning::scenery, "nothing marks it"};
    if (role.no_solids && blocks(own->meaning)) return {Meaning::scenery, *role.no_solids};
    return *own;
}

bool Interpreter::any_solid() const {
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        const auto solid = [](const Classification& classification) {
            return blocks(classification.meaning) && classification.meaning != Meaning::one_way;
        };
        std::unordered_set<std::uint32_t> seen;
        for (const Cell& cell : map_.layers[i].cells) {
            if (seen.insert(cell.tile).second && solid(of_tile(i, cell.tile))) return true;
        }
        for (const Object& object : map_.layers[i].objects) {
            if (solid(of_object(i, object))) return true;
        }
    }
    return false;
}

Warnings Interpreter::warnings() const {
    Warnings warnings;
    const std::string none = "nothing is marked as solid";
    const std::string remedy = "; name a layer 'Collision', or say what is in a mapping file";
    if (guess_ == Guess::shaped_tiles)
        warnings.push_back({none + ", so tiles with collision shapes are taken to be" + remedy});
    if (guess_ == Guess::all_tiles)
        warnings.push_back({none + ", so all tiles outside scenery are taken to be" + remedy});
    if (guess_ == Guess::plain_objects)
        warnings.push_back({none + ", so objects with no name are taken to be" + remedy});
    if (guess_ == Guess::nothing) warnings.push_back({none + remedy});

    if (mapping_.layers.empty() && mapping_.names.empty()) return warnings;
    const std::unordered_set<std::string> names = every_name(map_);
    for (const auto* entries : {&mapping_.layers, &mapping_.names}) {
        for (const NamedMeaning& entry : *entries) {
            if (names.contains(lower_case(entry.name))) continue;
            warnings.push_back({"the mapping names " + quote(entry.name) +
                                ", but nothing in this level is called that"});
        }
    }
    return warnings;
}

}  // namespace hangtime::map
