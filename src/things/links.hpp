#pragma once

// How objects are told apart, and how references between them become flags. `read_things` uses it
// for a lone level, and `link_rooms` for a world.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <hangtime/base/text.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime::placed {

using detail::quote;

/// The order of `class_names`.
enum class Class : std::uint8_t {
    key,
    flag_switch,
    door,
    platform,
    hazard,
    ability,
    crumble,
    crate,
    portal,
    walker,
    hopper,
    thorny,
    water,
    flip,
    rope,
    zone,
    other
};
Class class_of(const LevelObject& object);
/// Whether it is a key, a switch, a door or a mover.
bool is_terminal(const LevelObject& object);
/// Whether a door that refers to this leads there, and is not worked by it.
bool is_place(const LevelObject& object);
/// Whether an object that a path refers to is there only to show that path.
bool is_track(const LevelObject& object);

/// In lower case and without separators, so that "OneWay" is "one_way".
std::string normalized_name(std::string_view name);
/// Tiled writes 0 for a reference that is not set.
bool is_set(const Property& property);
bool is_reference(const Property& property);
/// "path" of "Path.0.x".
std::string field_of(const Property& property);
/// `name` is as `normalized_name` gives it.
const Property* find_set(const Properties& properties, std::string_view name);
std::optional<double> to_number(std::string_view text);

/// The length of one of the level's lists.
std::size_t part_count(const Level& level, LevelPart::List list);

/// Follows properties to the objects of one level, which must outlive it.
class References {
public:
    explicit References(const Level& level);

    /// The first with that id, or null.
    const LevelObject* with_id(std::string_view id) const;
    /// By its id, or if the property is text, by a name that only one object has. Null if the
    /// property is not set, or leads to another room.
    const LevelObject* target_of(const Property& property) const;
    /// The objects that only show the path of a platform or a hazard.
    std::unordered_set<const LevelObject*> tracks() const;

private:
    std::span<const LevelObject> objects_;
    std::unordered_map<std::string_view, const LevelObject*> by_id_;
    /// Null for a name that several objects have.
    std::unordered_map<std::string_view, const LevelObject*> by_name_;
};

/// A key or a switch, which sets flags; or a door or a mover, which waits for one.
struct Terminal {
    bool sets = false;
    std::string id{};  ///< Unique. A flag that a reference stands in for is named after it.
    std::size_t room = 0;
    const LevelObject* object = nullptr;
    /// The one that the designer named, if any, comes first. One that waits never has two.
    std::vector<std::string> flags{};
};

/// A reference to an object that is not there.
struct BrokenLink {
    std::size_t room = 0;
    const LevelObject* object = nullptr;
    const Property* property = nullptr;
};

struct Wiring {
    std::vector<Terminal> terminals{};
    std::vector<BrokenLink> broken{};
};

/// Gives the two ends of each reference a flag in common. No unnamed flag joins terminals that are
/// not linked, and those that wait for the same setters share one. A lone level has no `rooms`.
Wiring wire(std::span<const Level> levels, std::span<const RoomInfo> rooms = {});

/// The indices of the terminals with a flag that nothing at the other end has, and of setters with
/// no flag.
std::vector<std::size_t> loose_ends(std::span<const Terminal> terminals);

// Warnings.

/// Past 100 it only notes that there are more.
void add_warning(Warnings& all, std::string message, bool unread);
/// "the door 'North' in room 'Hall' at 3, 1". `room` may be empty.
std::string place_of(const LevelObject& object, std::string_view room);
std::string loose_end_of(const Terminal& terminal);
std::string broken_link_of(const Property& property);

}  // namespace hangtime::placed
