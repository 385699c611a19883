#include <csignal>

#include <gmock/gmock.h>

#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "drop.hpp"
#include "maps.hpp"

namespace hangtime::test {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;

/// Drives the real window on an X server of its own, with a tuning file of its own.
struct DemoWindow : testing::Test {
    const std::string first_tuning = "[jump]\nheight = 3  # mine\n";
    Scratch scratch;
    std::string size = "900x600";
    int pixels_per_point = 1;
    std::string actions;  ///< An action script.
    std::optional<Process> server;
    std::string display;
    std::string renderer = "-uSDL_RENDER_DRIVER";  ///< An argument of `env`.
    std::string level = scratch.write("level.txt", "..P..\n#####\n");
    std::string layout;  ///< For `setxkbmap`.
    std::optional<Process> demo;

    void SetUp() override {
        server.emplace(scratch,
                       std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                size + "x24", "-nolisten", "tcp", "-noreset"});
        ASSERT_TRUE(eventually([&] { return server->out().ends_with('\n') || server->status(); }));
        ASSERT_FALSE(server->status()) << server->err();
        display = "DISPLAY=:" + std::to_string(std::stoi(server->out()));
        if (!layout.empty()) {
            ASSERT_EQ(Process(scratch, {"env", display, "setxkbmap", layout}).finish(), 0);
        }
        // The window fills the screen, so that its coordinates are the screen's. D-Bus and Mesa
        // leak, so the demo's own leaks are left to the tests off screen.
        demo.emplace(
            scratch,
            std::vector<std::string>{
                "env", renderer, display, "LSAN_OPTIONS=detect_leaks=0", "SDL_VIDEODRIVER=x11",
                "SDL_AUDIODRIVER=dummy", "XDG_DATA_HOME=" + (scratch / "data").string(),
                HANGTIME_DEMO, level, "--tuning", scratch.write("tuning.toml", first_tuning),
                "--size", size, "--log", "--actions", scratch.write("run.actions", actions)});
        ASSERT_TRUE(eventually([&] { return !slider().empty() || demo->status(); }));
        ASSERT_FALSE(demo->status()) << demo->err();
        xdotool({"search", "--sync", "--name", "^Hangtime", "windowfocus", "--sync"});
    }

    std::string xdotool(std::vector<std::string> command) const {
        command.insert(command.begin(), {"env", display, "xdotool"});
        Process tool{scratch, command};
        EXPECT_EQ(tool.finish(), 0) << tool.err();
        return tool.out();
    }

    /// By the last item of the pause menu.
    void quit() const { xdotool({"key", "Escape", "Up", "Return"}); }

    /// Its value, then its left, top, right and bottom.
    std::vector<double> slider() const { return last_logged(demo->out(), "height_slider"); }

    /// Holds jump until the hero lands, and returns how high it went.
    double jump() const {
        const auto flight = [&] { return last_logged(demo->out(), "flight"); };
        const auto before = flight();
        xdotool({"keydown", "space"});
        const bool landed = eventually([&] { return flight() != before; });
        xdotool({"keyup", "space"});
        return landed ? flight().at(2) : 0;
    }

    /// Does something, and returns the numbers of the next line of the log that begins with `word`.
    std::vector<double> next(const std::string& word, const std::function<void()>& action) const {
        const std::size_t seen = demo->out().size();
        const auto logged = [&] { return last_logged(demo->out().substr(seen), word); };
        action();
        EXPECT_TRUE(eventually([&] { return !logged().empty(); })) << word << '\n' << demo->err();
        return logged();
    }

    std::vector<double> hold_until(const std::string& key, const std::string& word) const {
        auto logged = next(word, [&] { xdotool({"keydown", key}); });
        xdotool({"keyup", key});
        return logged;
    }

    void drop(const std::string& escaped_name) const {
        EXPECT_TRUE(drop_file(display.substr(display.find(':')),
                              std::stoul(xdotool({"search", "--name", "^Hangtime"})),
                              "file://" + (scratch / escaped_name).string()));
    }

