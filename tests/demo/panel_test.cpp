// The tuning panel in the real demo.
#include <gmock/gmock.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/param_hints.hpp>

#include "demo/off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct DemoPanel : DemoOffScreen {
    void act(const std::string& actions, std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--actions", scratch.write("actions.txt", actions),
                                           "--frames", "40", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    /// A click on a control that is not in view is reported.
    bool missed_a_click() const { return err.find("No control named") != std::string::npos; }
};

TEST_F(DemoPanel, FifteenSlidersShowAt720pAndSevenInTheSmallestWindow) {
    for (const auto& [size, rows] : {std::pair{"1280x720", 15U}, {"800x480", 7U}}) {
        // The row after the last one is in view, so that one is whole.
        act("3 click " + basic_keys()[rows] + "/pin\n", {"--room", "playground", "--size", size});
        EXPECT_FALSE(missed_a_click()) << size;
    }
}

TEST_F(DemoPanel, APropsSliderIsSavedAndUndoneLikeAnyOther) {
    const std::filesystem::path file = scratch.write("t.toml", "");
    act("2 prop_set friction 0.5\n3 click props.ball.strike_speed/value\n3 type 12\n"
        "20 prop_set radius 0.6\n22 ctrl z\n35 save_tuning\n",
        {"--room", "ball", "--tuning", file});
    Tuning loaded;
    EXPECT_TRUE(load_tuning(loaded, {.file = file}).value().empty());
    EXPECT_EQ(loaded.props.ball.friction, 0.5);
    EXPECT_EQ(loaded.props.ball.strike_speed, 12);
    EXPECT_EQ(loaded.props.ball.radius, BallParams{}.radius);
}

TEST_F(DemoPanel, SwitchingSlotsBringsEachOnesValues) {
    act("2 set jump.height 4\n3 switch_slot\n10 set jump.height 5\n12 switch_slot\n",
        {"--room", "playground"});
    EXPECT_THAT(out, testing::ContainsRegex("height_slider 5 .*height_slider 4 "));
}

TEST_F(DemoPanel, ALockedMoveIsDim) {
    const std::string look = "3 click Search\n3 type dash enabled\n25 click dash.enabled/dimmed\n";
    act(look, {"--room", "1-stop-and-go", "--set", "dash.enabled=true"});
    EXPECT_FALSE(missed_a_click()) << err;
    act(look, {"--room", "playground", "--set", "dash.enabled=true"});
    EXPECT_THAT(err, HasSubstr("No control named 'dash.enabled/dimmed'"));
}

TEST_F(DemoPanel, TheUsersLevelGoesByItsFilesName) {
    act("3 click Level\n3 click cave.txt\n", {scratch.write("cave.txt", "P.\n##\n")});
    EXPECT_FALSE(missed_a_click()) << err;
}

}  // namespace
}  // namespace hangtime::test
