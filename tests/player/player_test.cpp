// The route search against an independent player, who must never finish a room that it gave up on.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include <gtest/gtest.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "player/random_player.hpp"

namespace hangtime::test {
namespace {

constexpr int tick_rate = 60;

/// A preset, perhaps with wall jumps added.
struct Hero {
    std::string preset;
    bool add_walls = false;

    std::string name() const { return preset + (add_walls ? "_with_walls" : ""); }
    std::string options() const {
        return "--preset " + preset + (add_walls ? " --set wall.enabled=true" : "");
    }
    AnyGame game_in(const std::string& room) const {
        Tuning tuning;
        apply_preset(tuning, preset).value();
        tuning.wall.enabled |= add_walls;
        const auto level = std::make_shared<Level>(parse_text_level(room).value());
        return stock_game(Stage::from(level, tuning, tick_rate).value()).value();
    }
};

std::vector<Hero> every_hero() {
    std::vector<Hero> heroes{{"default", true}};
    for (const Preset& preset : presets()) heroes.push_back({std::string{preset.name}});
    return heroes;
}

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

struct Score {
    int reached = 0;  ///< Goals that the player reached, and so the search must.
    int no_route = 0;
    int undecided = 0;
};

std::ostream& operator<<(std::ostream& out, const Score& score) {
    return out << score.reached << " reached, " << score.no_route << " no_route, "
               << score.undecided << " undecided";
}

/// Has the search try a room that the script finishes.
void challenge(const std::string& room, const Script& script, const Hero& hero,
               const std::string& label, Score& score) {
    const std::string report = "# " + label + ": hangtime sim room.txt --input room.input " +
                               hero.options() + "\n# room.txt\n" + room + "# room.input\n" +
                               format_script(script) + "# end\n";
    const AnyGame game = hero.game_in(room);
    ASSERT_TRUE(finishes_alive(game, script)) << report;

    const SearchResult result = find_route(game).value();
    ++score.reached;
    score.no_route += result.verdict == RouteVerdict::no_route ? 1 : 0;
    score.undecided += result.verdict == RouteVerdict::undecided ? 1 : 0;
    ASSERT_EQ(verdict_name(result.verdict), "beatable") << report;
    EXPECT_TRUE(finishes_alive(game, result.witness)) << "the witness fails\n" << report;
}

class AgainstAPlayer : public testing::TestWithParam<Hero> {};

TEST_P(AgainstAPlayer, TheSearchReachesEveryGoalThatThePlayerDoes) {
    const Hero& hero = GetParam();
    const std::uint64_t rooms = from_environment("HANGTIME_PLAYER_ROOMS", 20);
    const std::uint64_t first = from_environment("HANGTIME_PLAYER_SEED", 1);
    const std::uint64_t ticks = from_environment("HANGTIME_PLAYER_TICKS", 20'000);
    Score random_goals;
    Score rarest_goals;
    for (std::uint64_t seed = first; seed < first + rooms; ++seed) {
        Random random{seed};
        const TextRoom room = random_room(random);
        RandomPlayer player{hero.game_in(room.text()), room, {random.next()}};
        player.play(ticks);

        const auto try_goal = [&](RoomCell cell, const char* kind, Score& score) {
            challenge(room.with_goal(cell).text(), player.script_to(cell), hero,
                      "seed " + std::to_string(seed) + ", " + kind + " goal", score);
        };
        std::vector<RoomCell> cells = room.empty_cells();
        const RoomCell any = cells[random.next() % cells.size()];
        if (player.visits(any) > 0) try_goal(any, "random", random_goals);

        std::erase_if(cells, [&](RoomCell cell) { return player.visits(cell) == 0; });
        const auto rarest = std::min_element(
            cells.begin(), cells.end(),
            [&](RoomCell a, RoomCell b) { return player.visits(a) < player.visits(b); });
        if (rarest != cells.end()) try_goal(*rarest, "rarest", rarest_goals);
    }
    std::cout << hero.name() << ": " << rooms << " rooms. Random goals: " << random_goals
              << ". Rarest goals: " << rarest_goals << ".\n";
    // A player who gets nowhere would test nothing.
    if (rooms >= 20) {
        EXPECT_GT(random_goals.reached, rooms / 3);
    }
}

INSTANTIATE_TEST_SUITE_P(Presets, AgainstAPlayer, testing::ValuesIn(every_hero()),
                         [](const auto& each) { return each.param.name(); });

void expect_found(const Hero& hero, const std::string& room, std::string_view script) {
    Score score;
    challenge(room, parse_script(script, tick_rate).value(), hero, "a known room", score);
}

TEST(EasyToMiss, ADropThroughOnePlatformAndAJumpUpThroughTheNext) {
    expect_found({"default"}, R"(
############
#.......^..#
#..........#
#..........#
#.#........#
##.#......P#
##G#....#.##
##=.=......#
#.##.......#
#^^^^^^^^^^#
)",
                 "45 left jump\n4 left\n1 down jump\n1 right\n26 left\n1 right jump");
}

TEST(EasyToMiss, AHalfJumpBetweenASpikeAndALedge) {
    expect_found({"default"}, R"(
############
#..........#
#..........#
#..^.......#
#....G.....#
#...##.....#
#P.........#
###........#
#..........#
#^^^^^^^^^^#
)",
                 "8 right\n7 right jump\n19 right");
}

TEST(EasyToMiss, ARunUpForAJumpThatTurnsBack) {
    expect_found({"classic"}, R"(
###############
#......G......#
#......#......#
#.............#
#.............#
#.............#
#.P.......#...#
#.#.#.........#
#.............#
#.............#
#^^^^^^^^^^^^^#
)",
                 "12 right jump\n3 right\n3 right jump\n22 right\n13 left jump\n18 right jump");
}

