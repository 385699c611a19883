#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <hangtime/analysis/press_judge.hpp>

namespace hangtime {

/// How often each assist helped, and what would have caught the misses.
struct PressTally {
    struct Windows {
        Ticks coyote = 0;
        Ticks buffer = 0;
    };

    std::array<int, press_outcome_count> counts{};
    /// The least that catch every near miss; 0 where there was none.
    Windows ground{};
    Windows wall{};

    void add(const PressVerdict& verdict);
    int count(PressOutcome outcome) const { return counts[static_cast<std::size_t>(outcome)]; }
    int presses() const;
};

/// The tally as sentences, with the tuning keys and values that would have caught the misses.
std::vector<std::string> summarize(const PressTally& tally, int tick_rate);

}  // namespace hangtime
