#include "analysis/difficulty/route_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/analysis/world_layout.hpp>

#include "analysis/difficulty/gains.hpp"
#include "analysis/difficulty/jump_planner.hpp"
#include "analysis/difficulty/timed_flight.hpp"
#include "analysis/search/search.hpp"

namespace hangtime::difficulty {
namespace {

/// The share of its run speed and dash distance that a weakened game keeps.
constexpr double weaker_share = 0.8;
/// With more risk for each press than these, a landing is left out, and a way round is searched
/// for.
constexpr double shortcut_risk = 0.003;
constexpr double detour_risk = 0.015;
constexpr std::size_t detour_states = 1'500;
/// For a leg that nothing else makes.
constexpr std::size_t rescue_states = 30'000;
/// Tiles before a high landing from which a shortcut to it takes off.
constexpr double near_take_off = 4;
constexpr std::size_t most_legs_walked = 6;
constexpr std::size_t most_stretches_undone = 8;

/// A part of the route that is being built.
struct Stretch {
    ControlList controls{};
    double risk = 0;
    PlayState end{};
    std::size_t next = 0;  ///< The first of the guide's legs that is still to make.
};

void append(ControlList& list, const ControlList& more) {
    list.insert(list.end(), more.begin(), more.end());
}

void keep_better(std::optional<Stretch>& best, std::optional<Stretch> other) {
    if (other && (!best || other->risk < best->risk)) best = std::move(other);
}

bool exceeds(const std::optional<Stretch>& stretch, double risk) {
    return !stretch || risk_per_press(stretch->risk, stretch->controls) > risk;
}

/// What the builders of one route share.
struct Workshop {
    const AnyGame& game;
    Result<AnyGame> weaker;
    const SearchOptions& options;
    PlayCache& cache;

    bool is_stopped() const { return options.keep_going && !options.keep_going(0); }
};

/// Follows a guide's legs. With `Searches`, it also looks for other ways, and follows those.
template <bool Searches>
class RouteBuilder {
public:
    RouteBuilder(const Workshop& shop, const Playthrough& guide, std::vector<Flight> legs,
                 const PlayState& start)
        : shop_{shop}, game_{shop.game}, guide_{guide}, legs_{std::move(legs)} {
        route_.push_back({.end = start});
    }

    std::optional<Stretch> build() {
        while (route_.back().next < legs_.size() && !route_.back().end.player.finished) {
            if (shop_.is_stopped() || !(walk_on() || jump_on() || rescue())) return std::nullopt;
        }
        Stretch whole{.end = route_.back().end};
        for (const Stretch& stretch : route_) {
            append(whole.controls, stretch.controls);
            whole.risk += stretch.risk;
        }
        return whole;
    }

private:
    /// Plays a plan in the full game, and then walks on. With nothing to gain it walks only as far
    /// as the last drop, since the next run-up may start anywhere on that ground.
    std::optional<Stretch> played(const PlayState& start, Plan plan, std::size_t index) const {
        const Flight& leg = legs_[index];
        Stretch made{std::move(plan.controls), plan.risk, start, index + 1};
        std::size_t taken = 0;
        while (taken < made.controls.size() && !made.end.player.finished) {
            made.end.step(game_, made.controls[taken++]);
            if (!made.end.player.alive() && !leg.dies) return std::nullopt;
        }
        made.controls.resize(taken);
        const std::optional<ControlList> walk = walk_to(game_, made.end, leg);
        if (!walk) return std::nullopt;
        PlayState now = made.end;
        std::size_t needed = 0;
        for (std::size_t i = 0; i < walk->size(); ++i) {
            const Body before = now.body();
            const Vec2 feet = now.feet();
            now.step(game_, (*walk)[i]);
            if (before.grounded && !is_teleport(feet, now.feet()) &&
                platform_under(before) == platform_under(now.body()) &&
                !(i + 1 == walk->size() && (now.player.finished || !leg.gains.empty())))
                continue;
            needed = i + 1;
            made.end = now;
        }
        made.controls.insert(made.controls.end(), walk->begin(),
                             walk->begin() + static_cast<std::ptrdiff_t>(needed));
        return made;
    }

    /// Whether the legs from `first` and before `last` may be left out.
    bool can_skip(std::size_t first, std::size_t last) const {
        for (std::size_t i = first; i < last && last < legs_.size(); ++i) {
            if (!legs_[i].gains.empty()) return false;
        }
        return last < legs_.size();
    }

    bool walk_on() {
        const Stretch& from = route_.back();
        for (std::size_t last = from.next + most_legs_walked; last-- > from.next;) {
            if (!can_skip(from.next, last)) continue;
            if (std::optional<Stretch> walked = played(from.end, {}, last)) {
                route_.push_back(std::move(*walked));
                return true;
            }
        }
        return false;
    }

