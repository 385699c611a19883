#include "io/map/interpreter.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

#include <hangtime/base/text.hpp>

#include "io/map/readers.hpp"
#include "io/map/words.hpp"

namespace hangtime::map {
namespace {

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

Interpreter::Interpreter(const Map& map, const LevelMapping& mapping)
    : map_{map}, mapping_{mapping}, roles_{assign_roles(map, mapping)} {
    for (const TileInfo& tile : map.tiles) {
        mapped_tiles_.push_back(mapped(mapping.names, labels_of(map, tile)));
        marked_tiles_.push_back(marked(labels_of(map, tile)));
    }
    while (guess_ != Guess::nothing && !any_solid())
        guess_ = static_cast<Guess>(static_cast<int>(guess_) + 1);
}

Reading Interpreter::of_tile(std::size_t layer, std::uint32_t tile) const {
    if (mapped_tiles_[tile]) return *mapped_tiles_[tile];
    const TileInfo& info = map_.tiles[tile];
    std::optional<Reading> own = marked_tiles_[tile];
    if (map_.layers[layer].type == LayerType::values) {
        if (auto given = mapped(mapping_.names, {.name = std::to_string(info.number)}))
            return *given;
        if (!own && says_scenery(Words{info.kind}))
            own = {Meaning::scenery, "its identifier is " + quoted_name(info.kind)};
        if (!own && roles_[layer].untagged_values.contains(tile))
            own = {Meaning::scenery, "the tiles drawn for it are not tagged as solid"};
        return in_layer(layer, own, guess_ >= Guess::all_tiles);
    }
    // A picture of the hero among the tiles is more often a statue than a start.
    if (own && own->meaning == Meaning::spawn) own->spawn_rank = 1;
    const bool shaped = guess_ == Guess::shaped_tiles && !info.shapes.empty();
    return in_layer(layer, own, shaped || guess_ >= Guess::all_tiles);
}

Reading Interpreter::of_object(std::size_t layer, const Object& object) const {
    const Labels labels = labels_of(map_, object);
    std::optional<Reading> own = mapped(mapping_.names, labels);
    const bool plain = object.kind.empty() && object.name.empty();
    Reading reading;
    if (own) {
        reading = *own;
    } else {
        own = marked(labels);
        for (const std::string& name : {map_.layers[layer].kind, map_.layers[layer].name}) {
            if (const int rank = plain && !own ? spawn_rank(name) : 0; rank > 0)
                own = {Meaning::spawn, "its layer is named " + quoted_name(name), rank};
        }
        if (!own && object.tile && roles_[layer].marks_bodies)
            own = {Meaning::scenery, "it has no 'bodyType', as others in its layer do"};
        reading = in_layer(layer, own, plain && guess_ >= Guess::plain_objects);
    }
    if (is_terrain(reading.meaning) && reading.meaning != Meaning::goal && !has_extent(object))
        return {Meaning::scenery, "a point or a text has no outline"};
    return reading;
}

Reading Interpreter::in_layer(std::size_t layer, std::optional<Reading> own,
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
        const auto solid = [](const Reading& reading) {
            return blocks(reading.meaning) && reading.meaning != Meaning::one_way;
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
            warnings.push_back({"the mapping names " + quoted_name(entry.name) +
                                ", but nothing in this level is called that"});
        }
    }
    return warnings;
}

}  // namespace hangtime::map
