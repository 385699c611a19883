#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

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
        unused = unused | pressed;
        for (std::uint32_t left = pressed.bits() & 0xFFFF; left != 0; left &= left - 1) {
            pressed_at[static_cast<std::size_t>(std::countr_zero(left))] = now;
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
