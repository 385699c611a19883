// The rules that take a meaning from a name, class, tag or property.
#include "io/map/names.hpp"

#include <algorithm>
#include <vector>

#include <hangtime/base/text.hpp>

#include "io/map/map.hpp"

namespace hangtime::map {
namespace {

/// Keeps the cost of a name that many objects share from growing with its length.
constexpr std::size_t max_name_letters = 200;

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool is_lower(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0;
}

template <class Match>
std::optional<Meaning> find_terrain(Match match) {
    if (match({"hazard", "spike", "lava", "lethal", "deadly", "death", "kill", "killing",
               "killzone", "danger", "trap", "donttouch"}))
        return Meaning::hazard;
    if (match({"ladder", "climbable"})) return Meaning::ladder;
    if (match({"oneway", "onewayplatform", "jumpthrough", "jumpthru", "semisolid", "passthrough"}))
        return Meaning::one_way;
    if (match({"slopeup"})) return Meaning::slope_up;
    if (match({"slopedown"})) return Meaning::slope_down;
    if (match({"solid", "collision", "collider", "collide", "collidable", "wall", "ground",
               "terrain", "floor", "geometry", "bound", "slope"}))
        return Meaning::solid;
    return std::nullopt;
}

}  // namespace

Words::Words(std::string_view name) {
    name = name.substr(0, max_name_letters);
    std::string word;
    const auto end_word = [&] {
        if (word.size() > 2 && word.back() == 's' && word[word.size() - 2] != 's') word.pop_back();
        if (!word.empty()) words_.push_back(word);
        word.clear();
    };
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (is_upper(name[i])) {
            const bool after_lower = i > 0 && is_lower(name[i - 1]);
            const bool before_lower = i + 1 < name.size() && is_lower(name[i + 1]);
            if (after_lower || before_lower) end_word();
            word += static_cast<char>(name[i] - 'A' + 'a');
        } else if (is_lower(name[i])) {
            word += name[i];
        } else {
            end_word();
        }
    }
    end_word();
}

bool Words::matches(std::size_t first, bool to_end, Phrases phrases) const {
    return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view rest) {
        std::size_t next = first;
        while (next < words_.size() && rest.starts_with(words_[next]))
            rest.remove_prefix(words_[next++].size());
        return rest.empty() && (!to_end || next == words_.size());
    });
}

bool Words::has(Phrases phrases) const {
    for (std::size_t first = 0; first < words_.size(); ++first) {
        if (matches(first, false, phrases)) return true;
    }
    return false;
}

bool Words::ends_with(Phrases phrases) const {
    for (std::size_t first = 0; first < words_.size(); ++first) {
        if (matches(first, true, phrases)) return true;
    }
    return false;
}

bool Words::is(Phrases phrases) const {
    return matches(0, true, phrases);
}

std::optional<Meaning> terrain_in(const Words& name) {
    return find_terrain([&](Words::Phrases phrases) { return name.has(phrases); });
}

std::optional<Meaning> object_type_in(const Words& name) {
    if (name.ends_with({"goal"})) return Meaning::goal;
    if (name.ends_with({"checkpoint"})) return Meaning::checkpoint;
    if (name.ends_with({"pickup"})) return Meaning::pickup;
    if (name.ends_with({"spring"})) return Meaning::spring;
    if (name.ends_with({"cameraroom"})) return Meaning::camera_room;
    if (name.ends_with({"movingplatform"})) return Meaning::moving_platform;
    return std::nullopt;
}

std::optional<Meaning> meaning_named(std::string_view name) {
    const Words words{name};
    if (words.is({"switche"})) return Meaning::flag_switch;
    for (int i = 0; i <= static_cast<int>(last_meaning); ++i) {
        std::string phrase{meaning_name(static_cast<Meaning>(i))};
        std::erase(phrase, '_');
        if (words.is({phrase})) return static_cast<Meaning>(i);
    }
    return std::nullopt;
}

bool names_scenery(const Words& name) {
    return name.has({"bg", "bgd", "fgd", "back", "background", "deco", "decor", "decoration",
                     "detail", "shadow", "parallax", "sky", "water"});
}

bool names_collision(const Words& name) {
    return name.has({"collision", "collider", "solid"}) && terrain_in(name) == Meaning::solid;
}

bool names_actor(const Words& name) {
    return name.ends_with({"coin", "gem", "item", "key", "collectable", "collectible", "enemy",
                           "enemie", "exit", "chest", "sign", "trigger"});
}

int spawn_rank(std::string_view name) {
    const Words words{name};
    if (words.is({"playerstart", "playerspawn", "playerspawnpoint", "playerspawnlocation"}))
        return 3;
    if (words.is({"player", "hero", "mainplayer"})) return 2;
    return words.is({"spawnpoint", "spawn", "start"}) ? 1 : 0;
}

namespace {

// Spawn ranks: a layer's name gives 1 to 3, an object's own label 4 to 6, and the mapping wins.
constexpr int own_label_bonus = 3;
constexpr int mapped_spawn_rank = 9;

struct Label {
    std::string_view what;
    std::string_view text;

