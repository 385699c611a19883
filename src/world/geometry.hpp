#pragma once

// A box against one surface. Contact needs no skin: the box's position is subtracted first, a hit
// is detected with the box slightly shrunk, and the box stops at the true contact.

#include <optional>

#include <hangtime/world/world.hpp>

namespace hangtime {

/// A body's box, kept as feet and size so that a distant position costs no precision.
struct Hull {
    Vec2 feet;
    Vec2 size;

    Box bounds() const { return Box::standing_at(feet, size); }
    Hull moved(Vec2 by) const { return {feet + by, size}; }
};

/// Tiles of overlap that count as touching an exact surface.
inline constexpr double exact_touch = 4e-9;
/// How deep a loose surface may get into a body and still block it or be stood on.
inline constexpr double loose_overlap = 0.25;

inline double touch_of(const Surface& surface) {
    return exact_touch + static_cast<double>(surface.slack);
}

/// Overlap that a body may slide past. A physics engine lets a pushed crate sink a little into the
/// body, which must not then catch on the crate's corners from within.
inline double graze_of(const Surface& surface) {
    return touch_of(surface) + (surface.loose ? 0.04 : 0);
}

struct Impact {
    double fraction = 0;  ///< Of the motion, at the true contact.
    /// Orders impacts. A face comes before a corner that is met at the same instant, which is what
    /// makes the seam between two boxes harmless.
    double rank = 0;
    Vec2 normal;
};

/// The first contact of a moving box with a surface. One that it already overlaps is passed
/// through.
std::optional<Impact> sweep(const Hull& hull, Vec2 motion, const Surface& surface);

/// The fraction of `motion` at which a point crosses the surface. The ends count, with a little to
/// spare, so that no line slips between two surfaces.
std::optional<double> crossing(Vec2 from, Vec2 motion, const Surface& surface);

/// Whether the box is into the surface by more than a touch.
bool penetrates(const Hull& hull, const Surface& surface);

/// The point of the surface that a box touches when the contact's normal is `normal`.
Vec2 contact_point(const Hull& hull, const Surface& surface, Vec2 normal);

/// A straight stretch of the path that a box's feet trace as it slides along the top of a surface.
/// A slope gives two: its incline, and a level one while the box rests on its upper end.
struct Tread {
    double height = 0;    ///< Above the feet.
    double gradient = 0;  ///< Rise over run, going right.
    double length = 0;    ///< Horizontal tiles left in the direction asked for.
};

/// The tread at the box's x. With a `direction` of -1 or 1 it is the one about to be walked on;
/// with 0, the one that holds the box now.
std::optional<Tread> tread_of(const Hull& hull, const Surface& surface, int direction);

}  // namespace hangtime