    std::string pixels(double points) const {
        return std::to_string(static_cast<int>(points * pixels_per_point));
    }

    /// Presses near the slider's left end and drags most of the way along it.
    void drag_height() const {
        const auto at = slider();
        const double width = at[3] - at[1];
        xdotool({"mousemove", pixels(at[1] + 0.1 * width), pixels((at[2] + at[4]) / 2), "mousedown",
                 "1"});
        ASSERT_TRUE(eventually([&] { return slider()[0] < 2; }));
        xdotool({"mousemove_relative", pixels(0.6 * width), "0"});
        ASSERT_TRUE(eventually([&] { return slider()[0] > 4; }));
        xdotool({"mouseup", "1"});
    }
};

TEST_F(DemoWindow, DraggingTheHeightSliderChangesTheJumpAndSavingKeepsIt) {
    EXPECT_NEAR(jump(), 3, 1e-4);
    ASSERT_NO_FATAL_FAILURE(drag_height());
    EXPECT_NEAR(jump(), slider()[0], 1e-4);
    EXPECT_EQ(scratch.read("tuning.toml"), first_tuning);

    xdotool({"keydown", "ctrl+s"});
    ASSERT_TRUE(eventually([&] { return scratch.read("tuning.toml") != first_tuning; }));
    xdotool({"keyup", "ctrl+s"});
    quit();
    EXPECT_EQ(demo->finish(), 0);
    const std::string saved = scratch.read("tuning.toml");
    EXPECT_EQ(std::stod(saved.substr(saved.find('=') + 1)), slider()[0]);
    EXPECT_THAT(saved, HasSubstr("# mine"));
}

#if HANGTIME_DEMO_NETWORK
TEST_F(DemoWindow, AnAddressIsTypedEvenWithLettersThatWorkTheMenus) {
    const auto shows = [&](const std::string& line) {
        return eventually([&] { return demo->out().ends_with("menu " + line + '\n'); });
    };
    xdotool({"key", "Escape", "Up", "Up", "Return", "Down", "Right", "Return", "s", "s", "Return"});
    ASSERT_TRUE(shows("join: Address")) << demo->out();
    xdotool({"type", "--delay", "40", " was.z:12"});
    xdotool({"key", "BackSpace"});
    EXPECT_TRUE(shows("join: Address, was.z:1")) << demo->out();
}
#endif

TEST_F(DemoWindow, ReachFollowsTheLevelAndTheSliderAndAnyKeyTakesOverFromTheRoute) {
    next("reach no_goal", [&] { xdotool({"key", "b"}); });
    // The ledge is 4 tiles up, and there are 5 s of floor beyond it.
    const std::string ledge = ".." + std::string(44, '#') + '\n';
    next("reach no_route", [&] {
        scratch.write("level.txt", std::string(45, '.') + "G\n" + ledge + ledge + ledge + 'P' +
                                       ledge.substr(1) + std::string(46, '#') + '\n');
    });
    next("reach beatable", [&] { drag_height(); });
    next("land", [&] { xdotool({"key", "u"}); });
    // The route has no more jumps, so this one is the player's, and it goes straight up.
    EXPECT_THAT(hold_until("space", "jump"), testing::SizeIs(3));
    jump();  // that one may still have had some of the route's speed
    ASSERT_TRUE(eventually([&] { return jump() > 4; }));
    EXPECT_EQ(last_logged(demo->out(), "flight").at(1), 0);
    EXPECT_THAT(last_logged(demo->out(), "goal"), testing::IsEmpty());
}

