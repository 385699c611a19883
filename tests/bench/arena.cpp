#include "bench/arena.hpp"

#include <fstream>
#include <limits>
#include <set>
#include <string>
#include <utility>

namespace hangtime::bench {
namespace {

using Corner = std::pair<double, double>;
using Sides = std::set<std::pair<Corner, Corner>>;

/// Two tiles that meet have the same side in opposite directions, and it cancels out.
Sides outer_sides(const TileMap& map) {
    Sides sides;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            for (const Shape& shape : map.type(map.at(x, y)).shapes) {
                if (!shape.solid()) continue;
                for (const Surface& side : shape.surfaces()) {
                    const Corner a{x + side.a.x, y + side.a.y};
                    const Corner b{x + side.b.x, y + side.b.y};
                    if (sides.erase({b, a}) == 0) sides.insert({a, b});
                }
            }
        }
    }
    return sides;
}

Shape take_loop(Sides& sides) {
    constexpr double lowest = std::numeric_limits<double>::lowest();
    std::vector<Vec2> points;
    const Corner start = sides.begin()->first;
    Corner at = start;
    do {
        points.push_back({at.first, at.second});
        at = sides.extract(sides.lower_bound({at, {lowest, lowest}})).value().second;
    } while (at != start);

    Shape loop;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 before = points[(i + points.size() - 1) % points.size()];
        const Vec2 after = points[(i + 1) % points.size()];
        if (cross(points[i] - before, after - points[i]) != 0) loop.points.push_back(points[i]);
    }
    return loop;
}

}  // namespace

const std::shared_ptr<const Level>& arena() {
    static const auto level = [] {
        std::ifstream file{HANGTIME_ARENA};
        if (!file) abort_with({.message = "cannot be read", .file = HANGTIME_ARENA});
        std::vector<std::string> lines;
        for (std::string line; file >> line;) lines.push_back(line);
        const std::vector<std::string_view> rows(lines.begin(), lines.end());
        return std::make_shared<const Level>(Level::from_rows(rows).value());
    }();
    return level;
}

std::vector<Shape> solid_outlines(const TileMap& map) {
    std::vector<Shape> loops;
    for (Sides sides = outer_sides(map); !sides.empty();) loops.push_back(take_loop(sides));
    return loops;
}

std::vector<Shape> one_way_lines(const TileMap& map) {
    std::vector<Shape> lines;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const Vec2 start{x + 0.0, y + 1.0};
            while (map.at(x, y) == Tile::one_way) ++x;
            if (x > start.x)
                lines.push_back(
                    {.points = {start, {x + 0.0, start.y}}, .closed = false, .one_way = true});
        }
    }
    return lines;
}

Vec2 arena_origin(int copy) {
    const int row = copy / 2;
    return {arena()->size.x * (copy % 2), arena()->size.y * row};
}

ShapeWorld polygon_arenas(int copies) {
    // A polygon has no holes, so the roof is a piece of its own.
    TileMap map = arena()->tiles;
    for (int x = 0; x < map.width(); ++x) map.set(x, map.height() - 1, Tile::empty);
    std::vector<Shape> pieces = solid_outlines(map);
    pieces.push_back(Shape::box({{0, map.height() - 1.0}, arena()->size}));
    for (const Shape& line : one_way_lines(map)) pieces.push_back(line);

    std::vector<Shape> shapes;
    for (int copy = 0; copy < copies; ++copy) {
        for (Shape shape : pieces) {
            for (Vec2& point : shape.points) point += arena_origin(copy);
            shapes.push_back(std::move(shape));
        }
    }
    return ShapeWorld::from(std::move(shapes)).value();
}

}  // namespace hangtime::bench
