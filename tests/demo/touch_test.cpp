// Fingers in the real program, on a phone held either way.
#include <hangtime/props/ball.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct DemoTouch : DemoOffScreen, testing::WithParamInterface<const char*> {
    /// With no room, it starts on the title screen.
    void touch(const std::string& room, const std::string& actions, int frames,
               std::vector<std::string> arguments = {}) {
        if (!room.empty()) arguments.insert(arguments.end(), {"--room", room});
        arguments.insert(arguments.end(), {"--preset", "default", "--size", GetParam(), "--log",
                                           "--frames", std::to_string(frames), "--actions",
                                           scratch.write("touch.actions", actions)});
        ASSERT_EQ(run(arguments), 0) << err;
        EXPECT_THAT(err, Not(HasSubstr("No control")));
    }

    static std::string tap(int frame, const std::string& control, const std::string& at = "0 0") {
        const std::string when = std::to_string(frame);
        return when + " finger 9 " + at + ' ' + control + '\n' + when + " lift 9\n";
    }
};

INSTANTIATE_TEST_SUITE_P(Phones, DemoTouch, testing::Values("390x844", "844x390"));

TEST_P(DemoTouch, TwoFingersRunAndJumpAsKeysDo) {
    touch("playground", "", 90,
          {"--input", scratch.write("keys.input", "2\n20 right\n10 right jump\n30 right\n")});
    const std::vector<double> by_keys = last_logged(out, "flight");
    ASSERT_FALSE(by_keys.empty());
    touch("playground",
          "3 finger 1 0 0 Stick right\n23 finger 2 0 0 Jump button\n33 lift 2\n63 lift 1\n", 90);
    EXPECT_EQ(last_logged(out, "flight"), by_keys);
}

TEST_P(DemoTouch, ASliderMovesOnlyForADragAlongIt) {
    const std::string open = tap(3, "Panels button");
    const auto height_after = [&](const std::string& actions) {
        touch("playground", open + actions, 20);
        return last_logged(out, "height_slider");
    };
    const std::vector<double> before = height_after("");
    const std::string down = "8 finger 1 40 0 jump.height\n";
    const std::vector<double> scrolled =
        height_after(down + "9 finger 1 45 -30 jump.height\n11 finger 1 90 0 jump.height\n");
    EXPECT_EQ(scrolled.at(0), before.at(0));
    EXPECT_NEAR(scrolled.at(2), before.at(2) - 30, 1);
    EXPECT_GT(height_after(down + "9 finger 1 70 3 jump.height\n10 lift 1\n").at(0), before.at(0));
    EXPECT_EQ(height_after("8 finger 1 0 0 Jump button\n9 finger 1 0 0 jump.height\n"
                           "10 finger 1 50 0 jump.height\n12 lift 1\n"),
              before);
    EXPECT_GE(before.at(4) - before.at(2), 36);
}

TEST_P(DemoTouch, AKeyLetsGoOfWhatFingersHold) {
    touch("playground", "3 finger 1 0 0 Stick right\n23 lift 1\n60 key space\n", 62);
    const double lifted = last_logged(out, "jump").at(1);
    touch("playground", "3 finger 1 0 0 Stick right\n23 key t\n60 key space\n", 62);
    EXPECT_EQ(last_logged(out, "jump").at(1), lifted);
}

TEST_P(DemoTouch, NoBreakSpacesMayComeBeforeAControlsName) {
    touch("playground", "3\u00a0finger 1\u00a00 0\u00a0Jump button\u00a0\n", 4);
    EXPECT_THAT(out, HasSubstr("jump 3 "));
}

TEST_P(DemoTouch, AMenuTakesATapButNotADrag) {
    touch("", "20 finger 1 0 0 Levels item\n21 finger 1 0 15 Levels item\n22 lift 1\n", 24);
    EXPECT_THAT(out, Not(HasSubstr("menu levels")));
    touch("", tap(20, "Levels item") + tap(23, "Back item"), 24);
    EXPECT_THAT(out, testing::ContainsRegex("menu levels.*\nmenu title"));
}

TEST_P(DemoTouch, AFingerCutsPaperButNotFromTheStick) {
    // Right across the hedge.
    const bool upright = std::string_view{GetParam()} == "390x844";
    const std::string across = upright ? "100 400" : "300 90";
    const std::string end = upright ? "330 400" : "520 90";
    const std::string stroke = "11 finger 1 " + across + "\n12 finger 1 " + end + "\n12 lift 1\n";
    touch("paper", tap(3, "Jump button") + stroke, 16);
    EXPECT_THAT(out, HasSubstr("paper_falls"));
    touch("paper", tap(3, "Jump button") + "10 finger 1 0 0 Stick up\n" + stroke, 16);
    EXPECT_THAT(out, Not(HasSubstr("paper_falls")));
}

TEST_P(DemoTouch, AFingerTakesTheCurlerFromTheRackAndCurlsTheHedge) {
    const bool upright = std::string_view{GetParam()} == "390x844";
    const std::string curler = upright ? "276 588" : "458 287";
    const std::string hedge = upright ? "208 440" : "380 100";
    touch("paper",
          tap(3, "Jump button") + "11 finger 1 " + curler + "\n12 lift 1\n13 finger 1 " + hedge +
              "\n14 lift 1\n",
          16);
    EXPECT_THAT(out, HasSubstr("paper_curl"));
}

TEST_P(DemoTouch, AShotSetUpByFingerIsPlayedAndItsReplayVerifies) {
    const auto rest_after = [&](const std::string& set_up) {
        std::filesystem::remove(scratch / "shot.replay");
        touch("ball", tap(10, "Other ball 1") + set_up + tap(30, "Strike button"), 260,
              {"--no-effects", "--record", scratch / "shot.replay"});
        EXPECT_EQ(last_logged(out, "footstep").size(), 0U) << "the cue moved the hero";
        return last_logged(out, "ball0_rest").at(1);
    };
    constexpr double contact = 6.6 - 2 * BallParams{}.radius;
    EXPECT_NEAR(rest_after(""), contact, 0.3);
    const std::string back_spin = tap(14, "Spin dial") + tap(16, "Spin dial", "0 64");
    const double drawn = rest_after(back_spin);
    EXPECT_LT(drawn, contact - 2);
    EXPECT_GT(rest_after(back_spin + tap(20, "Power bar", "0 -20")), drawn + 0.5);
    EXPECT_LT(rest_after(tap(14, "Cue ball", "-24 0") + tap(20, "Power bar", "0 30")), 5);

    const std::vector<double> played = last_logged(out, "ball0_rest");
    ASSERT_EQ(run({"shot.replay", "--frames", "270", "--log"}), 0) << err;
    EXPECT_THAT(err, Not(HasSubstr("differs")));
    EXPECT_EQ(last_logged(out, "ball0_rest"), played);
    Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "replay", scratch / "shot.replay"}};
    EXPECT_EQ(tool.finish(), 0) << tool.out() << tool.err();
}

}  // namespace
}  // namespace hangtime::test
