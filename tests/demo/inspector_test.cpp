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

/// Three maps of 40 x 20 tiles in a row. The hero is near the east edge of the first, in a 'Zorb'
/// whose id is also that of one in the second. The third has a 'Quux'.
struct DemoWorldInspector : DemoOffScreen {
    void inspect(const std::string& actions, const std::vector<std::string>& more = {}) {
        write_tileset(scratch);
        const auto map = [&](const char* name, const char* kind, int x, const std::string& spawn) {
            scratch.write(name, tmx_map(tmx_layer("name='Collision'", 1, 40, 3),
                                        tmx_object(kind, x, 3, 2, 2).insert(8, "id='7' ") + spawn));
        };
        map("west.tmx", "Zorb", 36, tmx_object("spawn", 36, 3));
        map("east.tmx", "Zorb", 1, "");
        map("far.tmx", "Quux", 20, "");
        std::vector<std::string> arguments{scratch.write("row.world", R"({"type":"world","maps":[
                {"fileName":"west.tmx","x":0,"y":0,"width":640,"height":320},
                {"fileName":"east.tmx","x":640,"y":0,"width":640,"height":320},
                {"fileName":"far.tmx","x":1280,"y":0,"width":640,"height":320}]})"),
                                           "--actions",
                                           scratch.write("do.actions", actions),
                                           "--frames",
                                           "8",
                                           "--size",
                                           "800x480",
                                           "--log",
                                           "--screenshot",
                                           "shot.png"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        ASSERT_EQ(run(arguments), 0) << err;
    }
    std::string mapping(const std::string& stem) const {
        return read_file(scratch / (stem + ".hangtime.toml"), 1000).value();
    }
};

TEST_F(DemoWorldInspector, AChoiceInTheNextRoomHoldsForTheWholeWorld) {
    inspect("2 mouse_down 42 4\n3 meaning hazard");
    EXPECT_THAT(out, HasSubstr("'Zorb' in layer 'Things' of east is hazard: "));
    EXPECT_THAT(mapping("row"), HasSubstr("Zorb = \"hazard\""));
    EXPECT_THAT(out, HasSubstr("die "));
}

TEST_F(DemoWorldInspector, OneObjectIsNotTakenForOneWithItsIdInAnotherMap) {
    inspect("2 mouse_down 42 4\n3 own_meaning hazard");
    EXPECT_THAT(out, HasSubstr("of east is hazard: "));
    EXPECT_THAT(out, Not(HasSubstr("die ")));
}

TEST_F(DemoWorldInspector, AMapWithAMappingOfItsOwnIsChangedThere) {
    scratch.write("east.hangtime.toml", "[names]\nZorb = 'ladder'\n");
    inspect("2 mouse_down 42 4\n3 meaning hazard");
    EXPECT_THAT(out, HasSubstr("of east is hazard: "));
    inspect("2 mouse_down 2 4\n3 meaning pickup", {"--level", "east"});
    EXPECT_THAT(out, HasSubstr("'Things' is pickup: "));
    EXPECT_THAT(mapping("east"), HasSubstr("pickup"));
    EXPECT_FALSE(exists(scratch / "row.hangtime.toml"));
}

TEST_F(DemoWorldInspector, DoubtsAreFoundAndMarkedInEveryRoom) {
    constexpr std::uint32_t selection = 0x7fe8e0;
    inspect("2 next_doubt\n3 meaning scenery\n4 next_doubt");
    EXPECT_THAT(out, HasSubstr("'Quux' in layer 'Things' of far is scenery, in doubt"));
    EXPECT_GT(Screenshot{scratch / "shot.png"}.count(selection), 100);
    inspect("2 next_doubt\n3 meaning scenery\n4 next_doubt");
    EXPECT_THAT(err, HasSubstr("Nothing here is doubtful"));
}

}  // namespace
}  // namespace hangtime::test
