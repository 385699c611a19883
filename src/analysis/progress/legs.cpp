#include "analysis/progress/legs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/progress/altered_game.hpp"
#include "analysis/search/choices.hpp"

namespace hangtime::detail::progress {

/// One search for a leg.
struct LegAttempt {
    bool sketch = false;
    bool far = false;  ///< Through the whole of both rooms.
    Effort effort = Effort::map;
    std::size_t max_ticks = 0;
};

namespace {

/// Tiles around a leg's ends within which it is first searched for.
constexpr double leg_margin = 10;

constexpr LegAttempt brief_attempt{.max_ticks = 6'000};
constexpr LegAttempt rough_attempt{.sketch = true, .max_ticks = 60'000};
constexpr LegAttempt wide_attempt{.sketch = true, .far = true, .max_ticks = 600'000};
constexpr LegAttempt last_attempt{.far = true, .effort = Effort::verdict, .max_ticks = 10'000'000};

/// Tiles from a take-off within which the hero need not walk to it first.
constexpr double near_take_off = 4;
/// Tiles by which the hero or a crate may miss its place.
constexpr double hero_slack = 0.75;
constexpr double crate_miss = 0.3;
constexpr int max_plans = 12;

}  // namespace

/// Where a leg ends.
struct LegEnd {
    std::size_t room = 0;
    Vec2 position{};  ///< In that room.
    bool wins = false;
    bool touches_checkpoint = false;
    bool after_death = false;
    const Gains* gains = nullptr;
    const std::vector<Vec2>* crates = nullptr;
    std::size_t stride = 0;  ///< The one in the plan that it belongs to.
    /// On the way here, in the room `via`.
    std::span<const Stopover> stopovers{};
    std::size_t via = 0;
    std::span<const FlagId> timers{};  ///< That must be running.
    /// The mouth of a portal to head for, in world coordinates. Any place in `room` will then do.
    std::optional<Vec2> portal{};
};

/// What a search for a leg gave.
struct FoundLeg {
    std::optional<Script> script{};
    std::size_t states = 0;
};

class LegPlayer {
public:
    LegPlayer(Work& work, Chart& chart, const Planner& planner, const AnyGame& game, bool exact)
        : work_{work},
          chart_{chart},
          planner_{planner},
          game_{work.plays.watched(game)},
          exact_{exact} {}

    /// Returns the stride that could not be played, if any.
    Task<std::optional<std::size_t>> play(const Plan& plan);
    Run& run() { return run_; }

private:
    static const AdventureState& stock(const void* state) {
        return *static_cast<const AdventureState*>(state);
    }
    Vec2 origin_of(std::size_t room) const { return chart_.world().rooms()[room].origin(); }
    Vec2 position_of(const AdventureState& state) const {
        return origin_of(state.room) + state.hero().body.position;
    }
    std::vector<LegEnd> ends_of(const Plan& plan) const;
    bool lingers_in_a_door(const LegEnd& end, const AdventureState& state) const;
    bool is_at(const LegEnd& end, const AdventureState& state) const;
    std::optional<Vec2> portal_to(const LegEnd& end) const;
    void wait_for_timers();
    Digest digest_of(const LegEnd& end, const LegAttempt& attempt) const;
    Box area_of(const LegEnd& end, bool far) const;
    Task<FoundLeg> search_for(const AnyState& from, const LegEnd& end, LegAttempt attempt);
    Task<bool> go_to(const LegEnd& end, LegAttempt attempt);
    Task<bool> go_near(const LegEnd& end);
    Task<bool> go_by_stopovers(const LegEnd& end);

    Work& work_;
    Chart& chart_;
    const Planner& planner_;
    AnyGame game_;
    bool exact_;  ///< Whether it must gain nothing that the plan does not.
    const Gains* last_gains_ = nullptr;
    Run run_;
};

std::vector<LegEnd> LegPlayer::ends_of(const Plan& plan) const {
    std::vector<LegEnd> ends;
    bool dies = false;
    std::pair<std::span<const Stopover>, std::size_t> passing;  // with their room
    for (std::size_t i = 0; i < plan.size(); ++i) {
        const Visit& from = planner_.visits()[plan[i].from];
        const Sheet& sheet = chart_.sheet_of(from.ledge);
        const ChartLink& link = planner_.link(plan[i].from, plan[i].link);
        const Spot& first = chart_.ledge(from.ledge).spots[0];
        // In flight, or just out of a portal, there is nothing to walk on.
        if (std::binary_search(sheet.tiles.begin(), sheet.tiles.end(), first.key()) && !dies)
            ends.push_back({.room = sheet.room,
                            .position = link.take_off,
                            .gains = from.gains,
                            .crates = &sheet.crates,
                            .stride = i});
        dies = dies || link.kind == ChartLink::Kind::death;
        if (!plan[i].to) {
            ends.push_back({sheet.room, link.to.spot.position, true, false, dies, from.gains,
                            &sheet.crates, i, link.stopovers, sheet.room});
            continue;
        }
        const Visit& to = planner_.visits()[*plan[i].to];
        const Sheet& next = chart_.sheet_of(to.ledge);
        const Spot& spot = link.kind == ChartLink::Kind::death ? to.checkpoint->spot : link.to.spot;
        if (!link.stopovers.empty()) passing = {link.stopovers, sheet.room};
        if (!std::binary_search(next.tiles.begin(), next.tiles.end(), spot.key()) &&
            (spot.flight || link.to.crates.empty()))
            continue;
        ends.push_back({next.room, spot.position, false, false, std::exchange(dies, false),
                        to.gains, &next.crates, i, std::exchange(passing.first, {}),
                        passing.second});
        // The checkpoint may be what makes the end a soft lock, or what a later death is for.
        const bool matters =
            exact_ || std::any_of(plan.begin() + static_cast<std::ptrdiff_t>(i), plan.end(),
                                  [&](const Stride& later) {
                                      return planner_.link(later.from, later.link).kind ==
                                             ChartLink::Kind::death;
                                  });
        if (const std::optional<Spot>& checkpoint = chart_.ledge(to.ledge).checkpoint;
            checkpoint && matters)
            ends.push_back(
                {next.room, checkpoint->position, false, true, false, to.gains, &next.crates, i});
    }
    return ends;
}

/// Whether the hero is in a doorway that the end is clear of, and so keeps the door from shutting.
bool LegPlayer::lingers_in_a_door(const LegEnd& end, const AdventureState& state) const {
    const Body& body = state.hero().body;
    const Box there = body.bounds().moved(end.position - body.position);
    const std::vector<Door>& doors = chart_.world().rooms()[state.room].things->doors;
    return std::any_of(state.gates.doorways.begin(), state.gates.doorways.end(),
                       [&](const Doorway& doorway) {
                           const Box& door = doors[doorway.index].bounds;
                           return door.overlaps(body.bounds()) && !door.overlaps(there);
                       });
}

bool LegPlayer::is_at(const LegEnd& end, const AdventureState& state) const {
    const Player& player = state.stage.players[0];
    if (end.wins || player.finished) return end.wins && player.finished;
    if (end.portal) return state.room == end.room && Gains::of(state).includes(*end.gains);
    const Vec2 place = origin_of(end.room) + end.position;
    const Vec2 miss = position_of(state) - place;
    if (!player.alive() || !player.character.body.grounded) return false;
    if (end.touches_checkpoint) {
        if (std::abs(origin_of(state.room).x + player.checkpoint.x - place.x) > 1e-6) return false;
    } else if (std::abs(miss.x) > hero_slack || std::abs(miss.y) > hero_slack) {
        return false;
    }
    if (exact_ && state.room == end.room && lingers_in_a_door(end, state)) return false;
    const auto runs = [&](FlagId timer) { return state.flags.has(timer); };
    if (!Gains::of(state).includes(*end.gains) ||
        !std::all_of(end.timers.begin(), end.timers.end(), runs))
        return false;
    for (std::size_t i = 0; i < end.crates->size() && state.room == end.room; ++i) {
        if (length(state.crates[i].body.position - (*end.crates)[i]) > crate_miss) return false;
    }
    return true;
}

/// All that `search_for` depends on, but the game and its state.
Digest LegPlayer::digest_of(const LegEnd& end, const LegAttempt& attempt) const {
    return Digest{}.add(attempt, end.room, end.position, end.wins, end.touches_checkpoint,
                        end.after_death, *end.gains, *end.crates, end.timers, end.portal,
                        planner_.outset().denied, exact_, exact_ ? *last_gains_ : Gains{});
}

/// That a search from the hero's place keeps to, in world coordinates.
Box LegPlayer::area_of(const LegEnd& end, bool far) const {
    const AdventureState& now = stock(run_.now.state.get());
    const Vec2 place = origin_of(end.room) + end.position;
    const std::span<const WorldLayout::Room> rooms = chart_.world().rooms();
    const Box here = far ? rooms[now.room].bounds : Box{position_of(now), position_of(now)};
    const Box there = far ? rooms[end.room].bounds : Box{place, place};
    const Vec2 aim = end.portal.value_or(place);
    return here.joined(there).joined({aim, aim}).grown(leg_margin);
}

Task<FoundLeg> LegPlayer::search_for(const AnyState& from, const LegEnd& end, LegAttempt attempt) {
    const Box area = area_of(end, attempt.far);
    const Alteration keep_near = [&](void* state, Events& events) {
        AdventureState& after = *static_cast<AdventureState*>(state);
        // A search would take the goal for its end.
        const bool wins = exact_ && std::exchange(after.stage.players[0].finished, false);
        const bool gains_more = exact_ && (after.flags.lasting.size() > last_gains_->flags.size() ||
                                           !last_gains_->includes(Gains::of(after)));
        if (wins || gains_more || !area.contains(position_of(after)) ||
            (!end.after_death && !after.stage.players[0].alive()))
            end_branch(events);
    };
    const AnyGame near = altered(game_, keep_near);
    const AnyState start = near.copy_of(from.get());

    Destination destination;
    destination.place = end.portal.value_or(origin_of(end.room) + end.position);
    destination.arrived_in_game = [&](const AnyState& state) {
        return is_at(end, stock(state.get()));
    };
    search::Scope scope = work_.plays.watched({}, attempt.effort);
    scope.area = area;
    scope.sketch = attempt.sketch;
    SearchOptions options = work_.search;
    // A sketch does not tell where the enemies are, so it could not aim a strike.
    if (attempt.sketch) options.avoided = options.avoided | Move::strike;
    search::ScopedSearch search{near,    chart_.world(), start,         scope,
                                options, destination,    attempt.effort};
    const SearchResult found = co_await finish_route(work_, search, attempt.max_ticks);
    FoundLeg leg{.states = found.states};
    if (found.verdict == RouteVerdict::beatable) leg.script = found.witness;
    co_return leg;
}

Task<bool> LegPlayer::go_to(const LegEnd& end, LegAttempt attempt) {
    // A search starts with nothing held, so its first press must be a new one.
    if ((run_.now.held - search::sideways).any()) {
        const Script let_go(1, Hold{1, {run_.now.held & search::sideways}});
        run_.play(work_, game_, let_go);
    }
    if (is_at(end, stock(run_.now.state.get()))) co_return true;
    AnyState start = run_.now.state;
    forget_past(game_, start, area_of(end, attempt.far));
    std::optional<FoundLeg> leg =
        work_.plays.recall<FoundLeg>(game_, start, digest_of(end, attempt));
    if (leg) {
        work_.states += leg->states;
    } else {
        leg = co_await search_for(start, end, attempt);
        work_.plays.keep(*leg);
    }
    if (!leg->script) co_return false;
    run_.play(work_, game_, *leg->script);
    const AdventureState& after = stock(run_.now.state.get());
    co_return is_at(end, after) || (!exact_ && after.stage.players[0].finished);
}

Task<bool> LegPlayer::go_near(const LegEnd& end) {
    bool done = co_await go_to(end, brief_attempt);
    if (!done) done = co_await go_to(end, rough_attempt);
    co_return done;
}

/// The mouth of one from the hero's room to the end's, if that is the shortest way.
std::optional<Vec2> LegPlayer::portal_to(const LegEnd& end) const {
    const AdventureState& now = stock(run_.now.state.get());
    double shortest = length(origin_of(end.room) + end.position - position_of(now));
    std::optional<Vec2> best;
    for (const WorldLayout::Passage& portal : chart_.world().portals()) {
        if (portal.from_room != now.room || portal.to_room != end.room || now.room == end.room)
            continue;
        const Vec2 mouth = origin_of(now.room) + portal.entrance.feet();
        const double way = length(mouth - position_of(now)) + length(end.position - portal.exit);
        if (way >= shortest) continue;
        shortest = way;
        best = mouth;
    }
    return best;
}

/// A search heads straight for its end, and is slow to come by a timed switch or a portal that lies
/// elsewhere.
Task<bool> LegPlayer::go_by_stopovers(const LegEnd& end) {
    const Gains nothing;
    const std::vector<Vec2> anywhere;
    for (const Stopover& stopover : end.stopovers) {
        LegEnd stop{end.via, stopover.position};
        stop.gains = &nothing;
        stop.crates = &anywhere;
        stop.timers = stopover.timers;
        // The next may be in reach even if this one is not.
        co_await go_near(stop);
    }
    LegEnd through = end;
    through.portal = portal_to(end);
    if (through.portal) {
        // What the leg gains may lie before the portal, or beyond it.
        const bool has_all = co_await go_near(through);
        through.gains = &nothing;
        if (!has_all) co_await go_near(through);
    }
    co_return co_await go_near(end);
}

/// A visit is a state of rest, in which a timed door has shut.
void LegPlayer::wait_for_timers() {
    Ticks longest = 0;
    for (const TimedFlag& timed : stock(run_.now.state.get()).flags.timed)
        longest = std::max(longest, timed.left + 1);
    if (longest > 0) run_.play(work_, game_, {{longest}});
}

Task<std::optional<std::size_t>> LegPlayer::play(const Plan& plan) {
    const Denial denial{planner_.outset().denied.moves, planner_.outset().denied.flags};
    run_ = Run{};
    run_.now.state = start_without(game_, denial);
    if (plan.empty()) co_return std::nullopt;
    last_gains_ = planner_.visits()[plan.back().to.value_or(plan.back().from)].gains;

    const std::vector<LegEnd> ends = ends_of(plan);
    Run earlier = run_;
    for (std::size_t i = 0; i < ends.size() && !game_->won(run_.now.state.get()); ++i) {
        const LegEnd& end = ends[i];
        const bool is_take_off = i + 1 < ends.size() && ends[i + 1].stride == end.stride &&
                                 !ends[i + 1].touches_checkpoint;
        const Vec2 way =
            origin_of(end.room) + end.position - position_of(stock(run_.now.state.get()));
        if (is_take_off && length(way) < near_take_off) continue;
        Run before = run_;
        bool done = co_await go_by_stopovers(end);
        // The last leg may have ended on its way into trouble.
        for (int attempt = 0; attempt < 3 && !done; ++attempt) {
            run_ = attempt < 2 ? before : earlier;
            done = co_await go_to(end, attempt == 0 ? wide_attempt : last_attempt);
        }
        if (!done) co_return end.stride;
        earlier = std::move(before);
    }
    if (exact_) wait_for_timers();
    co_return std::nullopt;
}

Task<std::optional<Run>> play_plan(Work& work, Chart& chart, const Planner& planner,
                                   const AnyGame& game, std::optional<VisitId> visit) {
    LegPlayer player{work, chart, planner, game, visit.has_value()};
    for (int plans = 0; plans < max_plans && work.stopped_by != SearchLimit::caller; ++plans) {
        const std::optional<Plan> plan = planner.plan_to(visit);
        if (!plan) break;
        const std::optional<std::size_t> failed = co_await player.play(*plan);
        if (!failed) co_return std::move(player.run());
        const Stride& stride = (*plan)[*failed];
        chart.set_unplayable(planner.visits()[stride.from].ledge, stride.link);
    }
    co_return std::nullopt;
}

}  // namespace hangtime::detail::progress
