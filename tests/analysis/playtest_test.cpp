// The expected outcomes come from playing each script whole, with no playtest.
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/analysis/playtest.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

using testing::HasSubstr;

/// A gap from x = 8 to 13, with `floor` at its bottom.
std::shared_ptr<const Level> gap_level(const std::string& floor) {
    const std::string pit = "########" + floor + "###########";
    return std::make_shared<const Level>(
        Level::from_rows({"........................", ".P.................G....",
                          "########.....###########", "########.....###########", pit,
                          "########################"})
            .value());
}

Tuning jumping(double height) {
    Tuning tuning;
    tuning.jump.height = height;
    tuning.jump.time_to_apex = height / 8;
    return tuning;
}

std::vector<Input> jump_at(Ticks tick) {
    return to_inputs({{tick, {Button::right}}, {100, {{Button::right, Button::jump}}}});
}

template <class G>
PlaytestRun run_in(const G& game, const std::vector<Input>& inputs, std::string name = "run") {
    auto state = game.start();
    Recorder recorder{game, state};
    for (const Input& input : inputs) recorder.step(game, state, input);
    return {std::move(name), recorder.recording()};
}

struct GapPlaytest : testing::Test {
    static constexpr Ticks earliest = 36;
    static constexpr Ticks latest = 55;
    std::shared_ptr<const Level> level = gap_level("^^^^^");

    Stage stage(double height) const { return Stage::from(level, jumping(height), 60).value(); }

    Playtest played(double height) const {
        std::vector<PlaytestRun> runs;
        for (Ticks tick = earliest; tick <= latest; ++tick)
            runs.push_back(run_in(stage(height), jump_at(tick)));
        return Playtest{std::move(runs)};
    }

    /// How many of the scripts get onto the far side.
    std::size_t crossings(double height) const {
        const Stage game = stage(height);
        std::size_t count = 0;
        for (Ticks tick = earliest; tick <= latest; ++tick) {
            StageState state = game.start();
            bool crossed = false;
            for (const Input& input : jump_at(tick)) {
                game.step(state, input);
                crossed = crossed || state.hero().body.position.x > 14;
            }
            count += crossed ? 1 : 0;
        }
        return count;
    }
};

TEST_F(GapPlaytest, CountsWhoDiesAndWhere) {
    Playtest playtest = played(2.5);
    playtest.finish();
    const std::size_t made = crossings(2.5);
    ASSERT_THAT(made, testing::AllOf(testing::Gt(0U), testing::Lt(20U)));
    EXPECT_EQ(playtest.tally().runs, 20U);
    EXPECT_EQ(playtest.tally().deaths, 20 - made);
    ASSERT_EQ(playtest.deaths().size(), 1U);
    EXPECT_TRUE((Box{{8, 1}, {13, 2}}.contains(playtest.deaths()[0].position)));
    ASSERT_EQ(playtest.jumps().size(), 1U);
    EXPECT_EQ(playtest.jumps()[0].died, 20 - made);
    EXPECT_EQ(to_string(playtest.jumps()[0]),
              std::to_string(made) + " of 20 attempts made this jump");
}

TEST_F(GapPlaytest, AFallIsMarkedWhereItLeftTheRoomAndGoesTheWayThatItBegan) {
    level = std::make_shared<const Level>(Level::from_rows({"..P.....", "..######"}).value());
    Playtest playtest{{run_in(stage(3), to_inputs({{16, {Button::left}}, {50, {Button::right}}}))}};
    playtest.finish();
    ASSERT_EQ(playtest.deaths().size(), 1U);
    EXPECT_TRUE((Box{{0, 0}, {2, 0.5}}.contains(playtest.deaths()[0].mark)));
    EXPECT_GT(playtest.deaths()[0].position.x, 2);
    EXPECT_EQ(playtest.jumps()[0].direction, -1);
}

TEST_F(GapPlaytest, TheRecordedTuningGivesTheRecordedFlights) {
    Playtest playtest = played(2.5);
    playtest.retune([](const Tuning& recorded) { return recorded; });
    playtest.finish();
    const JumpSite& site = playtest.jumps()[0];
    EXPECT_EQ(site.unrepeatable, 0U);
    for (const JumpAttempt& attempt : site.attempts) {
        EXPECT_EQ(attempt.rerun.value().path, attempt.recorded.path);
        EXPECT_EQ(attempt.rerun.value().outcome, attempt.recorded.outcome);
    }
}

TEST_F(GapPlaytest, ARerunAgreesWithPlayingTheWholeScriptUnderThatTuning) {
    for (const char* floor : {"^^^^^", "....."}) {
        level = gap_level(floor);
        Playtest playtest = played(2.5);
        for (const double height : {1.0, 2.0, 2.5, 3.0, 4.0}) {
            playtest.retune([=](const Tuning&) { return jumping(height); });
            while (!playtest.work(50)) continue;
            EXPECT_EQ(playtest.jumps()[0].made, crossings(2.5)) << floor;
            EXPECT_EQ(playtest.jumps()[0].made_now, crossings(height)) << floor << height;
        }
    }
    EXPECT_LT(crossings(2), crossings(3));
}

TEST_F(GapPlaytest, PassingUnderTheLedgeThatWasReachedFallsShort) {
    level = std::make_shared<const Level>(
        Level::from_rows({"....======", ".P........", "###.......", "###.......", "##########"})
            .value());
    const auto inputs = to_inputs({{12, {Button::right}}, {50, {{Button::right, Button::jump}}}});
    Playtest playtest{{run_in(stage(2.5), inputs)}};
    playtest.retune([](const Tuning&) {
        Tuning low = jumping(2.5);
        low.jump.height = 1.5;  // the ledge is 2 up
        return low;
    });
    playtest.finish();
    const JumpAttempt& attempt = playtest.jumps()[0].attempts.at(0);
    ASSERT_GT(attempt.rerun.value().path.back().x, attempt.recorded.path.back().x + 0.5);
    EXPECT_EQ(attempt.recorded.outcome, FlightOutcome::made);
    EXPECT_EQ(attempt.rerun.value().outcome, FlightOutcome::fell_short);
}

