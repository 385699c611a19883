// The route search: best-first over quantised states, stepping the real stage.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/stage/level.hpp>

#include "analysis/search/search.hpp"

namespace hangtime {
namespace detail::search {
namespace {

using Mark = ReachMap::Mark;

/// The weight of the estimated time to go, against the time already taken.
constexpr double heuristic_weight = 4;
constexpr double longest_hold_seconds = 4;
/// `keep_going` is called once in this many expansions.
constexpr std::size_t poll_interval = 512;
/// Bytes for each entry of a deque, with its share of the deque's overhead.
constexpr std::size_t ground_node_bytes = 26;
constexpr std::size_t link_bytes = 9;

constexpr std::size_t max_heuristic_cells = std::size_t{1} << 18;
/// A cell that looks solid may have a way through that is too fine for the grid.
constexpr float cost_of_solid = 30;

Vec2 nearest_in(const Box& box, Vec2 point) {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

Box playable_bounds(const Stage& stage) {
    const Tuning& tuning = stage.rules().tuning();
    double margin = 16 + 2 * tuning.jump.height;
    for (const Springboard& spring : stage.level().springs)
        margin = std::max(margin, 2 * spring.height);
    return content_bounds(stage.level()).grown(margin);
}

/// Replays a witness. Whether it arrives without dying.
bool arrives(const Stage& stage, StageState state, const Script& script,
             const Destination& destination) {
    for (const Input& input : to_inputs(script)) {
        stage.step(state, input);
        if (!state.players[0].alive()) return false;
    }
    return state.players[0].finished || (destination.arrived && destination.arrived(state));
}

}  // namespace

using NodeId = std::uint32_t;

/// How a state was first reached.
struct Step {
    NodeId from = 0;
    Ticks ticks = 0;
    Buttons held{};
    Buttons released{};  ///< Those of `held` that are released for the first tick.
};

/// The states that a search has visited, and how each was reached. Node 0 is the start.
class Graph {
public:
    /// Gives the key to `node` if it is new. Returns the node that has it, and whether it was new.
    std::pair<NodeId, bool> claim(std::uint64_t key, NodeId node);
    std::optional<NodeId> find(std::uint64_t key);
    void add(const Step& step) { steps_.push_back(step); }
    NodeId size() const { return static_cast<NodeId>(steps_.size()); }

    /// From the start to `last.from`, and then `last`.
    Script script_to(const Step& last) const;

    void link(NodeId from, NodeId to);
    /// For each node, whether links lead from it to one of `exits`. It consumes the links.
    std::vector<bool> leads_to(std::vector<NodeId> exits);

    /// Includes the memory that the hash table needs for its next growth.
    std::size_t bytes() const;

private:
    struct Slot {
        std::uint32_t high = 0;  ///< With `low`, the key; both are 0 while it is free.
        std::uint32_t low = 0;
        NodeId node = 0;
    };

    Slot& slot_for(std::uint32_t high, std::uint32_t low);

