// Menus, sound and lessons, in the real program.
#include <cmath>
#include <cstring>
#include <numbers>
#include <sstream>

#include <hangtime/io/script_file.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Works the real program by SDL's key events and by its virtual gamepad.
struct DemoMenus : DemoOffScreen {
    /// Takes an action every `apart` frames, and runs on for as long again. "" only waits.
    void take(const std::vector<std::string>& actions, std::vector<std::string> arguments = {},
              int apart = 3) {
        std::string script;
        int frame = apart;
        for (const std::string& action : actions) {
            if (!action.empty()) script += std::to_string(frame) + ' ' + action + '\n';
            frame += apart;
        }
        arguments.insert(arguments.end(), {"--actions", scratch.write("menu.actions", script),
                                           "--frames", std::to_string(frame), "--user-folder", ".",
                                           "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    /// Each screen and focus that the log shows.
    std::vector<std::string> visited() const {
        std::vector<std::string> places;
        std::istringstream lines{out};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("menu ")) places.push_back(line.substr(5));
        }
        return places;
    }

    bool jumps_by(const std::string& action) {
        take({action}, {"--room", "playground"});
        return !last_logged(out, "jump").empty();
    }
};

TEST_F(DemoMenus, TheKeyboardLeadsFromTheTitleIntoALevelAndEscapePauses) {
    take({"key down", "key return", "key right", "key return", "", "key escape", "key escape"}, {},
         25);
    EXPECT_THAT(
        visited(),
        ElementsAre("title: Play", "title: Levels", "levels: Stop and Go, No time yet",
                    "levels: Hop or Leap, No time yet", "closed", "pause: Resume", "closed"));
    EXPECT_FALSE(exists(scratch / "settings.toml"));
}

TEST_F(DemoMenus, APadReachesALessonAndItsPressesNeverReachTheHero) {
    take({"pad start", "pad a", "pad start", "pad down", "pad down", "pad a", "pad down",
          "pad down", "pad a", "", "pad start", "pad b"},
         {"--room", "playground"}, 25);
    EXPECT_THAT(visited(), testing::IsSupersetOf(
                               {"pause: Levels", "levels: Playground", "levels: Side by side"}));
    EXPECT_EQ(visited().back(), "closed");
    EXPECT_THAT(last_logged(out, "jump"), testing::IsEmpty());
}

TEST_F(DemoMenus, TheLevelsForTwoLeaveOutTheRoomsForOne) {
    take({"menu levels", "key right", "key right"}, {"--room", "things", "--players", "2"});
    EXPECT_THAT(visited(), ElementsAre("levels: Things", "levels: Terrain", "levels: Gym"));
}

TEST_F(DemoMenus, ABannerInANarrowWindowHidesNoneOfTheScoreboard) {
    const auto shoot = [&](const std::string& name, const std::string& action) {
        take({action}, {"--room", "4-hills-and-ferries", "--screenshot", name});
        return Screenshot{scratch / name};
    };
    constexpr std::uint32_t ink = 0x21263c;
    const Screenshot plain = shoot("plain.png", "");
    const Screenshot paused = shoot("paused.png", "pause");
    EXPECT_GT(paused.count(ink, 110), plain.count(ink, 110) + 2000);
    EXPECT_EQ(paused.count(ink, 58), plain.count(ink, 58));
}

TEST_F(DemoMenus, ThePauseMenuHoldsTheGameStill) {
    take({"key escape", "", "", "", "key escape", "key space"}, {"--room", "playground"}, 10);
    // 60 frames, less the 40 that were paused.
    EXPECT_NEAR(last_logged(out, "jump").at(0), 20, 1);
}

TEST_F(DemoMenus, AGoalBringsACardThatLeadsOnAndTheTimeIsKept) {
    const std::string route = HANGTIME_SOURCE_DIR "/assets/routes/1-stop-and-go.input";
    const auto ticks = static_cast<int>(to_inputs(load_script(route, 60).value()).size());
    std::vector<std::string> actions(static_cast<std::size_t>(ticks / 60 + 3));
    actions.emplace_back("key return");
    take(actions, {"--room", "1-stop-and-go", "--input", route}, 60);
    EXPECT_THAT(visited(), ElementsAre("results: Next level", "closed"));
    const double seconds = last_logged(out, "goal").at(0) / 60;

    take({"key down", "key return"});
    EXPECT_EQ(visited().at(0), "title: Continue");
    const std::string card = visited().at(2);
    EXPECT_NEAR(std::stod(card.substr(card.rfind(':') + 1)), seconds, 0.0051) << card;
}

TEST_F(DemoMenus, TheLastLevelLeadsToTheEndingAndThenToTheTitle) {
    take({"menu results", "pad a", "pad b"}, {"--room", "8-hangtime"}, 25);
    EXPECT_THAT(visited(),
                ElementsAre("results: Finish", "ending: Levels and lessons", "title: Play"));
}

TEST_F(DemoMenus, SlidersAreSavedWithAVersionAndComeBack) {
    take({"menu settings", "key left", "key left", "pad down", "pad left"});
    EXPECT_THAT(scratch.read("settings.toml"), HasSubstr("version = 1"));
    take({"menu settings", "key down"});
    EXPECT_THAT(visited(), ElementsAre("title: Play", "settings: Volume, 0.7",
                                       "settings: Screen shake, 0.95"));
}

TEST_F(DemoMenus, ReboundControlsLastUntilTheyAreReset) {
    // F1 is refused. R would restart, were it not bound. X swaps with the strike's.
    take({"menu controls", "key down", "key down", "key down", "key down", "key return", "key f1",
          "key r", "key left", "pad a", "pad x"});
    EXPECT_TRUE(jumps_by("key r"));
    EXPECT_TRUE(jumps_by("pad x"));
    EXPECT_FALSE(jumps_by("key space"));
    take({"pad a"}, {"--room", "playground"}, 20);
    EXPECT_THAT(out, AllOf(HasSubstr("\nstrike "), Not(HasSubstr("\njump "))));

    take({"menu controls", "pad up", "pad a"});
    EXPECT_EQ(visited().back(), "controls: Reset controls");
    EXPECT_TRUE(jumps_by("key space"));
    EXPECT_FALSE(jumps_by("pad x"));
}

TEST_F(DemoMenus, SettingsThatCannotBeReadAreSetAsideWhole) {
    int number = 0;
    for (const std::string text :
         {"[sound\nvolume = 0.5\n", "version = 2\n[sound]\nvolume = 0.5\n", "sound.volume = 7\n",
          "controls.jump.key = 'escape'\n", "controls.jump.key = 'x'\n"}) {
        const std::string aside = "settings-" + std::to_string(++number) + ".damaged";
        scratch.write("settings.toml", text);
        take({"menu settings", "key right"});
        EXPECT_THAT(err, AllOf(HasSubstr("settings.toml"), HasSubstr("set aside as " + aside)));
        EXPECT_EQ(scratch.read(aside), text);
        EXPECT_THAT(scratch.read("settings.toml"), HasSubstr("0.85"));
    }
}

TEST_F(DemoMenus, APadRumblesOnLandingByThePlayersScale) {
    const auto felt = [&](const std::string& scale) {
        scratch.write("settings.toml", "accessibility.rumble = " + scale);
        take({"pad a"}, {"--room", "playground"}, 50);
        const std::vector<double> rumble = last_logged(out, "rumble");
        return rumble.empty() ? 0 : rumble[1];
    };
    const double full = felt("1");
    EXPECT_GT(full, 0);
    EXPECT_NEAR(felt("0.5"), full / 2, 1e-4);
    EXPECT_EQ(felt("0"), 0);
}

/// Listens through SDL's `disk` driver, which writes what a sound card would get.
struct DemoSound : DemoMenus {
    using Samples = std::vector<float>;

