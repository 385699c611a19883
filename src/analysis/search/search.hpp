#pragma once

// The ways in to the search. It is a series of passes, from the cheapest to the most attentive:
//
//     search      which pass comes next                 explorer    one pass, in batches
//     keys        which states count as one             choices     what is tried in a state
//     pilot       plays those in the real game          graph       what is remembered
//     refiner     what was nearly reached               hill_climb  fine work at such a target
//     play_map    footholds, exits and their links      traps       dead ends among those
//     terrain     free space, and things to get to      guide       what goes first

#include <cstddef>
#include <memory>

#include "analysis/search/play_map.hpp"
#include "analysis/search/question.hpp"

namespace hangtime::detail::search {

/// The layout of a game that `find_route` takes, or why it does not.
Result<WorldLayout> layout_with_goal(const AnyGame& game);

/// As `search_from`.
SearchResult search_with(Effort effort, const AnyGame& game, const AnyState& start,
                         const SearchOptions& options, const Destination& destination = {},
                         Scope scope = {});

/// A `RouteSearch` within a scope, of a game that can be searched and whose layout is known.
class ScopedSearch {
public:
    /// It keeps copies.
    ScopedSearch(const AnyGame& game, const WorldLayout& world, const AnyState& start, Scope scope,
                 const SearchOptions& options, const Destination& destination, Effort effort);
    ~ScopedSearch();

    bool advance(std::size_t ticks);
    const SearchResult& result() const;

private:
    std::unique_ptr<Search> search_;
};

/// Maps all play from some states within a scope, in slices if need be. With several starts, each
/// state is credited to the first that reaches it.
class Mapper {
public:
    /// The game must be one that can be searched, `world` its layout, and `starts` not empty. It
    /// keeps copies. `options.whole_map` is taken as set.
    Mapper(const AnyGame& game, const WorldLayout& world, std::vector<Start> starts, Scope scope,
           const SearchOptions& options = {}, Effort effort = Effort::map);
    Mapper(Mapper&& other) noexcept;
    Mapper& operator=(Mapper&& other) noexcept;
    ~Mapper();

    /// As `RouteSearch::advance`.
    bool advance(std::size_t ticks);
    /// Those played so far.
    std::size_t ticks() const;
    /// Does what is left, and gives the map up.
    PlayMap finish();

private:
    std::unique_ptr<Search> search_;
};

}  // namespace hangtime::detail::search
