#pragma once

// What a search is asked, and what it knows of the game's rooms before it plays.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>

#include "analysis/playhead.hpp"
#include "analysis/search/guide.hpp"

namespace hangtime::detail::search {

/// The bounds of the level's sensors of one kind, with the tiles of a row joined.
std::vector<Box> find_sensors(const Level& level, SensorKind kind);

/// Tiles between the nearest points of two boxes.
double gap_between(const Box& one, const Box& other);

/// In tiles, before the tuning scales it. 0 if there is none.
double highest_spring(const WorldLayout& world);

/// How hard a search tries before it gives up.
enum class Effort : std::uint8_t {
    verdict,  ///< It refines where it came close, and then takes each closer look that may help.
    map,      ///< It refines briefly, and takes no closer look at timers, enemies or deaths.
    /// As `map`, for a route that is only one of several. It refines less still, and gives up once
    /// it has long got nowhere new.
    rating,
};

/// A state to play from.
struct Start {
    AnyState state{};
    Buttons held{};  ///< In the tick before. A script from here goes on from those.
};

/// The part of a game that a search covers.
struct Scope {
    /// Asked after each tick, on any thread. True ends the branch, and keeps its state as an exit.
    std::function<bool(const AnyState&)> ends{};
    /// In world coordinates. No refining is spent on what lies outside it.
    std::optional<Box> area{};
    /// Whether play goes on from the respawn, with the checkpoint as part of the situation.
    bool follow_deaths = false;
    /// Whether a state with less of one of the game's resources, or fewer blocks that never
    /// return, is kept beside one with more.
    bool keeps_spent = false;
    /// With that, whether such blocks count only by their gaps, and not by which ones they are.
    bool merges_gaps = false;
    /// Whether footholds are the cells of the grid, in half tiles of height.
    bool grid_footholds = false;
    /// Coarser still, for a first map that is looked at again wherever that matters. A search for a
    /// route has every move from the start.
    bool sketch = false;
    double refining = 1;  ///< Multiplies the effort's budget for that.
    /// Whether the goal is no arrival, and no respawn is followed.
    bool destination_only = false;
    /// Told of each room whose terrain refining reads, which may be far from all play.
    std::function<void(std::size_t room)> reads_room{};
};

/// A game and its rooms, measured once for all the passes of a search.
class Site {
public:
    /// With no `destination` it guides nowhere, and costs less.
    Site(AnyGame played, WorldLayout rooms, const Destination* destination);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    Vec2 origin_of(std::size_t room) const { return world.rooms()[room].origin(); }

    AnyGame game;
    WorldLayout world;
    Box extent{};              ///< Around everything, in world coordinates.
    double margin = 0;         ///< Tiles by which a body may leave `extent` and still come back.
    std::vector<Box> goals{};  ///< In world coordinates, as far as they are known.
    Heuristic heuristic{};
};

struct Question {
    const Site& site;
    std::vector<Start> starts{};
    SearchOptions options{};
    Effort effort = Effort::verdict;
    Destination destination{};
    Scope scope{};
    bool death_arrives = false;  ///< For a way out of a trap, which a death is.
    bool keeps_exits = false;    ///< Whether the map has the state of each exit.

    bool has_arrived(const Playhead& at) const;
};

/// What one pass of a search attends to. Each costs time, so it is turned on only once it may
/// matter.
struct Attention {
    /// The phases of all platforms nearby and not only the nearest, to wait for two to line up.
    bool long_waits = false;
    bool pickups = false;    ///< Which ones are taken.
    bool air_moves = false;  ///< The game has a way of its own to act in flight.
    bool clock = false;      ///< The tick, by which a game may open a door or move an enemy.
    bool timers = false;     ///< Crumbles that are not underfoot, and how far a timed flag has run.
    bool actors = false;     ///< Where the enemies are. They are always simulated.
    bool deaths = false;     ///< The checkpoint, and what comes after a respawn.
    bool fine = false;       ///< The full resolution, in place of the coarse one.
};

/// Share of the usual budget for refining, where no verdict hangs on it.
inline constexpr double brief_refining = 0.125;

/// One pass of a search.
struct Pass {
    Attention attention{};
    Moves avoided{};
    bool whole_map = false;
    double refining = 0;     ///< Share of the usual budget for that.
    bool has_route = false;  ///< An earlier pass found one, and this is only for the map.
    bool rests_actors =
        false;  ///< As a `Playhead` can. It is for a map whose scripts nobody plays.
};

}  // namespace hangtime::detail::search
