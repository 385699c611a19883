// One tick of the stock game. `AdventureTick::run` gives its order.
#include <array>
#include <bit>
#include <optional>

#include <hangtime/character/combat.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/world/queries.hpp>

#include "things/crossings.hpp"
#include "things/touch.hpp"

namespace hangtime {
namespace detail {

struct AdventureTick {
    const Adventure& game;
    AdventureState& state;
    std::span<const Input> inputs;
    Events& events;
    Crossings* crossings = nullptr;  ///< Null in a lone level.

    const TunedRoom& tuned = (*game.rooms_)[state.room];
    const Stage& stage = tuned.stage;
    const Room& room = *tuned.room;
    const Border* border = crossings != nullptr ? &crossings->border() : nullptr;
    const RopesAndWater& ropes_and_water =
        border != nullptr ? border->ropes_and_water : room.ropes_and_water;
    int tick_rate = stage.rules().tick_rate();

    void run() const;

private:
    class CratePushers;
    class SolidPlayers;
    class PortalMouths;
    /// The box of each player who is in play.
    using Boxes = std::array<std::optional<Box>, StageState::max_players>;

    /// A portal that a player came into, `when` of the way through the tick.
    struct Passage {
        std::uint32_t room = 0;
        std::uint32_t portal = 0;
        double when = 1;
        Destination to{};
    };

    template <class Part>
    void in_awake_rooms(const Part& part) const;
    void move_things(FlagState& timed) const;
    void meet_things() const;
    void recall_movers() const;
    void move_crates() const;
    void step_players() const;
    void step_player(std::size_t player, const World& world) const;
    void meet_hazards() const;
    Box unchanged_area() const;
    void step_actors() const;
    void occupy_gates() const;
    void press_switches() const;
    void award_prizes(const TakenPickups& before) const;
    void award_prize(std::uint32_t pickup) const;
    TakenPickups taken_before_events() const;
    std::size_t taker_of(std::uint32_t pickup) const;
    Boxes boxes() const;
    void use_portals(const Boxes& before) const;
    bool has_portals() const {
        return !room.portals.empty() || (!state.awake.empty() && others_may_have_portals());
    }
    bool others_may_have_portals() const;
    Passage first_passage(const Character& one, const Box& before) const;
    void find_passage(const Character& one, const Box& before, std::uint32_t in_room,
                      Passage& first) const;
    bool is_clear(const Character& one, const Destination& to) const;
    void teleport(std::size_t player, const Passage& passage) const;
    void turn_gravity() const;

