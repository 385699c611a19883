#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/character/combat.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

using ActorSpots = std::vector<ActorSpawn>;
constexpr ActorKind a_walker = ActorKind::walker;
constexpr ActorKind a_hopper = ActorKind::hopper;
constexpr ActorKind a_thorny = ActorKind::thorny;

/// A floor of 30 tiles, whose top is at y = 1.
Level actor_floor(Vec2 spawn) {
    Level level = Level::from_rows({std::string(30, '.'), std::string(30, '#')}).value();
    level.spawn = spawn;
    return level;
}

Tuning with_sword() {
    Tuning tuning;
    tuning.strike.enabled = true;
    return tuning;
}

/// A stage and its actors with no `Adventure`, and all that has happened in them.
struct Arena {
    Arena(Level level, const ActorSpots& spots, const Tuning& tuning = with_sword(), int rate = 60,
          std::size_t players = 1)
        : stage{Stage::from(std::make_shared<Level>(std::move(level)), tuning, rate).value()},
          cast{Actors::from({.actors = spots}, stage.level(), stage.rules()).value()},
          state{stage.start(players)},
          actors{cast.start(state.players, stage.world_at(0))},
          range{actors[0].body.bounds()} {}

    /// Every player holds these buttons.
    Arena& play(double seconds, Buttons held = {}) {
        for (Ticks left = stage.rules().ticks(seconds); left > 0; --left) {
            const std::vector inputs(state.players.size(), Input::from({held}, before));
            before = held;
            Events events = stage.step(state, inputs);
            cast.step(actors, state.players, inputs, stage.world_at(state.tick), state.tick,
                      events);
            for (const EventRecord& event : events) seen[event.type].push_back(event);
            range = range.joined(actors[0].body.bounds());
            if (events.has(Event::stomp) || events.has(Event::hurt) || events.has(Event::hit))
                launched_at = top = state.hero().body.position.y;
            top = std::max(top, state.hero().body.position.y);
        }
        return *this;
    }
    std::size_t count(Event event) { return seen[event].size(); }

    Stage stage;
    Actors cast;
    StageState state;
    std::vector<Actor> actors;
    Box range;               ///< Around all that the first actor has covered.
    double launched_at = 0;  ///< The hero's height at its last bounce or knockback.
    double top = 0;          ///< And its greatest since.
    Buttons before;
    std::map<Event, std::vector<EventRecord>> seen;
};

/// The hero falls 3 tiles into a shaft that the actor fills.
Arena actor_in_shaft(ActorKind kind) {
    return {Level::from_rows({".P.", "...", "...", "#.#", "###"}).value(), {{kind, {1.5, 1}}}};
}

Tuning with_still_actors() {
    Tuning tuning = with_sword();
    tuning.walker.speed = tuning.thorny.speed = 0;
    return tuning;
}

TEST(ActorHelpers, SeeWallsLedgesAndHazardsButNotSlopes) {
    const Level level = Level::from_rows({"#P...^./#\\...", "###.#########"}).value();
    const auto sees = [&](Vec2 feet, int facing) {
        Character character{feet};
        character.facing = static_cast<std::int8_t>(facing);
        return std::string{wall_ahead(character, level.tiles) ? "wall" : ""} +
               (ledge_ahead(character, level.tiles) ? "ledge" : "") +
               (hazard_ahead(character, level.tiles) ? "hazard" : "");
    };
    // The body's side is 0.375 from its feet, and it looks 0.1 beyond that.
    EXPECT_EQ(sees({1.45, 1}, -1), "wall");
    EXPECT_EQ(sees({1.5, 1}, -1), "");
    EXPECT_EQ(sees({2.5, 1}, 1), "");
    EXPECT_EQ(sees({2.55, 1}, 1), "ledge");
    EXPECT_EQ(sees({4.6, 1}, 1), "hazard");
    EXPECT_EQ(sees({7.125, 1.5}, 1), "");
    EXPECT_EQ(sees({9.375, 2}, 1), "");
}

