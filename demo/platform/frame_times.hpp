#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace demo {

/// The processor time of each frame, which other programs disturb less than they do the clock.
class FrameTimes {
public:
    void end_frame();
    /// The median, the 99th percentile and the worst, on one line.
    std::string summary() const;

private:
    std::clock_t last_ = std::clock();
    std::vector<double> milliseconds_;
};

}  // namespace demo
