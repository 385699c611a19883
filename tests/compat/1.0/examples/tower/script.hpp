#pragma once

#include <array>

#include "pound.hpp"

inline constexpr int script_frames = 780;

/// What a player who climbs to the top holds in this frame, at 60 frames a second.
inline hangtime::Controls scripted_controls(int frame) {
    using hangtime::Button;
    struct Hold {
        Button button;
        int from;
        int to;
    };
    constexpr std::array holds{Hold{Button::jump, 10, 50},    Hold{Button::jump, 70, 110},
                               Hold{Button::jump, 130, 170},  Hold{Pound::button, 155, 160},
                               Hold{Button::right, 450, 485}, Hold{Button::right, 690, 730}};
    hangtime::Controls controls;
    for (const Hold& hold : holds)
        if (frame >= hold.from && frame < hold.to) controls.held.set(hold.button);
    return controls;
}
