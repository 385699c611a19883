#include <hangtime/io/replay_file.hpp>

#include "cli/tool.hpp"
#include "support/recorded_run.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

class ReplayTool : public Tool {
protected:
    /// Jumps on tick 6, and presses again just past the top, on tick 27.
    int record(const std::vector<std::string>& more = {}) {
        folder.write("room.txt", ".P......\n########\n");
        folder.write("run.input", "5\n20 jump\n1\n60 jump\n");
        std::vector<std::string> arguments{"sim", "room.txt", "--input", "run.input", "--record"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run(arguments);
    }
    int replay(const Recording& recording) {
        save_replay(folder / "made.replay", recording).value();
        return run({"replay", "made.replay"});
    }
};

TEST_F(ReplayTool, ARecordingNeedsNoOtherFileAndExplainsEachPress) {
    ASSERT_EQ(record({"run.replay", "--rate", "50", "--set", "jump.height=4"}), 0) << err;
    std::filesystem::remove(folder / "room.txt");
    EXPECT_EQ(run({"replay", "run.replay"}), 0) << err;
    EXPECT_EQ(out, "every tick matches the recording: 86 at 50 Hz\n");
    EXPECT_EQ(run({"replay", "run.replay", "--explain"}), 0) << err;
    EXPECT_THAT(out, HasSubstr("tick 6 at 1.50, 1.00: fired"));
    // One tick of falling from 5, at 1.8 times a gravity of 2 * 4 / 0.4², is 0.018 tiles.
    EXPECT_THAT(out, HasSubstr("tick 27 at 1.50, 4.98: "));
}

TEST_F(ReplayTool, NamesTheFirstTickThatDiffersAndWarnsOfAnotherSimulation) {
    ASSERT_EQ(record({"run.replay"}), 0) << err;
    Recording recording = load_replay(folder / "run.replay").value();
    recording.simulation = simulation_version + 1;
    EXPECT_EQ(replay(recording), 0);
    EXPECT_THAT(err, HasSubstr("may differ"));
    recording.tuning.push_back({0, "jump.height", 3.001});
    EXPECT_EQ(replay(recording), 1);
    EXPECT_THAT(out, HasSubstr("tick 6 is the first"));
    recording.moves = {"glide"};
    EXPECT_EQ(replay(recording), 2);
    EXPECT_THAT(err, HasSubstr("made.replay: the recording uses the move 'glide'"));
}

TEST_F(ReplayTool, ABadFileOrARunThatCannotBeRecordedIsBadInput) {
    ASSERT_EQ(record({"run.replay"}), 0) << err;
    folder.write("half.replay", folder.read("run.replay").substr(0, 500));
    EXPECT_EQ(run({"replay", "half.replay"}), 2);
    EXPECT_THAT(err, HasSubstr("half.replay: the replay is cut off"));
    EXPECT_EQ(record({"box.replay", "--backend", "box2d"}), 2);
    EXPECT_THAT(err, HasSubstr("use --backend tiles"));
    EXPECT_EQ(record({"./run.input"}), 2);
    EXPECT_THAT(folder.read("run.input"), HasSubstr("20 jump"));
    EXPECT_EQ(record({"no/such/folder.replay"}), 2);
}

TEST_F(ReplayTool, AGamesRandomKnocksReplayInAFreshProcess) {
    RecordedRun game;
    Random dice{42};
    for (int draw = 0; draw < 137; ++draw) dice.next();
    for (int tick = 0; tick < 600; ++tick) {
        if (dice.chance(0.05)) game.state.hero().launch({dice.real(-9, 9), dice.real(0, 9)});
        game.play(1);
    }
    Recording recording = game.recording();
    EXPECT_EQ(replay(recording), 0) << err;
    EXPECT_THAT(out, HasSubstr("600 at 60 Hz"));
    recording.state_changes.clear();
    EXPECT_EQ(replay(recording), 1);
}

}  // namespace
}  // namespace hangtime::test
