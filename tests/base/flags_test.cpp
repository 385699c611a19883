#include <gmock/gmock.h>

#include <hangtime/base/containers.hpp>

namespace hangtime {
namespace {

enum class Lamp { red, green, last = 31 };

TEST(Flags, HoldsTheFirstAndLastValuesSeparately) {
    Flags<Lamp> lamps{Lamp::red, Lamp::last};
    EXPECT_EQ(lamps.bits(), 0x8000'0001U);
    EXPECT_FALSE(lamps.has(Lamp::green));
    lamps.set(Lamp::red, false);
    EXPECT_FALSE(lamps.has(Lamp::red));
    EXPECT_TRUE(lamps.has(Lamp::last));
    EXPECT_FALSE(Flags<Lamp>{}.any());
}

TEST(Flags, CombineAsSets) {
    const Flags<Lamp> a{Lamp::red, Lamp::green};
    const Flags<Lamp> b{Lamp::green, Lamp::last};
    EXPECT_EQ((a | b).bits(), 0x8000'0003U);
    EXPECT_EQ(a & b, Lamp::green);
    EXPECT_EQ(a - b, Lamp::red);
}

}  // namespace
}  // namespace hangtime
