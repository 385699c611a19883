#include "view/camera.hpp"

#include <algorithm>
#include <utility>

#include <hangtime/juice/follow.hpp>

namespace demo {

using hangtime::Box;
using hangtime::Vec2;

void Camera::follow(Vec2 target, Vec2 view_size, const Box& level, double rate, double seconds) {
    const auto clamped = [](Vec2 point, const Box& box) {
        return Vec2{std::clamp(point.x, box.min.x, box.max.x),
                    std::clamp(point.y, box.min.y, box.max.y)};
    };
    // A level smaller than the view sits in the middle of its bottom edge.
    const Vec2 half = view_size / 2;
    const double play = std::max(level.size().x / 2 - half.x, 0.0);
    const double lowest = level.min.y + half.y;
    const Box room{{level.center().x - play, lowest},
                   {level.center().x + play, std::max(lowest, target.y)}};
    const Vec2 wanted = clamped(target, room);
    center_ =
        std::exchange(cut_, false) ? wanted : hangtime::follow(center_, wanted, rate, seconds);

    // However slow the camera or fast the hero, the hero stays in view.
    const Vec2 leash = half * 0.8;
    center_ = clamped(center_, {target - leash, target + leash});
    center_ = clamped(center_, room.joined({wanted, {wanted.x, std::max(center_.y, lowest)}}));
}

}  // namespace demo
