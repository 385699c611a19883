// The warnings of a world as a whole.
#include "io/world/warnings.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include <hangtime/io/world_file.hpp>

#include "io/map/doubts.hpp"
#include "io/map/names.hpp"

namespace hangtime {
namespace map {
namespace {

/// A level with shorter sides, in tiles, is a place to try things in, and needs no end.
constexpr double min_side_with_end = 24;

std::vector<Decision> rarest_first(const std::map<std::string, Decision>& decisions) {
    std::vector<Decision> list;
    list.reserve(decisions.size());
    for (const auto& [name, decision] : decisions) list.push_back(decision);
    std::ranges::stable_sort(list, {}, &Decision::count);
    return list;
}

/// Many levels end at their one chest or star.
bool may_be_prize(const Decision& decision) {
    return decision.count == 1 && !decision.why.starts_with("the mapping") &&
           (decision.meaning == Meaning::pickup || decision.meaning == Meaning::scenery) &&
           Words{decision.key.name}.has("chest star treasure crown princess");
}

/// Cuts "room 'A': " or " in room 'A' at 1, 2" out of a message, and returns the room's name.
std::string take_room(std::string& message) {
    constexpr std::string_view lead = "room '";
    constexpr std::string_view inner = " in room '";
    std::string room;
    if (const auto end = message.find("': ");
        message.starts_with(lead) && end != std::string::npos) {
        room = message.substr(lead.size(), end - lead.size());
        message.erase(0, end + 3);
    }
    const std::size_t start = message.find(inner);
    const std::size_t end = message.find("' at ", start);
    if (end == std::string::npos || end < start + inner.size()) return room;
    room = message.substr(start + inner.size(), end - start - inner.size());
    message.erase(start, message.find_first_not_of("0123456789.,- ", end + 5) - start);
    return room;
}

}  // namespace

bool has_goal(const LevelFile& file) {
    return std::ranges::any_of(file.layers, [](const LayerReport& layer) {
        return std::ranges::any_of(layer.findings, [](const Finding& found) {
            return found.meaning == Meaning::goal && found.count > 0;
        });
    });
}

void LooseEnds::add(const LevelFile& room) {
    ++rooms_;
    has_goal_ = has_goal_ || has_goal(room);
    longest_side_ = std::max({longest_side_, room.level.size.x, room.level.size.y});
    for (const Decision& decision : room.decisions) {
        const bool object =
            decision.key.table != "tiles" &&
            std::ranges::any_of(room.layers, [&](const LayerReport& layer) {
                return layer.type == "objects" && layer.name.ends_with(decision.layer);
            });
        const auto count_in = [&](std::map<std::string, Decision>& list) {
            const auto [known, added] = list.try_emplace(decision.key.name, decision);
            if (!added) known->second.count += decision.count;
        };
        if (object && decision.doubtful && decision.why == "nothing marks it")
            count_in(unknown_);
        else if (decision.doubtful && decision.key.table == "tiles" &&
                 !decision.why.ends_with(thin_ledge_doubt))
            count_in(by_id_);
        else if (object && may_be_prize(decision))
            count_in(prizes_);
    }
}

Warnings LooseEnds::warnings(bool end_given) const {
    Warnings all;
    const std::vector<Decision> unknown = rarest_first(unknown_);
    if (longest_side_ < min_side_with_end) return all;
    if (!unknown.empty()) {
        all.push_back({"these objects are unknown, and play no part: " + list_names(unknown) +
                       ". Say in the mapping file which are terrain or hazards, as in " +
                       mapping_line(unknown[0].key, Meaning::solid) + ", or \"scenery\""});
    }
    if (has_goal_ || end_given) return all;
    std::vector<Decision> likely = prizes_.empty() ? unknown : rarest_first(prizes_);
    const bool by_id = likely.empty();
    if (by_id) likely = rarest_first(by_id_);
    // A level with nothing that could be its end was not misread: it has none.
    if (likely.empty()) return all;
    std::string text = "nothing is a goal";
    if (by_id)
        text += ", and a game may know its end and its hazards by their ids: " + list_names(likely);
    text += ". Name the end in the mapping file, as in ";
    const bool stands_out = !prizes_.empty() || (likely[0].count == 1 && rooms_ == 1);
    text += mapping_line(stands_out ? likely[0].key : MappingKey{"names", "NAME"}, Meaning::goal) +
            ", ";
    all.push_back({text + R"(exit = "right" for an edge, or exit = "none")"});
    return all;
}

}  // namespace map

Warnings detail::merge_repeats(const Warnings& warnings) {
    struct Repeats {
        std::size_t index = 0;
        std::size_t count = 0;
        std::set<std::pair<std::string, std::string>> rooms{};
    };
    Warnings merged;
    std::map<std::string, Repeats> seen;
    for (const Problem& warning : warnings) {
        // What was not read must be corrected in each place.
        const bool apart = warning.unread || warning.line > 0;
        std::string text = apart ? to_string(warning) : warning.message;
        const std::string room = apart ? "" : map::take_room(text);
        Repeats& repeats = seen.try_emplace(text, Repeats{merged.size()}).first->second;
        if (repeats.count++ == 0) merged.push_back(warning);
        repeats.rooms.emplace(warning.file, room);
    }
    for (const auto& [text, repeats] : seen) {
        if (repeats.count == 1) continue;
        const std::size_t rooms = repeats.rooms.size();
        merged[repeats.index].message += " (" + std::to_string(repeats.count) + " times, in " +
                                         std::to_string(rooms) + (rooms > 1 ? " rooms)" : " room)");
    }
    return merged;
}

}  // namespace hangtime
