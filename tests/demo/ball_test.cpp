#include <optional>
#include <sstream>

#include <hangtime/props/ball.hpp>

#include "off_screen.hpp"

namespace hangtime::test {
namespace {

/// The hero starts in reach of ball 0, at x = 5. Ball 1 is at 6.6, with a pocket beyond it.
struct DemoBalls : DemoOffScreen {
    static constexpr double contact = 6.6 - 2 * BallParams{}.radius;

    void shoot(const std::string& script, int frames, const std::string& actions = "") {
        ASSERT_EQ(run({"--room", "ball", "--preset", "default", "--input",
                       scratch.write("run.input", script), "--actions",
                       scratch.write("run.actions", actions), "--frames", std::to_string(frames),
                       "--size", "1000x480", "--log", "--screenshot", scratch / "shot.png",
                       "--record", scratch / "run.replay"}),
                  0)
            << err;
    }

    /// Of the last such line of the log.
    std::optional<double> logged_x(const std::string& event) const {
        const std::size_t at = out.rfind(event + ' ');
        if (at == std::string::npos) return std::nullopt;
        std::istringstream line{out.substr(at + event.size())};
        double tick = 0;
        double x = 0;
        line >> tick >> x;
        return x;
    }

    /// The mean column of the pixels of that colour, between those two.
    double middle_of(std::uint32_t color, std::size_t from_column, std::size_t to_column) const {
        double sum = 0;
        int count = 0;
        const Screenshot shot{scratch / "shot.png"};
        for (const auto& row : shot.rows) {
            for (std::size_t x = from_column; x < to_column; ++x) {
                if (row[x] != color) continue;
                sum += static_cast<double>(x);
                ++count;
            }
        }
        EXPECT_GT(count, 0);
        return sum / count;
    }
};

TEST_F(DemoBalls, ALowStrikeDrawsBackAndAHighOneFollowsThrough) {
    shoot("5 down\n10 down attack\n", 200);
    EXPECT_LT(logged_x("ball0_rest").value(), contact - 2);
    shoot("5\n10 attack\n", 200);
    EXPECT_NEAR(logged_x("ball0_rest").value(), contact, 0.3);
    shoot("5 up\n10 up attack\n", 200);
    EXPECT_GT(logged_x("ball0_rest").value(), contact + 2);
}

TEST_F(DemoBalls, TheBallStopsOnTheMarkThatWasDrawn) {
    constexpr std::uint32_t mark = 0xd9542b;
    constexpr std::uint32_t ivory = 0xfffff8;
    // Left out: the hero and the sign, which have the mark's colour too, and the next white ball.
    constexpr std::size_t from = 270;
    constexpr std::size_t to = 420;
    shoot("100 up\n", 60);
    const double marked = middle_of(mark, from, to);
    shoot("60 up\n10 up attack\n", 260);
    EXPECT_NEAR(middle_of(ivory, from, to), marked, 1.5);
}

TEST_F(DemoBalls, AShotThatFallsShortIsMarked) {
    constexpr std::uint32_t warning = 0xd62956;
    shoot("", 10);
    EXPECT_EQ(Screenshot{scratch / "shot.png"}.count(warning), 0);
    shoot("", 10, "1 prop_set strike_speed 1");
    EXPECT_GT(Screenshot{scratch / "shot.png"}.count(warning), 30);
}

TEST_F(DemoBalls, APottedBallComesBackToItsSpot) {
    shoot("5 down\n10 down attack\n", 240);
    EXPECT_TRUE(logged_x("ball1_lost"));
    EXPECT_EQ(logged_x("ball1_back"), 6.6);
}

TEST_F(DemoBalls, ARewoundShotGoesAsIfTheSliderHadAlwaysBeenThere) {
    const std::string script = "5 down\n10 down attack\n";
    shoot(script, 200, "1 prop_set strike_spin 0.8");
    const double softer = logged_x("ball0_rest").value();
    shoot(script, 260, "60 seek 2\n61 prop_set strike_spin 0.8\n62 seek 2\n63 resume");
    EXPECT_EQ(logged_x("ball0_rest"), softer);
    shoot(script, 200);
    EXPECT_LT(logged_x("ball0_rest").value(), softer - 1);
}

TEST_F(DemoBalls, ASliderRefusesWhatIsOutOfRange) {
    shoot("", 2, "1 prop_set radius -1");
    EXPECT_THAT(err, testing::HasSubstr("radius"));
}

}  // namespace
}  // namespace hangtime::test
