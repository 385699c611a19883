#include "things/links.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime::placed {
namespace {

constexpr std::array<std::string_view, 16> class_names{
    "key",    "switch", "door",   "movingplatform", "hazard", "ability",     "crumble", "crate",
    "portal", "walker", "hopper", "thorny",         "water",  "gravityflip", "rope",    "zone"};

/// The index of a terminal that sets, and of one that waits.
using Link = std::pair<std::size_t, std::size_t>;

/// An object of a world.
struct Located {
    std::size_t room = 0;
    const LevelObject* object = nullptr;
};

class ObjectIndex {
public:
    ObjectIndex(std::span<const Level> levels, std::span<const RoomInfo> rooms)
        : objects_(levels.size()) {
        for (std::size_t room = 0; room < rooms.size(); ++room)
            rooms_.emplace(rooms[room].id, room);
        for (std::size_t room = 0; room < rooms.size(); ++room)
            rooms_.emplace(rooms[room].name, room);
        for (std::size_t room = 0; room < levels.size(); ++room) {
            for (const LevelObject& object : levels[room].objects) {
                if (!object.id.empty()) objects_[room].emplace(object.id, &object);
            }
        }
    }

    std::optional<std::size_t> room(std::string_view id_or_name) const {
        const auto found = rooms_.find(id_or_name);
        return found != rooms_.end() ? std::optional{found->second} : std::nullopt;
    }

    /// What a reference in that room leads to. The object is null if there is none.
    Located target_of(const Property& property, std::size_t from) const {
        const std::optional<std::size_t> in = property.room.empty() ? from : room(property.room);
        if (!in) return {};
        const auto found = objects_[*in].find(trimmed(property.value));
        return {*in, found != objects_[*in].end() ? found->second : nullptr};
    }

private:
    std::unordered_map<std::string_view, std::size_t> rooms_;
    std::vector<std::unordered_map<std::string_view, const LevelObject*>> objects_;
};

void add_terminals(const Level& level, std::size_t room, const std::string& prefix,
                   std::vector<Terminal>& terminals) {
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const LevelObject& object = level.objects[i];
        if (!is_terminal(object)) continue;
        terminals.push_back({class_of(object) < Class::door,
                             prefix + (object.id.empty() ? '#' + std::to_string(i) : object.id),
                             room, &object});
        const Property* flag = find_set(object.properties, "flag");
        if (flag != nullptr && !is_reference(*flag))
            terminals.back().flags.emplace_back(trimmed(flag->value));
    }
}

void share_flags(std::span<Terminal> terminals, std::vector<Link> links) {
    std::sort(links.begin(), links.end());
    links.erase(std::unique(links.begin(), links.end()), links.end());
    std::vector<std::vector<std::size_t>> setters(terminals.size());
    for (const auto& [setter, waiter] : links) setters[waiter].push_back(setter);

    std::map<std::vector<std::size_t>, std::string> by_setters;
    for (std::size_t i = 0; i < terminals.size(); ++i) {
        if (setters[i].empty() || !terminals[i].flags.empty()) continue;
        const std::vector<std::string>& first = terminals[setters[i][0]].flags;
        const auto agrees = [&](std::size_t setter) {
            const std::vector<std::string>& own = terminals[setter].flags;
            return !own.empty() && flag_id(own[0]) == flag_id(first[0]);
        };
        const bool named = std::all_of(setters[i].begin(), setters[i].end(), agrees);
        terminals[i].flags.push_back(
            named ? first[0]
                  : by_setters.try_emplace(setters[i], '#' + terminals[i].id).first->second);
    }

    std::set<std::pair<std::size_t, FlagId>> given;
    for (const auto& [setter, waiter] : links) {
        std::vector<std::string>& flags = terminals[setter].flags;
        if (!flags.empty()) given.emplace(setter, flag_id(flags[0]));
        const std::string& flag = terminals[waiter].flags[0];
        if (given.emplace(setter, flag_id(flag)).second) flags.push_back(flag);
    }
}

/// Links the rooms of one world.
class RoomLinker {
public:
    RoomLinker(std::span<RoomInfo> rooms, std::span<Level> levels)
        : rooms_{rooms}, levels_{levels}, index_{levels, rooms} {}

