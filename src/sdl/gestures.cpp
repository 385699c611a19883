// Taps and drags, and the aiming of a shot by finger.

#include <algorithm>
#include <cmath>

#include <hangtime/sdl/gestures.hpp>

namespace hangtime::sdl {
namespace {

constexpr double fingertip_radius = 22;

std::optional<Vec2> ball_at(Vec2 point, const Circle& cue_ball, std::span<const Circle> others) {
    std::optional<Vec2> nearest;
    const auto consider = [&](const Circle& ball) {
        const double distance = length(point - ball.center);
        if (distance <= std::max(ball.radius, fingertip_radius) &&
            (!nearest || distance < length(point - *nearest)))
            nearest = ball.center;
    };
    consider(cue_ball);
    for (const Circle& ball : others) consider(ball);
    return nearest;
}

/// `direction`, turned by the angle from one vector to the other.
Vec2 turned_as(Vec2 direction, Vec2 from, Vec2 to) {
    const Vec2 across{-direction.y, direction.x};
    return direction * dot(from, to) + across * cross(from, to);
}

}  // namespace

bool Gesture::handle(const Touch& touch) {
    if (touch.phase == Touch::Phase::down && finger_.value_or(touch.finger) == touch.finger) {
        finger_ = touch.finger;
        kind_ = Kind::tap;
        start_ = at_ = touch.at;
    }
    if (finger_ != touch.finger) return false;
    step_ = touch.at - at_;
    at_ = touch.at;
    if (kind_ == Kind::tap && length(at_ - start_) > slop) {
        step_ = at_ - start_;
        kind_ = std::abs(step_.x) > std::abs(step_.y) ? Kind::horizontal : Kind::vertical;
    }
    if (touch.phase == Touch::Phase::up) finger_.reset();
    return true;
}

std::optional<Vec2> TouchAim::handle(const Touch& touch, Vec2 direction, const Circle& cue_ball,
                                     std::span<const Circle> other_balls) {
    if (!gesture_.handle(touch)) return std::nullopt;
    if (touch.phase == Touch::Phase::down) {
        ball_ = ball_at(touch.at, cue_ball, other_balls);
        direction_ = direction;
    }
    const bool tap = gesture_.kind() == Gesture::Kind::tap;
    if (tap && touch.phase != Touch::Phase::up) return std::nullopt;

    Vec2 aim = touch.at - cue_ball.center;
    if (ball_) aim = *ball_ + (tap ? Vec2{} : touch.at - gesture_.start()) - cue_ball.center;
    // So near the cue ball's centre, a direction is only noise.
    if (!(length(aim) > Gesture::slop)) return std::nullopt;
    if (!ball_ && !tap) aim = turned_as(direction_, aim - gesture_.step(), aim);
    if (aim == Vec2{}) return std::nullopt;
    direction_ = normalized(aim);
    return direction_;
}

void SpinDial::place(const Box& area, const Circle& cue_ball) {
    if (gesture_.active() && setting_) return;
    const double radius = enlarged_ ? large_radius : small_radius;
    const Vec2 home = area.min + Vec2{radius, radius};
    const double clear = radius + cue_ball.radius + fingertip_radius;
    const Vec2 ball = cue_ball.center - home;
    circle_ = {home, radius};
    if (length(ball) >= clear) return;
    const Vec2 shift{ball.x + std::sqrt(clear * clear - ball.y * ball.y),
                     ball.y + std::sqrt(clear * clear - ball.x * ball.x)};
    const Vec2 overrun = shift + Vec2{2 * radius, 2 * radius} - area.size();
    const bool both_fit = overrun.x <= 0 && overrun.y <= 0;
    const bool sideways = both_fit ? shift.x <= shift.y : overrun.x <= overrun.y;
    circle_.center += sideways ? Vec2{shift.x, 0} : Vec2{0, shift.y};
}

bool SpinDial::handle(const Touch& touch) {
    const bool down = touch.phase == Touch::Phase::down;
    const bool on_dial = Circle{circle_.center, circle_.radius + Gesture::slop}.contains(touch.at);
    if ((down && !on_dial && !enlarged_) || !gesture_.handle(touch)) return false;
    if (down) {
        setting_ = enlarged_ && on_dial;
        enlarged_ = on_dial;
    }
    if (setting_) {
        const Vec2 offset = touch.at - circle_.center;
        spin = offset / std::max(length(offset), circle_.radius);
    }
    return true;
}

void SpinDial::cancel() {
    gesture_.cancel();
    enlarged_ = false;
}

}  // namespace hangtime::sdl
