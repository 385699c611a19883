#include <algorithm>
#include <cmath>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime::test {
namespace {

/// Concave, wound either way, and from a fraction of a grid square across to many.
Shape random_star(Random& random, bool whole_numbers) {
    const Vec2 center{random.real(-60, 60), random.real(-60, 60)};
    const double radius = random.real(2, 70);
    const int corners = random.integer(3, 14);
    Shape star{.layers = 1U << random.integer(0, 1)};
    for (int i = 0; i < corners; ++i) {
        const Vec2 point = center + rotated({radius * random.real(0.3, 1), 0}, 6.283 * i / corners);
        star.points.push_back(whole_numbers ? Vec2{std::round(point.x), std::round(point.y)}
                                            : point);
    }
    if (random.chance(0.5)) std::reverse(star.points.begin(), star.points.end());
    star.closed = random.chance(0.9);
    star.one_way = random.chance(0.1);
    return star;
}

/// On the outline itself either answer is right.
bool on_outline(const Shape& shape, Vec2 point) {
    const std::vector<Surface> sides = shape.surfaces();
    return std::any_of(sides.begin(), sides.end(), [&](const Surface& side) {
        return side.bounds().contains(point) && cross(side.a - point, side.b - point) == 0;
    });
}

TEST(ShapeWorld, IsSolidExactlyWhereOneOfItsShapesIs) {
    Random random{7};
    int inside = 0;
    for (int level = 0; level < 200; ++level) {
        // Whole numbers put corners and sides on the lines of the grid.
        std::vector<Shape> shapes(5);
        for (Shape& shape : shapes) shape = random_star(random, level % 2 == 0);
        const ShapeWorld world = ShapeWorld::from(shapes).value();
        for (int probe = 0; probe < 500; ++probe) {
            Vec2 point{random.real(-100, 100), random.real(-100, 100)};
            if (probe % 3 == 0) point.y = std::round(point.y);
            if (probe % 3 == 1) point.x = std::round(point.x);
            const auto touches = [&](const Shape& shape) { return on_outline(shape, point); };
            if (std::any_of(shapes.begin(), shapes.end(), touches)) continue;
            const auto mask = static_cast<Layers>(random.integer(1, 3));
            const bool solid = std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
                return shape.solid() && (shape.layers & mask) != 0 && shape.contains(point);
            });
            ASSERT_EQ(world.solid_at(point, mask), solid)
                << "level " << level << ", probe " << probe;
            inside += solid;
        }
    }
    EXPECT_GT(inside, 5000);
}

TEST(ShapeWorld, RefusesAPointThatIsTooFarOrNotANumber) {
    for (const double x : {1.1e6, std::nan("")}) {
        const Result<ShapeWorld> world = ShapeWorld::from({{{{0, 0}, {1, 0}, {x, 1}}}});
        EXPECT_THAT(world.error().message, testing::HasSubstr("million tiles"));
    }
}

}  // namespace
}  // namespace hangtime::test
