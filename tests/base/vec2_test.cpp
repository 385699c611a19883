#include <gmock/gmock.h>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

TEST(Vec2, ProductsLengthsAndTurnsFollowGeometry) {
    EXPECT_EQ((2 * Vec2{1, 2} - Vec2{4, 2} / 2 + -Vec2{1, 1}), (Vec2{-1, 2}));
    EXPECT_EQ(dot({1, 2}, {3, 4}), 11);
    EXPECT_EQ(cross({1, 2}, {3, 4}), -2);
    EXPECT_EQ(length({3, -4}), 5);
    EXPECT_EQ(normalized({3, -4}), (Vec2{0.6, -0.8}));
    EXPECT_EQ(normalized({}), Vec2{});
    EXPECT_THAT(rotated({2, 1}, math::pi / 2), test::near({-1, 2}, 1e-15));
}

TEST(Vec2, LerpIsExactAtItsEndsConstantBetweenEqualOnesAndNotClamped) {
    EXPECT_EQ(math::lerp(1e17, 0.1, 1), 0.1);
    EXPECT_EQ(math::lerp(0.1, 1e17, 0), 0.1);
    for (int i = 0; i <= 100; ++i) EXPECT_EQ(math::lerp(0.1, 0.1, i / 100.0), 0.1);
    EXPECT_EQ(lerp(Vec2{0, 4}, Vec2{2, 0}, 1.5), (Vec2{3, -2}));
}

TEST(Vec2, ConvertsToOtherPointTypes) {
    struct Point {
        float x;
        float y;
    };
    EXPECT_EQ(to_vec2(from_vec2<Point>({1.5, -2})), (Vec2{1.5, -2}));
}

}  // namespace
}  // namespace hangtime
