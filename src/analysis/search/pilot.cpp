#include "analysis/search/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/search/terrain.hpp"

namespace hangtime::detail::search {
namespace {

constexpr double longest_hold_seconds = 4;
/// Past `respawn.delay`, for a game that takes its own time.
constexpr double longest_death_seconds = 10;
/// Tiles/s. Timed launches are told apart in such steps, up to that speed.
constexpr double launch_step = 0.5;
constexpr double fastest_launch = 100;

template <class T>
bool contains(const std::vector<T>& list, const T& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

}  // namespace

Pilot::Pilot(const Knowledge& known)
    : known_{known},
      site_{known.question.site},
      keys_{known.keys},
      rules_{site_.game.rules()},
      chooser_{site_.game, known.question.starts[0].state, keys_, known.question.options.buttons},
      head_{site_.game, known.question.starts[0].state} {
    if (known.pass.rests_actors) head_.rest_actors();
}

// Expanding a state.

void Pilot::expand(const SearchState& from) {
    if (known_.visited.has_better(from.key)) return;
    if (!hints_.clock && (from.node < 1024 || from.node % 8 == 0))
        hints_.clock = chooser_.heeds_clock(from);
    head_.load(from);
    keys_.survey(head_, from_survey_);
    from_keys_ = {};
    // For a map alone, turning back will do in place of braking in flight.
    const bool sketches = known_.pass.has_route && !from.body().grounded &&
                          from.body().velocity.x != 0 && !from.player.character.active.any();
    for (const Choice& choice : chooser_.choices_at(from, from_survey_)) {
        const bool same_again = choice.held == from.held && !choice.pressed.any() &&
                                choice.until == Choice::Until::new_key;
        if (same_again && from.held_on) continue;
        if (sketches && !(choice.held & sideways).any() && !choice.launch) continue;
        if (choice.launch && !claim_launch(from, choice)) continue;
        note_chord(choice.held);
        follow(from, choice);
    }
}

void Pilot::note_chord(Buttons held) {
    if (!(held - sideways - Button::jump).any()) return;
    if (!contains(known_.chords, held) && !contains(findings_.chords, held))
        findings_.chords.push_back(held);
}

/// Whether no state that is at least as good has tried that launch here.
bool Pilot::claim_launch(const SearchState& from, const Choice& choice) {
    Key key = keys_.of_launch(from, from_survey_, *choice.launch, choice.detail);
    key.state += choice.held.bits() * std::uint64_t{0x9E3779B97F4A7C15};
    if (known_.visited.covers(key) || !listed_.add(key)) return false;
    findings_.launches.push_back(key);
    return true;
}

/// Takes the ticks up to the next look at the state, and marks where they went.
Pilot::Progress Pilot::hold_once(const SearchState& from, const Choice& choice, bool may_time) {
    const Vec2 before = body().center();
    Progress progress = Progress::steady;
    for (Ticks hold = next_hold(choice); hold > 0 && progress == Progress::steady; --hold) {
        progress = take_tick(from, choice);
        if (may_time && progress == Progress::steady) try_timed_inputs(choice.probed);
    }
    const Vec2 moved = body().center() - before;
    mark_reached(before + moved);
    if (dot(moved, moved) > 1 && dot(moved, moved) < 16) mark_reached(before + moved / 2);
    return progress;
}

/// Holds one choice for as long as it asks, and offers each different state on the way.
void Pilot::follow(const SearchState& from, const Choice& choice) {
    resume(from, {});
    steps_.push_back({0, choice.held, choice.pressed & from.held});
    if (choice.held != from.held) root_cost_ += keys_.resolution().air_hold;
    const Ticks wait = keys_.longest_wait(from);
    const Ticks longest =
        rules_.ticks(longest_hold_seconds) + wait + from_survey_.things.longest_wait;
    std::optional<Key>& start_key = from_keys_[static_cast<std::size_t>(choice.detail)];
    if (!start_key)
        start_key = keys_.of(head_, from_survey_, from.held, from.probed, choice.detail);
    Key last_key = *start_key;
    std::uint64_t last_exact = from_survey_.game.exact;
    bool left_ground = false;
    const bool may_time = keys_.has_game_code() && !(choice.held & sideways).any() &&
                          (choice.probed.any() || !choice.held.any());
    timing_.exact = from_survey_.game.exact;
    timing_.rounded = from_survey_.game.rounded;

    while (steps_[0].ticks < longest) {
        const Vec2 before = body().center();
        if (hold_once(from, choice, may_time) == Progress::over) return;
        const Vec2 moved = body().center() - before;
        keys_.survey(head_, survey_);
        if (survey_.busy) continue;

        left_ground = left_ground || !head_.hero().body.grounded;
        const Detail detail = survey_.extends_flight ? choice.detail : Detail::usual;
        Key key = keys_.of(head_, survey_, choice.held, choice.probed, detail);
        const bool game_runs = std::exchange(last_exact, survey_.game.exact) != survey_.game.exact;
        if (!last_key.covers(key)) {
            const bool goes_on = keeps_holding(choice, left_ground) && !is_carried_on(from);
            if (SearchState* listed = offer(key, choice.probed, detail)) listed->held_on = goes_on;
            if (!goes_on) return;
            last_key = key;
        } else if (moved == Vec2{} && !survey_.waiting && !game_runs && steps_[0].ticks > wait) {
            // A timer that has run out is a state of its own, though it is in the same bin.
            key.state = ~key.state;
            if (last_exact != from_survey_.game.exact) offer(key, choice.probed, detail);
            return;
        }
    }
}

/// While the body stands and a timer of the game's runs within one bin, any tick may be the one on
/// which a press or a release counts. Each is tried, and each new launch makes a state to go from.
void Pilot::try_timed_inputs(Buttons probed) {
    const Body& body = head_.hero().body;
    if (!body.grounded || body.velocity != Vec2{}) return;
    keys_.survey(head_, survey_);
    const bool runs = std::exchange(timing_.exact, survey_.game.exact) != survey_.game.exact;
    const bool same_bin =
        std::exchange(timing_.rounded, survey_.game.rounded) == survey_.game.rounded;
    if (!runs || !same_bin) return;

    head_.save(timing_.state);
    const Input input = input_;
    const auto try_holding = [&](Buttons held) {
        step(held);
        const Vec2 launch = head_.hero().body.velocity;
        const bool counts = !std::exchange(strayed_, false) && launch != Vec2{};
        head_.load(timing_.state);
        input_ = input;
        if (!counts) return;
        Key key = keys_.of(head_, survey_, input.held, probed, Detail::usual);
        KeyHasher hasher{key.state};
        for (const double speed : {launch.x, launch.y})
            hasher.add(std::clamp(speed, -fastest_launch, fastest_launch), launch_step);
        key.state = hasher.value;
        offer(key, probed, Detail::usual);
    };
    if (input.held.any()) return try_holding({});
    try_holding(Button::jump);
    for (const Buttons chord : known_.chords) {
        if (!(chord & sideways).any()) try_holding(chord);
    }
}

/// The last tick of coyote time is a choice, and in a fine map each 60th of a second. So is each
/// tick of standing still with a button that the game answers, which may be timing it.
Ticks Pilot::next_hold(const Choice& choice) const {
    const Character& hero = head_.hero();
    if (hero.body.grounded)
        return choice.probed.any() && hero.body.velocity.x == 0 && !(choice.held & sideways).any()
                   ? 1
                   : keys_.resolution().ground_hold;
    const Ticks coyote_left = rules_.coyote_ticks() - hero.coyote.ticks_away;
    if (coyote_left > 0 && !choice.pressed.any())
        return std::min(keys_.is_fine() ? rules_.ticks(1.0 / 60) : coyote_left, coyote_left);
    return keys_.resolution().air_hold;
}

bool Pilot::keeps_holding(const Choice& choice, bool left_ground) const {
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

/// Whether a game's move, such as a rope, has kept the body since `from`. That is no flight to
/// follow to its landing, and it may never end.
bool Pilot::is_carried_on(const SearchState& from) const {
    const Moves control = head_.hero().control - keys_.built_in_moves();
    return (control & from.player.character.control).any();
}

Pilot::Progress Pilot::take_tick(const SearchState& from, const Choice& choice) {
    const bool grounded = head_.hero().body.grounded;
    const bool on_wall = head_.hero().body.wall != 0;
    const bool at_ceiling = head_.hero().touching.ceiling;
    const bool held_by_move = head_.hero().control.any();
    Step& hold = steps_[0];
    const bool runs = grounded && hold.ticks > 0 && !hold.held.has(Button::jump);
    step(hold.held_in(hold.ticks++));

    if (runs && (!head_.hero().body.grounded || head_.dead())) offer_edge(from, choice);
    if (head_.dead() && known_.pass.attention.deaths && respawn()) {
        if (goes_on()) offer();
        return Progress::over;
    }
    if (!goes_on()) return Progress::over;
    // The first tick may only have released the button that is to be pressed.
    if (hold.ticks == 1 && hold.released.any()) return take_tick(from, choice);
    const Character& hero = head_.hero();
    const bool changed = hero.body.grounded != grounded || (hero.body.wall != 0 && !on_wall) ||
                         hero.control.any() != held_by_move || keys_.is_last_wall_chance(hero) ||
                         (hero.touching.ceiling && !at_ceiling && from_survey_.acts_in_air);
    return changed ? Progress::changed : Progress::steady;
}

/// The last moment before an edge or a hazard is the best one to jump in. Playing up to it again
/// costs less than saving the state in every tick of running.
void Pilot::offer_edge(const SearchState& from, const Choice& choice) {
    Step& hold = steps_[0];
    const Ticks last = hold.ticks - 1;
    head_.load(from);
    input_ = Input::from({from.held}, from.held);
    strayed_ = false;
    for (hold.ticks = 0; hold.ticks < last;) step(hold.held_in(hold.ticks++));
    keys_.survey(head_, survey_);
    offer(keys_.of(head_, survey_, input_.held, choice.probed, Detail::place), choice.probed,
          Detail::place);
    step(hold.held_in(hold.ticks++));
}

// Playing a branch.

void Pilot::resume(const SearchState& now, std::span<const Buttons> lead_in) {
    head_.load(now);
    root_ = now.node;
    root_cost_ = now.cost;
    foothold_ = now.foothold;
    input_ = Input::from({now.held}, now.held);
    strayed_ = false;
    steps_.clear();
    for (const Buttons held : lead_in) {
        if (steps_.empty() || steps_.back().held != held) steps_.push_back({0, held});
        ++steps_.back().ticks;
    }
}

void Pilot::save(SearchState& to) const {
    head_.save(to);
    to.held = input_.held;
    to.detail = Detail::usual;
    to.probed = {};
    to.held_on = false;
    to.node = root_;
    to.cost = root_cost_;
    to.foothold = foothold_;
}

bool Pilot::play(Buttons held) {
    if (steps_.empty() || steps_.back().held != held) steps_.push_back({0, held});
    ++steps_.back().ticks;
    step(held);
    return goes_on();
}

void Pilot::step(Buttons held) {
    if (held == input_.held)
        input_.pressed = input_.released = {};
    else
        input_ = Input::from({held}, input_.held);
    const Moves active = head_.hero().active;
    const int air_jumps = head_.hero().air_jumps_used;
    head_.step(input_);
    Moves started = head_.hero().active - active;
    if (head_.hero().air_jumps_used > air_jumps) started.set(Move::air_jump);
    strayed_ = strayed_ || (started & known_.pass.avoided).any();
}

/// Waits out a death. False if the game has no such wait, and only gave the event.
bool Pilot::respawn() {
    if (strayed_ || !site_.game->lost(head_.state().get())) return false;
    const Ticks longest = rules_.ticks(rules_.tuning().respawn.delay + longest_death_seconds);
    for (Ticks tick = 0; tick < longest && head_.dead(); ++tick)
        step(steps_[0].held_in(steps_[0].ticks++));
    return true;
}

/// Lists the exit, if the last tick led to one.
bool Pilot::goes_on() {
    const Question& question = known_.question;
    if (strayed_) return false;
    if (question.has_arrived(head_)) {
        leave(Exit::Kind::arrival);
    } else if (head_.dead() || is_lost()) {
        hints_.death = true;
        const bool followed = known_.pass.attention.deaths && head_.dead();
        if (question.death_arrives)
            leave(Exit::Kind::arrival);
        else if (known_.pass.whole_map && !followed)
            leave(Exit::Kind::death);
    } else if (question.scope.ends && question.scope.ends(head_.state())) {
        leave(Exit::Kind::boundary);
    } else {
        return true;
    }
    return false;
}

/// Whether a body is far from the level, or below a stock one with no way back up.
bool Pilot::is_lost() {
    const Character& hero = head_.hero();
    const Vec2 feet = site_.origin_of(head_.room()) + hero.body.position;
    if (site_.extent.contains(feet)) return false;
    if (!known_.bounds.contains(feet)) return true;
    if (!is_stock(site_.game) || hero.body.flipped || known_.pass.attention.deaths) return false;
    if (feet.y >= site_.extent.min.y - rules_.tuning().body.height - 1 ||
        hero.body.velocity.y >= 0 || hero.coyote.open(rules_.coyote_ticks()))
        return false;
    keys_.survey(head_, survey_);
    return !survey_.extends_flight;
}

// Listing what was found.

void Pilot::leave(Exit::Kind kind) {
    keys_.survey(head_, survey_);
    KeyHasher hasher{survey_.situation.whole};
    hasher.add(static_cast<std::int64_t>(head_.room()) * 4 + static_cast<int>(kind));
    if (kind == Exit::Kind::boundary) {
        const Key state = keys_.of(head_, survey_, input_.held, {}, Detail::usual);
        for (const std::uint64_t part : {state.state, state.spent, state.resources})
            hasher.add(static_cast<std::int64_t>(part));
    }
    const Key key{hasher.value};
    link_to(key.state);
    if (!known_.map.has(key.state) && listed_.add(key)) list(key).exit = kind;
}

void Pilot::mark_reached(Vec2 center) {
    if (!known_.reach.has(center, ReachMap::Mark::reached)) findings_.reached.push_back(center);
}

void Pilot::offer() {
    mark_reached(body().center());
    keys_.survey(head_, survey_);
    if (!survey_.busy)
        offer(keys_.of(head_, survey_, input_.held, {}, Detail::usual), {}, Detail::usual);
}

Finding& Pilot::insist() {
    mark_reached(body().center());
    keys_.survey(head_, survey_);
    const Key key = keys_.of(head_, survey_, input_.held, {}, Detail::usual);
    if (key.foothold != 0) link_to(key.foothold);
    return list(key);
}

SearchState* Pilot::offer(const Key& key, Buttons probed, Detail detail) {
    hints_.timers = hints_.timers || survey_.things.merges_timers;
    if (key.foothold != 0) link_to(key.foothold);
    const std::vector<std::uint64_t>& reals = survey_.game.apart;
    if (known_.mixes_left == 0 && !reals.empty() &&
        known_.visited.covers_each(key, survey_.resources, reals))
        return nullptr;
    if (known_.visited.covers(key, survey_.resources) || !listed_.add(key, survey_.resources))
        return nullptr;
    SearchState& state = *list(key).state;
    state.probed = probed;
    state.detail = detail;
    return &state;
}

Finding& Pilot::list(const Key& key) {
    if (spare_states_.empty()) {
        spare_states_.push_back(std::make_unique<SearchState>());
        ++states_allocated_;
    }
    Finding& found = findings_.states.emplace_back(
        Finding{std::move(spare_states_.back()), findings_.steps.size(), steps_.size(),
                survey_.resources, survey_.situation, survey_.game.apart});
    spare_states_.pop_back();
    findings_.steps.insert(findings_.steps.end(), steps_.begin(), steps_.end());
    save(*found.state);
    found.state->key = key;
    const Body& body = head_.hero().body;
    hints_.slips = hints_.slips || body.mask != all_layers ||
                   std::min(body.size.x, body.size.y) < least_stopped_size;
    for (const Step& step : steps_) found.state->cost += step.ticks;
    return found;
}

void Pilot::link_to(std::uint64_t key) {
    const Link link{std::exchange(foothold_, key), key};
    std::vector<Link>& links = findings_.links;
    if (known_.pass.whole_map && link.first != key && (links.empty() || links.back() != link))
        links.push_back(link);
}

void Pilot::clear_findings() {
    for (Finding& found : findings_.states) {
        if (found.state) recycle(std::move(found.state));
    }
    // One that expands more states than it finds would hoard them.
    for (; spare_states_.size() > 2 * findings_.states.size() + 8; --states_allocated_)
        spare_states_.pop_back();
    findings_.states.clear();
    findings_.steps.clear();
    findings_.launches.clear();
    findings_.links.clear();
    findings_.reached.clear();
    findings_.chords.clear();
    listed_.clear();
}

Hints Pilot::hints() const {
    Hints hints = hints_;
    hints.air_move = chooser_.found_air_move();
    return hints;
}

}  // namespace hangtime::detail::search
