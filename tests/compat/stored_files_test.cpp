// What version 1.0 stored still opens, whole. The values are those that the files were made from.
#include <set>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/hangtime.hpp>
#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/paper/sheet_file.hpp>

#include "compat/1.0/examples/glide.hpp"
#include "compat/frozen.hpp"

namespace hangtime::test {
namespace {

constexpr int keys_of_a_tuning = 164;

TEST(Stored, ATuningGivesEveryKeyItsValue) {
    Tuning tuning;
    expect_loads_as_written(params_of(tuning), frozen("tuning.toml"), keys_of_a_tuning);
}

TEST(Stored, TheDefaultsAreStillThoseOfTheRelease) {
    Tuning tuning;
    expect_loads_as_written(params_of(tuning), frozen("defaults.toml"), keys_of_a_tuning);
    Tuning fresh;
    EXPECT_EQ(params_of(fresh).values(), params_of(tuning).values());
}

TEST(Stored, ATextLevelHasEachKindOfTile) {
    const Level level = load_level(frozen("level.txt")).value();
    EXPECT_EQ(level.size, (Vec2{16, 4}));
    EXPECT_EQ(level.spawn, (Vec2{0.5, 1}));
    const auto& tiles = level.tiles;
    EXPECT_THAT((std::array{tiles.at(1, 1), tiles.at(2, 1), tiles.at(3, 1), tiles.at(4, 1),
                            tiles.at(6, 2), tiles.at(8, 1), tiles.at(10, 1), tiles.at(15, 3)}),
                testing::ElementsAre(Tile::empty, Tile::slope_up, Tile::solid, Tile::slope_down,
                                     Tile::one_way, Tile::hazard, Tile::ladder, Tile::goal));
}

TEST(Stored, AMappingSetsTheScaleTheSpawnLayersAndNames) {
    const Level level = load_level(frozen("cave.tmx")).value();
    EXPECT_THAT(level.warnings, testing::IsEmpty());
    EXPECT_EQ(level.size, (Vec2{4, 2}));
    EXPECT_EQ(level.spawn, (Vec2{0.5, 1}));
    const LevelView world{level, 0, 60};
    EXPECT_TRUE(world.solid_at({2.2, 0.7}, all_layers));
    EXPECT_FALSE(world.solid_at({2.2, 1.7}, all_layers));
    const SensorList in_goo = sensors_in(world, {{1.6, 1.1}, {1.9, 1.4}});
    ASSERT_EQ(in_goo.size(), 1U);
    EXPECT_EQ(in_goo[0].kind, SensorKind::hazard);
    EXPECT_THAT(find_goals(level), testing::ElementsAre(Box{{3, 1}, {4, 2}}));
}

TEST(Stored, AScriptHoldsWhatItSays) {
    const Script expected{{30, {Button::right}},
                          {24, {{Button::right, Button::jump}}},
                          {6, {{Button::dash, Button::attack, Button::grab}, {0.5, -1}}},
                          {2, {{Button::left, Button::up, Button::custom1}}},
                          {60, {}}};
    EXPECT_EQ(load_script(frozen("run.input"), 60).value(), expected);
}

TEST(Stored, AReplayKeepsItsLevelPlayersAndChanges) {
    const Recording run = load_replay(frozen("run.replay")).value();
    EXPECT_EQ(run.ticks(), 600);
    EXPECT_EQ(run.inputs.size(), 2U * 600);
    EXPECT_EQ(run.tuning.back(), (TuningChange{201, "jump.height", 3.5}));
    EXPECT_EQ(run.state_changes.at(0).tick, 201);
    EXPECT_THAT(run.tile_edits, testing::ElementsAre(TileEdit{401, 8, 2, Tile::one_way}));

    const Level& level = *run.level;
    EXPECT_EQ(level.tiles.type(level.tiles.at(6, 1)).shapes.at(0).material,
              (Material{0.1, 0.25, 2}));
    EXPECT_EQ(level.shapes.shapes().size() + level.shapes.areas().size(), 2U);
    EXPECT_EQ(level.platforms.at(0).path().spin, 5);
    EXPECT_EQ(level.springs.at(0).height, 3);
    EXPECT_EQ(level.zones.at(0).overrides.at(0).key, "jump.height");
    EXPECT_EQ(level.checkpoints.at(0), (Box{{8, 1}, {9, 2}}));
    EXPECT_EQ(level.pickups.at(0).properties, (Properties{{"worth", "5"}}));
    EXPECT_EQ(level.camera_rooms.at(0), (Box{{0, 0}, {16, 8}}));
    EXPECT_EQ(level.objects.at(0).kind, "exit");
    EXPECT_EQ(level.properties, (Properties{{"music", "cave"}}));
}

TEST(Stored, AReplayPartsOnlyWhereItMeetsACorrectedFault) {
    Playback playback = Playback::from(load_replay(frozen("run.replay")).value()).value();
    EXPECT_THAT(playback.warnings().at(0).message, testing::HasSubstr("simulation version 1"));
    while (playback.state().tick < 172) playback.step().value();
    const Character& second = playback.state().players[1].character;
    EXPECT_TRUE(second.control.has(Move::ladder));

    // It has slid off the ladder's side, and presses jump. 1.0 gave no coyote time after a ladder.
    playback.step().value();
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_FALSE(second.control.any() || second.body.grounded);
    playback.step().value();
    EXPECT_TRUE(playback.inputs()[1].pressed.has(Button::jump));
    EXPECT_TRUE(playback.events().has(Event::jump));
    EXPECT_EQ(playback.first_difference(), 174);
}

/// Plays a replay to its end, and adds the names of what happened in it.
void expect_to_verify(const std::filesystem::path& file, std::set<std::string>& seen) {
    const Recording recording = load_replay(file).value();
    MoveList moves;
    if (!recording.moves.empty()) moves.add<Glide>("glide");
    Playback playback = Playback::from(recording, moves).value();
    while (!playback.done()) {
        playback.step().value();
        for (const EventRecord& event : playback.events()) seen.emplace(event_name(event.type));
        const Character& hero = playback.state().hero();
        for (const auto& [name, happens] :
             {std::pair{"climb", hero.active.has(Move::climb)},
              {"ledge_grab", hero.active.has(Move::ledge_grab)},
              {"ladder", hero.active.has(Move::ladder)},
              {"knockback", hero.active.has(Move::knockback)},
              {"platform_memory", hero.momentum.lift_ticks > 0 && hero.momentum.lift != Vec2{}},
              {"wall_memory", hero.momentum.blocked_ticks > 0},
              {"riding", hero.body.grounded && hero.body.carried.y != 0},
              {"wind", hero.push != Vec2{}}}) {
            if (happens) seen.emplace(name);
        }
    }
    EXPECT_EQ(recording.simulation, 1U) << file;
    EXPECT_EQ(playback.first_difference(), std::nullopt) << file;
}

TEST(Stored, ReplaysThatMeetNoCorrectedFaultVerifyOnEveryTick) {
    std::set<std::string> seen;
    for (const auto& entry : std::filesystem::directory_iterator{frozen("../../1.0-replays")}) {
        if (entry.path().extension() == ".replay") expect_to_verify(entry.path(), seen);
    }
    EXPECT_THAT(
        seen,
        testing::IsSupersetOf(
            {"jump",      "air_jump",        "drop",        "fast_fall",  "wall_slide", "wall_jump",
             "climb",     "ledge_grab",      "ladder",      "crouch",     "dash",       "strike",
             "knockback", "platform_memory", "wall_memory", "custom1",    "riding",     "spring",
             "wind",      "enter",           "pickup",      "checkpoint", "die",        "respawn",
             "goal"}));
}

TEST(Stored, AGhostKeepsEachFieldOfItsSamples) {
    const std::vector<GhostSample> expected{{0, {.position = {0.5, 1}, .grounded = true}},
                                            {4,
                                             {.position = {0.1, 1.5},
                                              .velocity = {-5.5, 12},
                                              .size = {0.75, 0.5},
                                              .facing = -1,
                                              .active = {Move::custom1, Move::dash}}},
                                            {5, {.position = {9, 1}, .visible = false}, true}};
    EXPECT_EQ(load_ghost(frozen("run.ghost")).value(), Ghost::from(60, expected).value());
}

TEST(Stored, ASheetKeepsItsHoleItsCutAndItsAnchor) {
    // 4 by 2 with a hole of 1 by 1, and then cut at x = 3 by a blade 1/8 wide.
    const paper::Sheet sheet = paper::load_sheet(frozen("sheet.json")).value();
    EXPECT_EQ(area(sheet.first_shape()), 4 * 2 - 1);
    EXPECT_EQ(area(sheet.regions()), (3 - 1.0 / 16) * 2 - 1);
    EXPECT_THAT(sheet.anchors(), testing::ElementsAre(Box{{0, 0}, {0.25, 2}}));
}

TEST(Stored, ASheetIsFlatAndUndyedAndIsSavedAsItWas) {
    const auto stored = paper::load_decorated_sheet(frozen("sheet.json")).value();
    EXPECT_EQ(stored.curl, paper::Curl::flat);
    EXPECT_TRUE(stored.dye.layers().empty());
    EXPECT_EQ(format_decorated_sheet(stored), read_file(frozen("sheet.json"), 4096).value());
}

}  // namespace
}  // namespace hangtime::test
