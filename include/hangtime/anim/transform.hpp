#pragma once

#include <hangtime/base/vec2.hpp>

namespace hangtime {

/// Where a bone is within its parent, in the form that is keyed and blended.
struct Transform {
    Vec2 position{};
    double rotation = 0;  ///< Radians, counter-clockwise.
    Vec2 scale{1, 1};
    double skew = 0;  ///< Radians by which the y axis turns further than the x axis.

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// The same as two axes and an origin, in which form transforms combine.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    static Affine from(const Transform& transform);

    Vec2 apply(Vec2 point) const;
    /// One that has no area gives the identity.
    Affine inverse() const;
    bool mirrored() const;
};

/// `inner` first, and then `outer`.
Affine operator*(const Affine& outer, const Affine& inner);

/// The turn from one angle to another the short way round: from -pi to pi.
double shortest_turn(double from, double to);
/// Angles go the short way round.
Transform lerp(const Transform& from, const Transform& to, double fraction);

}  // namespace hangtime
