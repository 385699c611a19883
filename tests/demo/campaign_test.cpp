#include <cctype>
#include <sstream>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

std::filesystem::path game_asset(const std::string& name) {
    return std::filesystem::path{HANGTIME_SOURCE_DIR} / "assets" / name;
}

std::vector<std::string> campaign_names() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{game_asset("levels")}) {
        if (entry.path().extension() == ".tmx") names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

struct LoggedEvent {
    int tick = 0;
    Vec2 at{};
};

struct DemoGame : DemoOffScreen {
    std::vector<LoggedEvent> logged(const std::string& name) const {
        std::vector<LoggedEvent> events;
        std::istringstream lines{out};
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words{line};
            std::string word;
            LoggedEvent event;
            if (words >> word >> event.tick >> event.at.x >> event.at.y && word == name)
                events.push_back(event);
        }
        return events;
    }

    /// A map in the game's style, from rows of `#` and `^`, with `P`, `G` and enemies' initials.
    static std::string game_map(const std::vector<std::string>& rows, const std::string& moves) {
        std::string cells;
        std::string objects;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < rows[row].size(); ++column) {
                const char cell = rows[row][column];
                cells += cell == '#' ? "1," : cell == '^' ? "6," : "0,";
                for (const std::string kind :
                     {"PlayerSpawn", "Goal", "walker", "hopper", "thorny"}) {
                    if (cell != kind[0]) continue;
                    objects += "<object type='" + kind + "' x='" + std::to_string(32 * column) +
                               "' y='" + std::to_string(32 * row) + "' width='32' height='32'/>";
                }
            }
        }
        cells.pop_back();
        const std::string size = "width='" + std::to_string(rows[0].size()) + "' height='" +
                                 std::to_string(rows.size()) + "'";
        return "<map version='1.8' orientation='orthogonal' tilewidth='32' tileheight='32' " +
               size +
               "><properties><property name='title' value='Trial'/>"
               "<property name='theme' value='dusk'/><property name='moves' value='" +
               moves + "'/></properties><tileset firstgid='1' source='" +
               game_asset("art/tiles.tsx").string() + "'/><layer name='Ground' " + size +
               "><data encoding='csv'>" + cells + "</data></layer><objectgroup name='Things'>" +
               objects + "</objectgroup></map>";
    }

    void play_map(const std::vector<std::string>& rows, const std::string& script, int frames,
                  const std::string& actions = "", const std::string& moves = "strike") {
        ASSERT_EQ(run({scratch.write("trial.tmx", game_map(rows, moves)), "--preset", "default",
                       "--set", "dash.enabled=true", "--input", scratch.write("run.input", script),
                       "--actions", scratch.write("run.actions", actions), "--frames",
                       std::to_string(frames), "--size", "800x480", "--log"}),
                  0)
            << err;
    }
};

struct DemoCampaign : DemoGame, testing::WithParamInterface<std::string> {
    const std::filesystem::path file = game_asset("levels/" + GetParam() + ".tmx");
    const Level level = load_level(file).value();
};

TEST_P(DemoCampaign, IsPlayedToItsGoalUnhurtWithItsEnemiesAndOnlyItsOwnMoves) {
    const std::filesystem::path route = game_asset("routes/" + GetParam() + ".input");
    const auto script = load_script(route, 60);
    ASSERT_TRUE(script) << to_string(script.error());
    const std::size_t frames = to_inputs(*script).size() * 5 / 4;  // hit stops take frames
    ASSERT_EQ(run({"--room", GetParam(), "--input", route.string(), "--frames",
                   std::to_string(frames), "--size", "800x480", "--log"}),
              0);
    EXPECT_THAT(err, testing::Not(testing::HasSubstr("warning")));
    EXPECT_EQ(logged("goal").size(), 1U);
    EXPECT_EQ(logged("die").size() + logged("hurt").size(), 0U);

    const std::string& moves = *find_property(level.properties, "moves");
    for (const std::string event : {"wall_jump", "dash", "strike"}) {
        const bool allowed = moves.find(event.substr(0, 4)) != std::string::npos;
        EXPECT_TRUE(allowed || logged(event).empty()) << event;
    }
    // Every level with the strike has a fight, and so the enemies were there.
    EXPECT_EQ(logged("hit").empty(), moves.find("strike") == std::string::npos);
}

TEST_P(DemoCampaign, EverySignNamesASlider) {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    const auto plain = [](std::string text) {
        for (char& letter : text)
            letter = letter == '.' || letter == '_' ? ' ' : static_cast<char>(std::tolower(letter));
        return text;
    };
    int signs = 0;
    for (const LevelObject& object : level.objects) {
        if (object.kind != "sign") continue;
        ++signs;
        const std::string text = plain(*find_property(object.properties, "text"));
        EXPECT_TRUE(std::ranges::any_of(table.params(), [&](const Param& param) {
            return text.starts_with("try " + plain(param.key));
        })) << text;
    }
    EXPECT_GT(signs, 0);
}

