#pragma once

// Finds the traps of a whole map: places with no way on to the goal, back to the start, or to a
// death. The map's links clear most footholds, and a search from each of the others decides it.

#include <memory>
#include <vector>

#include "analysis/search/explorer.hpp"

namespace hangtime::detail::search {

class TrapFinder {
public:
    /// `asked` must outlive it. `pass` is the one that made the map.
    TrapFinder(const Question& asked, const Pass& pass, PlayMap map);
    TrapFinder(const TrapFinder&) = delete;
    TrapFinder& operator=(const TrapFinder&) = delete;

    /// Does one batch. Returns false, having done none, once it is over.
    bool advance();
    std::size_t ticks() const { return ticks_ + (explorer_ ? explorer_->ticks() : 0); }
    /// Once it is over.
    void add_to(SearchResult& result) const;

private:
    Vec2 center_of(const Waypoint& foothold) const;
    void set_free(std::uint32_t foothold);
    bool begin_escape();
    void end_escape();

    const Question& asked_;
    Pass pass_;
    PlayMap map_;
    std::vector<std::vector<std::uint32_t>> reverse_links_;
    std::vector<bool> free_;  ///< By foothold.
    /// `stood` is on the cells of free footholds, and `trap` where a search found no way to one.
    ReachMap cells_;
    std::uint32_t next_ = 0;  ///< The foothold that is being tried.
    Question escape_;
    std::unique_ptr<Explorer> explorer_;
    SearchLimit stopped_by_ = SearchLimit::none;
    std::size_t ticks_ = 0;
};

}  // namespace hangtime::detail::search
