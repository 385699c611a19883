#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/base/color.hpp>

namespace hangtime {
namespace {

TEST(Color, EveryByteSurvivesTheTripFromHex) {
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        EXPECT_THAT(to_bytes(Color::from_hex(byte << 16 | 0x8800 | (255 - byte))),
                    testing::ElementsAre(byte, 0x88, 255 - byte, 255));
    }
}

TEST(Color, MixingMayOvershootButBytesAreClamped) {
    EXPECT_EQ(lerp(Color{0, 1, 0.5, 0}, Color{1, 0, 0.5, 0.5}, 1.5), (Color{1.5, -0.5, 0.5, 0.75}));
    EXPECT_THAT(to_bytes({1.5, -0.5, 0.5, std::nan("")}), testing::ElementsAre(255, 0, 128, 0));
}

}  // namespace
}  // namespace hangtime
