#pragma once

#include <bitset>
#include <string>

#include <hangtime/sdl/input_mapper.hpp>

#include "menus/preferences.hpp"

namespace demo {

/// Whose keys and pads are whose, when two play on one machine. Two pads are one each. A lone pad
/// is the second player's, and leaves the first the whole keyboard. With no pad, or once the second
/// player presses its jump key, each has half of the keyboard.
class Seats {
public:
    /// The controls must outlive it. Call `refresh` when they have changed.
    explicit Seats(const ControlMap& controls);

    void refresh();
    /// Whether it is a press of one of a player's controls.
    bool uses(const SDL_Event& event) const;
    void handle(const SDL_Event& event);
    hangtime::Input take(std::size_t player) { return pads_.take(slot(player)); }
    void drop_taps();
    void rumble(const hangtime::Rumble& rumble, std::size_t player) {
        pads_.rumble(rumble, slot(player));
    }

    /// Of the control that the player has for it: "Left Shift".
    std::string label(std::size_t player, hangtime::Button button) const;
    /// What else the player could use, or empty.
    std::string alternative(std::size_t player) const;

private:
    int slot(std::size_t player) const { return static_cast<int>(lone_pad_ ? 1 - player : player); }
    bool has_pad(std::size_t player) const { return pads_.pad_count(slot(player)) > 0; }
    bool shares_keyboard() const { return halves_wanted_ || !has_pad(1); }
    hangtime::Buttons held_keys(std::size_t player) const;

    const ControlMap& controls_;
    ControlMap applied_;
    /// It never sees a key, as it would give them all to one player.
    hangtime::sdl::InputMapper pads_;
    bool lone_pad_;  ///< As play began, so that a pad stays with whoever holds it.
    bool halves_wanted_ = false;
    std::bitset<SDL_NUM_SCANCODES> keys_;
};

}  // namespace demo