    std::vector<Slot> table_ = std::vector<Slot>(1024);
    std::size_t keys_ = 0;
    std::deque<Step> steps_;
    std::deque<std::pair<NodeId, NodeId>> links_;  ///< To, and then from.
};

Graph::Slot& Graph::slot_for(std::uint32_t high, std::uint32_t low) {
    const std::size_t mask = table_.size() - 1;
    for (std::size_t i = high & mask;; i = (i + 1) & mask) {
        Slot& slot = table_[i];
        if (slot.low == 0 || (slot.low == low && slot.high == high)) return slot;
    }
}

std::pair<NodeId, bool> Graph::claim(std::uint64_t key, NodeId node) {
    if (2 * keys_ > table_.size()) {
        for (const Slot& old : std::exchange(table_, std::vector<Slot>(2 * table_.size()))) {
            if (old.low != 0) slot_for(old.high, old.low) = old;
        }
    }
    const Slot wanted{static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key) | 1,
                      node};
    Slot& slot = slot_for(wanted.high, wanted.low);
    if (slot.low != 0) return {slot.node, false};
    slot = wanted;
    ++keys_;
    return {node, true};
}

std::optional<NodeId> Graph::find(std::uint64_t key) {
    const Slot& slot =
        slot_for(static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key) | 1);
    return slot.low != 0 ? std::optional{slot.node} : std::nullopt;
}

Script Graph::script_to(const Step& last) const {
    HANGTIME_ASSERT(last.from < size());
    std::vector<Step> path{last};
    while (path.back().from != 0) path.push_back(steps_[path.back().from]);
    std::reverse(path.begin(), path.end());
    Script script;
    const auto append = [&](Ticks ticks, Buttons held) {
        if (!script.empty() && script.back().controls.held == held)
            script.back().ticks += ticks;
        else if (ticks > 0)
            script.push_back({ticks, {held}});
    };
    for (const Step& step : path) {
        append(std::min(step.ticks, 1), step.held - step.released);
        append(std::max(step.ticks - 1, 0), step.held);
    }
    return script;
}

void Graph::link(NodeId from, NodeId to) {
    if (from != to && (links_.empty() || links_.back() != std::pair{to, from}))
        links_.emplace_back(to, from);
}

std::vector<bool> Graph::leads_to(std::vector<NodeId> exits) {
    std::sort(links_.begin(), links_.end());
    std::vector<bool> leads(size());
    for (const NodeId exit : exits) leads[exit] = true;
    while (!exits.empty()) {
        const NodeId to = exits.back();
        exits.pop_back();
        auto link = std::lower_bound(links_.begin(), links_.end(), std::pair{to, NodeId{0}});
        for (; link != links_.end() && link->first == to; ++link) {
            if (!leads[link->second]) exits.push_back(link->second);
            leads[link->second] = true;
        }
    }
    links_.clear();
    return leads;
}

std::size_t Graph::bytes() const {
    return 3 * table_.size() * sizeof(Slot) + steps_.size() * (sizeof(Step) + sizeof(NodeId)) +
           links_.size() * link_bytes;
}

/// The open list, with the most promising state first. Only these states are stored in full.
class Frontier {
public:
    struct Open {
        SearchState state{};
        NodeId node = 0;
        Ticks cost = 0;
    };

    /// Adds a state, for the caller to fill in. Ties go to the older node.
    Open& push(float priority, NodeId node) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(pool_.size()));
            pool_.emplace_back();
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        heap_.emplace_back(priority, node, slot);
        std::push_heap(heap_.begin(), heap_.end(), std::greater<>{});
        pool_[slot].node = node;
        return pool_[slot];
    }

    Open pop() {
        HANGTIME_ASSERT(!empty());
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>{});
        free_.push_back(std::get<2>(heap_.back()));
        heap_.pop_back();
        return pool_[free_.back()];
    }

    bool empty() const { return heap_.empty(); }
    /// The 80 bytes a state cover the two vectors, their growth and the allocator's overhead.
    std::size_t bytes() const { return pool_.size() * (sizeof(Open) + 80); }

private:
    std::deque<Open> pool_;
    std::vector<std::uint32_t> free_;
    std::vector<std::tuple<float, NodeId, std::uint32_t>> heap_;
};

/// Estimates the distance still to go. It only orders the search, and rules nothing out.
class Heuristic {
public:
    /// Towards the level's goals, around its walls.
    explicit Heuristic(const Level& level);
    /// In a straight line.
    explicit Heuristic(Vec2 place) : place_{place} {}

    /// In tiles.
    double distance_from(Vec2 point) const;
    std::size_t bytes() const { return distances_.size() * (sizeof(float) + 1); }

private:
    std::optional<Vec2> place_;
    ReachMap grid_;
    Box inside_{};
    std::vector<float> distances_;
};

Heuristic::Heuristic(const Level& level)
    : grid_{content_bounds(level).grown(1), max_heuristic_cells},
      inside_{content_bounds(level).grown(1)} {
    const std::vector<Box> goals = find_goals(level);
    if (goals.empty()) return;
    distances_.assign(grid_.size(), std::numeric_limits<float>::max());
    using Entry = std::pair<float, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](std::size_t cell, float distance) {
        if (cell >= distances_.size() || distance >= distances_[cell]) return;
        distances_[cell] = distance;
        open.emplace(distance, cell);
    };
    for (const Box& goal : goals) offer(grid_.cell_at(goal.center()).value_or(0), 0);

    const std::size_t columns = grid_.columns();
    while (!open.empty()) {
        const auto [distance, cell] = open.top();
        open.pop();
        if (distance > distances_[cell]) continue;
        const Box box = grid_.bounds_of(cell);
        const bool solid = level.tiles.solid_at(box.center(), all_layers) ||
                           level.shapes.solid_at(box.center(), all_layers);
        const float across = static_cast<float>(box.size().x) * (solid ? cost_of_solid : 1);
        if (cell % columns > 0) offer(cell - 1, distance + across);
        if (cell % columns + 1 < columns) offer(cell + 1, distance + across);
        // Height costs little: a jump over something should not look like a way back.
        offer(cell - columns, distance + across / 2);
        offer(cell + columns, distance + across / 8);
    }
}

