// What the real program draws: terrain, the hero, and a level's own art.
#include <sstream>

#include <hangtime/config/file.hpp>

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

struct DemoHero : DemoOffScreen {
    static constexpr std::uint32_t fur = 0xf9783a;
    const std::string runway = ".P" + std::string(40, '.') + "\n" + std::string(42, '#') + "\n";

    std::vector<int> ticks_of(const std::string& event) const {
        std::vector<int> ticks;
        std::istringstream lines{out};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(event + ' '))
                ticks.push_back(std::stoi(line.substr(event.size())));
        }
        return ticks;
    }

    /// The hero's own file with one name misspelt.
    std::string hero_without(const std::string& name) const {
        std::string text =
            read_file(std::string{HANGTIME_SOURCE_DIR} + "/assets/art/hero.json", 1 << 20).value();
        for (std::size_t at = 0; (at = text.find('"' + name + '"')) != std::string::npos;)
            text[at + 1] = 'X';
        return scratch.write("hero.json", text);
    }
};

TEST_F(DemoHero, ItsStrideGoesOnFromWhereARewindLeftIt) {
    play("90 right\n", 60, {}, runway);
    const std::vector<int> straight = ticks_of("footstep");
    play("90 right\n", 85, {"--actions", scratch.write("run.actions", "50 seek 31\n52 resume\n")},
         runway);
    const std::vector<int> rewound = ticks_of("footstep");
    EXPECT_GT(rewound.size(), straight.size());
    for (const int tick : rewound) {
        if (tick <= 60) {
            EXPECT_THAT(straight, testing::Contains(tick));
        }
    }
}

TEST_F(DemoHero, ItsRagdollLiesBesideTheRespawnedHeroAndThenGoes) {
    const auto fur_after = [&](int frames) {
        play("16 right\n", frames, {"--no-effects", "--screenshot", "shot.png"},
             ".P.^^^.......\n#############\n");
        EXPECT_EQ(ticks_of("respawn").size(), 1U);
        return Screenshot{scratch / "shot.png"}.count(fur);
    };
    const int alone = fur_after(170);
    EXPECT_GT(alone, 30);
    EXPECT_GT(fur_after(85), alone * 3 / 2);
}

TEST_F(DemoHero, AFilmstripShowsAClipAndAWrongNameListsThem) {
    ASSERT_EQ(run({"--filmstrip", "run.png", "--clip", "run"}), 0) << err;
    EXPECT_GT(Screenshot{scratch / "run.png"}.count(fur), 5000);
    EXPECT_EQ(run({"--filmstrip", "fly.png", "--clip", "fly"}), 2);
    EXPECT_THAT(err, testing::HasSubstr("no clip named fly; it has idle, walk, run"));
}

TEST_F(DemoHero, AMissingOrDamagedFileIsNamedWithTheCause) {
    const auto refusal = [&](const std::string& file) {
        EXPECT_EQ(run({"--hero", file, "--frames", "1"}), 2);
        EXPECT_THAT(err, testing::HasSubstr(file));
        EXPECT_THAT(err, testing::HasSubstr("cannot load the hero"));
        return err;
    };
    refusal("absent.json");
    refusal(scratch.write("cut.json", R"({"version": "5.5", "armature": [)"));
    for (const std::string name : {"chest", "dash", "slash_end"})
        EXPECT_THAT(refusal(hero_without(name)), testing::HasSubstr(name));
}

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
    for (std::size_t y = 40; y < 240; ++y)  // below the stopwatch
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