    /// One planned jump that takes off near `from` and makes a leg.
    std::optional<Stretch> jumped(const PlayState& start, Vec2 from, std::size_t index,
                                  Care care) const {
        Flight leg = legs_[index];
        leg.from = from;
        const Ticks press = leg.presses.empty() ? leg.first : leg.presses[0];
        const ControlList original =
            care == Care::thorough ? guide_.between(press - 1, leg.last) : ControlList{};
        const Moves avoided = shop_.options.avoided;
        const PlayState now = untimed(game_, start, leg);
        std::optional<Plan> plan = shop_.cache.answer(
            game_, now, Digest{}.add(Asked::jump, untimed(leg), original, avoided, care),
            [&] { return plan_jump(game_, now, leg, original, avoided, care); });
        return plan ? played(start, std::move(*plan), index) : std::nullopt;
    }

    /// The same without the landings between, from where the first takes off or else from below the
    /// last: a search often goes over a wall that a person would walk under.
    std::optional<Stretch> shortcut(const PlayState& start, std::size_t first,
                                    std::size_t last) const {
        const Vec2 from = legs_[first].from;
        std::optional<Stretch> best = jumped(start, from, last, Care::quick);
        const Vec2 way = legs_[last].to - from;
        if (exceeds(best, shortcut_risk) && way.y > 0 && std::abs(way.x) > 2 * near_take_off) {
            const Vec2 below = from + Vec2{way.x - std::copysign(near_take_off, way.x), 0};
            keep_better(best, jumped(start, below, last, Care::quick));
        }
        return best;
    }

    /// The guide's own controls for a leg, which may work from here too.
    std::optional<Stretch> copied(const PlayState& start, std::size_t index) const {
        const Flight& leg = legs_[index];
        const Ticks after = index > 0 ? std::min(legs_[index - 1].last, leg.first - 1) : 0;
        const Ticks press = leg.presses.empty() ? leg.first : leg.presses[0];
        TimedFlight timed{game_, start, guide_.between(after, leg.last), press - 1 - after, leg};
        if (!timed.works(std::vector<Ticks>(timed.presses().size()))) return std::nullopt;
        timed.drop_presses();
        const double risk = timed.center();
        return played(start, {timed.controls(), risk}, index);
    }

    bool jump_on() {
        const std::size_t next = route_.back().next;
        const PlayState& start = route_.back().end;
        std::optional<Stretch> best = jumped(start, legs_[next].from, next, Care::thorough);
        if (exceeds(best, shortcut_risk) && can_skip(next, next + 1))
            keep_better(best, shortcut(start, next, next + 1));
        if (!best) best = copied(start, next);
        if constexpr (Searches) {
            if (exceeds(best, detour_risk) && shop_.weaker)
                keep_better(best, detour(*shop_.weaker, start, next, detour_states));
            if (!best) best = detour(game_, start, next, rescue_states);
        }
        if (exceeds(best, shortcut_risk) && redo_last_jump(best)) return true;
        if (best) route_.push_back(std::move(*best));
        return best.has_value();
    }

    /// The last landing may be an awkward one to go on from, so this tries to do without it.
    bool redo_last_jump(const std::optional<Stretch>& onward) {
        const std::size_t next = route_.back().next;
        if (route_.size() < 2) return false;
        const Stretch& from = route_[route_.size() - 2];
        if (!can_skip(from.next, next)) return false;
        std::optional<Stretch> best = shortcut(from.end, from.next, next);
        if constexpr (Searches) {
            if (exceeds(best, detour_risk) && exceeds(onward, detour_risk) && shop_.weaker)
                keep_better(best, detour(*shop_.weaker, from.end, next, detour_states));
        }
        if (!best || (onward && best->risk >= route_.back().risk + onward->risk)) return false;
        route_.back() = std::move(*best);
        return true;
    }

    /// Searches past the next leg, and then from ever further back, as when a timed door has shut.
    bool rescue() {
        if constexpr (Searches) {
            const std::size_t next = route_.back().next;
            for (std::size_t undone = 0; undone <= most_stretches_undone;
                 undone = std::max<std::size_t>(2 * undone, 1)) {
                const std::size_t kept = route_.size() - std::min(undone, route_.size() - 1);
                const Stretch& from = route_[kept - 1];
                const std::size_t last = undone == 0 ? next + 1 : next;
                if (undone == 0 && !can_skip(next, last)) continue;
                std::optional<Stretch> way =
                    detour(game_, from.end, last, rescue_states, lasting_gains(from.next, last));
                if (way) {
                    route_.resize(kept);
                    route_.push_back(std::move(*way));
                    return true;
                }
                if (kept == 1 && undone > 0) break;
            }
        }
        return false;
    }

