#include <cmath>
#include <numbers>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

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
