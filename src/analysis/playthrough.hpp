#pragma once

// Plays a route and splits it into flights, for rating levels and comparing tunings.

#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

#include "analysis/playhead.hpp"

namespace hangtime::difficulty {

using detail::PlayState;

/// The controls of each tick.
using ControlList = std::vector<Controls>;

ControlList to_control_list(const Script& script);
Script to_script(const ControlList& list);
/// Holds left or right by the sign of `direction`, or nothing for 0.
Controls steering(double direction);

/// Whether ground with this id is a platform, which may be elsewhere at another time.
bool is_platform(std::uint32_t ground);

/// From leaving the ground to being on it again, or at the goal.
struct Flight {
    Ticks first = 0;  ///< Its first tick: the one that leaves the ground, or an earlier press.
    Ticks last = 0;
    std::vector<Ticks> presses{};  ///< Of jump.
    Vec2 from{};                   ///< This and `to` are in world coordinates.
    Vec2 to{};
    std::optional<std::uint32_t> platform{};  ///< The id of the moving platform it ends on.
    std::size_t room = 0;  ///< That it ends in, within which `platform` is an id.
    bool goal = false;

    /// Whether a body in that room, whose bottom left is `origin`, stands where this flight ended.
    bool ended_at(const Body& body, std::size_t in_room, Vec2 origin) const;
    bool ended_at(const PlayState& now) const { return ended_at(now.body(), now.room, now.origin); }
};

/// A route, played once. Its last flight ends at the goal, and may be no more than the last step.
struct Playthrough {
    Playthrough(const AnyGame& game, const Script& route);

    ControlList controls;           ///< Index 0 is tick 1.
    std::vector<PlayState> states;  ///< Indexed by tick; 0 is the start.
    std::vector<Flight> flights;
};

/// Walks to where the flight ended, off ledges too. Returns the controls used, if it arrives.
std::optional<ControlList> walk_to(const AnyGame& game, PlayState current, const Flight& flight);

/// Plays `moves`, and repeats the last until the body lands. A landing counts only after the press
/// at index `last_press` has had its chance to fire. Returns the ticks taken, if the flight's end
/// can be walked to from there.
std::optional<Ticks> play_flight(const AnyGame& game, PlayState current,
                                 std::span<const Controls> moves, Ticks last_press,
                                 const Flight& flight);

}  // namespace hangtime::difficulty