TEST(ActorHelpers, PatrolKeepsAnyCharacterOffSpikesAtAnySpeedAndRate) {
    const Level level = Level::from_rows({"^....P.....^", "############"}).value();
    for (const auto& [speed, rate] : {std::pair{1.0, 60}, {8.0, 30}, {15.0, 30}, {15.0, 240}}) {
        Tuning tuning;
        tuning.run.max_speed = speed;
        const Rules rules = Rules::from(tuning, rate).value();
        Character guard{level.spawn};
        Box range = guard.body.bounds();
        for (int tick = 0; tick < 16 * rate / speed + rate; ++tick) {
            step(guard, rules, patrol(guard, rules, level.tiles), level.tiles);
            range = range.joined(guard.body.bounds());
        }
        // It allows for braking at 120 tiles/s², and then turns at 160.
        const double slack = 0.1 + speed / rate + speed * speed * (1.0 / 240 - 1.0 / 320);
        EXPECT_NEAR(range.min.x, 1 + slack / 2, slack / 2) << speed;
        EXPECT_NEAR(range.max.x, 11 - slack / 2, slack / 2) << speed;
    }
}

TEST(ActorHelpers, ComingDownOnAnotherIsFromAboveItsMiddleAtAnySpeed) {
    const auto comes_down = [](Vec2 from, Vec2 to) {
        Character hero{from};
        hero.body.position = to;
        return comes_down_on(hero, Character{{0, 0}});
    };
    EXPECT_TRUE(comes_down({0, 1.2}, {0, 1}));
    EXPECT_TRUE(comes_down({0, 9}, {0, -9}));
    EXPECT_FALSE(comes_down({0, 1.4}, {0, 1.2}));
    EXPECT_FALSE(comes_down({0, 0.4}, {0, 0.2}));
    EXPECT_FALSE(comes_down({0, 0.8}, {0, 1}));
    EXPECT_FALSE(comes_down({-9, 2}, {0, -9}));
}

TEST(Actors, PatrolAtTheirSpeedAtEveryRate) {
    for (const int rate : {30, 60, 144}) {
        for (const auto& [kind, speed] : {std::pair{a_walker, 2.0}, {a_thorny, 1.1}}) {
            Arena arena{actor_floor({25, 1}), {{kind, {10, 1}}}, {}, rate};
            const double from = arena.play(0.5).actors[0].body.position.x;
            EXPECT_NEAR(from - arena.play(1).actors[0].body.position.x, speed, 1e-9);
        }
    }
}

TEST(Actors, TurnAtWallsLedgesAndSpikesAndShortOfCheckpoints) {
    Level guarded = Level::from_rows({"........P", "#########"}).value();
    guarded.checkpoints = {{{-0.5, 1}, {0.5, 3}}, {{6.5, 1}, {7.5, 3}}};
    for (const Level& level : {Level::from_rows({".#...#..P", "#########"}).value(),
                               Level::from_rows({"........P", "..###...#"}).value(),
                               Level::from_rows({".^...^..P", "#########"}).value(), guarded}) {
        Arena arena{level, {{a_walker, {3.5, 1}}}};
        arena.play(4);
        EXPECT_NEAR(arena.range.min.x, 2.06, 0.06);
        EXPECT_NEAR(arena.range.max.x, 4.94, 0.06);
        EXPECT_TRUE(arena.actors[0].alive());
    }
}

TEST(Actors, WalkExactlyAsACharacterOnPatrolDoes) {
    for (const auto& [upper, lower] : {std::pair{"#...../##\\.....^.P", "##################"},
                                       {".................P", ".###====######...#"}}) {
        const Level level = Level::from_rows({upper, lower}).value();
        Arena arena{level, {{a_walker, {3.5, 1}}}};
        Tuning tuning;
        tuning.body = {.width = 0.8, .height = 0.7};
        tuning.run.max_speed = 2;
        const Rules rules = Rules::from(tuning, 60).value();
        Character guard{{3.5, 1}};
        guard.facing = -1;
        settle(guard, rules, level.tiles);
        for (int tick = 0; tick < 900; ++tick) {
            step(guard, rules, patrol(guard, rules, level.tiles), level.tiles);
            ASSERT_EQ(arena.play(1.0 / 60).actors[0].body.position, guard.body.position) << tick;
        }
        EXPECT_GT(arena.range.size().x, 12);
    }
}

