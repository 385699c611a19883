// One tick of the stock game. `AdventureTick::run` gives its order.
#include <array>
#include <optional>

#include <hangtime/character/combat.hpp>
#include <hangtime/things/adventure.hpp>

#include "things/room.hpp"
#include "things/touch.hpp"

namespace hangtime {
namespace detail {

struct AdventureTick {
    const Adventure& game;
    AdventureState& state;
    std::span<const Input> inputs;
    Events& events;

    const Stage& stage = game.stage_;
    const Room& room = *game.room_;
    int tick_rate = stage.rules().tick_rate();

    void run() const;

private:
    class CratePushers;
    class SolidPlayers;
    /// The box of each player who is in play.
    using Boxes = std::array<std::optional<Box>, StageState::max_players>;

    void recall_movers() const;
    void move_crates() const;
    void step_players() const;
    void step_player(std::size_t player, const World& world) const;
    void meet_hazards() const;
    void step_actors() const;
    void occupy_gates() const;
    void press_switches() const;
    void award_prizes(const TakenPickups& before) const;
    std::size_t taker_of(std::uint32_t pickup) const;
    Boxes boxes() const;
    void use_portals(const Boxes& before) const;
    std::optional<std::uint32_t> portal_entered(std::size_t player, const Box& before) const;
    void turn_gravity() const;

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

void AdventureTick::run() const {
    const TakenPickups taken_before = state.stage.taken;
    const Boxes boxes_before = boxes();

    // The level moves.
    ++state.stage.tick;
    recall_movers();
    room.gates.advance(state.gates, state.flags, tick_rate, event_of(0), events);
    room.movers.advance(state.movers, state.flags, tick_rate);

    // Bodies move in it, and meet what hurts. A crate goes before those who push or ride it.
    move_crates();
    step_players();
    meet_hazards();
    step_actors();

    // They act on the level. Doorways are noted before any flag can close a door.
    occupy_gates();
    press_switches();
    award_prizes(taken_before);

    // Where a player has come to acts on it.
    use_portals(boxes_before);
    turn_gravity();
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
    AdventureView level = game.world(state);
    level.with_crates_ = false;
    step_crates(state.crates, game.crate_rules_, level, CratePushers{*this}, &room.restless);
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
        tick_.room.surroundings.tell(copy.players[player].character, tick_.stage.rules());
        Events unused;
        tick_.stage.step_player(copy, player, tick_.input(player), world, unused);
        return copy.players[player].character.body;
    }

private:
    const AdventureTick& tick_;
};

void AdventureTick::step_players() const {
    const AdventureView world = game.world(state);
    if (room.things.solid_players && players() > 1) {
        SolidPlayers crowd{*this};
        return step_crowd(crowd, world, stage.rules().tick_seconds());
    }
    for (std::size_t player = 0; player < players(); ++player) step_player(player, world);
}

void AdventureTick::step_player(std::size_t player, const World& world) const {
    if (!room.surroundings.empty()) room.surroundings.tell(hero(player), stage.rules());
    stage.step_player(state.stage, player, input(player), world, events);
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

/// Actors move, and meet the players and the hazards that move.
void AdventureTick::step_actors() const {
    if (state.actors.empty()) return;
    game.actors_.step(state.actors, state.stage.players, inputs, game.world(state),
                      state.stage.tick, events);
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
        if (event.type == Event::land && crumble < room.things.crumbles.size())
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
    for (const std::uint32_t pickup : room.prize_pickups) {
        if (before.has(pickup) || !state.stage.taken.has(pickup)) continue;
        const auto [kind, index] = room.prizes[pickup];
        if (kind == PrizeKind::key) {
            room.gates.raise(state.flags, room.things.keys[index].flag, event_of(taker_of(pickup)),
                             events);
        } else {
            const Moves moves = room.things.abilities[index].moves;
            state.unlocked = state.unlocked | moves;
            for (Player& player : state.stage.players)
                player.character.locked = player.character.locked - moves;
        }
    }
}

std::size_t AdventureTick::taker_of(std::uint32_t pickup) const {
    for (const EventRecord& event : events) {
        if (event.type == Event::pickup && event.id == pickup) return event.actor;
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

void AdventureTick::use_portals(const Boxes& before) const {
    if (room.portals.empty()) return;
    for (std::size_t player = 0; player < players(); ++player) {
        const std::optional<Box>& box = before[player];
        if (!box || !playing(player)) continue;
        const std::optional<std::uint32_t> portal = portal_entered(player, *box);
        if (!portal) continue;
        hero(player).teleport(room.things.portals[*portal].to);
        settle(hero(player), stage.rules(), game.world(state));
        room.gates.occupy(state.gates, state.flags, hero(player).body, {}, tick_rate);
        events.push(event_of(player, Event::portal, *portal));
    }
}

/// The first on its path that it was not in before. So one that it was put in, by another portal or
/// a respawn, must be left first.
std::optional<std::uint32_t> AdventureTick::portal_entered(std::size_t player,
                                                           const Box& before) const {
    const Vec2 path = path_of(hero(player));
    const Box box = hero(player).body.bounds().moved(-path).grown(-touch_margin);
    std::optional<std::uint32_t> first;
    double soonest = 1;
    room.portals.each(box.swept(path), [&](std::uint32_t index) {
        const Box& portal = room.things.portals[index].bounds;
        const std::optional<double> when = first_overlap(box, path, portal);
        if (!when || *when >= soonest || before.grown(-touch_margin).overlaps(portal)) return;
        first = index;
        soonest = *when;
    });
    return first;
}

/// In a level with no flip zones, a flip is left to the game.
void AdventureTick::turn_gravity() const {
    if (room.flips.empty()) return;
    for (std::size_t player = 0; player < players(); ++player) {
        if (!alive(player)) continue;
        std::optional<EventRecord> event = room.flips.update(hero(player), stage.rules());
        if (!event) continue;
        event->actor = static_cast<std::uint8_t>(player);
        event->tick = state.stage.tick;
        events.push(*event);
    }
}

}  // namespace detail

Events Adventure::step(State& state, std::span<const Input> inputs) const {
    Events events;
    detail::AdventureTick{*this, state, inputs, events}.run();
    return events;
}

}  // namespace hangtime
