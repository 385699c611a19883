#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct DemoReach : DemoOffScreen {
    /// The goal is on a ledge 2 tiles up, beyond where the dummy stands.
    const std::string ledge = "..........G.\n........####\n.P......####\n############\n";

    void act(const std::string& actions, int frames, const std::string& level,
             std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--actions", scratch.write("run.actions", actions)});
        play("1", frames, arguments, level);
    }
};

TEST_F(DemoReach, TheWatchedRouteArrivesOnTheTickThatWasFoundAndIsNoBestRun) {
    act("20 watch", 200, ledge, {"--user-folder", (scratch / "ghosts").string()});
    const auto found = last_logged(out, "reach beatable");
    ASSERT_THAT(found, ElementsAre(testing::Gt(60), 0, 0));  // over 8 tiles, at 8 tiles/s
    EXPECT_THAT(last_logged(out, "goal"), ElementsAre(found[0], _, _));
    EXPECT_TRUE(!exists(scratch / "ghosts") || is_empty(scratch / "ghosts"));
}

TEST_F(DemoReach, TheDummyIsAwayFromAWatchedRunAndBackAfterARestart) {
    const auto dummy_pixels = [&](const std::string& actions) {
        act(actions, 3, ledge, {"--screenshot", "shot.png"});
        return Screenshot{scratch / "shot.png"}.count(0xecc98c);
    };
    EXPECT_EQ(dummy_pixels("1 watch"), 0);
    EXPECT_GT(dummy_pixels("1 watch\n2 restart"), 0);
}

TEST_F(DemoReach, LoweringTheJumpBelowTheLedgeChangesTheVerdict) {
    act("1 reach\n2 set jump.height 1.5\n3 watch", 4, ledge);
    EXPECT_THAT(out, testing::ContainsRegex("reach beatable.*reach no_route 0 "));
    EXPECT_THAT(err, HasSubstr("Nothing to watch. No route at this resolution"));
}

TEST_F(DemoReach, TakingOverOrRetuningStopsTheRoute) {
    for (const std::string action : {"take_over", "set jump.height 3.1"}) {
        act("1 watch\n10 " + action, 200, ledge);
        EXPECT_THAT(out, HasSubstr("reach beatable"));
        EXPECT_THAT(last_logged(out, "goal"), IsEmpty()) << action;
    }
}

TEST_F(DemoReach, ALevelWithNoGoalIsMappedAndItsPitIsATrap) {
    const std::string shaft = "####..#\n";
    act("1 reach", 2, ".P.....\n" + shaft + shaft + shaft + shaft + shaft + "#######\n");
    EXPECT_THAT(last_logged(out, "reach no_goal"), ElementsAre(0, 1, 0));
}

TEST_F(DemoReach, TheOverlayIsDrawnTheSameEveryTime) {
    const auto picture = [&](const std::string& actions) {
        act(actions, 2, ledge, {"--screenshot", "shot.png"});
        return Screenshot{scratch / "shot.png"};
    };
    constexpr std::uint32_t route_color = 0x9b5fc7;
    const Screenshot shown = picture("1 reach");
    EXPECT_GT(shown.count(route_color), 100);
    EXPECT_TRUE(picture("1 reach").rows == shown.rows);
    EXPECT_EQ(picture("1 reach\n2 reach").count(route_color), 0);
}

}  // namespace
}  // namespace hangtime::test
