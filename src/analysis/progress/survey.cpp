#include "analysis/progress/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <iterator>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <utility>

namespace hangtime::detail::progress {
namespace {

/// Tiles of a cell in which flights count as one.
constexpr double flight_cell = 3;
/// Tiles by which a crate must move to have left its place.
constexpr double crate_slack = 0.1;
/// Tiles between the places at which a refined survey leaves a crate.
constexpr double crate_stride = 1;
/// Tiles by which a crate is pushed on once it has pressed a switch.
constexpr double onto_switch = 0.4;
constexpr double longest_push_seconds = 60;
/// A crate that has not moved for so many seconds is as far as it goes.
constexpr double stalled_seconds = 0.25;
constexpr double settling_seconds = 3;
constexpr double longest_walk_seconds = 30;
/// The share of a map's usual refining that the first survey of a sheet gets.
constexpr double first_refining = 0.25;
/// A later sketch may end after so many states.
constexpr std::size_t joining_states = 150;
/// The most for a full look, for each ledge.
constexpr std::size_t closer_states = 20'000;
/// Tiles. A door shuts only in the tick after the hero has left it.
constexpr double doorway_margin = 1;
/// Tiles between a hop's stopovers, unless a timer starts.
constexpr double stopover_gap = 4;

std::int64_t whole(double number) {
    return static_cast<std::int64_t>(std::floor(number));
}

std::vector<FlagId> timers_of(const AdventureState& state) {
    std::vector<FlagId> flags;
    flags.reserve(state.flags.timed.size());
    for (const TimedFlag& timed : state.flags.timed) flags.push_back(timed.flag);
    return flags;
}

}  // namespace

Gains Gains::of(const AdventureState& state) {
    return {{state.flags.lasting.begin(), state.flags.lasting.end()}, state.unlocked};
}

bool Gains::includes(const Gains& other) const {
    return !(other.moves - moves).any() && flags.size() >= other.flags.size() &&
           std::includes(flags.begin(), flags.end(), other.flags.begin(), other.flags.end());
}

Gains Gains::with(const Gains& other) const {
    Gains both{{}, moves | other.moves};
    std::set_union(flags.begin(), flags.end(), other.flags.begin(), other.flags.end(),
                   std::back_inserter(both.flags));
    return both;
}

Gains Gains::without(const Gains& other) const {
    Gains rest{{}, moves - other.moves};
    std::set_difference(flags.begin(), flags.end(), other.flags.begin(), other.flags.end(),
                        std::back_inserter(rest.flags));
    return rest;
}

std::size_t Gains::size() const {
    return flags.size() + static_cast<std::size_t>(std::popcount(moves.bits()));
}

std::uint64_t Spot::key() const {
    Hasher hasher;
    hasher.add(flipped, flight.has_value());
    if (!flight) return hasher.add(whole(position.x), whole(2 * position.y + 0.5)).value();
    const Character& hero = flight->hero;
    return hasher
        .add(whole(position.x / flight_cell), whole(position.y / flight_cell),
             hero.body.velocity.y > 0, hero.air_jumps_used, hero.dash.charges_used)
        .value();
}

Moves SurveyRequest::unused_moves() const {
    if (look == Look::plain) {
        return {Move::air_jump, Move::fast_fall, Move::wall_slide, Move::wall_jump,
                Move::climb,    Move::dash,      Move::strike};
    }
    // A sketch does not tell where the enemies are, so it could not aim one.
    return sketch && !refines ? Move::strike : Moves{};
}

bool has_firm_footing(const Character& hero, const Rules& rules) {
    const Body& body = hero.body;
    const std::uint32_t id = body.ground.id;
    const bool stays = id < LevelView::first_platform_id ||
                       (id >= Gates::first_door_id && id < Gates::first_crumble_id);
    return body.grounded && stays && body.size.y >= rules.tuning().body.height &&
           !hero.active.has(Move::knockback);
}

class Surveyor {
public:
    Surveyor(Work& work, const Cutout& cutout, const SurveyRequest& request);

    std::optional<Spot> find_anchor();
    Task<Survey> run();

private:
    using Targets = std::vector<std::uint32_t>;

    static const AdventureState& stock(const AnyState& state) { return state.as<AdventureState>(); }
    static Spot spot_of(const Body& body) { return {body.position - Cutout::corner, body.flipped}; }

