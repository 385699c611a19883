#pragma once

// Where actions come from: action scripts, and keyboard and pad shortcuts.

#include <filesystem>
#include <optional>
#include <vector>

#include <SDL.h>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>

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

/// One such line, without its frame.
hangtime::Result<Action> read_action(const std::string& line, const hangtime::ParamTable& tuning);

/// What a key, a pad's button or the window's close button asks for, if anything.
std::optional<Action> shortcut_for(const SDL_Event& event);
/// A fresh press of a key or a pad's button, or a firm push of a stick.
bool is_any_key(const SDL_Event& event);

}  // namespace demo
