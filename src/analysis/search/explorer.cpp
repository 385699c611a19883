// The route search: best-first over quantised states, stepping the real game.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/stage/level.hpp>

#include "analysis/search/graph.hpp"
#include "analysis/search/guide.hpp"
#include "analysis/search/search.hpp"

namespace hangtime {
namespace detail::search {
namespace {

using Mark = ReachMap::Mark;

/// The weight of the estimated time to go, against the time already taken.
constexpr double heuristic_weight = 4;
/// Seconds taken off the estimate for each flag or move gained. With so much, the search goes on
/// from its latest gain, and does not try every order of collecting the keys.
constexpr double gain_seconds = 600;
/// Seconds added to it for each of the `Repeats`.
constexpr double repeat_seconds = 8;
constexpr double longest_hold_seconds = 4;
/// `keep_going` is called once in this many expansions.
constexpr std::size_t poll_interval = 512;
/// Bytes for each, with its share of the deque's overhead.
constexpr std::size_t ground_node_bytes = 26;

/// Tiles by which a body may leave the level and still come back.
double playable_margin(const Rules& rules, const WorldLayout& world) {
    double margin = 16 + 2 * rules.tuning().jump.height;
    for (const WorldLayout::Room& room : world.rooms()) {
        for (const Springboard& spring : room.level->springs)
            margin = std::max(margin, 2 * spring.height);
    }
    return margin;
}

std::vector<Box> room_extents(const AnyGame& game, const WorldLayout& world) {
    std::vector<Box> extents;
    for (const WorldLayout::Room& room : world.rooms())
        extents.push_back(content_bounds(game, room));
    return extents;
}

Box world_extent(const WorldLayout& world, const std::vector<Box>& extents) {
    Box all = extents[world.start()];
    for (std::size_t room = 0; room < extents.size(); ++room)
        all = all.joined(extents[room].moved(world.rooms()[room].origin()));
    return all;
}

}  // namespace

/// What a search is asked. All of it must outlive the search.
struct Question {
    const AnyGame& game;
    const WorldLayout& world;
    const AnyState& start;
    const SearchOptions& options;
    const Destination& destination;
    Effort effort;

    bool has_arrived(const Playhead& at) const {
        if (at.won() || at.dead()) return at.won();
        if (destination.arrived_in_game && destination.arrived_in_game(at.state())) return true;
        if (!destination.arrived) return false;
        const StageState* stage = game->stage_state(at.state().get());
        return stage != nullptr && destination.arrived(*stage);
    }
};

/// Replays a witness. Whether it arrives without dying.
static bool arrives(const Question& question, const Script& script) {
    Playhead head{question.game, question.start};
    for (const Input& input : to_inputs(script)) {
        head.step(input);
        if (head.dead()) return false;
    }
    return question.has_arrived(head);
}

/// One best-first search.
class Explorer {
public:
    Explorer(const Question& question, const Attention& attention);

    /// The witness of a `beatable` result has not been replayed yet. It stops early, undecided, on
    /// finding a move in the air that it does not attend to.
    SearchResult run();
    /// What another search should attend to after that result, if one could give a better answer.
    std::optional<Attention> closer_attention(const SearchResult& result);

private:
    using Open = Frontier::Open;
    enum class Progress : std::uint8_t { steady, changed, over };

    Heuristic make_heuristic() const;
    /// In world coordinates.
    Vec2 origin_of(const Playhead& at) const { return question_.world.rooms()[at.room()].origin(); }
    Vec2 feet_of(const Playhead& at) const { return origin_of(at) + at.hero().body.position; }
    bool missed_air_move() const { return !attention_.air_moves && chooser_.found_air_move(); }
    bool acts_on_a_tick();
    void expand(const Open& from);
    void follow(const Open& from, const Choice& choice);
    Ticks next_hold(const Choice& choice) const;
    bool keeps_holding(const Choice& choice, bool left_ground) const;
    bool is_lost();
    Progress take_tick(const Open& from, const Choice& choice, Step& step);
    void offer(const Open& from, const Step& step, const Playhead& at, Buttons probed,
               Detail detail, const Key& key);
    SearchLimit limit_reached(std::size_t expanded);
    void find_missed_pickups();
    void find_traps();

