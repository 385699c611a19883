#include <cmath>
#include <thread>

#include <hangtime/analysis/route_search.hpp>

#include "../../demo/examples/glide.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

using Rows = std::vector<std::string_view>;
constexpr auto beatable = RouteVerdict::beatable;
constexpr auto no_route = RouteVerdict::no_route;

Level level_of(const Rows& rows) {
    return Level::from_rows(rows).value();
}

/// Also plays the witness, which must reach the goal on its last tick and never die.
SearchResult searched(Level level, const Tuning& tuning = {}, const SearchOptions& options = {}) {
    Play play{std::move(level), tuning};
    SearchResult result = find_route(play.stage, options).value();
    for (const Hold& hold : result.witness) play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.count(Event::die), 0);
    EXPECT_EQ(play.count(Event::goal), result.verdict == beatable ? 1 : 0);
    if (result.verdict == beatable) {
        EXPECT_EQ(play.events.back().tick, play.state.tick);
    }
    return result;
}

RouteVerdict verdict_on(const Rows& rows, const Tuning& tuning = {}) {
    return searched(level_of(rows), tuning).verdict;
}

const Rows detour{"################", "#G.............#", "###########....#", "#..............#",
                  "#...........===#", "#P.............#", "#..........#####", "################"};

TEST(RouteSearch, FindsARouteThatLeadsAwayFromTheGoalFirst) {
    EXPECT_EQ(verdict_on(detour), beatable);
    EXPECT_EQ(verdict_on(detour, {.jump = {.height = 1.5}}), no_route);
}

TEST(RouteSearch, JumpsHazardsAndNeverGoesThroughThem) {
    EXPECT_EQ(verdict_on({"P...^^^^...G", "############"}), beatable);
    EXPECT_EQ(verdict_on({"P...^^^^^^^^...G", "################"}), no_route);
    EXPECT_EQ(verdict_on({"..^^^^^..", ".........", ".........", "P...^...G", "#########"}),
              beatable);
}

TEST(RouteSearch, UsesEachMoveWhereNothingElseWillDo) {
    const Rows shaft{"#...G", "#..##", "#..##", "#..##", "#..##",
                     "#..##", "#..##", "#P.##", "#####"};
    EXPECT_EQ(verdict_on(shaft), no_route);
    EXPECT_EQ(verdict_on(shaft, {.wall = {.enabled = true}}), beatable);
    EXPECT_EQ(verdict_on(shaft, {.climb = {.enabled = true}}), beatable);
    // The shaft is 7 high. Stamina for one tick gives two jumps of 3, and under half a tile more.
    EXPECT_EQ(verdict_on(shaft, {.climb = {.enabled = true, .stamina = 0.5}}), no_route);

    const Rows ledge{"...G", "..##", "..##", "..##", "P.##", "####"};
    EXPECT_EQ(verdict_on(ledge), no_route);
    EXPECT_EQ(verdict_on(ledge, {.ledge_grab = {.enabled = true}}), beatable);

    const Rows ladder{"..G", ".H#", ".H#", ".H#", ".H#", ".H#", "PH#", "###"};
    EXPECT_EQ(verdict_on(ladder), beatable);
    EXPECT_EQ(verdict_on(ladder, {.ladder = {.enabled = false}}), no_route);

    const Rows crawl{"#######", "#..#..#", "#P...G#", "#######"};
    EXPECT_EQ(verdict_on(crawl, {.body = {.height = 1.5}}), no_route);
    EXPECT_EQ(verdict_on(crawl, {.body = {.height = 1.5}, .crouch = {.enabled = true}}), beatable);

    const Rows gap{"#################", "#P.............G#", "###..........####"};
    EXPECT_EQ(verdict_on({"#####", "#.P.#", "#===#", "#.G.#", "#####"}), beatable);
    EXPECT_EQ(verdict_on(gap), no_route);
    EXPECT_EQ(verdict_on(gap, {.dash = {.enabled = true, .distance = 10, .freeze_time = 0.05}}),
              beatable);
}

TEST(RouteSearch, UsesAGamesOwnMove) {
    const Rows gap{"P..................G", "###..............###"};
    Tuning tuning;
    EXPECT_EQ(verdict_on(gap, tuning), no_route);
    tuning.moves.add<Glide>("glide");
    EXPECT_EQ(verdict_on(gap, tuning), beatable);
}

