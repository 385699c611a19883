#include "demo/off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct GoalsOffScreen : DemoOffScreen {
    /// The ledge on the right is 4 tiles up, which takes a jump of 3.85.
    void act(const std::string& actions, int frames) {
        scratch.write("ledge.txt",
                      "..........\n......####\n......####\n......####\n.P....####\n##########\n");
        scratch.write("t.toml", "# Mine.\n");
        ASSERT_EQ(
            run({"ledge.txt", "--tuning", "t.toml", "--actions", scratch.write("a.txt", actions),
                 "--frames", std::to_string(frames), "--size", "800x480", "--log"}),
            0)
            << err;
    }
};

TEST_F(GoalsOffScreen, AFigureIsAddedBrokenSolvedAndSaved) {
    act("3 click Goals\n3 click Add figure\n3 click reach.highest_ledge\n"
        "3 click reach_highest_ledge/from\n3 type 4\n3 click Solve\n3 ctrl S\n",
        60);
    EXPECT_THAT(out, HasSubstr("goal reach_highest_ledge broken: 3.15 tiles"));
    EXPECT_THAT(out, HasSubstr("goal reach_highest_ledge met: 4 tiles"));
    EXPECT_THAT(scratch.read("t.toml"), HasSubstr("height = 3.85\n"));
    EXPECT_THAT(scratch.read("t.toml"), HasSubstr("\"reach.highest_ledge >= 4\""));
}

TEST_F(GoalsOffScreen, ADragPinsAJumpThatIsJudgedUnderAnyTab) {
    // Each slider in view would be shaded, which takes searches.
    act("3 click Search\n3 type qqqqqqqq\n3 click Goals\n3 click Never\n3 mouse_down 4.5 1.4\n"
        "3 mouse_move 7 4.7\n3 mouse_up\n3 click Tune\n3 ctrl S\n55 set jump.height 4\n",
        60);
    EXPECT_THAT(scratch.read("t.toml"), HasSubstr("\"never jump from 4.5,1 to 7,5 in ledge.txt\""));
    EXPECT_THAT(out, HasSubstr("goal jump_1 met: no way found"));
    EXPECT_THAT(out, HasSubstr("goal jump_1 broken: possible"));
}

}  // namespace
}  // namespace hangtime::test
