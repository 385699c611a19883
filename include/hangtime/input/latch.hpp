#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/geometry.hpp>
#include <hangtime/input/input.hpp>

namespace hangtime {

/// Carries input from frames to ticks. Each press and release reaches exactly one tick, whether a
/// frame has no tick or several. A tick takes at most one press and one release of a button; any
/// more wait for the ticks after it.
class HANGTIME_API InputLatch {
public:
    /// Sets what is held now. Call it after each input event to catch taps shorter than a frame.
    void feed(const Controls& now);
    /// The input for the next tick.
    Input take();
    /// Forgets taps that no tick has seen, such as those made in a menu. A button whose state
    /// differs from the last tick's still gives that one edge.
    void drop_taps();

    friend HANGTIME_API std::uint64_t state_hash(const InputLatch& latch);

private:
    Controls latest_{};
    Buttons delivered_{};
    /// Presses and releases alternate, so a count is all the queue that a button needs.
    std::array<std::uint32_t, button_count> pending_edges_{};
};

class ParamTable;

/// A radial dead zone, which keeps the stick's direction. Both radii are fractions of full tilt.
struct HANGTIME_API DeadZone {
    double inner = 0.2;  ///< Up to here the stick reads 0.
    double outer = 1;    ///< From here on it reads 1. At `inner` or less, it is all or nothing.

    /// The stick with its length rescaled from `inner`..`outer` to 0..1. Zero if it is not finite.
    Vec2 apply(Vec2 stick) const;
};

HANGTIME_API void describe(ParamTable& table, DeadZone& zone);

/// A gamepad vibration.
struct Rumble {
    double low = 0;      ///< The heavy motor, from 0 to 1.
    double high = 0;     ///< The light motor, from 0 to 1.
    double seconds = 0;  ///< 0 for none.
};

}  // namespace hangtime
