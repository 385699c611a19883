// The Measure tool, the gym and the hit boxes, in the real program.
#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// On a flat floor, with the feet at (1.5, 1). The default jump peaks 3.2 tiles along and 3 up.
struct DemoMeasure : DemoOffScreen {
    void work(const std::string& actions, int frames = 30) {
        play("1\n", frames,
             {"--actions", scratch.write("a.txt", "3 click Measure\n" + actions), "--screenshot",
              "shot.png"});
    }

    int pixels(std::uint32_t color) const { return Screenshot{scratch / "shot.png"}.count(color); }
};

TEST_F(DemoMeasure, ADesignerClearsFiveTilesAndNotSixByMouse) {
    // The gym's spawn is at (58.5, 5).
    const std::string actions =
        "3 click Measure\n4 click Go to gym\n20 mouse_down 61.7 8\n21 mouse_move 60.5 8\n"
        "22 mouse_move 60.7 8\n23 mouse_up\n24 save_tuning\n";
    ASSERT_EQ(
        run({"--room", "playground", "--tuning", scratch.write("mine.toml", ""), "--actions",
             scratch.write("a.txt", actions), "--frames", "26", "--size", "800x480", "--log"}),
        0)
        << err;
    EXPECT_THAT(out.substr(out.rfind("\ngym ")), HasSubstr("gap:5 ledge:1"));

    Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "measure", "--tuning", "mine.toml"}};
    ASSERT_EQ(tool.finish(), 0) << tool.err();
    const std::string sheet = tool.out();
    const double gap = std::stod(sheet.substr(sheet.find("widest_gap") + 10));
    EXPECT_GT(gap, 5);
    EXPECT_LT(gap, 5.5);
}

TEST_F(DemoMeasure, TheHeroStandsStillWhileAHandleIsHeld) {
    work("12 mouse_down 4.7 4\n13 mouse_move 5.5 5\n15 key space\n25 mouse_up\n27 key space\n");
    EXPECT_THAT(last_logged(out, "arc"), ElementsAre(4, 0.5, 1.8));
    EXPECT_NEAR(last_logged(out, "jump").at(0), 27, 1);
    EXPECT_EQ(out.find("\njump "), out.rfind("\njump "));
}

TEST_F(DemoMeasure, ADragUnderARewoundJumpRunsItAgain) {
    // The default jump cannot reach a ledge 4 tiles up. Its landing there would be logged.
    const std::string level = "...#####\n...#####\n...#####\n.P.#####\n########\n";
    const auto landing_height = [&](const std::string& drag) {
        play("5\n70 right jump\n", 130,
             {"--actions", scratch.write("a.txt", "3 click Measure\n70 retry\n" + drag +
                                                      "80 seek 35\n81 resume\n")},
             level);
        return last_logged(out, "land").at(2);
    };
    EXPECT_EQ(landing_height(""), 1);
    EXPECT_EQ(landing_height("75 mouse_down 4.7 4\n76 mouse_move 4.7 7\n77 mouse_up\n"), 5);
}

TEST_F(DemoMeasure, TheRulerSnapsAndSaysWhatTheJumpClears) {
    work(
        "12 mouse_down 2.1 0.9\n13 mouse_move 8.2 1.1\n14 mouse_up\n"
        "15 mouse_down 2 1\n16 mouse_move 3.9 5.2\n17 mouse_up\n");
    EXPECT_THAT(out, HasSubstr("ruler 6 0 cleared\n"));
    EXPECT_THAT(out, HasSubstr("ruler 2 4 missed\n"));
}

TEST_F(DemoMeasure, AFallInTheGymLeadsBackToTheRunUp) {
    ASSERT_EQ(run({"--room", "gym", "--input", scratch.write("run.input", "56 right\n"), "--frames",
                   "90", "--size", "800x480", "--log"}),
              0);
    EXPECT_EQ(err, "");
    EXPECT_THAT(out, HasSubstr("\nportal "));
    EXPECT_THAT(last_logged(out, "die"), testing::IsEmpty());
}

TEST_F(DemoMeasure, TheViewMenuShowsHitBoxesAndCameraZones) {
    constexpr std::uint32_t body = 0x3dff7a;
    constexpr std::uint32_t leash = 0x35d8ff;
    work("12 key f7\n", 14);
    EXPECT_GT(pixels(body), 0);
    EXPECT_EQ(pixels(leash), 0);
    work("12 click View\n13 click Camera zones\n");
    EXPECT_GT(pixels(leash), 100);
}

}  // namespace
}  // namespace hangtime::test
