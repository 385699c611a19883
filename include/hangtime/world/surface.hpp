#pragma once

#include <cstdint>

#include <hangtime/base/box.hpp>
#include <hangtime/base/vec2.hpp>
#include <hangtime/world/material.hpp>

namespace hangtime {

/// One bit per collision layer. A body meets a surface if its mask shares a bit with it.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = ~Layers{0};

/// How a rigid thing moved during the tick that has just brought it to where it is.
struct Motion {
    Vec2 velocity{};              ///< Of the pivot, in tiles/s.
    double angular_velocity = 0;  ///< Radians/s, counter-clockwise.
    Vec2 pivot{};                 ///< Where the pivot is now.

    constexpr bool moving() const { return velocity != Vec2{} || angular_velocity != 0; }
    Vec2 velocity_at(Vec2 point) const;
    /// Where the point that is now at `point` was `seconds` ago.
    Vec2 before(Vec2 point, double seconds) const;
    /// Where the point that was at `point` `seconds` ago is now.
    Vec2 after(Vec2 point, double seconds) const;
};

/// A straight piece of outline. It blocks from both sides, so the order of its ends is free.
struct Surface {
    Vec2 a{};
    Vec2 b{};
    /// Names the thing that it belongs to. It must be stable, and each moving thing needs its own.
    std::uint32_t id = 0;
    Layers layers = 1;
    bool one_way = false;  ///< Blocks only what comes from above.
    bool loose = false;    ///< Gives way, like a crate: it blocks and lifts, but never crushes.
    /// Tiles by which its ends may be off, for a world that stores floats. So much overlap counts
    /// as touching.
    float slack = 0;
    Material material{};
    Motion motion{};

    constexpr Box bounds() const { return Box::around(a, b); }
};

}  // namespace hangtime
