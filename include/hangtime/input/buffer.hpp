#pragma once

#include <array>
#include <cstddef>

#include <hangtime/input/input.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Remembers the last press of every button, so that one which came a little early still counts.
/// Each tick: `record`, any number of `take`, then `advance`. Skip `advance` on frozen ticks, and
/// presses keep until the freeze ends.
struct InputBuffer {
    Ticks now = 0;
    Buttons unused{};
    std::array<Ticks, button_count> pressed_at{};

    void record(Buttons pressed) {
        if (!pressed.any()) return;
        unused = unused | pressed;
        for (std::size_t i = 0; i < pressed_at.size(); ++i) {
            if (pressed.has(static_cast<Button>(i))) pressed_at[i] = now;
        }
    }
    void advance() { ++now; }

    /// Whether there is an unused press from this tick or the `window` ticks before it.
    bool has(Button button, Ticks window) const {
        return unused.has(button) && now - pressed_at[static_cast<std::size_t>(button)] <= window;
    }
    /// Like `has`, and uses the press up.
    bool take(Button button, Ticks window) {
        if (!has(button, window)) return false;
        unused.set(button, false);
        return true;
    }
};

}  // namespace hangtime
