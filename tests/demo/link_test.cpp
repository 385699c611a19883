#include <map>
#include <random>

#include <hangtime/config/file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

struct DemoLink : DemoOffScreen {
    const std::string rows = ".P.....G.\n#########\n";

    void act(std::vector<std::string> arguments, const std::string& actions, int frames) {
        arguments.insert(arguments.end(),
                         {"--actions", scratch.write("a.actions", actions), "--frames",
                          std::to_string(frames), "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
        EXPECT_THAT(err, testing::Not(HasSubstr("No control")));
    }

    std::string copied() const {
        const std::string mark = "link copied ";
        const std::size_t at = out.rfind(mark);
        if (at == std::string::npos) return "nothing was copied: " + err;
        return out.substr(at + mark.size(), out.find('\n', at) - at - mark.size());
    }

    /// Without its `#`, which would start a comment in a script.
    static std::string bare_link(PackedLevel level, const std::string& tuning = "jump.height = 5") {
        return encode_link({.level = std::move(level), .tunings = {tuning}}).value().substr(1);
    }
    PackedLevel corridor() const { return {.files = {{"a.txt", rows}}, .path = "a.txt"}; }

    static double last_value(const Recording& run, const std::string& key) {
        return std::ranges::find(run.tuning.rbegin(), run.tuning.rend(), key, &TuningChange::key)
            ->value;
    }

    std::map<std::string, std::string> user_files() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch / "user"}) {
            if (entry.is_regular_file())
                files[entry.path().filename().string()] = read_file(entry.path(), 1 << 20).value();
        }
        return files;
    }
};

TEST_F(DemoLink, ALevelGoesOutAsALinkAndItsRunComesBackOntoTheTimeline) {
    act({scratch.write("a.txt", rows), "--site", "https://example.org/play/"},
        "1 set run.max_speed 12\n2 click Share\n", 10);
    const std::string link = copied();
    ASSERT_THAT(link, testing::StartsWith("https://example.org/play/#hangtime1-"));

    // The card at the goal starts on the button that sends the run.
    act({link + ").", "--input", scratch.write("run.input", "50 right\n")}, "125 key Return\n",
        130);
    const std::vector<double> goal = last_logged(out, "goal");
    const std::string back = copied();
    const Recording played = decode_replay(decode_link(back).value().attempts.at(0).replay).value();
    EXPECT_EQ(last_value(played, "run.max_speed"), 12);

    act({back}, "", 50);
    EXPECT_THAT(out, HasSubstr("playtest runs 1 1 0"));
    EXPECT_EQ(last_logged(out, "goal"), goal);
    Process tool{scratch, {HANGTIME_TOOL_PROGRAM, "playtest", back}};
    EXPECT_EQ(tool.finish(), 0) << tool.err();
    EXPECT_THAT(tool.out(), HasSubstr("1 of 1 run"));
}

TEST_F(DemoLink, ALinkThatWasSavedInATextFileOpensAndALevelThatQuotesOneIsStillALevel) {
    const std::string link = "https://example.org/#" + bare_link(corridor());
    act({scratch.write("mail.txt", "Try this:\r\n" + link + "\r\nThanks\r\n")}, "", 2);
    EXPECT_THAT(out, HasSubstr("link opened"));
    act({"--room", "playground"}, "1 open " + (scratch / "mail.txt").string() + '\n', 2);
    EXPECT_THAT(out, HasSubstr("link opened"));
    act({scratch.write("level.txt", "P.G\n###\n\n[map]\nfrom = \"" + link + "\"\n")}, "", 2);
    EXPECT_THAT(out, testing::Not(HasSubstr("link opened")));
}

TEST_F(DemoLink, AVisitorsSlidersGoalAndQuitLeaveTheirFilesAsTheyWere) {
    const std::string own = scratch.write("own.toml", "[jump]\nheight = 2\n");
    act({"--room", "world", "--user-folder", "user"}, "", 2);
    const auto before = user_files();
    ASSERT_TRUE(before.contains("world.save"));
    const auto visit = [&](const PackedLevel& level, const std::string& actions) {
        act({bare_link(level), "--user-folder", "user", "--tuning", own, "--input",
             scratch.write("run.input", "60 right\n")},
            "2 click Try the sliders\n9 click jump.height\n16 ctrl s\n" + actions, 70);
        EXPECT_THAT(out, HasSubstr("link opened"));
        EXPECT_EQ(user_files(), before);
        EXPECT_EQ(scratch.read("own.toml"), "[jump]\nheight = 2\n");
    };
    visit({.name = "world"}, "30 menu pause\n32 quit\n");
    visit(corridor(), "60 share\n62 quit\n");
    EXPECT_THAT(out, HasSubstr("goal"));
    const auto back = runs_of(decode_link(copied()).value(), "").value();
    EXPECT_NE(last_value(back.runs.at(0).recording, "jump.height"), 5);
}

