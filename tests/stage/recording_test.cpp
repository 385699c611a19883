#include <bit>

#include <gmock/gmock.h>

#include "support/recorded_run.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

void expect_replays(const RecordedRun& run) {
    const Playback playback = played(run.recording());
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_EQ(state_hash(playback.state()), state_hash(run.state));
    EXPECT_TRUE(playback.warnings().empty());
}

TEST(Recording, ReplaysSlidersHitsAndTileEditsForOneToFourPlayers) {
    for (std::size_t players = 1; players <= 4; ++players) {
        RecordedRun run{players};
        run.play_eventfully(200);
        expect_replays(run);
        EXPECT_EQ(run.recording().tuning.back(), (TuningChange{201, "jump.height", 3.5}));
        EXPECT_EQ(run.recording().level->tiles.at(8, 2), Tile::empty);
        EXPECT_EQ(played(run.recording()).stage().level().tiles.at(8, 2), Tile::one_way);
    }
}

std::uint64_t id_of(const std::string& name) {
    const StageState state = RecordedRun{2}.state;
    for (const NamedField& field : StateTable::of<StageState>().fields(&state)) {
        if (field.name == name) return field.id;
    }
    ADD_FAILURE() << "there is no field " << name;
    return 0;
}

TEST(Recording, StoresOnlyTheFieldsThatTheGameChanged) {
    RecordedRun run{2};
    run.play(10);
    run.state.players[1].character.body.position.y = 4.5;
    run.play(10);
    const std::uint64_t y = id_of("players[1].character.body.position.y");
    EXPECT_THAT(run.recording().state_changes,
                testing::ElementsAre(StateChange{11, y, std::bit_cast<std::uint64_t>(4.5)}));
    expect_replays(run);
}

TEST(Recording, ARewindDropsWhatCameAfterAndGoesOn) {
    RecordedRun run;
    run.play(50);
    const StageState snapshot = run.state;
    run.play_eventfully(30);
    run.state = snapshot;
    run.level.rewind(50);
    run.play(20);  // with the slider where it was left
    EXPECT_EQ(run.recording().ticks(), 70);
    EXPECT_TRUE(run.recording().state_changes.empty());
    EXPECT_TRUE(run.recording().tile_edits.empty());
    EXPECT_EQ(run.recording().tuning.back(), (TuningChange{51, "jump.height", 3.5}));
    expect_replays(run);
}

TEST(Recording, ARewindToAStateThatTheGameHadChangedKeepsTheChange) {
    for (const Ticks at : {0, 1, 40}) {
        RecordedRun run;
        run.play(at);
        run.state.hero().launch({5, 9});
        const StageState snapshot = run.state;
        run.play(30);
        run.recorder.cut_back(at);
        EXPECT_EQ(run.recording().ticks(), at);
        run.state = snapshot;
        run.play(30);
        expect_replays(run);
    }
}

TEST(Recording, StopsAtATickThatDoesNotFollow) {
    RecordedRun run;
    run.play(10);
    EXPECT_FALSE(run.recorder.stopped());
    run.stage.step(run.state, Input{});
    run.play(10);
    EXPECT_TRUE(run.recorder.stopped());
    EXPECT_EQ(played(run.recording()).state().tick, 10);
}

TEST(Recording, StopsAtATickThatWouldNotPlayBack) {
    const auto expect_stop = [](auto take_tick) {
        RecordedRun run;
        run.play(20);
        for (int tick = 0; tick < 120; ++tick) take_tick(run);
        EXPECT_TRUE(run.recorder.stopped());
        EXPECT_GE(run.recording().ticks(), 20);
        EXPECT_EQ(played(run.recording()).first_difference(), std::nullopt);
    };
    const Stage elsewhere = Stage::from(std::make_shared<Level>(), {}, 60).value();
    expect_stop([&](RecordedRun& run) { run.recorder.step(elsewhere, run.state, Input{}); });
    expect_stop([](RecordedRun& run) {
        const StageState before = run.state;
        run.stage.step(run.state, Input{}, TileMap{});
        run.recorder.add(run.stage, before, {}, run.state);
    });
    expect_stop([](RecordedRun& run) {
        for (int x = 0; x < 16; ++x) run.level.apply({run.state.tick + 1, x, 0, Tile::empty});
        run.play(1);
    });
}

TEST(Recording, ACopyOfARecorderKeepsItsOwnTileEdits) {
    RecordedRun run;
    run.set_tile(4, 0, Tile::empty);
    run.play(1);
    Recorder copy = run.recorder;
    copy.cut_back(0);
    for (int tick = 0; tick < 60; ++tick) run.recorder.step(run.stage, run.state, Input{});
    EXPECT_FALSE(run.recorder.stopped());
    EXPECT_LT(Playback::from(run.recording())->state().hero().body.position.x, 5)
        << "it starts over that tile";
    expect_replays(run);
}

