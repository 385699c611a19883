#include <cmath>

#include <gtest/gtest.h>

#include <hangtime/base/math.hpp>

namespace hangtime {
namespace {

TEST(Math, SineAndCosineAgreeWithThePlatform) {
    for (int i = -20000; i <= 20000; ++i) {
        const double angle = i * 0.0371;
        ASSERT_NEAR(math::sin(angle), std::sin(angle), 1e-15) << angle;
        ASSERT_NEAR(math::cos(angle), std::cos(angle), 1e-15) << angle;
    }
}

TEST(Math, ExpAndLogAgreeWithThePlatform) {
    for (int i = -6900; i <= 6900; ++i) {
        const double x = i * 0.1003;
        ASSERT_NEAR(math::exp(x) / std::exp(x), 1, 1e-15) << x;
        ASSERT_NEAR(math::log(std::exp(x)), x, 1e-15 * (1 + std::abs(x))) << x;
    }
}

TEST(Math, ArctangentAgreesWithThePlatformInEveryQuadrant) {
    for (int x = -40; x <= 40; ++x) {
        for (int y = -40; y <= 40; ++y) ASSERT_NEAR(math::atan2(y, x), std::atan2(y, x), 2e-15);
    }
}

TEST(Math, TheEasyValuesAreExact) {
    EXPECT_EQ(math::sin(0), 0);
    EXPECT_EQ(math::cos(0), 1);
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::exp(-701), 0);
    EXPECT_EQ(math::log(1), 0);
    EXPECT_EQ(math::pow(0.3, 2), 0.3 * 0.3);
    EXPECT_EQ(math::pow(0, 1.5), 0);
    EXPECT_NEAR(math::pow(2, 0.5), std::sqrt(2), 1e-15);
}

}  // namespace
}  // namespace hangtime
