#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/sdl/gestures.hpp>

#include "sim/billiards.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The aim, spin and power of a shot, by finger. It changes the game only through the input.
class TouchCue {
public:
    /// Call it after each frame's ticks. `view` is the part of the window that shows `level`.
    void follow(const Game& game, const Canvas& level, const Box& view);
    /// For while there is no shot to make.
    void put_away();
    /// Whether the hero has a ball at rest in reach.
    bool ready() const { return cue_ball_.has_value(); }

    /// Returns true if the finger is the cue's.
    bool handle(const hangtime::sdl::Touch& touch);
    /// The input of the next tick, with what the fingers have changed.
    hangtime::Input add_to(const hangtime::Input& input, const Cue& in_play);

    void draw() const;
    /// Names its controls and the balls.
    void mark(const std::function<void(std::string, const Box&)>& name) const;

private:
    std::optional<hangtime::sdl::Circle> cue_ball_;
    std::vector<hangtime::sdl::Circle> other_balls_;
    Cue cue_;
    bool edited_ = false;  ///< `cue_` is ahead of the game's.
    int facing_ = 1;
    hangtime::sdl::TouchAim aim_;
    hangtime::sdl::SpinDial dial_;
    hangtime::sdl::Gesture power_finger_;
    Box power_track_;
};

}  // namespace demo
