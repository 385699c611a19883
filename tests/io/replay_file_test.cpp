#include <gmock/gmock.h>

#include <hangtime/io/replay_file.hpp>

#include "support/toll_game.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

Recording read_back(const Recording& recording) {
    return decode_replay(encode_replay(recording).value()).value();
}

std::string short_replay() {
    RecordedRun run;
    run.play_eventfully(10);
    return encode_replay(run.recording()).value();
}

/// Gives a file a new header, as docs/formats.md lays it out.
std::string with_header(const std::string& file, std::uint32_t version) {
    const auto crc = [](std::string_view bytes) {
        std::uint32_t sum = ~0U;
        for (const char byte : bytes) {
            sum ^= static_cast<std::uint8_t>(byte);
            for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xEDB88320;
        }
        return ~sum;
    };
    const std::string body = file.substr(24);
    std::string header = "\x89HTPLAY\n";
    const auto put = [&](std::size_t word) {
        for (int shift = 0; shift < 32; shift += 8) header += static_cast<char>(word >> shift);
    };
    put(version);
    put(body.size());
    put(crc(body));
    put(crc(header));
    return header + body;
}

TEST(ReplayFile, GivesBackAllThatWasRecorded) {
    RecordedRun run{3};
    run.play_eventfully(200);
    run.recorder.step(run.stage, run.state, {{}, Button::custom8, Button::custom8, -64, 64});
    const Recording back = read_back(run.recording());
    EXPECT_EQ(back.inputs, run.recording().inputs);
    EXPECT_EQ(back.tuning, run.recording().tuning);
    EXPECT_EQ(back.state_changes, run.recording().state_changes);
    EXPECT_EQ(back.tile_edits, run.recording().tile_edits);
    EXPECT_EQ(back.hashes[255], run.recording().hashes[255]);
    EXPECT_EQ(back.hashes.back(), run.recording().hashes.back());
    EXPECT_EQ(played(back).first_difference(), std::nullopt);
    EXPECT_EQ(encode_replay(back).value(), encode_replay(run.recording()).value());

    const Level& level = *back.level;
    EXPECT_EQ(level.tiles.type(level.tiles.at(6, 1)).shapes.at(0).material,
              (Material{0.1, 0.25, 2}));
    EXPECT_EQ(level.pickups.at(0).properties, (Properties{{"worth", "5"}}));
    EXPECT_EQ(level.objects.at(0).kind, "exit");
    EXPECT_EQ(level.camera_rooms, furnished_room().camera_rooms);
    EXPECT_EQ(level.properties, furnished_room().properties);
}

TEST(ReplayFile, TenMinutesOfARestlessStickAndTwentySliderDragsFitIn100Kilobytes) {
    RecordedRun run;
    for (int drag = 0; drag < 20; ++drag) {
        for (int tick = 0; tick < 60; ++tick) {
            run.set_jump_height(run.thumbs[1].random.real(2, 4));
            run.play(1);
        }
        run.state.hero().launch({3, 5});
        run.play(1740);
    }
    const std::string bytes = encode_replay(run.recording()).value();
    RecordProperty("bytes", static_cast<int>(bytes.size()));
    EXPECT_LT(bytes.size(), 100'000);
    Recording back = decode_replay(bytes).value();
    EXPECT_EQ(back.ticks(), 36'000);
    back.inputs[35'000].pressed.set(Button::custom1);
    EXPECT_EQ(played(back).first_difference(), 35'001);
}

TEST(ReplayFile, NamesTheVeryTickAtWhichAnInputWasChanged) {
    RecordedRun run;
    run.play(300);
    const Recording back = read_back(run.recording());
    for (std::size_t index = 0; index < 300; index += 13) {
        Recording changed = back;
        changed.inputs[index].pressed.set(Button::custom1);
        EXPECT_EQ(played(changed).first_difference(), index + 1);
    }
}

TEST(ReplayFile, IsCutOffAtEveryShorterLengthAndCorruptWithAnyByteChanged) {
    const std::string file = short_replay();
    for (std::size_t at = 0; at < file.size(); ++at) {
        ASSERT_THAT(decode_replay(file.substr(0, at)).error().message, HasSubstr("cut off")) << at;
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        ASSERT_THAT(decode_replay(damaged).error().message, HasSubstr("corrupt")) << at;
    }
    EXPECT_THAT(decode_replay(file + '\n').error().message, HasSubstr("after its end"));
    EXPECT_THAT(to_string(decode_replay("30 right", "a.input").error()),
                HasSubstr("a.input: this is not a Hangtime replay"));
}

TEST(ReplayFile, SkipsALaterOptionalSectionAndRefusesALaterFormatOrRequiredSection) {
    const std::string file = short_replay();
    EXPECT_EQ(with_header(file, 2), file);
    EXPECT_THAT(decode_replay(with_header(file, 3)).error().message, HasSubstr("newer"));
    EXPECT_TRUE(decode_replay(with_header(file + "note\2\2hi", 2)));
    EXPECT_THAT(decode_replay(with_header(file + "NOTE\2\2hi", 2)).error().message,
                HasSubstr("newer"));
}

TEST(ReplayFile, IsNotWrittenIfItCouldNotBeReadBack) {
    Recording recording = RecordedRun{}.recording();
    Level level = furnished_room();
    level.zones[0].push.x = 1e300;
    recording.level = std::make_shared<const Level>(level);
    EXPECT_THAT(encode_replay(recording).error().message, HasSubstr("out of range"));
}

TEST(ReplayFile, KeepsAGamesOwnStateItsStageViewAndTheNamesOfFields) {
    test::TollRun run;
    run.play(300);
    run.state.jumps.push_back(-1);
    run.play(300);
    const std::string bytes =
        encode_replay(with_stage_view(run.recorder.recording(), run.game).value()).value();
    const Recording loaded = decode_replay(bytes).value();
    EXPECT_EQ(encode_replay(loaded).value(), bytes);

    const Playback own = test::played_to_end(Playback::from(loaded, run.game));
    EXPECT_EQ(own.first_difference(), std::nullopt);
    EXPECT_EQ(own.state_as<test::TollGame::State>().jumps, run.state.jumps);
    EXPECT_EQ(test::played_to_end(Playback::from(loaded)).first_difference(), std::nullopt);
    const test::TollGame dearer{.price = 2};
    EXPECT_EQ(test::played_to_end(Playback::from(loaded, dearer)).differing_field(), "tolls");
}

TEST(ReplayedPlatform, KeepsItsPointsLoopWaitAndEasing) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P", "#"}).value());
    const Shape slab = Shape::box({{4, 0}, {6, 1}});
    level->platforms.push_back({slab, {.offset = {0, 4}, .speed = 1}});
    level->platforms.push_back({slab,
                                {.speed = 3,
                                 .points = {{0, 0}, {4, 0}, {4, 3}},
                                 .loops = true,
                                 .wait = 0.5,
                                 .easing = Ease::quad_in}});
    const Stage stage = Stage::from(level, {}, 60).value();
    StageState state = stage.start();
    Recorder recorder{stage, state};
    recorder.step(stage, state, Input{});

    const Recording read = decode_replay(encode_replay(recorder.recording()).value()).value();
    ASSERT_EQ(read.level->platforms.size(), 2U);
    for (const double seconds : {0.5, 1.5, 2.5, 4.0}) {
        for (std::size_t i = 0; i < 2; ++i) {
            EXPECT_TRUE(read.level->platforms[i].offset_at(seconds) ==
                        level->platforms[i].offset_at(seconds));
        }
    }
}

}  // namespace
}  // namespace hangtime::test