TEST(EasyToMiss, AWallJumpAwayAndBack) {
    expect_found({"default", true}, R"(
##############
#...#......###
#..#.........#
#............#
# .......G...#
#P...........#
##...........#
#............#
#............#
#^^^^^^^^^^^^#
)",
                 "9 left\n4 right jump\n10 left jump\n19 left\n18 right\n41 right jump");
}

TEST(EasyToMiss, ALongWayRoundToAGoalThatIsGrazedFromBelow) {
    expect_found({"default"}, R"(
##############
#.....#G...=.#
#............#
#...........##
#............#
#............#
###.##......##
#....#\.....##
#.....#.....##
#.......= ...#
#........P...#
#^^^^^^^^#^^^#
)",
                 "8 jump\n14 left\n5 left jump\n1 left jump\n1 left jump\n6 left jump\n"
                 "7 left jump\n26 left jump\n1 left jump\n6 left\n4 left jump\n1 jump\n"
                 "34 right jump\n11 right jump\n13 right\n8 right jump\n21 right jump\n7\n"
                 "5 left\n7 left\n3 right jump\n9 right jump\n9 right jump\n8 right jump\n"
                 "14 left\n1 right jump\n14 left\n4 left\n");
}

TEST(EasyToMiss, TwoWallJumpsWhereAPlainJumpFallsShortByNothing) {
    expect_found({"default", true}, R"(
################
#........G.....#
#..H...........#
#.#H...........#
#.... .........#
#....P.........#
#....#.....=...#
#............s.#
#............#\#
#^^^^^^^^^^^^^^#

[legend]
s = spring height=3
)",
                 "8 left jump\n3 left up jump\n12 left jump\n13 right jump\n5 right down jump\n"
                 "1 left jump\n3 left jump\n31 right\n21 right jump\n27 right jump\n2 right\n"
                 "2 left\n5 right\n12 right jump\n8 right jump\n4 right jump\n5 right jump\n"
                 "4 up\n32 left up down jump\n");
}

TEST(EasyToMiss, ALastMomentJumpThatMustLeaveTheEdgeAtTheRightPartOfATick) {
    expect_found({"default"}, R"(
################
#..H..=........#
#..H........#..#
#..............#
# .#...........#
#P.............#
##.............#
#..............#
#...........G..#
#..............#
#..............#
#^^^^^^^^^^^^^^#
)",
                 "16 right jump\n4\n15 right\n10 right jump\n15 right\n3 right jump\n1 right\n20 "
                 "right jump");
}

TEST(EasyToMiss, AWallJumpFromBelowTheWallsFootThatPassesUnderACeiling) {
    expect_found({"default", true}, R"(
##################
#aD...=.....###..#
#^D...........---#
##D....w.c.....#.#
###....####\s....#
##D^^..#.####...=#
#.D.G..####H.#####
#.D.#......H.....#
#.D.......#H.....#
#.D........H ....#
#.D.....^.=.P....#
#^^^^^^^^^^^#^^^^#

[legend]
s = spring height=5
- = moving_platform path=@a speed=4 wait=1
a = marker
D = door flag=red
w = switch flag=red seconds=0
c = crate
)",
                 "32\n3 left jump\n10 left down jump\n1 right down jump\n10 right\n5 down jump\n"
                 "20 left jump\n6 left down jump\n3 left\n6 left up\n3 right up jump\n2 up jump\n"
                 "6\n6 right\n2\n25 left jump\n4 left\n14 jump\n8 left jump\n6 left up jump");
}

TEST(EasyToMiss, ADashAlongTheCeilingFromTheTickOfTheBonk) {
    expect_found({"knight"}, R"(
################
#...G..#\......#
#..^^^^.#......#
#........====..#
#H.............#
#H.====...^^ ^.#
#.....^^....P..#
#...........#..#
#...^..........#
################
)",
                 "1 up\n6\n1 left dash\n2 right jump\n2 right down jump\n6\n4 jump\n4 left jump\n6 "
                 "left jump\n3 right jump\n7 right\n1 left jump\n5 left\n8 dash\n3 jump dash\n7 "
                 "right\n7 left attack\n15 left down\n1 right down jump dash attack\n8 jump\n34 "
                 "down jump\n8 left down jump\n15 left down\n3 left up attack\n18 left jump\n14 "
                 "left down jump dash\n21 left up jump attack\n8 left\n5 right\n1 right jump "
                 "attack\n3 down jump attack\n4 right down jump attack\n3 right down dash attack");
}

TEST(EasyToMiss, AnEasyDashIsNotPutOffForEveryPlaceOfACrate) {
    const AnyGame game = Hero{"precise"}.game_in(R"(
#################
#..D....#......G#
#..D...=...a..#.#
#H.D...k.=......#
#H.D.....##..==.#
#..D...=........#
#..D............#
###D. ..........#
#..D.P..-.c.....#
#################

[legend]
- = moving_platform path=@a speed=5 wait=0
a = marker
D = door flag=red
k = key flag=red
c = crate
)");
    const SearchResult result = find_route(game).value();
    EXPECT_TRUE(finishes_alive(game, result.witness));
    EXPECT_LT(result.ticks, 1'000'000U);
}

}  // namespace
}  // namespace hangtime::test
