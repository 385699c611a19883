#pragma once

// Makes a plan real. A survey starts from rest and knows no other room's enemies, so its scripts do
// not join. Each leg is found again by a short search from the true state.

#include <optional>

#include "analysis/progress/planner.hpp"

namespace hangtime::detail::progress {

/// Plays the game from its start to a visit, with exactly its gains, or else to the goal. A link
/// that cannot be played is marked so on the chart, and another plan is tried. Empty if none works.
/// `game` is the chart's, less what the planner denies.
Task<std::optional<Run>> play_plan(Work& work, Chart& chart, const Planner& planner,
                                   const AnyGame& game, std::optional<VisitId> visit);

}  // namespace hangtime::detail::progress
