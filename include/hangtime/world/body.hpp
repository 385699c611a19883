#pragma once

#include <cstdint>

#include <hangtime/base/box.hpp>
#include <hangtime/world/surface.hpp>

namespace hangtime {

/// Where and how a body touches a surface.
struct Contact {
    Vec2 point{};
    Vec2 normal{};  ///< Of length 1, away from the surface.
    Material material{};
    std::uint32_t id = 0;
    bool one_way = false;
};

/// A box that the mover moves.
struct Body {
    Vec2 position{};  ///< The middle of the feet, in tiles.
    Vec2 velocity{};  ///< Its own, in tiles/s. While it is grounded, y is 0, on a slope too.
    Vec2 size{0.75, 1};
    Vec2 carried{};    ///< The velocity of the platform or conveyor that it is on, or last was.
    Contact ground{};  ///< What it stands on, or last stood on.
    Layers mask = all_layers;  ///< The layers that it collides with.
    bool grounded = false;
    std::int8_t wall = 0;   ///< The side on which the last move was blocked: -1, 0 or 1.
    bool dropping = false;  ///< On its way down through a one-way platform.
    bool crushed = false;   ///< It stays where it is until there is room again.
    bool stuck = false;     ///< Inside a solid, too deep to be moved out.

    constexpr Box bounds() const { return Box::standing_at(position, size); }
    /// Its velocity as the level sees it.
    constexpr Vec2 total_velocity() const {
        return velocity + (grounded ? carried : Vec2{carried.x, 0});
    }
};

}  // namespace hangtime
