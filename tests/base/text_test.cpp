#include <cstdlib>
#include <limits>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

TEST(Text, NumbersAreWrittenAsPeopleTypeThem) {
    EXPECT_EQ(format_number(0.1), "0.1");
    EXPECT_EQ(format_number(-3), "-3");
    EXPECT_EQ(format_number(1e6), "1000000");
    EXPECT_EQ(format_number(-0.0), "0");
    EXPECT_EQ(format_number(0.1 + 0.2), "0.30000000000000004");
}

TEST(Text, NumbersOfEverySizeReadBackExactly) {
    Random random;
    for (int i = 0; i < 5000; ++i) {
        const double value = random.real(-1, 1) * math::exp(random.real(-60, 60));
        ASSERT_EQ(std::strtod(format_number(value).c_str(), nullptr), value);
    }
    const double lowest = std::numeric_limits<double>::lowest();
    EXPECT_EQ(std::strtod(format_number(lowest).c_str(), nullptr), lowest);
}

TEST(Text, OnlyAsciiLettersAreLowered) {
    EXPECT_EQ(lower_case("@AZ[ É.Height_2"), "@az[ É.height_2");
}

TEST(Text, EachSlipIsOneEdit) {
    EXPECT_EQ(detail::edit_distance("height", "height"), 0);
    for (const char* slip : {"heigth", "hight", "heights", "weight"}) {
        EXPECT_EQ(detail::edit_distance("height", slip), 1) << slip;
    }
    EXPECT_EQ(detail::edit_distance("kitten", "sitting"), 3);
    EXPECT_EQ(detail::edit_distance("", "run"), 3);
    EXPECT_EQ(detail::edit_distance("run", ""), 3);
}

}  // namespace
}  // namespace hangtime
