// The warnings for doubtful decisions, each said once however many names and rooms it is true of,
// and for keys of a mapping that match nothing.
#include "io/map/doubts.hpp"

#include <algorithm>
#include <unordered_set>

#include <hangtime/base/text.hpp>
#include <hangtime/io/mapping_file.hpp>

#include "io/map/evidence.hpp"
#include "io/map/layers.hpp"
#include "io/reading.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_names_in_warning = 20;

/// Its reason, less its own name, which is what others may share.
std::string shared_reason(const Decision& decision) {
    std::string why = decision.why;
    const bool by_value = decision.key.table == "values";
    const std::string name =
        quote(decision.name.substr(by_value ? decision.name.find('=') + 1 : 0));
    for (auto at = why.find(name); at != std::string::npos; at = why.find(name, at))
        why.erase(at, name.size());
    return why;
}

/// Every name, id and value of the map that a key could match, in lower case.
std::unordered_set<std::string> every_name(const Map& map) {
    std::unordered_set<std::string> names;
    const auto add = [&](const Labels& labels) {
        for (const Label& label : list_labels(labels)) names.insert(lower_case(label.text));
        for (const Property& property : labels.properties)
            names.insert(lower_case(key_for_value(property).name));
    };
    for (const TileInfo& tile : map.tiles) {
        add(labels_of(map, tile));
        names.insert({std::to_string(tile.number), lower_case(tile.set)});
    }
    for (const Layer& layer : map.layers) {
        for (const std::string_view name : names_of(layer)) names.insert(lower_case(name));
        for (const Object& object : layer.objects) {
            add(labels_of(map, object));
            names.insert({lower_case(object.id), lower_case(map.name + ':' + object.id)});
        }
    }
    return names;
}

}  // namespace

std::string list_names(std::span<const Decision> decisions) {
    std::string names;
    for (const Decision& each : decisions.first(std::min(decisions.size(), max_names_in_warning))) {
        names += (names.empty() ? "" : ", ") + quote(each.name.empty() ? each.layer : each.name) +
                 " (" + std::to_string(each.count) + ')';
    }
    return decisions.size() > max_names_in_warning ? names + " and more" : names;
}

std::string mapping_line(const MappingKey& key, Meaning meaning) {
    return printable(to_string(key), 120) + " = \"" + std::string{meaning_name(meaning)} + '"';
}

void Doubts::add(std::span<const Decision> decisions, std::string_view room) {
    for (const Decision& decision : decisions) {
        // Whole layers with one reason share a warning, as the names in one layer do.
        const std::string layer = decision.name.empty() ? "" : ':' + decision.layer;
        const auto [reason, is_new] = by_reason_.try_emplace(
            {layer, decision.meaning, shared_reason(decision)}, groups_.size());
        Group& group = is_new ? groups_.emplace_back() : groups_[reason->second];
        const auto [member, added] =
            group.by_key.try_emplace(to_string(decision.key), group.members.size());
        if (added)
            group.members.push_back(decision);
        else
            group.members[member->second].count += decision.count;
        if (!room.empty()) group.rooms.emplace(room);
    }
}

Warnings Doubts::warnings() const {
    Warnings all;
    for (const Group& group : groups_) all.push_back({warning_for(group)});
    return all;
}

std::string Doubts::warning_for(const Group& group) {
    const Decision& first = group.members[0];
    const bool one = group.members.size() == 1;
    std::string text = group.rooms.size() == 1 ? "room " + quote(*group.rooms.begin()) + ": " : "";
    if (first.name.empty()) {
        text += one ? "what has no name in layer " + quote(first.layer)
                    : "what has no name in layers " + list_names(group.members);
    } else {
        text += (one ? quote(first.name) : list_names(group.members)) + " in layer " +
                quote(first.layer);
    }
    text += one || first.name.empty() ? " is taken for " : " are taken for ";
    text.append(first.meaning == Meaning::hazard ? "a " : "").append(meaning_name(first.meaning));
    if (one) text += " (" + std::to_string(first.count) + " in all)";
    if (group.rooms.size() > 1) text += " in " + std::to_string(group.rooms.size()) + " rooms";
    const bool alike = one || group.members[1].why == first.why;
    return text + ", which is doubtful: " + (alike ? "" : "as for the first, ") + first.why +
           ". Settle it in the mapping file, as in " + mapping_line(first.key, first.meaning);
}

Warnings unused_keys(const Map& map, const LevelMapping& mapping) {
    Warnings warnings;
    const bool alone = map.names.size() < 2;
    if (map.shares_mapping || (!alone && !map.project_names)) return warnings;
    std::unordered_set<std::string> names;
    const auto is_known = [&](const std::string& name) {
        if (names.empty()) names = every_name(map);
        return names.contains(name) || (!alone && map.project_names->contains(name));
    };
    // Once each, as a world counts the rooms that report a name.
    std::unordered_set<std::string> reported;
    const char* const whole = alone ? "level" : "project";
    const auto report = [&](const std::string& name) {
        if (!reported.insert(name).second) return;
        warnings.push_back({"the mapping names " + quote(name) + ", but nothing in this " + whole +
                            " is called that"});
    };
    for (const auto* table : {&mapping.layers, &mapping.names, &mapping.objects, &mapping.values}) {
        if (!alone && table == &mapping.objects) break;
        for (const NamedMeaning& entry : *table) {
            if (!is_known(entry.name)) report(entry.name);
        }
    }
    for (const TileRule& rule : mapping.tiles) {
        if (!rule.set.empty() && !is_known(rule.set)) report(rule.set);
    }
    for (const PropertyRule& rule : mapping.properties) {
        const std::string& key = rule.property.name;
        std::size_t dot = key.find('.');
        while (dot != std::string::npos && !is_known(key.substr(0, dot)))
            dot = key.find('.', dot + 1);
        if (alone && dot == std::string::npos) report(key.substr(0, key.rfind('.')));
    }
    return warnings;
}

}  // namespace hangtime::map
