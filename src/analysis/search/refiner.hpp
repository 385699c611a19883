#pragma once

// Decides where a coarse map deserves fine work: at the goals, pickups, footholds and openings that
// it nearly reached. Each such target is tried by hill climbing, as hill_climb.hpp does it.

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>

#include "analysis/search/graph.hpp"
#include "analysis/search/terrain.hpp"

namespace hangtime::detail::search {

/// An order for one hill climb.
struct Attempt {
    std::size_t target = 0;
    std::optional<Aim> aim{};  ///< With none it only looks for new states.
    double record = 0;         ///< The gap to beat.
    NodeId seed = 0;           ///< The way to this node is what is varied.
    Random random{};
};

class Refiner {
public:
    Refiner(const Question& question, const Pass& pass);

    /// Call it for each state that is kept. `body` is in world coordinates.
    void note(NodeId node, const Situation& situation, const Box& body, bool grounded);
    /// The next batch, which is empty once that share of the usual budget is spent, or if nothing
    /// was nearly reached. Until the search has `arrived`, a close miss earns more.
    std::vector<Attempt> plan(double share, bool arrived);
    /// An attempt came so near, with that velocity.
    void record(std::size_t index, double gap, NodeId node, Vec2 velocity);

    /// What one attempt may play.
    std::size_t attempt_ticks() const { return attempt_ticks_; }
    std::size_t bytes() const;

private:
    using Cell = Terrain::Cell;

    struct Visit {
        NodeId node = 0;
        bool grounded = false;
        std::size_t sheet = 0;
        Box body{};
    };
    /// What play has made of a cell that the body touched.
    struct Trace {
        bool stood = false;
        std::vector<NodeId> nodes{};  ///< Those with the middle of the body in it.
    };
    /// Where play has been with one set of flags and moves.
    struct Sheet {
        int gains = 0;
        std::unordered_map<std::uint64_t, Trace> traces{};
        std::vector<Cell> cells{};           ///< Those of `traces`, in order of discovery.
        std::vector<std::size_t> targets{};  ///< Those that are open.
        bool changed = false;                ///< Since `targets` was made.
    };
    /// The best of the attempts that came at a target with about one velocity. Each is improved on
    /// its own, or a jump that can never quite get there would draw all attempts from one that can.
    struct Elite {
        Cell heading{};  ///< The velocity, in steps of `heading_step_`.
        double gap = 0;
        NodeId node = 0;
        int failures = 0;  ///< Attempts from it, halved by each real gain.
    };
    struct Target {
        std::size_t sheet = 0;
        Aim aim{};
        double worth = 0;
        double gap = 0;     ///< Tiles, by the best attempt, or by a guess until there is one.
        double beyond = 0;  ///< From an opening to its prize, as `find_targets` counts.
        std::vector<Elite> elites{};
        int attempts = 0;
        int failures = 0;  ///< The same, but halved by each real gain.
    };

    void trace(const Visit& visit);
    void find_targets(std::size_t index);
    void open_target(const Target& found);
    double weight_of(const Target& target) const;
    bool has_goal_within(double gap) const;
    Attempt attempt_at(std::size_t index);
    std::optional<NodeId> node_in(const Sheet& sheet, Cell cell);

    bool idle_;
    bool decides_;  ///< Whether it is the main refining before a verdict.
    std::size_t batch_size_;
    std::size_t attempt_ticks_;
    Vec2 heading_step_;  ///< Tiles/s.
    Terrain terrain_;
    std::deque<Visit> visits_;  ///< Not yet on their sheets.
    std::vector<Sheet> sheets_;
    std::unordered_map<std::uint64_t, std::size_t> sheet_of_;
    std::set<std::uint64_t> game_states_;  ///< Those of the game's own that have their own sheets.
    std::vector<Target> targets_;
    std::unordered_map<std::uint64_t, std::size_t> target_of_;
    int most_gains_ = 0;
    std::size_t notes_ = 0;
    std::size_t traces_ = 0;
    Random random_;
};

}  // namespace hangtime::detail::search