double Heuristic::distance_from(Vec2 point) const {
    if (place_) return length(*place_ - point);
    if (distances_.empty()) return 0;
    const Vec2 inside = nearest_in(inside_, point);
    return distances_[grid_.cell_at(inside).value_or(0)] + length(point - inside);
}

/// One best-first search. Its arguments must outlive it.
class Explorer {
public:
    Explorer(const Stage& stage, const Keys& keys, const SearchOptions& options,
             const Destination& destination);

    /// The witness of a `beatable` result has not been replayed yet.
    SearchResult run(const StageState& start) &&;

private:
    using Open = Frontier::Open;
    enum class Progress : std::uint8_t { steady, changed, over };

    void expand(const Open& from);
    void follow(const Open& from, const Choice& choice);
    Ticks next_hold(const Choice& choice) const;
    bool keeps_holding(const Choice& choice, bool left_ground) const;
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
    Heuristic heuristic_;
    Box bounds_;
    double bottom_;
    Graph graph_;
    Frontier frontier_;
    StageState state_;
    Input input_;
    Player before_;  ///< The player a tick earlier, if it was running on the ground then.
    std::optional<Step> arrival_;
    SearchResult result_;

    // Only for the whole map.
    std::vector<NodeId> exits_;
    std::deque<std::pair<NodeId, Vec2>> ground_nodes_;
};

Explorer::Explorer(const Stage& stage, const Keys& keys, const SearchOptions& options,
                   const Destination& destination)
    : stage_{stage},
      keys_{keys},
      options_{options},
      destination_{destination},
      chooser_{stage, keys, options.buttons},
      heuristic_{destination.arrived ? Heuristic{destination.place} : Heuristic{stage.level()}},
      bounds_{playable_bounds(stage)},
      bottom_{content_bounds(stage.level()).min.y - stage.rules().tuning().body.height - 1},
      result_{.resolution = keys.resolution(), .reach = ReachMap{content_bounds(stage.level())}} {}

SearchResult Explorer::run(const StageState& start) && {
    state_ = {.tick = start.tick, .taken = start.taken};
    state_.players.push(start.players[0]);
    offer({.state = {.tick = start.tick}}, {}, start.players[0], Detail::usual,
          keys_.of(start.hero(), start.tick, {}, Detail::usual));
    for (std::size_t expanded = 0; !frontier_.empty(); ++expanded) {
        if (arrival_ && !options_.whole_map) break;
        result_.stopped_by = limit_reached(expanded);
        if (result_.stopped_by != SearchLimit::none) break;
        expand(frontier_.pop());
    }
    result_.states = graph_.size();
    result_.exhausted = frontier_.empty() && (options_.whole_map || !arrival_);
    if (arrival_) {
        result_.verdict = RouteVerdict::beatable;
        result_.witness = graph_.script_to(*arrival_);
    } else if (result_.exhausted) {
        result_.verdict = RouteVerdict::no_route;
    }
    for (std::size_t i = 0; result_.exhausted && i < stage_.level().pickups.size(); ++i) {
        if (!state_.taken.has(i)) result_.missed_pickups.push_back(i);
    }
    if (result_.exhausted && options_.whole_map) find_traps();
    return std::move(result_);
}

SearchLimit Explorer::limit_reached(std::size_t expanded) {
    result_.bytes = graph_.bytes() + frontier_.bytes() + heuristic_.bytes() + result_.reach.size() +
                    ground_nodes_.size() * ground_node_bytes + exits_.size() * 3 * sizeof(NodeId);
    if (graph_.size() >= std::min<std::size_t>(options_.max_states, 1U << 31))
        return SearchLimit::states;
    if (result_.bytes >= options_.max_bytes) return SearchLimit::memory;
    const bool ask = expanded % poll_interval == 0 && options_.keep_going;
    return ask && !options_.keep_going(graph_.size()) ? SearchLimit::caller : SearchLimit::none;
}

void Explorer::expand(const Open& from) {
    for (const Choice& choice : chooser_.choices_at(from.state)) {
        if (choice.launch) {
            const auto [first, added] =
                graph_.claim(keys_.of_launch(from.state, *choice.launch, choice.detail), from.node);
            if (options_.whole_map) graph_.link(from.node, first);
            if (first != from.node) continue;
        }
        follow(from, choice);
    }
}

