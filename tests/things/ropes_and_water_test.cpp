#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/character/flip.hpp>
#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

Stage stage_of_rows(const std::vector<std::string>& rows, int tick_rate = 60) {
    const std::vector<std::string_view> views{rows.begin(), rows.end()};
    return Stage::from(std::make_shared<Level>(Level::from_rows(views).value()), {}, tick_rate)
        .value();
}

/// Banks whose tops are at y = 4, with spikes from x = 3 on between them.
Stage spiked_pit(std::size_t width, int tick_rate = 60) {
    const std::string air(width, '.');
    const std::string bank = "###" + air + "###";
    return stage_of_rows(
        {"P.." + air + "..G", bank, bank, bank, "###" + std::string(width, '^') + "###"},
        tick_rate);
}

/// Searches, and plays the route that is found.
RouteVerdict verdict_with(const Stage& stage, const Things& things) {
    const Adventure game = Adventure::from(stage, things).value();
    const SearchResult found = find_route(game).value();
    AdventureState state = game.start();
    for (const Input& input : to_inputs(found.witness)) game.step(state, input);
    EXPECT_EQ(state.stage.players[0].finished, found.verdict == RouteVerdict::beatable);
    return found.verdict;
}

TEST(RopesAndWater, TheSearchCrossesAPitByARope) {
    for (const int rate : {30, 60, 144}) {
        EXPECT_EQ(verdict_with(spiked_pit(14, rate), {.ropes = {{{9, 11}, 6}}}),
                  RouteVerdict::beatable);
    }
    EXPECT_EQ(verdict_with(spiked_pit(14), {}), RouteVerdict::no_route);
}

TEST(RopesAndWater, TheSearchGoesFromRopeToRope) {
    EXPECT_EQ(verdict_with(spiked_pit(26), {.ropes = {{{9, 11}, 6}, {{19, 11}, 6}}}),
              RouteVerdict::beatable);
}

TEST(RopesAndWater, TheSearchFindsNoRouteWhereARopeFallsShort) {
    EXPECT_EQ(verdict_with(spiked_pit(26), {.ropes = {{{8, 9}, 3}}}), RouteVerdict::no_route);
}

TEST(RopesAndWater, TheSearchPumpsASwingUpFromRest) {
    // The rope hangs over the start, and the far bank is 11.5 tiles from it.
    const Stage stage = stage_of_rows({"P...........G", "#...........#", "#^^^^^^^^^^^#"});
    EXPECT_EQ(verdict_with(stage, {.ropes = {{{0.5, 9}, 6}}}), RouteVerdict::beatable);
}

TEST(RopesAndWater, TheSearchDivesUnderAWallAndJumpsOntoTheBank) {
    std::vector<std::string> rows{"############", "#....#.....#", "#....#.....#", "#P...#....G#"};
    rows.insert(rows.end(), 7, "###..#..####");
    rows.insert(rows.end(), {"###.....####", "###.....####", "###^^^^^####", "############"});
    const Stage stage = stage_of_rows(rows);
    EXPECT_EQ(verdict_with(stage, {.pools = {{{3, 1}, {8, 10}}}}), RouteVerdict::beatable);
    EXPECT_EQ(verdict_with(stage, {.pools = {{{3, 1}, {8, 8}}}}), RouteVerdict::no_route);
}

TEST(RopesAndWater, DeathLetsGoOfTheRope) {
    const Adventure game = Adventure::from(spiked_pit(14), {.ropes = {{{9, 8}, 7}}}).value();
    AdventureState state = game.start();
    state.hero().teleport({9, 3});
    const Input down = Input::from({{Button::grab, Button::down}});
    game.step(state, down);
    ASSERT_TRUE(held_rope(state.hero()));
    for (int tick = 0; tick < 120 && state.stage.players[0].alive(); ++tick) game.step(state, down);
    EXPECT_FALSE(state.stage.players[0].alive());
    EXPECT_FALSE(held_rope(state.hero()));
}

TEST(RopesAndWater, AFlippedCharacterSwingsAndSwimsAsItsMirrorImageDoes) {
    const Rules rules = Rules::from({}, 60).value();
    const TileMap void_of_tiles;
    const RopesAndWater upright_place{std::vector<Rope>{{{0, 20}, 4}},
                                      std::vector<Box>{{{-40, -40}, {40, 12}}}};
    const RopesAndWater mirror_place{std::vector<Rope>{{{0, -16}, 4}},
                                     std::vector<Box>{{{-40, -12}, {40, 40}}}};
    Character hero{{0.3, 16}};
    Character image{{0.3, -17}};
    image.body.flipped = true;
    const Script script{{40, {{Button::grab, Button::right}}},
                        {20, {{Button::grab, Button::up}}},
                        {80, {Button::jump}},
                        {90, {Button::up}},
                        {20, {Button::jump}}};
    int splashes = 0;
    for (const Input& input : to_inputs(script)) {
        upright_place.update(hero, rules);
        mirror_place.update(image, rules);
        splashes += step(hero, rules, input, void_of_tiles).has(Event::splash) ? 1 : 0;
        step(image, rules, input, void_of_tiles);
        ASSERT_LT(length(image.body.feet() - mirrored(hero.body.feet())), 1e-6) << hero.tick;
        if (hero.tick != 50) continue;
        EXPECT_EQ(held_rope(image).value().anchor, (Vec2{0, -20}));
        EXPECT_LT(length(held_rope(image)->hands - mirrored(held_rope(hero).value().hands)), 1e-6);
    }
    EXPECT_EQ(splashes, 2);
}

TEST(RopesAndWater, ANumberThatCannotBePlayedIsRefused) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_FALSE(Adventure::from(spiked_pit(2), {.ropes = {{{1, 1}, -1}}}));
    EXPECT_FALSE(Adventure::from(spiked_pit(2), {.pools = {{{0, 0}, {nan, 1}}}}));
}

}  // namespace
}  // namespace hangtime
