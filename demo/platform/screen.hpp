#pragma once

// What kind of screen the demo is on, which every layout and hint goes by.

#include <hangtime/base/geometry.hpp>

namespace demo {

/// In points.
hangtime::Vec2 window_size();
/// Whether the window has no room for a desktop's layout.
bool phone_sized(hangtime::Vec2 size = window_size());

/// True from a touch until a key, a pad or the mouse is used.
bool by_touch();
void set_by_touch(bool touch);

/// Whether the stick and the buttons lie over the game. On an upright screen they are under it.
inline bool controls_over_game() {
    return by_touch() && window_size().x >= window_size().y;
}

/// Whether controls are to be large, and hints are to name no keys.
inline bool for_fingers() {
    return by_touch() || phone_sized();
}

}  // namespace demo
