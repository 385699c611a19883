// What the demo of version 1.0 stored or was given still opens, whole.
#include <hangtime/character/tuning.hpp>

#include "compat/frozen.hpp"
#include "menus/preferences.hpp"
#include "support/process.hpp"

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

}  // namespace
}  // namespace hangtime::test
