#include <cmath>
#include <string_view>

#include <gtest/gtest.h>

#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

void expect_real(std::string_view text, double expected, std::string_view rest = "") {
    double value = 7;
    const auto [stop, error] = detail::read_real(text, value);
    EXPECT_EQ(error, std::errc{}) << text;
    EXPECT_EQ(value, expected) << text;
    EXPECT_EQ(std::signbit(value), std::signbit(expected)) << text;
    EXPECT_EQ(text.substr(static_cast<std::size_t>(stop - text.data())), rest) << text;
}

TEST(ReadReal, GivesTheCompilersValueAndStopsWhereTheNumberDoes) {
    expect_real("0.1", 0.1);
    expect_real("-.5e+2x", -50, "x");
    expect_real("1.7976931348623157e308", 1.7976931348623157e308);
    expect_real("5e-324", 5e-324);
    expect_real("-0", -0.0);
    expect_real("2.e-", 2, "e-");
    expect_real("0x10", 0, "x10");
    expect_real("-Infinity", -HUGE_VAL);
}

TEST(ReadReal, RefusesWhatIsNoNumberOrDoesNotFit) {
    double value = 7;
    for (const char* text : {"", ".", "-", "+1", " 1", "e5"})
        EXPECT_EQ(detail::read_real(text, value).ec, std::errc::invalid_argument) << text;
    for (const char* text : {"1e309", "1e-400", "1e99999999999999999999999"})
        EXPECT_EQ(detail::read_real(text, value).ec, std::errc::result_out_of_range) << text;
    EXPECT_EQ(value, 7);
}

}  // namespace
}  // namespace hangtime
