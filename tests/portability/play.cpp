#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/things/things.hpp>

#include "course.hpp"
#include "sections.hpp"

namespace hangtime::portability {
namespace {

/// Holds the stick and each button for a random while.
class Masher {
public:
    Input next(Random& random) {
        const Buttons before = now_.held;
        if (random.chance(0.04)) now_.stick = {random.real(-1.6, 1.6), random.real(-0.9, 0.9)};
        const auto work = [&](Button button, double press, double release) {
            const bool held = before.has(button);
            if (random.chance(held ? release : press)) now_.held.set(button, !held);
        };
        work(Button::jump, 0.04, 0.08);
        work(Button::dash, 0.006, 0.3);
        work(Button::attack, 0.006, 0.3);
        work(Button::grab, 0.005, 0.02);
        work(Button::custom1, 0.004, 0.04);
        return Input::from(now_, before);
    }

private:
    Controls now_;
};

struct Change {
    const Character& before;
    const Character& after;
    const Events& events;
};

bool jumped_with_remembered_lift(const Change& tick) {
    const MomentumState& memory = tick.before.momentum;
    return tick.events.has(Event::jump) && memory.lift_ticks > 1 &&
           memory.lift.y > std::abs(tick.after.body.carried.y) + 1 &&
           tick.before.body.carried.y <= 0;
}

bool got_speed_back(const Change& tick) {
    const MomentumState& memory = tick.before.momentum;
    return memory.blocked_ticks > 1 && tick.after.momentum.blocked_ticks == 0 &&
           tick.events.empty() && !tick.after.control.any() && tick.before.body.velocity.x == 0 &&
           std::abs(memory.blocked_speed) > 4 &&
           tick.after.body.velocity.x / memory.blocked_speed > 0.8;
}

/// There is no default case, so that a new move does not compile until it is counted.
void count_move(Log& log, Move move, const Change& tick) {
    const auto by_event = [&](Event event) {
        log.count(event_name(event), tick.events.has(event));
    };
    const bool began = tick.after.active.has(move) && !tick.before.active.has(move);
    // clang-format off
    switch (move) {
        case Move::custom1: return by_event(Event::custom1);
        case Move::jump: return by_event(Event::jump);
        case Move::air_jump: return by_event(Event::air_jump);
        case Move::drop: return by_event(Event::drop);
        case Move::fast_fall: return by_event(Event::fast_fall);
        case Move::wall_slide: return by_event(Event::wall_slide);
        case Move::wall_jump: return by_event(Event::wall_jump);
        case Move::crouch: return by_event(Event::crouch);
        case Move::dash: return by_event(Event::dash);
        case Move::strike: return by_event(Event::strike);
        case Move::climb: return log.count("climb", began);
        case Move::ledge_grab: return log.count("ledge_grab", began);
        case Move::ladder: return log.count("ladder", began);
        case Move::knockback: return log.count("knockback", tick.after.active.has(move));
        case Move::platform_memory: return log.count("platform_memory", jumped_with_remembered_lift(tick));
        case Move::wall_memory: return log.count("wall_memory", got_speed_back(tick));
        case Move::rope: case Move::swim:  // a bare stage has no ropes or water
        case Move::custom2: case Move::custom3: case Move::custom4: case Move::custom5:
        case Move::custom6: case Move::custom7: case Move::custom8: return;
    }
    // clang-format on
}

void count_use(Log& log, const Change& tick) {
    for (int move = 0; move < 32; ++move) count_move(log, static_cast<Move>(move), tick);
    for (const Event event : {Event::spring, Event::bounce, Event::bonk, Event::respawn})
        log.count(event_name(event), tick.events.has(event));

    const Body& body = tick.after.body;
    const auto on = [&](double kind) { return body.grounded && body.ground.material.grip == kind; };
    log.count("slope", on(grip::tile) && body.ground.normal.x != 0 && !body.ground.one_way);
    log.count("polygon", on(grip::polygon));
    log.count("moving_platform", on(grip::shuttle) && body.carried != Vec2{});
    log.count("spinning_platform", on(grip::wheel) && body.carried != Vec2{});
    log.count("conveyor", body.grounded && body.ground.material.conveyor != 0);
    log.count("pushing_zone", tick.after.push != Vec2{});
    const EventRecord* entered = tick.events.find(Event::enter);
    log.count("tuning_zone", entered != nullptr && entered->id == Stage::first_zone_id + 1);
}

/// What a game does between ticks. Moving the player about makes sure that it sees the whole room.
void meddle(Character& hero, const Stage& stage, Random& random) {
    if (random.chance(0.004)) hero.teleport({random.real(3.5, 38), random.real(3, 11.5)});
    if (random.chance(0.004)) {
        // By a ledge, over the lift and by a low wall, where the rarest moves are found.
        constexpr std::array<Vec2, 3> spots{{{3.4, 5.2}, {17.4, 4.2}, {18.4, 1.2}}};
        hero.teleport(spots[static_cast<std::size_t>(random.integer(0, 2))]);
    }
    if (random.chance(0.001)) take_hit(hero, stage.rules(), {20, 5});
    if (hit_target(hero, stage.rules(), 1, {{3, 1}, {20, 4}})) hero.freeze(3);
}

void play(Log& log, const Tuning& tuning, int tick_rate, Ticks ticks) {
    const Stage stage = Stage::from(course(), tuning, tick_rate).value();
    StageState state = stage.start();
    Random random{42};
    Masher masher;
    for (Ticks tick = 0; tick < ticks; ++tick, log.end_step()) {
        if (state.players[0].alive()) meddle(state.hero(), stage, random);
        const Character before = state.hero();
        const Events events = stage.step(state, masher.next(random));
        log.add(state_hash(state), events);
        count_use(log, {before, state.hero(), events});
    }
}

/// Some of each kind, for the course.
Things every_thing() {
    Things things;
    const FlagId timed = things.flag("timed");
    const FlagId lasting = things.flag("lasting");
    things.keys = {{{{30, 1}, {31, 9}}, lasting}};
    things.switches = {{{{5, 1}, {7, 4}}, timed, 1.3}};
    things.doors = {{{{9, 6}, {9.5, 9}}, timed}, {{{12, 6}, {13.3, 7}}, timed, true}};
    things.abilities = {{{{24, 1}, {25, 9}}, Move::dash, "dash"}};
    things.crumbles = {{{{20, 6}, {23, 6.7}}, 0.2, 0.9}};
    const PlatformPath path{.speed = 2.3,
                            .points = {{0, 0}, {3.1, 0.7}, {1.2, 2.9}},
                            .loops = true,
                            .wait = 0.3,
                            .easing = Ease::sine_in_out};
    things.movers = {{Shape::box({{25, 5}, {28, 5.4}}), path, lasting},
                     {Shape::box({{33, 8}, {33.7, 8.7}}), path, FlagId::none, true}};
    things.portals = {{{{36, 5}, {37, 7}}, {6.5, 8.5}}};
    things.crates = {{{14, 8}, {15, 9}}, {{14.2, 9.5}, {15.1, 10.3}}, {{26, 6}, {27, 7}}};
    things.actors = {{ActorKind::walker, {8, 5}},
                     {ActorKind::hopper, {22, 4}},
                     {ActorKind::thorny, {33, 5}},
                     {ActorKind::walker, {29, 4}},
                     {ActorKind::walker, {12, 5}}};
    things.ropes = {{{11.3, 11.7}, 5.2}, {{31.4, 11.7}, 6.1}};
    things.pools = {{{32, 1}, {38, 4.6}}};
    things.flips = {Shape::box({{16, 8.3}, {21, 13}})};
    things.solid_players = true;
    return things;
}

void count_things(Log& log, const AdventureState& state, const Events& events) {
    for (const Event event :
         {Event::pickup, Event::switch_on, Event::flag_off, Event::crumble, Event::portal,
          Event::hit, Event::hurt, Event::stomp, Event::splash, Event::flip, Event::respawn})
        log.count(event_name(event), events.has(event));
    for (const Player& player : state.stage.players) {
        const Character& hero = player.character;
        const auto on = [&](std::uint32_t first_id) {
            return hero.body.grounded && hero.body.ground.id - first_id < 8;
        };
        log.count("rope", hero.active.has(Move::rope));
        log.count("swim", hero.active.has(Move::swim));
        log.count("ceiling", hero.body.flipped && hero.body.grounded);
        log.count("on_mover", on(AdventureView::first_mover_id));
        log.count("on_crate", on(AdventureView::first_crate_id));
        log.count("on_player", on(AdventureView::first_player_id));
    }
    for (const Crate& crate : state.crates.all) log.count("push", crate.pushed != 0);
}

/// Two rooms side by side and one above both, at places that no double holds exactly. A portal
/// leads from the first to the third.
Atlas three_rooms() {
    // clang-format off
    std::vector<Level> levels{
        Level::from_rows({"#.......",
                          "#.......",
                          "#.P...==",
                          "########"}).value(),
        Level::from_rows({".......#",
                          "....H..#",
                          "P./#H.^#",
                          "########"}).value(),
        Level::from_rows({"################",
                          "#..............#",
                          "#P.............#",
                          "###.........H###"}).value()};
    // clang-format on
    levels[0].objects = {{.kind = "portal",
                          .shape = Shape::box({{1, 1}, {1.2, 2}}),
                          .properties = {{"to", "exit", PropertyType::object, "above"}}}};
    levels[1].objects = {{.kind = "walker", .shape = Shape::box({{1, 1}, {2, 2}})}};
    levels[1].pickups = {{{{3, 2}, {4, 3}}}};
    levels[1].platforms = {{Shape::box({{0.2, 2.6}, {1.7, 2.9}}), {{0.9, 1.3}, 1.7}}};
    levels[2].objects = {{.kind = "exit", .shape = Shape::box({{13, 1}, {14, 2}}), .id = "exit"}};
    std::vector<RoomInfo> rooms{{"left", {0.3, -7.1}, {8, 4}, 0, "left"},
                                {"right", {8.3, -7.1}, {8, 4}, 0, "right"},
                                {"above", {0.3, -3.1}, {16, 4}, 0, "above"}};
    link_rooms(rooms, levels);
    return Atlas::from(rooms, [levels](std::size_t room) -> Result<Level> { return levels[room]; })
        .value();
}

}  // namespace

void play_across_rooms(Log& log) {
    const Adventure game = Adventure::from(three_rooms(), every_move(), 60).value();
    const StateTable table = StateTable::of<AdventureState>(&game.rules().tuning().moves);
    AdventureState state = game.start();
    Random random{42};
    Masher masher;
    for (Ticks tick = 0; tick < 12'000; ++tick, log.end_step()) {
        if (tick % 2000 == 0) state = game.start();
        const Events events = game.step(state, masher.next(random));
        log.add(table.hash(&state), events);
        const bool crossed = events.has(Event::room) && !events.has(Event::portal);
        log.count("sideways", crossed && state.room == 1 && state.hero().body.position.x < 1);
        log.count("upward", crossed && state.room == 2);
        for (const Event event : {Event::portal, Event::pickup, Event::respawn})
            log.count(event_name(event), events.has(event));
    }
}

void play_among_things(Log& log) {
    const Adventure game =
        Adventure::from(Stage::from(course(), every_move(), 60).value(), every_thing()).value();
    const StateTable table = StateTable::of<AdventureState>(&game.rules().tuning().moves);
    AdventureState state = game.start(2);
    Random random{42};
    std::array<Masher, 2> mashers;
    for (Ticks tick = 0; tick < 24'000; ++tick, log.end_step()) {
        if (tick % 2000 == 0) state = game.start(2);  // It brings back the enemies.
        for (Player& player : state.stage.players) {
            if (player.alive() && random.chance(0.01))
                player.character.teleport({random.real(3.5, 38), random.real(3, 11.5)});
        }
        const std::array inputs{mashers[0].next(random), mashers[1].next(random)};
        const Events events = game.step(state, inputs);
        log.add(table.hash(&state), events);
        count_things(log, state, events);
    }
}

void play_at_60(Log& log) {
    play(log, every_move(), 60, 36'000);
}

void play_at_144(Log& log) {
    Tuning tuning = every_move();
    tuning.jump.release = JumpRelease::gravity;
    tuning.jump.sustain_time = 0.07;
    tuning.jump.hang_speed = 2.3;
    tuning.jump.run_bonus = 0.6;
    tuning.jump.boost = 1.1;
    tuning.wall.slide_start_speed = 1.3;
    tuning.wall.slide_ramp_time = 0.4;
    tuning.dash.freeze_time = 0.03;
    play(log, tuning, 144, 36'000);
}

}  // namespace hangtime::portability
