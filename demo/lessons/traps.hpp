#pragma once

#include <vector>

namespace demo {

/// One number as a game at some frame rate has it, and the figure that sums it up.
struct Trace {
    int frame_rate = 60;
    std::vector<double> values{};  ///< From frame 0.
    double figure = 0;

    /// What is on the screen at that time: the last frame's value.
    double at(double seconds) const;
};

inline constexpr double trap_jump_height = 3;

// Heights in a jump of 3 tiles in 0.4 s. The figure is the apex.

/// `speed -= gravity * dt; y += speed * dt`
Trace euler_jump(int frame_rate);
/// `hangtime::fall`
Trace exact_jump(int frame_rate);

// A chase from 0 to 1. The figure is the seconds that it takes to get 90% of the way.

/// `x += (target - x) * 0.1`
Trace per_frame_lerp(int frame_rate);
/// `hangtime::follow`, at the rate that feels like the above at 60 frames/s.
Trace exact_follow(int frame_rate);

}  // namespace demo