TEST(Actors, AHopperRestsAndThenHopsAtAPlayerInSight) {
    // It rises for 0.42 s, and falls under 1.8 times the gravity.
    const double hop = 2.6 * 0.42 * (1 + 1 / std::sqrt(1.8));
    for (const int gap : {-9, -7, 7, 9}) {
        Arena arena{actor_floor({15.0 + gap, 1}), {{a_hopper, {15, 1}}}};
        EXPECT_EQ(arena.play(0.9).actors[0].body.position, (Vec2{15, 1}));
        const double moved = arena.play(1).actors[0].body.position.x - 15;
        EXPECT_NEAR(moved, std::abs(gap) > 8 ? 0 : std::copysign(hop, gap), 0.1) << gap;
        EXPECT_NEAR(arena.range.max.y, 1 + 2.25 + 0.75, 0.01);
    }
}

TEST(Actors, AHopperStaysPutIfItsHopHoweverLongWouldEndBadly) {
    for (const auto& [speed, rows] : {std::pair{2.6, std::pair{"P.......", "###..###"}},
                                      {2.6, {"P...^...", "########"}},
                                      {2.6, {"P...#...", "########"}},
                                      {6, {"P.^.....", "########"}}}) {
        Tuning tuning;
        tuning.hopper.actor.speed = speed;
        Arena arena{
            Level::from_rows({rows.first, rows.second}).value(), {{a_hopper, {6.5, 1}}}, tuning};
        EXPECT_DOUBLE_EQ(arena.play(2).range.min.x, 6.1) << rows.first;
        EXPECT_GT(arena.range.max.y, 3);
    }
}

TEST(Actors, AStompDefeatsAndBouncesHigherWithJumpHeld) {
    for (const ActorKind kind : {a_walker, a_hopper}) {
        for (const auto& [held, share] : {std::pair{Buttons{}, 0.6}, {Button::jump, 1.15}}) {
            Arena arena = actor_in_shaft(kind);
            arena.play(1.2, held);
            ASSERT_EQ(arena.count(Event::stomp), 1U);
            EXPECT_NEAR(arena.top - arena.launched_at, share * 3, 0.01);
            EXPECT_EQ(arena.seen[Event::defeat].at(0).tick, arena.seen[Event::stomp][0].tick + 15);
            EXPECT_EQ(arena.count(Event::hurt), 0U);
        }
    }
}

TEST(Actors, LandingOnAThornyHurtsAndTwoPogosDefeatIt) {
    Arena landed = actor_in_shaft(a_thorny);
    EXPECT_EQ(landed.play(0.7).count(Event::stomp), 0U);
    EXPECT_EQ(landed.seen[Event::hurt].at(0).id, Actors::first_id);

    Arena arena = actor_in_shaft(a_thorny);
    const Buttons pogo{Button::down, Button::attack};
    arena.play(0.1).play(0.02, pogo).play(0.5).play(0.02, pogo).play(1);
    ASSERT_EQ(arena.count(Event::hit), 2U);
    // v = sqrt(2gh), with g = 2 * 3 / 0.4².
    EXPECT_NEAR(arena.seen[Event::hit][0].strength,
                std::sqrt(2 * 37.5 * Tuning{}.strike.pogo_height), 1e-9);
    EXPECT_EQ(arena.seen[Event::defeat].at(0).tick, arena.seen[Event::hit][1].tick + 24);
    EXPECT_EQ(arena.count(Event::hurt), 0U);
}

TEST(Actors, LandingOnTwoStompsBothOnOneTickInEitherOrder) {
    for (const int rate : {30, 60, 144}) {
        for (const auto& [one, other] : {std::pair{15.0, 15.8}, {15.8, 15.0}}) {
            Arena arena{
                actor_floor({14.7, 6}), {{a_walker, {one, 1}}, {a_walker, {other, 1}}}, {}, rate};
            ASSERT_EQ(arena.play(1.5).count(Event::stomp), 2U);
            EXPECT_EQ(arena.seen[Event::stomp][0].tick, arena.seen[Event::stomp][1].tick);
            EXPECT_EQ(arena.count(Event::hurt), 0U);
        }
    }
}

