#pragma once

#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/spring.hpp>
#include <hangtime/juice/squash.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "sim/game.hpp"
#include "view/particles.hpp"

namespace demo {

/// How one body looks beyond where it is.
struct Looks {
    hangtime::Squash squash;
    hangtime::Flash flash;
    hangtime::DampedSpring<double> lean;  ///< Degrees.
};

/// The effects that hang off events. The simulation never reads any of this.
struct Feedback {
    Looks hero;
    Looks dummy;
    hangtime::Shake shake;
    Particles particles;

    /// Call it after each tick. Returns the trauma that the tick added, from 0 to 1.
    double react(const TickReport& report, const Game& game);
    /// Call it once a frame, after the ticks.
    void advance(const hangtime::FixedStep& clock, const Game& game);

private:
    void react(const hangtime::EventRecord& event, Looks& looks, const Color& color,
               const Game& game);
};

}  // namespace demo
