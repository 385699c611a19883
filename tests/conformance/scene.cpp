#include "conformance/scene.hpp"

#include <algorithm>
#include <utility>

namespace hangtime::test {

Shape block(Vec2 min, Vec2 max, Material material) {
    Shape shape = Shape::box({min, max});
    shape.material = material;
    return shape;
}

Shape wide_floor(Material material) {
    return block({-100, -10}, {100, 0}, material);
}

Shape ground(std::vector<Vec2> top) {
    const double bottom = Shape{top}.bounds().min.y - 1;
    top.insert(top.end(), {{top.back().x, bottom}, {top.front().x, bottom}});
    return {std::move(top)};
}

Shape one_way(std::vector<Vec2> line) {
    return {.points = std::move(line), .closed = false, .one_way = true};
}

std::vector<Scene> terrains(const std::vector<Vec2>& top) {
    std::vector<std::string> rows(static_cast<std::size_t>(Shape{top}.bounds().max.y) + 1);
    for (std::size_t i = 1; i < top.size(); ++i) {
        const Vec2 run = top[i] - top[i - 1];
        const double rise = run.y / run.x;
        for (int column = 0; column < run.x; ++column) {
            const double low = top[i - 1].y + rise * column + std::min(rise, 0.0);
            double y = static_cast<double>(rows.size()) - 1;
            for (std::string& row : rows) {
                char tile = --y < low ? '#' : '.';
                if (y == low && rise != 0) tile = rise > 0 ? '/' : '\\';
                row += tile;
            }
        }
    }
    return {{.rows = rows}, {{ground(top)}}};
}

Frame::Frame(const Scene& scene, bool mirrored) : side_{mirrored ? -1.0 : 1.0} {
    if (!scene.rows.empty())
        origin_ = {mirrored ? static_cast<double>(scene.rows[0].size()) : 0, 1};
}

Shape Frame::to_level(Shape shape) const {
    for (Vec2& point : shape.points) point = to_level(point);
    shape.material.conveyor *= side_;
    return shape;
}

std::shared_ptr<const Level> Frame::build(const Scene& scene) const {
    Scene image = scene;
    for (Shape& shape : image.shapes) shape = to_level(shape);
    for (SensorArea& area : image.areas) area.shape = to_level(area.shape);
    for (Platform& platform : image.platforms) {
        PlatformPath path = platform.path();
        path.offset = flip(path.offset);
        path.spin *= side_;
        platform = {to_level(platform.shape()), path};
    }
    for (std::string& row : image.rows) {
        if (side_ > 0) break;
        std::reverse(row.begin(), row.end());
        for (char& tile : row) {
            if (tile == '/' || tile == '\\') tile = tile == '/' ? '\\' : '/';
        }
    }

    const auto level = std::make_shared<Level>();
    const std::vector<std::string_view> rows(image.rows.begin(), image.rows.end());
    if (!rows.empty()) level->tiles = TileMap::from_rows(rows).value();
    level->shapes = ShapeWorld::from(image.shapes, image.areas).value();
    level->platforms = image.platforms;
    return level;
}

}  // namespace hangtime::test
