// The search and the rating among a level's things. Each level is also tried without what makes it
// beatable.
#include <gtest/gtest.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

class ThingsSearch : public testing::Test {
protected:
    using Rows = std::initializer_list<std::string_view>;

    static Box cells(double x, double y, double width = 1, double height = 1) {
        return {{x, y}, {x + width, y + height}};
    }

    void lay(Rows rows) { level = std::make_shared<const Level>(Level::from_rows(rows).value()); }
    Adventure game() const {
        return Adventure::from(Stage::from(level, tuning, 60).value(), things).value();
    }

    bool finishes(const Script& route) const {
        const Adventure played = game();
        AdventureState state = played.start();
        for (const Input& input : to_inputs(route)) {
            if (played.step(state, input).has(Event::die)) return false;
        }
        return state.stage.players[0].finished;
    }

    /// Returns the number of states.
    std::size_t expect_route() const {
        const SearchResult found = find_route(game(), {.max_states = 400'000}).value();
        EXPECT_EQ(found.verdict, RouteVerdict::beatable) << found.states;
        EXPECT_TRUE(finishes(found.witness));
        return found.states;
    }
    void expect_none() const {
        EXPECT_EQ(find_route(game(), {.max_states = 400'000}).value().verdict,
                  RouteVerdict::no_route);
    }

    /// Two tiles high, from x = 1 to 21, with the start at 6.5.
    void lay_corridor() {
        // clang-format off
        lay({"######################",
             "#....................#",
             "#.....P.............G#",
             "######################"});
        // clang-format on
    }
    /// The ledge at x = 9 is 4 tiles high, and a jump 3.
    void lay_ledge() {
        // clang-format off
        lay({"#..........#",
             "#.........G#",
             "#........###",
             "#........###",
             "#........###",
             "#P.......###",
             "############"});
        // clang-format on
    }
    /// A pit from x = 4 to 18.
    void lay_pit() {
        // clang-format off
        lay({"#....................#",
             "#....................#",
             "#....................#",
             "#....................#",
             "#....................#",
             "#P..................G#",
             "####^^^^^^^^^^^^^^####",
             "######################"});
        // clang-format on
    }

    std::shared_ptr<const Level> level;
    Tuning tuning;
    Things things;
};

TEST_F(ThingsSearch, FetchesAKeyFromTheFarEndAndRatesThatRoute) {
    lay_corridor();
    things.doors.push_back({cells(17, 1, 1, 2), things.flag("red")});
    things.keys.push_back({cells(19, 1), things.flag("red")});
    expect_none();
    things.keys[0].bounds = cells(1, 1);
    const LevelCheck check = check_level(game()).value();
    EXPECT_TRUE(finishes(check.route));
    EXPECT_GT(check.clear_rate.value(), 0.5);
}

TEST_F(ThingsSearch, FetchesAKeyFromAPitByDyingInIt) {
    lay({"#########", "#P.....G#", "###.#####", "###.#####", "###.#####", "###.#####", "###.#####",
         "###^#####", "#########"});
    things.doors.push_back({cells(6, 7), things.flag("red")});
    things.keys.push_back({cells(3, 2), things.flag("red")});
    const Adventure played = game();
    AdventureState state = played.start();
    for (const Input& input : to_inputs(check_level(played).value().route))
        played.step(state, input);
    EXPECT_TRUE(state.stage.players[0].finished);
}

TEST_F(ThingsSearch, MapsWhatOnlyABounceOffAnEnemyReaches) {
    // The head gets to 5 in a jump, and past 5.5 from a walker's back.
    Level hall = Level::from_rows({"#..............#", "#..............#", "#..............#",
                                   "#..............#", "#..............#", "#..............#",
                                   "#GP............#", "################"})
                     .value();
    hall.pickups = {{cells(5, 5.5, 9, 0.25)}, {cells(5, 12)}};
    level = std::make_shared<const Level>(hall);
    tuning.stomp.held_bounce = 1.3;
    things.actors.push_back({ActorKind::walker, {13, 1}});
    const SearchResult found = find_route(game(), {.whole_map = true}).value();
    EXPECT_TRUE(finishes(found.witness));
    EXPECT_EQ(found.missed_pickups, std::vector<std::size_t>{1});
}

TEST_F(ThingsSearch, TakesManyKeysWithoutTryingEveryOrder) {
    lay_corridor();
    const auto add_key = [&](int index) {
        const FlagId flag = things.flag(std::to_string(index));
        things.keys.push_back({cells(1 + index, 2.75, 0.1, 0.25), flag});
        things.doors.push_back({cells(17 + 0.1 * index, 1, 0.1, 2), flag});
    };
    add_key(0);
    const std::size_t with_one = expect_route();
    for (int index = 1; index < 12; ++index) add_key(index);
    EXPECT_LT(expect_route(), 12 * with_one);
}

TEST_F(ThingsSearch, ATimedDoorIsPassedOnlyIfThereIsTime) {
    lay_corridor();
    things.doors.push_back({cells(17, 1, 1, 2), things.flag("a")});
    // From last touching the switch to first touching the door, at top speed.
    const double seconds = (17 - 4 - tuning.body.width) / tuning.run.max_speed;
    things.switches.push_back({cells(3, 1, 1, 0.25), things.flag("a"), seconds + 0.05});
    expect_route();
    things.switches[0].seconds = seconds - 0.05;
    expect_none();
}

TEST_F(ThingsSearch, WaitsInAnAirlockForALongTimerToRunOut) {
    lay_corridor();
    things.switches.push_back({cells(6, 1, 1, 0.25), things.flag("a"), 7});
    things.doors = {{cells(9, 1, 1, 2), things.flag("a")},
                    {cells(13, 1, 1, 2), things.flag("a"), true}};
    expect_route();
    things.switches[0].seconds = 0;
    expect_none();
}

TEST_F(ThingsSearch, UsesAMoveOnlyOnceItsAbilityIsTaken) {
    lay_ledge();
    tuning.jump.air_jumps = 1;
    things.abilities.push_back({cells(10, 7), Move::air_jump, "air_jump"});
    expect_none();
    things.abilities[0].bounds = cells(1, 3);
    expect_route();
}

TEST_F(ThingsSearch, CrossesCrumblingBlocksAndWaitsToFallThroughOne) {
    lay_pit();
    expect_none();
    for (int x = 4; x < 18; ++x) things.crumbles.push_back({cells(x, 1), 0.25, 0});
    expect_route();

    lay({"#P..#", "#...#", "##.##", "#...#", "#G..#", "#####"});
    things.crumbles = {{cells(2, 3), 6}};
    expect_route();
}

TEST_F(ThingsSearch, GoesStraightToAPortalThatLeadsToTheGoal) {
    // clang-format off
    lay({"########################################",
         "#...................................#..#",
         "#.....P.............................#.G#",
         "########################################"});
    // clang-format on
    const std::size_t whole_room = find_route(game()).value().states;
    things.portals.push_back({cells(1, 1, 1, 2), {37.5, 1}});
    EXPECT_LT(expect_route(), whole_room / 4);
}

TEST_F(ThingsSearch, PushesACrateToALedgeOrOntoASwitch) {
    lay_ledge();
    expect_none();
    things.crates.push_back(cells(2.5, 1, 1, 1.25));
    expect_route();

    lay_corridor();
    things = {};
    things.switches.push_back({cells(1, 1, 1, 0.25), things.flag("a"), 0.1});
    things.doors.push_back({cells(17, 1, 1, 2), things.flag("a")});
    expect_none();
    things.crates.push_back(cells(4, 1));
    expect_route();
}

TEST_F(ThingsSearch, CratesByALockedDoorDoNotUseUpTheBudget) {
    // clang-format off
    lay({"#############################",
         "#...........................#",
         "#...........................#",
         "#...........................#",
         "#..........P...............G#",
         "#############################"});
    // clang-format on
    things.doors.push_back({cells(25, 1, 1, 4), things.flag("a")});
    things.keys.push_back({cells(1, 1), things.flag("a")});
    for (const double x : {13, 16, 19, 22}) things.crates.push_back(cells(x, 1));
    expect_route();
}

TEST_F(ThingsSearch, RidesAPlatformThatASwitchStarts) {
    lay_pit();
    const PlatformPath path{.speed = 3, .points = {{0, 0}, {5, 1}, {11, 0}}, .wait = 1};
    things.movers.push_back({Shape::box(cells(4, 2, 3, 0.5)), path, things.flag("a")});
    expect_none();
    things.switches.push_back({cells(1, 4), things.flag("a")});
    expect_route();
}

TEST_F(ThingsSearch, WaitsForAMovingHazardToRise) {
    lay_corridor();
    const PlatformPath path{.offset = {0, 2}, .speed = 2, .wait = 6};
    things.movers.push_back({Shape::box(cells(10, 1, 3, 2)), path, {}, true});
    expect_route();
    things.movers[0].path.offset.y = 0.5;
    expect_none();
}

TEST_F(ThingsSearch, WaitsForAnEnemyToBounceFrom) {
    // clang-format off
    lay({"#......................#",
         "#G.....................#",
         "###....................#",
         "###....................#",
         "###....................#",
         "###.P..................#",
         "########################"});
    // clang-format on
    tuning.stomp.held_bounce = 1.3;
    tuning.run.max_speed = 5;
    things.actors.push_back({ActorKind::walker, {21, 1}});
    expect_route();
}

TEST_F(ThingsSearch, AnEnemyDoesNotHideThatThereIsNoRoute) {
    lay({"########", "#....#.#", "#P...#G#", "########"});
    things.actors.push_back({ActorKind::walker, {3.5, 1}});
    expect_none();
}

TEST_F(ThingsSearch, EnemiesOnTheWayAddFewStates) {
    lay_corridor();
    const std::size_t alone = expect_route();
    for (const double x : {10, 13, 16}) things.actors.push_back({ActorKind::walker, {x, 1}});
    EXPECT_LT(expect_route(), 5 * alone);
    EXPECT_TRUE(finishes(check_level(game()).value().route));
}

TEST_F(ThingsSearch, SwingsOverAPit) {
    lay_pit();
    things.ropes = {{{8, 10}, 6}, {{13.5, 10}, 6}};
    expect_route();
}

TEST_F(ThingsSearch, SwimsUpToALedge) {
    lay_ledge();
    things.pools.push_back(cells(4, 1, 5, 3.5));
    expect_route();
}

TEST_F(ThingsSearch, WalksOverAPitOnTheCeiling) {
    // clang-format off
    lay({"######################",
         "#....................#",
         "#....................#",
         "#P..................G#",
         "####^^^^^^^^^^^^^^####",
         "######################"});
    // clang-format on
    expect_none();
    things.flips.push_back(Shape::box(cells(4, 2, 14, 3)));
    expect_route();
}

}  // namespace
}  // namespace hangtime
