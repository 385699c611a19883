#include <array>
#include <climits>
#include <type_traits>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<Random> && std::is_aggregate_v<Random>);

TEST(Random, GivesThePublishedSplitMix64Sequence) {
    Random random{1234567};
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
    Random copy = random;
    EXPECT_EQ(random.next(), 9817491932198370423U);
    EXPECT_EQ(copy.next(), 9817491932198370423U);
}

TEST(Random, IntegersCoverTheirRangeEvenly) {
    Random random{1};
    std::array<int, 6> counts{};
    for (int i = 0; i < 60'000; ++i) {
        const int place = random.integer(-2, 3) + 2;
        ++counts.at(static_cast<std::size_t>(place));
    }
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 365);  // four standard deviations
    EXPECT_EQ(random.integer(7, 7), 7);
}

TEST(Random, TheWidestRangesHaveNoBias) {
    Random random{2};
    int lowest_third = 0;
    int negative = 0;
    for (int i = 0; i < 30'000; ++i) {
        lowest_third += random.integer(INT_MIN, (1 << 30) - 1) < -(1 << 30) ? 1 : 0;
        negative += random.integer(INT_MIN, INT_MAX) < 0 ? 1 : 0;
    }
    EXPECT_NEAR(lowest_third, 10'000, 330);
    EXPECT_NEAR(negative, 15'000, 350);
}

TEST(Random, RealsAndChancesAreUniform) {
    Random random{3};
    double sum = 0;
    int hits = 0;
    for (int i = 0; i < 40'000; ++i) {
        const double real = random.real(-1, 3);
        ASSERT_TRUE(real >= -1 && real <= 3);
        ASSERT_TRUE(random.chance(1) && !random.chance(0));
        sum += real;
        hits += random.chance(0.25) ? 1 : 0;
    }
    EXPECT_NEAR(sum / 40'000, 1, 0.024);
    EXPECT_NEAR(hits, 10'000, 350);
}

}  // namespace
}  // namespace hangtime
