#pragma once

// The built-in moves that look for walls share one look at the world in each tick.

#include <algorithm>
#include <optional>

#include <hangtime/character/tick.hpp>

#include "world/box_caster.hpp"

namespace hangtime::detail {

/// Tiles that are added to a reach, so that a reach of 0 finds a wall that is touched.
inline constexpr double wall_touching_gap = 1e-6;
/// Tiles by which the hands reach past the body.
inline constexpr double hands = 0.125;

/// How far ahead a grip looks, so as to notice a wall that is getting away.
inline Vec2 trail_look(const Character& hero) {
    return {hero.facing * std::max(2.0, hands + hero.grip.gap), 0};
}

/// The `Tick` that `step` makes, and so the only kind that a built-in move gets.
struct SteppedTick : Tick {
    using Tick::Tick;

    BoxCaster* walls = nullptr;  ///< For `solids()`, until the body moves.
};

/// For a built-in move: the look that it shares with the others, or null.
inline BoxCaster* shared_look(const Tick& tick) {
    return static_cast<const SteppedTick&>(tick).walls;
}

/// For a built-in move: `Tick::find_wall`, through that look.
std::optional<Hit> look_for_wall(const Tick& tick, int side, double reach);

}  // namespace hangtime::detail
