#pragma once

#include <span>

#include <hangtime/paper/sheet.hpp>

namespace hangtime::paper {

/// Each from 0 to 1.
struct Score {
    /// The share of the waste that is gone, times the share that is left of what should stay,
    /// raised to `keep_power`.
    double accuracy = 0;
    double likeness = 0;  ///< Intersection over union, of what is left and what should stay.
    double total = 0;     ///< The soft minimum of the two; 1 for a perfect cut.
};

/// How near `present`, which was cut from `first`, is to `target`. All pieces count together, and
/// the part of the target outside `first` does not count.
HANGTIME_API Score score(std::span<const Region> first, std::span<const Region> present,
                         std::span<const Region> target, const PaperParams& params = {});

}  // namespace hangtime::paper
