#pragma once

#include <array>
#include <chrono>

#include <hangtime/base/math.hpp>

namespace demo {

enum class FrameRate { vsync, fps30, fps60, fps144, uneven };
inline constexpr std::array frame_rate_names{"vsync", "30", "60", "144", "uneven"};

/// Paces the frames, to show that the feel does not depend on them.
class FrameLimiter {
public:
    /// Sleeps until the next frame is due, and returns the seconds since the last one.
    double wait(FrameRate rate, int refresh_rate, bool in_background);

private:
    using Clock = std::chrono::steady_clock;

    double period(FrameRate rate, int refresh_rate);

    Clock::time_point last_ = Clock::now();
    Clock::time_point due_ = last_;
    hangtime::Random random_;
};

}  // namespace demo
