#pragma once

#include <cstddef>
#include <cstdint>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>

namespace hangtime {

namespace detail {
class ShiftedWorld;
}  // namespace detail

/// What a surface is made of.
struct Material {
    double grip = 1;      ///< Multiplies the rates of running; ice is about 0.1.
    double bounce = 0;    ///< Share of the speed that an impact gives back.
    double conveyor = 0;  ///< Tiles/s at which it carries a standing body to the right.

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// How a body's value and a surface's become one.
enum class Combine { minimum, maximum, average, product };

HANGTIME_API double combine(Combine mode, double body, double surface);

/// What a body is made of.
struct MaterialParams {
    double grip = 1;
    Combine grip_combine = Combine::product;
    double bounce = 0;
    Combine bounce_combine = Combine::maximum;
    double min_bounce_speed =
        2;  ///< Tiles/s. A slower rebound is dropped, so that it comes to rest.
};

HANGTIME_API void describe(ParamTable& table, MaterialParams& material);

/// One bit per collision layer. A body meets a surface if its mask shares a bit with it.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = ~Layers{0};

/// How a rigid thing moved during the tick that has just brought it to where it is.
struct HANGTIME_API Motion {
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
    bool one_way = false;  ///< Blocks only what comes from above, or a flipped body from below.
    bool loose = false;    ///< Gives way, like a crate: it blocks and lifts, but never crushes.
    /// Tiles by which its ends may be off, for a world that stores floats. So much overlap counts
    /// as touching.
    float slack = 0;
    Material material{};
    Motion motion{};

    constexpr Box bounds() const { return Box::around(a, b); }
};

enum class SensorKind : std::uint8_t { none, custom, hazard, ladder, goal };

/// An area that notices a body without blocking it.
struct Sensor {
    std::uint32_t id = 0;  ///< Stable, and not 0.
    SensorKind kind = SensorKind::custom;
    Box bounds{};
};

/// The sensors that a box overlaps. Of more than 32 it keeps at least one of each kind, and then as
/// many custom ones as it can; `dropped()` counts the rest.
class HANGTIME_API SensorList : public FixedList<Sensor, 32> {
public:
    SensorList() {}  // NOLINT(modernize-use-equals-default): as in FixedList

    /// Returns false if this sensor is the one that was dropped.
    bool push(const Sensor& sensor) { return full() ? displace(sensor) : FixedList::push(sensor); }

private:
    bool displace(const Sensor& sensor);
};

/// Collects a world's answer. It holds one page of surfaces; when there are more, the library asks
/// again for the next page, so none is lost.
class HANGTIME_API SurfaceList {
public:
    /// Offers a surface. Offering too many is harmless: those outside the area or the mask are
    /// dropped here.
    void add(const Surface& surface) {
        if ((surface.layers & mask_) == 0) return;
        const bool moving = surface.motion.moving();
        if (!moving && !area_.touches(surface.bounds())) return;
        any_moving_ = any_moving_ || moving;
        if (count_++ >= first_) page_.push(surface);
    }

    /// Whether a flipped body is asking. A one-way platform then offers its underside in place of
    /// its top.
    bool flipped() const { return flipped_; }

    /// Offers the sides of a box, or only the one to stand on if it is one-way. All but their ends
    /// is taken from `like`.
    void add_box(const Box& box, const Surface& like);

    /// A quicker `add`, for a surface that does not move and is known to touch the area. All but
    /// its ends is taken from `like`.
    void add_still(Vec2 a, Vec2 b, const Surface& like) {
        if ((like.layers & mask_) == 0 || count_++ < first_ || !page_.push(like)) return;
        page_[page_.size() - 1].a = a;
        page_[page_.size() - 1].b = b;
    }

private:
    friend class MirroredWorld;
    friend class NearbySurfaces;
    friend class detail::ShiftedWorld;

    Box area_;
    Layers mask_ = all_layers;
    bool any_moving_ = false;
    bool flipped_ = false;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    FixedList<Surface, 64> page_;
};

/// Geometry, and nothing else: sweeping, slopes and steps are the mover's work, so that every back
/// end feels the same. Move whatever moves first, then step the characters.
class World {
public:
    virtual ~World() = default;

    /// Adds each surface that touches `area`, or did on its way during this tick. The same
    /// query must get the same answer in the same order.
    virtual void gather(const Box& area, SurfaceList& surfaces) const = 0;

    /// Whether the point is inside something solid on one of these layers. One-way platforms and
    /// open lines have no inside.
    virtual bool solid_at(Vec2 point, Layers mask) const = 0;

    /// An optional shortcut for a world that can tell cheaply that no surface and no solid
    /// touches the area. False is always safe.
    virtual bool surely_empty(const Box& /*area*/) const { return false; }

    /// The same for the ground: a surface like the floor, if the world can tell cheaply that one
    /// fixed, level floor runs all along the area's bottom, and that nothing else touches the area.
    /// Its ends are ignored. Null is always safe.
    virtual const Surface* level_floor(const Box& /*area*/) const { return nullptr; }

    /// Adds each sensor that overlaps `area` by more than an edge.
    virtual void sense(const Box& /*area*/, Layers /*mask*/, SensorList& /*sensors*/) const {}
};

}  // namespace hangtime
