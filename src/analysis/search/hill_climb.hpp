#pragma once

// Fine work at one target: mutates a script tick by tick, and keeps each change that comes no less
// near. Whatever new state a trial passes through goes back to the map.

#include <vector>

#include "analysis/search/pilot.hpp"
#include "analysis/search/refiner.hpp"

namespace hangtime::detail::search {

/// The last part of the way to an attempt's seed.
struct Approach {
    SearchState from{};
    std::vector<Buttons> script{};  ///< For each tick.
};

/// Plays about `ticks`, and leaves what it finds with the pilot.
void hill_climb(Pilot& pilot, const Attempt& attempt, const Approach& approach, std::size_t ticks);

}  // namespace hangtime::detail::search