    std::string why() const { return "its " + std::string{what} + " is " + quote(text); }
};

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

/// The most specific first.
std::vector<Label> list_labels(const Labels& labels) {
    std::vector<Label> list;
    if (!labels.kind.empty()) list.push_back({labels.kind_is, labels.kind});
    for (const Property& property : labels.properties) {
        for (const std::string_view key : {"type", "tiletype", "kind"}) {
            if (is_literal(property) && same_name(property.name, key))
                list.push_back({property.name, property.value});
        }
    }
    for (const std::string& tag : labels.tags) list.push_back({"tag", tag});
    if (!labels.name.empty()) list.push_back({"name", labels.name});
    return list;
}

/// The terrain that a property's name says, and no more: "isSpike", not "deathSound".
std::optional<Meaning> terrain_flag(std::string_view property) {
    property.remove_prefix(property.rfind(':') + 1);  // an engine's prefix, if any
    if (lower_case(property.substr(0, 2)) == "is") property.remove_prefix(2);
    const Words name{property};
    return find_terrain([&](Words::Phrases phrases) { return name.is(phrases); });
}

/// "true", "Yes" or "1", and their opposites.
std::optional<bool> to_flag(std::string_view value) {
    const std::string word = lower_case(value.substr(0, 8));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

/// Whether the property asserts or denies a meaning, and which.
std::optional<std::pair<Meaning, bool>> flag_of(const Property& property) {
    if (!is_literal(property)) return std::nullopt;
    if (same_name(property.name, "bodytype")) {
        const bool fixed = same_name(property.value, "static");
        if (!fixed && !same_name(property.value, "dynamic")) return std::nullopt;
        return std::pair{Meaning::solid, fixed};
    }
    const std::optional<bool> on = property.value.empty() ? true : to_flag(property.value);
    const std::optional<Meaning> meaning = on ? terrain_flag(property.name) : std::nullopt;
    if (!meaning) return std::nullopt;
    return std::pair{*meaning, *on};
}

bool denies(std::span<const Property> properties, Meaning meaning) {
    return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
        const auto flag = flag_of(property);
        return flag == std::pair{meaning, false} ||
               (blocks(meaning) && flag == std::pair{Meaning::solid, false});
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

std::optional<Meaning> terrain_named(const Words& words) {
    if (names_actor(words)) return Meaning::scenery;
    const std::optional<Meaning> terrain = terrain_in(words);
    return !terrain && words.has({"platform"}) ? Meaning::one_way : terrain;
}

}  // namespace

std::optional<Classification> mapped(std::span<const NamedMeaning> entries, const Labels& labels) {
    if (entries.empty()) return std::nullopt;
    for (const Label& label : list_labels(labels)) {
        for (const NamedMeaning& entry : entries) {
            if (same_name(entry.name, label.text))
                return Classification{entry.meaning, "the mapping names " + quote(entry.name),
                                      mapped_spawn_rank};
        }
    }
    return std::nullopt;
}

std::optional<Classification> flagged(std::span<const Property> properties) {
    std::optional<Classification> best;
    for (const Property& property : properties) {
        const auto flag = flag_of(property);
        if (!flag || (!flag->second && flag->first != Meaning::solid)) continue;
        const Meaning meaning = flag->second ? flag->first : Meaning::scenery;
        if (best && priority(best->meaning) >= priority(meaning)) continue;
        best = {meaning, "its property " + quote(property.name) +
                             (property.value.empty() ? " is set" : " is " + quote(property.value))};
    }
    return best;
}

std::optional<Classification> marked_as_thing(const Labels& labels, bool by_name) {
    for (const Label& label : list_labels(labels)) {
        const std::optional<Meaning> meaning = meaning_named(label.text);
        if (meaning && is_thing(*meaning) && (by_name || label.what != "name"))
            return Classification{*meaning, label.why()};
        if (!labels.kind.empty()) break;
    }
    return std::nullopt;
}

bool marked_as_water(const Labels& labels) {
    const std::vector<Label> list = list_labels(labels);
    return std::any_of(list.begin(), list.end(),
                       [](const Label& label) { return Words{label.text}.has({"water"}); });
}

bool has_path(std::span<const Property> properties) {
    return std::any_of(properties.begin(), properties.end(), [](const Property& property) {
        const std::string_view name = property.name;
        return same_name(name.substr(0, name.find('.')), "path") && !property.value.empty() &&
               (property.type != PropertyType::object || property.value != "0");
    });
}

bool has_motion(std::span<const Property> properties) {
    return has_path(properties) ||
           std::any_of(properties.begin(), properties.end(), [](const Property& property) {
               if (!same_name(property.name, "dx") && !same_name(property.name, "dy")) return false;
               const Result<double> tiles = parse_number(property.value);
               return tiles && *tiles != 0;
           });
}

std::optional<Classification> marked(const Labels& labels) {
    const std::vector<Label> list = list_labels(labels);
    // These come before flags, because a moving platform has `one_way` and a hero `bodyType`.
    std::optional<Classification> spawn;
    for (const Label& label : list) {
        const std::optional<Meaning> object_type = object_type_in(Words{label.text});
        if (object_type && !spawn) return Classification{*object_type, label.why()};
        const int rank = spawn_rank(label.text);
        if (rank > 0 && (!spawn || rank + own_label_bonus > spawn->spawn_rank))
            spawn = {Meaning::spawn, label.why(), rank + own_label_bonus};
    }
    if (spawn) return spawn;

    std::optional<Classification> flag = flagged(labels.properties);
    if (flag && flag->meaning != Meaning::scenery) return flag;
    for (const Label& label : list) {
        const std::optional<Meaning> meaning = terrain_named(Words{label.text});
        if (meaning && !denies(labels.properties, *meaning))
            return Classification{*meaning, label.why()};
    }
    return flag;
}

}  // namespace hangtime::map
