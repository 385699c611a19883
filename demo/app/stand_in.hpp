#pragma once

#include <SDL_joystick.h>

#include <hangtime/base/result.hpp>
#include <hangtime/sdl/input_mapper.hpp>

namespace demo {

/// An action script's hands. What it presses comes back from SDL, as a player's presses do.
class StandIn {
public:
    /// Presses it and lets go. For a pad's control it first plugs in a virtual pad.
    hangtime::Result<> tap(const hangtime::sdl::Source& source);

private:
    hangtime::Result<> plug_in();

    SDL_Joystick* pad_ = nullptr;  ///< SDL closes it when it quits.
};

}  // namespace demo
