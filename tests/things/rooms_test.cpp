// What lasts and what resets from room to room, and worlds in the tools that take any game.
#include <gmock/gmock.h>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/rollback.hpp>

#include "things/venture.hpp"
#include "things/worlds.hpp"

namespace hangtime::test {
namespace {

/// Plays a world. Unlike a `Venture`, its ticks may allocate.
struct Journey {
    Events tick(std::span<const Input> inputs) {
        const Events now = game.step(state, inputs);
        events.insert(events.end(), now.begin(), now.end());
        return now;
    }
    Journey& hold(Ticks ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            const Input input = Input::from(controls, std::exchange(held, controls.held));
            tick({&input, 1});
        }
        return *this;
    }
    /// Runs to that x of the world, and stops a little past it.
    Journey& run_to(double x) {
        const double way = x > feet().x ? 1 : -1;
        for (int ticks = 0; (x - feet().x) * way > 0 && ticks < 2000; ++ticks)
            hold(1, way > 0 ? right : left);
        EXPECT_LE((x - feet().x) * way, 0) << "stopped at " << feet().x;
        return hold(20);
    }
    void die(std::size_t player = 0) {
        Events ignored;
        game.stage(state).kill(state.stage, player, ignored);
        hold(state.stage.players[player].dead_ticks);
    }
    Vec2 feet(std::size_t player = 0) const { return world_feet(game, state, player); }
    int count(Event type) const { return count_of(events, type); }

