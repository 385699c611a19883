#pragma once

// Describes a world from a planner that has swept it with all gains.

#include <vector>

#include "analysis/progress/planner.hpp"

namespace hangtime::detail::progress {

std::vector<UnlockStep> order_of(const Chart& chart, const Planner& whole);

/// In order of room. Each is tried within its room, from where play came in on its way to the gate.
Task<std::vector<ProgressGate>> gates_of(Work& work, Chart& chart, const Planner& whole);

}  // namespace hangtime::detail::progress