/// A pit from x = 3 to 29, with ferries 2 tiles wide. A jump clears about 7.
Level pit_with(const std::vector<std::pair<double, PlatformPath>>& ferries) {
    Level level =
        level_of({"#P............................G#", "###..........................###"});
    for (const auto& [x, path] : ferries)
        level.platforms.emplace_back(Shape::box({{x, 0.5}, {x + 2, 1}}), path);
    return level;
}

TEST(RouteSearch, WaitsForAPlatformAndRidesIt) {
    EXPECT_EQ(searched(pit_with({{25, {{-21, 0}, 3}}})).verdict, beatable);
    EXPECT_EQ(searched(pit_with({{8, {{-4, 0}, 2}}})).verdict, no_route);
    // Both are needed, and they meet so seldom that only the search's second pass waits for it.
    EXPECT_EQ(searched(pit_with({{9, {{-5, 0}, 3}}, {16, {{8, 0}, 2.5}}})).verdict, beatable);

    Level lift = level_of(
        {"....G", "...##", "...##", "...##", "...##", "...##", "...##", "...##", "P..##", "#####"});
    lift.platforms.emplace_back(Shape{{{2, 8}, {3, 8}}, false, true}, PlatformPath{{0, -6}, 0.5});
    EXPECT_EQ(searched(lift).verdict, beatable);
}

TEST(RouteSearch, UsesSprings) {
    Level level = level_of({"...G", "..##", "..##", "..##", "..##", "..##", "P.##", "####"});
    level.springs.push_back({{{1, 1}, {2, 1.25}}, 6});
    EXPECT_EQ(searched(level).verdict, beatable);
}