/// Holds one choice for as long as it asks, and offers each different state on the way.
void Explorer::follow(const Open& from, const Choice& choice) {
    const SearchState& start = from.state;
    state_.players[0] = start.player;
    state_.tick = start.tick;
    const Character& hero = state_.hero();
    Step step{from.node, 0, choice.held, choice.pressed & start.held};
    const Ticks wait = keys_.longest_wait(hero.body.position);
    const Ticks longest = stage_.rules().ticks(longest_hold_seconds) + wait;
    Key last_key = keys_.of(hero, start.tick, start.held, choice.detail);
    bool left_ground = false;

    while (step.ticks < longest) {
        const Vec2 place = hero.body.position;
        Progress progress = Progress::steady;
        for (Ticks hold = next_hold(choice); hold > 0 && progress == Progress::steady; --hold)
            progress = take_tick(from, step);
        const Vec2 center = hero.body.bounds().center();
        result_.reach.mark(center, Mark::reached);
        const Vec2 moved = hero.body.position - place;
        if (dot(moved, moved) > 1) result_.reach.mark(center - moved / 2, Mark::reached);
        if (progress == Progress::over) return;
        // There is nothing to choose in a freeze, or in a dash with nothing to jump off.
        if (hero.frozen_ticks > 0 || hero.dash.ticks < 0) continue;
        if (hero.active.has(Move::dash) && !hero.coyote.open(stage_.rules().coyote_ticks()))
            continue;

        left_ground = left_ground || !hero.body.grounded;
        const Detail detail = chooser_.can_extend(hero) ? choice.detail : Detail::usual;
        const Key key = keys_.of(hero, state_.tick, choice.held, detail);
        if (key != last_key) {
            offer(from, step, state_.players[0], detail, key);
            if (!keeps_holding(choice, left_ground)) return;
            last_key = key;
        } else if (hero.body.position == place && hero.dash.cooldown == 0 && step.ticks > wait) {
            return;
        }
    }
}

/// Each tick of coyote time is a choice, or each 60th of a second and the last.
Ticks Explorer::next_hold(const Choice& choice) const {
    const Character& hero = state_.hero();
    const Rules& rules = stage_.rules();
    if (hero.body.grounded) return keys_.resolution().ground_hold;
    const Ticks coyote_left = rules.coyote_ticks() - hero.coyote.ticks_away;
    if (coyote_left > 0 && !choice.pressed.any())
        return std::min(rules.ticks(1.0 / 60), coyote_left);
    return keys_.resolution().air_hold;
}

bool Explorer::keeps_holding(const Choice& choice, bool left_ground) const {
    const Character& hero = state_.hero();
    const Body& body = hero.body;
    const Rules& rules = stage_.rules();
    const bool top_speed = std::abs(body.velocity.x) >= rules.tuning().run.max_speed;
    if (!body.grounded && top_speed && hero.coyote.ticks_away < rules.coyote_ticks()) return true;
    switch (choice.until) {
        case Choice::Until::landing:
            return !(body.grounded && (left_ground || !hero.control.any())) &&
                   !(body.wall != 0 && body.velocity.y < 0);
        case Choice::Until::top_speed: return !top_speed && hero.coyote.open(rules.coyote_ticks());
        case Choice::Until::move_ends: return hero.control.any() || body.velocity.y > 0;
        case Choice::Until::new_key: break;
    }
    return false;
}

/// Whether the body has left the level, or fallen below all of it with no way back up.
bool Explorer::is_lost(const Character& hero) const {
    if (!bounds_.contains(hero.body.position)) return true;
    return hero.body.position.y < bottom_ && hero.body.velocity.y < 0 &&
           !hero.coyote.open(stage_.rules().coyote_ticks()) && !chooser_.can_extend(hero);
}

