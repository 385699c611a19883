#include "platform/frame_limiter.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace demo {

double FrameLimiter::wait(FrameRate rate, int refresh_rate, bool in_background) {
    using Seconds = std::chrono::duration<double>;
    constexpr double background_period = 0.1;
    const Seconds length{in_background ? background_period : period(rate, refresh_rate)};
    // Counted from when the last frame was due, so that oversleeping does not lower the rate.
    due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(length), Clock::now());
    std::this_thread::sleep_until(due_);
    const auto now = Clock::now();
    return Seconds{now - std::exchange(last_, now)}.count();
}

double FrameLimiter::period(FrameRate rate, int refresh_rate) {
    switch (rate) {
        case FrameRate::fps30: return 1.0 / 30;
        case FrameRate::fps60: return 1.0 / 60;
        case FrameRate::fps144: return 1.0 / 144;
        case FrameRate::uneven: return random_.real(0.004, 0.05);
        case FrameRate::vsync: break;
    }
    // Just faster than the display: it only bites where the driver ignores vsync.
    return 0.95 / refresh_rate;
}

}  // namespace demo
