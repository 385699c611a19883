#pragma once

#include <bitset>
#include <variant>
#include <vector>

#include <SDL_events.h>
#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>

namespace hangtime::sdl {

/// One direction of a stick's axis, or a trigger, used as a button.
struct HalfAxis {
    SDL_GameControllerAxis axis = SDL_CONTROLLER_AXIS_INVALID;
    int sign = 1;  ///< As in SDL: -1 is left or up; 1 is right, down or a pulled trigger.

    friend constexpr bool operator==(HalfAxis, HalfAxis) = default;
};

/// A key, a pad's button or a half axis. Keys are scancodes, so WASD suits every layout.
using Source = std::variant<SDL_Scancode, SDL_GameControllerButton, HalfAxis>;

struct Binding {
    Source source;
    Button button;
};

/// What drives each button. A button is held while any of its sources is.
struct HANGTIME_API Bindings {
    std::vector<Binding> buttons{};
    SDL_GameControllerAxis stick_x = SDL_CONTROLLER_AXIS_LEFTX;
    SDL_GameControllerAxis stick_y = SDL_CONTROLLER_AXIS_LEFTY;
    DeadZone dead_zone{};
    /// Hysteresis: a half axis is pressed at the first tilt, and released below the second.
    double press_tilt = 0.5;
    double release_tilt = 0.35;

    /// Arrows or WASD, Space or Z, Shift or C, X or J, V or L; and the usual pad layout.
    static Bindings standard();

    /// Makes `source` drive `button` and no other. The button keeps its other sources.
    void bind(const Source& source, Button button);
    /// Removes all of the button's sources.
    void unbind(Button button);
};

/// Turns SDL's keyboard and gamepad events into each player's input. It uses events, because
/// polling loses quick taps.
///
///     while (SDL_PollEvent(&event)) input.handle(event);
///     while (clock.next_tick()) step(hero, rules, input.take(), level);
///
/// Players count from 0, and the keyboard is player 0's. A pad that is plugged in goes to the first
/// player who has the fewest, so with one player every pad works. Pads need
/// `SDL_INIT_GAMECONTROLLER`. Destroy the mapper before `SDL_Quit`.
class HANGTIME_API InputMapper {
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

    /// What the player holds on the screen, as `TouchControls` has it. It adds to the keys and
    /// pads. Call it after each event, so that no tap is lost.
    void set_touch(const Controls& touch, int player = 0);

    const Bindings& bindings() const { return bindings_; }
    /// Takes effect at once: a button that has lost its held source is released.
    void set_bindings(Bindings bindings);

    int pad_count(int player = 0) const;
    /// Replaces any rumble in progress on the player's pads. False if none of them can rumble.
    bool rumble(const Rumble& rumble, int player = 0);

private:
    class Pad;

    void handle_key(const SDL_KeyboardEvent& key);
    void handle_window(const SDL_WindowEvent& window);
    void plug_in(int device_index);
    Controls controls(int player) const;
    void feed_latches();

    Bindings bindings_;
    std::vector<InputLatch> latches_;
    std::vector<Controls> touches_;  ///< By player.
    std::vector<Pad> pads_;
    std::bitset<SDL_NUM_SCANCODES> keys_;
    bool keyboard_captured_ = false;
    bool focused_ = true;
};

/// The event with a letter key's scancode changed to that letter's on a US keyboard. Give it to
/// Dear ImGui's SDL back end, which up to 1.86 uses scancodes, so that Ctrl+Z undoes on QWERTZ and
/// AZERTY. Keys of other alphabets are unchanged.
HANGTIME_API SDL_Event by_letter(SDL_Event event);

}  // namespace hangtime::sdl
