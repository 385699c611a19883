// Whole-game checks of stock worlds, which go room by room, and their cache.
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <hangtime/analysis/world_layout.hpp>

#include "drawn_world.hpp"

namespace hangtime {
namespace {

using testing_worlds::Drawing;
using testing_worlds::DrawnRoom;
using testing_worlds::expect_same;
using testing_worlds::lone_game;
using testing_worlds::played;
using testing_worlds::world_game;
using Names = std::vector<std::string>;
using Rooms = std::vector<std::size_t>;

/// The key is in room 1, behind the start. Room 2 is below a drop, and its door leads to the goal.
std::vector<DrawnRoom> keep_with(std::string_view cellar) {
    return {{{0, 0}, {"########", "..P....#", "#####.##", "#####.##", "#####.##"}},
            {{-12, 2}, {"############", "#k..........", "############"}},
            {{0, -3}, {"#####.##", cellar, "########"}},
            {{8, -3}, {"############", "..........G#", "############"}}};
}

/// The gap in room 1 takes the dash, which is behind a door in room 0. Room 2 has the goal.
std::vector<DrawnRoom> gap_of(std::string_view floor) {
    return {{{0, 0}, {"############", "#dD..P...k..", "############"}},
            {{12, 0}, {"################", "................", floor}},
            {{28, 0}, {"######", "...G.#", "######"}}};
}

Tuning with_dash(double distance = 7) {
    Tuning tuning;
    tuning.dash.enabled = true;
    tuning.dash.distance = distance;
    return tuning;
}

ProgressCheck checked(const AnyGame& game, const ProgressOptions& options) {
    ProgressCheck check = check_progress(game, options).value();
    EXPECT_EQ(game->won(played(game, check.search.witness).get()),
              check.search.verdict == RouteVerdict::beatable);
    EXPECT_EQ(check.soft_locks_known, options.soft_locks);
    for (const SoftLock& lock : check.soft_locks) {
        const AnyState state = played(game, lock.witness);
        EXPECT_EQ(game->room(state.get()), lock.room);
        EXPECT_EQ(room_origin(game, lock.room) + game->hero(state.get(), 0).body.position,
                  lock.position);
    }
    return check;
}

const ProgressGate* gate_of(const ProgressCheck& check, std::size_t room, std::string_view name) {
    for (const ProgressGate& gate : check.gates) {
        if (gate.room == room && gate.name == name) return &gate;
    }
    return nullptr;
}

TEST(WorldSoftLocks, ADropIntoAnotherRoomWithoutTheKeyIsOne) {
    const AnyGame game = world_game(keep_with("#......D"));
    const ProgressCheck check = checked(game, {.soft_locks = true});
    EXPECT_EQ(check.search.verdict, RouteVerdict::beatable);
    ASSERT_EQ(check.soft_locks.size(), 1U);
    EXPECT_EQ(check.soft_locks[0].room, 2U);
    const AnyState stuck = played(game, check.soft_locks[0].witness);
    EXPECT_FALSE(Adventure::flag(stuck.as<AdventureState>(), "red"));
}

TEST(WorldSoftLocks, ADeathLeadsBackUnlessTheRespawnIsBelowTheDropToo) {
    const auto count = [](const std::vector<DrawnRoom>& rooms) {
        return checked(world_game(rooms), {.soft_locks = true}).soft_locks.size();
    };
    std::vector<DrawnRoom> rooms = keep_with("#^.....D");
    EXPECT_EQ(count(rooms), 0U);
    EXPECT_EQ(count(keep_with("#^.C...D")), 1U);
    rooms[2].properties = {{"respawn", "entrance"}};
    EXPECT_EQ(count(rooms), 1U);
}

TEST(WorldSoftLocks, ACrateInACornerIsOneOnlyIfItStaysThere) {
    // The ledge is 4 high, so it takes the crate. The ladder leads to the room below.
    std::vector<DrawnRoom> rooms{
        {{0, 0},
         {"###########", "#.........#", "#.........#", "#........G#", "#.......###", "#.......###",
          "#.......###", "#...XP..###", "#####H#####"}},
        {{0, -4}, {"#####H#####", "#####H#####", "#####H#####", "###########"}}};
    const ProgressCheck resets = checked(world_game(rooms), {.soft_locks = true});
    EXPECT_EQ(resets.search.verdict, RouteVerdict::beatable);
    EXPECT_TRUE(resets.soft_locks.empty());
    rooms[0].properties = {{"persist", "crates"}};
    EXPECT_FALSE(checked(world_game(rooms), {.soft_locks = true}).soft_locks.empty());
}

TEST(WorldSoftLocks, ATimedDoorThatShutsBehindTheHeroIsOneUnlessASwitchIsThereToo) {
    const auto world_with = [](std::string_view hall) {
        return world_game(
            {{{0, 0}, {"####", "#GP.", "####"}}, {{4, 0}, {"########", hall, "########"}}});
    };
    const AnyGame game = world_with(".s.D...#");
    const std::vector<SoftLock> locks = checked(game, {.soft_locks = true}).soft_locks;
    ASSERT_EQ(locks.size(), 1U);
    const AnyState stuck = played(game, locks[0].witness);
    EXPECT_GT(locks[0].position.x, 8);
    EXPECT_FALSE(game.facts().adventure->door_open(stuck.as<AdventureState>(), 0));
    EXPECT_TRUE(checked(world_with(".s.D..s#"), {.soft_locks = true}).soft_locks.empty());
}

TEST(WorldRoute, KeysAndAMoveAreFetchedAndNeeded) {
    const AnyGame game = world_game(gap_of("###^^^^^^^######"), with_dash());
    const ProgressCheck check =
        checked(game, {.search = {.max_states = 1'000'000}, .soft_locks = true, .needs = {"red"}});
    EXPECT_EQ(check.search.verdict, RouteVerdict::beatable);
    EXPECT_TRUE(check.soft_locks.empty());
    EXPECT_EQ(check.needs[0].without, RouteVerdict::no_route);
}

TEST(WorldRoute, ABudgetThatIsTooSmallForTheWholeIsEnoughForEachRoom) {
    std::vector<DrawnRoom> rooms{{{0, 0}, {"############", "...P....D.G#", "############"}}};
    for (int room = 1; room <= 20; ++room) {
        rooms.push_back(
            {{-12.0 * room, 0},
             {"############", room < 20 ? "............" : "#k..........", "############"}});
    }
    const AnyGame game = world_game(rooms);
    const SearchOptions budget{.max_states = 1000};
    EXPECT_EQ(find_route(game, budget).value().verdict, RouteVerdict::undecided);
    const LevelCheck check = check_level(game, {.search = budget, .difficulty = false}).value();
    EXPECT_EQ(check.search.verdict, RouteVerdict::beatable);
    EXPECT_TRUE(game->won(played(game, check.route).get()));
}

TEST(WorldRoute, CratesWithTooManyPlacesEndUndecidedInTheirRoomAndWithinTheBudget) {
    // The door has no key, and the room next to it is nearer to the goal than the crates are.
    const AnyGame game = world_game({{{0, 0}, {"########", ".....###", "..P..DG#", "########"}},
                                     {{-24, 0},
                                      {"########################", "#.......................",
                                       "#....X.....X.....X......", "########################"}}});
    constexpr std::size_t budget = 4000;
    const ProgressCheck check = check_progress(game, {.search = {.max_states = budget}}).value();
    const SearchResult& search = check.search;
    ASSERT_TRUE(check.room_limit);
    EXPECT_EQ(check.room_limit->kind, RoomLimit::Kind::crate_states);
    EXPECT_EQ(check.room_limit->room, 1U);
    EXPECT_EQ(check.room_limit->most, budget / 10);
    EXPECT_EQ(search.verdict, RouteVerdict::undecided);
    EXPECT_EQ(search.stopped_by, SearchLimit::states);
    // Two of those go to searches of the whole, before the rooms and after.
    EXPECT_LT(search.states, 3 * budget);
    ASSERT_TRUE(search.near_miss);
    EXPECT_EQ(WorldLayout::of(game).value().room_at(search.near_miss->stuck), 1U);
}

TEST(WorldRoute, OfTwoRoomsWithCratesTheOneThatBarsTheWayIsNamed) {
    // Either crate has too many places to refine, and play comes to the first room's first.
    const AnyGame game = world_game({{{0, 0},
                                      {"########################", "#.......................",
                                       "#..........X.......P....", "########################"}},
                                     {{24, 0},
                                      {"########################", "......................##",
                                       "...........X..........D.", "########################"}},
                                     {{48, 0}, {"####", "####", "..G#", "####"}}});
    const SearchResult search =
        check_progress(game, {.search = {.max_states = 40'000}}).value().search;
    EXPECT_EQ(search.verdict, RouteVerdict::undecided);
    ASSERT_TRUE(search.near_miss);
    EXPECT_EQ(WorldLayout::of(game).value().room_at(search.near_miss->stuck), 1U);
}

TEST(WorldGates, TheOrderAndEachGateFollowTheKeys) {
    std::vector<DrawnRoom> rooms = gap_of("###^^^^^^^######");
    rooms[2].drawing[1] = "o..G#o";
    const ProgressCheck check = checked(world_game(rooms, with_dash()), {.gates = true});
    ASSERT_TRUE(check.gates_known);
    ASSERT_EQ(check.order.size(), 3U);
    EXPECT_EQ(check.order[0].rooms, Rooms{0});
    EXPECT_EQ(check.order[1].gains, Names{"red"});
    EXPECT_EQ(check.order[1].rooms, Rooms{1});
    EXPECT_EQ(check.order[2].gains, Names{"dash"});
    EXPECT_EQ(check.order[2].rooms, Rooms{2});
    EXPECT_TRUE(check.order[2].goal);
    ASSERT_TRUE(gate_of(check, 0, "dash") && gate_of(check, 0, "1") && gate_of(check, 1, "2"));
    EXPECT_EQ(gate_of(check, 0, "dash")->needs, Names{"red"});
    EXPECT_EQ(gate_of(check, 0, "1")->needs, Names{});
    EXPECT_EQ(gate_of(check, 1, "2")->needs, Names{"dash"});

    ASSERT_TRUE(check.search.exhausted);
    ASSERT_EQ(check.search.missed_pickups.size(), 1U);
    const WorldLayout layout = WorldLayout::of(world_game(rooms, with_dash())).value();
    EXPECT_EQ(layout.pickup(check.search.missed_pickups[0]).bounds.min, (Vec2{33, 1}));
}

TEST(WorldGates, AComparisonNamesTheGateThatATuningClosedOrOpened) {
    const std::vector<DrawnRoom> rooms = gap_of("###^^^^^^^######");
    const ProgressCheck far = checked(world_game(rooms, with_dash()), {.gates = true});
    const ProgressCheck near = checked(world_game(rooms, with_dash(1)), {.gates = true});
    EXPECT_EQ(near.search.verdict, RouteVerdict::no_route);
    EXPECT_TRUE(compare_gates(far, far).empty());
    for (const auto& [changes, kind] :
         {std::pair{compare_gates(far, near), GateChange::Kind::closed},
          std::pair{compare_gates(near, far), GateChange::Kind::opened}}) {
        ASSERT_EQ(changes.size(), 1U);
        EXPECT_EQ(changes[0].kind, kind);
        EXPECT_EQ(changes[0].gate.room, 1U);
        EXPECT_EQ(changes[0].gate.name, "2");
    }
}

TEST(WorldGates, AGateDoesNotNeedAMoveThatAHardTrickSkips) {
    // Without the dash, the jump must leave the edge at the right part of a tick.
    const AnyGame game =
        lone_game({"################", "#..H..=........#", "#..H........#..#", "#..............#",
                   "#d.#...........#", "#P.............#", "##.............#", "#..............#",
                   "#...........G..#", "#..............#", "#..............#", "#^^^^^^^^^^^^^^#"},
                  with_dash());
    const ProgressCheck check = checked(game, {.needs = {"dash"}, .gates = true});
    ASSERT_EQ(check.needs[0].without, RouteVerdict::beatable);
    ASSERT_TRUE(gate_of(check, 0, ""));
    EXPECT_EQ(gate_of(check, 0, "")->needs, Names{});
}

class CachedRooms : public testing::Test {
protected:
    CheckCache cache() {
        return {[this](std::string_view key) -> std::optional<std::string> {
                    const auto found = stored.find(std::string{key});
                    return found != stored.end() ? std::optional{found->second} : std::nullopt;
                },
                [this](std::string_view key, std::string_view bytes) {
                    stored[std::string{key}] = bytes;
                    ++stores;
                },
                build};
    }

    /// The cached check, which must agree with a cold one.
    ProgressCheck agreed(const std::vector<DrawnRoom>& rooms, const Tuning& tuning = with_dash()) {
        const AnyGame game = world_game(rooms, tuning);
        ProgressOptions options{.soft_locks = true, .gates = true};
        const ProgressCheck cold = checked(game, options);
        options.cache = cache();
        stores = 0;
        ProgressCheck cached = checked(game, options);
        expect_same(cached, cold);
        return cached;
    }

    std::map<std::string, std::string> stored;
    std::size_t stores = 0;
    std::string build = "1";
    std::vector<DrawnRoom> world = gap_of("###^^^^^^^######");
};

TEST_F(CachedRooms, OnlyWhatAnEditTouchesIsMappedAgain) {
    agreed(world);
    const std::size_t all = stores;
    agreed(world);
    EXPECT_EQ(stores, 0U);
    world[0].drawing[1] = "#dD.oP...k..";
    agreed(world);
    EXPECT_GT(stores, 0U);
    EXPECT_LT(stores, all);
    build = "2";
    agreed(world);
    EXPECT_EQ(stores, all);
}

TEST_F(CachedRooms, AnEditToARoomItsNeighbourOrTheTuningChangesTheAnswer) {
    // The last step of the order is the dash.
    const auto takes_dash = [&] { return agreed(world).order.back().goal; };
    EXPECT_TRUE(takes_dash());
    world[1].drawing[2] = "################";
    EXPECT_FALSE(takes_dash());
    world[2].drawing[2] = "^^####";
    EXPECT_TRUE(takes_dash());
    EXPECT_EQ(agreed(world, with_dash(0.25)).search.verdict, RouteVerdict::no_route);
}

TEST_F(CachedRooms, ARoomIsNotMappedAgainBecausePlayComesInAnotherWay) {
    // The second room is by far the larger, and play drops into it from the first one's step.
    const std::string open = std::string(47, '.') + '#';
    const std::string shelves = "............==....==....==....==....==....==...#";
    const std::string wall(48, '#');
    const std::string floor = "..G" + open.substr(3);
    world = {
        {{0, 2}, {"############", "#...........", "#...........", "#P..........", "############"}},
        {{12, 0}, {wall, open, open, shelves, open, floor, wall}}};
    const auto ticks = [&] {
        const ProgressOptions options{.soft_locks = true, .cache = cache()};
        return checked(world_game(world, with_dash()), options).ticks_played;
    };
    const std::size_t cold = ticks();
    world[0].drawing[3] = "#P.#........";
    EXPECT_LT(ticks(), cold / 2);
}

/// Six rooms in a row, with a jump in each. Behind the goal is a pit with no way out.
class CachedPlay : public CachedRooms {
protected:
    CachedPlay() {
        world.clear();
        for (int room = 0; room < 5; ++room) {
            world.push_back({{12.0 * room, 0},
                             {"############", "............", "............", "............",
                              room == 0 ? "#P.........." : "............", "#####^^^####"}});
        }
        world.push_back({{60, -4},
                         {"########", "..G....#", ".......#", ".......#", ".......#", "#####.##",
                          "#####.##", "#####.##", "#####.##", "########"}});
    }

    /// A hash of the cached rating, which must agree with a cold one.
    std::uint64_t rating(const Bot& bot = {}) {
        const auto summary = [&](const CheckCache& with) {
            const LevelCheck check =
                check_level(world_game(world), {.bot = bot, .cache = with}).value();
            EXPECT_GE(check.jumps.size(), 4U);
            return Hasher{}.add(check.route, check.jumps, check.clear_rate, check.hardest).value();
        };
        stores = 0;
        const std::uint64_t cached = summary(cache());
        EXPECT_EQ(cached, summary({}));
        return cached;
    }
};

TEST_F(CachedPlay, OnlyTheJumpsNearAnEditAreRatedAgain) {
    const std::uint64_t first = rating();
    const std::size_t all = stores;
    EXPECT_EQ(rating(), first);
    EXPECT_EQ(stores, 0U);
    world[5].drawing[8] = "####..##";
    EXPECT_EQ(rating(), first);
    EXPECT_GT(stores, 0U);
    EXPECT_LT(stores, all / 2);
}

TEST_F(CachedPlay, JumpsThatAnEditOnlyDelaysAreNotRatedAgain) {
    for (int room = 0; room > -4; --room) world.push_back({{12.0 * room, 0}, world[1].drawing});
    world[0].position.x = -48;
    // The hero starts in a chimney, and can do nothing until it has come down.
    world[0].drawing = {"############", "#.#.........", "#.#.........",
                        "#P#.........", "#.C.........", "#####^^^####"};
    // With so many doors, the route is found room by room.
    world.push_back({{0, -9}, {"D#D#D#D#D#D#D#D#D", "#################"}});
    const auto last_jump = [&] {
        const AnyGame game = world_game(world);
        const SearchResult route = checked(game, {.cache = cache()}).search;
        stores = 0;
        const LevelCheck cached = rate_level(game, route, {.cache = cache()});
        const LevelCheck cold = check_level(game, {}).value();
        EXPECT_EQ(Hasher{}.add(cached.route, cached.jumps, cached.clear_rate).value(),
                  Hasher{}.add(cold.route, cold.jumps, cold.clear_rate).value());
        return cached.jumps.at(cached.jumps.size() - 1).tick;
    };
    const Ticks before = last_jump();
    const std::size_t all = stores;
    std::swap(world[0].drawing[1], world[0].drawing[3]);
    EXPECT_GT(last_jump(), before);
    EXPECT_LT(stores, all / 2);
}

TEST(WorldRating, AJumpToAFerryIsTimedByItAsInALoneLevel) {
    const Drawing hall{"########################", "#......................#",
                       "#......................#", "#......................#",
                       "#.P.................G..#", "#####..f..........######",
                       "#####^^^^^^^^^^^^^######"};
    const AnyGame world = world_game({{{0, 0}, hall}, {{0, -2}, {"#.#", "###"}}});
    const LevelCheck check = check_level(world, {}).value();
    const auto windows = [](const std::vector<RouteJump>& jumps) {
        std::vector<Ticks> all;
        all.reserve(jumps.size());
        for (const RouteJump& jump : jumps) all.push_back(jump.window);
        return all;
    };
    ASSERT_GE(check.jumps.size(), 2U);
    const AnyGame lone = lone_game(hall);
    EXPECT_EQ(windows(check.jumps), windows(measure_jumps(lone, check.route)));
    EXPECT_EQ(check.clear_rate, clear_rate(lone, check.route));
}

TEST_F(CachedPlay, AnEditOrAnotherBotChangesTheRating) {
    std::set<std::uint64_t> ratings{rating(), rating({.timing_error = 0.3})};
    world[2].drawing[5] = "#####^^^^###";
    ratings.insert(rating());
    // This jump takes off in the room before.
    world[3].drawing[5] = "^^##########";
    ratings.insert(rating());
    world[3].drawing[5] = "^^^^########";
    ratings.insert(rating());
    EXPECT_EQ(ratings.size(), 5U);
}

TEST_F(CachedPlay, TheWayToASoftLockIsFoundAgainPastAnEdit) {
    const ProgressCheck first = agreed(world, {});
    ASSERT_EQ(first.soft_locks.size(), 1U);
    world[2].drawing[4] = "..#.........";
    const ProgressCheck edited = agreed(world, {});
    ASSERT_EQ(edited.soft_locks.size(), 1U);
    EXPECT_NE(edited.soft_locks[0].witness, first.soft_locks[0].witness);
}

TEST_F(CachedRooms, ADamagedValueIsMadeAgain) {
    agreed(world);
    Random random{3};
    std::string previous = stored.rbegin()->second;
    int kind = 0;
    for (auto& [key, bytes] : stored) {
        const std::string own = bytes;
        switch (kind++ % 4) {
            case 0: bytes[random.next() % bytes.size()] ^= 1; break;
            case 1: bytes.resize(random.next() % bytes.size()); break;
            case 2: bytes = previous; break;
            default: bytes += '\0';
        }
        previous = own;
    }
    agreed(world);
    EXPECT_EQ(stores, stored.size());
}

TEST(WorldSlices, SlicesAndTheOrderOfJobsChangeNothing) {
    const AnyGame game = world_game(gap_of("###^^^^^^^######"), with_dash());
    ProgressOptions options{.soft_locks = true, .gates = true};
    const ProgressCheck whole = checked(game, options);
    options.search.parallel_for = testing_worlds::backwards;
    ProgressSearch sliced = ProgressSearch::from(game, options).value();
    int slices = 1;
    while (!sliced.advance(1000)) ++slices;
    EXPECT_GT(slices, 20);
    expect_same(sliced.result(), whole);
}

TEST(WorldSlices, ACheckThatIsStoppedKnowsNothing) {
    const AnyGame game = world_game(keep_with("#......D"));
    int polls = 0;
    ProgressOptions options{.soft_locks = true, .needs = {"red"}, .gates = true};
    options.search.keep_going = [&](std::size_t /*states*/) { return ++polls < 3; };
    const ProgressCheck check = check_progress(game, options).value();
    EXPECT_EQ(check.stopped_by, SearchLimit::caller);
    EXPECT_FALSE(check.soft_locks_known);
    EXPECT_FALSE(check.gates_known);
    EXPECT_EQ(check.needs[0].without, RouteVerdict::undecided);
}

}  // namespace
}  // namespace hangtime
