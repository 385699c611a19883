// What a search makes of a level's things.
#include <algorithm>
#include <bit>
#include <utility>

#include "analysis/search/keys.hpp"

namespace hangtime::detail::search {
namespace {

/// Tiles from the body within which a crumbling block counts as underfoot.
constexpr double underfoot_margin = 0.5;
constexpr double timer_bin_seconds = 0.25;
/// Tiles. In a larger cell, a crate in a corner is the same as one that leaves room to get behind.
constexpr double max_crate_cell = 0.5;
/// Tiles from the body within which a strike may meet an actor.
constexpr double strike_margin = 3;
/// Tiles. An actor that the hero waits for is followed in such steps until it is near.
constexpr double distant_actor_cell = 4;

/// For each actor, where the hero is within a flight of its beat.
std::vector<Box> find_patrols(const Adventure& game, AdventureState state) {
    std::vector<Box> patrols;
    for (const Actor& actor : state.actors) patrols.push_back(actor.body.bounds());
    const std::uint32_t room = state.room;
    const Player entered = state.stage.players[0];
    for (Ticks tick = 0; tick < game.rules().ticks(clock_horizon_seconds) && !patrols.empty();
         ++tick) {
        // A hero who came in through the air would fall out again.
        if (game.atlas().rooms().size() > 1) {
            state.stage.players[0] = entered;
            state.hero().body.velocity = {};
        }
        game.step(state, Input{});
        if (state.room != room) break;
        for (std::size_t i = 0; i < patrols.size(); ++i)
            patrols[i] = patrols[i].joined(state.actors[i].body.bounds());
    }
    for (Box& patrol : patrols) patrol = within_one_flight(patrol, game.rules().tuning());
    return patrols;
}

template <class List>
std::size_t allocated_by(const List& list) {
    constexpr std::size_t overhead = 16;
    return list.capacity() > 0 ? list.capacity() * sizeof(list[0]) + overhead : 0;
}

template <class Room>
std::size_t allocated_by_room(const Room& room) {
    return allocated_by(room.gates.crumbles) + allocated_by(room.gates.doorways) +
           allocated_by(room.movers) + allocated_by(room.actors) + allocated_by(room.crates.all) +
           allocated_by(room.crates.by_x) + allocated_by(room.crates.by_y);
}

bool expiry_can_help(const WorldLayout::Room& room) {
    const Things& things = *room.things;
    return std::any_of(things.doors.begin(), things.doors.end(),
                       [](const Door& door) { return door.inverted; }) ||
           std::any_of(things.movers.begin(), things.movers.end(),
                       [](const Mover& mover) { return mover.flag != FlagId::none; });
}

/// Each block that never returns, from the moment that it shakes.
void add_lost_blocks(std::uint32_t room, const std::vector<Crumble>& blocks, const GateState& gates,
                     ThingSurvey& survey) {
    for (const CrumbleTimer& timer : gates.crumbles) {
        if (blocks[timer.index].returns > 0) continue;
        survey.progress.add(std::int64_t{room});
        survey.progress.add(2 * std::int64_t{timer.index} + (timer.gone ? 1 : 0));
        if (!timer.gone) survey.longest_wait = std::max(survey.longest_wait, timer.left);
    }
}

/// For those with too many patterns to tell apart: each height counts by the number of its gaps
/// and by the widest.
void add_gaps(const std::vector<Crumble>& blocks, const GateState& gates, KeyHasher& hasher) {
    std::vector<Box> gone;
    for (const CrumbleTimer& timer : gates.crumbles) {
        const Crumble& block = blocks[timer.index];
        if (timer.gone && block.returns <= 0) gone.push_back(block.bounds);
    }
    std::sort(gone.begin(), gone.end(), [](const Box& a, const Box& b) {
        return std::pair{a.max.y, a.min.x} < std::pair{b.max.y, b.min.x};
    });
    for (auto next = gone.begin(); next != gone.end();) {
        const double height = next->max.y;
        double widest = 0;
        hasher.add(height, 0.5);
        while (next != gone.end() && next->max.y == height) {
            Box gap = *next++;
            for (; next != gone.end() && next->max.y == height && next->touches(gap); ++next)
                gap = gap.joined(*next);
            widest = std::max(widest, gap.size().x);
            hasher.add(-1);
        }
        hasher.add(widest, 0.5);
    }
}

void add_pickups_elsewhere(const AdventureState& state, KeyHasher& hasher) {
    for (const TakenInRoom& taken : state.taken) {
        hasher.add(static_cast<std::int64_t>(taken.room_key) ^ taken.word);
        hasher.add(static_cast<std::int64_t>(taken.bits));
    }
    for (const RoomState& other : state.awake) {
        for (std::size_t word = 0; word < other.taken.word_count(); ++word)
            hasher.add(static_cast<std::int64_t>(other.taken.word(word)));
    }
}

}  // namespace

std::size_t heap_bytes_of(const AdventureState& state) {
    std::size_t bytes = allocated_by(state.flags.lasting) + allocated_by(state.flags.timed) +
                        allocated_by_room(state) + allocated_by(state.kept) +
                        allocated_by(state.taken) + allocated_by(state.visited);
    for (const RoomState& room : state.awake) bytes += sizeof room + allocated_by_room(room);
    for (const RoomState& room : state.kept) bytes += allocated_by_room(room);
    return bytes;
}

ThingKeys::ThingKeys(const Adventure& game, const WorldLayout& world,
                     const SearchResolution& resolution, const Attention& attention)
    : game_{game},
      world_{world},
      rules_{game.rules()},
      resolution_{resolution},
      attention_{attention},
      expiry_helps_{std::any_of(world.rooms().begin(), world.rooms().end(), expiry_can_help)} {}

ThingSurvey ThingKeys::survey(const AdventureState& state, const Character& hero,
                              std::vector<double>& timers) const {
    ThingSurvey survey;
    survey.gains =
        static_cast<int>(state.flags.lasting.size()) + std::popcount(state.unlocked.bits());
    survey.progress.add(static_cast<std::int64_t>(hero.locked.bits()));
    add_flags(state.flags, survey, timers);
    const Things& things = *world_.rooms()[state.room].things;
    add_crumbles(things, state.gates, hero.body.bounds(), survey, timers);
    // One who holds a door open has a way back, and one who has just stepped out has not.
    for (const Doorway& doorway : state.gates.doorways) {
        const Door& door = things.doors[doorway.index];
        if (state.flags.has(door.flag) == door.inverted)
            survey.layout.add(~std::int64_t{doorway.index});
    }
    add_crates(state.crates, hero.body.position, survey);
    if (attention_.actors) survey.layout.add(hero.invulnerable() ? 1 : 0);
    const auto patrols = patrols_.find(state.room);
    add_actors(state.actors, patrols != patrols_.end() ? patrols->second : std::span<const Box>{},
               hero.body, survey);
    if (world_.rooms().size() > 1) add_other_rooms(state, hero.body, survey, timers);
    return survey;
}

void ThingKeys::add_losses(const AdventureState& state, bool merges_gaps,
                           ThingSurvey& survey) const {
    const auto add = [&](std::uint32_t room, const GateState& gates) {
        const std::vector<Crumble>& blocks = world_.rooms()[room].things->crumbles;
        if (merges_gaps)
            add_gaps(blocks, gates, survey.progress);
        else
            add_lost_blocks(room, blocks, gates, survey);
    };
    add(state.room, state.gates);
    for (const RoomState& other : state.awake) add(other.room, other.gates);
    for (const RoomState& other : state.kept) {
        if (other.room != state.room && state.awake.find(other.room) == nullptr)
            add(other.room, other.gates);
    }
}

void ThingKeys::enter(const AdventureState& state) {
    if (attention_.actors) patrols_[state.room] = find_patrols(game_, state);
}

/// Those that run beside the current one, and those that stay as they were left.
void ThingKeys::add_other_rooms(const AdventureState& state, const Body& hero, ThingSurvey& survey,
                                std::vector<double>& timers) const {
    // An ability counts even in a room whose `moves` lock it.
    survey.progress.add(static_cast<std::int64_t>(state.unlocked.bits()));
    if (attention_.pickups) add_pickups_elsewhere(state, survey.progress);
    const auto add = [&](const RoomState& other, ThingSurvey& to) {
        const WorldLayout::Room& room = world_.rooms()[other.room];
        Body body = hero;
        body.position += world_.rooms()[state.room].origin() - room.origin();
        add_crumbles(*room.things, other.gates, body.bounds(), to, timers);
        add_crates(other.crates, body.position, to);
        add_actors(other.actors, {}, body, to);
    };
    for (const RoomState& other : state.awake) add(other, survey);
    for (const RoomState& other : state.kept) {
        if (other.room == state.room || state.awake.find(other.room) != nullptr) continue;
        // Nothing there is worth waiting for.
        ThingSurvey asleep;
        add(other, asleep);
        for (const MoverClock& clock : other.movers)
            asleep.layout.add(clock.seconds, timer_bin_seconds);
        if (asleep.layout.value != KeyHasher{}.value) survey.layout.join(asleep.layout);
        survey.merges_timers = survey.merges_timers || asleep.merges_timers;
    }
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
void ThingKeys::add_crumbles(const Things& things, const GateState& gates, const Box& body,
                             ThingSurvey& survey, std::vector<double>& timers) const {
    Ticks footing = 0;
    for (const CrumbleTimer& timer : gates.crumbles) {
        const bool underfoot =
            things.crumbles[timer.index].bounds.touches(body.grown(underfoot_margin));
        survey.merges_timers = true;
        if (!underfoot && !attention_.timers) continue;
        survey.layout.add(2 * std::int64_t{timer.index} + (timer.gone ? 1 : 0));
        survey.longest_wait = std::max(survey.longest_wait, timer.left);
        if (underfoot && !timer.gone) footing = std::max(footing, timer.left);
    }
    if (footing > 0) timers.push_back(footing);
}

void ThingKeys::add_crates(const Crates& crates, Vec2 feet, ThingSurvey& survey) const {
    const double cell = std::min(4 * resolution_.ground_cell, max_crate_cell);
    for (const Crate& crate : crates.all) {
        const bool rides = crate.body.grounded && crate.body.carried != Vec2{};
        // Where a distant ferry has taken it is a matter of time alone.
        if (rides && !within_one_flight(crate.bounds(), rules_.tuning()).contains(feet)) {
            survey.layout.add(std::int64_t{crate.body.ground.id});
        } else if (crate.broken) {
            survey.layout.add(-1);
        } else {
            survey.layout.add(crate.body.position.x, cell);
            survey.layout.add(crate.body.position.y, cell);
        }
        if (crate.broken || crate.velocity != Vec2{})
            survey.longest_wait = std::max(survey.longest_wait, crate.respawn_ticks + 1);
    }
}

void ThingKeys::add_actors(std::span<const Actor> actors, std::span<const Box> patrols,
                           const Body& hero, ThingSurvey& survey) const {
    Box reach = hero.bounds().grown(strike_margin);
    // Until enemies are told apart, a strike matters only for the bounce off one that is beneath.
    if (!attention_.actors) {
        const Box feet{hero.feet(), hero.feet()};
        reach = feet.grown(strike_margin / 3).swept({0, -strike_margin * hero.up()});
    }
    std::int64_t health = 0;
    for (const Actor& actor : actors) {
        health += actor.health;
        survey.near_actor =
            survey.near_actor || (actor.alive() && reach.touches(actor.body.bounds()));
    }
    if (!attention_.actors || actors.empty()) return;
    survey.wounds.add(health);

    // Of the distant ones it matters only how many are beaten.
    survey.layout.add(health);
    const Vec2 feet = hero.position;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Actor& actor = actors[i];
        if (!actor.alive()) continue;
        const bool near = within_one_flight(actor.body.bounds(), rules_.tuning()).contains(feet);
        if (!near && !(hero.grounded && i < patrols.size() && patrols[i].contains(feet))) continue;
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