    Adventure game;
    AdventureState state = game.start();
    Buttons held{};
    std::vector<EventRecord> events{};
};

Level with_coins(Level level, std::initializer_list<double> places) {
    for (const double x : places) level.pickups.push_back({Box::standing_at({x, 1}, {0.5, 0.5})});
    return level;
}

Level with_setting(Level level, const char* name, const char* value) {
    level.properties.push_back({name, value});
    return level;
}

Level with_checkpoint(Level level) {
    level.checkpoints.push_back({{5, 1}, {6, 2}});
    return level;
}

LevelObject portal_to(const char* room, Vec2 feet, const Box& box = {{6, 1}, {7, 3}}) {
    LevelObject portal = thing("Portal", box);
    portal.links = {.room = room, .to = feet};
    return portal;
}

const LevelObject floor_crumble = thing("Crumble", {{4, 1}, {5, 1.125}}, {{"returns", "0"}});

TEST(Rooms, AHeroOnTheLineChangesRoomOnce) {
    Journey play{world_of(in_a_row({hall(), hall()}))};
    for (int tick = 0; tick < 40; ++tick) {
        play.state.hero().body.position.x += (tick % 2 == 0 ? 10.3 : 9.9) - play.feet().x;
        play.hold(1);
    }
    ASSERT_EQ(play.count(Event::room), 1);
    EXPECT_EQ(play.events[0].id, 1U);
    EXPECT_NEAR(play.events[0].position.x, 0.3, 1e-9);
}

TEST(Rooms, AFallKillsOnlyWhereNoRoomLiesBelow) {
    const Level pit = Level::from_rows({"..P.......", "####....##"}).value();
    Tuning tuning;
    tuning.respawn.fall_depth = 0;
    for (const double x : {0.0, 30.0}) {
        Journey play{world_of({{"top", {}, pit}, {"cellar", {x, -4}, hall()}}, 0, tuning)};
        play.state = play.game.start_at({6, 1});
        play.hold(30);
        EXPECT_EQ(play.count(Event::die) > 0, x != 0);
        EXPECT_EQ(play.state.room, x == 0 ? 1U : 0U);
    }
}

TEST(Rooms, APickupStaysTakenAndTakesNothingElsewhere) {
    Journey play{world_of(in_a_row({with_coins(hall(), {5}), with_coins(hall(), {8}), hall()}))};
    play.run_to(14);
    EXPECT_FALSE(play.state.stage.taken.has(0));
    play.run_to(25).run_to(2).run_to(25);
    EXPECT_EQ(play.count(Event::pickup), 2);
    EXPECT_TRUE(play.game.seen_from(play.state, 0)->stage.taken.has(0));
}

TEST(Rooms, ANeighboursDoorBlocksUntilAKeyAtAnotherEdgeIsTaken) {
    const Level keyed = hall({thing("Key", {{9.5, 1}, {10, 2}}, {{"flag", "gold"}})});
    const Level barred = hall({thing("Door", {{0, 1}, {1, 4}}, {{"flag", "gold"}})});
    Journey play{world_of(in_a_row({keyed, hall(), barred}), 1)};
    play.hold(120, right);
    EXPECT_NEAR(play.feet().x, 20 - 0.375, 1e-9);
    play.state.hero().teleport({0.3, 1});
    play.hold(1);
    EXPECT_TRUE(Adventure::flag(play.state, "gold"));
    EXPECT_EQ(play.count(Event::room), 0);
    play.run_to(24);
}

TEST(Rooms, AnAbilityLocksItsMoveEverywhereAndARoomLocksItsOwn) {
    const Level shrine = hall({thing("Ability", {{4, 1}, {5, 2}}, {{"move", "dash"}})});
    Journey play{world_of(in_a_row({hall(), with_setting(hall(), "moves", "dash wall"), shrine}))};
    EXPECT_EQ(play.state.hero().locked, Moves{Move::dash});
    EXPECT_EQ(play.run_to(14).state.hero().locked, (Moves{Move::dash, Move::strike}));
    EXPECT_EQ(play.run_to(26).run_to(14).state.hero().locked, Moves{Move::strike});
    EXPECT_EQ(play.run_to(4).state.hero().locked, Moves{});
}

TEST(Rooms, ThingsResetOnLeavingUnlessTheyPersist) {
    for (const bool persists : {false, true}) {
        const Level first = with_setting(hall(), "persist", persists ? "crumbles" : "crates");
        Journey play{world_of(in_a_row({first, hall({floor_crumble}), hall()}))};
        play.run_to(25).run_to(18);
        EXPECT_EQ(play.count(Event::crumble), 1);
        EXPECT_EQ(play.game.crumble_status(play.state, 0).phase,
                  persists ? CrumblePhase::gone : CrumblePhase::whole);
    }
}

TEST(Rooms, AJumpIntoTheRoomAboveResetsAndPausesNothing) {
    Level below = Level::from_rows({"..P.......", "##########"}).value();
    below.objects = {thing("Walker", {{8, 1}, {9, 2}}), floor_crumble};
    const Level above{.size = {10, 8}};
    Journey alone{world_of({{"below", {}, below}})};
    Journey play{world_of({{"below", {}, below}, {"above", {0, 2}, above}})};
    for (Journey* one : {&alone, &play}) {
        Actors::defeat(one->state.actors, 0, 0, *std::make_unique<Events>());
        one->state.gates.crumbles.push_back({0, 25});
        one->hold(60, leap);
    }
    EXPECT_EQ(play.count(Event::room), 2);
    EXPECT_FALSE(play.state.actors[0].alive());
    const auto crumbled_at = [](const Journey& one) {
        return std::find_if(one.events.begin(), one.events.end(),
                            [](const EventRecord& event) {
                                return event.type == Event::crumble && event.room == 0;
                            })
            ->tick;
    };
    ASSERT_EQ(play.count(Event::crumble), 1);
    EXPECT_EQ(crumbled_at(play), crumbled_at(alone));
}

TEST(Rooms, ALiftCarriesItsRiderPastItsRoomsNeighbours) {
    const Level sky{.size = {10, 4}, .spawn = {2.5, 1}};
    Level first = sky;
    first.objects = {
        thing("MovingPlatform", {{1, 0}, {4, 1}}, {{"dx", "30"}, {"speed", "10"}, {"flag", "on"}})};
    Journey play{world_of(in_a_row({first, sky, sky, sky}))};
    play.game.set_flag(play.state, "on");
    play.hold(174);
    EXPECT_EQ(play.state.room, 3U);
    EXPECT_NEAR(play.feet().x, 2.5 + 29, 1e-9);
    EXPECT_EQ(play.count(Event::land), 0);
}

TEST(Rooms, EnemiesAndCratesStayInTheirRoom) {
    Journey pushed{world_of(in_a_row({hall({thing("Crate", {{6, 1}, {7, 2}})}), hall()}))};
    EXPECT_NEAR(pushed.hold(400, right).state.crates[0].bounds().max.x, 10, 1e-6);

    Journey play{world_of(in_a_row({hall(), hall({thing("Walker", {{2, 1}, {3, 2}})})}))};
    play.state = play.game.start_at({9.6, 1});
    double leftmost = 10;
    for (int tick = 0; tick < 200; ++tick) {
        play.hold(1);
        leftmost = std::min(leftmost, play.state.awake.find(1)->actors[0].body.bounds().min.x);
    }
    EXPECT_THAT(leftmost, testing::AllOf(testing::Ge(0), testing::Lt(0.5)));
}

TEST(Rooms, ARespawnGoesBackToTheCheckpointsRoom) {
    Journey play{world_of(in_a_row({hall(), with_checkpoint(hall()), hall(), hall()}))};
    play.run_to(35).die();
    EXPECT_EQ(play.state.room, 1U);
    EXPECT_EQ(play.state.hero().body.position, (Vec2{5.5, 1}));
    EXPECT_EQ(play.run_to(25).run_to(12).count(Event::checkpoint), 1);
}

TEST(Rooms, ARespawnCanBeAtTheEntrance) {
    Journey play{world_of(in_a_row({with_setting(hall(), "respawn", "entrance"), hall(), hall()}))};
    play.run_to(27).die();
    EXPECT_NEAR(play.feet().x, 20.5, 0.2);
    play.run_to(13).die();
    EXPECT_NEAR(play.feet().x, 19.5, 0.2);
    EXPECT_THAT(read_room_settings(with_setting(hall(), "respawn", "door")).warnings,
                testing::SizeIs(1));
}

TEST(Rooms, APortalTakesEveryPlayerToAnotherPlaneAndDeathTakesThemBack) {
    Journey play{world_of({{"out", {}, hall({portal_to("in", {8, 1})})}, {"in", {}, hall(), 1}})};
    play.state = play.game.start(2);
    while (play.count(Event::portal) == 0 && play.state.stage.tick < 200) play.hold(1, right);
    EXPECT_EQ(play.state.room, 1U);
    EXPECT_EQ(play.feet(0), (Vec2{8, 1}));
    EXPECT_EQ(play.feet(1), (Vec2{8, 1}));
    play.die(1);
    EXPECT_EQ(play.state.room, 1U);
    EXPECT_EQ(play.feet(1), (Vec2{8, 1}));

    play.state = play.game.start();
    play.hold(60, right).die();
    EXPECT_EQ(play.state.room, 0U);
    EXPECT_TRUE(play.game.visited(play.state, 1));
}

TEST(Rooms, APortalJustInsideTheNextRoomWorksBeforeThatIsEntered) {
    const LevelObject portal = portal_to("in", {8, 1}, {{0, 1}, {0.125, 3}});
    Journey play{
        world_of({{"a", {}, hall()}, {"b", {10, 0}, hall({portal})}, {"in", {}, hall(), 1}})};
    while (play.count(Event::portal) == 0 && play.state.stage.tick < 200) play.hold(1, right);
    EXPECT_EQ(play.state.room, 2U);
    EXPECT_FALSE(play.game.visited(play.state, 1));
}

TEST(Rooms, APortalToAShutDoorInAnotherRoomDoesNothing) {
    const LevelObject door = thing("Door", {{7, 1}, {9, 3}}, {{"flag", "red"}});
    Journey play{
        world_of({{"out", {}, hall({portal_to("in", {8, 1})})}, {"in", {}, hall({door}), 1}})};
    EXPECT_EQ(play.run_to(8).count(Event::portal), 0);
    EXPECT_FALSE(play.game.visited(play.state, 1));
    play.game.set_flag(play.state, "red");
    EXPECT_EQ(play.hold(20, left).count(Event::portal), 1);
    EXPECT_EQ(play.state.room, 1U);
}

TEST(Rooms, APlayerLeftTwoRoomsBehindIsFetched) {
    Journey play{world_of(in_a_row({hall(), hall(), hall()}))};
    play.state = play.game.start(2);
    EXPECT_EQ(play.run_to(15).feet(1), (Vec2{2.5, 1}));
    EXPECT_NEAR(play.run_to(25).feet(1).x, 20.3, 0.2);
}

TEST(Rooms, OnlyWhatIsNearIsLoadedAndABrokenRoomIsWalledOff) {
    std::vector<RoomInfo> infos;
    for (int room = 0; room < 1000; ++room) {
        infos.push_back(
            {.name = "r" + std::to_string(room), .position = {10.0 * room, 0}, .size = {10, 4}});
        infos.back().abilities.emplace();
    }
    infos[900].abilities = {"dash"};
    int loads = 0;
    const auto load = [&](std::size_t room) -> Result<Level> {
        ++loads;
        if (room == 3) return Problem{"it is damaged"};
        return hall();
    };
    Journey play{Adventure::from(Atlas::from(infos, load).value(), {}, 60).value()};
    EXPECT_EQ(play.state.hero().locked, Moves{Move::dash});
    EXPECT_TRUE(play.game.retune({}, 60));
    EXPECT_EQ(loads, 2);
    EXPECT_TRUE(play.game.room_problem());
    EXPECT_NEAR(play.hold(400, right).feet().x, 30 - 0.375, 1e-9);
    EXPECT_EQ(loads, 4);
    EXPECT_EQ(play.game.room_problem().error().message, "it is damaged (in room 'r3')");
    EXPECT_FALSE(play.game.start_in(3, {}));
    EXPECT_EQ(play.state.visited.size(), 3U);
}

std::vector<TestRoom> busy_rooms() {
    const LevelObject walker = thing("Walker", {{2, 3}, {3, 4}});
    Level gallery = with_coins(hall({walker, floor_crumble}), {1, 7});
    for (int x = 1; x < 5; ++x) gallery.tiles.set(x, 2, Tile::one_way);
    return in_a_row({with_coins(hall(), {5}), with_checkpoint(gallery),
                     with_setting(gallery, "persist", "all"), hall()});
}

TEST(Rooms, ASecondTripAllocatesNothing) {
    Journey first{world_of(busy_rooms())};
    first.run_to(35).run_to(3);
    Venture second{first.game, std::move(first.state)};
    second.hold(220, right).hold(220, left);
    EXPECT_GE(second.count(Event::room), 4);
}

TEST(Rooms, AStateIsFittedToRoomsThatWereReorderedMovedAndEdited) {
    Journey before{world_of(busy_rooms())};
    before.run_to(35);
    std::vector<TestRoom> rooms = busy_rooms();
    rooms[0].level = with_coins(hall(), {8, 5});
    for (TestRoom& room : rooms) room.position.y += 7;
    std::reverse(rooms.begin(), rooms.end());
    Journey after{world_of(rooms, 3)};
    after.state = after.game.fitted(before.state, &before.game);
    ASSERT_TRUE(after.game.validate(after.state));
    EXPECT_EQ(after.feet(), before.feet() + (Vec2{0, 7}));
    after.die();
    EXPECT_EQ(after.feet(), (Vec2{15.5, 8}));
    EXPECT_EQ(after.run_to(25).run_to(2).count(Event::pickup), 1);

    rooms.erase(rooms.begin());
    Journey cut{world_of(rooms, 2)};
    cut.state = cut.game.fitted(before.state, &before.game);
    EXPECT_EQ(cut.hold(1).feet(), (Vec2{15.5, 8}));
}

TEST(Rooms, AStateThatIsNotThisWorldsIsRefused) {
    Journey play{world_of(busy_rooms())};
    play.run_to(35);
    while (play.state.room != 1) play.hold(1, left);
    ASSERT_TRUE(play.game.validate(play.state));
    ASSERT_EQ(play.state.awake.size(), 1U);
    using Damage = void (*)(AdventureState&);
    for (const Damage damage : std::initializer_list<Damage>{
             [](AdventureState& state) { state.room = 4; },
             [](AdventureState& state) { state.room_key = RoomKey{2}; },
             [](AdventureState& state) { state.awake.begin()->room = 9; },
             [](AdventureState& state) { state.awake.begin()->actors.clear(); },
             [](AdventureState& state) { state.awake.resize(2); },
             [](AdventureState& state) { state.kept[0].movers.emplace_back(); },
             [](AdventureState& state) { state.taken[0].word = TakenPickups::max_words; },
             [](AdventureState& state) { state.checkpoints[0].room_key = RoomKey{2}; }}) {
        AdventureState state = play.state;
        damage(state);
        EXPECT_FALSE(play.game.validate(state));
    }
}

TEST(Rooms, TheTimelineAndAGhostFollowARunOverAnEdge) {
    const Adventure game = world_of(busy_rooms());
    AdventureState state = game.start();
    TimelineOf timeline{game, state};
    Ghost ghost;
    std::vector<AdventureState> states{state};
    for (int tick = 0; tick < 200; ++tick) {
        const Input input = Input::from(right, right.held);
        timeline.record(input, game.step(state, input));
        ghost.record(game, state);
        states.push_back(state);
    }
    ASSERT_GE(state.room, 2U);
    for (Ticks tick = 30; tick <= 200; ++tick) {
        const AdventureState& then = states[static_cast<std::size_t>(tick)];
        const GhostPose pose = ghost.at(tick / 60.0);
        EXPECT_EQ(game.atlas().find(pose.room), then.room);
        EXPECT_NEAR(pose.position.x, then.hero().body.position.x, 0.05);
        EXPECT_EQ(timeline.moment(tick).room, then.room);
    }
    timeline.choose({10, 200}).value();
    timeline.retune();
    timeline.seek(200).value();
    EXPECT_EQ(first_difference(game, state, states.back()), std::nullopt);
}

TEST(Rooms, PeersThatMispredictACrossingAgree) {
    const Adventure game = world_of(busy_rooms());
    const auto peer = [&](std::size_t player) {
        return Rollback<AdventureState>::from(game, game.start(2), {.local_player = player})
            .value();
    };
    const auto input_at = [](int tick, int player) {
        const Controls& way = tick > 260 ? idle : (tick + 3 * player) % 16 < 13 ? right : left;
        return Input::from(way, way.held);
    };
    std::array peers{peer(0), peer(1)};
    AdventureState truth = game.start(2);
    for (int tick = 0; tick < 300; ++tick) {
        game.step(truth, std::array{input_at(tick, 0), input_at(tick, 1)});
        for (std::size_t i = 0; i < 2; ++i) {
            if (tick % 5 == 0) peers[i].receive(peers[1 - i].packet_for(i));
            peers[i].advance(input_at(tick, static_cast<int>(i)));
        }
    }
    ASSERT_GE(truth.room, 1U);
    for (const auto& one : peers)
        EXPECT_EQ(first_difference(game, one.state(), truth), std::nullopt);
}

}  // namespace
}  // namespace hangtime::test
