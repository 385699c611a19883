#include <memory>
#include <stdexcept>

#include <gmock/gmock.h>

#include <hangtime/base/result.hpp>

namespace hangtime {
namespace {

TEST(Result, HoldsAValueOrAProblem) {
    Result<std::unique_ptr<int>> good = std::make_unique<int>(4);
    ASSERT_TRUE(good);
    EXPECT_EQ(*std::move(good).value(), 4);
    const Result<int> bad = Problem{"too high"};
    EXPECT_FALSE(bad);
    EXPECT_EQ(bad.error().message, "too high");
    EXPECT_TRUE(Result<>{});
    EXPECT_FALSE(Result<>{Problem{}});
}

TEST(Result, AProblemNamesOnlyThePlacesItHas) {
    EXPECT_EQ(to_string({"too high", "a.toml", 4, "jump.height"}),
              "a.toml:4: jump.height: too high");
    EXPECT_EQ(to_string({"missing", "a.toml"}), "a.toml: missing");
    EXPECT_EQ(to_string({"odd", "", 4}), "line 4: odd");
    EXPECT_EQ(to_string({"odd"}), "odd");
}

TEST(ResultDeathTest, TakingAMissingValueAbortsWithTheReason) {
    EXPECT_DEATH(Result<int>{Problem{"100%s wrong"}}.value(), "hangtime: 100%s wrong");
    EXPECT_DEATH(Result<>{Problem{"no file"}}.value(), "hangtime: no file");
}

TEST(Assert, AHookSeesTheFailureFirstAndMayThrow) {
    const AssertHook before =
        set_assert_hook([](const Problem& problem) { throw std::logic_error{to_string(problem)}; });
    EXPECT_THAT(
        [] { detail::assert_failed("index < size", "list.hpp", 7); },
        testing::ThrowsMessage<std::logic_error>("list.hpp:7: assertion failed: index < size"));
    EXPECT_THROW(Result<>{Problem{"no file"}}.value(), std::logic_error);
    set_assert_hook(before);
}

TEST(AssertDeathTest, AFailedConditionAbortsUnlessAssertsAreOff) {
    const auto check = [](int value) { HANGTIME_ASSERT(value < 3); };
    check(2);
    EXPECT_DEBUG_DEATH(check(3), "assertion failed: value < 3");
}

}  // namespace
}  // namespace hangtime
