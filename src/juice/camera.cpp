// Lag, look-ahead and zoom never feed back into each other, and bounds apply to their sum alone.
// That keeps each of them solvable in closed form.
#include <algorithm>
#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/follow.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "juice/camera_axis.hpp"
#include "juice/camera_bounds.hpp"
#include "juice/settle.hpp"

namespace hangtime {
namespace {

double within(double value, double reach) {
    return std::max(-reach, std::min(value, reach));
}

double usable_zoom(double zoom) {
    return std::clamp(zoom, 0.001, 1000.0);
}

/// In ratios, so that going from 1 to 2 looks like going from 2 to 4.
double follow_zoom(double zoom, double wanted, double rate, double seconds) {
    if (zoom == wanted || seconds == 0) return zoom;
    return wanted * math::exp(follow(math::log(zoom / wanted), 0, rate, seconds));
}

/// One axis of the view's centre, a `share` of the way from `start` to `goal`. A target that runs
/// on drags the view along: its limit shrinks from the view's edge to the leash, just so fast that
/// one which stands still never meets it.
double between_rooms(double start, double goal, double share, double target, double half_view,
                     double leash) {
    const double at_goal = std::max(leash, std::abs(goal - target));
    const double reach = math::lerp(half_view, at_goal, std::clamp(share, 0.0, 1.0));
    return std::clamp(math::lerp(start, goal, share), target - reach, target + reach);
}

}  // namespace

void Camera::advance(const CameraTarget& target, const CameraScene& scene, const FixedStep& clock,
                     const CameraParams& params) {
    if (clock.game_seconds() == 0) advance_room_change(clock.real_seconds(), params);
    advance(target, scene, clock.game_seconds(), params);
}

void Camera::advance(const CameraTarget& target, const CameraScene& scene, double seconds,
                     const CameraParams& params) {
    if (!std::isfinite(target.position.x + target.position.y + target.zoom)) return;
    seconds = forward_time(seconds);
    if (cut_) {
        *this = {};
        cut_ = false;
        target_ = target.position;
        zoom_ = usable_zoom(target.zoom);
        room_ = room_at(target_, scene.rooms, {});
        seconds = 0;
    }

    const std::optional<Box> room = room_at(target.position, scene.rooms, room_);
    if (const std::optional<Box> crossed = room_ ? room_ : room; crossed && room != room_) {
        // The move starts at the moment of the crossing, wherever in the frame that is.
        const double share = share_at_edge(target_, target.position, *crossed);
        travel({lerp(target_, target.position, share), target.grounded, target.zoom}, scene,
               seconds * share, params);
        seconds -= seconds * share;
        room_ = room;
        room_start_ = view_.center;
        room_progress_ = 0;
    }
    travel(target, scene, seconds, params);
}

void Camera::travel(const CameraTarget& target, const CameraScene& scene, double seconds,
                    const CameraParams& params) {
    const Vec2 moved = target.position - target_;
    target_ = target.position;
    zoom_ = follow_zoom(zoom_, usable_zoom(target.zoom), params.zoom_rate, seconds);
    const Vec2 size = scene.view_size / zoom_;
    const Vec2 leash = size * (params.leash / 2);

    const bool level = target.grounded && params.recenter_on_landing;
    const CameraAxis across{params.follow_rate, params.dead_zone_width / 2};
    const CameraAxis upright{params.follow_rate * params.vertical_follow,
                             level ? 0 : params.dead_zone_height / 2};
    lag_ = {within(across.lag_after(lag_.x, moved.x, seconds), leash.x),
            within(upright.lag_after(lag_.y, moved.y, seconds), leash.y)};
    if (seconds > 0) {
        const double ahead = moved.x * params.look_ahead_time / seconds;
        lead_ =
            follow(lead_, within(ahead, params.look_ahead_limit), params.look_ahead_rate, seconds);
    }

    const Vec2 unbounded = target_ - Vec2{within(lag_.x - lead_, leash.x), lag_.y};
    const std::optional<Box> bounds = room_ ? room_ : scene.bounds;
    Vec2 center = bounds ? confined(unbounded, size, *bounds) : unbounded;
    advance_room_change(seconds, params);
    if (changing_room()) {
        const double share = ease(params.room_ease, room_progress_);
        const Vec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
        center = {between_rooms(room_start_.x, center.x, share, target_.x, half.x, leash.x),
                  between_rooms(room_start_.y, center.y, share, target_.y, half.y, leash.y)};
    }
    view_ = {center, size, 0, bounds};
}

void Camera::advance_room_change(double seconds, const CameraParams& params) {
    const bool arrived = seconds + time_slack >= (1 - room_progress_) * params.room_time;
    room_progress_ = arrived ? 1 : room_progress_ + seconds / params.room_time;
}

std::uint64_t state_hash(const Camera& camera) {
    const auto& [view, target, lag, lead, zoom, room, room_start, room_progress, cut] = camera;
    return Hasher{}
        .add(view, target, lag, lead, zoom, room, room_start, room_progress, cut)
        .value();
}

}  // namespace hangtime