TEST(RouteSearch, IsUndecidedAtEachLimitAndSaysWhich) {
    const Tuning low{.jump = {.height = 1.5}};
    const auto stop = [&](const SearchOptions& options) {
        const SearchResult result = searched(level_of(detour), low, options);
        EXPECT_EQ(result.verdict, RouteVerdict::undecided);
        EXPECT_FALSE(result.exhausted);
        return result.stopped_by;
    };
    EXPECT_EQ(stop({.max_states = 100}), SearchLimit::states);
    EXPECT_EQ(stop({.max_bytes = 200'000}), SearchLimit::memory);
    EXPECT_EQ(stop({.keep_going = [](std::size_t states) { return states < 100; }}),
              SearchLimit::caller);
}

TEST(RouteSearch, RefusesALevelWithNoGoalUntilItIsGivenOne) {
    const Level level = level_of({"P....#", "######"});
    EXPECT_THAT(find_route(Play{level}.stage).error().message,
                testing::HasSubstr("mark one with G"));
    EXPECT_EQ(searched(with_goal(level, {4.5, 1}).value()).verdict, beatable);
    EXPECT_EQ(searched(with_goal(level_of({"PG.", "###"}), {1, 9}).value()).verdict, no_route);
    EXPECT_FALSE(with_goal(level, {1e7, 0}));
}

TEST(RouteSearch, TheWholeMapShowsPickupsOutOfReachAndTraps) {
    Level level = level_of({"#################", "#...............#", "#...............#",
                            "#...............#", "#...............#", "#...............#",
                            "#P.............G#", "###..##..##..####", "###..##..##..####",
                            "###..######..####", "###..######^^####", "#################"});
    level.pickups = {{{{1, 8.5}, {2, 9}}}, {{{1, 9.1}, {2, 10}}}, {{{3, 1}, {4, 2}}}};
    const SearchResult result = searched(level, {}, {.whole_map = true});
    EXPECT_TRUE(result.exhausted);
    // The head gets to 5 + 3 + 1. One pit is too deep, one is shallow, and one kills.
    EXPECT_THAT(result.missed_pickups, testing::ElementsAre(1));
    EXPECT_THAT(result.traps, testing::ElementsAre(Box{{3, 1}, {5, 2}}));
    EXPECT_TRUE(result.reach.has({7.5, 3.5}, ReachMap::Mark::stood));
    EXPECT_TRUE(result.reach.has({7.5, 8.4}, ReachMap::Mark::reached));
    EXPECT_FALSE(result.reach.has({7.5, 9.5}, ReachMap::Mark::reached));
    EXPECT_EQ(result.witness, searched(level).witness);
}

TEST(RouteSearch, GoesFromAnyStateToAnyDestination) {
    Play play{level_of(detour)};
    play.hold(20, right);
    const auto on_the_shelf = [](const StageState& state) {
        return state.hero().body.grounded && state.hero().body.position.y == 4;
    };
    const SearchResult result = search_from(play.stage, play.state, {}, {{13, 4}, on_the_shelf});
    play.held = {};
    for (const Hold& hold : result.witness) play.hold(hold.ticks, hold.controls);
    EXPECT_TRUE(on_the_shelf(play.state));
}

TEST(RouteSearch, FindsRoutesThatMergingStatesLoses) {
    // Down a shaft and up through its floor; a half jump under a spike; back off a wall.
    EXPECT_EQ(
        verdict_on({"################", "#....^.........#", "#..............#", "#........#.....#",
                    "#.P.....#.#....#", "#.#.#...#G#....#", "#......=.=#....#", "#.......##.....#",
                    "#..............#", "#..............#", "#^^^^^^^^^^^^^^#"}),
        beatable);
    EXPECT_EQ(
        verdict_on({"################", "#..............#", "#...^..........#", "#.....G........#",
                    "#....##........#", "#.P............#", "#.##...........#", "#..............#",
                    "#..............#", "#..............#", "#^^^^^^^^^^^^^^#"}),
        beatable);
    EXPECT_EQ(
        verdict_on({"################", "#..#..G........#", "#.....#........#", "#.....#........#",
                    "#.....#........#", "#.P............#", "#.#.#..........#", "#..............#",
                    "#..............#", "#..............#", "#^^^^^^^^^^^^^^#"},
                   {.wall = {.enabled = true}}),
        beatable);
    // Only a jump at a run is high enough, and the run leads away from the goal.
    Tuning classic;
    ASSERT_TRUE(apply_preset(classic, "classic"));
    EXPECT_EQ(
        verdict_on({"################", "#..............#", "#....G.........#", "#....#.........#",
                    "#..............#", "#..............#", "#..........#...#", "#.P............#",
                    "#.#.#..........#", "#..............#", "#^^^^^^^^^^^^^^#"},
                   classic),
        beatable);
}

TEST(RouteSearch, DiesToComeBackAtACheckpointThatItCanOnlyTouch) {
    // The ledge is at 5. The head gets to 5.5, but the feet only to 4.
    Level level = level_of({"#....G", "#..###", "#..###", "#..###", "#^P###", "######"});
    level.checkpoints = {{{2.9, 5}, {4.1, 6}}};
    Play play{level, {.body = {.height = 1.5}}};
    const SearchResult result = find_route(play.stage).value();
    for (const Hold& hold : result.witness) play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.count(Event::die), 1);
    EXPECT_EQ(play.count(Event::goal), 1);
}

TEST(RouteSearch, APitIsATrapThoughADashFromItsFloorMeetsFlightsThatLeadOut) {
    // A jump and a dash rise under 7.2, and the pit is 8 deep.
    Rows rows{"##########", "#........#", "#P......G#"};
    rows.insert(rows.end(), 8, "####..####");
    rows.emplace_back("##########");
    const SearchResult result =
        searched(level_of(rows), {.dash = {.enabled = true}}, {.whole_map = true});
    EXPECT_THAT(result.traps, testing::ElementsAre(Box{{4, 1}, {6, 2}}));
}

TEST(RouteSearch, SaysHowNearItCameAndWhereItIsStuck) {
    // The head gets to 1 + 3 + 1, and the goal starts at 6.
    const Level level = level_of({"#......G#", "#.......#", "#.......#", "#.......#", "#.......#",
                                  "#P......#", "#########"});
    const NearMiss miss = searched(level).near_miss.value();
    EXPECT_NEAR(miss.distance, 1, 0.01);
    EXPECT_NEAR(miss.stuck.x, 7.5, 0.875);
    EXPECT_EQ(miss.stuck.y, 1);
    Play play{level};
    for (const Hold& hold : miss.script) play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.state.hero().body.position, miss.nearest);
    EXPECT_FALSE(searched(level_of(detour)).near_miss);
}

TEST(RouteSearch, UsesNoMoveThatItCanDoWithoutOrIsToldToAvoid) {
    const Tuning able{.jump = {.air_jumps = 1}, .dash = {.enabled = true}};
    Play play{level_of(detour), able};
    for (const Hold& hold : searched(level_of(detour), able).witness)
        play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.count(Event::dash) + play.count(Event::air_jump), 0);

    const Level ledge = level_of({"..G", "..#", "..#", "..#", "..#", "P.#", "###"});
    EXPECT_EQ(searched(ledge, able, {.avoided = Move::dash}).verdict, beatable);
    EXPECT_EQ(searched(ledge, able, {.avoided = {Move::dash, Move::air_jump}}).verdict, no_route);
}

