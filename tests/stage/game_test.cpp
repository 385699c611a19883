// Each tool on a game that is no Stage.
#include <array>
#include <cstring>
#include <deque>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/rollback.hpp>

#include "support/toll_game.hpp"

namespace hangtime::test {
namespace {

using TollState = TollGame::State;

void expect_toll_replays(const TollRun& run) {
    EXPECT_FALSE(run.recorder.stopped());
    const Playback playback = played_to_end(Playback::from(run.recorder.recording(), run.game));
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_EQ(first_difference(run.game, playback.state_as<TollState>(), run.state), std::nullopt);
}

TEST(AGame, IsRecordedWithNoChangesOfStateButThoseFromOutside) {
    TollRun run;
    run.play(400);
    EXPECT_GT(run.state.tolls, 0);
    EXPECT_TRUE(run.recorder.recording().state_changes.empty());
    run.state.tolls = 40;
    run.game.set_jump_height(2);
    run.play(200);
    EXPECT_EQ(run.recorder.recording().state_changes.size(), 1U);
    run.game.set_jump_height(4);
    expect_toll_replays(run);
}

TEST(AGame, IsRecordedThroughARewindWithOrWithoutAChange) {
    for (const bool change : {false, true}) {
        TollRun run;
        run.play(200);
        const TollState snapshot = run.state;
        run.play(200);
        run.state = snapshot;
        if (change) run.state.jumps.clear();
        run.play(100);
        EXPECT_EQ(run.recorder.recording().ticks(), 300);
        EXPECT_EQ(run.recorder.recording().state_changes.empty(), !change);
        expect_toll_replays(run);
    }
}

TEST(AGame, IsRecordedThoughItsStageSkipsTicks) {
    TollRun run{{.pause_after_jump = 5}};
    run.play(400);
    EXPECT_LT(run.state.stage.tick, 400);
    EXPECT_EQ(run.recorder.recording().ticks(), 400);
    expect_toll_replays(run);
    const Recording seen = with_stage_view(run.recorder.recording(), run.game).value();
    EXPECT_EQ(played_to_end(Playback::from(seen)).first_difference(), std::nullopt);
}

TEST(AGame, AReplayThatPartsNamesTheTickAndTheField) {
    TollRun run;
    run.play(600);
    const TollGame dearer{.price = 2, .price_from = run.state.jumps.at(2)};
    const Playback playback = played_to_end(Playback::from(run.recorder.recording(), dearer));
    EXPECT_EQ(playback.first_difference(), run.state.jumps[2]);
    EXPECT_EQ(playback.differing_field(), "tolls");

    Recording thin = run.recorder.recording();
    thin.thin_fingerprints(300);
    EXPECT_GE(thin.fingerprint_period, 16);
    EXPECT_EQ(played_to_end(Playback::from(thin, dearer)).differing_field(), "tolls");
}

TEST(AGame, ItsRecordingIsRefusedByAnotherGameAndNeedsAViewForAStage) {
    TollRun run;
    run.play(300);
    const Recording& recording = run.recorder.recording();
    EXPECT_THAT(Playback::from(recording, TollGame{.name = "other"}).error().message,
                testing::HasSubstr("'toll', and not of 'other'"));
    EXPECT_FALSE(Playback::from(RecordedRun{}.recording(), run.game));
    EXPECT_THAT(Playback::from(recording).error().message, testing::HasSubstr("game 'toll'"));
    EXPECT_FALSE(with_stage_view(recording, TollGame{.price = 2}));

    const Recording seen = with_stage_view(recording, run.game).value();
    EXPECT_EQ(seen.stage_view->state_changes.size(), 5U) << "the gusts before the last tick";
    const Playback playback = played_to_end(Playback::from(seen));
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_EQ(playback.state().hero().body.position, run.state.stage.hero().body.position);
}

TEST(AGame, ThatCannotBeRestoredIsRefusedByEachToolThatNeedsThat) {
    TollRun run{{.reason = "its crates are in Box2D"}};
    run.play(1);
    EXPECT_TRUE(run.recorder.stopped());
    EXPECT_THAT(start_rollback(run.game, run.state, {}).error().message,
                testing::HasSubstr("in Box2D"));
    TimelineOf timeline{run.game, run.state};
    EXPECT_THAT(timeline.seek(0).error().message, testing::HasSubstr("in Box2D"));
}

TEST(AGame, ItsTimelineFollowsOnePlayerAndRunsThemAllAgain) {
    TollGame game{.heroes = 2};
    TollState state = game.start();
    TimelineOf timeline{game, state, {.player = 1}};
    const std::vector<Input> first = to_inputs({{90, {Button::left}}});
    const std::vector<Input> second = to_inputs({{20, {}}, {70, {Button::jump}}});
    const auto inputs_at = [&](std::size_t i) { return std::array{first[i], second[i]}; };
    for (std::size_t i = 0; i < 90; ++i)
        timeline.record(inputs_at(i), game.step(state, inputs_at(i)));
    EXPECT_TRUE(timeline.moment(21).has(Event::jump));
    EXPECT_EQ(timeline.tally().presses(), 1);

    ASSERT_TRUE(timeline.seek(10));
    EXPECT_EQ(state.tolls, 0);
    game.set_jump_height(1);
    timeline.retune();
    ASSERT_TRUE(timeline.seek(90));
    TollState expected = game.start();
    for (std::size_t i = 0; i < 90; ++i) game.step(expected, inputs_at(i));
    EXPECT_EQ(first_difference(game, state, expected), std::nullopt);
    EXPECT_LT(timeline.moment(35).feet.y, timeline.played(35).feet.y);
}

/// Packets take five ticks, and a third are lost.
std::array<Rollback<TollState>, 2> toll_match(const TollGame& one, const TollGame& other) {
    std::array peers{start_rollback(one, one.start(), {.local_player = 0}).value(),
                     start_rollback(other, other.start(), {.local_player = 1}).value()};
    std::array<Thumb, 2> thumbs{{{Random{1}}, {Random{2}}}};
    std::array<std::deque<RollbackPacket>, 2> wires;
    Random loss{3};
    for (int frame = 0; frame < 600; ++frame) {
        for (std::size_t me = 0; me < 2; ++me) {
            if (wires[me].size() >= 5) {
                if (!loss.chance(0.33)) peers[me].receive(wires[me].front());
                wires[me].pop_front();
            }
            peers[me].advance(thumbs[me].next());
            wires[1 - me].push_back(peers[me].packet_for(1 - me));
        }
    }
    return peers;
}

TEST(AGame, RollsBackAndItsPeersNameTheFieldInWhichTheyPart) {
    const TollGame game{.heroes = 2};
    const auto agreeing = toll_match(game, game);
    EXPECT_GT(agreeing[0].confirmed_state().tolls, 0);
    EXPECT_EQ(agreeing[0].desync(), std::nullopt);
    EXPECT_EQ(agreeing[0].packet_for(1).fields.count, 0);

    for (const auto& peer : toll_match(game, {.heroes = 2, .price = 2, .price_from = 100})) {
        EXPECT_GE(peer.desync(), 100);
        EXPECT_EQ(peer.differing_field(), "tolls");
    }
}

TEST(AGame, ItsGhostIsTheSameAsItsStages) {
    const TollGame game;
    TollState state = game.start();
    Ghost of_game;
    Ghost of_stage;
    for (const Input& input : to_inputs({{60, {{Button::right, Button::jump}}}})) {
        game.step(state, {&input, 1});
        of_game.record(game, state);
        of_stage.record(state.stage);
    }
    EXPECT_EQ(of_game.seconds(), 1);
    EXPECT_EQ(of_game, of_stage);
}

/// A character and then a number of counters, each of the presses on ticks of one remainder.
class SizedAtRunTime final : public GameInterface {
public:
    explicit SizedAtRunTime(std::size_t counters) : counters_{counters} {}

