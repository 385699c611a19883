#pragma once

#include <cstdint>
#include <span>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/world/world.hpp>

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
    Vec2 position{};  ///< The middle of the box's bottom, in tiles: the feet, unless `flipped`.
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
    /// It falls upward, and its ground is above it. Its other fields keep the level's axes.
    bool flipped = false;

    constexpr Box bounds() const { return Box::standing_at(position, size); }
    /// The sign of y from its feet to its head: 1, or -1 if it is flipped.
    constexpr double up() const { return flipped ? -1 : 1; }
    constexpr Vec2 feet() const { return flipped ? position + Vec2{0, size.y} : position; }
    /// Its velocity as the level sees it.
    constexpr Vec2 total_velocity() const {
        return velocity + (grounded ? carried : Vec2{carried.x, 0});
    }
};

/// A search tells bodies apart by their position, in steps of half a tile.
HANGTIME_API void describe(StateTable& table, Body& body);

struct BodyParams {
    double width = 0.75;        ///< Tiles.
    double height = 1;          ///< Tiles.
    double max_slope = 50;      ///< Degrees. Anything steeper is a wall.
    double step_height = 0.25;  ///< Tiles that it walks up or down without leaving the ground.
    /// Keep the speed along the ground constant on slopes, instead of the horizontal speed.
    bool speed_along_slope = false;
};

/// Near misses that are forgiven, in tiles. Zero turns one off.
struct AssistParams {
    double corner_nudge = 0.25;  ///< A rising head slips sideways past a corner.
    double ledge_nudge = 0.15;   ///< Feet in the air are lifted onto a ledge.
};

HANGTIME_API void describe(ParamTable& table, BodyParams& body);
HANGTIME_API void describe(ParamTable& table, AssistParams& assist);

/// The mover's constants. Make them once per change, not once per tick.
struct HANGTIME_API MoverRules {
    double tick_seconds = 0;  ///< How long the world's moving parts have moved for.
    double max_gradient = 0;  ///< Rise over run of the steepest floor.
    double step_height = 0;
    double corner_nudge = 0;
    double ledge_nudge = 0;
    double duck_nudge = 0;  ///< How far a body in the air is lowered to pass under an edge.
    bool speed_along_slope = false;
    bool drop_through = false;  ///< Start by slipping through the one-way platform underfoot.

    static MoverRules from(const BodyParams& body, const AssistParams& assist, int tick_rate);
};

/// What a move ran into. The lasting facts are in the `Body`.
struct MoveResult {
    bool landed = false;   ///< It came down on a floor, even if it then ran off it.
    bool ceiling = false;  ///< A ceiling stopped its rise.
    double lifted = 0;     ///< Tiles that the ledge nudge raised it.
    double fall_left = 0;  ///< Tiles of the fall that the landing cut off.
    Contact obstacle{};    ///< The wall, if `Body::wall` is set; otherwise the ceiling, if any.
};

/// One tick of a body: it goes along each segment in turn, sliding on what it meets, and then
/// moving surfaces carry and push it. On the ground only a segment's x counts, unless the segment
/// rises.
///
/// Set `body.velocity` first; the part that is blocked is taken away. A body that starts inside a
/// solid is moved out the shortest way that crosses no fixed ground, by up to `max_separation`.
/// With no segments it only rides. A flipped body takes at most 16.
HANGTIME_API MoveResult move_body(Body& body, std::span<const Vec2> segments,
                                  const MoverRules& rules, const World& world);

/// The same, along one straight displacement.
HANGTIME_API MoveResult move_body(Body& body, Vec2 displacement, const MoverRules& rules,
                                  const World& world);

/// For a body that was just placed: moves it out of solids and finds the ground under it.
HANGTIME_API void settle(Body& body, const MoverRules& rules, const World& world);

// A flipped body is an upright one in a mirror that turns y into -y. `move_body`, `settle` and
// `step` use the mirror themselves; use it for a flipped body's own queries.

/// Zero stays positive, so that a trace never shows -0.
constexpr Vec2 mirrored(Vec2 v) {
    return {v.x, 0 - v.y};
}
constexpr Box mirrored(const Box& box) {
    return {{box.min.x, 0 - box.max.y}, {box.max.x, 0 - box.min.y}};
}
/// Its mirror image, which is flipped if it was not, and upright if it was.
HANGTIME_API Body mirrored(Body body);

/// A world as a flipped body meets it. It costs nothing to make, and the world must outlive it.
class HANGTIME_API MirroredWorld final : public World {
public:
    explicit MirroredWorld(const World& world) : world_{&world} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    const World* world_;
};

/// Tiles. A body that is deeper than this inside a solid is stuck.
inline constexpr double max_separation = 4;

}  // namespace hangtime