TEST(Actors, AWalkerBesideAThornyIsStompedUnhurtFromAnyHeightInEitherOrder) {
    ActorSpots spots{{a_walker, {15, 1}}, {a_thorny, {15.8, 1}}};
    for (int drop = 0; drop < 24; ++drop) {
        std::swap(spots[0], spots[1]);
        Arena arena{actor_floor({15.4, 3 + drop * 0.17}), spots, with_still_actors(),
                    drop < 12 ? 60 : 20};
        while (arena.count(Event::stomp) + arena.count(Event::hurt) == 0) arena.play(0.05);
        EXPECT_EQ(arena.play(0.3).count(Event::stomp), 1U) << drop;
        EXPECT_EQ(arena.count(Event::hurt), 0U) << drop;
    }
}

TEST(Actors, AFastFallStompsOnlyTheFirstInItsWayAndBouncesFromIt) {
    Tuning tuning = with_still_actors();
    tuning.jump.max_fall_speed = 600;
    Arena arena{actor_floor({15, 12}),
                {{a_walker, {15, 5}}, {a_walker, {15, 8}}, {a_thorny, {15, 1}}},
                tuning};
    arena.state.hero().body.velocity.y = -600;
    ASSERT_EQ(arena.play(0.02).count(Event::stomp), 1U);
    EXPECT_EQ(arena.seen[Event::stomp][0].id, 1U);
    EXPECT_NEAR(arena.launched_at, 8 + 0.7 + 0.1, 0.01);
    EXPECT_EQ(arena.count(Event::hurt), 0U);
}

TEST(Actors, RunningRightThroughOneInATickStillHurtsAndThrowsBack) {
    Tuning tuning = with_still_actors();
    tuning.run.max_speed = 300;
    Arena arena{actor_floor({13, 1}), {{a_walker, {15, 1}}}, tuning};
    arena.state.hero().body.velocity.x = 300;
    EXPECT_EQ(arena.play(0.02, Button::right).count(Event::hurt), 1U);
    // They touch when their insets of 0.1 have overlapped.
    EXPECT_NEAR(arena.play(1).state.hero().body.position.x, 15 - 0.3 - 0.275 - 2.5, 0.15);
}

TEST(Actors, EveryPlayerWhoLandsOnOneInATickBounces) {
    for (std::size_t players = 1; players <= 4; ++players) {
        Arena arena{actor_floor({15, 4}), {{a_walker, {15, 1}}}, with_still_actors(), 60, players};
        ASSERT_EQ(arena.play(1).count(Event::stomp), players);
        EXPECT_EQ(arena.seen[Event::stomp].back().actor, players - 1);
        EXPECT_EQ(arena.count(Event::defeat), 1U);
        EXPECT_EQ(arena.count(Event::hurt), 0U);
    }
}

TEST(Actors, EachStrikeHitsEachOfACrowdOnce) {
    for (const std::size_t crowd : {1U, 16U, 17U, 40U}) {
        Arena arena{actor_floor({2.5, 1}), ActorSpots(crowd, {a_thorny, {3.6, 1}})};
        EXPECT_EQ(arena.play(0.3, Button::attack).count(Event::hit), crowd);
        EXPECT_EQ(arena.actors.back().health, 1);
        EXPECT_EQ(arena.play(0.02).play(1, Button::attack).count(Event::defeat), crowd);
        EXPECT_EQ(arena.count(Event::hit), 2 * crowd);
    }
}

TEST(Actors, APlayerPlacedOnOneHasASecondToLeaveAndIsThenHurtEverySecond) {
    Arena arena{Level::from_rows({"#.#", "#.#", "#P#", "###"}).value(), {{a_thorny, {1.5, 1}}}};
    ASSERT_EQ(arena.play(2.5).count(Event::hurt), 2U);
    EXPECT_EQ(arena.seen[Event::hurt][0].tick, 60);
    EXPECT_EQ(arena.seen[Event::hurt][1].tick, 120);
    Events events;
    EXPECT_TRUE(arena.stage.kill(arena.state, 0, events));
    EXPECT_EQ(arena.play(1.5).seen[Event::hurt].at(2).tick, 150 + 15 + 60);
}

