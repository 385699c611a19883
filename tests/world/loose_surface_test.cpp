#include "support/runner.hpp"

namespace hangtime::test {
namespace {

/// A floor, and a crate that a physics engine has left a little way into a body at the origin.
class SunkCrate final : public World {
public:
    void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
        surfaces.add({.a = {-9, 0}, .b = {9, 0}});
        for (Surface side : Shape::box({{0.365, 0.027}, {1.9, 1.527}}).surfaces()) {
            side.id = 1;
            side.loose = true;
            surfaces.add(side);
        }
    }
    bool solid_at(Vec2 point, Layers /*mask*/) const override { return point.y < 0; }
};

TEST(LooseSurfaces, AJumpPassesTheCornersOfACrateThatIsSlightlyInTheBody) {
    const SunkCrate world;
    Runner straight{world, {0, 0}};
    EXPECT_NEAR(straight.until(Event::land, leap).highest, 3, 1e-9);
    EXPECT_EQ(straight.position(), (Vec2{0, 0}));

    Runner pushing{world, {0, 0}};
    EXPECT_NEAR(pushing.hold(10, right).until(Event::land, leap_right).highest, 3, 0.01);
    EXPECT_EQ(pushing.count(Event::bonk), 0);
}

}  // namespace
}  // namespace hangtime::test
