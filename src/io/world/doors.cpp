#include "io/world/doors.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/map/evidence.hpp"
#include "io/map/names.hpp"
#include "io/reading.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_door_warnings = 100;

bool means(const LevelObject& object, Meaning meaning) {
    return object.meaning == meaning_name(meaning);
}

bool is_called(const LevelObject& object, std::string_view phrases) {
    return Words{object.kind}.has(phrases) || Words{object.name}.has(phrases);
}

/// Whether nothing else that it is stands in the way. An exit may lead on; a goal ends the game.
bool may_be_door(const LevelObject& object) {
    if (means(object, Meaning::goal)) return !is_called(object, "goal");
    return means(object, Meaning::door) || means(object, Meaning::portal) ||
           means(object, Meaning::scenery);
}

bool looks_like_door(const LevelObject& object) {
    const auto says_so = [](std::string_view name) {
        return Words{name}.has(
            "door doorway exit entrance portal warp teleport teleporter transition gateway passage "
            "pipe stair changelevel levelchange nextlevel changemap mapchange changeroom "
            "roomchange");
    };
    return !means(object, Meaning::scenery) || says_so(object.kind) || says_so(object.name) ||
           (object.kind.empty() && says_so(object.layer));
}

bool names_room(const Property& property) {
    return Words{property.name}.ends_with(
        "map level room scene mapname levelname roomname levelid roomid mapfile mappath");
}

bool names_target(const Property& property) {
    return Words{property.name}.has("to target dest destination next goto link");
}

bool names_entrance(const Property& property) {
    return names_target(property) ||
           Words{property.name}.has("entrance entry spawn spawnpoint arrival door");
}

/// As `next_level = 2` does. A door's plain `level` may be that of its key.
bool numbers_room(const LevelObject& object, const Property& property) {
    return property.type == PropertyType::number && Words{property.name}.has("map level room") &&
           (names_target(property) || (names_room(property) && means(object, Meaning::portal))) &&
           !Words{property.name}.ends_with("x y");
}

/// "#2" for "Level_02" and for "2".
std::string number_in(std::string_view name) {
    name.remove_prefix(name.find_last_not_of("0123456789") + 1);
    while (name.size() > 1 && name[0] == '0') name.remove_prefix(1);
    return '#' + std::string{name};
}

/// A value such as "maps/cave.tmx#west".
struct Address {
    std::string room;
    std::string entrance;
};

/// What a property says, if it could be the way from this object to a room.
std::optional<Address> address_in(const LevelObject& object, const Property& property) {
    const bool text = property.type == PropertyType::text || property.type == PropertyType::file;
    // LDtk's parts of a reference are ids, which the reference itself gives.
    if ((!text && !numbers_room(object, property)) || property.name.ends_with("Iid") ||
        property.name == "iid")
        return std::nullopt;
    const std::string_view value = trimmed(property.value);
    const std::size_t mark = std::min(value.rfind('#'), value.size());
    Address address{std::string{value.substr(0, mark)},
                    std::string{value.substr(std::min(mark + 1, value.size()))}};
    std::replace(address.room.begin(), address.room.end(), '\\', '/');
    if (address.room.empty() || !may_be_door(object)) return std::nullopt;
    const std::string file = lower_case(address.room);
    const bool is_map = file.ends_with(".tmx") || file.ends_with(".tmj");
    const bool aims = names_room(property) || names_target(property);
    const bool fits = looks_like_door(object)
                          ? aims || has_map_extension(file)
                          : is_map || (names_room(property) && names_target(property));
    return fits ? std::optional{std::move(address)} : std::nullopt;
}

/// "1" of "exit-1", if it starts with one of the words.
std::string tag_after(const LevelObject& object, std::initializer_list<std::string_view> words) {
    for (const std::string& label : {object.name, object.kind}) {
        const std::string name = lower_case(label);
        for (const std::string_view word : words) {
            const std::size_t tag = name.find_first_not_of("-_ .:", word.size());
            if (name.starts_with(word) && tag != std::string::npos) return name.substr(tag);
        }
    }
    return {};
}

/// The label of a spawn that names the room which the hero comes from.
std::string arrival_from(std::string_view room) {
    return "from " + std::string{room.substr(room.rfind('/') + 1)};
}

class DoorFinder {
public:
    explicit DoorFinder(const DoorRooms& rooms) : rooms_{rooms}, labels_(rooms.levels.size()) {
        for (std::size_t room = 0; room < rooms.places.size(); ++room) {
            const Placement& place = rooms.places[room];
            if (!place.file.empty()) by_file_.emplace(place.file.lexically_normal(), room);
            for (const std::string& name : {place.id, place.name})
                by_name_.emplace(lower_case(name), room);
            for (LevelObject& object : rooms.levels[room].objects) {
                const std::string tag = tag_after(object, {"entrance", "entry"});
                if (!tag.empty()) entrances_[tag].push_back({room, &object});
            }
        }
        // In a project of several worlds a name is "World/Level".
        for (std::size_t room = 0; room < rooms.places.size(); ++room) {
            const std::string& name = rooms.places[room].name;
            by_name_.emplace(lower_case(name.substr(name.rfind('/') + 1)), room);
            const auto [numbered, is_first] = by_number_.try_emplace(number_in(name), room);
            if (!is_first) numbered->second.reset();
        }
    }