    std::vector<RoomLink> link() && {
        for (std::size_t room = 0; room < rooms_.size(); ++room) {
            levels_[room].room = rooms_[room].name.empty() ? "?" : rooms_[room].name;
            std::vector<std::string>& abilities = rooms_[room].abilities.emplace();
            for (LevelObject& object : levels_[room].objects) {
                const Class kind = class_of(object);
                if (kind == Class::door || kind == Class::portal) add_portal(room, object);
                const Property* move =
                    kind == Class::ability ? find_set(object.properties, "move") : nullptr;
                if (move != nullptr) abilities.emplace_back(trimmed(move->value));
            }
        }
        const Wiring wiring = wire(levels_, rooms_);
        for (const BrokenLink& link : wiring.broken)
            warn({link.room, link.object}, broken_link_of(*link.property), true);
        for (const std::size_t index : loose_ends(wiring.terminals)) {
            const Terminal& terminal = wiring.terminals[index];
            warn({terminal.room, terminal.object}, loose_end_of(terminal), false);
        }
        add_flags(wiring.terminals);
        return std::move(links_);
    }

private:
    static Vec2 feet_of(const LevelObject& object) { return object.shape.bounds().feet(); }

    ObjectLinks& links_of(Located at) const {
        std::vector<LevelObject>& objects = levels_[at.room].objects;
        return objects[static_cast<std::size_t>(at.object - objects.data())].links;
    }

    void warn(Located at, const std::string& what, bool unread) const {
        Level& level = levels_[at.room];
        add_warning(level.warnings, place_of(*at.object, level.room) + ' ' + what, unread);
    }

    /// Its `to`, or else the first place that it refers to.
    Located destination_of(std::size_t room, const LevelObject& object) const {
        Located first;
        for (const Property& property : object.properties) {
            if (!is_reference(property)) continue;
            const Located target = index_.target_of(property, room);
            if (target.object == nullptr && !property.room.empty() && !is_terminal(object))
                warn({room, &object}, broken_link_of(property), true);
            if (target.object == nullptr || target.object == &object) continue;
            if (normalized_name(property.name) == "to") return target;
            if (first.object == nullptr && is_place(*target.object)) first = target;
        }
        return first;
    }

    void add_portal(std::size_t room, LevelObject& object) {
        ObjectLinks& links = object.links;
        const Located target = links.room.empty() ? destination_of(room, object) : Located{};
        if (target.object != nullptr && target.room != room) {
            const RoomInfo& other = rooms_[target.room];
            links.room = other.id.empty() ? other.name : other.id;
            links.to = feet_of(*target.object);
            links_of(target).is_destination = true;
        }
        if (const auto other = links.room.empty() ? std::nullopt : index_.room(links.room))
            links_.push_back({RoomLink::Kind::portal, room, feet_of(object), *other, links.to});
    }

    /// Each terminal is joined to the first at the other end, so the links grow no faster than
    /// they.
    void add_flags(std::span<const Terminal> terminals) {
        std::unordered_map<FlagId, std::array<const Terminal*, 2>> firsts;  // waiter, then setter
        for (const Terminal& terminal : terminals) {
            links_of({terminal.room, terminal.object}).flags = terminal.flags;
            for (const std::string& flag : terminal.flags) {
                const Terminal*& first = firsts[flag_id(flag)][terminal.sets ? 1 : 0];
                if (first == nullptr) first = &terminal;
            }
        }
        for (const Terminal& terminal : terminals) {
            for (const std::string& flag : terminal.flags) {
                const auto [waiter, setter] = firsts[flag_id(flag)];
                if (waiter != nullptr && setter != nullptr && &terminal != setter)
                    join(terminal.sets ? terminal : *setter, terminal.sets ? *waiter : terminal);
            }
        }
    }

    void join(const Terminal& setter, const Terminal& waiter) {
        if (setter.room == waiter.room) return;
        links_.push_back({RoomLink::Kind::flag, setter.room, feet_of(*setter.object), waiter.room,
                          feet_of(*waiter.object)});
    }

