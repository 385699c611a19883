#include <nlohmann/json.hpp>

#include "tool.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class DiffTool : public Tool {
protected:
    DiffTool() {
        folder.write("old.toml", "");
        folder.write("low.toml", "[jump]\nheight = 2.7\n");
        folder.write("strict.toml", "[jump]\ncoyote_time = 0.05\n");
        folder.write("ledge.txt", ledge);
        folder.write("flat.txt", "P..G\n####\n");
        folder.write("gap.txt", "P..................G\n########......######\n");
    }

    /// 3 tiles high, at x = 8. With the ledge nudge, a jump of 2.7 climbs 2.85.
    const std::string ledge =
        "...............G\n........########\n........########\nP.......########\n"
        "################\n";
};

TEST_F(DiffTool, ALowerJumpFailsAtTheLedgeThatItNoLongerClimbs) {
    ASSERT_EQ(run({"diff", "old.toml", "low.toml", "flat.txt", "ledge.txt", "--json"}), 1) << err;
    const auto result = nlohmann::json::parse(out);
    EXPECT_EQ(result["keys"], R"({"jump.height": {"old": "3", "new": "2.7"}})"_json);
    EXPECT_NEAR(result["figures"]["jump.height"]["new"].get<double>(), 2.7, 1e-9);
    EXPECT_EQ(result["levels"][0]["change"], "still_beatable");
    const auto& level = result["levels"][1];
    EXPECT_EQ(level["change"], "broken");
    EXPECT_EQ(level["new"], "no_route");
    EXPECT_EQ(level["breaks_at"]["from"][1], 1);
    EXPECT_EQ(level["breaks_at"]["to"][1], 4);
    EXPECT_GE(level["breaks_at"]["to"][0], 8 - 0.375);
}

TEST_F(DiffTool, OnlyALevelThatWasBeatableCanFailIt) {
    EXPECT_EQ(run({"diff", "low.toml", "old.toml", "ledge.txt"}), 0);
    EXPECT_THAT(out, HasSubstr("now_beatable"));
    EXPECT_EQ(run({"diff", "low.toml", "low.toml", "ledge.txt"}), 0);
    EXPECT_THAT(out, HasSubstr("still_no_route"));
    EXPECT_EQ(run({"diff", "old.toml", "low.toml"}), 0);
    EXPECT_THAT(out, HasSubstr("-10.0%"));
}

TEST_F(DiffTool, AssignmentsApplyToBothSides) {
    EXPECT_EQ(run({"diff", "old.toml", "low.toml", "ledge.txt", "--set", "jump.air_jumps=1"}), 0);
    EXPECT_THAT(out, HasSubstr("still_beatable"));
    EXPECT_THAT(out, Not(HasSubstr("jump.air_jumps")));
}

TEST_F(DiffTool, ASearchThatRunsOutIsUndecided) {
    EXPECT_EQ(run({"diff", "old.toml", "low.toml", "ledge.txt", "--max-states", "5"}), 3);
    EXPECT_THAT(out, HasSubstr("--max-states"));
}

TEST_F(DiffTool, HalfTheCoyoteTimeShrinksAWindowByThreeTicksAndPasses) {
    ASSERT_EQ(run({"diff", "old.toml", "strict.toml", "gap.txt", "--json"}), 0);
    const auto shrunk = nlohmann::json::parse(out)["levels"][0]["shrunk"];
    ASSERT_EQ(shrunk.size(), 1U);
    EXPECT_EQ(shrunk[0]["old"].get<int>() - shrunk[0]["new"].get<int>(), 3);
}

TEST_F(DiffTool, BadInputIsNamedAndHidesNoOtherResult) {
    folder.write("bad.toml", "[jump]\nheight = -1\n");
    EXPECT_EQ(run({"diff", "old.toml", "bad.toml"}), 2);
    EXPECT_THAT(err, HasSubstr("bad.toml:2"));
    EXPECT_EQ(run({"diff", "", "low.toml"}), 2);
    EXPECT_EQ(run({"diff", "old.toml", "low.toml", "gone.txt", "ledge.txt", "--junit", "j.xml"}),
              2);
    EXPECT_THAT(err, HasSubstr("gone.txt"));
    EXPECT_THAT(out, HasSubstr("1 of 2 levels broke, 1 not checked"));
    EXPECT_THAT(folder.read("j.xml"), HasSubstr(R"(tests="2" failures="1" errors="1")"));
    EXPECT_THAT(folder.read("j.xml"), HasSubstr("breaks at the jump from"));
}

TEST_F(DiffTool, AReportNeverOverwritesALevelOrATuning) {
    EXPECT_EQ(run({"diff", "old.toml", "low.toml", "--report", "ledge.txt", "flat.txt"}), 2);
    EXPECT_EQ(run({"check", "--report", "ledge.txt", "flat.txt"}), 2);
    EXPECT_EQ(folder.read("ledge.txt"), ledge);
    EXPECT_EQ(run({"diff", "old.toml", "low.toml", "--report", "./old.toml"}), 2);
    EXPECT_EQ(folder.read("old.toml"), "");
}

TEST_F(DiffTool, ItsReportStandsAloneShowsTheBreakAndKeepsNamesAsText) {
    folder.write("<b>&{}.txt", ledge);
    folder.write("<i>.toml", folder.read("low.toml"));
    ASSERT_EQ(run({"diff", "old.toml", "<i>.toml", "<b>&{}.txt", "--report", "r.html"}), 1);
    const std::string page = folder.read("r.html");
    for (const char* wanted : {"&lt;b&gt;&amp;{}.txt", "&lt;i&gt;.toml", ">old route<",
                               ">where it breaks<", "1 of 1 level broke", "jump.height"})
        EXPECT_THAT(page, HasSubstr(wanted));
    for (const char* unwanted : {"<b>", "<i>", "<script", "<link", "src=", "url(", "href=\"http"})
        EXPECT_THAT(page, Not(HasSubstr(unwanted)));
}

TEST_F(DiffTool, ChecksReportMarksATightJumpAndATrap) {
    // The gap leaves 2.5 ticks to spare, and assists add 6.45. The pit is deeper than a jump.
    const std::string walls = "########......######\n";
    folder.write("pit.txt", "P..................G\n" + walls + walls + walls + walls +
                                "####################\n");
    ASSERT_EQ(run({"check", "pit.txt", "--report", "r.html"}), 0) << err;
    EXPECT_THAT(folder.read("r.html"), testing::ContainsRegex(">#1: (8|9) ticks<"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr(">trap<"));
}

TEST_F(DiffTool, ChecksReportNamesOnlyThePickupThatIsTooHigh) {
    // The head rises to 4 tiles above the floor. The pickups hang 2 and 6 above it.
    folder.write("coins.tmx", R"(<map orientation="orthogonal" width="10" height="10"
 tilewidth="10" tileheight="10"><objectgroup name="things">
<object id="1" class="solid" x="0" y="90" width="100" height="10"/>
<object id="2" class="pickup" name="easy" x="30" y="60" width="10" height="10"/>
<object id="3" class="pickup" name="&lt;u&gt;" x="50" y="20" width="10" height="10"/>
</objectgroup></map>)");
    ASSERT_EQ(run({"check", "coins.tmx", "--spawn", "1,1", "--goal", "9,1", "--report", "r.html"}),
              0)
        << err;
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("out of reach: &lt;u&gt;"));
    EXPECT_THAT(page, HasSubstr(">out of reach<"));
    EXPECT_THAT(page, Not(HasSubstr("out of reach: easy")));
}

}  // namespace
}  // namespace hangtime::test
