#pragma once

#include <hangtime/juice/feedback.hpp>

#include "sim/game.hpp"
#include "view/move_marks.hpp"
#include "view/particles.hpp"

namespace demo {

/// How one body looks beyond where it is.
struct Looks {
    hangtime::Squash squash;
    hangtime::Flash flash;
    hangtime::Spring<double> lean;  ///< Degrees.
};

/// The effects that hang off events. The simulation never reads any of this.
struct Feedback {
    Looks hero;
    Looks dummy;
    hangtime::Feedback impacts;
    Particles particles;
    Trail trail;
    hangtime::Spring<double> spring_stretch;

    /// Call it after each tick. Returns what the gamepad should feel.
    hangtime::Rumble react(const TickReport& report, const Game& game, hangtime::FixedStep& clock,
                           const hangtime::FeedbackParams& params);
    /// Call it once a frame, after the ticks.
    void advance(const Game& game, hangtime::FixedStep& clock,
                 const hangtime::FeedbackParams& params);

private:
    void react(const hangtime::EventRecord& event, Looks& looks, const Color& color,
               const Game& game);
};

}  // namespace demo
