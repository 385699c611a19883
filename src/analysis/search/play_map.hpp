#pragma once

// A map of play from some states, within a scope: where the hero can stand, what leads where, and
// how play leaves the scope. `Mapper`, in search.hpp, makes one.

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/search/graph.hpp"

namespace hangtime::detail::search {

/// A state that was reached. `PlayMap::route_to` gives the way there.
struct Waypoint {
    NodeId node = 0;
    std::size_t room = 0;
    Vec2 place{};  ///< The body's position, in world coordinates.
    /// A hash of the flags, the moves, the layout of crates and the like, and the game's own
    /// described state. It compares only within one map.
    std::uint64_t situation = 0;
};

/// A tile of ground in one situation, by the first state that stood there.
///
/// Each of its links was played, but not every link that could be played is there: a flight that
/// meets an earlier one is not followed. So all that the starts lead to is on the map, but a
/// foothold that seems to be a dead end is only a candidate, until a search from it says so too.
struct Foothold : Waypoint {
    std::vector<std::uint32_t> next{};   ///< In `PlayMap::footholds`.
    std::vector<std::uint32_t> exits{};  ///< In `PlayMap::exits`.
};

/// Where a branch of play ended. Similar ones count as one: at a boundary as any states do, and
/// otherwise by room and situation.
struct Exit : Waypoint {
    enum class Kind : std::uint8_t {
        boundary,  ///< `Scope::ends` said so.
        arrival,   ///< At a goal.
        death,     ///< Or far out of the level. One that is followed is a link, and no exit.
    };

    Kind kind = Kind::boundary;
    Start state{};  ///< To go on from. Empty unless the question `keeps_exits`.
};

struct PlayMap {
    struct Route {
        std::size_t start = 0;
        Script script{};
    };

    Route route_to(const Waypoint& waypoint) const {
        return {tree.start_of(waypoint.node), tree.script_to(waypoint.node)};
    }
    /// For each foothold, whether links lead from it to an exit that is `wanted`.
    std::vector<bool> leading_to(const std::function<bool(const Exit&)>& wanted) const;
    /// For each foothold, those that link to it.
    std::vector<std::vector<std::uint32_t>> reverse_links() const;

    /// First one for each start, on the ground or not, and then in order of discovery.
    std::vector<Foothold> footholds{};
    std::vector<Exit> exits{};
    std::vector<TakenPickups> taken{};  ///< By room, those that any branch took or began with.
    /// Unless it is `none`, more can be reached than the map shows.
    SearchLimit stopped_by = SearchLimit::none;
    std::size_t states = 0;
    std::size_t ticks = 0;
    Tree tree{};
};

/// Marks `foothold`, and all that lead to it and are not yet marked.
void mark_backwards(const std::vector<std::vector<std::uint32_t>>& reverse_links,
                    std::uint32_t foothold, std::vector<bool>& marks);

/// From a foothold to a foothold or an exit, by their keys.
using Link = std::pair<std::uint64_t, std::uint64_t>;

/// Gathers a map's footholds, exits and links by their keys, in any order.
class MapBuilder {
public:
    bool has(std::uint64_t key) const { return entries_.contains(key); }
    /// Each of these does nothing if its key is known.
    void add_foothold(std::uint64_t key, const Waypoint& waypoint);
    void add_exit(std::uint64_t key, Exit exit);
    /// Both ends must have been added.
    void add_link(const Link& link);

    PlayMap take() { return std::move(map_); }
    /// `state_bytes` are those of an exit's state.
    std::size_t bytes(std::size_t state_bytes) const;

private:
    struct Entry {
        std::uint32_t index = 0;
        bool is_exit = false;
    };

    PlayMap map_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::size_t links_ = 0;
};

}  // namespace hangtime::detail::search
