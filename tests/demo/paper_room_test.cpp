#include <hangtime/paper/sheet_file.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

/// The hedge is (6, 7.5) to (11, 12.5), the wall spans x 15 to 18, and the floor 22 to 27 at y 5.
struct DemoPaper : DemoOffScreen {
    /// It takes off the hedge's left 0.4 tiles, which are all waste.
    const std::string trim = "1 mouse_down 6.37 7\n1 mouse_move 6.37 13\n1 mouse_up\n";
    std::string folder = scratch / "";

    void act(const std::string& actions, int frames, const std::string& inputs = "1\n") {
        Process demo{
            scratch,
            {"env", "XDG_DATA_HOME=" + (scratch / "data").string(), HANGTIME_DEMO, "--user-folder",
             folder, "--room", "paper", "--preset", "default", "--no-effects", "--log", "--size",
             "800x480", "--frames", std::to_string(frames), "--actions",
             scratch.write("run.actions", actions), "--input", scratch.write("run.input", inputs)}};
        EXPECT_EQ(demo.finish(), 0) << demo.err();
        out = demo.out();
        err = demo.err();
    }
    double saved_area(const std::string& name = "topiary.json") const {
        return area(paper::load_sheet(scratch / name).value().regions());
    }
};

TEST_F(DemoPaper, TheHeroSlashesThroughTheWallStandsOnTheFloorAndCutsDownToTheGoal) {
    std::string inputs = "100 right\n";
    for (int strike = 0; strike < 3; ++strike) inputs += "1 right attack\n21 right\n";
    act("", 340, inputs + "40 right\n15\n30 jump\n8\n1 down attack\n30\n60 left\n");
    EXPECT_THAT(out, testing::ContainsRegex("\njump [0-9]+ 2[3-6]\\.[0-9]+ 5\\.0"));
    EXPECT_THAT(out, testing::HasSubstr("\ngoal "));
}

TEST_F(DemoPaper, ATraceOfTheOutlineInOneFrameScoresAsOneNearlyPerfectCut) {
    act("1 prop_set ribbon_width 0.002\n1 mouse_down 9 7\n1 mouse_move 9 8.25\n"
        "1 mouse_move 10.5 8.25\n1 mouse_move 9.25 10\n1 mouse_move 10 10\n1 mouse_move 8.5 12.25\n"
        "1 mouse_move 7 10\n1 mouse_move 7.75 10\n1 mouse_move 6.5 8.25\n1 mouse_move 8 8.25\n"
        "1 mouse_move 8 7\n1 mouse_up\n",
        3);
    EXPECT_THAT(last_logged(out, "score"),
                testing::ElementsAre(testing::_, 1, testing::DoubleNear(1, 0.01)));
}

TEST_F(DemoPaper, ASavedShapeLoadsInAnotherRunAndTheSaveBeforeIsKept) {
    act("1 prop save\n" + trim + "3 prop save\n", 3);
    EXPECT_EQ(saved_area("topiary.json.bak"), 25);
    EXPECT_NEAR(saved_area(), 25 - 0.4 * 5, 1e-3);
    const double total = last_logged(out, "score").at(2);
    EXPECT_GT(total, 0);
    act("1 prop load\n", 3);
    EXPECT_EQ(last_logged(out, "score").at(2), total);
}

TEST_F(DemoPaper, ADamagedSaveIsReportedAndLeftInPlace) {
    scratch.write("topiary.json", "{\"format\":");
    act("1 prop load\n2 prop save\n", 3);
    EXPECT_THAT(err, testing::HasSubstr("topiary.json:1: it is damaged"));
    EXPECT_THAT(err, testing::HasSubstr("not saved over"));
    EXPECT_EQ(scratch.read("topiary.json"), "{\"format\":");
}

TEST_F(DemoPaper, OffScreenItSavesNothingUnaskedAndItRefusesARewind) {
    folder = "";
    act("1 prop save\n3 seek 1\n", 4);
    EXPECT_THAT(err, testing::HasSubstr("--user-folder"));
    EXPECT_THAT(err, testing::HasSubstr("cannot be rewound"));
    EXPECT_FALSE(exists(scratch / "data"));
}

}  // namespace
}  // namespace hangtime::test
