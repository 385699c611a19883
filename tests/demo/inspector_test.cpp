#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>

#include "maps.hpp"
#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The hero stands in one 'Zorb', and another is far to its right.
struct DemoInspector : DemoOffScreen {
    void inspect(const std::string& actions) {
        write_tileset(scratch);
        const auto zorb = [](int id, int x) {
            return tmx_object("Zorb", x, 3, 2, 2).insert(8, "id='" + std::to_string(id) + "' ");
        };
        ASSERT_EQ(run({scratch.write("cave.tmx", tmx_floor(zorb(7, 2) + zorb(8, 36))), "--actions",
                       scratch.write("do.actions", actions), "--frames", "8", "--size", "800x480",
                       "--log"}),
                  0)
            << err;
    }
    std::string mapping() const {
        const Result<std::string> text = read_file(scratch / "cave.hangtime.toml", 1000);
        return text ? *text : "no file";
    }
};

TEST_F(DemoInspector, AClickSaysWhatATileOrSceneryIsAndWritesNothing) {
    inspect("2 mouse_down 10.5 1.5\n3 mouse_down 3 4");
    EXPECT_THAT(out, HasSubstr("in layer 'Collision' is solid: "));
    EXPECT_THAT(out, HasSubstr("'Zorb' in layer 'Things' is scenery"));
    EXPECT_EQ(mapping(), "no file");
}

TEST_F(DemoInspector, AChoiceIsSavedAndPlayedAndKeepsTheRestOfTheMapping) {
    scratch.write("cave.hangtime.toml", "# Mine.\n[layers]\nCollision = 'solid'\n");
    inspect("2 mouse_down 37 4\n3 meaning hazard");
    EXPECT_THAT(mapping(), testing::AllOf(HasSubstr("# Mine.\n"), HasSubstr("Collision = 'solid'"),
                                          HasSubstr("Zorb = \"hazard\"")));
    EXPECT_THAT(out, HasSubstr("is hazard: "));
    EXPECT_THAT(out, HasSubstr("die "));
}

TEST_F(DemoInspector, OneObjectCanBeChangedAlone) {
    inspect("2 mouse_down 37 4\n3 own_meaning hazard");
    EXPECT_THAT(out, HasSubstr("is hazard: "));
    EXPECT_THAT(out, Not(HasSubstr("die ")));
}

TEST_F(DemoInspector, ADoubtIsFoundAndSettled) {
    inspect("2 next_doubt\n3 meaning scenery\n4 next_doubt");
    EXPECT_THAT(out, HasSubstr("'Zorb' in layer 'Things' is scenery, in doubt"));
    EXPECT_THAT(err, HasSubstr("Nothing here is doubtful"));
}

TEST_F(DemoInspector, AFailedSaveSaysWhyAndChangesNothing) {
    std::filesystem::create_symlink("gone/mapping.toml", scratch / "cave.hangtime.toml");
    inspect("2 mouse_down 3 4\n3 meaning hazard");
    EXPECT_THAT(err, HasSubstr("cave.hangtime.toml"));
    EXPECT_THAT(out, Not(HasSubstr("die ")));
    EXPECT_EQ(mapping(), "no file");
}

}  // namespace
}  // namespace hangtime::test
