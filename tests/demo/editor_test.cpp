#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include <hangtime/io/level_file.hpp>
#include <hangtime/things/things.hpp>

#include "demo/off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct DemoEditor : DemoOffScreen {
    /// Each step takes a frame of its own, or as many as it needs.
    static std::string script_of(const std::vector<std::string>& steps) {
        std::string script;
        int frame = 0;
        for (const std::string& step : steps) {
            frame += 2;
            script += std::to_string(frame) + ' ' + step + '\n';
            if (!step.starts_with("mouse")) frame += 6;
        }
        return script;
    }

    void edit(const std::vector<std::string>& steps, std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"--actions", scratch.write("edit.actions", script_of(steps)), "--size",
                          "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    Level saved(const std::string& name) const { return load_level(scratch / name).value(); }

    const std::string flat = "............\n............\n.P........G.\n############\n";
};

TEST_F(DemoEditor, BlocksOutALevelThatTheCheckPasses) {
    edit({"click File", "click New level", "click Key",           "mouse_down 5.5 2.5",
          "mouse_up",   "click Door",      "mouse_down 9.5 2.5",  "mouse_move 9.5 11.5",
          "mouse_up",   "click Link",      "mouse_down 5.5 2.5",  "mouse_move 9.5 4",
          "mouse_up",   "click Platform",  "mouse_down 14.5 4.5", "mouse_up",
          "ctrl S",     "type mine",       "click Walker",        "mouse_down 24.5 2.5",
          "mouse_up",   "ctrl S",          "locate Save"},
         {"--room", "playground"});
    const Things things = read_things(saved("mine.tmx"));
    EXPECT_THAT(things.warnings, testing::IsEmpty());
    EXPECT_EQ(things.doors.at(0).bounds, (Box{{9, 2}, {10, 12}}));
    EXPECT_EQ(things.doors[0].flag, things.keys.at(0).flag);
    EXPECT_EQ(things.movers.at(0).path.points.size(), 2U);
    EXPECT_EQ(things.actors.at(0).feet, (Vec2{24.5, 2}));

    Process check{scratch, {HANGTIME_TOOL_PROGRAM, "check", "mine.tmx", "--no-rating"}};
    EXPECT_EQ(check.finish(), 0) << check.out() << check.err();
}

TEST_F(DemoEditor, NeverWritesOverTheFileThatItRead) {
    const std::string map =
        R"(<map width="4" height="3" tilewidth="8" tileheight="8">)"
        R"(<objectgroup name="Collision"><object y="16" width="32" height="8"/>)"
        "</objectgroup></map>";
    edit({"click Edit", "mouse_down 3.5 2.5", "mouse_up", "ctrl S", "type cave", "click Replace",
          "type copy", "locate Save"},
         {scratch.write("cave.tmx", map)});
    EXPECT_THAT(out, HasSubstr("edit not saved will not overwrite"));
    EXPECT_EQ(scratch.read("cave.tmx"), map);
    EXPECT_EQ(saved("copy.tmx").tiles.at(3, 2), Tile::solid);
    EXPECT_EQ(saved("copy.tmx").shapes.shapes().size(), 1U);
}

TEST_F(DemoEditor, KeepsUnsavedWorkThroughOtherLevelsAndAtQuit) {
    edit({"click Edit", "mouse_down 5.5 2.5", "mouse_up", "click New", "mouse_down 7.5 7.5",
          "mouse_up", "click Back to", "mouse_down 6.5 2.5", "mouse_up", "quit",
          "click Keep a copy and quit", "locate Save"},
         {scratch.write("flat.txt", flat)});
    EXPECT_EQ(saved("flat-edited.tmx").tiles.at(5, 2), Tile::solid);
    EXPECT_EQ(saved("flat-edited.tmx").tiles.at(6, 2), Tile::solid);
    EXPECT_EQ(saved("level.tmx").tiles.at(7, 7), Tile::solid);
    EXPECT_EQ(scratch.read("flat.txt"), flat);
}

TEST_F(DemoEditor, ALoopingJumpIsRerunInTheEditedLevel) {
    const std::string level = "............\n.P..........\n####........\n";
    const std::string actions =
        "70 retry\n71 click Edit\n80 mouse_down 4.5 0.5\n"
        "81 mouse_move 14.5 0.5\n82 mouse_up\n"
        "90 mouse_down -2.5 -1.5\n91 mouse_up\n95 ctrl Z\n";
    const auto end_after = [&](int frames) {
        play("10 right\n30 right jump\n", frames,
             {"--actions", scratch.write("edit.actions", actions)}, level);
        const std::vector<double> stretch = last_logged(out, "stretch");
        return Vec2{stretch.at(2), stretch.at(3)};
    };
    EXPECT_LT(end_after(79).y, 0);
    const Vec2 landed = end_after(85);
    EXPECT_EQ(landed.y, 1);
    // The level grows by 3 tiles to the left and 2 down, and the jump stays where it was in it.
    EXPECT_LT(length(end_after(93) - landed - Vec2{3, 2}), 1e-3);
    EXPECT_LT(length(end_after(105) - landed), 1e-3);
}

TEST_F(DemoEditor, LosesNeitherItsEditsNorAFileThatChangesUnderThem) {
    const std::string actions = script_of({"click Edit", "mouse_down 5.5 2.5", "mouse_up"});
    Process demo{
        scratch,
        {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", HANGTIME_DEMO,
         scratch.write("flat.txt", flat), "--actions", scratch.write("edit.actions", actions),
         "--frames", "10000000", "--size", "800x480", "--log"}};
    const auto says = [&](const char* words) {
        return eventually([&] { return demo.out().find(words) != std::string::npos; });
    };
    ASSERT_TRUE(says("edit 12 4"));
    scratch.write("flat.txt", "P.G\n###\n");
    ASSERT_TRUE(says("edit conflict"));
    demo.signal(SIGTERM);
    demo.finish();
    EXPECT_EQ(saved("flat-edited.tmx").tiles.at(5, 2), Tile::solid);
    EXPECT_EQ(scratch.read("flat.txt"), "P.G\n###\n");
}

}  // namespace
}  // namespace hangtime::test