TEST_F(GapPlaytest, APressTooLateIsAnAttemptThatCoyoteTimeSaves) {
    Tuning strict = jumping(3);
    strict.jump.coyote_time = 0;
    const Stage game = Stage::from(level, strict, 60).value();
    StageState state = game.start();
    while (state.hero().body.grounded) game.step(state, Input::from({Button::right}));
    std::vector<Input> inputs = jump_at(state.tick + 2);
    inputs.resize(inputs.size() - 60);  // before it comes back for another try
    Playtest playtest{{run_in(game, inputs)}};
    playtest.retune([](const Tuning&) { return jumping(3); });
    playtest.finish();
    EXPECT_EQ(playtest.jumps()[0].died, 1U);
    EXPECT_EQ(to_string(playtest.jumps()[0]), "1 of 1 attempt now makes this jump");
}

TEST_F(GapPlaytest, ASliderThatMovesInEverySliceStillGetsAnswers) {
    Playtest playtest = played(2.5);
    playtest.finish();
    for (int frame = 0; frame < 100; ++frame) {
        playtest.retune([](const Tuning&) { return jumping(4); });
        playtest.work(10);
    }
    EXPECT_EQ(playtest.jumps()[0].made_now, crossings(4));
}

TEST_F(GapPlaytest, ATuningThatIsRefusedGivesNoCount) {
    Playtest playtest = played(2.5);
    playtest.retune([](const Tuning&) { return jumping(-1); });
    playtest.finish();
    EXPECT_FALSE(playtest.retune_outcome());
    EXPECT_EQ(playtest.jumps()[0].made_now, std::nullopt);
}

TEST_F(GapPlaytest, NamesAndLeavesOutOtherLevelsAndRunsThatDoNotVerify) {
    const Stage other = Stage::from(gap_level("^^^^."), {}, 60).value();
    std::vector runs{run_in(other, jump_at(40), "stray"), run_in(stage(3), jump_at(40)),
                     run_in(stage(3), jump_at(41), "altered"),
                     run_in(Adventure::from(stage(3)).value(), jump_at(42))};
    runs[2].recording.inputs[5] = {};
    Playtest playtest{std::move(runs)};
    playtest.finish();
    EXPECT_EQ(playtest.runs().size(), 2U);
    ASSERT_EQ(playtest.left_out().size(), 2U);
    EXPECT_THAT(to_string(playtest.left_out()[0]),
                HasSubstr("stray: it is a run of another level"));
    EXPECT_THAT(to_string(playtest.left_out()[1]),
                testing::AllOf(HasSubstr("altered"), HasSubstr("tick 6")));
}

TEST_F(GapPlaytest, AFlightThatTheGameMeddledWithKeepsItsOutcome) {
    const Stage game = stage(1);
    StageState state = game.start();
    Recorder recorder{game, state};
    for (const Input& input : jump_at(45)) {
        if (state.tick == 50) state.hero().launch({8, 25});
        recorder.step(game, state, input);
    }
    Playtest playtest{{{"thrown", recorder.recording()}}};
    playtest.retune([](const Tuning& recorded) { return recorded; });
    playtest.finish();
    const JumpSite& site = playtest.jumps()[0];
    EXPECT_EQ(site.unrepeatable, 1U);
    EXPECT_EQ(site.made_now, site.made);
}

/// A game whose recording other programs can play only as a stage.
struct ForeignGame {
    struct State {
        AdventureState adventure;

        friend void describe(StateTable& table, State& state) {
            table.add("adventure", state.adventure);
        }
    };
    Adventure adventure;

    State start() const { return {adventure.start()}; }
    Events step(State& state, std::span<const Input> inputs) const {
        return adventure.step(state.adventure, inputs);
    }
};

TEST_F(GapPlaytest, AStageViewHasTheDeathsAndRerunsOfItsWholeGame) {
    Level guarded = *gap_level("^^^^^");
    guarded.objects.push_back({.kind = "thorny", .shape = Shape::box({{15, 4}, {16, 5}})});
    for (const double x : {11, 12})
        guarded.objects.push_back({.kind = "crumble", .shape = Shape::box({{x, 3}, {x + 1, 4}})});
    level = std::make_shared<const Level>(guarded);
    const ForeignGame game{Adventure::from(stage(2)).value()};
    std::vector<PlaytestRun> whole;
    std::vector<PlaytestRun> viewed;
    for (Ticks tick = 30; tick <= latest; tick += 3) {
        whole.push_back(run_in(game.adventure, jump_at(tick)));
        viewed.push_back(
            {"view", with_stage_view(run_in(game, jump_at(tick)).recording, game).value()});
    }
    const auto figures = [](std::vector<PlaytestRun> runs) {
        Playtest playtest{std::move(runs)};
        playtest.retune([](const Tuning&) { return jumping(2.6); });
        playtest.finish();
        std::vector all{playtest.runs().size(), playtest.tally().deaths};
        for (const JumpSite& site : playtest.jumps())
            all.insert(all.end(), {site.made, site.died, site.made_now.value(), site.unrepeatable});
        return all;
    };
    const std::vector<std::size_t> expected = figures(whole);
    ASSERT_GT(expected.size(), 2U);
    EXPECT_GT(expected[1], 0U);
    EXPECT_EQ(figures(viewed), expected);
}

}  // namespace
}  // namespace hangtime
