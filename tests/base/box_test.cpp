#include <gmock/gmock.h>

#include <hangtime/base/geometry.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {

TEST(Box, StandsOnTheMiddleOfItsFeet) {
    const Box box = Box::standing_at({2, 1}, {1, 3});
    EXPECT_EQ(box, (Box{{1.5, 1}, {2.5, 4}}));
    EXPECT_EQ(box.feet(), (Vec2{2, 1}));
    EXPECT_EQ(box.center(), (Vec2{2, 2.5}));
    EXPECT_EQ(box.size(), (Vec2{1, 3}));
}

TEST(Box, GrowsSweepsAndSpansPointsInAnyOrder) {
    const Box box = Box::around({2, 0}, {0, 1});
    EXPECT_EQ(box, (Box{{0, 0}, {2, 1}}));
    EXPECT_EQ(box.grown(1), (Box{{-1, -1}, {3, 2}}));
    EXPECT_EQ(box.swept({3, -2}), (Box{{0, -2}, {5, 1}}));
}

TEST(Box, ASharedEdgeTouchesButDoesNotOverlap) {
    const Box box{{0, 0}, {1, 1}};
    for (const Vec2 side : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        EXPECT_TRUE(box.touches(box.moved(side)));
        EXPECT_FALSE(box.overlaps(box.moved(side)));
        EXPECT_TRUE(box.overlaps(box.moved(side * 0.99)));
        EXPECT_FALSE(box.touches(box.moved(side * 1.01)));
        EXPECT_FALSE(box.contains(box.moved(side * 0.01)));
        EXPECT_TRUE(box.contains(box.center() + side / 2));
        EXPECT_FALSE(box.contains(box.center() + side));
    }
    EXPECT_TRUE(box.contains(box));
}

}  // namespace
}  // namespace hangtime