    void find() && {
        for (std::size_t room = 0; room < rooms_.levels.size(); ++room) {
            for (LevelObject& object : rooms_.levels[room].objects) {
                if (may_be_door(object)) look_at({room, &object});
            }
        }
        for (const Door& door : doors_) ways_.try_emplace({door.from.room, door.to}, &door);
        for (const Door& door : doors_) open(door);
    }

private:
    struct Spot {
        std::size_t room = 0;
        LevelObject* object = nullptr;
    };
    struct Door {
        Spot from;
        std::size_t to = 0;
        const Property* property = nullptr;  ///< The one that names the room, if any.
        std::string entrance{};
    };

    void warn(Spot at, const std::string& what, bool unread) const {
        const LevelObject& object = *at.object;
        const Vec2 feet = object.shape.bounds().feet();
        Warnings& all = rooms_.levels[at.room].warnings;
        if (all.size() >= max_door_warnings && (!unread || all.back().unread)) return;
        all.push_back({.message = "the door " +
                                  quote(object.name.empty() ? object.kind : object.name) +
                                  " in room " + quote(rooms_.places[at.room].name) + " at " +
                                  format_number(feet.x) + ", " + format_number(feet.y) + ' ' + what,
                       .unread = unread});
    }

    /// By its path from the door's map, or else by the end of a path from the game's own folder.
    std::optional<std::size_t> room_at(const std::string& address, std::size_t from) const {
        const std::filesystem::path folder = rooms_.places[from].file.parent_path();
        if (const auto file = by_file_.find((folder / to_path(address)).lexically_normal());
            file != by_file_.end())
            return file->second;
        const std::string whole = lower_case(address);
        const std::string file = whole.substr(whole.rfind('/') + 1);
        const std::string& own = rooms_.places[from].name;
        const std::string sibling = lower_case(own.substr(0, own.rfind('/') + 1)) + whole;
        for (const std::string& name : {sibling, whole, file, file.substr(0, file.rfind('.'))}) {
            if (const auto found = by_name_.find(name); found != by_name_.end())
                return found->second;
        }
        const bool digits = address.find_first_not_of("0123456789") == std::string::npos;
        const auto numbered = digits ? by_number_.find(number_in(address)) : by_number_.end();
        return numbered != by_number_.end() ? numbered->second : std::nullopt;
    }

    static void make_portal(LevelObject& object) {
        if (!means(object, Meaning::door)) object.meaning = meaning_name(Meaning::portal);
    }

    void look_at(Spot at) {
        LevelObject& object = *at.object;
        const auto leads_out = [](const Property& property) { return !property.room.empty(); };
        if (std::any_of(object.properties.begin(), object.properties.end(), leads_out) &&
            looks_like_door(object))
            make_portal(object);
        const Property* lost = nullptr;
        for (const Property& property : object.properties) {
            const std::optional<Address> address = address_in(object, property);
            if (!address) continue;
            if (const std::optional<std::size_t> room = room_at(address->room, at.room))
                return doors_.push_back({at, *room, &property, address->entrance});
            if (property.type == PropertyType::number) continue;
            if (names_room(property) || has_map_extension(address->room)) lost = &property;
        }
        if (lost == nullptr) return pair_by_name(at);
        warn(at, "leads nowhere: no room is " + quote(lost->value), !means(object, Meaning::goal));
    }

    /// `exit-1` leads to `entrance-1` in another room.
    void pair_by_name(Spot at) {
        const auto found = entrances_.find(tag_after(*at.object, {"exit"}));
        if (found == entrances_.end()) return;
        const std::vector<Spot>& all = found->second;
        const auto before = [](const Spot& a, const Spot& b) { return a.room < b.room; };
        const auto [own, after] = std::equal_range(all.begin(), all.end(), at, before);
        const std::ptrdiff_t others = std::ssize(all) - (after - own);
        // With one in every room, the last room's exit is the end.
        if (others == 0 || (after == all.end() && (others > 1 || own != after) &&
                            means(*at.object, Meaning::goal)))
            return;
        const std::size_t to = (after != all.end() ? *after : all.front()).room;
        if (others > 1) {
            warn(at,
                 "has an entrance in several rooms; " + quote(rooms_.places[to].name) + " is used",
                 false);
        }
        doors_.push_back({at, to});
    }

