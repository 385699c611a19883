#include <hangtime/world/world.hpp>

namespace hangtime {

Vec2 Motion::velocity_at(Vec2 point) const {
    return velocity + Vec2{pivot.y - point.y, point.x - pivot.x} * angular_velocity;
}

Vec2 Motion::before(Vec2 point, double seconds) const {
    if (angular_velocity != 0) point = pivot + rotated(point - pivot, -angular_velocity * seconds);
    return point - velocity * seconds;
}

Vec2 Motion::after(Vec2 point, double seconds) const {
    point += velocity * seconds;
    return angular_velocity != 0 ? pivot + rotated(point - pivot, angular_velocity * seconds)
                                 : point;
}

}  // namespace hangtime