TEST_F(DemoWindow, DraggingASliderWhileRewoundChangesTheJumpThatWasMade) {
    next("jump", [&] { xdotool({"keydown", "space"}); });
    ASSERT_TRUE(eventually([&] { return !last_logged(demo->out(), "land").empty(); }));
    const double landed = last_logged(demo->out(), "land").at(0);
    const auto stretch = next("stretch", [&] { xdotool({"keyup", "space", "key", "q"}); });
    EXPECT_THAT(stretch, ElementsAre(testing::Lt(landed - 40), testing::Ge(landed), 2.5, 1));
    ASSERT_NO_FATAL_FAILURE(drag_height());
    xdotool({"key", "F5"});
    ASSERT_TRUE(eventually([&] { return exists(scratch / "run-1.replay"); }));
    const Recording recording = load_replay(scratch / "run-1.replay").value();
    EXPECT_THAT(recording.tuning,
                testing::Contains(testing::FieldsAre(testing::Le(stretch.at(0) + 1), "jump.height",
                                                     testing::Gt(4))));
}

struct DemoWindowWithGoal : DemoWindow {
    DemoWindowWithGoal() { scratch.write("level.txt", "..P.G\n#####\n"); }
};

TEST_F(DemoWindowWithGoal, ABestRunGoesToTheUsersFolder) {
    hold_until("d", "goal");
    EXPECT_TRUE(eventually([&] { return !is_empty(scratch / "data/hangtime"); }));
}

struct DemoWindowLayout : DemoWindow, testing::WithParamInterface<std::string> {
    DemoWindowLayout() { layout = GetParam(); }
};

TEST_P(DemoWindowLayout, UndoGoesByLetterAndTheLastJumpKeyByPlace) {
    // X numbers keys by place: on a US keyboard 24 is Q, 25 is W and 29 is Y.
    const std::string z = layout == "fr" ? "25" : "29";
    ASSERT_NO_FATAL_FAILURE(drag_height());
    jump();
    xdotool({"keydown", "ctrl", "keydown", z});
    EXPECT_TRUE(eventually([&] { return slider()[0] == 3; }));
    xdotool({"keyup", z, "keyup", "ctrl"});
    next("stretch", [&] { xdotool({"key", "24"}); });
}

INSTANTIATE_TEST_SUITE_P(QwertzAndAzerty, DemoWindowLayout, testing::Values("de", "fr"));

/// Xvfb has no GPU, so the demo would otherwise draw in software.
struct DemoWindowWithOpenGl : DemoWindow {
    DemoWindowWithOpenGl() { renderer = "SDL_RENDER_DRIVER=opengl"; }
};

TEST_F(DemoWindowWithOpenGl, EditingTheFileChangesTheJump) {
    scratch.write("tuning.toml", "[jump]\nheight = 1.5\n");
    ASSERT_TRUE(eventually([&] { return slider()[0] == 1.5; }));
    EXPECT_NEAR(jump(), 1.5, 1e-4);
}

TEST_F(DemoWindow, UnsavedEditsOutliveAClosedTerminal) {
    ASSERT_NO_FATAL_FAILURE(drag_height());
    demo->signal(SIGHUP);
    EXPECT_EQ(demo->finish(), 0);
    EXPECT_THAT(demo->err(), HasSubstr("tuning.recovered.toml"));
    EXPECT_THAT(scratch.read("tuning.recovered.toml"), HasSubstr("height"));
    EXPECT_EQ(scratch.read("tuning.toml"), first_tuning);
}

TEST_F(DemoWindow, EnteringTheMovesRoomTurnsMovesOnAndLeavesNothingUnsaved) {
    xdotool({"key", "m", "key", "m", "keydown", "s"});
    EXPECT_TRUE(eventually([&] { return !last_logged(demo->out(), "crouch").empty(); }));
    xdotool({"keyup", "s"});
    quit();
    EXPECT_EQ(demo->finish(), 0);
    EXPECT_EQ(scratch.read("tuning.toml"), first_tuning);
}

TEST_F(DemoWindow, QuittingWithUnsavedEditsWaitsForAnAnswer) {
    ASSERT_NO_FATAL_FAILURE(drag_height());
    quit();
    // A reload takes more than one frame, so the demo has seen the key and is still running.
    scratch.write("tuning.toml", "[jump]\nheight = 1.5\n");
    EXPECT_TRUE(eventually([&] { return slider()[0] == 1.5 || demo->status(); }));
    EXPECT_FALSE(demo->status());
}

