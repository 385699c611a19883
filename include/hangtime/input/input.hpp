#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// The actions of a platformer, and eight more for a game's own moves.
enum class Button : std::uint8_t {
    left,
    right,
    up,
    down,
    jump,
    dash,
    attack,
    grab,
    custom1,
    custom2,
    custom3,
    custom4,
    custom5,
    custom6,
    custom7,
    custom8,
};
inline constexpr int button_count = 16;
using Buttons = Flags<Button>;

/// The name that scripts use: "jump", "custom1".
HANGTIME_API std::string_view button_name(Button button);
/// Ignores letter case.
HANGTIME_API std::optional<Button> find_button(std::string_view name);

/// What the player is holding at one moment.
struct Controls {
    Buttons held{};
    /// From -1 to 1, y up. On an axis where it is 0 the direction buttons count instead.
    Vec2 stick{};

    friend constexpr bool operator==(const Controls&, const Controls&) = default;
};

/// The input of one tick. A tap shorter than a tick is both pressed and released, and not held.
struct HANGTIME_API Input {
    static constexpr int stick_steps = 64;

    Buttons held{};
    Buttons pressed{};
    Buttons released{};
    /// The direction in 64ths, so that it is the same on every machine and cheap to record.
    std::int8_t stick_x = 0;
    std::int8_t stick_y = 0;

    /// The direction from -1 to 1, whether it came from a stick or from buttons.
    constexpr double x() const { return static_cast<double>(stick_x) / stick_steps; }
    constexpr double y() const { return static_cast<double>(stick_y) / stick_steps; }

    /// Whether the direction is at least half way up, or down.
    constexpr bool up() const { return stick_y >= stick_steps / 2; }
    constexpr bool down() const { return stick_y <= -stick_steps / 2; }

    /// The input of a tick that holds `now`, after a tick that held `before`.
    static Input from(const Controls& now, Buttons before = {});

    friend constexpr bool operator==(const Input&, const Input&) = default;
};

/// Remembers the last press of every button, so that a slightly early press still counts.
/// Each tick: `record`, any number of `take`, then `advance`. Skip `advance` on frozen ticks, and
/// presses stay buffered until the freeze ends.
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
        // Age first: it seldom passes, so the branch is predicted, while stale presses stay unused.
        return now - pressed_at[static_cast<std::size_t>(button)] <= window && unused.has(button);
    }
    /// Like `has`, and consumes the press.
    bool take(Button button, Ticks window) {
        if (!has(button, window)) return false;
        unused.set(button, false);
        return true;
    }
};

/// Controls that are held for a number of ticks.
struct Hold {
    Ticks ticks = 0;
    Controls controls{};

    friend constexpr bool operator==(const Hold&, const Hold&) = default;
};

/// A scripted run: `Script{{30, {Button::right}}, {24, {{Button::right, Button::jump}}}}`.
using Script = std::vector<Hold>;

/// One input per tick, starting with nothing held.
HANGTIME_API std::vector<Input> to_inputs(const Script& script);

}  // namespace hangtime
