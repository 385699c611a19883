// What `check` says of a lone level beyond its route: near misses, soft locks and needs.
#include <set>

#include "cli/check_tool.hpp"

namespace hangtime::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class ProgressTool : public CheckingTool {
protected:
    // The default jump is 3 tiles high, and the body is 0.75 by 1.
    ProgressTool() {
        folder.write("flat.txt", "#P..G#\n######\n");
        folder.write("pit.txt", "#P....G#\n###..###\n###..###\n###..###\n###..###\n########\n");
        // The goal is behind the red door. The blue one leads nowhere.
        folder.write("doors.txt",
                     "##########\n#EbkP.D.G#\n##########\n[legend]\nb = key flag=blue\n"
                     "E = door flag=blue\nk = key flag=red\nD = door flag=red\n");
    }
};

TEST_F(ProgressTool, NoRouteSaysWhereTheHeroGetsStuckAndHowNearItCame) {
    // The wall's face is at x = 3, and the goal begins at 5.
    folder.write("wall.txt", "...#..\n...#..\n...#..\n...#..\nP..#.G\n######\n");
    ASSERT_EQ(run({"check", "wall.txt", "flat.txt", "--json", "--junit", "out.xml", "--report",
                   "page.html"}),
              1);
    const json miss = level()["near_miss"];
    EXPECT_NEAR(miss["stuck"]["position"][0], 3 - 0.75 / 2, 1e-3);
    EXPECT_NEAR(miss["stuck"]["position"][1], 1, 1e-3);
    EXPECT_NEAR(miss["nearest"]["position"][0], 3 - 0.75 / 2, 1e-3);
    EXPECT_NEAR(miss["distance"], 2, 1e-3);
    EXPECT_EQ(level(1)["near_miss"], nullptr);

    const auto says_where = HasSubstr("gets stuck at 2.6, 1.0, and comes within 2.0 tiles");
    EXPECT_THAT(junit("//failure/@message"), says_where);
    EXPECT_THAT(folder.read("page.html"), AllOf(says_where, HasSubstr(">nearest try<"),
                                                HasSubstr("2.0 tiles from the goal<")));
    ASSERT_EQ(run({"check", "wall.txt"}), 1);
    EXPECT_THAT(out, says_where);
}

TEST_F(ProgressTool, ASoftLockFailsTheCheckAndItsWitnessPlaysToIt) {
    ASSERT_EQ(run({"check", "pit.txt", "--json"}), 0) << err;
    EXPECT_EQ(level()["soft_locks"], nullptr);
    ASSERT_EQ(run({"check", "pit.txt", "flat.txt", "--soft-locks", "--json", "--witness", "w",
                   "--junit", "out.xml", "--report", "page.html"}),
              1)
        << err;
    EXPECT_EQ(level(1)["soft_locks"], json::array());
    EXPECT_EQ(level(1)["soft_locks_known"], true);
    EXPECT_EQ(level()["verdict"], "beatable");
    ASSERT_EQ(level()["soft_locks"].size(), 1U);
    const json lock = level()["soft_locks"][0];
    EXPECT_NEAR(lock["position"][0], 4, 1);
    EXPECT_NEAR(lock["position"][1], 1, 1e-3);
    EXPECT_EQ(lock["witness"], "w/pit.soft-lock-1.input");

    auto end = end_of("pit.txt", lock["witness"]);
    EXPECT_EQ(json({std::stod(end["x"]), std::stod(end["y"])}), lock["position"]);
    EXPECT_EQ(end["room"], lock["room"]);
    EXPECT_EQ(junit("//testcase[failure/@type='soft_lock']/@name"), "pit.txt: no soft locks");
    EXPECT_EQ(junit("concat(//@tests, //@failures, //@errors)"), "410");
    EXPECT_THAT(folder.read("page.html"),
                AllOf(HasSubstr(">soft lock 1<"), HasSubstr(">into a soft lock<")));

    ASSERT_EQ(run({"check", "pit.txt", "flat.txt", "--soft-locks"}), 1);
    EXPECT_THAT(out, AllOf(ContainsRegex("pit.txt\n  soft lock 1: .* [34]\\.[0-9], 1.0\n"),
                           HasSubstr("flat.txt\n  no soft lock was found"),
                           HasSubstr("2 beatable; 1 with soft locks")));
    EXPECT_EQ(run({"check", "pit.txt", "--soft-locks", "--set", "jump.height=5"}), 0);
}

TEST_F(ProgressTool, ASoftLockSaysWhereTheCrateWasLeft) {
    // The ledge is 4 high, so it takes the crate, which cannot be got back out of the low tunnel.
    folder.write("crate.txt",
                 "#######\n###..G#\n###..##\n###..##\n###..##\n#..XP##\n#######\n"
                 "[legend]\nX = crate\n");
    ASSERT_EQ(run({"check", "crate.txt", "--soft-locks", "--no-rating"}), 1) << out << err;
    EXPECT_THAT(out, ContainsRegex("soft lock 1: .*with a crate at [12]\\.[0-9], 1.0"));
}

TEST_F(ProgressTool, WhatCanBeSkippedFailsTheCheckAndHasAWitness) {
    ASSERT_EQ(run({"check", "doors.txt", "--needs", "red", "--needs", "blue", "--needs", "blue",
                   "--json", "--witness", ".", "--junit", "out.xml"}),
              1)
        << err;
    EXPECT_EQ(level()["skips"],
              R"([{"name": "blue", "witness": "./doors.without-blue.input"}])"_json);
    EXPECT_EQ(level()["needs"][0], R"({"name": "red", "without": "no_route"})"_json);
    EXPECT_THAT(end_of("doors.txt", "doors.without-blue.input")["events"], HasSubstr("goal"));
    EXPECT_EQ(junit("//testcase[failure/@type='skip']/@name"), "doors.txt: needs blue");
    EXPECT_EQ(junit("concat(//@tests, //@failures, //@errors)"), "310");
}

