// Scores and saves.
#include <cmath>

#include <hangtime/config/file.hpp>
#include <hangtime/paper/score.hpp>
#include <hangtime/paper/sheet_file.hpp>

#include "paper/sheets.hpp"
#include "support/printers.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

using Regions = std::vector<paper::Region>;

TEST(PaperScore, FollowsItsFormula) {
    const Regions first{rectangle({0, 0}, {8, 6})};
    const Regions target{rectangle({-5, 0}, {4, 6})};
    EXPECT_NEAR(score(first, Regions{rectangle({0, 0}, {4, 6})}, target).total, 1, 1e-12);
    EXPECT_EQ(score(first, first, target).total, 0);
    EXPECT_EQ(score(first, {}, target).total, 0);

    // Of 24 to keep 20 are left, and of 24 to remove 5 are.
    const paper::Score part =
        score(first, Regions{rectangle({0, 0}, {5, 5})}, target, {.keep_power = 3});
    const double accuracy = 19.0 / 24 * std::pow(20.0 / 24, 3);
    const double likeness = 20.0 / 29;
    EXPECT_NEAR(part.accuracy, accuracy, 1e-12);
    EXPECT_NEAR(part.likeness, likeness, 1e-12);
    EXPECT_NEAR(part.total,
                -0.03 * std::log(std::exp(-accuracy / 0.03) + std::exp(-likeness / 0.03)) /
                    (1 - 0.03 * std::log(2)),
                1e-12);
}

paper::Sheet scribbled_on(std::uint64_t seed) {
    Random random{seed};
    paper::Sheet sheet = plain_sheet();
    for (int i = 0; i < 25; ++i) sheet.cut(random_stroke(random, 1.5));
    return sheet;
}

TEST(PaperProperties, TheScoreDoesNotDependOnHowTheShapeIsSplit) {
    const Regions target{{{{0, 0}, {8, 0}, {7, 4}, {4, 5.5}, {1, 4}}}};
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const paper::Sheet sheet = scribbled_on(seed);
        Regions splinters;
        for (const paper::Region& region : sheet.regions()) {
            for (const auto& [a, b, c] : triangulate(region, sheet.texture()))
                splinters.push_back({{a.place, b.place, c.place}});
        }
        const paper::Score whole = score(sheet.first_shape(), sheet.regions(), target);
        const paper::Score split = score(sheet.first_shape(), splinters, target);
        EXPECT_GT(whole.accuracy, 0);
        EXPECT_NEAR(whole.accuracy, split.accuracy, 1e-4);
        EXPECT_NEAR(whole.likeness, split.likeness, 1e-4);
        EXPECT_NEAR(whole.total, split.total, 1e-4);
    }
}

TEST(PaperProperties, SavingAndLoadingIsTheIdentity) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        const paper::Sheet sheet = scribbled_on(seed);
        const Result<paper::Sheet> again = paper::parse_sheet(format_sheet(sheet));
        ASSERT_TRUE(again) << again.error().message;
        EXPECT_EQ(*again, sheet);
    }
}

TEST(PaperFiles, DamageIsRefused) {
    paper::Sheet sheet = plain_sheet();
    sheet.cut(std::vector<Vec2>{{1, 2}, {3, 7}});
    const std::string text = format_sheet(sheet);
    for (std::size_t length = 0; length + 1 < text.size(); ++length)
        ASSERT_FALSE(paper::parse_sheet(text.substr(0, length))) << length;
    const auto problem = [&](const std::string& from, const std::string& to) {
        std::string changed = text;
        changed.replace(changed.rfind(from), from.size(), to);
        return to_string(paper::parse_sheet(changed, "a.json").error());
    };
    EXPECT_THAT(problem("8,6", "9,6"), testing::HasSubstr("a.json: it is damaged: its shapes"));
    EXPECT_THAT(problem("8,6", "8,null"), testing::HasSubstr("not a list of outlines"));
    EXPECT_THAT(problem("\"version\":1", "\"version\":3"),
                testing::HasSubstr("use a newer Hangtime"));
    EXPECT_THAT(problem("hangtime-paper", "other"), testing::HasSubstr("not a saved sheet"));
}

TEST(PaperFiles, ASaveKeepsTheOneBeforeAndNeverReplacesADamagedOne) {
    const Scratch folder;
    const std::filesystem::path path = folder / "hedge.json";
    save_sheet(path, scribbled_on(1)).value();
    save_sheet(path, scribbled_on(2)).value();
    EXPECT_EQ(paper::load_sheet(path).value(), scribbled_on(2));

    write_file(path, "{\"form").value();
    EXPECT_FALSE(paper::load_sheet(path));
    EXPECT_THAT(save_sheet(path, scribbled_on(3)).error().message,
                testing::HasSubstr("move it away"));
    EXPECT_EQ(read_file(path, 100).value(), "{\"form");
    EXPECT_EQ(paper::load_sheet(paper::backup_path(path)).value(), scribbled_on(1));
}

TEST(PaperFiles, BrokenJsonIsRefusedWithItsLine) {
    EXPECT_EQ(paper::parse_sheet("{\n\"area\":\nNaN\n}").error().line, 3);
    EXPECT_EQ(paper::parse_sheet("").error().line, 1);
    EXPECT_EQ(paper::parse_sheet("[1e999]").error().message,
              "it is damaged: a number is too large");
}

TEST(PaperFiles, ABackupReplacesOnlyASheet) {
    const Scratch folder;
    save_sheet(folder / "hedge.json", scribbled_on(1)).value();
    folder.write("hedge.json.bak", "my notes");
    EXPECT_FALSE(save_sheet(folder / "hedge.json", scribbled_on(2)).ok());
    EXPECT_EQ(folder.read("hedge.json.bak"), "my notes");
}

}  // namespace
}  // namespace hangtime::test
