// What the designer said about one thing: its properties, class, tags and name, weighed together.
#include "io/map/evidence.hpp"

#include <algorithm>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

namespace hangtime::map {
namespace {

/// A layer's name gives a spawn a rank of 1 to 3, and its own label this much more.
constexpr int own_spawn_bonus = 3;

bool is_collision_word(const Hint& hint) {
    return hint.meaning == Meaning::solid;
}

/// Whether the property asserts or denies terrain, and which.
std::optional<std::pair<Hint, bool>> flag_of(const Property& property, const Vocabulary& words) {
    if (!is_literal(property)) return std::nullopt;
    if (same_name(property.name, "bodytype")) {
        const bool fixed = same_name(property.value, "static");
        if (!fixed && !same_name(property.value, "dynamic")) return std::nullopt;
        return std::pair{Hint{Topic::meaning, Meaning::solid}, fixed};
    }
    const Hint hint = words.of_property(property.name);
    if (!is_terrain(hint.meaning) || hint.meaning == Meaning::goal) return std::nullopt;
    // `damage = 1` is an amount, and `platform = ""` a field that was left empty.
    const bool strict = hint.synonym || hint.topic == Topic::platform;
    if (strict && property.value.size() < 2) return std::nullopt;
    const std::optional<bool> on = property.value.empty() ? true : to_boolean(property.value);
    if (!on) return std::nullopt;
    return std::pair{hint, *on};
}

bool denies(std::span<const Property> properties, Meaning meaning, const Vocabulary& words) {
    return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
        const auto flag = flag_of(property, words);
        return flag && !flag->second &&
               (flag->first.meaning == meaning ||
                (blocks(meaning) && is_collision_word(flag->first)));
    });
}

int priority(Meaning meaning) {
    switch (meaning) {
        case Meaning::scenery: return 0;
        case Meaning::solid: return 1;
        case Meaning::ladder: return 3;
        case Meaning::hazard: return 4;
        default: return 2;
    }
}

Evidence from_label(const Label& label, const Hint& hint) {
    const int bonus = hint.meaning == Meaning::spawn ? own_spawn_bonus : 0;
    Classification said{hint.meaning, label.why(), Doubt::none, hint.rank + bonus, hint.synonym};
    if (hint.unsure) said = doubted(said, "that may mean something else");
    return {hint.topic == Topic::collision ? Topic::meaning : hint.topic, std::move(said),
            label.what == "name", hint.in_passing};
}

/// Of the labels that say what part it plays, in Hangtime's own words, the surest.
std::optional<Evidence> part_played(std::span<const Label> list, const Vocabulary& words) {
    std::optional<Evidence> spawn;
    for (const Label& label : list) {
        const Hint hint = words.of(label.text);
        if (hint.synonym || hint.meaning < Meaning::goal || is_thing(hint.meaning)) continue;
        const Evidence found = from_label(label, hint);
        if (!spawn && hint.meaning != Meaning::spawn) return found;
        if (hint.meaning == Meaning::spawn && (!spawn || found.said.rank > spawn->said.rank))
            spawn = found;
    }
    return spawn;
}

/// "Spawn" does not say whose: another label may.
Evidence whose_spawn(Evidence spawn, std::span<const Label> list, const Vocabulary& words) {
    const bool heros = spawn.said.rank > own_spawn_bonus + 1;
    for (const Label& label : list) {
        const Hint hint = words.of(label.text);
        const Words name{label.text};
        // The name of a "PlayerSpawn" says where it is, as "boss_door" does.
        if (hint.topic == Topic::enemy && (!heros || label.what != "name"))
            return from_label(label, hint);
        if (heros || name.empty() || hint.meaning == Meaning::spawn ||
            name.has("player hero start spawn main default p"))
            continue;
        if (hint.meaning > Meaning::solid) return from_label(label, hint);
        spawn.said.why += ", but " + label.why();
        spawn.said.doubt = Doubt::warned;
        spawn.said.rank = 1;
        spawn.said.key = {"names", std::string{label.text}};
        break;
    }
    return spawn;
}

