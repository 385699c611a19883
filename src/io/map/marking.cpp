#include "io/map/marking.hpp"

#include <algorithm>
#include <vector>

#include <hangtime/base/text.hpp>

#include "io/map/readers.hpp"
#include "io/map/words.hpp"

namespace hangtime::map {
namespace {

struct Label {
    std::string_view what;
    std::string_view text;

    std::string why() const { return "its " + std::string{what} + " is " + quoted_name(text); }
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
    if (says_actor(words)) return Meaning::scenery;
    const std::optional<Meaning> terrain = terrain_in(words);
    return !terrain && words.has({"platform"}) ? Meaning::one_way : terrain;
}

}  // namespace

std::string quoted_name(std::string_view name) {
    std::size_t end = std::min<std::size_t>(name.size(), 60);
    while (end > 0 && end < name.size() && (name[end] & 0xC0) == 0x80) --end;
    return '\'' + std::string{name.substr(0, end)} + (end < name.size() ? "...'" : "'");
}

std::optional<Reading> mapped(std::span<const NamedMeaning> entries, const Labels& labels) {
    if (entries.empty()) return std::nullopt;
    for (const Label& label : list_labels(labels)) {
        for (const NamedMeaning& entry : entries) {
            if (same_name(entry.name, label.text))
                return Reading{entry.meaning, "the mapping names " + quoted_name(entry.name), 9};
        }
    }
    return std::nullopt;
}

std::optional<Reading> flagged(std::span<const Property> properties) {
    std::optional<Reading> best;
    for (const Property& property : properties) {
        const auto flag = flag_of(property);
        if (!flag || (!flag->second && flag->first != Meaning::solid)) continue;
        const Meaning meaning = flag->second ? flag->first : Meaning::scenery;
        if (best && priority(best->meaning) >= priority(meaning)) continue;
        best = {meaning,
                "its property " + quoted_name(property.name) +
                    (property.value.empty() ? " is set" : " is " + quoted_name(property.value))};
    }
    return best;
}

std::optional<Reading> marked(const Labels& labels) {
    const std::vector<Label> list = list_labels(labels);
    // These come before flags, because a moving platform has `one_way` and a hero `bodyType`.
    std::optional<Reading> spawn;
    for (const Label& label : list) {
        const std::optional<Meaning> fixture = fixture_in(Words{label.text});
        if (fixture && !spawn) return Reading{*fixture, label.why()};
        const int rank = spawn_rank(label.text);
        if (rank > 0 && (!spawn || rank + 3 > spawn->spawn_rank))
            spawn = {Meaning::spawn, label.why(), rank + 3};
    }
    if (spawn) return spawn;

    std::optional<Reading> flag = flagged(labels.properties);
    if (flag && flag->meaning != Meaning::scenery) return flag;
    for (const Label& label : list) {
        const std::optional<Meaning> meaning = terrain_named(Words{label.text});
        if (meaning && !denies(labels.properties, *meaning)) return Reading{*meaning, label.why()};
    }
    return flag;
}

}  // namespace hangtime::map
