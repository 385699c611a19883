#pragma once

// How the next shot at a ball is set up, and how that travels in the input, so that it is recorded.

#include <hangtime/base/state_table.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/props/ball.hpp>

namespace demo {

/// All is in 64ths, as a stick is.
struct Cue {
    static constexpr int full = hangtime::Input::stick_steps;

    int aim_x = 0;  ///< With both at 0, the shot goes the way that the hero faces.
    int aim_y = 0;
    int height = 0;
    int power = full;

    bool aimed() const { return aim_x != 0 || aim_y != 0; }
    hangtime::BallShot shot(int facing) const;

    /// These round to what an input can carry, and take the units of a `BallShot`.
    void set_aim(hangtime::Vec2 direction);
    void set_height(double to);
    void set_power(double to);

    /// While `custom1` is held the stick is the aim; while `custom2` is, the power and the height.
    void take(const hangtime::Input& input);

    friend bool operator==(const Cue&, const Cue&) = default;
};

void describe(hangtime::StateTable& table, Cue& cue);

/// The input that also takes a cue toward another. It gets there in two ticks at most.
hangtime::Input with_cue(hangtime::Input input, const Cue& from, const Cue& to);
/// What is left for the hero, who goes by the direction buttons while the stick is the cue's.
hangtime::Input without_cue(hangtime::Input input);

}  // namespace demo
