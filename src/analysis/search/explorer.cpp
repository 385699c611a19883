#include "analysis/search/explorer.hpp"

#include <algorithm>
#include <utility>

namespace hangtime::detail::search {
namespace {

/// The weight of the estimated time to go, against the time already taken.
constexpr double heuristic_weight = 4;
/// Seconds taken off the estimate for each flag or move gained. With so much, the search goes on
/// from its latest gain, and does not try every order of collecting the keys.
constexpr double gain_seconds = 600;
/// Seconds added to it for each of the `Repeats`.
constexpr double repeat_seconds = 8;

constexpr std::size_t max_pilots = 16;
constexpr std::size_t states_for_pilot = 16;
/// While the search makes headway a batch is one state, since any more would be wasted. It grows by
/// one for this many expansions without any.
constexpr std::size_t stalls_for_state = 16;
constexpr std::size_t max_batch = 512;
/// For one jump, which is searched between frames.
constexpr std::size_t max_short_batch = 64;
constexpr std::size_t least_stale_states = 1000;
/// After so many, a search for a rating ends as soon as it is stale.
constexpr std::size_t patient_rating_states = 20'000;
/// `keep_going` is called once in this many ticks.
constexpr std::size_t poll_ticks = 16'384;

/// An attempt varies from the one to the other of the way to its seed.
constexpr double shortest_approach_seconds = 0.25;
constexpr double longest_approach_seconds = 3;
/// Seconds of play between snapshots, on a way that is replayed.
constexpr double snapshot_seconds = 2;

}  // namespace

Explorer::Explorer(const Question& question, const Pass& pass)
    : question_{question},
      site_{question.site},
      rules_{site_.game.rules()},
      known_{question, pass, Keys{question, pass},
             ReachMap{question.scope.area.value_or(site_.extent)},
             site_.extent.grown(site_.margin)},
      refiner_{question, pass},
      replayer_{site_.game, question.starts[0].state} {
    if (pass.rests_actors) replayer_.rest_actors();
    add_starts();
}

void Explorer::add_starts() {
    Pilot& pilot = pilots_.emplace_back(known_);
    for (const Start& start : question_.starts) {
        SearchState state;
        Playhead{site_.game, start.state}.save(state);
        state.held = start.held;
        state.foothold = 2 * (tree_.size() + 1);
        state.node = tree_.add_start(state.foothold);
        snapshots_.emplace(state.node, state);
        known_.keys.enter(state);

        pilot.resume(state, {});
        Finding& found = pilot.insist();
        known_.visited.add(found.state->key, found.resources);
        known_.map.add_foothold(
            state.foothold,
            {state.node, state.room, site_.origin_of(state.room) + state.body().position,
             found.situation.whole});
    }
    // Only now, so that the starts are the first footholds.
    for (Finding& found : pilot.findings().states) keep_state(found, found.state->node);
    pilot.findings().states.clear();
    merge(pilot.findings());
    pilot.clear_findings();
}

bool Explorer::advance(std::size_t other_bytes) {
    if ((arrival_ && !pass().whole_map) || missed_air_move() || exhausted_) return false;
    stopped_by_ = limit_reached(other_bytes);
    if (stopped_by_ != SearchLimit::none) return false;
    if (frontier_.empty())
        exhausted_ = !refine_batch();
    else
        expand_batch();
    return !exhausted_;
}

bool Explorer::is_stale() const {
    return states_ > 2 * fresh_states_ + least_stale_states;
}

SearchLimit Explorer::limit_reached(std::size_t other_bytes) {
    const AnyGame& game = site_.game;
    const SearchOptions& options = question_.options;
    if (const AdventureState* state = game->adventure_state(pilots_[0].head().state().get()))
        heap_bytes_ = std::max(heap_bytes_, heap_bytes_of(*state));
    // With the frontier's entry, and the allocator's overhead.
    const std::size_t state_bytes =
        sizeof(SearchState) + 80 + (game.is_stage() ? 0 : game.facts().state_bytes + heap_bytes_);
    std::ptrdiff_t whole_states = std::ssize(snapshots_);
    for (const Pilot& pilot : pilots_) whole_states += pilot.states_allocated();
    own_bytes_ = std::max(
        own_bytes_, static_cast<std::size_t>(whole_states) * state_bytes + known_.visited.bytes() +
                        tree_.bytes() + known_.map.bytes(question_.keeps_exits ? state_bytes : 0) +
                        known_.reach.size() + site_.heuristic.bytes() + repeats_.bytes() +
                        refiner_.bytes());
    peak_bytes_ = std::max(peak_bytes_, own_bytes_ + other_bytes);
    if (states_ >= options.max_states || tree_.size() >= 1U << 31) return SearchLimit::states;
    if (question_.effort == Effort::rating && states_ >= patient_rating_states && is_stale())
        return SearchLimit::states;
    if (peak_bytes_ >= options.max_bytes) return SearchLimit::memory;
    if (!options.keep_going || ticks() < next_poll_) return SearchLimit::none;
    next_poll_ = ticks() + poll_ticks;
    return options.keep_going(states_) ? SearchLimit::none : SearchLimit::caller;
}

// Batches.

void Explorer::expand_batch() {
    const std::size_t size =
        std::min(1 + stalled_ / stalls_for_state,
                 question_.scope.destination_only ? max_short_batch : max_batch);
    std::vector<std::unique_ptr<SearchState>> batch;
    while (batch.size() < size && !frontier_.empty()) batch.push_back(frontier_.pop());
    stalled_ += batch.size();
    deal(batch.size(), states_for_pilot, [&](Pilot& pilot, std::size_t task) {
        pilot.expand(*batch[task]);
        pilot.recycle(std::move(batch[task]));
    });
}

bool Explorer::refine_batch() {
    const bool at_stake = !(arrival_ || pass().has_route) || !missed_pickups().empty();
    std::vector<Attempt> attempts =
        refiner_.plan(at_stake ? pass().refining : std::min(pass().refining, brief_refining),
                      arrival_.has_value());
    std::vector<Approach> approaches;
    approaches.reserve(attempts.size());
    for (Attempt& attempt : attempts)
        approaches.push_back(approach_to(attempt.seed, attempt.random));
    deal(attempts.size(), 1, [&](Pilot& pilot, std::size_t task) {
        hill_climb(pilot, attempts[task], approaches[task], refiner_.attempt_ticks());
    });
    return !attempts.empty();
}

Approach Explorer::approach_to(NodeId seed, Random& random) {
    const double share = random.real();
    Ticks left = rules_.ticks(
        math::lerp(shortest_approach_seconds, longest_approach_seconds, share * share));
    NodeId from = seed;
    for (; left > 0 && !tree_.is_start(from); from = tree_[from].parent)
        left -= tree_[from].step.ticks;
    return {state_at(from), tree_.ticks_between(from, seed)};
}

/// Plays there from the nearest snapshot, and leaves more of those on the way.
SearchState Explorer::state_at(NodeId node) {
    std::vector<NodeId> way;
    for (; !snapshots_.contains(node); node = tree_[node].parent) way.push_back(node);
    SearchState state = snapshots_[node];
    replayer_.load(state);
    Ticks unsaved = 0;
    std::reverse(way.begin(), way.end());
    for (const NodeId next : way) {
        const Step& step = tree_[next].step;
        for (Ticks tick = 0; tick < step.ticks; ++tick) {
            const Buttons held = step.held_in(tick);
            replayer_.step(Input::from({held}, std::exchange(state.held, held)));
        }
        state.node = next;
        state.cost += step.ticks;
        state.foothold = tree_[next].foothold;
        unsaved += step.ticks;
        if (unsaved < rules_.ticks(snapshot_seconds)) continue;
        replayer_.save(state);
        snapshots_.emplace(next, state);
        unsaved = 0;
    }
    replayer_.save(state);
    return state;
}

/// Gives each pilot a run of at least `tasks_each` tasks, and merges what they find.
void Explorer::deal(std::size_t tasks, std::size_t tasks_each,
                    const std::function<void(Pilot&, std::size_t task)>& work) {
    const std::size_t count = std::clamp<std::size_t>(tasks / tasks_each, 1, max_pilots);
    while (pilots_.size() < count) pilots_.emplace_back(known_);
    const auto run = [&](std::size_t pilot) {
        for (std::size_t task = tasks * pilot / count; task < tasks * (pilot + 1) / count; ++task)
            work(pilots_[pilot], task);
    };
    if (count > 1 && question_.options.parallel_for) {
        question_.options.parallel_for(count, run);
    } else {
        for (std::size_t pilot = 0; pilot < count; ++pilot) run(pilot);
    }
    for (std::size_t pilot = 0; pilot < count; ++pilot) {
        merge(pilots_[pilot].findings());
        pilots_[pilot].clear_findings();
    }
}

// Merging.

void Explorer::merge(Findings& findings) {
    for (Finding& found : findings.states) {
        const bool is_new = found.exit ? !known_.map.has(found.state->key.state) : admit(found);
        if (!is_new && !found.target) continue;
        const NodeId node = tree_.add(
            found.state->node, std::span{findings.steps}.subspan(found.first_step, found.steps),
            found.state->foothold);
        if (found.target)
            refiner_.record(*found.target, found.gap, node, found.state->body().velocity);
        if (found.exit)
            keep_exit(found, *found.exit, node);
        else
            keep_state(found, node);
    }
    for (const Key& launch : findings.launches) known_.visited.add(launch);
    for (const Link& link : findings.links) known_.map.add_link(link);
    for (const Vec2 place : findings.reached) known_.reach.mark(place, ReachMap::Mark::reached);
    if (!findings.reached.empty()) fresh_states_ = states_;
    std::vector<Buttons>& chords = known_.chords;
    for (const Buttons chord : findings.chords) {
        if (std::find(chords.begin(), chords.end(), chord) == chords.end()) chords.push_back(chord);
    }
}

/// Marks a state as visited. Returns whether it is new.
bool Explorer::admit(const Finding& found) {
    const Key& key = found.state->key;
    if (!known_.visited.add(key, found.resources)) return false;
    if (found.reals.empty() || known_.visited.add_each(key, found.resources, found.reals))
        return true;
    if (known_.mixes_left == 0) return false;
    --known_.mixes_left;
    return true;
}

void Explorer::keep_exit(const Finding& found, Exit::Kind kind, NodeId node) {
    const SearchState& state = *found.state;
    if (kind == Exit::Kind::arrival && !arrival_) arrival_ = node;
    const Vec2 place = site_.origin_of(state.room) + state.body().position;
    Exit exit{{node, state.room, place, found.situation.whole}, kind};
    if (question_.keeps_exits) exit.state = {state.state(site_.game), state.held};
    known_.map.add_exit(found.state->key.state, std::move(exit));
}

void Explorer::keep_state(Finding& found, NodeId node) {
    SearchState& state = *found.state;
    state.node = node;
    state.origin = site_.origin_of(state.room);
    ++states_;
    known_.keys.enter(state);

    const Body& body = state.body();
    const Box bounds = body.bounds().moved(state.origin);
    refiner_.note(node, found.situation, bounds, body.grounded);
    if (body.grounded) {
        known_.reach.mark(bounds.center(), ReachMap::Mark::stood);
        // A game that states no bounds may have ground that its level does not show.
        if (!is_stock(site_.game) && !site_.game.facts().bounds)
            known_.bounds = known_.bounds.joined(bounds.grown(site_.margin));
    }
    if (body.grounded && pass().whole_map)
        known_.map.add_foothold(found.state->key.foothold,
                                {node, state.room, state.feet(), found.situation.whole});

    const double distance = site_.heuristic.distance_from(state.room, body.bounds().center());
    if (!arrival_) note_nearness(state, bounds, distance);
    const float priority = priority_of(state, found, distance);
    frontier_.push(priority, std::move(found.state));
}

float Explorer::priority_of(const SearchState& state, const Finding& found, double distance) {
    // With nowhere to head for, the states that may cover others go first.
    if (pass().has_route || arrival_ || site_.goals.empty()) distance = 0;
    const double seconds =
        heuristic_weight * distance / std::max(rules_.tuning().run.max_speed, 0.1) -
        gain_seconds * found.situation.gains;
    if (seconds < least_to_go_ && !arrival_) {
        least_to_go_ = seconds;
        stalled_ = 0;
        fresh_states_ = states_;
    }
    const Key& key = state.key;
    const int repeats =
        known_.keys.has_things() ? repeats_.count(key.hero + key.spent * 0x9E3779B97F4A7C15) : 0;
    return static_cast<float>(state.cost +
                              rules_.tick_rate() * (seconds + repeat_seconds * repeats));
}

void Explorer::note_nearness(const SearchState& state, const Box& body, double to_go) {
    for (const Box& goal : site_.goals) {
        // To graze a goal is to miss it.
        const double gap = body.grown(-touch_depth).overlaps(goal)
                               ? 0
                               : std::max(gap_between(body, goal), touch_depth);
        if (gap < nearest_.value) nearest_ = {gap, state.node, state.feet()};
        // The estimate goes by whole cells, and the gap decides within one.
        if (state.body().grounded && to_go + gap / 64 < stuck_.value)
            stuck_ = {to_go + gap / 64, state.node, state.feet()};
    }
}

// Results.

std::size_t Explorer::ticks() const {
    std::size_t sum = replayer_.ticks_played();
    for (const Pilot& pilot : pilots_) sum += pilot.ticks_played();
    return sum;
}

Hints Explorer::hints() const {
    Hints all;
    for (const Pilot& pilot : pilots_) {
        const Hints own = pilot.hints();
        all = {all.air_move || own.air_move, all.clock || own.clock, all.timers || own.timers,
               all.death || own.death, all.slips || own.slips};
    }
    return all;
}

std::vector<TakenPickups> Explorer::taken() const {
    std::vector<TakenPickups> all(site_.world.rooms().size());
    for (std::size_t room = 0; room < all.size(); ++room) {
        for (const Pilot& pilot : pilots_) unite(all[room], pilot.head().ever_taken(room));
    }
    return all;
}

SearchResult Explorer::result() const {
    SearchResult result{.stopped_by = stopped_by_,
                        .states = states_,
                        .bytes = peak_bytes_,
                        .resolution = resolution_for(rules_, question_.options.fineness),
                        .exhausted = exhausted_,
                        .reach = known_.reach};
    if (arrival_) {
        result.verdict = RouteVerdict::beatable;
        result.witness = tree_.script_to(*arrival_);
    } else if (exhausted_) {
        result.verdict = RouteVerdict::no_route;
    }
    if (!arrival_ && nearest_.node) {
        const Vec2 stuck = stuck_.node ? stuck_.place : nearest_.place;
        result.near_miss = {stuck, nearest_.place, nearest_.value, tree_.script_to(*nearest_.node)};
    }
    if (exhausted_) result.missed_pickups = missed_pickups();
    return result;
}

std::vector<std::size_t> Explorer::missed_pickups() const {
    std::vector<std::size_t> missed;
    const std::vector<TakenPickups> by_room = taken();
    for (std::size_t index = 0; index < by_room.size(); ++index) {
        const WorldLayout::Room& room = site_.world.rooms()[index];
        for (std::size_t i = 0; i < room.level->pickups.size(); ++i) {
            if (!by_room[index].has(i)) missed.push_back(room.first_pickup + i);
        }
    }
    return missed;
}

PlayMap Explorer::take_map() {
    PlayMap map = known_.map.take();
    map.taken = taken();
    map.stopped_by = stopped_by_;
    map.states = states_;
    map.ticks = ticks();
    map.tree = std::move(tree_);
    return map;
}

}  // namespace hangtime::detail::search
