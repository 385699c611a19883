#include <hangtime/world/surface.hpp>

namespace hangtime {

Vec2 Motion::velocity_at(Vec2 point) const {
    return velocity + Vec2{pivot.y - point.y, point.x - pivot.x} * spin;
}

Vec2 Motion::before(Vec2 point, double seconds) const {
    if (spin != 0) point = pivot + rotated(point - pivot, -spin * seconds);
    return point - velocity * seconds;
}

Vec2 Motion::after(Vec2 point, double seconds) const {
    point += velocity * seconds;
    return spin != 0 ? pivot + rotated(point - pivot, spin * seconds) : point;
}

}  // namespace hangtime
