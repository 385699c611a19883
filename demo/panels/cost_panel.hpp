#pragma once

#include <string>

#include "platform/frame_cost.hpp"

namespace demo {

/// Where a frame's time goes, as means over half a second so that they can be read.
class CostPanel {
public:
    /// Call it once a frame, in sight or not.
    void count_frame(double seconds);
    void draw() const;

private:
    WorkTimes means_{};
    WorkTimes at_start_{};
    int frames_ = 0;
    double seconds_ = 0;
};

/// Milliseconds so far for each kind of work, then the peak memory in KiB.
std::string costs_so_far();

}  // namespace demo