    /// The same tick, for whichever room is now the current one.
    AdventureTick here() const { return {game, state, inputs, events, crossings}; }
    AdventureView view() const { return {*game.rooms_, tuned, border, state}; }
    /// Actors and crates stay in their room.
    AdventureView fenced_view() const {
        AdventureView fenced = view();
        fenced.fenced_ = true;
        return fenced;
    }
    std::size_t players() const { return state.stage.players.size(); }
    Character& hero(std::size_t player) const { return state.stage.players[player].character; }
    bool alive(std::size_t player) const { return state.stage.players[player].alive(); }
    bool playing(std::size_t player) const {
        return alive(player) && !state.stage.players[player].finished;
    }
    Input input(std::size_t player) const {
        return player < inputs.size() ? inputs[player] : Input{};
    }
    /// How far a character, an actor or a crate has moved in this tick.
    template <class Moving>
    static Vec2 path_of(const Moving& one) {
        return one.body.position - one.previous_position;
    }
    EventRecord event_of(std::size_t player, Event type = {}, std::uint32_t id = 0) const {
        return {
            type, static_cast<std::uint8_t>(player), state.stage.tick, hero(player).body.feet(), 0,
            id};
    }
};

/// Has each of the other rooms that are awake take a part of the tick, as the current room.
template <class Part>
void AdventureTick::in_awake_rooms(const Part& part) const {
    if (!state.awake.empty()) crossings->visit_awake([&] { part(here()); });
}

void AdventureTick::run() const {
    TakenPickups taken_before;
    if (!room.prize_pickups.empty()) copy_used(taken_before, state.stage.taken);
    const Boxes boxes_before = boxes();

    // The level moves. Flags are the whole world's, so their timers run once.
    ++state.stage.tick;
    move_things(state.flags);
    in_awake_rooms([](const AdventureTick& other) {
        FlagState none;
        other.move_things(none);
    });

    // Players move in it, and meet what is there.
    step_players();
    if (crossings != nullptr && !events.empty()) crossings->credit_events();
    meet_things();
    in_awake_rooms([](const AdventureTick& other) { other.meet_things(); });

    // They act on it. Every doorway has been noted before any flag can close a door.
    press_switches();
    award_prizes(taken_before);
    in_awake_rooms([](const AdventureTick& other) {
        other.press_switches();
        if (!other.room.prize_pickups.empty()) other.award_prizes(other.taken_before_events());
    });

    // Where a player has come to acts on it.
    use_portals(boxes_before);
    if (border == nullptr || border->room == state.room)
        turn_gravity();
    else
        here().turn_gravity();
}

/// A crate goes before those who push or ride it.
void AdventureTick::move_things(FlagState& timed) const {
    recall_movers();
    room.gates.advance(state.gates, timed, tick_rate, event_of(0), events);
    room.movers.advance(state.movers, state.flags, tick_rate);
    move_crates();
}

void AdventureTick::meet_things() const {
    meet_hazards();
    step_actors();
    occupy_gates();
}

/// When a player comes back and no other is in play, a lift that has left for good comes back too.
void AdventureTick::recall_movers() const {
    bool respawns = false;
    for (std::size_t player = 0; player < players(); ++player) {
        if (playing(player)) return;
        respawns = respawns || state.stage.players[player].dead_ticks == 1;
    }
    if (respawns) room.movers.recall(state.movers);
}

/// Players push crates. Actors only stop them.
class AdventureTick::CratePushers final : public Pushers {
public:
    explicit CratePushers(const AdventureTick& tick) : actors_{tick.state.actors} {
        for (std::size_t player = 0; player < tick.players(); ++player) {
            if (!tick.alive(player)) continue;
            players_.push(Pusher::from(tick.hero(player), tick.stage.rules(),
                                       tick.playing(player) ? tick.input(player) : Input{}));
        }
    }

    std::size_t size() const override { return players_.size() + actors_.size(); }
    Pusher operator[](std::size_t index) const override {
        if (index < players_.size()) return players_[index];
        Actor& actor = actors_[index - players_.size()];
        return {actor.phase == Actor::Phase::gone ? nullptr : &actor.body};
    }

private:
    FixedList<Pusher, StageState::max_players> players_;
    std::span<Actor> actors_;
};

void AdventureTick::move_crates() const {
    if (state.crates.empty()) return;
    AdventureView level = fenced_view();
    level.crates_ = nullptr;
    step_crates(state.crates, game.crate_rules_, level, CratePushers{*this}, &room.wake_zones);
}

/// One that has finished blocks nobody, as it would keep the others from the goal.
class AdventureTick::SolidPlayers final : public Crowd {
public:
    explicit SolidPlayers(const AdventureTick& tick) : tick_{tick} {}

