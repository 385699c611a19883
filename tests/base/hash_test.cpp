#include <gtest/gtest.h>

#include <hangtime/base/fixed_list.hpp>
#include <hangtime/base/hash.hpp>

namespace hangtime {

namespace {

TEST(Hasher, SeesAnItemMoveFromOneListToTheNext) {
    const FixedList<int, 4> none;
    FixedList<int, 4> one;
    one.push(1);
    EXPECT_NE(Hasher{}.add(one, none).value(), Hasher{}.add(none, one).value());
}

}  // namespace

}  // namespace hangtime