    GameFacts facts() const override {
        return {.name = "sized", .rules = &rules_, .state_bytes = bytes()};
    }
    StateTable describe_state() const override {
        void* sample = new_state(nullptr);
        StateTable table{sample, bytes()};
        table.add("hero", *static_cast<Character*>(sample));
        for (std::size_t i = 0; i < counters_; ++i)
            table.add("counter" + std::to_string(i), counters(sample)[i]);
        delete_state(sample);
        return table;
    }
    Result<std::shared_ptr<const GameInterface>> retuned(const Tuning& /*tuning*/,
                                                         int /*tick_rate*/) const override {
        return Problem{"it has one tuning"};
    }
    void* new_state(const void* from) const override {
        void* state = new (::operator new(bytes())) Character{{1, 1}};
        std::fill_n(counters(state), counters_, 0);
        if (from != nullptr) copy_state(state, from);
        return state;
    }
    void copy_state(void* to, const void* from) const override { std::memcpy(to, from, bytes()); }
    void delete_state(void* state) const override { ::operator delete(state); }
    Events step(void* state, std::span<const Input> inputs) const override {
        Character& own = *static_cast<Character*>(state);
        if (inputs[0].pressed.any())
            ++counters(state)[static_cast<std::size_t>(own.tick) % counters_];
        return hangtime::step(own, rules_, inputs[0], floor_);
    }
    const Character& hero(const void* state, int /*player*/) const override {
        return *static_cast<const Character*>(state);
    }
    bool won(const void* /*state*/) const override { return false; }
    void with_world(const void* /*state*/,
                    const std::function<void(const World&)>& look) const override {
        look(floor_);
    }