    /// A name counts before a property that labels an object, and that before an id.
    LevelObject* labelled(std::size_t room, const std::string& label) {
        auto& labels = labels_[room];
        if (labels.empty()) {
            std::vector<LevelObject>& objects = rooms_.levels[room].objects;
            for (LevelObject& object : objects) labels.emplace(lower_case(object.name), &object);
            for (LevelObject& object : objects) {
                labels.emplace(tag_after(object, {"entrance", "entry"}), &object);
                for (const Property& property : object.properties) {
                    const Words name{property.name};
                    if (means(object, Meaning::spawn))
                        labels.emplace(lower_case(arrival_from(property.value)), &object);
                    if (name.ends_with("id name tag label") && !names_target(property))
                        labels.emplace(lower_case(trimmed(property.value)), &object);
                }
            }
            for (LevelObject& object : objects) labels.emplace(lower_case(object.kind), &object);
            for (LevelObject& object : objects) labels.emplace(lower_case(object.id), &object);
        }
        const auto found = labels.find(lower_case(trimmed(label)));
        return label.empty() || found == labels.end() ? nullptr : found->second;
    }

    /// The one that it names, or else its twin by name, the door that leads back, or an entrance.
    LevelObject* entrance_of(const Door& door) {
        const LevelObject& object = *door.from.object;
        std::vector<std::string> named;
        if (!door.entrance.empty()) named.push_back(door.entrance);
        for (const Property& property : object.properties) {
            const bool coordinate = Words{property.name}.ends_with("x y cx cy");
            const bool label = is_literal(property) && property.type != PropertyType::boolean;
            if (&property != door.property && label && !coordinate && !property.value.empty() &&
                names_entrance(property))
                named.push_back(property.value);
        }
        for (const std::string& name : named) {
            LevelObject* found = labelled(door.to, name);
            if (found != nullptr && found != &object) return found;
        }
        if (!named.empty()) {
            warn(door.from,
                 "names the entrance " + quote(named[0]) + ", which room " +
                     quote(rooms_.places[door.to].name) + " lacks",
                 true);
        }
        if (LevelObject* twin = labelled(door.to, tag_after(object, {"exit"}))) {
            if (is_called(*twin, "entrance entry")) return twin;
        }
        if (LevelObject* spawn =
                labelled(door.to, arrival_from(rooms_.places[door.from.room].name)))
            return spawn;
        // Where both rooms have a start, they are levels that are played from it.
        if (rooms_.has_spawn[door.to] && rooms_.has_spawn[door.from.room]) return nullptr;
        const auto back = ways_.find({door.to, door.from.room});
        if (back != ways_.end() && door.to != door.from.room) return back->second->from.object;
        return rooms_.has_spawn[door.to] ? nullptr : labelled(door.to, "entrance");
    }

    void open(const Door& door) {
        LevelObject& object = *door.from.object;
        ObjectLinks& links = object.links;
        links.room = rooms_.places[door.to].id;
        links.to = rooms_.levels[door.to].spawn;
        if (LevelObject* entrance = entrance_of(door)) {
            links.to = entrance->shape.bounds().feet();
            entrance->links.is_destination = true;
        } else if (!rooms_.has_spawn[door.to]) {
            warn(door.from,
                 "names no entrance, and room " + quote(rooms_.places[door.to].name) +
                     " has no spawn; it leads to " + format_number(links.to.x) + ", " +
                     format_number(links.to.y),
                 false);
        }
        make_portal(object);
    }

    const DoorRooms& rooms_;
    std::map<std::filesystem::path, std::size_t> by_file_;
    std::unordered_map<std::string, std::size_t> by_name_;          ///< In lower case.
    std::unordered_map<std::string, std::vector<Spot>> entrances_;  ///< By tag, in order of room.
    /// By the number that ends its name; nothing if several share that.
    std::unordered_map<std::string, std::optional<std::size_t>> by_number_;
    /// For each room, once a door has looked there.
    std::vector<std::unordered_map<std::string, LevelObject*>> labels_;
    std::vector<Door> doors_;
    /// The first door from one room to another.
    std::map<std::pair<std::size_t, std::size_t>, const Door*> ways_;
};

}  // namespace

std::vector<std::filesystem::path> maps_named_by(const Level& level,
                                                 const std::filesystem::path& path) {
    std::vector<std::filesystem::path> maps;
    for (const LevelObject& object : level.objects) {
        for (const Property& property : object.properties) {
            const std::optional<Address> address = address_in(object, property);
            if (!address) continue;
            std::filesystem::path file = to_path(address->room);
            if (!has_map_extension(address->room)) file += path.extension();
            if (file.is_relative()) maps.push_back((path.parent_path() / file).lexically_normal());
            if (file.has_parent_path())
                maps.push_back((path.parent_path() / file.filename()).lexically_normal());
        }
    }
    return maps;
}

void find_doors(const DoorRooms& rooms) {
    DoorFinder{rooms}.find();
}

void open_arrivals(std::span<Level> levels) {
    for (Level& level : levels) {
        for (LevelObject& object : level.objects) {
            if (object.links.is_destination && means(object, Meaning::goal) &&
                may_be_door(object) && is_called(object, "door exit portal"))
                object.meaning = meaning_name(Meaning::portal);
        }
    }
}

}  // namespace hangtime::map
