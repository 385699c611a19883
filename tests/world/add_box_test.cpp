#include <gtest/gtest.h>

#include <hangtime/world/queries.hpp>

namespace hangtime {

namespace {

struct OneBox final : World {
    Box box{{2, 2}, {4, 3}};
    bool one_way = false;

    void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
        surfaces.add_box(box, {.id = 7, .one_way = one_way});
    }
    bool solid_at(Vec2 point, Layers /*mask*/) const override {
        return !one_way && box.contains(point);
    }
};

TEST(OwnWorld, ABoxBlocksOnFourSidesAndAOneWayBoxOnlyOnTop) {
    OneBox world;
    for (const Vec2 outward : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
        const auto cast = [&] {
            return ray_cast(world, world.box.center() + outward * 5, outward * -10);
        };
        world.one_way = false;
        const Contact contact = cast().value().contact;
        EXPECT_NEAR(contact.point.x, 3 + outward.x, 1e-9);
        EXPECT_NEAR(contact.point.y, 2.5 + outward.y / 2, 1e-9);
        EXPECT_EQ(contact.id, 7U);
        world.one_way = true;
        EXPECT_EQ(cast().has_value(), outward.y > 0);
    }
}

}  // namespace

}  // namespace hangtime
