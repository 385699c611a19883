#include <algorithm>

#include <hangtime/analysis/tuning_diff.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

LevelDiff diff_of(std::vector<std::string> rows, const Tuning& before, const Tuning& after,
                  bool mirrored = false) {
    for (std::string& row : rows) {
        if (mirrored) std::reverse(row.begin(), row.end());
    }
    const Level level =
        Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end())).value();
    const Stage was = Play{level, before}.stage;
    const Stage now = Play{level, after}.stage;
    const CheckOptions options{.bot = {.attempts = 1}};
    return compare_checks(was, check_level(was, options).value(), now,
                          check_level(now, options).value());
}

std::vector<FigureChange> figures_between(const Tuning& before, const Tuning& after) {
    return changed_figures(measure(Rules::from(before, 60).value()),
                           measure(Rules::from(after, 60).value()));
}

FigureChange change_of(const std::vector<FigureChange>& changes, std::string_view key) {
    const auto found = std::find_if(changes.begin(), changes.end(),
                                    [&](const FigureChange& change) { return change.key == key; });
    return found == changes.end() ? FigureChange{} : *found;
}

// Ledges of 2, 3 and 2 tiles, at x = 6, 16 and 24.
std::vector<std::string> three_ledges() {
    return {"...............................G", "........................########",
            "........................########", "................################",
            "................################", "................################",
            "......##########################", "P.....##########################",
            "################################"};
}

TEST(TuningDiff, EqualTuningsDifferInNothing) {
    EXPECT_TRUE(changed_keys({}, {}).empty());
    EXPECT_TRUE(figures_between({}, {}).empty());
    const LevelDiff diff = diff_of(three_ledges(), {}, {});
    EXPECT_EQ(diff.change, LevelChange::still_beatable);
    EXPECT_FALSE(diff.breaks_at);
    EXPECT_TRUE(diff.shrunk.empty());
}

TEST(TuningDiff, KeysAreListedAsTheyAreTyped) {
    const auto keys = changed_keys({}, {.jump = {.height = 2.7}, .dash = {.enabled = true}});
    ASSERT_EQ(keys.size(), 2U);
    EXPECT_EQ(keys[0].key, "jump.height");
    EXPECT_EQ(keys[0].after, "2.7");
    EXPECT_EQ(keys[1].key + ' ' + keys[1].before + ' ' + keys[1].after, "dash.enabled false true");
}

TEST(TuningDiff, ALowerJumpChangesHeightsAndLeavesTheRunAlone) {
    const auto figures = figures_between({}, {.jump = {.height = 2.7}});
    EXPECT_NEAR(change_of(figures, "jump.height").before.value_or(0), 3, 1e-9);
    EXPECT_NEAR(change_of(figures, "jump.height").after.value_or(0), 2.7, 1e-9);
    EXPECT_NEAR(change_of(figures, "reach.highest_ledge").after.value_or(0), 2.7 + 0.15, 1e-3);
    EXPECT_EQ(change_of(figures, "jump.time_to_apex").key, "");
    EXPECT_EQ(change_of(figures, "run_start.speed").key, "");
}

TEST(TuningDiff, AMovesFiguresAppearAndVanishWithIt) {
    const Tuning dashing{.dash = {.enabled = true}};
    const FigureChange gained = change_of(figures_between({}, dashing), "dash.distance");
    EXPECT_FALSE(gained.before);
    EXPECT_NEAR(gained.after.value_or(0), 3, 1e-9);
    const FigureChange lost = change_of(figures_between(dashing, {}), "dash.distance");
    EXPECT_NEAR(lost.before.value_or(0), 3, 1e-9);
    EXPECT_FALSE(lost.after);
}

TEST(TuningDiff, AJumpLowerByATenthBreaksAtTheLedgeOfThreeTiles) {
    for (const bool mirrored : {false, true}) {
        const LevelDiff diff = diff_of(three_ledges(), {}, {.jump = {.height = 2.7}}, mirrored);
        EXPECT_EQ(diff.change, LevelChange::broken);
        const RouteBreak place = diff.breaks_at.value_or(RouteBreak{});
        EXPECT_EQ(place.kind, RouteBreak::Kind::jump);
        EXPECT_EQ(place.from.y, 3);
        EXPECT_EQ(place.to.y, 6);
        // From half a body before the ledge to a whole jump past it.
        const double x = mirrored ? 32 - place.to.x : place.to.x;
        EXPECT_GE(x, 16 - 0.375);
        EXPECT_LE(x, 16 + 5.585);
    }
}

TEST(TuningDiff, ALevelMayStartBeingBeatableOrStayWithoutARoute) {
    const Tuning low{.jump = {.height = 2.7}};
    EXPECT_EQ(diff_of(three_ledges(), low, {}).change, LevelChange::now_beatable);
    EXPECT_EQ(diff_of(three_ledges(), low, low).change, LevelChange::still_no_route);
}

TEST(TuningDiff, ATallerBodyBreaksOnTheWalkIntoALowTunnel) {
    const LevelDiff diff = diff_of({"........####....", "........####....", "........####....",
                                    "........####....", "P..............G", "################"},
                                   {}, {.body = {.height = 1.5}});
    const RouteBreak place = diff.breaks_at.value_or(RouteBreak{});
    EXPECT_EQ(place.kind, RouteBreak::Kind::walk);
    EXPECT_NEAR(place.to.x, 8, 0.5);
}

TEST(TuningDiff, HalfTheCoyoteTimeTakesThreeTicksFromEachGap) {
    const std::vector<std::string> gaps{"P..........................................G",
                                        "##########....############......############"};
    const Tuning strict{.jump = {.coyote_time = 0.05}};
    const LevelDiff diff = diff_of(gaps, {}, strict);
    ASSERT_EQ(diff.shrunk.size(), 2U);
    for (const auto& [before, after] : diff.shrunk) EXPECT_EQ(before.window - after.window, 3);
    EXPECT_NEAR(diff.shrunk[0].after.from.x, 10, 1);
    EXPECT_NEAR(diff.shrunk[1].after.from.x, 26, 1);
    EXPECT_TRUE(diff_of(gaps, strict, {}).shrunk.empty());
}

TEST(TuningDiff, JumpsAreMatchedByPlaceAndNotByOrder) {
    const Stage stage = Play{{"P.G", "###"}}.stage;
    const auto jump_at = [](double x, Ticks window) {
        return RouteJump{.from = {x, 1}, .to = {x + 5, 1}, .window = window};
    };
    const LevelCheck before{.jumps = {jump_at(10, 9), jump_at(30, 20)}};
    const LevelCheck after{.jumps = {jump_at(0, 1), jump_at(20, 1), jump_at(30.5, 12)}};
    const LevelDiff diff = compare_checks(stage, before, stage, after);
    ASSERT_EQ(diff.shrunk.size(), 1U);
    EXPECT_EQ(diff.shrunk[0].before.window, 20);
    EXPECT_EQ(diff.shrunk[0].after.window, 12);
}

}  // namespace
}  // namespace hangtime::test
