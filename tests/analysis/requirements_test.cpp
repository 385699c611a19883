#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/analysis/requirement_check.hpp>
#include <hangtime/analysis/tuning_diff.hpp>

namespace hangtime {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Met = RequirementVerdict;

Requirement figure_from(const char* figure, double least) {
    return {.what = FigureRequirement{figure, FigureLimit{least}}};
}
Requirement figure_within(const char* figure, double least, double most) {
    return {.what = FigureRequirement{figure, FigureLimit{least}, FigureLimit{most}}};
}

/// A jump among solid boxes.
RequirementSetup jump_among(const std::vector<Box>& boxes, Vec2 from, Vec2 to, bool possible = true,
                            std::vector<SensorArea> areas = {}) {
    std::vector<Shape> shapes;
    shapes.reserve(boxes.size());
    for (const Box& box : boxes) shapes.push_back(Shape::box(box));
    Level level;
    level.size = {40, 20};
    level.spawn = {1, 5};
    level.shapes = ShapeWorld::from(std::move(shapes), std::move(areas)).value();
    const Stage stage = Stage::from(std::make_shared<const Level>(level), Tuning{}, 60).value();
    return {.requirements = {{.what = JumpRequirement{possible, from, to}}},
            .game_of = [stage](const JumpRequirement& /*jump*/) { return AnyGame{stage}; }};
}

RequirementSetup jump_over(double gap, bool possible = true) {
    return jump_among({{{0, 0}, {5, 5}}, {{5 + gap, 0}, {30, 5}}}, {4, 5}, {7 + gap, 5}, possible);
}

RequirementSetup jump_onto(double height, bool possible = true) {
    return jump_among({{{2, 0}, {5, 5}}, {{5, 0}, {30, 5 + height}}}, {4, 5}, {6, 5 + height},
                      possible);
}

Met first_verdict(const RequirementSetup& setup) {
    return check_requirements(setup).at(0).verdict;
}

std::optional<Tuning> solution_of(const RequirementSetup& setup,
                                  const std::vector<std::string>& keys) {
    TuningSolver solver = TuningSolver::from(setup, keys).value();
    while (!solver.advance()) {
    }
    return solver.solution();
}

std::vector<std::string> solved_keys(const RequirementSetup& setup,
                                     const std::vector<std::string>& keys) {
    std::vector<std::string> changes;
    for (const KeyChange& change : changed_keys(setup.tuning, solution_of(setup, keys).value()))
        changes.push_back(change.key + '=' + change.after);
    return changes;
}

KeptRanges ranges_of(const RequirementSetup& setup, const std::string& key) {
    RequirementMonitor monitor{setup};
    monitor.watch({&key, 1});
    while (!monitor.advance()) {
    }
    return *monitor.ranges(key);
}

TEST(Requirements, EachFigureAloneIsWhatTheWholeSheetHas) {
    for (const Preset& preset : presets()) {
        RequirementSetup setup;
        apply_preset(setup.tuning, preset.name).value();
        for (const Figure& figure : measure(Rules::from(setup.tuning, 60).value()).figures) {
            setup.requirements = {figure_from(figure.key.c_str(), 0)};
            EXPECT_EQ(check_requirements(setup)[0].value, figure.value) << figure.key;
        }
    }
}

TEST(Requirements, ALimitIsIncludedUnlessItIsStrict) {
    const auto height = [](std::optional<FigureLimit> least, std::optional<FigureLimit> most) {
        return first_verdict(
            {.requirements = {{.what = FigureRequirement{"jump.height", least, most}}}});
    };
    EXPECT_EQ(height({{3}}, {}), Met::met);
    EXPECT_EQ(height({{3, false}}, {}), Met::broken);
    EXPECT_EQ(height({}, {{3}}), Met::met);
    EXPECT_EQ(height({}, {{3, false}}), Met::broken);
    EXPECT_EQ(height({{3.00004}}, {{3.00004}}), Met::met);
    EXPECT_EQ(height({{3.0001}}, {{3.0001}}), Met::broken);
}

TEST(Requirements, AMisspeltFigureIsInvalidAndOneOfAMoveThatIsOffIsBroken) {
    const auto statuses = check_requirements(
        {.requirements = {figure_from("reach.widst_gap", 1), figure_from("dash.distance", 1)}});
    EXPECT_EQ(statuses[0].verdict, Met::invalid);
    EXPECT_THAT(statuses[0].detail, HasSubstr("reach.widest_gap"));
    EXPECT_EQ(statuses[1].verdict, Met::broken);
}

TEST(Requirements, AGapCanBeJumpedUpToTheSheetsWidest) {
    const double widest = measure(Rules::from({}, 60).value()).find("reach.widest_gap")->value;
    EXPECT_EQ(first_verdict(jump_over(widest - 0.01)), Met::met);
    EXPECT_EQ(first_verdict(jump_over(widest - 0.01, false)), Met::broken);
    EXPECT_EQ(first_verdict(jump_over(widest + 0.01)), Met::broken);
}

TEST(Requirements, AWayRoundIsNotTheJumpAndNorIsTheGoal) {
    const std::vector<Box> boxes{{{3, 0}, {5, 5}}, {{9, 0}, {11, 5}}, {{15, 0}, {30, 5}}};
    const SensorArea goal{Shape::box({{6, 6}, {7, 7}}), SensorKind::goal};
    EXPECT_EQ(first_verdict(jump_among(boxes, {4, 5}, {10, 5})), Met::met);
    EXPECT_EQ(first_verdict(jump_among(boxes, {4, 5}, {16, 5}, false, {goal})), Met::met);
}

TEST(Requirements, AHazardPartsAFloorIntoTwoLedges) {
    const auto over_spikes = [](double width) {
        const SensorArea spikes{Shape::box({{5, 5}, {5 + width, 5.5}}), SensorKind::hazard};
        return check_requirements(
            jump_among({{{3, 0}, {30, 5}}}, {4, 5}, {6 + width, 5}, true, {spikes}))[0];
    };
    EXPECT_EQ(over_spikes(2).detail, "possible");
    EXPECT_EQ(over_spikes(9).verdict, Met::broken);
}

TEST(Requirements, TheSearchFindsWhatNoPlainJumpDoesOrSaysThatItDoesNotKnow) {
    RequirementSetup chimney =
        jump_among({{{0, 0}, {2, 19}}, {{2, 0}, {5, 5}}, {{5, 0}, {9, 12}}}, {4, 5}, {6, 12});
    chimney.tuning.wall.enabled = true;
    const RequirementStatus status = check_requirements(chimney)[0];
    EXPECT_EQ(status.verdict, Met::met);
    EXPECT_NEAR(status.path.back().y, 12, 1e-6);
    chimney.max_states = 3;
    EXPECT_EQ(first_verdict(chimney), Met::undecided);
}

TEST(Requirements, AJumpMayOverhangItsLedgesButIsInvalidWithNone) {
    EXPECT_EQ(first_verdict(jump_among({{{0, 0}, {5, 5}}, {{8, 0}, {9, 5}}}, {5.37, 5}, {7.63, 5})),
              Met::met);
    EXPECT_EQ(first_verdict(jump_among({{{0, 0}, {5, 5}}}, {4, 5}, {20, 5}, false)), Met::invalid);
}

// The highest ledge is the jump's height and the nudge of 0.15. The slider is 8 tiles at most.
TEST(KeptRanges, EndWhereTheFormulaSays) {
    const KeptRanges kept = ranges_of(
        {.requirements = {figure_within("reach.highest_ledge", 4.2, 4.3)}}, "jump.height");
    ASSERT_EQ(kept.ranges.size(), 1U);
    EXPECT_TRUE(kept.settled);
    EXPECT_NEAR(kept.ranges[0].min, 4.05 + 0.015, 0.0151);
    EXPECT_NEAR(kept.ranges[0].max, 4.15 - 0.015, 0.0151);
}

TEST(KeptRanges, FollowAJump) {
    const KeptRanges kept = ranges_of(jump_onto(4, false), "jump.height");
    ASSERT_EQ(kept.ranges.size(), 1U);
    EXPECT_TRUE(kept.settled);
    EXPECT_NEAR(kept.ranges[0].max, 3.85 - 0.02, 0.025);
}

TEST(KeptRanges, StandWhileTheirOwnKeyMovesAndAreRedoneForAnother) {
    // A run's start takes max_speed / acceleration, which is 8 / 80 at first.
    RequirementSetup setup{.requirements = {figure_within("run_start.time", 0, 0.125)}};
    RequirementMonitor monitor{setup};
    const std::string key = "run.max_speed";
    const auto fastest = [&] {
        while (!monitor.advance()) {
        }
        return monitor.ranges(key)->ranges.at(0).max;
    };
    monitor.watch({&key, 1});
    EXPECT_NEAR(fastest(), 10, 0.1);
    setup.tuning.run.max_speed = 11;
    monitor.retune(setup.tuning);
    EXPECT_EQ(monitor.statuses()[0].verdict, Met::broken);
    EXPECT_TRUE(monitor.ranges(key)->settled);
    setup.tuning.run.acceleration = 96;
    monitor.retune(setup.tuning);
    EXPECT_FALSE(monitor.ranges(key)->settled);
    EXPECT_NEAR(fastest(), 12, 0.1);
}

TEST(TuningSolver, ChangesNothingThatNeedNotChange) {
    EXPECT_THAT(solved_keys({.requirements = {figure_from("jump.height", 2)}}, {"jump.height"}),
                ElementsAre());
    EXPECT_THAT(solved_keys({.requirements = {figure_from("reach.highest_ledge", 4)}},
                            {"run.max_speed", "jump.height", "jump.time_to_apex"}),
                ElementsAre("jump.height=3.85"));
}

TEST(TuningSolver, GivesAWindowAsWholeTicks) {
    EXPECT_THAT(
        solved_keys({.requirements = {figure_from("window.coyote", 0.14)}}, {"jump.coyote_time"}),
        ElementsAre("jump.coyote_time=0.15"));
}

TEST(TuningSolver, MeetsSeveralEqualitiesWithShortNumbers) {
    const RequirementSetup setup{.requirements = {figure_within("run_start.speed", 10, 10),
                                                  figure_within("run_start.time", 0.25, 0.25),
                                                  figure_within("window.coyote", 0.05, 0.05)}};
    EXPECT_THAT(solved_keys(setup, {"run.max_speed", "run.acceleration", "jump.coyote_time",
                                    "jump.height"}),
                ElementsAre("run.max_speed=10", "run.acceleration=40", "jump.coyote_time=0.05"));
}

TEST(TuningSolver, TurnsMovesOnAndCountsInWholeNumbers) {
    EXPECT_THAT(solved_keys({.requirements = {figure_from("dash.distance", 7)}},
                            {"dash.enabled", "dash.distance"}),
                ElementsAre("dash.enabled=true", "dash.distance=7"));
    EXPECT_THAT(
        solved_keys({.requirements = {figure_from("air_jump.height", 1)}}, {"jump.air_jumps"}),
        ElementsAre("jump.air_jumps=1"));
}

TEST(TuningSolver, FindsNoneIfTheKeysCannotHelp) {
    EXPECT_FALSE(solution_of({.requirements = {figure_from("jump.height", 4)}},
                             {"run.max_speed", "run.acceleration"}));
}

TEST(TuningSolver, MakesAJumpPossibleOrImpossible) {
    EXPECT_NEAR(solution_of(jump_onto(4), {"jump.height"})->jump.height, 3.85 + 0.03, 0.031);
    EXPECT_NEAR(solution_of(jump_onto(2, false), {"jump.height"})->jump.height, 1.85 - 0.03, 0.031);
}

TEST(TuningSolver, MovesOneKeyForAJumpAndAnotherForAFigure) {
    RequirementSetup setup = jump_onto(2, false);
    setup.requirements.push_back(figure_within("reach.widest_gap", 5.9, 6));
    const Tuning solved =
        solution_of(setup, {"run.max_speed", "jump.height", "jump.time_to_apex"}).value();
    EXPECT_NEAR(solved.jump.height, 1.85 - 0.03, 0.031);
    EXPECT_LT(solved.run.max_speed, 8);
    EXPECT_EQ(solved.jump.time_to_apex, 0.4);
}

}  // namespace
}  // namespace hangtime
