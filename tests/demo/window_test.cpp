#include <csignal>

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

/// Drives the real window on an X server of its own, with a tuning file of its own.
struct DemoWindow : testing::Test {
    const std::string first_tuning = "[jump]\nheight = 3  # mine\n";
    Scratch scratch;
    Process server{
        scratch,
        {"Xvfb", "-displayfd", "1", "-screen", "0", "900x600x24", "-nolisten", "tcp", "-noreset"}};
    std::string display;
    std::string renderer = "-uSDL_RENDER_DRIVER";  ///< An argument of `env`.
    std::optional<Process> demo;

    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n') || server.status(); }));
        ASSERT_FALSE(server.status()) << server.err();
        display = "DISPLAY=:" + std::to_string(std::stoi(server.out()));
        // The window fills the screen, so that its coordinates are the screen's.
        demo.emplace(scratch,
                     std::vector<std::string>{
                         "env", renderer, display, "SDL_VIDEODRIVER=x11", HANGTIME_DEMO,
                         scratch.write("level.txt", "..P..\n#####\n"), "--tuning",
                         scratch.write("tuning.toml", first_tuning), "--size", "900x600", "--log"});
        ASSERT_TRUE(eventually([&] { return !slider().empty() || demo->status(); }));
        ASSERT_FALSE(demo->status()) << demo->err();
        xdotool({"search", "--sync", "--name", "^Hangtime", "windowfocus", "--sync"});
    }

    void xdotool(std::vector<std::string> command) const {
        command.insert(command.begin(), {"env", display, "xdotool"});
        Process tool{scratch, command};
        EXPECT_EQ(tool.finish(), 0) << tool.err();
    }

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

    /// Presses near the slider's left end and drags most of the way along it.
    void drag_height() const {
        const auto at = slider();
        const auto pixels = [](double value) { return std::to_string(static_cast<int>(value)); };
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
    xdotool({"keyup", "ctrl+s", "key", "Escape"});
    EXPECT_EQ(demo->finish(), 0);
    const std::string saved = scratch.read("tuning.toml");
    EXPECT_EQ(std::stod(saved.substr(saved.find('=') + 1)), slider()[0]);
    EXPECT_THAT(saved, HasSubstr("# mine"));
}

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
    xdotool({"keyup", "s", "key", "Escape"});
    EXPECT_EQ(demo->finish(), 0);
    EXPECT_EQ(scratch.read("tuning.toml"), first_tuning);
}

TEST_F(DemoWindow, QuittingWithUnsavedEditsWaitsForAnAnswer) {
    ASSERT_NO_FATAL_FAILURE(drag_height());
    xdotool({"key", "Escape"});
    // A reload takes more than one frame, so the demo has seen the key and is still running.
    scratch.write("tuning.toml", "[jump]\nheight = 1.5\n");
    EXPECT_TRUE(eventually([&] { return slider()[0] == 1.5 || demo->status(); }));
    EXPECT_FALSE(demo->status());
}

}  // namespace
}  // namespace hangtime::test
