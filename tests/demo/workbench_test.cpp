// The workbench around its tools: files, the tour, dropping the hero, and edits under a rewind.
#include <fstream>
#include <regex>

#include <gmock/gmock.h>

#include <hangtime/base/text.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "off_screen.hpp"
#include "sim/history.hpp"

namespace hangtime::test {
namespace {

using testing::_;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct DemoWorkbench : DemoOffScreen {
    const std::string floor = ".P......\n########\n";

    void act(const std::string& actions, int frames, const std::string& script = "1",
             std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--actions", scratch.write("run.actions", actions)});
        play(script, frames, arguments, floor);
    }
};

TEST_F(DemoWorkbench, ALevelIsOpenedByClicksAndIsThenAmongTheRecentFiles) {
    scratch.write("Zwölf.txt", "...P\n####\n");
    const std::vector<std::string> home{"--user-folder", (scratch / "home").string()};
    act("2 click File\n2 click Open...\n2 type Zwölf.txt\n", 30, "1", home);
    EXPECT_THAT(last_logged(out, "opened"), ElementsAre(_, 3.5, 1)) << err;
    act("2 click File\n2 click Recent files\n2 click Zwölf.txt\n", 30, "1", home);
    EXPECT_THAT(last_logged(out, "opened"), ElementsAre(_, 3.5, 1)) << err;
}

TEST_F(DemoWorkbench, TheColumnKeepsItsWidthAndItsPins) {
    const std::vector<std::string> home{"--user-folder", (scratch / "home").string()};
    act("2 slide -60 0 Splitter\n2 click jump.height/pin\n", 18, "1", home);
    EXPECT_THAT(scratch.read("home/workspace.toml"), HasSubstr("jump.height"));
    act("1 locate Splitter\n", 3, "1", home);
    EXPECT_THAT(last_logged(out, "control Splitter"), ElementsAre(800 - 368 - 60, _, _, _));
}

TEST_F(DemoWorkbench, ADamagedWorkspaceIsSetAside) {
    scratch.write("workspace.toml", "version = 2\n");
    act("", 2, "1", {"--user-folder", (scratch / "").string()});
    EXPECT_TRUE(exists(scratch / "workspace-1.damaged")) << err;
}

TEST_F(DemoWorkbench, OpeningATuningKeepsUnsavedEditsInACopy) {
    scratch.write("high.toml", "[jump]\nheight = 5\n");
    act("1 set run.max_speed 11\n2 open high.toml\n5 click Keep a copy and open\n", 80,
        "15\n1s jump\n");
    EXPECT_THAT(last_logged(out, "flight"), ElementsAre(_, 0, DoubleNear(5, 1e-4)));
    EXPECT_THAT(scratch.read("tuning.recovered.toml"), HasSubstr("max_speed = 11"));
}

TEST_F(DemoWorkbench, TheHeroIsDroppedWhereThereIsRoom) {
    act("2 drop 6.25 4\n", 40);
    EXPECT_THAT(last_logged(out, "land"), ElementsAre(_, 6.25, 1));
    play("1", 3, {"--actions", scratch.write("run.actions", "2 drop 1.5 0.2\n")},
         ".P.\n###\n###\n###\n###\n");
    EXPECT_THAT(err, HasSubstr("no room for the hero"));
}

TEST_F(DemoWorkbench, TheTourMovesOnAsItsTasksAreDone) {
    const std::string start = "2 click Help\n2 click Take the tour\n2 click Next\n";
    act(start + "25 key space\n", 40);
    EXPECT_THAT(last_logged(out, "tour"), ElementsAre(2));
    act(start + "25 key space\n40 retry\n44 slide 20 0 jump.height\n", 56);
    EXPECT_THAT(last_logged(out, "tour"), ElementsAre(4));
    EXPECT_EQ(err, "");
}

TEST_F(DemoWorkbench, APlainMapHasNoDummyThatNobodyPlaced) {
    act("", 2, "1", {"--screenshot", "shot.png"});
    EXPECT_EQ(Screenshot{scratch / "shot.png"}.count(0xecc98c), 0);
}

TEST(DemoPlaces, APlainMapKeepsItsSignsAndIsScored) {
    const demo::Place place = demo::make_place(
        "plain", parse_text_level("P.s\n###\n[legend]\ns = sign name=Hi text=there\n").value());
    EXPECT_THAT(place.course.signs, ElementsAre(testing::Field(&demo::Sign::how, "there")));
    EXPECT_TRUE(place.scored);
}

TEST_F(DemoWorkbench, NoSignSuggestsAValueThatMakesItsLevelImpossible) {
    const std::string assets = HANGTIME_SOURCE_DIR "/assets/";
    const std::regex suggestion{R"(Try ([A-Za-z ]+): at ([0-9.]*[0-9]))"};
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    int tried = 0;
    for (const auto& entry : std::filesystem::directory_iterator{assets + "levels"}) {
        if (entry.path().extension() != ".tmx") continue;
        for (const demo::Sign& sign :
             demo::make_place("", load_level(entry).value()).course.signs) {
            std::smatch match;
            if (!std::regex_search(sign.how, match, suggestion)) continue;
            const std::string key = table.nearest_key(lower_case(match.str(1)));
            Process tool{scratch,
                         {HANGTIME_TOOL_PROGRAM, "check", entry.path(), "--no-rating", "--tuning",
                          assets + "tuning.toml", "--set", key + '=' + match.str(2)}};
            EXPECT_EQ(tool.finish(), 0) << sign.how << '\n' << tool.out() << tool.err();
            ++tried;
        }
    }
    EXPECT_GE(tried, 6);
}

/// A running jump from x = 3.5 that comes down 5.6 tiles on, in a pit from 4 to 11.
struct DemoEdits : testing::Test {
    static demo::Place place_with(const std::string& ground) {
        return demo::make_place(
            "test", parse_text_level("P" + std::string(12, '.') + '\n' + ground).value());
    }
    void play(const std::string& script) {
        for (const Input& input : to_inputs(parse_script(script, 60).value())) history.step(input);
    }
    bool stretch_lands() const {
        const Timeline& timeline = history.timeline();
        for (Ticks tick = timeline.stretch().first; tick <= timeline.stretch().last; ++tick) {
            if (timeline.moment(tick).has(Event::land)) return timeline.moment(tick).feet.x > 8;
        }
        return false;
    }

