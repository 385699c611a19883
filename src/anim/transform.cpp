#include <cmath>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime {

Affine Affine::from(const Transform& transform) {
    const Vec2 along = rotated({1, 0}, transform.rotation);
    const Vec2 skewed = transform.skew == 0 ? along : rotated(along, transform.skew);
    return {along * transform.scale.x, Vec2{-skewed.y, skewed.x} * transform.scale.y,
            transform.position};
}

Vec2 Affine::apply(Vec2 point) const {
    return origin + x * point.x + y * point.y;
}

Affine Affine::inverse() const {
    const double area = cross(x, y);
    if (!(std::abs(area) > 1e-100)) return {};
    Affine back{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
    back.origin = -back.apply(origin);
    return back;
}

bool Affine::mirrored() const {
    return cross(x, y) < 0;
}

Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.x * inner.x.x + outer.y * inner.x.y, outer.x * inner.y.x + outer.y * inner.y.y,
            outer.apply(inner.origin)};
}

double shortest_turn(double from, double to) {
    const double turn = to - from;
    if (std::abs(turn) <= math::pi) return turn;
    return turn - 2 * math::pi * std::floor(turn / (2 * math::pi) + 0.5);
}

Transform lerp(const Transform& from, const Transform& to, double fraction) {
    return {from.position + (to.position - from.position) * fraction,
            from.rotation + shortest_turn(from.rotation, to.rotation) * fraction,
            from.scale + (to.scale - from.scale) * fraction,
            from.skew + shortest_turn(from.skew, to.skew) * fraction};
}

}  // namespace hangtime