TEST_F(ProgressTool, AMoveIsNeededOnlyIfNothingElseCrosses) {
    // A jump clears a gap of under 8 tiles, and a dash adds 3.
    folder.write("wide.txt", "P...........G\n##.........##\n");
    EXPECT_EQ(run({"check", "wide.txt", "--needs", "dash", "--set", "dash.enabled=true"}), 0)
        << out;
    EXPECT_THAT(out, HasSubstr("dash is needed"));
    EXPECT_EQ(run({"check", "--needs", "dash", "pit.txt", "--set", "dash.enabled=true"}), 1) << out;
}

TEST_F(ProgressTool, AnUnknownNameIsThatLevelsErrorAndListsTheKnownOnes) {
    EXPECT_EQ(run({"check", "flat.txt", "doors.txt", "--needs", "blue", "--json"}), 2);
    EXPECT_THAT(err, ContainsRegex("flat.txt: .*'blue'"));
    EXPECT_EQ(level()["skips"], R"([{"name": "blue", "witness": null}])"_json);
    EXPECT_EQ(run({"check", "doors.txt", "--needs", "rde"}), 2);
    EXPECT_THAT(err, HasSubstr("blue, red"));
}

TEST_F(ProgressTool, WhatIsNotKnownWithinTheBudgetIsNoPass) {
    // The goal is a step away, and the hall is long.
    folder.write("hall.txt", "#G.P" + std::string(60, '.') + "#\n" + std::string(65, '#') + '\n');
    ASSERT_EQ(run({"check", "hall.txt", "--max-states", "300"}), 0);
    EXPECT_EQ(run({"check", "hall.txt", "--max-states", "300", "--soft-locks", "--json", "--junit",
                   "out.xml"}),
              3);
    EXPECT_EQ(level()["soft_locks_known"], false);
    EXPECT_EQ(level()["stopped_by"], "states");
    EXPECT_THAT(junit("//error/@message"), ContainsRegex("not known.*--max-states"));

    // The same, but the step is up.
    folder.write("step.txt", "#G" + std::string(62, '.') + "#\n##" + std::string(62, '.') +
                                 "#\n##P" + std::string(61, '.') + "#\n" + std::string(65, '#'));
    ASSERT_EQ(run({"check", "step.txt", "--max-states", "200"}), 0);
    EXPECT_EQ(run({"check", "step.txt", "--max-states", "200", "--needs", "jump"}), 3);
    EXPECT_THAT(out, HasSubstr("whether jump is needed is not known"));
    EXPECT_EQ(run({"check", "hall.txt", "pit.txt", "--max-states", "300", "--needs", "jump"}), 1)
        << "a skip comes before what is undecided";
}

TEST_F(ProgressTool, AFlagsNameStaysTextAndInsideTheFolder) {
    const std::string flag = "../<i>{}&";
    folder.write("odd.txt", "#######\n#DkP.G#\n#######\n[legend]\nk = key flag=" + flag +
                                "\nD = door flag=" + flag + '\n');
    ASSERT_EQ(run({"check", "odd.txt", "--needs", flag, "--json", "--witness", "w", "--junit",
                   "out.xml", "--report", "page.html"}),
              1)
        << err;
    EXPECT_EQ(level()["skips"][0]["name"], flag);
    EXPECT_EQ(level()["skips"][0]["witness"], "w/odd.without-....i.{}&.input");
    EXPECT_EQ(junit("//testcase[failure]/@name"), "odd.txt: needs " + flag);
    EXPECT_THAT(folder.read("page.html"),
                AllOf(HasSubstr("without ../&lt;i&gt;{}&amp;<"), Not(HasSubstr("<i>"))));
}

TEST_F(ProgressTool, AWitnessOfASoftLockReplacesNoEditedFileNorAnotherLevels) {
    folder.write("pit.soft-lock-1.txt", folder.read("flat.txt"));
    ASSERT_EQ(run({"check", "pit.txt", "pit.soft-lock-1.txt", "--soft-locks", "--witness", "w",
                   "--json"}),
              1);
    EXPECT_NE(level()["soft_locks"][0]["witness"], level(1)["witness"]);

    ASSERT_EQ(run({"check", "pit.txt", "--soft-locks", "--witness", "."}), 1);
    EXPECT_EQ(run({"check", "pit.txt", "--soft-locks", "--witness", "."}), 1) << err;
    const std::string edited = folder.read("pit.soft-lock-1.input") + "5 left\n";
    folder.write("pit.soft-lock-1.input", edited);
    EXPECT_EQ(run({"check", "pit.txt", "--soft-locks", "--witness", "."}), 2);
    EXPECT_EQ(out, "") << "it is refused before the search";
    EXPECT_EQ(folder.read("pit.soft-lock-1.input"), edited);
}

TEST_F(ProgressTool, OneLevelGivesTheSameOutputOnAnyNumberOfThreads) {
    std::set<std::string> outputs;
    for (const char* jobs : {"1", "7"}) {
        EXPECT_EQ(run({"check", "pit.txt", "--soft-locks", "--json", "--report", "page.html",
                       "--witness", ".", "--jobs", jobs}),
                  1);
        outputs.insert(out + folder.read("page.html") + folder.read("pit.input") +
                       folder.read("pit.soft-lock-1.input"));
    }
    EXPECT_EQ(outputs.size(), 1U);
}

}  // namespace
}  // namespace hangtime::test