    Start start_at(const Spot& spot) const;
    std::vector<Vec2> resting_crates();
    void step(AnyState& state, Buttons held, Buttons before = {});
    std::optional<AnyState> landed();

    bool is_abroad(const Body& body) const;
    bool is_known(const Body& body) const;
    bool is_known(FlagId timer) const;
    bool holds_a_door(const AdventureState& state) const;
    bool has_flown(const Body& body) const;
    std::optional<std::uint32_t> portal_taken(const Body& body) const;
    bool is_at_rest(const AdventureState& state) const;
    std::optional<std::size_t> moved_crate(const AdventureState& state) const;
    bool ends(const AdventureState& state) const;

    Targets outlets_of(const search::Exit& exit);
    Targets push_on(AnyState state, std::size_t crate);
    std::optional<std::uint32_t> let_go(AnyState state);
    Spot centred(const AnyState& state);
    std::uint32_t add_outlet(const AdventureState& state, Outlet outlet);

    Task<PlayMap> map_play(std::size_t max_states);
    bool has_joined(const PlayMap& map) const;
    void find_ledges(const PlayMap& map);
    std::vector<Stopover> stopovers_to(std::uint32_t last,
                                       const std::vector<std::uint32_t>& came_from) const;
    void find_hops(const PlayMap& map, const std::vector<Targets>& outlets);

    Work& work_;
    const Cutout& cutout_;
    const SurveyRequest& request_;
    const Rules& rules_;
    AnyGame game_;
    std::vector<Vec2> crates_;  ///< Where they rest at the start.

