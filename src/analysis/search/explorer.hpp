#pragma once

#include <optional>
#include <vector>

#include "analysis/search/choices.hpp"
#include "analysis/search/frontier.hpp"
#include "analysis/search/guide.hpp"

namespace hangtime::detail::search {

/// One best-first search. All that it is given must outlive it.
class Explorer {
public:
    Explorer(const Stage& stage, const Keys& keys, const SearchOptions& options,
             const Destination& destination);

    /// The witness of a `beatable` result has not been run again yet.
    SearchResult run(const StageState& start) &&;

private:
    using Open = Frontier::Open;
    enum class Progress : std::uint8_t { steady, changed, over };

    void expand(const Open& from);
    void follow(const Open& from, const Choice& choice);
    Ticks next_hold(const Choice& choice) const;
    bool goes_on(const Choice& choice, bool left_ground) const;
    bool is_lost(const Character& hero) const;
    Progress take_tick(const Open& from, Step& step);
    void offer(const Open& from, const Step& step, const Player& player, Detail detail,
               const Key& key);
    SearchLimit limit_reached(std::size_t expanded);
    void find_traps();

    const Stage& stage_;
    const Keys& keys_;
    const SearchOptions& options_;
    const Destination& destination_;
    Chooser chooser_;
    Guide guide_;
    Box bounds_;
    double bottom_;
    Graph graph_;
    Frontier frontier_;
    StageState state_;
    Input input_;
    Player before_;  ///< The tick before, if the body was on the ground then.
    std::optional<Step> arrival_;
    SearchResult result_;

    // Only for the whole map.
    std::vector<NodeId> exits_;
    std::deque<std::pair<NodeId, Vec2>> footholds_;
};

}  // namespace hangtime::detail::search