/// The first label that the vocabulary knows, and that no property denies.
Evidence first_known(const Labels& labels, std::span<const Label> list, const Vocabulary& words) {
    Evidence found;
    for (const Label& label : list) {
        const Hint hint = words.of(label.text);
        const bool thing = is_thing(hint.meaning);
        if (hint.topic == Topic::unknown || denies(labels.properties, hint.meaning, words) ||
            (thing && !labels.kind.empty() && &label != list.data()))
            continue;
        if (found.topic == Topic::unknown || found.topic == Topic::material ||
            found.topic == Topic::picture) {
            found = from_label(label, hint);
        } else if (found.said.meaning == Meaning::solid && hint.meaning > Meaning::solid) {
            found.said.why += ", but " + label.why();
            found.said.doubt = Doubt::warned;
        }
    }
    return found;
}

/// A property that a game reads in place of a class: `tag = "enemy"`, `event = "win"` or
/// `water = true`.
Evidence from_role_property(std::span<const Property> properties, const Vocabulary& words) {
    for (const Property& property : properties) {
        if (!is_literal(property)) continue;
        Hint hint;
        if (Words{property.name}.is("tag role class category behaviour behavior loader prefab "
                                    "entity entitytype objecttype blocktype") ||
            (words.of(property.value).meaning == Meaning::goal &&
             Words{property.name}.is("checkpoint trigger action event marker")))
            hint = words.of(property.value);
        else if (const Topic topic = words.of_property(property.name).topic;
                 topic == Topic::water
                     ? property.value.empty() || to_boolean(property.value) == true
                     : topic == Topic::enemy && same_name(property.value, "true"))
            hint = {topic};
        if (hint.topic == Topic::unknown || (hint.unsure && hint.meaning != Meaning::goal))
            continue;
        Evidence found = from_label({}, hint);
        found.said.why = property_reason(property);
        found.said.synonym = true;
        found.said.key = key_for_value(property);
        return found;
    }
    return {};
}

/// A property such as `exit = true`, or `collision = "spikes"`.
std::optional<Evidence> from_other_properties(std::span<const Property> properties,
                                              const Vocabulary& words) {
    for (const Property& property : properties) {
        if (!is_literal(property)) continue;
        Hint hint = words.of_property(property.name);
        if (is_collision_word(hint) && !to_boolean(property.value))
            hint = words.of(property.value);
        else if (!same_name(property.value, "true") || hint.rank == 1)
            continue;
        if (hint.meaning == Meaning::scenery || hint.meaning > Meaning::spring) continue;
        return Evidence{Topic::meaning,
                        {hint.meaning, property_reason(property), Doubt::none,
                         std::min(hint.rank, 2), true, key_for_value(property)}};
    }
    return std::nullopt;
}

/// A property such as `oneWay = "bridge"`: many games ask only whether it is there.
std::optional<Evidence> from_worded_flag(std::span<const Property> properties,
                                         const Vocabulary& words) {
    for (const Property& property : properties) {
        if (!is_literal(property) || Words{property.value}.empty() || to_boolean(property.value) ||
            says_nothing(property.value))
            continue;
        const Hint hint = words.of_property(property.name);
        if (hint.synonym || hint.topic != Topic::meaning ||
            (hint.meaning != Meaning::one_way && hint.meaning != Meaning::ladder &&
             hint.meaning != Meaning::hazard))
            continue;
        return Evidence{
            Topic::meaning,
            doubted({.meaning = hint.meaning, .why = property_reason(property), .synonym = true},
                    "that is neither true nor false", key_for_value(property))};
    }
    return std::nullopt;
}

/// A property with no value, such as `goal`, is a tag on a thing that has no other label.
std::optional<Evidence> from_bare_property(std::span<const Property> properties,
                                           const Vocabulary& words) {
    for (const Property& property : properties) {
        if (!is_literal(property) || !property.value.empty()) continue;
        const Hint hint = words.of_property(property.name);
        if (hint.meaning < Meaning::ladder || hint.meaning > Meaning::spring || hint.rank == 1)
            continue;
        return Evidence{Topic::meaning, doubted({hint.meaning, property_reason(property),
                                                 Doubt::none, std::min(hint.rank, 2), true},
                                                "it has no value", key_for_value(property))};
    }
    return std::nullopt;
}

}  // namespace

