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

Level pit_with(const std::vector<std::pair<double, PlatformPath>>& ferries) {
    Level level = level_of(
        {"#P.....................................G#", "###...................................###"});
    for (const auto& [x, path] : ferries)
        level.platforms.emplace_back(Shape::box({{x, 0.5}, {x + 2, 1}}), path);
    return level;
}

TEST(RouteSearch, WaitsForAPlatformAndRidesIt) {
    EXPECT_EQ(searched(pit_with({{34, {{-30, 0}, 3}}})).verdict, beatable);
    EXPECT_EQ(searched(pit_with({{8, {{-4, 0}, 2}}})).verdict, no_route);
    EXPECT_EQ(searched(pit_with({{14, {{-10, 0}, 3}}, {21, {{12, 0}, 2.5}}})).verdict, beatable);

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

}  // namespace
}  // namespace hangtime::test
