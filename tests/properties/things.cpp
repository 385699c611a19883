// Claims about the stock game, with things of every kind and up to three players, and
// across rooms.
#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <utility>

#include <hangtime/stage/recording.hpp>

#include "properties/claims.hpp"
#include "properties/oracle.hpp"
#include "support/allocations.hpp"

namespace hangtime::test {
namespace {

/// Tiles by which a body may be in a solid.
constexpr double thing_tolerance = 1e-5;

/// Each player has the case's inputs, from another point in them.
struct Party {
    Party(const RandomCase& made, Adventure played)
        : game{std::move(played)},
          players{1 + made.setup / 2 % 3},
          script{made.inputs(game.rules().tick_rate())} {
        constexpr std::size_t most_ticks = 2000;
        script.resize(std::clamp<std::size_t>(script.size(), 2, most_ticks));
    }

    std::array<Input, StageState::max_players> inputs(Ticks tick) const {
        std::array<Input, StageState::max_players> all{};
        for (std::size_t i = 0; i < players; ++i)
            all[i] = script[(static_cast<std::size_t>(tick) + i * script.size() / players) %
                            script.size()];
        return all;
    }
    Events step(AdventureState& state) const { return game.step(state, inputs(state.stage.tick)); }
    bool goes_on(const AdventureState& state) const {
        return state.stage.tick < std::ssize(script);
    }

    Adventure game;
    std::size_t players;
    std::vector<Input> script;
};

const char* solid_around(const Adventure& game, const AdventureState& state, const Body& body) {
    const Box box = body.bounds().grown(-thing_tolerance);
    const Things& things = game.things();
    if (in_solid(game.stage(), state.stage.tick, box)) return "inside the terrain or a platform";
    for (std::size_t i = 0; i < things.doors.size(); ++i) {
        if (!game.door_open(state, i) && things.doors[i].bounds.overlaps(box))
            return "inside a door";
    }
    for (std::size_t i = 0; i < things.crumbles.size(); ++i) {
        if (game.crumble_status(state, i).phase != CrumblePhase::gone &&
            things.crumbles[i].bounds.overlaps(box))
            return "inside a crumbling block";
    }
    for (std::size_t i = 0; i < things.movers.size(); ++i) {
        const Box drawn = things.movers[i].shape.bounds();
        const Box now{game.mover_place(state, i, drawn.min), game.mover_place(state, i, drawn.max)};
        if (!things.movers[i].hazard && now.overlaps(box)) return "inside a mover";
    }
    for (const Crate& crate : state.crates.all) {
        if (&crate.body != &body && !crate.broken && crate.bounds().overlaps(box))
            return "inside a crate";
    }
    return nullptr;
}

/// One tick, as one body took it.
struct BodyTick {
    const char* kind;
    std::size_t index;
    const Body& before;
    const Body& after;
    bool placed;  ///< It did not get there by moving.

