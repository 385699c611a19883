// What the demo of each release stored or was given still opens, whole.
#include <hangtime/analysis/route_search.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/things/things.hpp>

#include "compat/frozen.hpp"
#include "menus/preferences.hpp"
#include "support/process.hpp"
#include "workbench/workspace.hpp"

namespace hangtime::test {
namespace {

TEST(Stored, SettingsGiveEveryKeyItsValue) {
    demo::Preferences preferences;
    expect_loads_as_written(params_of(preferences), frozen("settings.toml"), 9);
}

TEST(Stored, AnActionScriptWorksTheDemo) {
    const Scratch scratch;
    const std::string file = scratch.write("tuning.toml", "");
    Process program{scratch,
                    {HANGTIME_DEMO, frozen("level.txt"), "--tuning", file, "--actions",
                     frozen("demo.actions"), "--frames", "15", "--size", "800x480"}};
    ASSERT_EQ(program.finish(), 0) << program.err();
    Tuning tuning;
    load_params(params_of(tuning), file).value();
    EXPECT_EQ(tuning.jump.height, 4.5);
    EXPECT_EQ(tuning.run.max_speed, 10);
}

TEST(StoredByOneOne, SettingsGiveEveryKeyItsValue) {
    demo::Preferences preferences;
    expect_loads_as_written(params_of(preferences), frozen_1_1("settings.toml"), 3);
}

TEST(StoredByOneOne, AWorkspaceKeepsItsTourWidthFilesAndPins) {
    const Scratch scratch;  // A file that does not load is renamed.
    scratch.write("workspace.toml", bytes_1_1("workspace.toml"));
    const demo::Workspace expected{
        true, 368 + 60, {"levels/keep.world", to_path("levels/château.txt")}, {"jump.height"}};
    EXPECT_EQ(demo::load_workspace(scratch.path()).value(), expected);
}

/// Expects the level that `demo.actions` blocks out.
void expect_the_draft(const std::filesystem::path& file) {
    const Level level = load_level(file).value();
    EXPECT_THAT(level.warnings, testing::IsEmpty());
    EXPECT_EQ(level.tiles.at(5, 1), Tile::solid);
    EXPECT_EQ(level.tiles.at(5, 2), Tile::empty);
    EXPECT_EQ(level.spawn.y, 2);
    EXPECT_EQ(find_goals(level).size(), 1U);
    const Things things = read_things(level);
    EXPECT_THAT(things.warnings, testing::IsEmpty());
    EXPECT_EQ(things.keys.at(0).bounds, (Box{{5, 2}, {6, 3}}));
    EXPECT_EQ(things.doors.at(0).bounds, (Box{{9, 2}, {10, 12}}));
    EXPECT_EQ(things.doors.at(0).flag, things.keys.at(0).flag);
    EXPECT_EQ(things.actors.at(0).feet, (Vec2{24.5, 2}));
}

TEST(StoredByOneOne, TheEditorsMapKeepsItsTilesThingsAndLink) {
    expect_the_draft(frozen_1_1("draft.tmx"));
}

TEST(StoredByOneOne, AnActionScriptWorksTheEditor) {
    const Scratch scratch;
    Process program{
        scratch,
        {HANGTIME_DEMO, scratch.write("level.txt", bytes_1_1("level.txt")), "--preset", "default",
         "--actions", frozen_1_1("demo.actions"), "--frames", "90", "--size", "800x480"}};
    ASSERT_EQ(program.finish(), 0) << program.err();
    expect_the_draft(scratch / "draft.tmx");
}

}  // namespace
}  // namespace hangtime::test
