// The state of the rooms that play is not in, and a room's settings.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/things/rooms.hpp>

#include "base/state_fields.hpp"

namespace hangtime {
namespace {

struct PersistWord {
    std::string_view word;
    Flags<Persist> kinds;
};
constexpr Flags<Persist> persist_all{Persist::enemies, Persist::crates, Persist::crumbles,
                                     Persist::movers};
constexpr std::array persist_words{PersistWord{"enemies", Persist::enemies},
                                   PersistWord{"crates", Persist::crates},
                                   PersistWord{"crumbles", Persist::crumbles},
                                   PersistWord{"movers", Persist::movers},
                                   PersistWord{"all", persist_all},
                                   PersistWord{"true", persist_all},
                                   PersistWord{"none", {}},
                                   PersistWord{"false", {}}};

/// The words of a property, or of its items if it is a list, in lower case.
std::vector<std::string> setting_words(const Properties& properties, const std::string& name) {
    std::string text;
    for (const Property& property : properties) {
        const std::string own = lower_case(property.name);
        if (own == name || own.starts_with(name + '.')) text += ' ' + property.value;
    }
    return detail::split_words(text);
}

}  // namespace

RoomSettings read_room_settings(const Level& level, const RoomSettings& usual) {
    RoomSettings settings{usual.persist, usual.respawn_at_entrance};
    const auto refuse = [&](const char* key, const std::string& word, const char* choices) {
        settings.warnings.push_back(
            {.message = detail::quote(word, 40) + " is none of " + choices, .key = key});
    };
    const std::vector<std::string> kinds = setting_words(level.properties, "persist");
    if (!kinds.empty()) settings.persist = {};
    for (const std::string& word : kinds) {
        const auto known = std::find_if(persist_words.begin(), persist_words.end(),
                                        [&](const PersistWord& one) { return one.word == word; });
        if (known != persist_words.end())
            settings.persist = settings.persist | known->kinds;
        else
            refuse("persist", word, "enemies, crates, crumbles, movers, all, none");
    }
    for (const std::string& word : setting_words(level.properties, "respawn")) {
        if (word == "entrance" || word == "checkpoint")
            settings.respawn_at_entrance = word == "entrance";
        else
            refuse("respawn", word, "checkpoint, entrance");
    }
    return settings;
}

namespace detail {

AwakeRooms::AwakeRooms(AwakeRooms&& other) noexcept
    : slots_{std::move(other.slots_)}, size_{std::exchange(other.size_, 0)} {}

AwakeRooms& AwakeRooms::operator=(const AwakeRooms& other) {
    if (&other == this) return *this;
    if (slots_.size() < other.size_) slots_.resize(other.size_);
    std::copy(other.begin(), other.end(), begin());
    size_ = other.size_;
    return *this;
}

AwakeRooms& AwakeRooms::operator=(AwakeRooms&& other) noexcept {
    slots_.swap(other.slots_);
    std::swap(size_, other.size_);
    return *this;
}

const RoomState* AwakeRooms::find(std::size_t room) const {
    const RoomState* found =
        std::find_if(begin(), end(), [&](const RoomState& one) { return one.room == room; });
    return found != end() ? found : nullptr;
}

void AwakeRooms::resize(std::size_t size) {
    slots_.resize(size_);
    slots_.resize(size_ = std::min(size, capacity));
}

}  // namespace detail

void describe(StateTable& table, RoomState& room) {
    table.add("room", room.room);
    table.add("room_key", room.room_key, field::any);
    table.add("layout", room.layout, field::any);
    table.add("taken", room.taken.words);
    table.add("more_taken", room.taken.more);
    table.add("gates", room.gates);
    table.add("movers", room.movers);
    table.add("actors", room.actors);
    table.add("crates", room.crates);
}

void describe(StateTable& table, TakenInRoom& taken) {
    table.add("room_key", taken.room_key);
    table.add("word", taken.word, {.legal = Range{0, Level::max_pickups / 64.0 - 1}});
    table.add("bits", taken.bits);
    table.add("layout", taken.layout, field::any);
}

void describe(StateTable& table, detail::RoomCheckpoint& checkpoint) {
    table.add("room_key", checkpoint.room_key);
    table.add("feet", checkpoint.feet, field::real);
}

}  // namespace hangtime
