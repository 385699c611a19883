// What version 1.1 stored still opens, whole. The values are those that the files were made from.
#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include <hangtime/config/requirement_file.hpp>
#include <hangtime/hangtime.hpp>
#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/save_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/paper/sheet_file.hpp>
#include <hangtime/stage/packet.hpp>

#include "compat/frozen.hpp"
#include "compat/packet_1_1.hpp"

namespace hangtime::test {
namespace {

constexpr int keys_new_in_1_1 = 66;

/// `run.input`. It holds right through the keep's key, door, water and gem, to its goal.
Script run_through_the_keep() {
    return {{30, {Button::right}},
            {10, {{Button::right, Button::jump}}},
            {200, {Button::right}},
            {4, {{Button::attack}, {-0.5, 1}}}};
}

Atlas the_keep() {
    return load_world(frozen_1_1("keep.world")).value().atlas;
}

void expect_the_hall(const Level& hall) {
    EXPECT_EQ(hall.spawn, (Vec2{1.5, 1}));
    EXPECT_TRUE(LevelView(hall, 0, 60).solid_at({3, 4.5}, all_layers));
    const Things things = read_things(hall);
    EXPECT_EQ(things.keys.at(0).bounds, (Box{{4, 1}, {5, 2}}));
    EXPECT_EQ(things.keys.at(0).flag, flag_id("gold"));
    EXPECT_EQ(things.doors.at(0).bounds, (Box{{8, 1}, {9, 4}}));
    EXPECT_EQ(things.doors.at(0).flag, flag_id("gold"));
    EXPECT_EQ(things.actors.at(0).feet, (Vec2{5, 5}));
}

void expect_the_cellar(const Level& cellar) {
    EXPECT_EQ(cellar.pickups.size(), 1U);
    EXPECT_THAT(find_goals(cellar), testing::ElementsAre(Box{{9, 1}, {10, 2}}));
    const Things things = read_things(cellar);
    EXPECT_THAT(things.pools, testing::ElementsAre(Box{{2, 1}, {4, 3}}));
    EXPECT_THAT(things.crates, testing::ElementsAre(Box{{4, 5}, {5, 6}}));
}

/// Expects the rooms of `keep.world`, with the meanings that its mapping gives.
void expect_the_keep(const Atlas& atlas) {
    ASSERT_EQ(atlas.rooms().size(), 2U);
    const std::size_t hall = atlas.find("hall").value();
    const std::size_t cellar = atlas.find("cellar").value();
    EXPECT_EQ(atlas.start(), hall);
    EXPECT_EQ(atlas.offset(hall, cellar), (Vec2{12, 0}));
    expect_the_hall(*atlas.level(hall).value());
    expect_the_cellar(*atlas.level(cellar).value());
}

/// Expects every tick to be as recorded, and the run to meet all that is on its way.
void expect_to_cross_the_keep(const Recording& run) {
    expect_the_keep(run.atlas.value());
    const Adventure game = Adventure::from(run.atlas.value(), {}, run.tick_rate).value();
    Playback playback = Playback::from(run, AnyGame{game}).value();
    std::set<std::string> seen;
    while (!playback.done()) {
        playback.step().value();
        for (const EventRecord& event : playback.events()) seen.emplace(event_name(event.type));
    }
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_THAT(seen, testing::IsSupersetOf({"flag_on", "jump", "room", "splash", "goal"}));
    for (const Player& player : playback.state().players) EXPECT_TRUE(player.finished);
}

/// Expects a blind comparison in the keep that came back with an attempt under each tuning.
void expect_the_playtest(const PlaytestFile& playtest) {
    EXPECT_EQ(playtest.note, "Find the way out");
    EXPECT_EQ(playtest.comment, "The second felt floatier.");
    EXPECT_EQ(playtest.preference, Preference::b);
    expect_the_keep(load_world(playtest.level, false).value().atlas);
    ASSERT_EQ(playtest.tunings.size(), 2U);
    ASSERT_EQ(playtest.attempts.size(), 2U);
    for (std::size_t index = 0; index < 2; ++index) {
        Tuning tuning;
        parse_params(params_of(tuning), playtest.tunings[index]).value();
        EXPECT_EQ(tuning.swim.speed, 4);
        EXPECT_EQ(tuning.jump.height, index == 0 ? 3 : 3.5);
        EXPECT_EQ(playtest.attempts[index].tuning, index);
        expect_to_cross_the_keep(decode_replay(playtest.attempts[index].replay).value());
    }
}

TEST(StoredByOneOne, ATuningGivesEveryNewKeyItsValue) {
    Tuning tuning;
    expect_loads_as_written(params_of(tuning), frozen_1_1("tuning.toml"), keys_new_in_1_1);
}

TEST(StoredByOneOne, TheDefaultsAreStillThoseOfTheRelease) {
    Tuning tuning;
    expect_loads_as_written(params_of(tuning), frozen_1_1("defaults.toml"), 164 + keys_new_in_1_1);
    Tuning fresh;
    EXPECT_EQ(params_of(fresh).values(), params_of(tuning).values());
}

TEST(StoredByOneOne, ATuningKeepsEachKindOfRequirement) {
    const Requirements expected{
        {"gap", FigureRequirement{"reach.widest_gap", FigureLimit{5}, FigureLimit{9, false}}},
        {"hop", JumpRequirement{true, {1.5, 1}, {5.5, 1}, "level.txt"}},
        {"no_skip", JumpRequirement{false, {1.5, 1}, {5, 5}, "keep.world", "hall", {"dash"}}}};
    EXPECT_EQ(parse_requirements(bytes_1_1("tuning.toml")).value(), expected);
}

TEST(StoredByOneOne, ALegendGivesThingsLinksAndProperties) {
    const Level level = load_level(frozen_1_1("level.txt")).value();
    EXPECT_THAT(level.warnings, testing::IsEmpty());
    EXPECT_EQ(level.size, (Vec2{20, 4}));
    EXPECT_EQ(level.properties, (Properties{{"moves", "dash wall"}, {"music", "cave"}}));
    const auto bat = std::find_if(level.objects.begin(), level.objects.end(),
                                  [](const LevelObject& object) { return object.kind == "bat"; });
    ASSERT_NE(bat, level.objects.end());
    EXPECT_EQ(bat->name, "Old Tom");
    EXPECT_EQ(bat->properties, (Properties{{"health", "3"}}));

    const Things things = read_things(level);
    EXPECT_THAT(things.warnings, testing::IsEmpty());
    EXPECT_EQ(things.keys.at(0).flag, flag_id("red"));
    EXPECT_EQ(things.doors.at(0).flag, flag_id("red"));
    EXPECT_THAT(things.crates, testing::ElementsAre(Box{{6, 1}, {7, 2}}));
    EXPECT_EQ(things.actors.at(0).feet, (Vec2{8.5, 1}));
    EXPECT_EQ(things.ropes.at(0).anchor, (Vec2{10.5, 4}));
    EXPECT_EQ(things.ropes.at(0).length, 2);
    EXPECT_EQ(things.crumbles.at(0).delay, 0.25);
    EXPECT_EQ(things.crumbles.at(0).returns, 3);
    EXPECT_THAT(things.pools, testing::ElementsAre(Box{{8, 0}, {10, 1}}));
    EXPECT_EQ(things.switches.at(0).seconds, 3);
    const Mover& lift = things.movers.at(0);
    EXPECT_EQ(lift.flag, things.switches.at(0).flag);
    EXPECT_EQ(lift.path.speed, 3);
    // From the middle of its two cells to the middle of the marker's.
    EXPECT_EQ(lift.path.points.at(1) - lift.path.points.at(0), (Vec2{18.5 - 15, 3.5 - 1.5}));
}

TEST(StoredByOneOne, AMappingGivesAWorldItsStartThingsAndProperties) {
    const WorldFile world = load_world(frozen_1_1("keep.world")).value();
    EXPECT_THAT(world.warnings, testing::IsEmpty());
    expect_the_keep(world.atlas);
}

TEST(StoredByOneOne, AScriptHoldsWhatItSays) {
    EXPECT_EQ(load_script(frozen_1_1("run.input"), 60).value(), run_through_the_keep());
}

TEST(StoredByOneOne, AReplayOfTwoPlayersInAWorldVerifiesThroughARetune) {
    const Recording run = load_replay(frozen_1_1("run.replay")).value();
    EXPECT_EQ(run.format, 2U);
    EXPECT_EQ(run.game, "hangtime");
    EXPECT_EQ(run.tuning.back(), (TuningChange{101, "run.max_speed", 10}));
    // The second player follows the same script, 12 ticks behind.
    const std::vector<Input> script = to_inputs(run_through_the_keep());
    std::vector<Input> inputs;
    for (std::size_t tick = 0; tick < 240; ++tick)
        inputs.insert(inputs.end(), {script[tick], tick < 12 ? Input{} : script[tick - 12]});
    EXPECT_EQ(run.inputs, inputs);
    expect_to_cross_the_keep(run);
}

TEST(StoredByOneOne, APlaytestKeepsItsFilesAndItsAttemptsVerify) {
    const PlaytestFile playtest = load_playtest(frozen_1_1("keep.playtest")).value();
    EXPECT_EQ(playtest.level.files.size(), 4U);
    for (const auto& [name, bytes] : playtest.level.files) EXPECT_EQ(bytes, bytes_1_1(name));
    expect_the_playtest(playtest);
}

TEST(StoredByOneOne, ALinkKeepsItsWorldAndItsAttemptsVerify) {
    expect_the_playtest(decode_link(bytes_1_1("link.txt")).value());
}

TEST(StoredByOneOne, AGhostKeepsItsRoomsAndItsFlip) {
    const Atlas atlas = the_keep();
    const auto room = [&](const char* name) { return atlas.key(atlas.find(name).value()); };
    const std::vector<GhostSample> expected{
        {0, {.position = {1.5, 1}, .grounded = true, .room = room("hall")}},
        {4,
         {.position = {0.25, 3},
          .velocity = {-5.5, 12},
          .facing = -1,
          .active = {Move::swim},
          .flipped = true,
          .room = room("cellar")},
         true}};
    EXPECT_EQ(load_ghost(frozen_1_1("run.ghost")).value(), Ghost::from(60, expected).value());
}

TEST(StoredByOneOne, ASavedGameKeepsEveryFieldAndPlaysOn) {
    // Tick 145 of the replay: both run at top speed, between the gem and the goal.
    const Adventure game = Adventure::from(the_keep(), {}, 60).value();
    AdventureState state = game.start();
    load_state(frozen_1_1("keep.save"), game, state).value();
    EXPECT_EQ(state.stage.tick, 145);
    EXPECT_EQ(state.room, game.atlas().find("cellar"));
    EXPECT_TRUE(Adventure::flag(state, "gold"));
    EXPECT_EQ(state.hero().body.velocity, (Vec2{10, 0}));

    const std::string saved_again = format_state(game, state).value();
    std::istringstream lines{bytes_1_1("keep.save")};
    for (std::string line; std::getline(lines, line);) {
        if (line.find(" = ") == std::string::npos) continue;
        EXPECT_NE(saved_again.find('\n' + line + '\n'), std::string::npos) << line;
    }

    ASSERT_EQ(state.stage.players.size(), 2U);
    for (const Input& input : to_inputs({{30, {Button::right}}}))
        game.step(state, std::array{input, input});
    for (const Player& player : state.stage.players) EXPECT_TRUE(player.finished);
}

TEST(StoredByOneOne, APacketKeepsEachField) {
    expect_the_packet(decode_packet(bytes_1_1("rollback.packet")).value());
}

TEST(StoredByOneOne, ASheetKeepsItsDyeAndItsCurl) {
    const auto stored = paper::load_decorated_sheet(frozen_1_1("sheet.json")).value();
    EXPECT_EQ(area(stored.sheet.regions()), 3 * 2);
    EXPECT_EQ(stored.curl, paper::Curl::scroll);
    // Red of 2 at the top left, and blue of 0.5 at the bottom right.
    EXPECT_NEAR(stored.dye.color_at({0, 0}, {}).r, 1 - std::exp(-2), 1e-12);
    EXPECT_NEAR(stored.dye.color_at({1, 1}, {}).b, 1 - std::exp(-0.5), 1e-12);
}

}  // namespace
}  // namespace hangtime::test