Explorer::Progress Explorer::take_tick(const Open& from, Step& step) {
    const Player& player = state_.players[0];
    const Body& body = player.character.body;
    const bool grounded = body.grounded;
    const bool on_wall = body.wall != 0;
    const bool held_by_move = player.character.control.any();
    const bool runs = grounded && step.ticks > 0 && !step.held.has(Button::jump);
    if (runs) before_ = player;

    const Buttons first = step.held - step.released;
    if (step.ticks == 0)
        input_ = Input::from({first}, from.state.held);
    else if (step.ticks == 1 && step.released.any())
        input_ = Input::from({step.held}, first);
    else
        input_.pressed = input_.released = {};
    stage_.step(state_, input_);
    ++step.ticks;

    // The last moment before an edge or a hazard is the best one to jump in.
    if (runs && (!body.grounded || !player.alive())) {
        offer(from, {step.from, step.ticks - 1, step.held, step.released}, before_, Detail::place,
              keys_.of(before_.character, state_.tick - 1, step.held, Detail::place));
    }
    const bool arrived =
        player.finished || (player.alive() && destination_.arrived && destination_.arrived(state_));
    if (arrived && !arrival_) arrival_ = step;
    if (arrived || !player.alive() || is_lost(player.character)) {
        if (options_.whole_map && (exits_.empty() || exits_.back() != from.node))
            exits_.push_back(from.node);
        return Progress::over;
    }
    // The first tick may only have released the button that is to be pressed.
    if (step.ticks == 1 && step.released.any()) return take_tick(from, step);
    const bool changed = body.grounded != grounded || (body.wall != 0 && !on_wall) ||
                         player.character.control.any() != held_by_move;
    return changed ? Progress::changed : Progress::steady;
}

void Explorer::offer(const Open& from, const Step& step, const Player& player, Detail detail,
                     const Key& key) {
    const auto better = key.fresh == key.exact ? std::nullopt : graph_.find(key.fresh);
    const auto [node, added] =
        better ? std::pair{*better, false} : graph_.claim(key.exact, graph_.size());
    if (options_.whole_map) graph_.link(from.node, node);
    if (!added) return;
    HANGTIME_ASSERT(node == graph_.size());
    graph_.add(step);

    const Rules& rules = stage_.rules();
    const Body& body = player.character.body;
    const Vec2 center = body.bounds().center();
    if (body.grounded) result_.reach.mark(center, Mark::stood);
    if (body.grounded && options_.whole_map) ground_nodes_.emplace_back(node, center);

    // A change of buttons costs a little, which keeps routes tidy.
    const Ticks cost =
        from.cost + step.ticks + (step.held == from.state.held ? 0 : keys_.resolution().air_hold);
    const double ticks_per_tile = rules.tick_rate() / std::max(rules.tuning().run.max_speed, 0.1);
    const double to_go = heuristic_weight * heuristic_.distance_from(center) * ticks_per_tile;
    Open& open = frontier_.push(static_cast<float>(cost + to_go), node);
    open.state.player = player;
    open.state.tick = from.state.tick + step.ticks;
    open.state.held = step.held;
    open.state.detail = detail;
    open.cost = cost;
}

void Explorer::find_traps() {
    // The start is often in mid-air, so it is the first ground that counts as being back there.
    if (!ground_nodes_.empty()) exits_.push_back(ground_nodes_.front().first);
    const std::vector<bool> free = graph_.leads_to(std::move(exits_));
    ReachMap escapes = ReachMap{content_bounds(stage_.level())};
    for (const auto& [node, place] : ground_nodes_) {
        if (free[node]) escapes.mark(place, Mark::stood);
    }
    for (const auto& [node, place] : ground_nodes_) {
        if (!escapes.has(place, Mark::stood)) result_.reach.mark(place, Mark::trap);
    }
    for (Box trap : result_.reach.boxes(Mark::trap)) {
        std::erase_if(result_.traps, [&](const Box& known) {
            if (known.touches(trap)) trap = trap.joined(known);
            return trap.contains(known);
        });
        result_.traps.push_back(trap);
    }
}

}  // namespace detail::search

SearchResult search_from(const Stage& stage, const StageState& start, const SearchOptions& options,
                         const Destination& destination) {
    using namespace detail::search;
    HANGTIME_ASSERT(!start.players.empty());
    const Keys keys{stage, options.fineness, false};
    SearchResult result = Explorer{stage, keys, options, destination}.run(start);
    if (result.verdict == RouteVerdict::no_route && keys.has_uneven_platforms()) {
        const Keys patient{stage, options.fineness, true};
        result = Explorer{stage, patient, options, destination}.run(start);
    }
    // Only a move that keeps state outside the character can play differently a second time.
    if (result.verdict == RouteVerdict::beatable &&
        !arrives(stage, start, result.witness, destination)) {
        result.verdict = RouteVerdict::undecided;
        result.witness.clear();
    }
    return result;
}

}  // namespace hangtime