    std::span<RoomInfo> rooms_;
    std::span<Level> levels_;
    ObjectIndex index_;
    std::vector<RoomLink> links_;
};

}  // namespace

std::string normalized_name(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.'; });
    return word;
}

Class class_of(const LevelObject& object) {
    const std::string word = normalized_name(object.meaning.empty() ? object.kind : object.meaning);
    return static_cast<Class>(std::find(class_names.begin(), class_names.end(), word) -
                              class_names.begin());
}

bool is_set(const Property& property) {
    return !trimmed(property.value).empty() &&
           (property.type != PropertyType::object || property.value != "0");
}

bool is_reference(const Property& property) {
    return property.type == PropertyType::object && is_set(property);
}

std::string field_of(const Property& property) {
    return lower_case(std::string_view{property.name}.substr(0, property.name.find('.')));
}

const Property* find_set(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (is_set(property) && normalized_name(property.name) == name) return &property;
    }
    return nullptr;
}

std::optional<double> to_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [stop, error] = detail::read_real(text, value);
    const bool whole = error == std::errc{} && stop == text.data() + text.size();
    return whole && std::isfinite(value) ? std::optional{value} : std::nullopt;
}

bool is_terminal(const LevelObject& object) {
    if (const Class kind = class_of(object); kind != Class::hazard) return kind < Class::hazard;
    const auto moves = [&](std::string_view axis) {
        const Property* offset = find_set(object.properties, axis);
        return offset != nullptr && to_number(offset->value) != 0.0;
    };
    const auto is_path = [](const Property& p) { return is_set(p) && field_of(p) == "path"; };
    return std::any_of(object.properties.begin(), object.properties.end(), is_path) ||
           moves("dx") || moves("dy");
}

bool is_place(const LevelObject& object) {
    const Class kind = class_of(object);
    if (kind != Class::other) return kind == Class::door || kind == Class::portal;
    const std::string word = normalized_name(object.kind);
    constexpr std::array controls{"key", "switch", "lever", "button", "plate", "trigger"};
    return std::none_of(controls.begin(), controls.end(),
                        [&](const char* control) { return word.ends_with(control); });
}

bool is_track(const LevelObject& object) {
    constexpr std::array from_layers{"",        "scenery", "solid",
                                     "one_way", "hazard",  "moving_platform"};
    return (object.kind.empty() || normalized_name(object.kind) == "path" ||
            !object.shape.closed) &&
           std::find(from_layers.begin(), from_layers.end(), object.meaning) != from_layers.end();
}

std::size_t part_count(const Level& level, LevelPart::List list) {
    switch (list) {
        case LevelPart::List::none: break;
        case LevelPart::List::shapes: return level.shapes.shapes().size();
        case LevelPart::List::areas: return level.shapes.areas().size();
        case LevelPart::List::platforms: return level.platforms.size();
        case LevelPart::List::springs: return level.springs.size();
        case LevelPart::List::checkpoints: return level.checkpoints.size();
        case LevelPart::List::pickups: return level.pickups.size();
    }
    return 0;
}

References::References(const Level& level) : objects_{level.objects} {
    for (const LevelObject& object : objects_) {
        if (!object.id.empty()) by_id_.emplace(object.id, &object);
        if (!object.name.empty() && !by_name_.emplace(object.name, &object).second)
            by_name_[object.name] = nullptr;
    }
}

const LevelObject* References::with_id(std::string_view id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : nullptr;
}

const LevelObject* References::target_of(const Property& property) const {
    if (!is_set(property) || !property.room.empty()) return nullptr;
    const std::string_view text = trimmed(property.value);
    const auto named = is_reference(property) ? by_name_.end() : by_name_.find(text);
    return named != by_name_.end() ? named->second : with_id(text);
}

std::unordered_set<const LevelObject*> References::tracks() const {
    std::unordered_set<const LevelObject*> found;
    for (const LevelObject& object : objects_) {
        const Class kind = class_of(object);
        if (kind != Class::platform && kind != Class::hazard) continue;
        for (const Property& property : object.properties) {
            const LevelObject* track = field_of(property) == "path" ? target_of(property) : nullptr;
            if (track != nullptr && track != &object && is_track(*track)) found.insert(track);
        }
    }
    return found;
}

