#pragma once

// The picture of the controls that fingers work. Positions are in points, with y down.

#include <cstdint>

#include <hangtime/sdl/gestures.hpp>
#include <hangtime/sdl/touch.hpp>

#include "view/canvas.hpp"

namespace demo {

enum class Icon : std::uint8_t { pause, rewind, play, restart, sliders };

/// The board under the game that holds the stick and the buttons, when the screen is upright.
void draw_deck(const Box& deck);
/// The strike button says Shoot while the hero is `aiming` at a ball.
void draw_touch_controls(const hangtime::sdl::TouchControls& controls, bool aiming);
/// What the button says.
const char* touch_label(hangtime::Button button);
void draw_icon_button(const Box& box, Icon icon, bool lit);
void draw_spin_dial(const hangtime::sdl::SpinDial& dial);
/// `power` is from 0 at the bottom of `track` to 1 at its top.
void draw_power_bar(const Box& track, double power);

}  // namespace demo