TEST(RouteSearch, NeitherSlicesNorThreadsChangeTheResult) {
    const Stage stage = Play{level_of(detour), {.jump = {.height = 2}}}.stage;
    const SearchResult whole = search_from(stage, stage.start(), {.whole_map = true});
    const auto expect_same = [&](const SearchResult& other) {
        EXPECT_EQ(other.verdict, whole.verdict);
        EXPECT_EQ(other.witness, whole.witness);
        EXPECT_EQ(other.states, whole.states);
        EXPECT_EQ(other.ticks, whole.ticks);
        EXPECT_EQ(other.bytes, whole.bytes);
    };
    const AnyGame game{stage};
    RouteSearch sliced{game, game.start(), {.whole_map = true}};
    int slices = 0;
    while (!sliced.advance(1000)) {
        EXPECT_EQ(sliced.result().verdict, RouteVerdict::undecided);
        ++slices;
    }
    EXPECT_GT(slices, 10);
    expect_same(sliced.result());

    int spread = 0;
    const auto on_threads = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
        std::vector<std::thread> threads;
        for (std::size_t i = count; i-- > 0;) threads.emplace_back(task, i);
        for (std::thread& thread : threads) thread.join();
        ++spread;
    };
    expect_same(search_from(stage, stage.start(), {.whole_map = true, .parallel_for = on_threads}));
    EXPECT_GT(spread, 0);
}

// The search against what arithmetic says can and cannot be jumped.

/// Seconds from the top of a jump to `depth` tiles below it.
double fall_time(const JumpParams& jump, double depth) {
    const double gravity =
        2 * jump.height / (jump.time_to_apex * jump.time_to_apex) * jump.fall_multiplier;
    const double until_capped = jump.max_fall_speed * jump.max_fall_speed / (2 * gravity);
    if (depth <= until_capped) return std::sqrt(2 * depth / gravity);
    return jump.max_fall_speed / gravity + (depth - until_capped) / jump.max_fall_speed;
}

/// The widest gap for a body that leaves the edge `phase` (0 to 1) of a stride before a tick ends,
/// and jumps on the last tick of coyote time.
double widest_gap(const Tuning& tuning, int rate, double phase) {
    const JumpParams& jump = tuning.jump;
    const Ticks coyote = to_ticks(jump.coyote_time, rate);
    // It may start to fall at the edge or at the end of that tick, so allow for the worse or
    // better.
    const double falling = std::max(coyote - phase, 0.0) / rate;
    const double gravity =
        2 * jump.height / (jump.time_to_apex * jump.time_to_apex) * jump.fall_multiplier;
    const double depth = jump.height - gravity * falling * falling / 2 + tuning.assist.ledge_nudge;
    return tuning.body.width + tuning.run.max_speed * ((coyote - 1 + phase) / rate +
                                                       jump.time_to_apex + fall_time(jump, depth));
}

/// A run-up that ends at x = 8, and a second floor, `gap` further on and `rise` higher.
RouteVerdict search_step(const Tuning& tuning, int rate, Vec2 step, double spawn, bool mirrored) {
    const auto box = [&](Vec2 a, Vec2 b) {
        if (mirrored) return Shape::box(Box::around({40 - a.x, a.y}, {40 - b.x, b.y}));
        return Shape::box({a, b});
    };
    const Vec2 far{8 + step.x, 1 + step.y};
    Level level{.size = {40, 20}, .spawn = {mirrored ? 40 - spawn : spawn, 1}};
    level.shapes = ShapeWorld::from({box({-1, 0}, {0, 40}), box({0, 0}, {8, 1}),
                                     box({far.x, 0}, far + Vec2{6, 0})},
                                    {{box(far + Vec2{5, 0}, far + Vec2{6, 1}), SensorKind::goal}})
                       .value();
    Tuning shallow = tuning;
    shallow.respawn.fall_depth = 0.5;
    Play play{std::move(level), shallow, rate};
    const SearchResult result = find_route(play.stage).value();
    for (const Hold& hold : result.witness) play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.count(Event::goal), result.verdict == RouteVerdict::beatable ? 1 : 0);
    return result.verdict;
}