    /// Each stretch of sound between silences.
    std::vector<Samples> hear(const std::vector<std::string>& actions,
                              std::vector<std::string> arguments, int apart) {
        environment = {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=heard.raw"};
        arguments.emplace_back("--sound");
        take(actions, arguments, apart);
        const std::string bytes = scratch.read("heard.raw");
        EXPECT_THAT(bytes, Not(testing::IsEmpty()));
        Samples all(bytes.size() / sizeof(float));
        std::memcpy(all.data(), bytes.data(), all.size() * sizeof(float));
        std::vector<Samples> sounds;
        int quiet = 100;
        for (const float sample : all) {
            if (sample != 0 && quiet >= 100) sounds.emplace_back();
            quiet = sample == 0 ? quiet + 1 : 0;
            if (sample != 0) sounds.back().push_back(sample);
        }
        return sounds;
    }
};

TEST_F(DemoSound, ASoundComesAtASlightlyDifferentPitchEachTime) {
    std::vector<double> pitches;
    for (const Samples& blip : hear(std::vector<std::string>(5, "key down"), {}, 14)) {
        int crossings = 0;
        for (std::size_t i = 1; i < blip.size(); ++i)
            crossings += blip[i - 1] * blip[i] < 0 ? 1 : 0;
        pitches.push_back(crossings / 2.0 * 44100 / static_cast<double>(blip.size()));
    }
    // The blip sweeps from 660 to 700 Hz, and varies by 4%. Counting is good to 10 Hz.
    ASSERT_THAT(pitches, AllOf(testing::SizeIs(5), testing::Each(testing::DoubleNear(680, 38))));
    const auto [lowest, highest] = std::minmax_element(pitches.begin(), pitches.end());
    EXPECT_GT(*highest - *lowest, 10);
}

TEST_F(DemoSound, PlayIsHeardWithoutClippingAndARewindIsSilent) {
    scratch.write("settings.toml", "sound.volume = 1\n");
    const auto sounds =
        hear({"key space", "seek 1", "loop", "set jump.height 2"}, {"--room", "playground"}, 45);
    ASSERT_THAT(sounds, testing::SizeIs(2)) << "one jump and one landing";
    for (const Samples& sound : sounds) {
        EXPECT_THAT(sound, testing::Each(testing::FloatNear(0, 0.9F)));
        EXPECT_GT(*std::max_element(sound.begin(), sound.end()), 0.05);
    }
}

TEST_F(DemoSound, AtNoVolumeNothingIsHeard) {
    scratch.write("settings.toml", "sound.volume = 0\n");
    EXPECT_THAT(hear({"key down"}, {}, 14), testing::IsEmpty());
}

TEST_F(DemoSound, WithNoDeviceItPlaysOnWithoutAWord) {
    environment = {"SDL_AUDIODRIVER=none"};
    take({"key space"}, {"--room", "playground", "--sound"});
    EXPECT_THAT(last_logged(out, "jump"), Not(testing::IsEmpty()));
    EXPECT_EQ(err, "");
}

struct DemoLessons : DemoOffScreen {
    void show(const std::string& lesson, int frames, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--lesson", lesson, "--preset", "default", "--frames",
                                           std::to_string(frames), "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    void expect_logged(const std::string& word, const std::vector<double>& numbers) const {
        EXPECT_THAT(last_logged(out, word), testing::Pointwise(testing::DoubleNear(1e-3), numbers))
            << word;
    }