Wiring wire(std::span<const Level> levels, std::span<const RoomInfo> rooms) {
    Wiring wiring;
    std::vector<Terminal>& terminals = wiring.terminals;
    for (std::size_t room = 0; room < levels.size(); ++room) {
        // Tiled counts the ids of each map from 1.
        const std::string prefix = rooms.empty() ? "" : rooms[room].name + '/';
        add_terminals(levels[room], room, prefix, terminals);
    }
    if (terminals.empty()) return wiring;
    std::unordered_map<const LevelObject*, std::size_t> terminal_of;
    for (const Terminal& terminal : terminals)
        terminal_of.emplace(terminal.object, terminal_of.size());

    const ObjectIndex index{levels, rooms};
    std::vector<Link> links;
    for (std::size_t from = 0; from < terminals.size(); ++from) {
        const Terminal& terminal = terminals[from];
        const bool mover = class_of(*terminal.object) > Class::door;
        for (const Property& property : terminal.object->properties) {
            if (!is_reference(property) || (mover && field_of(property) == "path")) continue;
            const LevelObject* target = index.target_of(property, terminal.room).object;
            if (target == nullptr)
                wiring.broken.push_back({terminal.room, terminal.object, &property});
            const auto to = terminal_of.find(target);
            if (to != terminal_of.end() && terminal.sets != terminals[to->second].sets)
                links.push_back(terminal.sets ? Link{from, to->second} : Link{to->second, from});
        }
    }
    share_flags(terminals, std::move(links));
    return wiring;
}

std::vector<std::size_t> loose_ends(std::span<const Terminal> terminals) {
    std::unordered_set<FlagId> set;
    std::unordered_set<FlagId> awaited;
    for (const Terminal& terminal : terminals) {
        for (const std::string& flag : terminal.flags)
            (terminal.sets ? set : awaited).insert(flag_id(flag));
    }
    std::vector<std::size_t> loose;
    for (std::size_t i = 0; i < terminals.size(); ++i) {
        const Terminal& terminal = terminals[i];
        // A named flag comes first, and any other has both ends.
        if (terminal.flags.empty()
                ? terminal.sets
                : !(terminal.sets ? awaited : set).contains(flag_id(terminal.flags[0])))
            loose.push_back(i);
    }
    return loose;
}

std::string place_of(const LevelObject& object, std::string_view room) {
    const std::string& kind = object.kind.empty() ? object.meaning : object.kind;
    const Vec2 feet = object.shape.bounds().feet();
    return "the " + printable(kind, 60) + (object.name.empty() ? "" : ' ' + quote(object.name)) +
           (object.layer.empty() ? "" : " in layer " + quote(object.layer)) +
           (room.empty() ? "" : " in room " + quote(room)) + " at " +
           detail::format_rounded(feet.x) + ", " + detail::format_rounded(feet.y);
}

std::string loose_end_of(const Terminal& terminal) {
    if (terminal.flags.empty()) return "opens nothing; give it a flag, or link it to a door";
    const std::string flag = quote(terminal.flags[0]);
    if (terminal.sets) return "sets the flag " + flag + ", which nothing uses";
    return (class_of(*terminal.object) == Class::door ? "is never opened or shut" : "never moves") +
           (": no key or switch sets its flag " + flag);
}

std::string broken_link_of(const Property& property) {
    return "has a link " + quote(property.name) + " that leads nowhere: no one object is " +
           quote(property.value);
}

void add_warning(Warnings& all, std::string message, bool unread) {
    constexpr std::size_t max_warnings = 100;
    if (all.size() < max_warnings) return all.push_back({std::move(message), {}, 0, {}, unread});
    if (all.size() == max_warnings) all.push_back({"further warnings are not shown"});
    all.back().unread = all.back().unread || unread;
}

}  // namespace hangtime::placed

namespace hangtime {

std::vector<RoomLink> link_rooms(std::span<RoomInfo> rooms, std::span<Level> levels) {
    HANGTIME_ASSERT(rooms.size() == levels.size());
    return placed::RoomLinker{rooms, levels}.link();
}

}  // namespace hangtime
