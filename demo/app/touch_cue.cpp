#include "app/touch_cue.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "panels/touch_view.hpp"

namespace demo {
namespace {

/// From the window's axes to the level's, and back.
Vec2 upside_down(Vec2 vector) {
    return {vector.x, -vector.y};
}

Box square_about(const hangtime::sdl::Circle& circle) {
    return Box{circle.center, circle.center}.grown(circle.radius);
}

}  // namespace

void TouchCue::follow(const Game& game, const Canvas& level, const Box& view) {
    const GameState& state = game.state();
    const std::optional<Aim> aim = aim_at_ball(game.rules(), state);
    if (!aim || !state.balls[aim->ball].at_rest()) return put_away();
    other_balls_.clear();
    for (std::size_t index = 0; index < state.balls.size(); ++index) {
        const hangtime::sdl::Circle ball{level.to_screen(state.balls[index].center),
                                         state.ball_params.radius * level.points_per_unit()};
        if (index == aim->ball)
            cue_ball_ = ball;
        else if (!state.balls[index].lost)
            other_balls_.push_back(ball);
    }
    if (!edited_) cue_ = state.cue;
    facing_ = game.hero().facing < 0 ? -1 : 1;
    dial_.spin = {0, -cue_.shot(facing_).height};
    dial_.place(view.grown(-14), cue_ball_.value());
    const Vec2 top{view.max.x - 28, view.min.y + 72};
    power_track_ = {top, top + Vec2{0, std::clamp(view.size().y - 280, 100.0, 200.0)}};
}

void TouchCue::put_away() {
    cue_ball_.reset();
    edited_ = false;
    aim_.cancel();
    dial_.cancel();
    power_finger_.cancel();
}

bool TouchCue::handle(const hangtime::sdl::Touch& touch) {
    if (!cue_ball_) return false;
    const bool down = touch.phase == hangtime::sdl::Touch::Phase::down;
    const bool may_be_power = !down || power_track_.grown(26).contains(touch.at);
    if (may_be_power && power_finger_.handle(touch)) {
        dial_.cancel();
        cue_.set_power((power_track_.max.y - touch.at.y) / power_track_.size().y);
    } else if (dial_.handle(touch)) {
        cue_.set_height(-dial_.spin.y);
    } else {
        const Vec2 direction = upside_down(normalized(cue_.shot(facing_).direction));
        const std::optional<Vec2> turned = aim_.handle(touch, direction, *cue_ball_, other_balls_);
        if (!turned) return down;
        cue_.set_aim(upside_down(*turned));
    }
    edited_ = true;
    return true;
}

hangtime::Input TouchCue::add_to(const hangtime::Input& input, const Cue& in_play) {
    edited_ = edited_ && cue_ != in_play;
    return edited_ ? with_cue(input, in_play, cue_) : input;
}

void TouchCue::draw() const {
    if (!ready()) return;
    draw_power_bar(power_track_, cue_.shot(facing_).power);
    draw_spin_dial(dial_);
}

void TouchCue::mark(const std::function<void(std::string, const Box&)>& name) const {
    if (!cue_ball_) return;
    name("Cue ball", square_about(*cue_ball_));
    name("Spin dial", square_about(dial_.circle()));
    name("Power bar", power_track_.grown(14));
    for (std::size_t index = 0; index < other_balls_.size(); ++index)
        name(fmt::format("Other ball {}", index + 1), square_about(other_balls_[index]));
}

}  // namespace demo
