#pragma once

// The soft locks of any game, from one map of all of it.

#include <functional>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>

#include "analysis/progress/work.hpp"

namespace hangtime::detail::progress {

/// A check lists no more than this many.
inline constexpr std::size_t max_soft_locks = 64;

struct SoftLocks {
    std::vector<SoftLock> found{};
    bool known = true;
};

/// The soft lock in which a run has ended.
SoftLock soft_lock_at(const AnyGame& game, const WorldLayout& world, const Run& run);

/// `route` must win the game.
Task<SoftLocks> find_dead_ends(Work& work, const AnyGame& game, const WorldLayout& world,
                               const Script& route);

}  // namespace hangtime::detail::progress
