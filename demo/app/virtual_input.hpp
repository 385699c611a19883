#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <SDL.h>
#include <SDL_joystick.h>

#include <hangtime/base/result.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "platform/window.hpp"

namespace demo {

/// Works the keys, a pad, fingers and the mouse for an action script. Keys and fingers arrive as
/// SDL events, as a player's do.
class VirtualInput {
public:
    /// Presses it and lets go. For a pad's control it first plugs in a virtual pad.
    hangtime::Result<> tap(const hangtime::sdl::Source& source);

    /// Puts a finger down at a point of the window, or moves it there.
    hangtime::Result<> touch(int finger, hangtime::Vec2 at);
    hangtime::Result<> lift(int finger);

    // These are for the panels, and take a few frames each.

    /// Presses the mouse at one point of the window, and lets go at another.
    void drag(hangtime::Vec2 from, hangtime::Vec2 to);
    void chord(SDL_Keymod modifiers, SDL_Scancode key);
    /// Replaces the text of the box that has the keyboard, and presses Enter.
    void type(std::string_view text);

    bool busy() const { return !frames_.empty(); }
    /// Sends this frame's events. Returns the mouse, if the script has it.
    std::optional<ScriptedMouse> next_frame();

private:
    struct Frame {
        std::optional<ScriptedMouse> mouse{};
        std::vector<SDL_Event> events{};
        std::optional<SDL_Keymod> modifiers{};
    };

    hangtime::Result<> plug_in();

    SDL_Joystick* pad_ = nullptr;  ///< SDL closes it when it quits.
    std::deque<Frame> frames_;
    std::map<int, hangtime::Vec2> fingers_;  ///< Those that are down.
};

}  // namespace demo
