#include <type_traits>

#include <gmock/gmock.h>

#include <hangtime/base/containers.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<FixedList<double, 4>>);

TEST(FixedList, KeepsOrderAndRefusesItemsWhenFull) {
    FixedList<int, 2> list;
    EXPECT_TRUE(list.push(4));
    EXPECT_TRUE(list.push(5));
    EXPECT_FALSE(list.push(6));
    EXPECT_EQ(std::vector(list.begin(), list.end()), (std::vector{4, 5}));
}

TEST(FixedList, ACopyIsIndependent) {
    FixedList<int, 2> list;
    list.push(4);
    const auto copy = list;
    list.clear();
    EXPECT_TRUE(list.empty());
    list.push(9);
    ASSERT_EQ(copy.size(), 1U);
    EXPECT_EQ(copy[0], 4);
}

}  // namespace
}  // namespace hangtime