TEST_F(DemoWindow, TheKeyboardAloneCanSaveAndQuit) {
    ASSERT_NO_FATAL_FAILURE(drag_height());
    quit();
    ASSERT_TRUE(eventually([&] {
        for (const char* key : {"Up", "space"})
            xdotool({"keydown", key, "sleep", "0.1", "keyup", key, "sleep", "0.1"});
        return demo->status().has_value();
    }));
    EXPECT_NE(scratch.read("tuning.toml"), first_tuning);
}

TEST_F(DemoWindow, TheMouseWorksTheMenusAndEscapeNeverQuits) {
    const auto shown = [&](const char* line) {
        return eventually([&] { return demo->out().find(line) != std::string::npos; });
    };
    xdotool({"key", "Escape"});
    ASSERT_TRUE(shown("menu pause: Resume"));
    // The card is in the middle of the game, and Settings is its fourth row.
    xdotool({"sleep", "0.1", "mousemove", "266", "283"});
    ASSERT_TRUE(shown("menu pause: Settings"));
    xdotool({"click", "1"});
    ASSERT_TRUE(shown("menu settings: Volume"));
    xdotool({"key", "Escape", "Escape"});
    EXPECT_TRUE(shown("menu closed"));
    EXPECT_FALSE(demo->status());
}

/// The smallest window, the usual one, and that one on a dense screen.
struct DemoWorkbenchWindow : DemoWindow, testing::WithParamInterface<std::string> {
    DemoWorkbenchWindow() {
        size = GetParam();
        pixels_per_point = size == "2560x1440" ? 2 : 1;
        scratch.write("level.txt", "....P.....G\n###########\n");
        for (const char* control : {"Edit", "Name", "Splitter"})
            actions += std::string{"1 locate "} + control + '\n';
    }

    /// Its left, top, right and bottom, once it is in view.
    std::vector<double> rect(const std::string& control) const {
        const auto logged = [&] { return last_logged(demo->out(), "control " + control); };
        EXPECT_TRUE(eventually([&] { return logged().size() == 4 && logged()[2] > 0; })) << control;
        return logged();
    }
    void click_at(double x, double y) const {
        xdotool({"mousemove", pixels(x), pixels(y), "sleep", "0.3", "click", "1"});
    }
    /// A point in the sky over the hero.
    void click_sky() const { click_at(rect("Splitter").at(0) / 2, 120); }
};

TEST_P(DemoWorkbenchWindow, TheMouseDropsTheHeroAndPaintsAndTheKeysSave) {
    const auto landed = next("land", [&] {
        xdotool({"keydown", "ctrl"});
        click_sky();
        xdotool({"sleep", "0.3", "keyup", "ctrl"});
    });
    EXPECT_THAT(landed, ElementsAre(_, _, 1));

    const auto tab = rect("Edit");
    click_at((tab.at(0) + tab.at(2)) / 2, (tab.at(1) + tab.at(3)) / 2);
    next("edit", [&] { click_sky(); });
    xdotool({"key", "ctrl+s"});
    rect("Name");
    xdotool({"sleep", "0.5", "type", "mine"});
    xdotool({"sleep", "0.3", "key", "Return"});
    ASSERT_TRUE(eventually([&] { return exists(scratch / "mine.tmx"); })) << demo->out();
    const Level saved = load_level(scratch / "mine.tmx").value();
    int raised = 0;
    for (int y = 2; y < saved.tiles.height(); ++y) {
        for (int x = 0; x < saved.tiles.width(); ++x) raised += saved.tiles.at(x, y) == Tile::solid;
    }
    EXPECT_EQ(raised, 1);
    EXPECT_EQ(scratch.read("tuning.toml"), first_tuning);
}

INSTANTIATE_TEST_SUITE_P(Sizes, DemoWorkbenchWindow,
                         testing::Values("800x480", "1280x720", "2560x1440"));

struct DemoWindowWithMap : DemoWindow {
    DemoWindowWithMap() {
        write_tileset(scratch);
        level = "cave.tmx";
        scratch.write(level,
                      tmx_floor(tmx_object("solid", 8, 3, 1, 9) + tmx_object("pickup", 6, 3)));
    }