TEST_F(DemoLink, RunsThatWereNotSentAreKeptOnQuittingOrOpeningAnotherLink) {
    const auto attempts_kept = [&](const std::string& actions) -> std::size_t {
        std::filesystem::remove_all(scratch / "user");
        act({bare_link(corridor()), "--user-folder", "user", "--input",
             scratch.write("run.input", "20 right\n")},
            actions, 45);
        const auto kept = load_playtest(scratch / "user/my-run-1.playtest");
        return kept ? kept->attempts.size() : 0;
    };
    const std::string quit = "32 quit\n34 click Keep a copy and quit\n";
    const std::string another = "32 link " + bare_link(corridor()) + "\n";
    EXPECT_EQ(attempts_kept(quit), 1U);
    EXPECT_THAT(scratch.read("user/workspace.toml"), HasSubstr("my-run-1.playtest")) << "as recent";
    EXPECT_EQ(attempts_kept("22 click Back to my own\n" + quit), 1U);
    EXPECT_EQ(attempts_kept("10 share\n" + quit), 1U) << "play went on after it was sent";
    EXPECT_EQ(attempts_kept(another), 1U);
    EXPECT_EQ(attempts_kept("25 share\n" + another), 0U);
    EXPECT_EQ(attempts_kept("32 quit\n34 click Discard and quit\n"), 0U);
}

TEST_F(DemoLink, GoingBackFindsTheUnsavedLevelAndTuningAsTheyWereLeft) {
    const std::string edits =
        "1 set jump.height 2.5\n2 ctrl n\n9 mouse_down 5.5 5.5\n10 mouse_up\n12 share\n";
    act({}, "1 room moves\n" + edits, 14);
    const std::string own = copied();
    act({},
        "1 room moves\n" + edits + "14 link " + bare_link(corridor()) + "\n16 link " +
            bare_link({.name = "moves"}) + "\n18 click Back to my own\n26 share\n27 quit\n" +
            "29 click Keep a copy and quit\n",
        38);
    EXPECT_THAT(out, testing::ContainsRegex("link opened.*link opened.*link copied"));
    EXPECT_EQ(copied(), own);
    EXPECT_TRUE(exists(scratch / "level.tmx"));
}

TEST_F(DemoLink, ACopyIsKeptInNewFilesThatOpen) {
    create_directories(scratch / "user");
    scratch.write("user/shared-1.toml", "mine");
    act({bare_link(corridor()), "--user-folder", "user"}, "2 click Keep a copy\n", 10);
    EXPECT_EQ(scratch.read("user/shared-1.toml"), "mine");
    EXPECT_THAT(scratch.read("user/shared-2.toml"), HasSubstr("\nheight = 5"));
    EXPECT_EQ(load_level(scratch / "user/shared-1.tmx").value().spawn,
              parse_text_level(rows).value().spawn);
}

TEST_F(DemoLink, ARoomOfTheDemoGoesByNameAndOpensFromTheClipboard) {
    act({"--room", "moves"},
        "1 share\n2 click File\n9 click Open link\n16 key Space\n20 share_file\n23 type back\n",
        35);
    const PackedLevel level = decode_link(copied()).value().level;
    EXPECT_EQ(level.name, "moves");
    EXPECT_FALSE(level.built);
    EXPECT_EQ(load_playtest(scratch / "back.playtest").value().attempts.size(), 1U);
}

TEST_F(DemoLink, ABadLinkSaysWhyAndPlayGoesOn) {
    act({'#' + bare_link(corridor()).substr(0, 40)},
        "2 link " + bare_link({.name = "../../x"}) + "\n3 link " +
            bare_link(corridor(), "jump.height = -1") + "\n4 key Space\n",
        8);
    EXPECT_THAT(err, testing::ContainsRegex("cut off.*no level named '../../x'.*jump.height"));
    EXPECT_THAT(out, testing::AllOf(HasSubstr("jump"), testing::Not(HasSubstr("link opened"))));
}

TEST_F(DemoLink, ALevelTooLargeForALinkIsOfferedAsAFile) {
    std::mt19937 random{5};
    std::string noise = "P\n";
    for (int cell = 1; cell <= 400 * 300; ++cell)
        noise += std::string{".#=^"[random() % 4]} + (cell % 400 == 0 ? "\n" : "");
    act({scratch.write("big.txt", noise)}, "1 share\n3 key Return\n", 8);
    EXPECT_THAT(err, HasSubstr("send a file"));
    EXPECT_TRUE(load_playtest(scratch / "big.playtest").ok());
}

}  // namespace
}  // namespace hangtime::test