TEST(Actors, ComeBackOnARespawnUnlessAnotherPlayerPlaysOn) {
    for (const std::size_t killed : {1U, 2U}) {
        Arena arena{actor_floor({2.5, 1}), {{a_walker, {3.6, 1}}}, with_sword(), 60, 2};
        ASSERT_EQ(arena.play(1, Button::attack).count(Event::defeat), 1U);
        Events events;
        for (std::size_t player = 0; player < killed; ++player)
            arena.stage.kill(arena.state, player, events);
        EXPECT_EQ(arena.play(0.25).actors[0].alive(), killed == 2);
    }
}

TEST(Actors, AreLostToAHazardOrAFall) {
    Arena arena{Level::from_rows({"P.^..", "###.."}).value(),
                {{a_walker, {2.5, 4}}, {a_thorny, {4.5, 4}}}};
    ASSERT_EQ(arena.play(2).count(Event::defeat), 2U);
    EXPECT_GE(arena.seen[Event::defeat][0].position.y, 1);
    EXPECT_NEAR(arena.seen[Event::defeat][1].position.y, -8, 20.0 / 60);
}

TEST(Actors, ASearchSeesWhetherOneLivesButNotWhere) {
    const auto key_of = [table = StateTable::of<Actor>()](const Actor& actor) {
        StateTable::SearchKey key;
        table.search_key(&actor, {}, key);
        return key.rounded;
    };
    EXPECT_EQ(key_of({}), key_of({.body = {.position = {9, 9}}, .ticks = 7, .facing = 1}));
    EXPECT_NE(key_of({}), key_of({.health = 0}));
}

Adventure with_actors(Things things, Vec2 spawn = {25, 1}) {
    const auto level = std::make_shared<Level>(actor_floor(spawn));
    return Adventure::from(Stage::from(level, {}, 60).value(), std::move(things)).value();
}

/// The tick of the first such event in so many ticks without input, or 0.
Ticks first_tick_with(Event event, const Adventure& game, AdventureState& state, Ticks ticks) {
    while (ticks-- > 0) {
        if (game.step(state, Input{}).has(event)) return state.stage.tick;
    }
    return 0;
}

TEST(ActorsInTheStockGame, TurnAtAShutDoorAndHoldAnOpenOneOpen) {
    Things things{.actors = {{a_walker, {8, 1}}}};
    things.doors = {{{{5, 1}, {6, 4}}, things.flag("gate")}};
    const Adventure game = with_actors(things);
    AdventureState shut = game.start();
    AdventureState open = shut;
    game.set_flag(open, "gate");
    for (AdventureState* state : {&shut, &open})
        EXPECT_EQ(first_tick_with(Event::defeat, game, *state, 90), 0);
    EXPECT_EQ(shut.actors[0].facing, 1);
    EXPECT_NEAR(open.actors[0].body.position.x, 8 - 2 * 1.5, 0.05);
    game.set_flag(open, "gate", false);
    EXPECT_EQ(first_tick_with(Event::defeat, game, open, 5), 0);
    EXPECT_TRUE(game.door_open(open, 0));
    EXPECT_EQ(first_tick_with(Event::defeat, game, open, 20), 0);
    EXPECT_FALSE(game.door_open(open, 0));
}

TEST(ActorsInTheStockGame, RideALiftToAndFroAndAreDefeatedByAHazardThatMoves) {
    const Adventure game = with_actors(
        {.movers = {{Shape::box({{4, 2}, {7, 3}}), {.offset = {3, 4}, .speed = 1}},
                    {Shape::box({{10, 1}, {11, 2}}), {.offset = {9, 0}, .speed = 2}, {}, true}},
         .actors = {{a_walker, {5, 3}}, {a_walker, {15.4, 1}}}});
    AdventureState state = game.start();
    // A gap of 4 tiles closes at 4 tiles/s.
    EXPECT_NEAR(first_tick_with(Event::defeat, game, state, 90), 60, 1);
    EXPECT_EQ(first_tick_with(Event::defeat, game, state, 240 - state.stage.tick), 0);
    EXPECT_NEAR(state.actors[0].body.position.y, 3 + 4 * 0.8, 1e-6);
}

