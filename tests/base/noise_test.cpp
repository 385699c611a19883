#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>

namespace hangtime {
namespace {

TEST(Noise, FillsItsRangeWithoutLeavingItAndAveragesZero) {
    Random random;
    Vec2 peak;
    Vec2 sum;
    for (std::uint32_t i = 0; i < 200'000; ++i) {
        const Vec2 at{random.real(-1e4, 1e4), random.real(-1e4, 1e4)};
        const Vec2 both{noise(at.x, i % 5), noise(at, i % 5)};
        peak = {std::max(peak.x, std::abs(both.x)), std::max(peak.y, std::abs(both.y))};
        sum += both;
    }
    EXPECT_TRUE(peak.x > 0.95 && peak.x <= 1) << peak.x;
    EXPECT_TRUE(peak.y > 0.7 && peak.y <= 1) << peak.y;
    EXPECT_LT(length(sum / 200'000), 0.01);
}

TEST(Noise, HasNoStepOrKinkBetweenCells) {
    const double h = 1e-4;
    for (const double x : {-7.0, -1.0, 0.0, 1.0, 2.5, 4294967296.0}) {
        EXPECT_NEAR(noise(x - h) + noise(x + h), 2 * noise(x), 1e-6) << x;
        EXPECT_NEAR(noise({x - h, 0.3}) + noise({x + h, 0.3}), 2 * noise({x, 0.3}), 1e-6) << x;
        EXPECT_NEAR(noise({0.3, x - h}) + noise({0.3, x + h}), 2 * noise({0.3, x}), 1e-6) << x;
    }
}

TEST(Noise, NeitherOtherSeedsNorDistantCellsAreRelated) {
    for (std::uint32_t step = 1; step <= 16; ++step) {
        double power = 0;
        double across_seeds = 0;
        double across_cells = 0;
        for (int cell = 0; cell < 10'000; ++cell) {
            const double x = cell + 0.4;
            power += noise(x) * noise(x);
            across_seeds += noise(x) * noise(x, step);
            across_cells += noise(x) * noise(x + 1 + step);
        }
        EXPECT_NEAR(across_seeds / power, 0, 0.05) << step;
        EXPECT_NEAR(across_cells / power, 0, 0.05) << step;
    }
}

TEST(Noise, IsZeroAtWholeNumbersAndForBadCoordinates) {
    for (const double x : {-3.0, 0.0, 12.0, 1e300, -HUGE_VAL, std::nan("")}) {
        EXPECT_EQ(noise(x), 0);
        EXPECT_EQ(noise({x, 2}), 0);
    }
}

}  // namespace
}  // namespace hangtime
