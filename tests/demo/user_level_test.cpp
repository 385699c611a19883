#include "maps.hpp"
#include "off_screen.hpp"

namespace hangtime::test {
namespace {

struct DemoUserLevel : DemoOffScreen {
    /// The view is 432 x 448 pixels and 17 tiles wide, so tiles do not begin on whole pixels.
    static constexpr double tile = 432.0 / 17;
    static constexpr std::uint32_t rock = 0x333c5a;

    DemoUserLevel() { write_tileset(scratch); }

    /// The hero is out of the way on the left, and the view has (0.5, 0.5) at its bottom left.
    Screenshot look(const std::string& layers, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--screenshot", "shot.png"});
        // By then the notice has gone.
        play("", 130, arguments,
             tmx_map(layers + tmx_layer("name='Collision'", 1, 40, 3), tmx_object("spawn", 2, 3)));
        return Screenshot{scratch / "shot.png"};
    }

    static std::uint32_t at(const Screenshot& shot, double x, double y) {
        return shot.rows.at(static_cast<std::size_t>(448 - (y - 0.5) * tile))
            .at(static_cast<std::size_t>((x - 0.5) * tile));
    }
};

TEST_F(DemoUserLevel, TilesMeetWithNoSeamAndTakeNothingFromTheirNeighboursInTheImage) {
    const Screenshot shot = look(tmx_layer("name='Background'", 2, 40, 20));
    EXPECT_THAT(err, testing::Not(testing::HasSubstr("warning")));
    for (std::size_t y = 0; y < 200; ++y)
        ASSERT_EQ(std::ranges::count(shot.rows[y], green), 432) << y;
    for (std::size_t y = 400; y < 448; ++y)
        ASSERT_EQ(std::ranges::count(shot.rows[y], red), 432) << y;
}

TEST_F(DemoUserLevel, AFlippedTileIsTurnedAndItsTransparentColourLeftOut) {
    constexpr std::uint32_t horizontal = 1U << 31;
    constexpr std::uint32_t vertical = 1U << 30;
    const Screenshot shot = look(tmx_layer("name='Background'", 3 | horizontal | vertical, 40, 20));
    EXPECT_EQ(at(shot, 10.75, 12.25), blue);
    EXPECT_EQ(at(shot, 10.25, 12.25), 0U);
    EXPECT_EQ(at(shot, 10.75, 12.75), 0U);
    EXPECT_EQ(shot.count(magenta), 0);
}

TEST_F(DemoUserLevel, ALayerHasItsOpacityAndParallax) {
    // The middle of the view is at x = 9, so this layer is drawn from x = 4.5 to 12.5.
    const Screenshot shot =
        look(tmx_layer("name='Background' opacity='0.2' parallaxx='0.5'", 2, 8, 20));
    EXPECT_EQ(at(shot, 4.4, 12), 0U);
    EXPECT_EQ(at(shot, 4.6, 12), 0x003300U);
    EXPECT_EQ(at(shot, 12.4, 12), 0x003300U);
    EXPECT_EQ(at(shot, 12.6, 12), 0U);
}

TEST_F(DemoUserLevel, CollisionTintsTheSolidTilesAlone) {
    const Screenshot shot = look(tmx_layer("name='Background'", 2, 40, 20), {"--collision"});
    EXPECT_EQ(at(shot, 10.5, 12.5), green);
    // 45% of 0x3f8fd6 over red.
    EXPECT_NEAR(at(shot, 10.5, 1.5) & 255, 0.45 * 0xd6, 1.5);
}

TEST_F(DemoUserLevel, WithNoImageTheCollisionIsDrawnAndTheCauseIsGiven) {
    std::string png = scratch.read("tiles.png");
    const auto warning_for = [&](const std::string& image) {
        scratch.write("tiles.png", image);
        play("", 1, {}, tmx_floor());
        return err;
    };
    EXPECT_THAT(warning_for(png.substr(0, png.size() / 2)), testing::HasSubstr("cut off"));
    EXPECT_THAT(warning_for("text"), testing::HasSubstr("not a PNG"));
    // The width and the height, with the high byte first.
    png.replace(16, 8, {0, 0, 0x50, 0, 0, 0, 0, 1});
    EXPECT_THAT(warning_for(png), testing::HasSubstr("20480 x 1 pixels"));
    png.replace(16, 8, {0, 0, 0x40, 0, 0, 0, 0x30, 0});
    EXPECT_THAT(warning_for(png), testing::HasSubstr("has room for"));

    std::filesystem::remove(scratch / "tiles.png");
    play("", 1, {"--screenshot", "shot.png"}, tmx_floor());
    EXPECT_THAT(err, testing::HasSubstr("tiles.png: this image is not drawn"));
    EXPECT_GT(Screenshot{scratch / "shot.png"}.count(rock), 2000);
}

TEST_F(DemoUserLevel, ItsPickupsCheckpointsAndSpringsWork) {
    const std::string height = "<properties><property name='height' value='2'/></properties>";
    play("150 right\n", 220, {},
         tmx_floor(tmx_object("pickup", 4, 3) + tmx_object("checkpoint", 6, 3) +
                   tmx_object("spring", 8, 3, 1, 1, height) + tmx_object("hazard", 20, 3, 1, 9)));
    EXPECT_THAT(out, testing::ContainsRegex("pickup .*checkpoint .*spring .*die "));
    EXPECT_THAT(last_logged(out, "respawn"), testing::ElementsAre(testing::_, 6.5, 3));
}

TEST_F(DemoUserLevel, ACameraRoomHoldsTheView) {
    // It is as wide as the view, so the floor begins 3 tiles from the left.
    play("", 130, {"--screenshot", "shot.png"},
         tmx_floor(tmx_object("camera_room", -3, 0, 17, 20), 5));
    const std::vector<std::uint32_t> row = Screenshot{scratch / "shot.png"}.rows.at(440);
    EXPECT_NEAR(static_cast<double>(std::ranges::find(row, red) - row.begin()), 3 * tile, 1.5);
}

TEST_F(DemoUserLevel, OptionsPickTheLevelAndTheMappingByRelativePaths) {
    scratch.write("game.ldtk", ldtk_project());
    scratch.write("mine.toml", "spawn = [0.5, 3]\n");
    ASSERT_EQ(run({"game.ldtk", "--level", "High", "--mapping", "mine.toml", "--frames", "40",
                   "--size", "800x480", "--log"}),
              0)
        << err;
    EXPECT_THAT(last_logged(out, "land"), testing::ElementsAre(testing::_, 0.5, 2));
    EXPECT_EQ(run({"game.ldtk", "--level", "Middle", "--frames", "1"}), 2);
    EXPECT_THAT(err, testing::HasSubstr("Middle"));
}

}  // namespace
}  // namespace hangtime::test