    const Question& question_;
    const AnyGame& game_;
    const Rules& rules_;
    const SearchOptions& options_;
    Attention attention_;
    Keys keys_;
    Chooser chooser_;
    std::vector<Box> room_extents_;
    Box extent_;  ///< Of all rooms, in world coordinates.
    double margin_;
    Box bounds_;
    Heuristic heuristic_;
    Repeats repeats_;
    Graph graph_;
    Frontier frontier_;
    Playhead head_;
    Playhead spare_;
    Survey from_survey_;                           ///< Of the state that is being expanded.
    std::array<std::optional<Key>, 3> from_keys_;  ///< The same state's, in each `Detail`.
    Survey survey_;                                ///< Of the state that is being offered.
    Input input_;
    PlayState before_;  ///< The state a tick earlier, if the hero was running on the ground then.
    std::optional<Step> arrival_;
    bool heeds_clock_ = false;  ///< Whether a sample of states has shown the game to read the tick.
    bool merged_timers_ = false;  ///< Whether `Attention::timers` would have changed a key.
    std::size_t heap_bytes_ = 0;  ///< The most that a state has allocated.
    SearchResult result_;

    // Only for the whole map.
    std::vector<NodeId> exits_;
    std::deque<std::pair<NodeId, Vec2>> ground_nodes_;
};

Explorer::Explorer(const Question& question, const Attention& attention)
    : question_{question},
      game_{question.game},
      rules_{game_.rules()},
      options_{question.options},
      attention_{attention},
      keys_{game_, question.world, question.start, options_.fineness, attention},
      chooser_{game_, question.start, keys_, options_.buttons},
      room_extents_{room_extents(game_, question.world)},
      extent_{world_extent(question.world, room_extents_)},
      margin_{playable_margin(rules_, question.world)},
      bounds_{extent_.grown(margin_)},
      heuristic_{make_heuristic()},
      head_{game_, question.start},
      spare_{game_, question.start},
      result_{.resolution = keys_.resolution(), .reach = ReachMap{extent_}} {}

Heuristic Explorer::make_heuristic() const {
    const Destination& destination = question_.destination;
    if (destination.arrived || destination.arrived_in_game)
        return {question_.world, destination.place};
    if (game_.facts().goal) return {question_.world, *game_.facts().goal};
    return {question_.world, room_extents_};
}

SearchResult Explorer::run() {
    Open current;
    keys_.survey(head_, survey_);
    offer(current, {}, head_, {}, Detail::usual, keys_.of(head_, survey_, {}, {}, Detail::usual));
    for (std::size_t expanded = 0; !frontier_.empty() && !missed_air_move(); ++expanded) {
        if (arrival_ && !options_.whole_map) break;
        result_.stopped_by = limit_reached(expanded);
        if (result_.stopped_by != SearchLimit::none) break;
        frontier_.pop(current);
        if (!heeds_clock_ && (expanded < 1024 || expanded % 8 == 0))
            heeds_clock_ = chooser_.heeds_clock(current.state);
        expand(current);
    }
    result_.states = graph_.size();
    result_.exhausted = frontier_.empty() && (options_.whole_map || !arrival_);
    if (arrival_) {
        result_.verdict = RouteVerdict::beatable;
        result_.witness = graph_.script_to(*arrival_);
    } else if (result_.exhausted) {
        result_.verdict = RouteVerdict::no_route;
    }
    if (result_.exhausted) find_missed_pickups();
    if (result_.exhausted && options_.whole_map) find_traps();
    return std::move(result_);
}

std::optional<Attention> Explorer::closer_attention(const SearchResult& result) {
    Attention closer = attention_;
    if (missed_air_move() && (!arrival_ || options_.whole_map)) {
        closer.air_moves = true;
        return closer;
    }
    if (result.verdict != RouteVerdict::no_route) return std::nullopt;
    // A game's step may ask which pickups are taken; a stage's never does.
    if (!closer.pickups && !is_stock(game_) && head_.ever_took_any())
        closer.pickups = true;
    else if (!closer.timers && merged_timers_ && question_.effort == Effort::verdict)
        closer.timers = true;
    else if (!closer.actors && keys_.has_actors() && question_.effort == Effort::verdict)
        closer.actors = true;
    else if (!closer.long_waits && keys_.has_uneven_platforms())
        closer.long_waits = true;
    else if (!closer.clock && (heeds_clock_ || acts_on_a_tick()))
        closer.clock = true;
    else
        return std::nullopt;
    return closer;
}

/// Whether the game reads the tick while the hero stands idle. It may do so on one tick only.
bool Explorer::acts_on_a_tick() {
    if (is_stock(game_)) return false;
    Playhead idle{game_, question_.start};
    SearchState now;
    for (Ticks tick = 0; tick < rules_.ticks(clock_horizon_seconds) && !idle.dead(); ++tick) {
        idle.save(now);
        if (chooser_.heeds_clock(now)) return true;
        idle.step({});
    }
    return false;
}

SearchLimit Explorer::limit_reached(std::size_t expanded) {
    if (const AdventureState* state = game_->adventure_state(head_.state().get()))
        heap_bytes_ = std::max(heap_bytes_, heap_bytes_of(*state));
    const std::size_t whole_bytes = game_.is_stage() ? 0 : game_.facts().state_bytes + heap_bytes_;
    result_.bytes = graph_.bytes() + frontier_.bytes(whole_bytes) + heuristic_.bytes() +
                    repeats_.bytes() + result_.reach.size() +
                    ground_nodes_.size() * ground_node_bytes + exits_.size() * 3 * sizeof(NodeId);
    if (graph_.size() >= std::min<std::size_t>(options_.max_states, 1U << 31))
        return SearchLimit::states;
    if (result_.bytes >= options_.max_bytes) return SearchLimit::memory;
    const bool ask = expanded % poll_interval == 0 && options_.keep_going;
    return ask && !options_.keep_going(graph_.size()) ? SearchLimit::caller : SearchLimit::none;
}

void Explorer::expand(const Open& from) {
    head_.load(from.state);
    keys_.survey(head_, from_survey_);
    from_keys_ = {};
    for (const Choice& choice : chooser_.choices_at(from.state, from_survey_)) {
        if (choice.launch) {
            const auto [first, added] = graph_.claim(
                keys_.of_launch(from.state, from_survey_, *choice.launch, choice.detail),
                from.node);
            if (options_.whole_map) graph_.link(from.node, first);
            if (first != from.node) continue;
        }
        follow(from, choice);
    }
}

/// Holds one choice for as long as it asks, and offers each different state on the way.
void Explorer::follow(const Open& from, const Choice& choice) {
    const SearchState& start = from.state;
    head_.load(start);
    Step step{from.node, 0, choice.held, choice.pressed & start.held};
    const Ticks wait = keys_.longest_wait(start);
    const Ticks longest =
        rules_.ticks(longest_hold_seconds) + wait + from_survey_.things.longest_wait;
    std::optional<Key>& start_key = from_keys_[static_cast<std::size_t>(choice.detail)];
    if (!start_key)
        start_key = keys_.of(head_, from_survey_, start.held, start.probed, choice.detail);
    Key last_key = *start_key;
    std::uint64_t last_exact = from_survey_.game.exact;
    bool left_ground = false;

    while (step.ticks < longest) {
        const Vec2 place = feet_of(head_);
        Progress progress = Progress::steady;
        for (Ticks hold = next_hold(choice); hold > 0 && progress == Progress::steady; --hold)
            progress = take_tick(from, choice, step);
        const Body& body = head_.hero().body;
        const Vec2 center = origin_of(head_) + body.bounds().center();
        result_.reach.mark(center, Mark::reached);
        const Vec2 moved = feet_of(head_) - place;
        if (dot(moved, moved) > 1 && head_.room() == start.room)
            result_.reach.mark(center - moved / 2, Mark::reached);
        if (progress == Progress::over) return;
        keys_.survey(head_, survey_);
        if (survey_.busy) continue;

        left_ground = left_ground || !body.grounded;
        const Detail detail = survey_.extends_flight ? choice.detail : Detail::usual;
        const Key key = keys_.of(head_, survey_, choice.held, choice.probed, detail);
        const bool game_runs = std::exchange(last_exact, survey_.game.exact) != survey_.game.exact;
        if (key != last_key) {
            offer(from, step, head_, choice.probed, detail, key);
            if (!keeps_holding(choice, left_ground)) return;
            last_key = key;
        } else if (moved == Vec2{} && !survey_.waiting && !game_runs && step.ticks > wait) {
            // A timer that has run out is a state of its own, though it is in the same bin.
            const Key run_out{~key.exact, ~key.fresh, key.resources, key.hero};
            if (last_exact != from_survey_.game.exact)
                offer(from, step, head_, choice.probed, detail, run_out);
            return;
        }
    }
}

/// Each tick of coyote time is a choice, or each 60th of a second and the last. So is each tick of
/// standing still with a button that the game answers, which may be timing it.
Ticks Explorer::next_hold(const Choice& choice) const {
    const Character& hero = head_.hero();
    if (hero.body.grounded)
        return choice.probed.any() && hero.body.velocity.x == 0 && !(choice.held & sideways).any()
                   ? 1
                   : keys_.resolution().ground_hold;
    const Ticks coyote_left = rules_.coyote_ticks() - hero.coyote.ticks_away;
    if (coyote_left > 0 && !choice.pressed.any())
        return std::min(rules_.ticks(1.0 / 60), coyote_left);
    return keys_.resolution().air_hold;
}

bool Explorer::keeps_holding(const Choice& choice, bool left_ground) const {
    const Character& hero = head_.hero();
    const Body& body = hero.body;
    const bool top_speed = std::abs(body.velocity.x) >= rules_.tuning().run.max_speed;
    if (!body.grounded && top_speed && hero.coyote.ticks_away < rules_.coyote_ticks()) return true;
    switch (choice.until) {
        case Choice::Until::landing:
            return !(body.grounded && (left_ground || !hero.control.any())) &&
                   !(body.wall != 0 && body.velocity.y * body.up() < 0);
        case Choice::Until::top_speed: return !top_speed && hero.coyote.open(rules_.coyote_ticks());
        case Choice::Until::move_ends: return hero.control.any() || body.velocity.y * body.up() > 0;
        case Choice::Until::new_key: break;
    }
    return false;
}

/// Whether a body outside the level is far from it, or below a bare stage with no way back up.
bool Explorer::is_lost() {
    const Character& hero = head_.hero();
    const Vec2 feet = feet_of(head_);
    if (!is_stock(game_)) {
        // A game that states no bounds may have ground that its level does not show.
        if (hero.body.grounded && !game_.facts().bounds)
            bounds_ = bounds_.joined(Box{feet, feet}.grown(margin_));
        return !bounds_.contains(feet);
    }
    if (!bounds_.contains(feet)) return true;
    if (hero.body.flipped) return false;
    if (feet.y >= extent_.min.y - rules_.tuning().body.height - 1 || hero.body.velocity.y >= 0 ||
        hero.coyote.open(rules_.coyote_ticks()))
        return false;
    keys_.survey(head_, survey_);
    return !survey_.extends_flight;
}

Explorer::Progress Explorer::take_tick(const Open& from, const Choice& choice, Step& step) {
    const bool grounded = head_.hero().body.grounded;
    const bool on_wall = head_.hero().body.wall != 0;
    const bool held_by_move = head_.hero().control.any();
    const bool runs = grounded && step.ticks > 0 && !step.held.has(Button::jump);
    if (runs) head_.save(before_);

    const Buttons first = step.held - step.released;
    if (step.ticks == 0)
        input_ = Input::from({first}, from.state.held);
    else if (step.ticks == 1 && step.released.any())
        input_ = Input::from({step.held}, first);
    else
        input_.pressed = input_.released = {};
    head_.step(input_);
    ++step.ticks;

    // The last moment before an edge or a hazard is the best one to jump in.
    const Body& body = head_.hero().body;
    if (runs && (!body.grounded || head_.dead())) {
        spare_.load(before_);
        keys_.survey(spare_, survey_);
        offer(from, {step.from, step.ticks - 1, step.held, step.released}, spare_, choice.probed,
              Detail::place, keys_.of(spare_, survey_, step.held, choice.probed, Detail::place));
    }
    const bool arrived = question_.has_arrived(head_);
    if (arrived && !arrival_) arrival_ = step;
    if (arrived || head_.dead() || (!extent_.contains(feet_of(head_)) && is_lost())) {
        if (options_.whole_map && (exits_.empty() || exits_.back() != from.node))
            exits_.push_back(from.node);
        return Progress::over;
    }
    // The first tick may only have released the button that is to be pressed.
    if (step.ticks == 1 && step.released.any()) return take_tick(from, choice, step);
    const bool changed = body.grounded != grounded || (body.wall != 0 && !on_wall) ||
                         head_.hero().control.any() != held_by_move;
    return changed ? Progress::changed : Progress::steady;
}

/// `survey_` must be that of `at`.
void Explorer::offer(const Open& from, const Step& step, const Playhead& at, Buttons probed,
                     Detail detail, const Key& key) {
    merged_timers_ = merged_timers_ || survey_.things.merges_timers;
    const auto [node, added] = graph_.claim(key, survey_.resources);
    if (options_.whole_map) graph_.link(from.node, node);
    if (!added) return;
    HANGTIME_ASSERT(node == graph_.size());
    graph_.add(step);

    const Body& body = at.hero().body;
    const Vec2 center = origin_of(at) + body.bounds().center();
    if (body.grounded) result_.reach.mark(center, Mark::stood);
    if (body.grounded && options_.whole_map) ground_nodes_.emplace_back(node, center);

    // A change of buttons costs a little, which keeps routes tidy.
    const Ticks cost =
        from.cost + step.ticks + (step.held == from.state.held ? 0 : keys_.resolution().air_hold);
    const double ticks_per_tile = rules_.tick_rate() / std::max(rules_.tuning().run.max_speed, 0.1);
    double to_go = heuristic_weight * heuristic_.distance_from(at.room(), body.bounds().center()) *
                   ticks_per_tile;
    if (keys_.has_things()) {
        to_go += rules_.tick_rate() *
                 (repeat_seconds * repeats_.count(key.hero) - gain_seconds * survey_.things.gains);
    }
    Open& open = frontier_.push(static_cast<float>(cost + to_go), node);
    at.save(open.state);
    open.state.probed = probed;
    open.state.held = step.held;
    open.state.detail = detail;
    open.cost = cost;
}

void Explorer::find_missed_pickups() {
    for (std::size_t index = 0; index < question_.world.rooms().size(); ++index) {
        const WorldLayout::Room& room = question_.world.rooms()[index];
        const TakenPickups taken = head_.ever_taken(index);
        for (std::size_t i = 0; i < room.level->pickups.size(); ++i) {
            if (!taken.has(i)) result_.missed_pickups.push_back(room.first_pickup + i);
        }
    }
}

void Explorer::find_traps() {
    // The start is often in mid-air, so it is the first ground that counts as being back there.
    if (!ground_nodes_.empty()) exits_.push_back(ground_nodes_.front().first);
    const std::vector<bool> free = graph_.leads_to(std::move(exits_));
    ReachMap escapes{extent_};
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

SearchResult search_with(Effort effort, const AnyGame& game, const AnyState& start,
                         const SearchOptions& options, const Destination& destination) {
    if (const Result<> can = game.can_be("searched"); !can) return {.refusal = can.error().message};
    const Result<WorldLayout> world = WorldLayout::of(game);
    if (!world) return {.refusal = to_string(world.error())};
    const Question question{game, *world, start, options, destination, effort};
    SearchResult result;
    for (std::optional attention = Attention{}; attention;) {
        Explorer explorer{question, *attention};
        result = explorer.run();
        attention = explorer.closer_attention(result);
    }
    // Only a game or a move that keeps something outside its state plays differently a second time.
    if (result.verdict == RouteVerdict::beatable && !arrives(question, result.witness)) {
        result.verdict = RouteVerdict::undecided;
        result.witness.clear();
    }
    return result;
}

}  // namespace detail::search

SearchResult search_from(const AnyGame& game, const AnyState& start, const SearchOptions& options,
                         const Destination& destination) {
    return search_with(detail::search::Effort::verdict, game, start, options, destination);
}

}  // namespace hangtime