    /// Those of the legs from `first` and before `last` that are never lost again.
    std::vector<Gain> lasting_gains(std::size_t first, std::size_t last) const {
        std::vector<Gain> gains;
        for (std::size_t i = first; i < last; ++i) {
            for (const Gain& gain : legs_[i].gains) {
                std::erase_if(gains, [&](const Gain& older) {
                    return older.kind == gain.kind && older.id == gain.id;
                });
                if (gain.kind != Gain::Kind::timed_flag && gain.kind != Gain::Kind::running_field)
                    gains.push_back(gain);
            }
        }
        return gains;
    }

    /// Searches `searched` for a way to make a leg, and follows what it finds.
    std::optional<Stretch> detour(const AnyGame& searched, const PlayState& start,
                                  std::size_t index, std::size_t max_states,
                                  std::vector<Gain> more = {}) const {
        Flight leg = legs_[index];
        leg.gains.insert(leg.gains.end(), more.begin(), more.end());
        const Digest question = Digest{}.add(Asked::detour, untimed(leg), max_states,
                                             shop_.options.avoided, &searched == &game_);
        const PlayState now = untimed(game_, start, leg);
        std::optional<Plan> plan = shop_.cache.answer(
            game_, now, question, [&] { return plan_detour(searched, now, leg, max_states); });
        return plan ? played(start, std::move(*plan), index) : std::nullopt;
    }

    std::optional<Plan> plan_detour(const AnyGame& searched, const PlayState& start,
                                    const Flight& leg, std::size_t max_states) const {
        // A search starts with nothing held.
        ControlList controls((start.held - Buttons{Button::left, Button::right}).any() ? 1 : 0);
        PlayState released = start;
        for (const Controls& none : controls) released.step(searched, none);
        SearchOptions options = shop_.options;
        options.max_states = std::min(options.max_states, max_states);
        const auto arrived = [&](const AnyState& state) {
            const std::size_t room = searched->room(state.get());
            return leg.ended_at(searched->hero(state.get(), 0).body, room,
                                room_origin(searched, room)) &&
                   leg.has_gains(searched, state.get());
        };
        constexpr auto effort = detail::search::Effort::rating;
        const SearchResult found = search_with(
            effort, searched, searched.copy_of(released.state(game_).get()), options,
            {.place = leg.to, .arrived_in_game = arrived}, shop_.cache.watched({}, effort));
        if (found.verdict != RouteVerdict::beatable) return std::nullopt;
        append(controls, to_control_list(found.witness));
        if (controls.empty()) return std::nullopt;

        const Playthrough way{searched, start, controls};
        const auto is_same = [&](const Flight& flight) {
            return flight.presses.empty() || length(flight.from - leg.from) < near_take_off / 2;
        };
        if (&searched != &game_ && std::all_of(way.flights.begin(), way.flights.end(), is_same))
            return std::nullopt;
        const std::vector<Flight> legs = legs_of(way, leg.gains);
        std::optional<Stretch> made = followed(way, legs, leg, start);
        if (made) return Plan{std::move(made->controls), made->risk};
        if (&searched != &game_) return std::nullopt;
        double risk = 0;
        for (const Flight& flight : legs)
            risk += TimedFlight::of(way, flight, game_.rules().ticks(0.25)).risk();
        return Plan{way.controls, risk};
    }

    std::optional<Stretch> followed(const Playthrough& way, std::vector<Flight> legs, Flight end,
                                    const PlayState& start) const {
        end.first = end.last = way.length();
        end.from = way.path[way.path.size() - 2];
        end.presses.clear();
        legs.push_back(std::move(end));
        return RouteBuilder<false>{shop_, way, std::move(legs), start}.build();
    }

    const Workshop& shop_;
    const AnyGame& game_;
    const Playthrough& guide_;
    std::vector<Flight> legs_;
    std::vector<Stretch> route_;  ///< The first is only the start.
};

}  // namespace

Result<AnyGame> weakened(const AnyGame& game) {
    Tuning tuning = game.rules().tuning();
    tuning.run.max_speed *= weaker_share;
    tuning.dash.distance *= weaker_share;
    tuning.jump.coyote_time = 0;
    return game.retuned(tuning, game.rules().tick_rate());
}

std::optional<Script> route_following(const Playthrough& guide, const AnyGame& game,
                                      const SearchOptions& options, PlayCache& cache) {
    const Workshop shop{game, weakened(game), options, cache};
    const std::optional<Stretch> route =
        RouteBuilder<true>{shop, guide, legs_of(guide), PlayState::at_start(game)}.build();
    if (!route || !route->end.player.finished) return std::nullopt;
    return to_script(route->controls);
}

}  // namespace hangtime::difficulty
