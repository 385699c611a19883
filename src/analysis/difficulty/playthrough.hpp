#pragma once

// Plays a route and splits it into flights, for rating levels and comparing tunings. A rating is:
//
//     forgiving_route   which moves to do without     route_builder   a route, leg by leg
//     jump_planner      one leg's run-up and jump     timed_flight    presses, early and late
//     gains             what a leg must not miss      level_check     the windows and the bot

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

#include "analysis/playhead.hpp"
#include "analysis/progress/play_cache.hpp"

namespace hangtime::difficulty {

using detail::PlayState;
using detail::progress::Digest;
using detail::progress::PlayCache;

/// The controls of each tick.
using ControlList = std::vector<Controls>;

ControlList to_control_list(const Script& script);
Script to_script(const ControlList& list);
/// Holds left or right by the sign of `direction`, or nothing for 0.
Controls steering(double direction);
/// The buttons that `now` presses and whose timing is rated: all but the directions.
Buttons timed_presses(Buttons now, Buttons before);

/// Whether feet that moved so in one tick went through a portal.
bool is_teleport(Vec2 from, Vec2 to);
/// The id of the moving platform that a body stands on.
std::optional<std::uint32_t> platform_under(const Body& body);

/// Something that a route gets on the way, and cannot go on without.
struct Gain {
    enum class Kind : std::uint8_t { flag, timed_flag, move, crate, pickup, field, running_field };

    Kind kind = Kind::flag;
    std::uint64_t id = 0;      ///< A `FlagId`, the bits of `Moves`, an index, or a field's id.
    std::uint64_t before = 0;  ///< A field's bits. One that is running need only differ from these.
    std::uint64_t after = 0;
    double way = 0;  ///< A crate is pushed to the right (1) or left (-1), at least as far as `x`.
    double x = 0;

    bool held_in(const AnyGame& game, const void* state) const;
};

/// From leaving the ground, or a press, to standing again or being at the goal.
struct Flight {
    Ticks first = 0;  ///< Its first tick: the one that leaves the ground, or an earlier press.
    Ticks last = 0;
    std::vector<Ticks> presses{};  ///< Of timed buttons.
    Vec2 from{};                   ///< This and `to` are in world coordinates.
    Vec2 to{};
    double heading = 0;                       ///< The sign of its speed at the take-off.
    std::optional<std::uint32_t> platform{};  ///< The id of the moving platform it ends on.
    std::size_t room = 0;  ///< That it ends in, within which `platform` is an id.
    bool goal = false;
    bool jumps = false;  ///< Whether jump is among its presses.
    bool dies = false;   ///< It goes on through a respawn.
    std::vector<Gain> gains{};

    void end_at(const PlayState& now);
    /// Whether a body in that room, whose bottom left is `origin`, stands where this flight ended.
    bool ended_at(const Body& body, std::size_t in_room, Vec2 origin) const;
    bool has_gains(const AnyGame& game, const void* state) const;
    /// Both of those.
    bool is_made(const AnyGame& game, const PlayState& now) const;
};

/// The flight without its place in the route, for a question to which that does not matter.
Flight untimed(Flight flight);

/// The state without its past, for play between there and a flight's landing. See `forget_past`.
PlayState untimed(const AnyGame& game, PlayState state, const Flight& flight);

/// Tells a rating's questions apart in a `PlayCache`.
enum class Asked : std::uint8_t { jump, detour, windows, bot };

/// A route, played once in the full game, which must outlive it. If it reaches the goal, so does
/// its last flight, which may be no more than the last step.
class Playthrough {
public:
    Playthrough(const AnyGame& played, const Script& route);
    Playthrough(const AnyGame& played, PlayState start, ControlList route);

    /// The state after that many of its ticks.
    PlayState at(Ticks tick) const;
    ControlList between(Ticks after, Ticks through) const {
        return {controls.begin() + after, controls.begin() + through};
    }
    Ticks length() const { return static_cast<Ticks>(controls.size()); }

    const AnyGame& game;
    ControlList controls;    ///< Index 0 is tick 1. They end at the goal.
    std::vector<Vec2> path;  ///< Of the feet, by tick; 0 is the start.
    std::vector<Flight> flights;
    bool finished = false;

private:
    std::vector<PlayState> keyframes_;
};

/// Walks to where the flight ended, off ledges too. Returns the controls used, if that makes it.
std::optional<ControlList> walk_to(const AnyGame& game, PlayState current, const Flight& flight);

/// Plays `moves`, and repeats the last until the body lands. A landing counts only after the one at
/// index `committed`, and once a press of jump has had its chance to fire. Returns the ticks taken,
/// if the flight can be made from there by walking.
std::optional<Ticks> play_flight(const AnyGame& game, PlayState current,
                                 std::span<const Controls> moves, Ticks committed,
                                 const Flight& flight);

}  // namespace hangtime::difficulty