    enum Figure : std::uint8_t { place_x, place_y, jump_count, greatest_height };
    double of(const std::string& fox, Figure figure) const {
        return last_logged(out, fox).at(figure);
    }
};

TEST_F(DemoLessons, TheTrapsVaryWithTheFrameRateAndTheExactFormsDoNot) {
    show("traps", 1);
    expect_logged("euler_apex", {2.75, 2.875, 2.948});
    expect_logged("exact_apex", {3, 3, 3});
    const double frames = std::log(0.1) / std::log(0.9);
    expect_logged("lerp_seconds", {frames / 30, frames / 60, frames / 144});
    expect_logged("follow_seconds", {0.364, 0.364, 0.364});
}

TEST_F(DemoLessons, TheEasingCurvesMove) {
    show("easing", 60);
    expect_logged("ease_linear", {0.25, 0.25});
    expect_logged("ease_sine_out", {0.25, std::sin(std::numbers::pi / 8)});
    show("easing", 120);
    expect_logged("ease_cubic_in", {0.75, 0.75 * 0.75 * 0.75});
    EXPECT_THAT(out, testing::HasSubstr("ease_bounce_in_out"));
}

TEST_F(DemoLessons, OnlyTheTunedFoxMakesTheLateJump) {
    // The pit is from 12 to 16, and 2 deep in ground that is 3 high.
    show("compare", 200);
    EXPECT_EQ(of("raw", jump_count), 0);
    EXPECT_EQ(of("raw", place_y), 1);
    EXPECT_EQ(of("tuned", place_y), 3);
    EXPECT_GT(of("tuned", place_x), 16);

    show("compare", 200, {"--set", "jump.coyote_time=0"});
    EXPECT_EQ(of("tuned", place_y), 1);
}

TEST_F(DemoLessons, OnlyTheTunedFoxKeepsAnEarlyPressAndCutsATappedJump) {
    show("compare", 390);
    EXPECT_EQ(of("raw", jump_count), 1);
    EXPECT_EQ(of("tuned", jump_count), 2);
    show("compare", 520);
    EXPECT_NEAR(of("raw", greatest_height), 3, 1e-3);
    EXPECT_LT(of("tuned", greatest_height), 1.75);
}

TEST_F(DemoLessons, ACardTooNarrowForItsCaptionWritesNothingOverItsName) {
    const auto name_at = [&](const std::string& size) {
        EXPECT_EQ(run({"--lesson", "compare", "--frames", "2", "--size", size, "--screenshot",
                       "cards.png"}),
                  0)
            << err;
        const Screenshot shot{scratch / "cards.png"};
        std::vector<std::uint32_t> pixels;
        for (std::size_t y = 72; y < 96; ++y)
            pixels.insert(pixels.end(), shot.rows.at(y).begin() + 12, shot.rows.at(y).begin() + 70);
        return pixels;
    };
    // In the narrower window the cards are one above the other, and so have room.
    EXPECT_TRUE(name_at("900x480") == name_at("800x480"));
}

TEST_F(DemoLessons, ThePlayerTakesOverBothFoxes) {
    // From 8.5, for 0.5 s at 8 tiles/s. Gathering speed costs the tuned one 0.4 tiles.
    show("compare", 90, {"--input", scratch.write("left.input", "60\n30 left\n")});
    expect_logged("raw", {4.5, 3, 0, 0});
    expect_logged("tuned", {4.9, 3, 0, 0});
}

TEST_F(DemoLessons, EveryTabDrawsAndEveryKindOfWorkIsTimed) {
    std::string actions = "1 costs\n30 costs\n";
    for (int tab = 1; tab <= 7; ++tab) actions += std::to_string(3 * tab) + " next_tab\n";
    ASSERT_EQ(run({"--room", "ball", "--frames", "30", "--actions",
                   scratch.write("tabs.actions", actions)}),
              0)
        << err;
    const auto before = last_logged(out.substr(0, out.find('\n') + 1), "costs");
    const auto after = last_logged(out, "costs");
    ASSERT_EQ(after.size(), 7U);
    for (std::size_t work = 1; work <= 5; ++work) EXPECT_GT(after[work], before.at(work)) << work;
}

}  // namespace
}  // namespace hangtime::test