    std::vector<std::optional<Spot>> spots_;       ///< Of each foothold that is firm.
    std::vector<std::uint32_t> ledge_of_;          ///< The same ones' ledges.
    std::map<std::uint32_t, Stopover> stopovers_;  ///< By foothold.
    std::map<std::uint64_t, std::uint32_t> outlet_of_;
    std::map<std::uint64_t, Targets> pushes_;
    Survey survey_;
};

Surveyor::Surveyor(Work& work, const Cutout& cutout, const SurveyRequest& request)
    : work_{work},
      cutout_{cutout},
      request_{request},
      rules_{cutout.game.rules()},
      game_{game_without(cutout.game, {request.denied.moves, request.denied.flags})} {
    crates_ = resting_crates();
}

// Starting.

Start Surveyor::start_at(const Spot& spot) const {
    const Adventure& adventure = cutout_.adventure;
    const Vec2 position = spot.position + Cutout::corner;
    AdventureState state = adventure.start_at(position);
    for (const FlagId flag : request_.gains.flags) state.flags.set(flag);
    state.unlocked = request_.gains.moves;
    if (!crates_.empty()) {
        const Crates first = std::exchange(state.crates, {});
        std::vector<Box> boxes;
        for (std::size_t i = 0; i < first.size(); ++i)
            boxes.push_back(Box::standing_at(crates_[i], first[i].body.size));
        // One that was left in a doorway keeps that open.
        const std::vector<Door>& doors = adventure.things().doors;
        for (std::uint32_t i = 0; i < doors.size() && !request_.crates.empty(); ++i) {
            const auto is_in = [&](const Box& box) {
                return box.grown(-crate_slack).overlaps(doors[i].bounds);
            };
            if (std::any_of(boxes.begin(), boxes.end(), is_in))
                state.gates.doorways.push_back({i, true});
        }
        state.crates = Crates::from(boxes, CrateRules::from(rules_), adventure.world(state));
        for (std::size_t i = 0; i < first.size(); ++i) state.crates.all[i].home = first[i].home;
    }

    Character& hero = state.hero();
    const bool flipped = spot.flipped || (hero.body.flipped && !spot.flight);
    if (spot.flight) {
        hero = spot.flight->hero;
        hero.body.position = hero.previous_position = position;
        state.stage.tick = spot.flight->tick;
    } else if (spot.flipped || !hero.body.flipped) {
        hero.teleport(position);
        hero.body.flipped = flipped;
        settle(hero, rules_, adventure.world(state));
    }
    hero.locked = adventure.stage().locked_at_start() - state.unlocked;
    hero.locked = hero.locked | request_.unused_moves();
    return {game_.copy_of(&state), spot.flight ? spot.flight->held : Buttons{}};
}

/// Those that are placed in the air, or on a door that is open, fall first.
std::vector<Vec2> Surveyor::resting_crates() {
    if (cutout_.adventure.things().crates.empty()) return {};
    for (const Vec2 crate : request_.crates) crates_.push_back(crate + Cutout::corner);
    // The hero stays out of their way.
    AnyState state = start_at({cutout_.lobby(0) + Vec2{-16, 1000}}).state;
    const auto is_still = [](const Crate& crate) { return crate.body.grounded; };
    for (Ticks tick = 0; tick < rules_.ticks(settling_seconds); ++tick) {
        const std::vector<Crate>& all = stock(state).crates.all;
        if (tick > 0 && std::all_of(all.begin(), all.end(), is_still)) break;
        step(state, {});
    }
    std::vector<Vec2> places;
    for (const Crate& crate : stock(state).crates.all) places.push_back(crate.body.position);
    return places;
}

void Surveyor::step(AnyState& state, Buttons held, Buttons before) {
    const Input input = Input::from({held}, before);
    game_->step(state.get(), {&input, 1});
    ++work_.ticks;
}

/// At rest soon after the first start, with no enemy in the way.
std::optional<AnyState> Surveyor::landed() {
    AnyState start = start_at(request_.starts[0]).state;
    for (Actor& actor : static_cast<AdventureState*>(start.get())->actors)
        actor.phase = Actor::Phase::gone;
    for (const Buttons held : {Buttons{Button::down}, Buttons{Button::up, Button::left},
                               Buttons{Button::up, Button::right}}) {
        AnyState state = start;
        for (Ticks left = rules_.ticks(settling_seconds); left > 0; --left) {
            const AdventureState& now = stock(state);
            if (game_->lost(state.get()) || is_abroad(now.hero().body)) break;
            if (is_at_rest(now)) return state;
            if (ends(now)) break;
            step(state, held, held);
        }
    }
    return std::nullopt;
}

std::optional<Spot> Surveyor::find_anchor() {
    std::optional<AnyState> state = landed();
    if (!state) return std::nullopt;
    const AdventureState& now = stock(*state);
    const Body& body = now.hero().body;
    std::optional<Spot> anchor;
    for (Ticks left = rules_.ticks(longest_walk_seconds); left > 0; --left) {
        if (is_known(body)) return std::nullopt;
        const Vec2 before = body.position;
        step(*state, Button::left, Button::left);
        if (game_->lost(state->get()) || !is_at_rest(now) || body.wall < 0 ||
            (ends(now) && !is_known(body)))
            break;
        const Vec2 middle{std::floor(before.x - 0.5) + 0.5, before.y};
        if (body.position.x < middle.x && body.position.y == middle.y)
            anchor = {middle - Cutout::corner, body.flipped};
    }
    return anchor;
}

// Where a branch ends.

bool Surveyor::is_abroad(const Body& body) const {
    const Vec2 middle = body.bounds().center();
    return !cutout_.room.contains(middle) &&
           std::any_of(cutout_.others.begin(), cutout_.others.end(),
                       [&](const Box& other) { return other.contains(middle); });
}

/// Whether it is in another room, and about to leave what the cutout has of that.
bool Surveyor::has_flown(const Body& body) const {
    const Box bounds = body.bounds();
    return is_abroad(body) && (!cutout_.area.grown(-1).contains(bounds) ||
                               std::any_of(cutout_.left_out.begin(), cutout_.left_out.end(),
                                           [&](const Box& box) { return box.overlaps(bounds); }));
}

std::optional<std::uint32_t> Surveyor::portal_taken(const Body& body) const {
    if (body.position.y < cutout_.lobby(0).y - 1) return std::nullopt;
    for (std::uint32_t portal = 0; portal < cutout_.portals.size(); ++portal) {
        if (body.position == cutout_.lobby(portal)) return portal;
    }
    return std::nullopt;
}

/// Whether play can go on from here as if the hero had been put here.
bool Surveyor::is_at_rest(const AdventureState& state) const {
    if (!has_firm_footing(state.hero(), rules_) || holds_a_door(state)) return false;
    const std::vector<Switch>& switches = cutout_.adventure.things().switches;
    const auto is_held = [&](const TimedFlag& timed) {
        return std::any_of(switches.begin(), switches.end(), [&](const Switch& one) {
            return one.flag == timed.flag && state.crates.any_touches(one.bounds);
        });
    };
    const auto is_idle = [&](const TimedFlag& timed) {
        return is_held(timed) ||
               (request_.sketch && is_known(state.hero().body) && is_known(timed.flag));
    };
    return std::all_of(state.flags.timed.begin(), state.flags.timed.end(), is_idle) ||
           is_abroad(state.hero().body);
}

/// Whether the hero is in a doorway that would be shut without it.
bool Surveyor::holds_a_door(const AdventureState& state) const {
    return std::any_of(
        state.gates.doorways.begin(), state.gates.doorways.end(), [&](const Doorway& doorway) {
            const Door& door = cutout_.adventure.things().doors[doorway.index];
            return state.flags.has(door.flag) == door.inverted &&
                   !state.crates.any_touches(door.bounds.grown(-crate_slack)) &&
                   door.bounds.touches(state.hero().body.bounds().grown(doorway_margin));
        });
}

/// Whether an earlier survey has stood beside each of its switches, and so has tried them.
bool Surveyor::is_known(FlagId timer) const {
    const std::vector<Switch>& switches = cutout_.adventure.things().switches;
    return std::all_of(switches.begin(), switches.end(), [&](const Switch& one) {
        const auto is_known_at = [&](double offset) {
            const Spot beside{one.bounds.feet() - Cutout::corner + Vec2{offset, 0}};
            return std::binary_search(request_.known.begin(), request_.known.end(), beside.key());
        };
        return one.flag != timer || is_known_at(-1) || is_known_at(1) || is_known_at(-2) ||
               is_known_at(2);
    });
}

bool Surveyor::is_known(const Body& body) const {
    return std::binary_search(request_.known.begin(), request_.known.end(), spot_of(body).key());
}

std::optional<std::size_t> Surveyor::moved_crate(const AdventureState& state) const {
    for (std::size_t i = 0; i < crates_.size(); ++i) {
        const Vec2 moved = state.crates[i].body.position - crates_[i];
        if (dot(moved, moved) > crate_slack * crate_slack) return i;
    }
    return std::nullopt;
}

bool Surveyor::ends(const AdventureState& state) const {
    const Body& body = state.hero().body;
    if (moved_crate(state) || has_flown(body) || portal_taken(body)) return true;
    if (!is_at_rest(state)) return false;
    return is_abroad(body) || state.unlocked != request_.gains.moves ||
           state.flags.lasting.size() != request_.gains.flags.size() || is_known(body);
}

// Outlets.

Surveyor::Targets Surveyor::outlets_of(const search::Exit& exit) {
    const AdventureState& state = stock(exit.state.state);
    const Character& hero = state.hero();
    if (exit.kind != search::Exit::Kind::boundary) {
        const bool dies = exit.kind == search::Exit::Kind::death;
        return {add_outlet(state,
                           {dies ? Outlet::Kind::death : Outlet::Kind::goal, spot_of(hero.body)})};
    }
    if (const std::optional<std::uint32_t> portal = portal_taken(hero.body))
        return {add_outlet(state, {Outlet::Kind::portal, {}, *portal})};
    if (const std::optional<std::size_t> crate = moved_crate(state)) {
        const double way = state.crates[*crate].body.position.x - crates_[*crate].x;
        const std::uint64_t push = Hasher{}.add(*crate, way > 0, way < 0, Gains::of(state)).value();
        // Of the many ways to start one push, the first that comes to something will do.
        Targets& stops = pushes_[push];
        if (stops.empty()) stops = push_on(exit.state.state, *crate);
        return stops;
    }
    Spot spot = spot_of(hero.body);
    if (!is_at_rest(state)) {
        spot.flight = {hero, exit.state.held, state.stage.tick};
        // What it holds or stands on is this cutout's.
        Character& flier = spot.flight->hero;
        if (flier.control.has(Move::rope)) flier.control = flier.active = {};
        flier.rope = {};
        flier.swim = {};
        flier.nearby = {};
        flier.body.ground = {};
        flier.body.grounded = false;
    }
    return {add_outlet(state, {Outlet::Kind::spot, spot})};
}

/// Pushes it as far as it goes, and leaves it there and on each switch on the way.
Surveyor::Targets Surveyor::push_on(AnyState state, std::size_t crate) {
    const auto crate_now = [&]() -> const Crate& { return stock(state).crates[crate]; };
    const auto flags_set = [&] {
        return stock(state).flags.lasting.size() + stock(state).flags.timed.size();
    };
    const double way = crate_now().body.position.x - crates_[crate].x;
    Buttons held;
    if (way != 0) held = way > 0 ? Button::right : Button::left;
    // The sides of its room are walls to it.
    const auto is_at_side = [&] {
        const Box bounds = crate_now().bounds();
        return way > 0 ? bounds.max.x >= cutout_.room.max.x
                       : way < 0 && bounds.min.x <= cutout_.room.min.x;
    };
    const bool fenced = !cutout_.others.empty();
    if (fenced && is_at_side()) return {};

    Targets stops;
    const auto stop = [&] {
        if (const std::optional<std::uint32_t> outlet = let_go(state)) stops.push_back(*outlet);
    };
    const double stride = request_.look == Look::refined ? crate_stride : 1e9;
    double due = stride;
    Ticks stalled = 0;
    for (Ticks tick = 0; tick < rules_.ticks(longest_push_seconds); ++tick) {
        const Vec2 before = crate_now().body.position;
        const std::size_t flags = flags_set();
        step(state, held, held);
        const Vec2 now = crate_now().body.position;
        stalled = now.x == before.x ? stalled + 1 : 0;
        if (!crate_now().body.grounded || stalled > rules_.ticks(stalled_seconds) ||
            (fenced && is_at_side()) || game_->lost(state.get()))
            break;
        if (flags_set() > flags) due = std::min(due, onto_switch);
        due -= std::abs(now.x - before.x);
        if (due > 0) continue;
        stop();
        due = stride;
    }
    stop();
    return stops;
}

/// Waits for the crates to come to rest. Empty if the hero does not live to see that.
std::optional<std::uint32_t> Surveyor::let_go(AnyState state) {
    const auto is_still = [](const Crate& crate) {
        return crate.body.grounded && !crate.broken && crate.velocity == Vec2{};
    };
    const double longest = settling_seconds + rules_.tuning().crate.respawn_delay;
    for (Ticks tick = 0; tick < rules_.ticks(longest) && !game_->lost(state.get()); ++tick) {
        step(state, {});
        const AdventureState& now = stock(state);
        if (!now.hero().body.grounded ||
            !std::all_of(now.crates.all.begin(), now.crates.all.end(), is_still))
            continue;
        Outlet outlet{Outlet::Kind::spot, spot_of(now.hero().body)};
        for (const Crate& crate : now.crates.all)
            outlet.crates.push_back(crate.body.position - Cutout::corner);
        return add_outlet(now, std::move(outlet));
    }
    return std::nullopt;
}

/// The middle of its tile if the hero can stand there, so that an edit to this room seldom changes
/// what is asked of the next.
Spot Surveyor::centred(const AnyState& state) {
    const Body& body = stock(state).hero().body;
    const Vec2 middle{std::floor(body.position.x) + 0.5, body.position.y};
    AdventureState trial = stock(state);
    Character& hero = trial.hero();
    hero.teleport(middle);
    settle(hero, rules_, cutout_.adventure.world(trial));
    cutout_.adventure.step(trial, Input{});
    const bool stands = trial.stage.players[0].alive() && is_at_rest(trial) &&
                        length(hero.body.position - middle) < 1e-6 && is_abroad(hero.body) &&
                        Gains::of(trial) == Gains::of(stock(state));
    return {(stands ? middle : body.position) - Cutout::corner, body.flipped};
}

std::uint32_t Surveyor::add_outlet(const AdventureState& state, Outlet outlet) {
    outlet.gains = Gains::of(state).without(request_.gains);
    const bool placed = outlet.kind == Outlet::Kind::spot;
    Hasher key;
    key.add(outlet.kind, outlet.portal, outlet.gains, placed ? outlet.spot.key() : 0);
    for (const Vec2 crate : outlet.crates) key.add(whole(2 * crate.x), whole(2 * crate.y));
    const auto [entry, is_new] =
        outlet_of_.try_emplace(key.value(), static_cast<std::uint32_t>(survey_.outlets.size()));
    if (!is_new) return entry->second;
    if (placed && !outlet.spot.flight && outlet.crates.empty() && is_abroad(state.hero().body))
        outlet.spot = centred(game_.copy_of(&state));
    survey_.outlets.push_back(std::move(outlet));
    return entry->second;
}

// From footholds to ledges.

void Surveyor::find_ledges(const PlayMap& map) {
    std::vector<std::uint32_t> parent(map.footholds.size());
    std::iota(parent.begin(), parent.end(), 0U);
    const auto root = [&](std::uint32_t foothold) {
        while (parent[foothold] != foothold) foothold = parent[foothold] = parent[parent[foothold]];
        return foothold;
    };
    const auto join = [&](std::uint32_t one, std::uint32_t other) {
        const auto [low, high] = std::minmax({root(one), root(other)});
        parent[high] = low;
    };
    std::map<std::uint64_t, std::uint32_t> first_on_tile;
    std::set<std::pair<std::uint64_t, std::uint64_t>> steps;
    const auto starts = static_cast<std::uint32_t>(request_.starts.size());
    for (std::uint32_t from = starts; from < parent.size(); ++from) {
        if (!spots_[from]) continue;
        const std::uint64_t tile = spots_[from]->key();
        join(from, first_on_tile.try_emplace(tile, from).first->second);
        for (const std::uint32_t to : map.footholds[from].next) {
            if (!spots_[to] || length(spots_[to]->position - spots_[from]->position) > 2) continue;
            steps.emplace(tile, spots_[to]->key());
            if (steps.contains({spots_[to]->key(), tile})) join(from, to);
        }
    }

    ledge_of_.resize(parent.size());
    for (std::uint32_t foothold = 0; foothold < parent.size(); ++foothold) {
        if (!spots_[foothold]) continue;
        if (root(foothold) == foothold) {
            ledge_of_[foothold] = static_cast<std::uint32_t>(survey_.ledges.size());
            survey_.ledges.emplace_back();
        }
        ledge_of_[foothold] = ledge_of_[root(foothold)];
        if (foothold < starts || first_on_tile[spots_[foothold]->key()] == foothold)
            survey_.ledges[ledge_of_[foothold]].push_back(*spots_[foothold]);
    }
}

/// On the way from a firm foothold.
std::vector<Stopover> Surveyor::stopovers_to(std::uint32_t last,
                                             const std::vector<std::uint32_t>& came_from) const {
    std::vector<const Stopover*> passed;
    for (; !spots_[last]; last = came_from[last]) {
        if (const auto found = stopovers_.find(last); found != stopovers_.end())
            passed.push_back(&found->second);
    }
    std::vector<Stopover> kept;
    std::reverse(passed.begin(), passed.end());
    for (const Stopover* next : passed) {
        if (kept.empty() || kept.back().timers != next->timers ||
            length(kept.back().position - next->position) >= stopover_gap)
            kept.push_back(*next);
    }
    return kept;
}

/// Keeps the shortest hop between each two, over the fewest footholds that are not firm.
void Surveyor::find_hops(const PlayMap& map, const std::vector<Targets>& outlets) {
    std::map<std::tuple<std::uint32_t, bool, std::uint32_t>, Survey::Hop> hops;
    std::vector<std::uint32_t> came_from(map.footholds.size());
    const auto offer = [&](Survey::Hop hop, std::uint32_t last) {
        const auto [entry, is_new] = hops.try_emplace({hop.from, hop.to_outlet, hop.to});
        Survey::Hop& best = entry->second;
        if (!is_new && length(hop.landing - hop.take_off) >= length(best.landing - best.take_off))
            return;
        best = std::move(hop);
        best.stopovers = stopovers_to(last, came_from);
    };
    std::vector<std::uint32_t> seen_from(map.footholds.size(), ~0U);
    for (std::uint32_t from = 0; from < map.footholds.size(); ++from) {
        if (!spots_[from]) continue;
        const std::uint32_t ledge = ledge_of_[from];
        const Vec2 take_off = spots_[from]->position;
        for (std::queue open{std::deque{from}}; !open.empty(); open.pop()) {
            const std::uint32_t last = open.front();
            for (const std::uint32_t exit : map.footholds[last].exits) {
                const Vec2 landing = map.exits[exit].place - Cutout::corner;
                for (const std::uint32_t outlet : outlets[exit])
                    offer({ledge, outlet, true, take_off, landing}, last);
            }
            for (const std::uint32_t to : map.footholds[last].next) {
                if (spots_[to] && ledge_of_[to] != ledge) {
                    offer({ledge, ledge_of_[to], false, take_off, spots_[to]->position}, last);
                } else if (!spots_[to] && std::exchange(seen_from[to], from) != from) {
                    came_from[to] = last;
                    open.push(to);
                }
            }
        }
    }
    for (auto& entry : hops) survey_.hops.push_back(std::move(entry.second));
}

/// Sets `spots_` and `stopovers_` too.
Task<PlayMap> Surveyor::map_play(std::size_t max_states) {
    std::vector<Start> starts;
    for (const Spot& spot : request_.starts) starts.push_back(start_at(spot));
    search::Scope scope;
    scope.ends = [this](const AnyState& state) { return ends(stock(state)); };
    scope.area = cutout_.area;
    scope.grid_footholds = true;
    scope.sketch = request_.sketch || request_.look == Look::plain;
    // Refining costs as much however little is new.
    const bool decides = request_.look == Look::refined;
    if (request_.refines)
        scope.refining = 1 / search::brief_refining;
    else if (!decides)
        scope.refining = request_.known.empty() && request_.look == Look::full ? first_refining : 0;
    SearchOptions options = work_.search;
    options.max_states = max_states;
    search::Mapper mapper{game_, cutout_.layout, starts,
                          scope, options,        decides ? Effort::verdict : Effort::map};
    PlayMap map = co_await finish_map(work_, mapper);

    spots_.assign(map.footholds.size(), std::nullopt);
    stopovers_.clear();
    const FootholdVisitor sort_out = [&](std::uint32_t foothold, const Playhead& at) {
        const AdventureState& state = stock(at.state());
        if (foothold < starts.size())
            spots_[foothold] = request_.starts[foothold];
        else if (is_at_rest(state) && !ends(state))
            spots_[foothold] = spot_of(at.hero().body);
        else if (has_firm_footing(at.hero(), rules_))
            stopovers_[foothold] = {spot_of(at.hero().body).position, timers_of(state)};
    };
    co_await visit_footholds(work_, game_, map, starts, sort_out);
    co_return map;
}

/// Whether it has come to known ground and to no other, so that it is most likely in water or air
/// that an earlier survey has been through.
bool Surveyor::has_joined(const PlayMap& map) const {
    const auto joins = [&](const search::Exit& exit) {
        return is_known(stock(exit.state.state).hero().body);
    };
    const auto is_new = [&](const std::optional<Spot>& spot) {
        return spot && spot->key() != request_.starts[0].key();
    };
    return std::any_of(map.exits.begin(), map.exits.end(), joins) &&
           std::none_of(spots_.begin(), spots_.end(), is_new);
}

Task<Survey> Surveyor::run() {
    const std::size_t ticks_before = work_.ticks;
    const std::size_t states_before = work_.states;
    const std::size_t most = work_.search.max_states;
    const bool may_join = request_.sketch && !request_.refines && !request_.known.empty();
    std::size_t budget = may_join ? std::min(joining_states, most) : most;
    // Refining comes after it, so no verdict hangs on this one.
    const bool may_stop = request_.look == Look::full && !request_.sketch;
    if (may_stop) budget = std::min(closer_states * request_.starts.size(), most);
    PlayMap map = co_await map_play(budget);
    while (map.stopped_by == SearchLimit::states && budget < most) {
        if (may_stop || has_joined(map)) {
            map.stopped_by = SearchLimit::none;
        } else {
            budget = budget == joining_states ? std::min(8 * budget, most) : most;
            map = co_await map_play(budget);
        }
    }
    std::vector<Targets> outlets;
    for (const search::Exit& exit : map.exits) outlets.push_back(outlets_of(exit));
    find_ledges(map);
    find_hops(map, outlets);

    survey_.taken = map.taken[0];
    survey_.stopped_by = map.stopped_by;
    survey_.states = work_.states - states_before;
    survey_.ticks = work_.ticks - ticks_before;
    co_return std::move(survey_);
}

std::optional<Spot> find_anchor(Work& work, const Cutout& cutout, const SurveyRequest& request) {
    return Surveyor{work, cutout, request}.find_anchor();
}

Task<Survey> make_survey(Work& work, const Cutout& cutout, const SurveyRequest& request) {
    Surveyor surveyor{work, cutout, request};
    co_return co_await surveyor.run();
}

}  // namespace hangtime::detail::progress
