#pragma once

// One pass of a search: best-first over quantised states until there are none left, and then
// refining, whose finds are explored in turn.
//
// It works in batches. Each is dealt out to a number of pilots that depends on its size alone, and
// their findings are merged in order, so neither threads nor slices can change the result.

#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/search/hill_climb.hpp"
#include "analysis/search/pilot.hpp"
#include "analysis/search/refiner.hpp"

namespace hangtime::detail::search {

class Explorer {
public:
    /// The question must outlive it.
    Explorer(const Question& question, const Pass& pass);
    Explorer(const Explorer&) = delete;
    Explorer& operator=(const Explorer&) = delete;

    /// Does one batch. Returns false, having done none, once the pass is over. `other_bytes` of the
    /// budget are in use elsewhere.
    bool advance(std::size_t other_bytes = 0);

    std::size_t states() const { return states_; }
    std::size_t ticks() const;
    /// The most that it has taken.
    std::size_t bytes() const { return own_bytes_; }
    /// Whether most of its states came after it last got anywhere new or any nearer. It is then
    /// going through the arrangements of crates and platforms.
    bool is_stale() const;
    const Pass& pass() const { return known_.pass; }
    const Keys& keys() const { return known_.keys; }
    bool has_arrived() const { return arrival_.has_value(); }
    Hints hints() const;
    /// Whether it stopped early, on finding a move in the air that it does not attend to.
    bool missed_air_move() const { return !pass().attention.air_moves && hints().air_move; }
    /// By room.
    std::vector<TakenPickups> taken() const;

    /// Once it is over. A witness has not been replayed yet, and there are no traps.
    SearchResult result() const;
    /// Once it is over, and last of all. Only a whole map has footholds and exits.
    PlayMap take_map();

private:
    /// The node that is best by some measure.
    struct Record {
        double value = std::numeric_limits<double>::max();
        std::optional<NodeId> node{};
        Vec2 place{};
    };

    std::vector<std::size_t> missed_pickups() const;
    void add_starts();
    SearchLimit limit_reached(std::size_t other_bytes);
    void expand_batch();
    bool refine_batch();
    Approach approach_to(NodeId seed, Random& random);
    SearchState state_at(NodeId node);
    void deal(std::size_t tasks, std::size_t tasks_each,
              const std::function<void(Pilot&, std::size_t task)>& work);
    void merge(Findings& findings);
    bool admit(const Finding& found);
    void keep_exit(const Finding& found, Exit::Kind kind, NodeId node);
    void keep_state(Finding& found, NodeId node);
    float priority_of(const SearchState& state, const Finding& found, double distance);
    void note_nearness(const SearchState& state, const Box& body, double to_go);

    const Question& question_;
    const Site& site_;
    const Rules& rules_;
    Knowledge known_;
    std::deque<Pilot> pilots_;
    Tree tree_;
    Frontier frontier_;
    Repeats repeats_;
    Refiner refiner_;
    Playhead replayer_;
    std::unordered_map<NodeId, SearchState> snapshots_;  ///< Of the starts, and along a few ways.

    std::size_t states_ = 0;
    std::size_t fresh_states_ = 0;  ///< `states_` when it last got anywhere new or any nearer.
    std::size_t next_poll_ = 0;
    std::size_t stalled_ = 0;  ///< Expansions since the estimate of the way left last fell.
    double least_to_go_ = std::numeric_limits<double>::max();
    std::size_t heap_bytes_ = 0;  ///< The most that a state has allocated.
    std::size_t own_bytes_ = 0;
    std::size_t peak_bytes_ = 0;  ///< With those in use elsewhere.
    std::optional<NodeId> arrival_;
    Record nearest_;
    Record stuck_;
    SearchLimit stopped_by_ = SearchLimit::none;
    bool exhausted_ = false;
};

}  // namespace hangtime::detail::search
