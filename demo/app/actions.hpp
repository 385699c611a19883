#pragma once

// Where actions come from: action scripts, and keyboard and pad shortcuts.

#include <filesystem>
#include <optional>
#include <vector>

#include <SDL.h>
#include <SDL_joystick.h>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "panels/action.hpp"

namespace demo {

/// An action, and the frame at whose start it is taken. The first frame is 1.
struct TimedAction {
    int frame = 0;
    Action action{};
};

/// Reads lines such as `90 retry` and `100 set jump.height 4`, whose keys are those of `tuning`.
/// The actions come in the order of their frames.
hangtime::Result<std::vector<TimedAction>> load_actions(const std::filesystem::path& file,
                                                        const hangtime::ParamTable& tuning);

/// Presses keys and pad controls for an action script. They arrive as SDL events, as a player's do.
class VirtualInput {
public:
    /// Presses it and lets go. For a pad's control it first plugs in a virtual pad.
    hangtime::Result<> tap(const hangtime::sdl::Source& source);

private:
    hangtime::Result<> plug_in();

    SDL_Joystick* pad_ = nullptr;  ///< SDL closes it when it quits.
};

/// What a key, a pad's button or the window's close button asks for, if anything.
std::optional<Action> shortcut_for(const SDL_Event& event);
/// A fresh press of a key or a pad's button, or a firm push of a stick.
bool is_any_key(const SDL_Event& event);

}  // namespace demo