TEST_P(DemoCampaign, EveryGemCanBeReachedWithItsOwnMoves) {
    const std::string& moves = *find_property(level.properties, "moves");
    Tuning tuning;  // the demo's runs and jumps as the defaults do
    tuning.wall.enabled = moves.find("wall") != std::string::npos;
    tuning.dash.enabled = moves.find("dash") != std::string::npos;
    Level endless = level;
    endless.shapes = {};  // with the goal, which would end a search as a gem does
    const Stage stage = Stage::from(std::make_shared<const Level>(endless), tuning, 60).value();
    for (std::size_t gem = 0; gem < level.pickups.size(); ++gem) {
        const Vec2 place = level.pickups[gem].bounds.center();
        Vec2 from = level.spawn;
        for (const Box& checkpoint : level.checkpoints) {
            const Vec2 feet = checkpoint.feet();
            if (feet.x < place.x && feet.x > from.x) from = feet;
        }
        const auto taken = [gem](const StageState& state) { return state.taken.has(gem); };
        const SearchResult found =
            search_from(stage, stage.start_at(from), {.max_states = 100'000}, {place, taken});
        EXPECT_EQ(found.verdict, RouteVerdict::beatable) << place.x << ", " << place.y;
    }
}

TEST_P(DemoCampaign, ItsWitnessUsesOnlyItsOwnMoves) {
    Process check{scratch,
                  {HANGTIME_TOOL_PROGRAM, "check", file.string(), "--no-rating", "--witness", ".",
                   "--tuning", game_asset("tuning.toml").string()}};
    ASSERT_EQ(check.finish(), 0) << check.err();
    // Played with no locks, under the defaults with only those moves on.
    const std::string& moves = *find_property(level.properties, "moves");
    Tuning tuning;
    tuning.wall.enabled = moves.find("wall") != std::string::npos;
    tuning.dash.enabled = moves.find("dash") != std::string::npos;
    tuning.strike.enabled = moves.find("strike") != std::string::npos;
    const Stage stage = Stage::from(std::make_shared<const Level>(level), tuning, 60).value();
    const Adventure game = Adventure::from(stage).value();  // a route may bounce off an enemy
    AdventureState state = game.start();
    for (const Input& input : to_inputs(load_script(scratch / (GetParam() + ".input"), 60).value()))
        ASSERT_FALSE(game.step(state, input).has(Event::die));
    EXPECT_TRUE(state.stage.players[0].finished);
}

INSTANTIATE_TEST_SUITE_P(Level, DemoCampaign, testing::ValuesIn(campaign_names()));

TEST_F(DemoGame, AMoveThatTheLevelLeavesOutIsLockedForThePlayerAndTheSearch) {
    // A jump clears under 8 tiles, and a dash adds 3.
    const std::vector<std::string> gap{"................", ".P............G.", "###........#####"};
    play_map(gap, "1 dash", 3, "2 reach", "wall");
    EXPECT_THAT(out, testing::HasSubstr("reach no_route"));
    EXPECT_TRUE(logged("dash").empty());
    play_map(gap, "1 dash", 3, "2 reach", "dash");
    EXPECT_THAT(out, testing::HasSubstr("reach beatable"));
    EXPECT_EQ(logged("dash").size(), 1U);
}

TEST_F(DemoGame, AMapWithNoTitleOrThemeHasItsMovesAsTheToolDoes) {
    const auto dashes = [&](const std::string& moves, const std::string& enabled) {
        std::string map = game_map({".P......", "########"}, moves);
        map.replace(map.find("'title'"), 7, "'other'");
        play("1 dash", 3, {"--set", "dash.enabled=" + enabled}, map);
        return !logged("dash").empty();
    };
    EXPECT_TRUE(dashes("dash", "true"));
    EXPECT_FALSE(dashes("wall", "true"));
    EXPECT_FALSE(dashes("dash", "false"));
}

TEST_F(DemoGame, TheThingsRoomIsPlayedToItsGoalPastEveryThing) {
    const std::filesystem::path route = game_asset("things.input");
    const std::size_t frames = to_inputs(load_script(route, 60).value()).size() * 9 / 8;
    ASSERT_EQ(run({"--room", "things", "--preset", "default", "--input", route.string(), "--frames",
                   std::to_string(frames), "--size", "800x480", "--log"}),
              0);
    EXPECT_THAT(err, testing::IsEmpty());
    std::size_t at = 0;
    for (const std::string event :
         {"pickup", "flag_on", "switch_on", "flag_off", "crumble", "stomp", "defeat", "pickup",
          "dash", "rope_pose", "splash", "swim_pose", "flip", "flip", "portal", "goal"}) {
        at = out.find('\n' + event + ' ', at + 1);
        ASSERT_NE(at, std::string::npos) << event;
    }
}

/// A plain level, with no title or theme. The key is behind the hero.
constexpr const char* locked_level =
    "....#...\n....D...\nk.P.D..G\n########\n[legend]\nk = key flag=red\nD = door flag=red\n";

TEST_F(DemoGame, ADoorIsDrawnInItsKeysColourUntilItOpensAndAgainAfterARewind) {
    constexpr std::uint32_t red_flag = 0xf2554a;
    const auto pixels_after = [&](int frames, const std::string& actions) {
        // The timeline is always shown, so that a rewind does not change the view's size.
        play("40\n15 left", frames,
             {"--screenshot", "shot.png", "--actions",
              scratch.write("run.actions", "1 timeline\n" + actions)},
             locked_level);
        return Screenshot{scratch / "shot.png"}.count(red_flag);
    };
    const int shut = pixels_after(30, "");
    EXPECT_LT(pixels_after(110, ""), shut * 3 / 4);
    EXPECT_GT(pixels_after(110, "100 seek 30"), shut * 9 / 10);
}

TEST_F(DemoGame, TheSearchFindsTheKeyAndADoorThatNothingOpensIsReported) {
    std::string level = "....#...\n....#...\n....#...\n" + std::string{locked_level};
    const std::vector<std::string> watching{"--actions", scratch.write("run.actions", "1 watch")};
    play("", 240, watching, level);
    EXPECT_EQ(logged("flag_on").size(), 1U);
    EXPECT_EQ(logged("goal").size(), 1U);

    play("", 2, watching, level.replace(level.find("red"), 3, "tan"));
    EXPECT_THAT(out, testing::HasSubstr("reach no_route"));
    EXPECT_THAT(err, testing::ContainsRegex("warning.*the door"));
}

TEST_F(DemoGame, AReplayOfTheStockGameShowsItsThingsAndOneOfABareStageDoesNot) {
    const auto level = std::make_shared<const Level>(parse_text_level(locked_level).value());
    const Stage bare = Stage::from(level, {}, 60).value();
    const auto replay = [&](const auto& game) {
        auto state = game.start();
        Recorder recorder{game, state};
        for (const Input& input : to_inputs(parse_script("15 left\n65 right", 60).value()))
            recorder.step(game, state, input);
        save_replay(scratch / "run.replay", recorder.recording()).value();
        EXPECT_EQ(run({"run.replay", "--frames", "90", "--size", "800x480", "--log"}), 0);
        EXPECT_THAT(err, testing::IsEmpty());
        EXPECT_EQ(logged("goal").size(), 1U);
        return logged("flag_on").size();
    };
    EXPECT_EQ(replay(Adventure::from(bare).value()), 1U);
    EXPECT_EQ(replay(bare), 0U);
}

TEST_F(DemoGame, AMisspeltMoveIsReportedWithTheRightOnes) {
    play_map({".P.", "###"}, "1", 1, "", "dahs");
    EXPECT_THAT(err, testing::HasSubstr("the move 'dahs' is none of wall, dash, strike"));
}

TEST_F(DemoGame, AStruckWalkerFliesOffAndIsBackAfterARewind) {
    const std::vector<std::string> rows{"^.P.w.......", "############"};
    play_map(rows, "10\n1 attack", 120, "60 seek 5\n61 resume");
    const auto pops = logged("defeat");
    ASSERT_EQ(pops.size(), 2U);
    EXPECT_GT(pops[0].at.x, logged("hit")[0].at.x + 2);
    EXPECT_EQ(pops[1].tick, pops[0].tick);
    EXPECT_EQ(pops[1].at, pops[0].at);
}

TEST_F(DemoGame, ACampaignLevelThatIsSavedInPlayIsReloadedAndABrokenSaveIsRefused) {
    std::filesystem::copy(HANGTIME_DEMO, scratch / "demo");
    std::filesystem::copy(game_asset(""), scratch / "assets",
                          std::filesystem::copy_options::recursive);
    const std::string file = "assets/levels/9-trial.tmx";
    scratch.write(file, game_map({".P....", "######"}, ""));
    Process demo{scratch,
                 {(scratch / "demo").string(), "--room", "9-trial", "--input",
                  scratch.write("hop.input", "1 jump"), "--frames", "100000000", "--size",
                  "800x480", "--log"}};
    const auto says = [&](const char* words) {
        return eventually([&] { return demo.out().find(words) != std::string::npos; });
    };
    ASSERT_TRUE(says("land ")) << demo.err();
    scratch.write(file, "<map");
    ASSERT_TRUE(says("refused "));
    scratch.write(file, game_map({".P..w..", "#######"}, ""));
    EXPECT_TRUE(says("opened "));
    EXPECT_TRUE(says("hurt "));
}

}  // namespace
}  // namespace hangtime::test
