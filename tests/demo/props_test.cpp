// The ball room and the paper room, in the real program.
#include <optional>
#include <sstream>

#include <hangtime/paper/sheet_file.hpp>
#include <hangtime/props/ball.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

/// The hero starts in reach of ball 0, at x = 5. Ball 1 is at 6.6, with a pocket beyond it.
struct DemoBalls : DemoOffScreen {
    static constexpr double contact = 6.6 - 2 * BallParams{}.radius;

    void shoot(const std::string& script, int frames, const std::string& actions = "",
               std::vector<std::string> arguments = {}) {
        arguments.insert(
            arguments.end(),
            {"--room", "ball", "--preset", "default", "--input", scratch.write("run.input", script),
             "--actions", scratch.write("run.actions", actions), "--frames", std::to_string(frames),
             "--size", "1000x480", "--log", "--record", scratch / "run.replay"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    void photograph(const std::string& script, int frames, const std::string& actions = "") {
        shoot(script, frames, actions, {"--screenshot", "shot.png"});
    }

    /// Of the last such line of the log.
    std::optional<double> logged_x(const std::string& event) const {
        const std::size_t at = out.rfind(event + ' ');
        if (at == std::string::npos) return std::nullopt;
        std::istringstream line{out.substr(at + event.size())};
        double tick = 0;
        double x = 0;
        line >> tick >> x;
        return x;
    }

    /// The mean column of the pixels of that colour, between those two.
    double middle_of(std::uint32_t color, std::size_t from_column, std::size_t to_column) const {
        double sum = 0;
        int count = 0;
        const Screenshot shot{scratch / "shot.png"};
        for (const auto& row : shot.rows) {
            for (std::size_t x = from_column; x < to_column; ++x) {
                if (row[x] != color) continue;
                sum += static_cast<double>(x);
                ++count;
            }
        }
        EXPECT_GT(count, 0);
        return sum / count;
    }
};

TEST_F(DemoBalls, ALowStrikeDrawsBackAndAHighOneFollowsThrough) {
    shoot("5 down\n10 down attack\n", 200);
    EXPECT_LT(logged_x("ball0_rest").value(), contact - 2);
    shoot("5\n10 attack\n", 200);
    EXPECT_NEAR(logged_x("ball0_rest").value(), contact, 0.3);
    shoot("5 up\n10 up attack\n", 200);
    EXPECT_GT(logged_x("ball0_rest").value(), contact + 2);
}

TEST_F(DemoBalls, TheBallStopsOnTheMarkThatWasDrawn) {
    constexpr std::uint32_t mark = 0xd9542b;
    constexpr std::uint32_t ivory = 0xfffff8;
    // Left out: the hero and the sign, which have the mark's colour too, and the next white ball.
    constexpr std::size_t from = 270;
    constexpr std::size_t to = 420;
    photograph("100 up\n", 60);
    const double marked = middle_of(mark, from, to);
    photograph("60 up\n10 up attack\n", 260);
    EXPECT_NEAR(middle_of(ivory, from, to), marked, 1.5);
}

TEST_F(DemoBalls, AShotThatFallsShortIsMarked) {
    constexpr std::uint32_t warning = 0xd62956;
    photograph("", 10);
    EXPECT_EQ(Screenshot{scratch / "shot.png"}.count(warning), 0);
    photograph("", 10, "1 prop_set strike_speed 1");
    EXPECT_GT(Screenshot{scratch / "shot.png"}.count(warning), 30);
}

TEST_F(DemoBalls, APottedBallComesBackToItsSpot) {
    shoot("5 down\n10 down attack\n", 240);
    EXPECT_TRUE(logged_x("ball1_lost"));
    EXPECT_EQ(logged_x("ball1_back"), 6.6);
}

TEST_F(DemoBalls, ARewoundShotGoesAsIfTheSliderHadAlwaysBeenThere) {
    const std::string script = "5 down\n10 down attack\n";
    shoot(script, 200, "1 prop_set strike_spin 0.8");
    const double softer = logged_x("ball0_rest").value();
    shoot(script, 260, "60 seek 2\n61 prop_set strike_spin 0.8\n62 seek 2\n63 resume");
    EXPECT_EQ(logged_x("ball0_rest"), softer);
    shoot(script, 200);
    EXPECT_LT(logged_x("ball0_rest").value(), softer - 1);
}

TEST_F(DemoBalls, ASliderRefusesWhatIsOutOfRange) {
    shoot("", 2, "1 prop_set radius -1");
    EXPECT_THAT(err, testing::HasSubstr("radius"));
}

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

TEST_F(DemoPaper, DyeAndCurlLeaveTheShapeAloneAndLastThroughACutAndALoad) {
    act("2 mouse_down 7.2 4\n2 mouse_up\n2 mouse_down 5 10\n2 mouse_move 8.6 10\n2 mouse_move 12 "
        "10\n"
        "2 mouse_up\n3 prop curl\n3 mouse_down 8 9\n4 mouse_down 8 9\n4 mouse_up\n5 prop save\n",
        6);
    const auto dyed = paper::load_decorated_sheet(scratch / "topiary.json").value();
    EXPECT_EQ(area(dyed.sheet.regions()), 25);
    EXPECT_EQ(dyed.curl, paper::Curl::scroll);
    // The middle of 21 by 21 corners. A brush that passes leaves 16/15 of its radius for each tile.
    EXPECT_NEAR(dyed.dye.layers().at(0).concentration.at(220), 3 * 0.55 * 16 / 15, 1e-9);

    act("1 prop load\n2 mouse_down 6.37 7\n2 mouse_move 6.37 13\n4 prop save\n", 4);
    const auto cut = paper::load_decorated_sheet(scratch / "topiary.json").value();
    EXPECT_LT(area(cut.sheet.regions()), 24);
    EXPECT_EQ(cut.dye, dyed.dye);
    EXPECT_EQ(cut.curl, dyed.curl);
}

TEST_F(DemoPaper, AHeldBrushDyesByTheSecond) {
    act("1 prop blue\n2 mouse_down 8.5 10\n32 mouse_up\n40 prop save\n", 40);
    const auto dyed = paper::load_decorated_sheet(scratch / "topiary.json").value();
    EXPECT_NEAR(dyed.dye.layers().at(0).concentration.at(220), 4 * 0.5, 1e-9);
}

TEST_F(DemoPaper, AStrikeDownTakesAToolAndTheNextUsesItOnceAndStillCuts) {
    act("", 200, "65 right\n20\n4 jump\n10\n1 down attack\n40\n40 right\n1 attack\n30\n");
    EXPECT_THAT(out, testing::HasSubstr("paper_curl"));
    EXPECT_THAT(out, testing::HasSubstr("paper_falls"));
    EXPECT_EQ(out.find("paper_curl"), out.rfind("paper_curl"));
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
