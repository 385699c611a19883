#include "maps.hpp"
#include "off_screen.hpp"

namespace hangtime::test {
namespace {

struct DemoLook : DemoOffScreen {
    Screenshot picture_of(const std::string& level, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--screenshot", "shot.png"});
        play("", 1, arguments, level);
        return Screenshot{scratch / "shot.png"};
    }

    /// How many more pixels of spike the upper half of the spikes has than the lower.
    int top_heaviness(const std::string& level) {
        std::vector<int> widths;
        for (const auto& row : picture_of(level).rows) {
            if (const auto width = std::ranges::count(row, 0xd62956U); width > 0)
                widths.push_back(static_cast<int>(width));
        }
        int excess = 0;
        for (std::size_t row = 0; row < widths.size() / 2; ++row)
            excess += widths[row] - widths[widths.size() - 1 - row];
        return excess;
    }
};

TEST_F(DemoLook, SpikesStandOnAFloorAndHangFromACeiling) {
    EXPECT_LT(top_heaviness(".P.......^^.........\n####################\n"), -50);
    EXPECT_GT(top_heaviness(".........##.........\n.........^^.........\n"
                            ".P..................\n####################\n"),
              50);
}

TEST_F(DemoLook, AnObjectIsOutlinedOnlyWithTheCollision) {
    constexpr std::uint32_t outline = 0x9b5fc7;
    write_tileset(scratch);
    const std::string level = tmx_floor(tmx_object("wardrobe", 9, 4, 4, 4));
    EXPECT_EQ(picture_of(level).count(outline), 0);
    EXPECT_GT(picture_of(level, {"--collision"}).count(outline), 50);
}

TEST_F(DemoLook, AFallThroughStackedCameraRoomsStaysInView) {
    write_tileset(scratch);
    std::string objects = tmx_object("spawn", 10, 58);
    for (int room = 0; room < 5; ++room) objects += tmx_object("camera_room", 0, 12 * room, 20, 12);
    scratch.write("shaft.tmx", tmx_map(tmx_layer("name='Collision'", 1, 40, 1), objects));
    // The view is 13 tiles high, and each frame is a tenth of a second into a change of room.
    for (const char* frames : {"50", "86"}) {
        ASSERT_EQ(run({"shaft.tmx", "--preset", "default", "--frames", frames, "--size", "1000x480",
                       "--screenshot", "shot.png"}),
                  0)
            << err;
        EXPECT_GT(hero_pixels("shot.png", 1000, 480), 50) << frames;
    }
}

TEST_F(DemoLook, TimingLeavesOutTheFirstFrame) {
    play("", 5, {"--time-frames"});
    EXPECT_THAT(out, testing::ContainsRegex("4 frames: median [0-9.]+ ms"));
}

}  // namespace
}  // namespace hangtime::test