    static int* counters(void* state) {
        return static_cast<int*>(static_cast<void*>(static_cast<Character*>(state) + 1));
    }

private:
    std::size_t bytes() const { return sizeof(Character) + counters_ * sizeof(int); }

    std::size_t counters_;
    Rules rules_ = Rules::from({}, 60).value();
    TileMap floor_ = TileMap::from_rows({"###"}).value();
};

TEST(AGame, WhoseSizeIsKnownAtRunTimeHasEveryTool) {
    const AnyGame game{std::make_shared<const SizedAtRunTime>(7)};
    AnyState state = game.start();
    Recorder recorder{game, state.get()};
    TimelineOf timeline{game, state};
    Ghost ghost;
    std::array peers{start_rollback(game, state, {.local_player = 0}).value(),
                     start_rollback(game, state, {.local_player = 1}).value()};
    for (const Input& input : to_inputs({{10, {}}, {50, {Button::jump}}})) {
        timeline.record(input, recorder.step(game, state.get(), {&input, 1}));
        ghost.record(game, state);
        peers[0].advance(input);
        peers[1].advance({});
        peers[0].receive(peers[1].packet_for(0));
        peers[1].receive(peers[0].packet_for(1));
    }
    peers[1].catch_up();
    EXPECT_EQ(SizedAtRunTime::counters(state.get())[10 % 7], 1);
    const auto difference = [&](const void* other) {
        return game.table().first_difference(state.get(), other);
    };
    EXPECT_EQ(difference(peers[1].confirmed_state().get()), std::nullopt);
    EXPECT_EQ(difference(played_to_end(Playback::from(recorder.recording(), game)).any_state()),
              std::nullopt);
    EXPECT_EQ(ghost.seconds(), 1);
    EXPECT_EQ(timeline.tally().presses(), 1);
    ASSERT_TRUE(timeline.seek(10));
    EXPECT_EQ(SizedAtRunTime::counters(state.get())[10 % 7], 0);
}

/// Counts the ticks of its button, and keeps the count through all but a refill.
template <int Number>
struct Tally {
    struct State {
        std::int64_t count = Number;
    };
    void choose(Tick& tick, State& state) const {
        if (!tick.input.held.has(Button::custom1)) return;
        ++state.count;
        tick.emit(Event::custom1, Number);
    }
    void reset(State& state, Reset cause) const {
        if (cause == Reset::refill) state = {};
        if (cause == Reset::respawn) state.count *= 2;
        if (cause == Reset::teleport) state.count += 100;
    }
};

TEST(AGamesMoves, FillACharacterAndOneMoreIsRefused) {
    Tuning tuning;
    for (int i = 0; i < 23; ++i) tuning.moves.add<Tally<0>>("tally" + std::to_string(i));
    tuning.moves.add<Tally<7>>("last");
    const Stage stage = TollGame{}.stage.retuned(tuning, 60).value();
    const Move last = tuning.moves.id_of<Tally<7>>();
    StageState state = stage.start();
    const Events events = stage.step(state, Input::from({Button::custom1}));
    EXPECT_EQ(tuning.moves.state_of<Tally<7>>(state.hero()).count, 8);
    ASSERT_NE(events.find(Event::custom1, last), nullptr);
    EXPECT_EQ(events.find(Event::custom1, last)->strength, 7);
    state.hero().locked.set(last);
    EXPECT_EQ(stage.step(state, Input::from({Button::custom1})).find(Event::custom1, last),
              nullptr);

    tuning.moves.add<Tally<0>>("extra");
    EXPECT_EQ(Rules::from(tuning, 60).error().key, "extra");
}

TEST(AGamesMoves, ChooseWhatARespawnATeleportAndARefillDo) {
    Tuning tuning;
    tuning.moves.add<Tally<1>>("tally");
    const Stage stage = TollGame{}.stage.retuned(tuning, 60).value();
    const auto count_after = [&](auto act) {
        StageState state = stage.start();
        tuning.moves.set_state<Tally<1>>(state.hero(), {5});
        act(state);
        for (int tick = 0; tick < 3; ++tick) stage.step(state, Input{});
        return tuning.moves.state_of<Tally<1>>(state.hero()).count;
    };
    EXPECT_EQ(count_after([](StageState&) {}), 5);
    EXPECT_EQ(count_after([](StageState& state) { state.hero().refill(); }), 1);
    EXPECT_EQ(count_after([](StageState& state) { state.hero().teleport({4, 3}); }), 105);
    EXPECT_EQ(count_after([](StageState& state) { state.players[0].dead_ticks = 1; }), 10);
}

}  // namespace
}  // namespace hangtime::test