Classification doubted(Classification is, const std::string& because, MappingKey key) {
    is.why += ", but " + because;
    is.doubt = Doubt::warned;
    if (!key.table.empty()) is.key = std::move(key);
    return is;
}

std::string property_reason(const Property& property) {
    return "its property " + quote(property.name) +
           (property.value.empty() ? " is set" : " is " + quote(property.value));
}

Evidence evidence_of_picture(const TileInfo& tile, const Vocabulary& words) {
    const std::string file = to_utf8(tile.picture.file.stem());
    for (const Label& label : {Label{"image", file}, Label{"tileset", tile.set}}) {
        const Hint hint = words.of_picture(label.text);
        if (hint.topic == Topic::unknown) continue;
        Evidence found = from_label(label, hint);
        found.said = doubted(found.said, "a picture may be only that");
        found.said.synonym = true;
        found.said.rank = std::min(hint.rank, 2);
        return found;
    }
    return {};
}

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

bool says_nothing(std::string_view value) {
    return Words{value}.is("none null nil off never");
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

std::vector<Label> list_labels(const Labels& labels) {
    std::vector<Label> list;
    if (!labels.kind.empty()) list.push_back({labels.kind_is, labels.kind});
    for (const Property& property : labels.properties) {
        for (const std::string_view key : {"type", "tiletype", "kind"}) {
            if (is_literal(property) && !property.value.empty() && same_name(property.name, key))
                list.push_back({property.name, property.value});
        }
    }
    for (const std::string& tag : labels.tags) list.push_back({"tag", tag});
    if (!labels.name.empty()) list.push_back({"name", labels.name});
    return list;
}

std::optional<Classification> flagged(std::span<const Property> properties,
                                      const Vocabulary& words) {
    std::optional<Classification> best;
    for (const Property& property : properties) {
        const auto flag = flag_of(property, words);
        if (!flag || (!flag->second && !is_collision_word(flag->first))) continue;
        const auto [hint, on] = *flag;
        const Meaning meaning = on ? hint.meaning : Meaning::scenery;
        if (best && priority(best->meaning) >= priority(meaning)) continue;
        best = {.meaning = meaning,
                .why = property_reason(property),
                .synonym = hint.synonym || hint.topic == Topic::platform,
                .key = key_for_value(property)};
    }
    return best;
}

Evidence evidence_of(const Labels& labels, const Vocabulary& words) {
    const std::vector<Label> list = list_labels(labels);
    Evidence named = first_known(labels, list, words);
    // The part comes before flags, because a moving platform has `one_way` and a hero `bodyType`.
    const std::optional<Evidence> part = part_played(list, words);
    if (part && (named.by_name || named.said.synonym || !is_thing(named.said.meaning)))
        named = *part;
    const std::optional<Classification> flag = flagged(labels.properties, words);
    if (named.topic == Topic::unknown || (named.by_name && is_thing(named.said.meaning))) {
        Evidence role = from_role_property(labels.properties, words);
        if (role.topic != Topic::unknown) named = std::move(role);
    }
    if (named.said.meaning == Meaning::spawn) return whose_spawn(named, list, words);
    if (named.said.meaning >= Meaning::goal && !named.said.synonym && named.topic != Topic::water)
        return named;

    // `solid = true` only says that it has a body, so a label that says what it is wins over it.
    const bool more_telling = named.topic == Topic::enemy || (named.topic == Topic::meaning &&
                                                              named.said.meaning > Meaning::solid);
    if (flag && flag->meaning > Meaning::solid && named.said.meaning != Meaning::moving_platform)
        return {Topic::meaning, *flag};
    if (more_telling) return named;
    if (named.topic != Topic::own) {
        if (const auto other = from_other_properties(labels.properties, words)) return *other;
        if (const auto worded = from_worded_flag(labels.properties, words)) return *worded;
    }
    if (flag && (named.topic != Topic::water || flag->meaning == Meaning::scenery))
        return {Topic::meaning, *flag};
    if (!list.empty() || named.topic != Topic::unknown) return named;
    return from_bare_property(labels.properties, words).value_or(named);
}

}  // namespace hangtime::map
