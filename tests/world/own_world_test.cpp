#include <cmath>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

class Plain final : public World {
public:
    void gather(const Box& area, SurfaceList& surfaces) const override {
        // Pieces with fixed ends, so that every question sees the same surfaces.
        const auto last = static_cast<int>(std::floor(area.max.x / 16));
        for (auto piece = static_cast<int>(std::floor(area.min.x / 16)); piece <= last; ++piece)
            surfaces.add({.a = {piece * 16.0, 0}, .b = {piece * 16.0 + 16, 0}});
    }
    bool solid_at(Vec2 point, Layers mask) const override { return (mask & 1) != 0 && point.y < 0; }
};

TEST(OwnWorld, NeedsOnlyTwoFunctions) {
    const Plain plain;
    Runner runner{plain, {-20, -2}};
    EXPECT_THAT(runner.hold(600, right).position(), near({-20 + 80 - 0.4, 0}));
    EXPECT_EQ(runner.count(Event::land), 0);
    EXPECT_NEAR(runner.until(Event::land, leap).highest, 3, 1e-9);
}

}  // namespace
}  // namespace hangtime::test
