#include "menus/seats.hpp"

#include <algorithm>
#include <array>

namespace demo {
namespace {

using hangtime::Button;

/// By player, in the order of `Button`.
constexpr std::array<std::array<SDL_Scancode, ControlMap::rows>, 2> keyboard_halves{{
    {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_SPACE,
     SDL_SCANCODE_LSHIFT, SDL_SCANCODE_X, SDL_SCANCODE_V},
    {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN,
     SDL_SCANCODE_RSHIFT, SDL_SCANCODE_PERIOD, SDL_SCANCODE_SLASH},
}};
constexpr SDL_Scancode second_jump_key = keyboard_halves[1][static_cast<std::size_t>(Button::jump)];

}  // namespace

Seats::Seats(const ControlMap& controls)
    : controls_{controls},
      applied_{controls},
      pads_{controls.bindings(), 2},
      lone_pad_{pads_.pad_count(1) == 0} {}

void Seats::refresh() {
    if (applied_ == controls_) return;
    applied_ = controls_;
    pads_.set_bindings(controls_.bindings());
}

bool Seats::uses(const SDL_Event& event) const {
    if (event.type != SDL_KEYDOWN) return controls_.uses(event);
    const SDL_Scancode key = event.key.keysym.scancode;
    if (!shares_keyboard()) return key == second_jump_key || controls_.uses(event);
    return std::ranges::count(keyboard_halves[0], key) +
               std::ranges::count(keyboard_halves[1], key) >
           0;
}

void Seats::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const SDL_Scancode key = event.key.keysym.scancode;
        const bool down = event.type == SDL_KEYDOWN;
        if (static_cast<std::size_t>(key) >= keys_.size() || event.key.repeat) return;
        keys_[key] = down;
        if (down && key == second_jump_key && !controls_.uses(event)) halves_wanted_ = true;
    } else {
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            keys_.reset();
        // With a pad each, a press may be the first player's.
        if (event.type == SDL_CONTROLLERBUTTONDOWN && !has_pad(0)) halves_wanted_ = false;
        pads_.handle(event);
    }
    for (const std::size_t player : {0U, 1U}) pads_.set_touch({held_keys(player)}, slot(player));
}

hangtime::Buttons Seats::held_keys(std::size_t player) const {
    hangtime::Buttons held;
    if (shares_keyboard()) {
        for (std::size_t row = 0; row < ControlMap::rows; ++row) {
            if (keys_[keyboard_halves[player][row]]) held.set(static_cast<Button>(row));
        }
    } else if (player == 0) {
        for (const auto& [source, button] : pads_.bindings().buttons) {
            if (const auto* key = std::get_if<SDL_Scancode>(&source); key && keys_[*key])
                held.set(button);
        }
    }
    return held;
}

void Seats::drop_taps() {
    for (const int each : {0, 1}) pads_.latch(each).drop_taps();
}

std::string Seats::label(std::size_t player, Button button) const {
    const auto row = static_cast<std::size_t>(button);
    if (has_pad(player) && !halves_wanted_) return controls_.label({row, ControlMap::pad_column});
    return shares_keyboard() ? short_key_label(keyboard_halves[player][row])
                             : controls_.label({row});
}

std::string Seats::alternative(std::size_t player) const {
    if (has_pad(player) && halves_wanted_) return "or the gamepad";
    if (!has_pad(player)) return player == 1 ? "or plug in a gamepad" : "";
    return player == 1 ? "on the gamepad; Enter shares the keyboard" : "on the other gamepad";
}

}  // namespace demo