    std::vector<double> save(const std::string& text, const std::string& outcome) const {
        return next(outcome, [&] { scratch.write(level, text); });
    }
};

TEST_F(DemoWindowWithMap, ASaveLeavesTheHeroWhereItStandsInTheNewLevel) {
    hold_until("d", "pickup");
    const double x = hold_until("space", "land").at(1);
    EXPECT_GT(x, 5.5);
    const auto landed = next("land", [&] {
        const std::string lower = tmx_layer("name='Collision'", 1, 40, 1);
        EXPECT_THAT(save(tmx_map(lower, tmx_object("spawn", 20, 1)), "opened"),
                    ElementsAre(_, x, 3));
    });
    EXPECT_THAT(landed, ElementsAre(_, x, 1));
}

TEST_F(DemoWindowWithMap, APickupStaysTakenThoughASaveRenumbersIt) {
    hold_until("d", "pickup");
    const std::size_t seen = demo->out().size();
    save(tmx_floor(tmx_object("pickup", 1, 3) + tmx_object("pickup", 6, 3)), "opened");
    hold_until("a", "die");
    const std::string since = demo->out().substr(seen);
    EXPECT_EQ(since.find("pickup"), since.rfind("pickup"));
    EXPECT_THAT(last_logged(since, "pickup"), ElementsAre(_, testing::Lt(3), 3));
}

TEST_F(DemoWindowWithMap, ABadSaveKeepsTheLastGoodLevelUntilItIsMended) {
    std::string text = tmx_floor();
    const std::size_t tileset = text.find("<tileset");
    const std::size_t end = text.find("<layer");
    const std::string tsx = text.substr(tileset, end - tileset);
    text.replace(tileset, end - tileset, "<tileset firstgid='1' source='%s%n{}.tsx'/>");
    save(text, "refused");
    EXPECT_THAT(demo->err(), HasSubstr("%s%n{}.tsx"));
    EXPECT_THAT(hold_until("space", "land"), ElementsAre(_, 2.5, 3));
    next("opened", [&] { scratch.write("%s%n{}.tsx", tsx); });
}

TEST_F(DemoWindowWithMap, SavingAnImageOrANewMappingFileReloads) {
    next("opened", [&] { write_tileset(scratch, blue); });
    next("die", [&] { scratch.write("cave.hangtime.toml", "[layers]\nCollision = 'scenery'\n"); });
}

TEST_F(DemoWindowWithOpenGl, ADroppedFileIsPlayedAndWatchedAndABadOneChangesNothing) {
    write_tileset(scratch);
    scratch.write("my höhle.tmx", tmx_floor());
    EXPECT_THAT(next("opened", [&] { drop("my%20h%C3%B6hle.tmx"); }), ElementsAre(0, 2.5, 3));
    next("refused", [&] { drop("tiles.png"); });
    EXPECT_THAT(hold_until("space", "land"), ElementsAre(_, 2.5, 3));
    next("die", [&] { scratch.write("my höhle.tmx", tmx_floor("", 1)); });
}

TEST_F(DemoWindow, AProjectsLevelsArePickedByKeyOrFromTheList) {
    scratch.write("game.ldtk", ldtk_project());
    EXPECT_THAT(next("opened", [&] { drop("game.ldtk"); }), ElementsAre(0, _, 1));
    EXPECT_THAT(next("opened", [&] { xdotool({"key", "Next"}); }), ElementsAre(0, _, 2));
    // The first row of the list.
    EXPECT_THAT(next("opened",
                     [&] {
                         xdotool({"mousemove", "700", "441", "click", "1"});
                     }),
                ElementsAre(0, _, 1));
    // With no level picked, the project is watched all the same.
    next("opened", [&] { drop("game.ldtk"); });
    next("refused", [&] { scratch.write("game.ldtk", "{"); });
}

}  // namespace
}  // namespace hangtime::test
