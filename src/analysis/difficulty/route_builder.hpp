#pragma once

// Turns a search's jittery route into one that a person might take. Only its landings and its
// gains are kept. Each is reached by walking, by one planned jump, or by a short search.

#include <optional>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime::difficulty {

/// The game with a slower run and a shorter dash. What works in it has room to spare in `game`.
Result<AnyGame> weakened(const AnyGame& game);

/// A route through `game` to the goal, which `guide` reaches under any tuning. It has been played
/// in the full game. `options` bound its searches, and say which moves to avoid. `cache`
/// must have the game under watch.
std::optional<Script> route_following(const Playthrough& guide, const AnyGame& game,
                                      const SearchOptions& options, PlayCache& cache);

/// As the public one, for a game that `cache` has under watch.
Script forgiving_route(const AnyGame& game, const Script& witness, const SearchOptions& options,
                       PlayCache& cache);

}  // namespace hangtime::difficulty
