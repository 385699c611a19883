#pragma once

#include <cstddef>
#include <cstdint>

#include <hangtime/base/box.hpp>
#include <hangtime/base/fixed_list.hpp>
#include <hangtime/world/sensor.hpp>
#include <hangtime/world/surface.hpp>

namespace hangtime {

/// Collects a world's answer. It holds one page of surfaces; when there are more, the library asks
/// again for the next page, so none is lost.
class SurfaceList {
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

    /// Offers the sides of a box, or only its top if it is one-way. All but their ends is taken
    /// from `like`.
    void add_box(const Box& box, const Surface& like);

    /// A quicker `add`, for a surface that does not move and is known to touch the area. All but
    /// its ends is taken from `like`.
    void add_still(Vec2 a, Vec2 b, const Surface& like) {
        if ((like.layers & mask_) == 0 || count_++ < first_ || !page_.push(like)) return;
        page_[page_.size() - 1].a = a;
        page_[page_.size() - 1].b = b;
    }

private:
    friend class Surroundings;

    Box area_;
    Layers mask_ = all_layers;
    bool any_moving_ = false;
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
    /// question must get the same answer in the same order.
    virtual void gather(const Box& area, SurfaceList& surfaces) const = 0;

    /// Whether the point is inside something solid on one of these layers. One-way platforms and
    /// open lines have no inside.
    virtual bool solid_at(Vec2 point, Layers mask) const = 0;

    /// An optional shortcut for a world that can tell at a glance that no surface and no solid
    /// touches the area. False is always safe.
    virtual bool surely_empty(const Box& /*area*/) const { return false; }

    /// Adds each sensor that overlaps `area` by more than an edge.
    virtual void sense(const Box& /*area*/, Layers /*mask*/, SensorList& /*sensors*/) const {}
};

}  // namespace hangtime