    const char* fault(const Adventure& game, const AdventureState& state) const {
        if (!std::isfinite(length(after.position + after.velocity))) return "not finite";
        if (after.crushed || before.stuck || (after.stuck && placed)) return nullptr;
        if (after.stuck) return "trapped";
        const double divide = game.things().doors[0].bounds.center().x;
        if (!placed && (before.position.x < divide) != (after.position.x < divide))
            return "through a closed door";
        return solid_around(game, state, after);
    }
};

bool teleports(const Events& events, std::size_t player) {
    return std::any_of(events.begin(), events.end(), [&](const EventRecord& event) {
        return event.type == Event::portal && event.actor == player;
    });
}

/// A teleported player is checked a tick later, since that is the tick that reports it `stuck`.
std::vector<BodyTick> bodies_in(const AdventureState& before, const AdventureState& after,
                                const Events& earlier, const Events& events) {
    const bool restarted = events.has(Event::respawn) || after.stage.tick == 1;
    std::vector<BodyTick> bodies;
    bodies.reserve(after.stage.players.size() + after.crates.size() + after.actors.size());
    for (std::size_t i = 0; i < after.stage.players.size(); ++i) {
        if (!after.stage.players[i].alive() || teleports(events, i)) continue;
        bodies.push_back({"player", i, before.stage.players[i].character.body,
                          after.stage.players[i].character.body,
                          restarted || teleports(earlier, i)});
    }
    for (std::size_t i = 0; i < after.crates.size(); ++i) {
        if (after.crates[i].broken) continue;
        bodies.push_back({"crate", i, before.crates[i].body, after.crates[i].body,
                          restarted || before.crates[i].broken});
    }
    for (std::size_t i = 0; i < after.actors.size(); ++i) {
        if (after.actors[i].phase == Actor::Phase::gone) continue;
        bodies.push_back({"actor", i, before.actors[i].body, after.actors[i].body, restarted});
    }
    return bodies;
}

std::string report_body(const BodyTick& body, const char* fault, const Party& party, Ticks tick,
                        const Events& events) {
    std::ostringstream out;
    out.precision(17);
    out << body.kind << ' ' << body.index << " is " << fault << " on tick " << tick << " at "
        << party.game.rules().tick_rate() << " Hz with " << party.players << " players;";
    for (const EventRecord& event : events) out << ' ' << event_name(event.type);
    for (const Body& at : {body.before, body.after}) {
        out << "\n  at " << at.position.x << ' ' << at.position.y << " going " << at.velocity.x
            << ' ' << at.velocity.y << " size " << at.size.x << ' ' << at.size.y
            << (at.flipped ? " flipped" : "");
    }
    return out.str();
}

std::string find_divergence(Party party) {
    party.script.resize(std::min<std::size_t>(party.script.size(), 120));
    const AnyGame game{party.game};
    AdventureState state = party.game.start(party.players);
    AdventureState before = state;
    AdventureState halfway = state;
    Recorder recorder{game, &state};
    for (; party.goes_on(state); ++ticks_checked) {
        const auto inputs = party.inputs(state.stage.tick);
        const std::size_t allocations = allocation_count();
        before = state;
        party.step(state);
        // A world allocates when it first comes to a room.
        if (allocation_count() != allocations && party.game.atlas().rooms().size() == 1)
            return "tick " + std::to_string(state.stage.tick) + " allocates";
        recorder.add(party.game, before, std::span{inputs}.first(party.players), state);
        if (state.stage.tick == std::ssize(party.script) / 2) halfway = state;
    }

    AdventureState loaded = party.game.start(party.players);
    if (const Result<> set = game.assign(&loaded, game.table().values(&halfway)); !set)
        return "a state would not load: " + to_string(set.error());
    for (AdventureState* again : {&halfway, &loaded}) {
        while (party.goes_on(*again)) party.step(*again);
        if (const auto field = game.table().first_difference(again, &state))
            return (again == &loaded ? "after a load, " : "after a rewind, ") + *field + " differs";
    }

    Result<Playback> playback = Playback::from(recorder.recording(), game);
    if (!playback) return to_string(playback.error());
    while (!playback->done() && playback->step()) {
    }
    const auto field = game.table().first_difference(playback->any_state(), &state);
    return field ? "in a replay, " + *field + " differs" : "";
}

}  // namespace

std::string find_fault_among_things(const RandomCase& made) {
    const Party party{made, made.adventure()};
    AdventureState state = party.game.start(party.players);
    Events events;
    for (AdventureState before = state; party.goes_on(state); before = state, ++ticks_checked) {
        const Events earlier = std::exchange(events, party.step(state));
        for (const BodyTick& body : bodies_in(before, state, earlier, events)) {
            if (const char* fault = body.fault(party.game, state))
                return report_body(body, fault, party, state.stage.tick, events);
            // It searches for room on every tick, which is slow and shows nothing new.
            if (body.before.stuck && body.after.stuck) return {};
        }
    }
    return {};
}

std::string find_divergence_among_things(const RandomCase& made) {
    return find_divergence({made, made.adventure()});
}

std::string find_fault_across_rooms(const RandomCase& made) {
    const Stage whole = made.stage();
    Party party{made, made.world()};
    // Each room has every shape, so a tick at an edge is slow.
    party.script.resize(std::min<std::size_t>(party.script.size(), 300));
    AdventureState state = party.game.start();
    for (; party.goes_on(state); ++ticks_checked) {
        const Body before = state.hero().body;
        const Events events = party.step(state);
        const Body& body = state.hero().body;
        if (body.stuck && (state.stage.tick == 1 || events.has(Event::respawn))) break;
        const Vec2 origin = party.game.atlas().rooms()[state.room].position;
        if (body.stuck || in_solid(whole, 0, body.bounds().moved(origin).grown(-thing_tolerance))) {
            return report_body({"the hero in room", state.room, before, body, false},
                               "inside a solid", party, state.stage.tick, events);
        }
    }
    return {};
}

std::string find_divergence_across_rooms(const RandomCase& made) {
    return find_divergence({made, made.world()});
}

}  // namespace hangtime::test
