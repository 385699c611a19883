#include "platform/frame_times.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace demo {

void FrameTimes::end_frame() {
    const std::clock_t now = std::clock();
    milliseconds_.push_back(1000 * static_cast<double>(now - std::exchange(last_, now)) /
                            CLOCKS_PER_SEC);
}

std::string FrameTimes::summary() const {
    // The first frame pays for starting up.
    if (milliseconds_.size() < 2) return "too few frames to time";
    std::vector sorted(milliseconds_.begin() + 1, milliseconds_.end());
    std::sort(sorted.begin(), sorted.end());
    return fmt::format("{} frames: median {:.2f} ms, 99% under {:.2f} ms, worst {:.2f} ms",
                       sorted.size(), sorted[sorted.size() / 2], sorted[sorted.size() * 99 / 100],
                       sorted.back());
}

}  // namespace demo