TEST(ActorsInTheStockGame, PatrolHopAndAreStompedUpsideDownAsInAMirror) {
    const auto game_with = [](ActorKind kind, bool flipped) {
        std::vector<std::string_view> rows{"#########", ".........", ".........", ".........",
                                           ".........", "..#####..", "........."};
        if (flipped) std::reverse(rows.begin(), rows.end());
        Things things{.actors = {{kind, {4.5, flipped ? 5 - actor_params({}, kind).height : 2}}}};
        if (flipped) things.flips = {Shape::box({{-9, -9}, {19, 19}})};
        const auto level = std::make_shared<Level>(Level::from_rows(rows).value());
        return Adventure::from(Stage::from(level, {}, 60).value(), things).value();
    };
    for (const ActorKind kind : {a_walker, a_hopper}) {
        const Adventure upright = game_with(kind, false);
        const Adventure flipped = game_with(kind, true);
        AdventureState one = upright.start_at({6.9, 2});
        AdventureState other = flipped.start_at({6.9, 5});
        int stomps = 0;
        for (int tick = 0; tick < 150; ++tick) {
            if (tick == 105) {
                one.hero().teleport(one.actors[0].body.position + Vec2{0, 1});
                other.hero().teleport(
                    {one.hero().body.position.x, 7 - one.hero().body.bounds().max.y});
            }
            const bool stomped = upright.step(one, Input{}).has(Event::stomp);
            ASSERT_EQ(flipped.step(other, Input{}).has(Event::stomp), stomped) << tick;
            stomps += stomped ? 1 : 0;
            for (const auto& [body, image] : {std::pair{one.hero().body, other.hero().body},
                                              {one.actors[0].body, other.actors[0].body}})
                ASSERT_LT(length(body.feet() - mirrored(image.feet()) - Vec2{0, 7}), 1e-6) << tick;
        }
        EXPECT_EQ(stomps, 1);
    }
}

TEST(ActorsInTheStockGame, TurnAtCratesWithoutPushingThem) {
    const Adventure game = with_actors(
        {.crates = {{{5, 1}, {6, 2}}, {{9, 1}, {10, 2}}}, .actors = {{a_walker, {7.5, 1}}}});
    AdventureState state = game.start();
    Box range = state.actors[0].body.bounds();
    for (int tick = 0; tick < 300; ++tick) {
        game.step(state, Input{});
        range = range.joined(state.actors[0].body.bounds());
    }
    EXPECT_NEAR(range.min.x, 6.06, 0.06);
    EXPECT_NEAR(range.max.x, 8.94, 0.06);
}

TEST(ActorsInTheStockGame, FollowARetuneAndAreCheckedInAStateOrALevel) {
    Adventure game = with_actors({.actors = {{a_walker, {8, 1}}}});
    AdventureState state = game.start();
    Tuning tuning;
    tuning.walker.speed = 4;
    ASSERT_TRUE(game.retune(tuning, 30));
    first_tick_with(Event::defeat, game, state, 30);
    // It takes v / a seconds to get going, at half the speed on average.
    EXPECT_NEAR(state.actors[0].body.position.x, 8 - 4 + 4.0 * 4 / (2 * 80), 1e-9);
    EXPECT_TRUE(game.validate(state));
    state.actors.clear();
    EXPECT_FALSE(game.validate(state));
    EXPECT_FALSE(Adventure::from(game.stage(), {.actors = {{a_walker, {std::nan(""), 1}}}}));
}

struct OwnStomp {
    struct State {};
    double bounce = 7;

    void describe(ParamTable& table) {
        table.add("bounce", bounce, {Unit::tiles, {0, 9}, {0, 9}, "Up."});
    }
    static void steer(Tick& /*tick*/, State& /*state*/) {}
};

TEST(Actors, AGamesOwnMoveNamedStompKeepsItsKeys) {
    Tuning tuning;
    tuning.moves.add<OwnStomp>("stomp");
    EXPECT_TRUE(Rules::from(tuning, 60));
    EXPECT_EQ(params_of(tuning).find("stomp.bounce")->get(), 7);
}

}  // namespace
}  // namespace hangtime