    std::size_t size() const override { return tick_.players(); }
    const Body* body(std::size_t player) const override {
        return tick_.playing(player) ? &tick_.hero(player).body : nullptr;
    }
    void step(std::size_t player, const World& world) override { tick_.step_player(player, world); }
    Body predict(std::size_t player, const World& world) const override {
        StageState copy;
        copy_used(copy, tick_.state.stage);
        tick_.ropes_and_water.update(copy.players[player].character, tick_.stage.rules());
        Events unused;
        tick_.stage.step_player(copy, player, tick_.input(player), world, unused);
        return copy.players[player].character.body;
    }

private:
    const AdventureTick& tick_;
};

void AdventureTick::step_players() const {
    const AdventureView world = view();
    if (room.things.solid_players && players() > 1) {
        SolidPlayers crowd{*this};
        return step_crowd(crowd, world, stage.rules().tick_seconds());
    }
    for (std::size_t player = 0; player < players(); ++player) step_player(player, world);
}

/// Ends a player's path in the first portal on it, so that it meets nothing that lies beyond.
class AdventureTick::PortalMouths final : public PathEnd {
public:
    PortalMouths(const AdventureTick& tick, const Box& before) : tick_{tick}, before_{before} {}

    void cut_path(Character& hero) const override {
        // Tiles that it goes in, so that `use_portals` finds the same one.
        constexpr double depth = 1e-3;
        const double when = tick_.first_passage(hero, before_).when;
        const Vec2 path = path_of(hero);
        const double beyond = (1 - when) * length(path) - depth;
        if (beyond > 0 && !hero.body.crushed) hero.body.position -= path * (beyond / length(path));
    }

private:
    const AdventureTick& tick_;
    Box before_;
};

void AdventureTick::step_player(std::size_t player, const World& world) const {
    if (!ropes_and_water.empty()) ropes_and_water.update(hero(player), stage.rules());
    if (crossings == nullptr && !has_portals())
        return stage.step_player(state.stage, player, input(player), world, events);
    if (!has_portals()) {
        return detail::step_player(stage, state.stage, player, input(player), world, events,
                                   crossings, nullptr);
    }
    const PortalMouths mouths{*this, hero(player).body.bounds()};
    detail::step_player(stage, state.stage, player, input(player), world, events, crossings,
                        playing(player) ? &mouths : nullptr);
}

/// Those that move. The stage has dealt with the fixed ones.
void AdventureTick::meet_hazards() const {
    if (room.movers.size() == 0) return;
    for (std::size_t player = 0; player < players(); ++player) {
        const Character& one = hero(player);
        if (playing(player) &&
            room.movers.hurts(state.movers, tick_rate, hurt_box(one, stage.rules()), path_of(one),
                              one.body.mask))
            stage.kill(state.stage, player, events);
    }
}

/// Where nothing of another room can be.
Box AdventureTick::unchanged_area() const {
    if (!state.awake.empty()) return {};
    return border != nullptr ? border->inner : room.reach;
}

/// Actors move, and meet the players and the hazards that move.
void AdventureTick::step_actors() const {
    if (state.actors.empty()) return;
    tuned.actors.step(state.actors, {state.stage.players.begin(), state.stage.players.size()},
                      inputs, fenced_view(), state.stage.tick, events, unchanged_area(),
                      state.crates.empty() ? nullptr : &state.crates);
    if (room.movers.size() == 0) return;
    for (std::uint32_t index = 0; index < state.actors.size(); ++index) {
        const Actor& actor = state.actors[index];
        if (actor.alive() && room.movers.hurts(state.movers, tick_rate, actor.body.bounds(),
                                               path_of(actor), actor.body.mask))
            Actors::defeat(state.actors, index, state.stage.tick, events);
    }
}

/// Every body holds doors open and starts crumbling blocks. No crate sleeps by either.
void AdventureTick::occupy_gates() const {
    if (room.things.doors.empty() && room.things.crumbles.empty()) return;
    const auto occupy = [&](const auto& one) {
        room.gates.occupy(state.gates, state.flags, one.body, path_of(one), tick_rate);
    };
    for (const Player& player : state.stage.players) {
        if (player.alive()) occupy(player.character);
    }
    for (const Actor& actor : state.actors) {
        if (actor.phase != Actor::Phase::gone) occupy(actor);
    }
    for (const Crate& crate : state.crates.all) {
        if (!crate.asleep && !crate.broken) occupy(crate);
    }
    // A body that lands may have left again by the end of the tick.
    for (const EventRecord& event : events) {
        const std::uint32_t crumble = event.id - Gates::first_crumble_id;
        if (event.type == Event::land && event.room == 0 && crumble < room.things.crumbles.size())
            room.gates.shake(state.gates, crumble, tick_rate);
    }
}

/// Players and crates press switches. No crate sleeps on one.
void AdventureTick::press_switches() const {
    if (room.things.switches.empty()) return;
    const auto press = [&](const auto& one, const EventRecord& like) {
        room.gates.press(state.flags, one.body.bounds(), path_of(one), tick_rate, like, events);
    };
    for (std::size_t player = 0; player < players(); ++player) {
        if (alive(player)) press(hero(player), event_of(player));
    }
    for (const Crate& crate : state.crates.all) {
        if (!crate.asleep && !crate.broken)
            press(crate, {.tick = state.stage.tick, .position = crate.body.position});
    }
}

/// Goes by what was taken, as a `pickup` event may be put off to a later tick.
void AdventureTick::award_prizes(const TakenPickups& before) const {
    if (room.prize_pickups.empty() || state.stage.taken == before) return;
    for (std::uint32_t word = 0; word < state.stage.taken.word_count(); ++word) {
        std::uint64_t fresh = state.stage.taken.word(word) & ~before.word(word);
        for (; fresh != 0; fresh &= fresh - 1)
            award_prize(word * 64 + static_cast<std::uint32_t>(std::countr_zero(fresh)));
    }
}

void AdventureTick::award_prize(std::uint32_t pickup) const {
    const auto [kind, index] = room.prizes[pickup];
    if (kind == PrizeKind::key) {
        room.gates.raise(state.flags, room.things.keys[index].flag, event_of(taker_of(pickup)),
                         events);
    } else if (kind == PrizeKind::ability) {
        const Moves moves = room.things.abilities[index].moves;
        state.unlocked = state.unlocked | moves;
        for (Player& player : state.stage.players)
            player.character.locked = player.character.locked - moves;
    }
}

/// For a room other than the current one, whose `pickup` events are never put off.
TakenPickups AdventureTick::taken_before_events() const {
    TakenPickups before;
    copy_used(before, state.stage.taken);
    for (const EventRecord& event : events) {
        if (event.type == Event::pickup && event.room == 0) before.remove(event.id);
    }
    return before;
}

std::size_t AdventureTick::taker_of(std::uint32_t pickup) const {
    for (const EventRecord& event : events) {
        if (event.type == Event::pickup && event.room == 0 && event.id == pickup)
            return event.actor;
    }
    return state.stage.unreported.actor < players() ? state.stage.unreported.actor : 0;
}

AdventureTick::Boxes AdventureTick::boxes() const {
    Boxes all;
    for (std::size_t player = 0; player < players(); ++player) {
        if (playing(player)) all[player] = hero(player).body.bounds();
    }
    return all;
}

/// A portal to another room takes every player along.
void AdventureTick::use_portals(const Boxes& before) const {
    if (!has_portals()) return;
    const std::uint32_t current = state.room;
    for (std::size_t player = 0; player < players() && state.room == current; ++player) {
        const std::optional<Box>& box = before[player];
        if (!box || !playing(player)) continue;
        const Passage first = first_passage(hero(player), *box);
        if (first.when < 1) teleport(player, first);
    }
}

/// Of the rooms that are awake, the border knows only those that touch this one.
bool AdventureTick::others_may_have_portals() const {
    return border == nullptr || border->near_portals ||
           std::any_of(state.awake.begin(), state.awake.end(),
                       [&](const RoomState& other) { return !border->adjoins(other.room); });
}

/// The first portal on its path that it was not in before, and whose exit is clear. So one that it
/// was put in, by another portal or a respawn, must be left first.
AdventureTick::Passage AdventureTick::first_passage(const Character& one, const Box& before) const {
    Passage first;
    find_passage(one, before, state.room, first);
    for (const RoomState& other : state.awake) find_passage(one, before, other.room, first);
    return first;
}

void AdventureTick::find_passage(const Character& one, const Box& before, std::uint32_t in_room,
                                 Passage& first) const {
    const Room& owner = *(*game.rooms_)[in_room].room;
    if (owner.portals.empty()) return;
    const Vec2 shift = in_room == state.room ? Vec2{} : game.atlas().offset(in_room, state.room);
    const Vec2 path = path_of(one);
    const Box box = one.body.bounds().moved(shift - path).grown(-touch_margin);
    const Box was = before.moved(shift).grown(-touch_margin);
    owner.portals.each(box.swept(path), [&](std::uint32_t index) {
        const Box& portal = owner.things.portals[index].bounds;
        const std::optional<double> when = first_overlap(box, path, portal);
        if (!when || *when >= first.when || was.overlaps(portal)) return;
        const std::optional<Destination> to = game.rooms_->destination(in_room, index);
        if (to && is_clear(one, *to)) first = {in_room, index, *when, *to};
    });
}

/// Whether a character could arrive there now. An exit that is drawn in the tiles is moved out of
/// them, as a spawn is. Anything else may nudge the body, but not push it off that place: it could
/// come out beyond a wall.
bool AdventureTick::is_clear(const Character& one, const Destination& to) const {
    const TunedRoom& there = (*game.rooms_)[to.room];
    AdventureView world{*game.rooms_, there, nullptr, state};
    if (to.room != state.room) {
        const RoomState& things = crossings->things_in(to.room);
        world.gates_ = &things.gates;
        world.movers_ = &things.movers;
        world.crates_ = things.crates.empty() ? nullptr : &things.crates;
    }
    const auto arrival = [&](const World& in) {
        Character trial = one;
        trial.teleport(to.feet);
        settle(trial, stage.rules(), in);
        return trial.body.bounds().grown(-touch_margin);
    };
    const Box among_tiles = arrival(there.stage.level().tiles);
    const Box among_things = arrival(world);
    return among_things.overlaps(among_tiles) &&
           !overlaps(world, among_things, {.mask = one.body.mask});
}

void AdventureTick::teleport(std::size_t player, const Passage& passage) const {
    const bool leaves = passage.to.room != state.room;
    if (leaves) crossings->jump_to(passage.to.room, player);
    const AdventureTick there = here();
    hero(player).teleport(passage.to.feet);
    settle(hero(player), stage.rules(), there.view());
    there.room.gates.occupy(state.gates, state.flags, hero(player).body, {}, tick_rate);
    EventRecord event = event_of(player, Event::portal, passage.portal);
    event.room = static_cast<std::uint16_t>(passage.room ^ state.room);
    events.push(event);
    if (leaves) crossings->gather_at(player);
}

/// In a level with no flip zones, a flip is left to the game.
void AdventureTick::turn_gravity() const {
    const FlipZones& flips = border != nullptr ? border->flips : room.flips;
    if (flips.empty()) return;
    for (std::size_t player = 0; player < players(); ++player) {
        if (!alive(player)) continue;
        std::optional<EventRecord> event = flips.update(hero(player), stage.rules());
        if (!event) continue;
        event->actor = static_cast<std::uint8_t>(player);
        event->tick = state.stage.tick;
        events.push(*event);
    }
}

}  // namespace detail

Events Adventure::step(State& state, std::span<const Input> inputs) const {
    Events events;
    if (rooms_->is_lone()) {
        detail::AdventureTick{*this, state, inputs, events}.run();
        return events;
    }
    detail::Crossings crossings{*rooms_, state, events};
    crossings.begin();
    detail::AdventureTick{*this, state, inputs, events, &crossings}.run();
    crossings.finish();
    return events;
}

}  // namespace hangtime