    const demo::Place bridged = place_with("####....#####");
    const Tuning tuning{};
    Warnings warnings;
    const demo::HeroAnimator animator =
        demo::HeroAnimator::load(HANGTIME_SOURCE_DIR "/assets/art/hero.json", warnings).value();
    demo::Game game{animator, place_with("####.......##"), tuning, {}, 60};
    demo::History history{game};
    const std::string missed_jump = "37\n25 right\n45 right jump\n120\n";
};

TEST_F(DemoEdits, ALoopingJumpIsRerunInTheEditedLevelAndItsRecordingVerifies) {
    play(missed_jump);
    ASSERT_TRUE(history.retry());
    const Stretch stretch = history.timeline().stretch();
    EXPECT_FALSE(stretch_lands());
    ASSERT_TRUE(history.replace(bridged, tuning));
    EXPECT_EQ(history.timeline().mode(), Timeline::Mode::looping);
    EXPECT_EQ(history.timeline().stretch(), stretch);
    EXPECT_TRUE(stretch_lands());
    EXPECT_LT(history.timeline().played(stretch.last).feet.y, 0);

    history.timeline().seek(stretch.last).value();
    history.timeline().resume();
    play("20 left\n");
    auto playback = demo::play_back(history.recording().value(), game.simulation()).value();
    while (playback.tick() < game.state().tick()) ASSERT_TRUE(playback.step());
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_EQ(playback.state_as<demo::GameState>().adventure.hero().body.position,
              game.hero().body.position);
}

TEST_F(DemoEdits, AnAttemptOutlastsAnEditInLivePlay) {
    play(missed_jump);
    ASSERT_TRUE(history.replace(place_with("####......###"), tuning));
    ASSERT_TRUE(history.replace(bridged, tuning));
    ASSERT_TRUE(history.retry());
    EXPECT_TRUE(stretch_lands());
}

TEST_F(DemoEdits, AnAttemptOutlastsStandingStill) {
    ASSERT_TRUE(history.replace(bridged, tuning));
    play(missed_jump + "70s\n");
    ASSERT_TRUE(history.retry());
    EXPECT_TRUE(stretch_lands());
}

}  // namespace
}  // namespace hangtime::test
