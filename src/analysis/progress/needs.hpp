#pragma once

// A game without one of its moves, flags or fields.

#include <string_view>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>

#include "analysis/progress/work.hpp"

namespace hangtime::detail::progress {

/// What a route is to do without.
struct Denial {
    Moves moves{};
    std::vector<FlagId> flags{};
    std::vector<std::uint64_t> fields{};  ///< By id. They must stay as they are at the start.

    bool empty() const { return !moves.any() && flags.empty() && fields.empty(); }
};

/// A name that the game does not have is a problem, which lists those that it has.
Result<Denial> denial_of(const AnyGame& game, const WorldLayout& world, std::string_view name);

/// The game in which the moves stay locked and the flags clear, and a change to a field ends play.
/// It starts at `start_without`.
AnyGame game_without(const AnyGame& game, const Denial& denial);
AnyState start_without(const AnyGame& game, const Denial& denial);

/// Whether a script wins the true game, and if so whether it ever has what is denied.
enum class Skip : std::uint8_t { fails, touches, clean };
Skip judge_skip(Work& work, const AnyGame& game, const Denial& denial, const Script& script);

/// Searches the game as a whole. A witness wins the true game.
Task<SearchResult> search_without(Work& work, const AnyGame& game, const Denial& denial,
                                  SearchOptions options);

}  // namespace hangtime::detail::progress
