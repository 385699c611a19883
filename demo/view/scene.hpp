#pragma once

#include <hangtime/time/fixed_step.hpp>

#include "sim/game.hpp"
#include "view/camera.hpp"
#include "view/feedback.hpp"

namespace demo {

/// The picture of a game. It reads the game and never changes it.
class Scene {
public:
    /// Call it after each tick. Returns how hard the tick should be felt, from 0 to 1.
    double react(const TickReport& report, const Game& game);
    /// Moves the effects and the camera on by a frame, and draws into `screen`.
    void draw(const Game& game, const hangtime::FixedStep& clock, const Box& screen, bool with_arc);

private:
    void draw_actors(const Canvas& world, const Game& game, double alpha) const;

    Feedback feedback_;
    Camera camera_;
    double seconds_ = 0;
};

}  // namespace demo
