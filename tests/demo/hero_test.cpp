#include <sstream>

#include <hangtime/config/file.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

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

TEST_F(DemoHero, TheMovesRoomShowsEachState) {
    ASSERT_EQ(
        run({"--room", "moves", "--preset", "default", "--frames", "1300", "--size", "800x480",
             "--log", "--input", std::string{HANGTIME_SOURCE_DIR} + "/assets/moves.input"}),
        0);
    for (const std::string state : {"move", "jump", "fall", "crouch", "ladder", "wall_slide",
                                    "climb", "hang", "dash", "hurt", "attack", "attack_back"})
        EXPECT_FALSE(ticks_of(state + "_pose").empty()) << state;
}

TEST_F(DemoHero, StepsKeepOneBeatAtEveryGaitAndThroughAStrike) {
    // Walk and run both have two steps in 0.4 s, and twice the top speed doubles the pace.
    for (const auto& [speed, beat] : {std::pair{"1.5", 12}, {"5", 12}, {"8", 12}, {"16", 6}}) {
        play("25 right\n1 right attack\n50 right\n", 70,
             {"--set", std::string{"run.max_speed="} + speed}, runway);
        const std::vector<int> steps = ticks_of("footstep");
        ASSERT_GE(steps.size(), 5U) << speed;
        EXPECT_NEAR(steps[4] - steps[1], 3 * beat, 1) << speed;
        EXPECT_EQ(ticks_of("attack_pose"), std::vector{26}) << speed;
    }
}

TEST_F(DemoHero, TheClipsHitFrameIsTheStrikesFirstActiveTickWhateverTheWindUp) {
    for (const auto& [seconds, ticks] : {std::pair{"0", 0}, {"0.05", 3}, {"0.4", 24}}) {
        play("1 attack\n", 30, {"--set", std::string{"strike.wind_up="} + seconds});
        EXPECT_EQ(ticks_of("slash"), std::vector{1 + ticks}) << seconds;
    }
}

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

}  // namespace
}  // namespace hangtime::test
