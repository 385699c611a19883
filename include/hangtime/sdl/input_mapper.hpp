#pragma once

#include <bitset>
#include <vector>

#include <SDL_events.h>

#include <hangtime/input/latch.hpp>
#include <hangtime/sdl/bindings.hpp>

namespace hangtime::sdl {

class Pad;

/// Turns SDL's keyboard and gamepad events into each player's input. It goes by events, because
/// polling loses quick taps.
///
///     while (SDL_PollEvent(&event)) input.handle(event);
///     while (clock.next_tick()) step(hero, rules, input.take(), level);
///
/// Players count from 0, and the keyboard is player 0's. A pad that is plugged in goes to the first
/// player who has the fewest, so with one player every pad works. Pads need
/// `SDL_INIT_GAMECONTROLLER`. Destroy the mapper before `SDL_Quit`.
class InputMapper {
public:
    explicit InputMapper(Bindings bindings = Bindings::standard(), int players = 1);
    InputMapper(InputMapper&& other) noexcept;
    InputMapper& operator=(InputMapper&& other) noexcept;
    ~InputMapper();

    /// Give it every event. Unplugging a pad or losing focus releases what was held.
    void handle(const SDL_Event& event);
    /// The player's input for the next tick.
    Input take(int player = 0) { return latch(player).take(); }
    InputLatch& latch(int player = 0);

    /// While a UI has the keyboard, as in `ImGui::GetIO().WantTextInput`, keys count as released.
    void set_keyboard_captured(bool captured);

    const Bindings& bindings() const { return bindings_; }
    /// Takes hold at once: a button that has lost its held source is released.
    void set_bindings(Bindings bindings);

    int pad_count(int player = 0) const;
    /// Replaces any rumble in progress on the player's pads. False if none of them can rumble.
    bool rumble(const Rumble& rumble, int player = 0);

private:
    void handle_key(const SDL_KeyboardEvent& key);
    void handle_window(const SDL_WindowEvent& window);
    void plug_in(int device_index);
    Controls controls(int player) const;
    void feed_latches();

    Bindings bindings_;
    std::vector<InputLatch> latches_;
    std::vector<Pad> pads_;
    std::bitset<SDL_NUM_SCANCODES> keys_;
    bool keyboard_captured_ = false;
    bool focused_ = true;
};

}  // namespace hangtime::sdl
