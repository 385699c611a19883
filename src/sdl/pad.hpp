#pragma once

#include <array>
#include <bitset>
#include <memory>

#include <hangtime/sdl/input_mapper.hpp>

namespace hangtime::sdl {

/// An open game controller, and what its events have said so far.
class Pad {
public:
    /// Takes over the handle.
    Pad(SDL_GameController* handle, int player);

    SDL_JoystickID id() const { return id_; }
    int player() const { return player_; }

    /// Ignores all but this pad's own buttons and axes.
    void handle(const SDL_Event& event, const Bindings& bindings);
    void release_all() { state_ = {}; }

    bool holds(const Source& source) const;
    /// After the dead zone, with y up.
    Vec2 stick(const Bindings& bindings) const;
    bool rumble(const Rumble& rumble);

private:
    struct Axis {
        double tilt = 0;
        int held_sign = 0;
    };
    struct State {
        std::bitset<SDL_CONTROLLER_BUTTON_MAX> buttons;
        std::array<Axis, SDL_CONTROLLER_AXIS_MAX> axes;
    };

    Axis axis(SDL_GameControllerAxis which) const;

    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> handle_;
    SDL_JoystickID id_;
    int player_;
    State state_{};
};

}  // namespace hangtime::sdl
