#include <gtest/gtest.h>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

namespace {

TEST(PixelSpace, ConvertsPointsVectorsAndBoxesToYDownAndBack) {
    const PixelSpace space{16, {8, 240}};
    EXPECT_EQ(space.to_pixels({2, 3}), (Vec2{40, 192}));
    EXPECT_EQ(space.to_tiles({40, 192}), (Vec2{2, 3}));
    EXPECT_EQ(space.vector_to_pixels({2, 3}), (Vec2{32, -48}));
    EXPECT_EQ(space.vector_to_tiles({32, -48}), (Vec2{2, 3}));
    EXPECT_EQ(space.box_to_pixels({{2, 3}, {4, 4}}), (Box{{40, 176}, {72, 192}}));
    EXPECT_EQ(space.box_to_tiles({{40, 176}, {72, 192}}), (Box{{2, 3}, {4, 4}}));
}

}  // namespace

}  // namespace hangtime
