// What a search makes of a level's things.
#include <algorithm>
#include <bit>

#include "analysis/search/search.hpp"

namespace hangtime::detail::search {
namespace {

/// Tiles from the body within which a crumbling block counts as underfoot.
constexpr double underfoot_margin = 0.5;
constexpr double timer_bin_seconds = 0.25;
/// Tiles from the body within which a strike may meet an actor.
constexpr double strike_margin = 3;
/// Tiles. An actor that the hero waits for is followed in such steps until it is near.
constexpr double distant_actor_cell = 4;

/// For each actor, where the hero is within a flight of its beat.
std::vector<Box> find_patrols(const Adventure& game, AdventureState state) {
    std::vector<Box> patrols;
    for (const Actor& actor : state.actors) patrols.push_back(actor.body.bounds());
    for (Ticks tick = 0; tick < game.rules().ticks(clock_horizon_seconds); ++tick) {
        game.step(state, Input{});
        for (std::size_t i = 0; i < patrols.size(); ++i)
            patrols[i] = patrols[i].joined(state.actors[i].body.bounds());
    }
    for (Box& patrol : patrols) patrol = within_one_flight(patrol, game.rules().tuning());
    return patrols;
}

template <class Item>
std::size_t allocated_by(const std::vector<Item>& list) {
    constexpr std::size_t overhead = 16;
    return list.capacity() > 0 ? list.capacity() * sizeof(Item) + overhead : 0;
}

}  // namespace

ThingKeys::ThingKeys(const Adventure& game, const AdventureState& start,
                     const SearchResolution& resolution, const Attention& attention)
    : things_{game.things()}, rules_{game.rules()}, resolution_{resolution}, attention_{attention} {
    expiry_helps_ = std::any_of(things_.doors.begin(), things_.doors.end(),
                                [](const Door& door) { return door.inverted; }) ||
                    std::any_of(things_.movers.begin(), things_.movers.end(),
                                [](const Mover& mover) { return mover.flag != FlagId::none; });
    heap_bytes_ = allocated_by(start.flags.lasting) + allocated_by(start.flags.timed) +
                  allocated_by(start.gates.crumbles) + allocated_by(start.gates.doorways) +
                  allocated_by(start.movers) + allocated_by(start.actors) +
                  allocated_by(start.crates.all) + allocated_by(start.crates.by_x) +
                  allocated_by(start.crates.by_y);
    if (attention.actors) patrols_ = find_patrols(game, start);
}

ThingSurvey ThingKeys::survey(const AdventureState& state, const Character& hero,
                              std::vector<double>& timers) const {
    ThingSurvey survey;
    survey.gains =
        static_cast<int>(state.flags.lasting.size()) + std::popcount(state.unlocked.bits());
    survey.progress.add(static_cast<std::int64_t>(hero.locked.bits()));
    add_flags(state.flags, survey, timers);
    add_crumbles(state.gates, hero.body.bounds(), survey, timers);
    add_crates(state.crates, hero.body.position, survey);
    add_actors(state.actors, hero, survey);
    return survey;
}

void ThingKeys::add_flags(const FlagState& flags, ThingSurvey& survey,
                          std::vector<double>& timers) const {
    for (const FlagId flag : flags.lasting) survey.progress.add(static_cast<std::int64_t>(flag));
    for (const TimedFlag& timed : flags.timed) {
        survey.progress.add(~static_cast<std::int64_t>(timed.flag));
        timers.push_back(timed.left);
        survey.longest_wait = std::max(survey.longest_wait, timed.left + 1);
        survey.merges_timers = expiry_helps_;
        if (expiry_helps_ && attention_.timers)
            survey.layout.add(timed.left * rules_.tick_seconds(), timer_bin_seconds);
    }
}

/// A bridge has too many arrangements to tell them all apart at first.
void ThingKeys::add_crumbles(const GateState& gates, const Box& body, ThingSurvey& survey,
                             std::vector<double>& timers) const {
    Ticks footing = 0;
    for (const CrumbleTimer& timer : gates.crumbles) {
        const bool underfoot =
            things_.crumbles[timer.index].bounds.touches(body.grown(underfoot_margin));
        survey.merges_timers = true;
        if (!underfoot && !attention_.timers) continue;
        survey.layout.add(2 * std::int64_t{timer.index} + (timer.gone ? 1 : 0));
        survey.longest_wait = std::max(survey.longest_wait, timer.left);
        if (underfoot && !timer.gone) footing = std::max(footing, timer.left);
    }
    if (footing > 0) timers.push_back(footing);
}

void ThingKeys::add_crates(const Crates& crates, Vec2 feet, ThingSurvey& survey) const {
    for (const Crate& crate : crates.all) {
        const bool rides = crate.body.grounded && crate.body.carried != Vec2{};
        // Where a distant ferry has taken it is a matter of time alone.
        if (rides && !within_one_flight(crate.bounds(), rules_.tuning()).contains(feet)) {
            survey.layout.add(std::int64_t{crate.body.ground.id});
        } else if (crate.broken) {
            survey.layout.add(-1);
        } else {
            survey.layout.add(crate.body.position.x, resolution_.air_cell.x);
            survey.layout.add(crate.body.position.y, resolution_.air_cell.x);
        }
        if (crate.broken || crate.velocity != Vec2{})
            survey.longest_wait = std::max(survey.longest_wait, crate.respawn_ticks + 1);
    }
}

void ThingKeys::add_actors(std::span<const Actor> actors, const Character& hero,
                           ThingSurvey& survey) const {
    const Box reach = hero.body.bounds().grown(strike_margin);
    std::int64_t health = 0;
    for (const Actor& actor : actors) {
        health += actor.health;
        survey.near_actor =
            survey.near_actor || (actor.alive() && reach.touches(actor.body.bounds()));
    }
    survey.wounds.add(health);
    if (!attention_.actors) return;

    // Of the distant ones it matters only how many are beaten.
    survey.layout.add(2 * health + (hero.invulnerable() ? 1 : 0));
    const Vec2 feet = hero.body.position;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Actor& actor = actors[i];
        if (!actor.alive()) continue;
        const bool near = within_one_flight(actor.body.bounds(), rules_.tuning()).contains(feet);
        if (!near && !(hero.body.grounded && patrols_[i].contains(feet))) continue;
        const double cell = near ? 2 * resolution_.air_cell.x : distant_actor_cell;
        survey.layout.add(static_cast<std::int64_t>(i) * 3 + actor.facing);
        survey.layout.add(actor.body.position.x, cell);
        survey.layout.add(actor.body.position.y, cell);
        if (near && actor.kind == ActorKind::hopper) {
            survey.layout.add(actor.ticks * rules_.tick_seconds(), timer_bin_seconds);
            survey.layout.add(actor.body.velocity.y > 0 ? 1 : 0);
        }
        const double speed = std::max(actor_params(rules_.tuning(), actor.kind).speed, 0.25);
        survey.longest_wait = std::max(survey.longest_wait, rules_.ticks(cell / speed));
    }
}

}  // namespace hangtime::detail::search