TEST(Playback, ShowsEachTickAsItWasTaken) {
    RecordedRun run;
    const Input press = Input::from({Button::jump});
    run.recorder.step(run.stage, run.state, press);
    Playback playback = Playback::from(run.recording()).value();
    EXPECT_TRUE(playback.inputs().empty());
    ASSERT_TRUE(playback.step());
    EXPECT_TRUE(playback.before().hero().body.grounded);
    EXPECT_FALSE(playback.state().hero().body.grounded);
    EXPECT_TRUE(playback.events().has(Event::jump));
    EXPECT_EQ(playback.inputs()[0], press);
    EXPECT_FALSE(playback.step());
}

TEST(Playback, RefusesWhatCouldUpsetATick) {
    RecordedRun run;
    run.play(5);
    const auto refused = [&](auto spoil) {
        Recording recording = run.recording();
        spoil(recording);
        return !Playback::from(recording).ok();
    };
    EXPECT_FALSE(refused([](Recording&) {}));
    const auto id = [](const std::string& name) { return id_of("players[0].character." + name); };
    EXPECT_TRUE(refused([&](Recording& r) { r.start.push_back({id("strike.hit_count"), 17}); }));
    EXPECT_TRUE(refused([&](Recording& r) { r.start.push_back({id("presses.now"), 0x7FFFFFFF}); }));
    EXPECT_TRUE(refused([&](Recording& r) { r.start.push_back({id_of("players"), 0}); }));
    EXPECT_TRUE(refused([&](Recording& r) { r.start.push_back({id_of("tick"), 9}); }));
    EXPECT_TRUE(refused([&](Recording& r) {
        r.state_changes = {{2, id("body.position.y"), ~0ULL}};
    }));
    EXPECT_TRUE(refused([](Recording& r) { r.tile_edits = {{6}}; }));
    EXPECT_TRUE(refused([](Recording& r) { r.inputs[0].stick_x = 65; }));
    EXPECT_TRUE(refused([](Recording& r) { r.inputs.pop_back(); }));
    EXPECT_TRUE(refused([](Recording& r) { r.tuning.push_back({0, "jump.height", -1}); }));
}

TEST(Playback, WarnsOfKeysThatItLacksAndRefusesMovesThatItLacks) {
    Recording recording = RecordedRun{}.recording();
    recording.tuning.push_back({0, "grapple.enabled", 0});
    EXPECT_THAT(played(recording).warnings().at(0).message, HasSubstr("grapple.enabled"));
    recording.tuning.back().value = 1;
    EXPECT_THAT(Playback::from(recording).error().message, HasSubstr("move 'grapple'"));
}

struct Gusts {
    double strength = 1;
    struct State {
        Random dice;
    };

    void describe(ParamTable& table) {
        table.add("strength", strength, {Unit::speed, {0, 10}, {0, 10}, "The strongest gust."});
    }
    void steer(Tick& tick, State& state) const {
        tick.hero.body.velocity.x += state.dice.real(-strength, strength);
    }
};

TEST(Playback, TakesUpAMovesRandomNumbersWhereTheRecordingBegan) {
    RecordedRun run;
    run.tuning.moves.add<Gusts>("gusts").strength = 4;
    run.set_jump_height(3);
    for (int draw = 0; draw < 137; ++draw) run.stage.step(run.state, Input{});
    run.recorder = Recorder{run.stage, run.state};
    run.play(600);

    EXPECT_THAT(Playback::from(run.recording()).error().message, HasSubstr("move 'gusts'"));
    MoveList moves;
    moves.add<Gusts>("gusts");
    EXPECT_EQ(played(run.recording(), moves).first_difference(), std::nullopt);
    Recording reseeded = run.recording();
    for (const NamedField& field : AnyGame{run.stage}.table().fields(&run.state)) {
        if (field.name.ends_with("moves.gusts.0"))
            std::erase_if(reseeded.start,
                          [&](const FieldValue& old) { return old.id == field.id; });
    }
    EXPECT_EQ(played(reseeded, moves).first_difference(), 138);
}

TEST(EditedLevel, ARewindPutsBackEachTileAsItWasAtThatTick) {
    EditedLevel level{furnished_room()};
    const TileMap& tiles = level.level()->tiles;
    EXPECT_TRUE(level.apply({5, 3, 3, Tile::solid}));
    EXPECT_TRUE(level.apply({9, 3, 3, Tile::ladder}));
    EXPECT_FALSE(level.apply({8, 3, 3, Tile::hazard}));
    EXPECT_FALSE(level.apply({9, 99, 3, Tile::hazard}));
    level.rewind(9);
    EXPECT_EQ(tiles.at(3, 3), Tile::ladder);
    level.rewind(8);
    EXPECT_TRUE(tiles.solid_at({3.5, 3.5}, all_layers));
    level.rewind(4);
    EXPECT_EQ(tiles.at(3, 3), Tile::empty);
    EXPECT_TRUE(level.edits().empty());
}

}  // namespace
}  // namespace hangtime::test
