#include "io/map/roles.hpp"

#include <algorithm>
#include <map>

#include "io/map/words.hpp"

namespace hangtime::map {
namespace {

/// Its class, its name, and then its groups' classes and names from the innermost.
std::vector<std::string_view> names_of(const Layer& layer) {
    std::vector<std::string_view> names{layer.kind, layer.name};
    for (std::size_t i = layer.groups.size(); i-- > 0;)
        names.insert(names.end(), {layer.group_kinds[i], layer.groups[i]});
    return names;
}

struct Named {
    Role role{};
    bool mapped = false;
    bool collision = false;  ///< It is there for collision alone.
    bool platforms = false;  ///< What it means depends on the other layers.
};

Named scenery_because(std::string why) {
    return {{Reading{Meaning::scenery, std::move(why)}, true}};
}

std::string layer_says(std::string_view name) {
    return "it is in " + quoted_name(name);
}

Named suggested_by_name(const Layer& layer) {
    for (const std::string_view name : names_of(layer)) {
        const Words words{name};
        std::optional<Meaning> meaning;
        if (layer.type != LayerType::tiles) meaning = fixture_in(words);
        if (!meaning && says_actor(words)) return {{Reading{Meaning::scenery, layer_says(name)}}};
        if (!meaning) meaning = terrain_in(words);
        const bool platforms = !meaning && words.has({"platform"});
        if (!meaning && !platforms) continue;
        return {.role = {Reading{meaning.value_or(Meaning::solid), layer_says(name)}},
                .collision = says_collision(words),
                .platforms = platforms};
    }
    return {};
}

Named role_alone(const Map& map, const Layer& layer, const LevelMapping& mapping) {
    const std::vector<std::string_view> names = names_of(layer);
    for (const std::string_view name : names) {
        if (const std::optional<Reading> given = mapped(mapping.layers, {.name = name}))
            return {{given, given->meaning == Meaning::scenery}, true};
    }
    if (layer.parallax != Vec2{1, 1}) return scenery_because("its layer has parallax");
    if (std::optional<Reading> flag = flagged(layer.properties)) {
        flag->why.replace(0, 3, "its layer's");
        return {{flag}};
    }
    Named named = suggested_by_name(layer);
    if (named.role.suggests && named.role.suggests->meaning == Meaning::hazard) return named;
    for (const std::string_view name : names) {
        if (says_scenery(Words{name})) return scenery_because(layer_says(name));
    }
    // LDtk draws walls with tiles, but it is the IntGrid under them that says where they are.
    return map.editor == Editor::ldtk && layer.type == LayerType::tiles ? Named{} : named;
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

/// The role of an IntGrid whose name says nothing.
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

}  // namespace

std::vector<Role> assign_roles(const Map& map, const LevelMapping& mapping) {
    std::vector<Named> all;
    const Layer* collision = nullptr;
    bool ground = false;
    bool named_values = false;
    for (const Layer& layer : map.layers) {
        const Named& named = all.emplace_back(role_alone(map, layer, mapping));
        const Meaning meaning = named.role.suggests.value_or(Reading{}).meaning;
        named_values = named_values || (layer.type == LayerType::values && blocks(meaning));
        if (!holds_anything(layer)) continue;
        if (named.collision && map.editor == Editor::tiled) collision = &layer;
        ground = ground || (meaning == Meaning::solid && !named.platforms);
    }

    std::vector<Role> roles;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Named& named = all[i];
        const LayerType type = map.layers[i].type;
        Role& role = roles.emplace_back(named.role);
        if (named.platforms && ground) {
            role.suggests->meaning = Meaning::one_way;
            role.suggests->why += ", beside a solid layer";
        }
        const bool drawn_only = type == LayerType::tiles && !named.collision && !named.mapped;
        const bool own_job =
            role.suggests && !named.platforms && role.suggests->meaning == Meaning::one_way;
        if (collision != nullptr && drawn_only && !own_job)
            role.no_solids = "layer " + quoted_name(collision->name) + " holds the collision";
        role.marks_bodies = !named.mapped && marks_bodies(map.layers[i]);
        if (type == LayerType::values && !role.suggests)
            guess_for_values(map, i, named_values, role);
    }
    return roles;
}

}  // namespace hangtime::map
