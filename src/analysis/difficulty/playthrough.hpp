#pragma once

#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

namespace hangtime::difficulty {

/// What is held, tick by tick.
using Ticked = std::vector<Controls>;

Ticked to_ticked(const Script& script);
Script to_script(const Ticked& ticked);
Controls steering(double way);

/// One player in play. A copy is a snapshot.
struct Runner {
    Player player{};
    Ticks tick = 0;
    Buttons held{};

    static Runner at_start(const Stage& stage) { return {stage.start().players[0]}; }
    StageState state() const;
    void take(const Stage& stage, const Controls& controls);

    const Body& body() const { return player.character.body; }
    bool over() const { return player.finished || !player.alive(); }
};

/// From leaving the ground to being on it again, or at the goal.
struct Flight {
    Ticks first = 0;  ///< Its first tick: the one that leaves the ground, or an earlier press.
    Ticks last = 0;
    std::vector<Ticks> presses{};  ///< Of jump.
    Vec2 from{};
    Vec2 to{};
    std::optional<std::uint32_t> platform{};  ///< The moving one that it ends on.
    bool goal = false;

    /// Whether the body stands where this flight ended.
    bool ended_at(const Body& body) const;
};

/// A route, played once. Its last flight ends at the goal, and may be no more than the last step.
struct Playthrough {
    Playthrough(const Stage& stage, const Script& route);

    Ticked controls;             ///< Those of tick 1 are first.
    std::vector<Runner> states;  ///< After each tick, from 0.
    std::vector<Flight> flights;
};

/// Walks to where the flight ended, off ledges too. Returns what that took, if it got there.
std::optional<Ticked> walk_to(const Stage& stage, Runner runner, const Flight& flight);

/// Plays `moves` and holds the last of them until the body has landed, which is no sooner than a
/// press after `last_press` of them could fire. Returns how many ticks that took, if the flight's
/// end can then be walked to.
std::optional<Ticks> fly(const Stage& stage, Runner runner, std::span<const Controls> moves,
                         Ticks last_press, const Flight& flight);

/// The same level under another tuning. It borrows the level from `stage`.
Result<Stage> retuned(const Stage& stage, const Tuning& tuning);

}  // namespace hangtime::difficulty