void expect_limit(const Tuning& tuning, int rate, Vec2 inside, Vec2 outside, int spawns = 4) {
    for (int i = 0; i < spawns; ++i) {
        const double spawn = 1 + 0.437 * i;
        const bool mirrored = i % 2 == 1;
        EXPECT_EQ(search_step(tuning, rate, inside, spawn, mirrored), RouteVerdict::beatable)
            << "from " << spawn << " to " << inside.x << ", " << inside.y << " at " << rate;
        EXPECT_EQ(search_step(tuning, rate, outside, spawn, mirrored), RouteVerdict::no_route)
            << "from " << spawn << " to " << outside.x << ", " << outside.y << " at " << rate;
    }
}

std::vector<Tuning> several_tunings() {
    return {{},
            {.jump = {.coyote_time = 0}},
            {.run = {.max_speed = 12}, .jump = {.height = 4.5, .time_to_apex = 0.5}},
            {.run = {.max_speed = 5}, .jump = {.height = 1.5, .coyote_time = 0.05}},
            {.run = {.acceleration = 6}, .jump = {.fall_multiplier = 1}}};
}

TEST(RouteLimits, AGapIsCrossedJustInsideTheLongestJumpAndNotJustOutside) {
    for (const Tuning& tuning : several_tunings())
        expect_limit(tuning, 60, {widest_gap(tuning, 60, 0), 0},
                     {widest_gap(tuning, 60, 1) + 0.02, 0});
    expect_limit({}, 60, {widest_gap({}, 60, 0), 0}, {widest_gap({}, 60, 1) + 0.02, 0}, 12);
    for (const int rate : {30, 240})
        expect_limit({}, rate, {widest_gap({}, rate, 0), 0}, {widest_gap({}, rate, 1) + 0.02, 0},
                     2);
}

TEST(RouteLimits, ThatGapNeedsTheLastTicksOfCoyoteTime) {
    const Tuning shorter{.jump = {.coyote_time = 3.0 / 60}};
    EXPECT_EQ(search_step(shorter, 60, {widest_gap({}, 60, 0), 0}, 1, false),
              RouteVerdict::no_route);
}

TEST(RouteLimits, AWallIsMountedJustUnderTheJumpAndItsNudgeAndNotJustOver) {
    for (const Tuning& tuning : several_tunings()) {
        const double most = tuning.jump.height + tuning.assist.ledge_nudge;
        expect_limit(tuning, 60, {0, most - 0.01}, {0, most + 0.01});
    }
}

TEST(RouteLimits, AirJumpsAndDashesAddTheirWholeHeight) {
    expect_limit({.jump = {.air_jumps = 1}}, 60, {0, 6.15 - 0.05}, {0, 6.15 + 0.01}, 2);
    expect_limit({.jump = {.air_jumps = 2}}, 60, {0, 9.15 - 0.1}, {0, 9.15 + 0.01}, 2);
    // The dash goes 3 tiles up and leaves at 8 tiles/s, against a gravity of 37.5.
    const double most = 3 + 3 + 8.0 * 8 / 75 + 0.15;
    const Tuning dash{.dash = {.enabled = true, .cooldown = 1, .jump_multiplier = 0}};
    expect_limit(dash, 60, {0, most - 0.05}, {0, most + 0.2}, 2);
}

TEST(RouteLimits, AnAirJumpAddsItsWholeLength) {
    // The best place for it is about the height of the first take-off.
    const double second = 8 * (0.4 + fall_time({}, 3));
    expect_limit({.jump = {.air_jumps = 1}}, 60, {widest_gap({}, 60, 0) + second - 0.1, 0},
                 {widest_gap({}, 60, 1) + second + 0.3, 0}, 2);
}

}  // namespace

}  // namespace hangtime::test
