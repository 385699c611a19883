#include "view/outlines.hpp"

#include <algorithm>

#include "view/palette.hpp"
#include "view/shapes.hpp"

namespace demo {
namespace {

using hangtime::Shape;

void trace(const Canvas& canvas, const Shape& shape, const Color& color) {
    const std::vector<Vec2>& points = shape.points;
    if (points.size() == 1) canvas.disc(points[0], 0.12, color);
    for (std::size_t index = 1; index < points.size(); ++index)
        canvas.line(points[index - 1], points[index], 0.05, color);
    if (shape.closed && points.size() > 2) canvas.line(points.back(), points[0], 0.05, color);
}

void tint(const Canvas& canvas, const Shape& shape) {
    if (shape.solid()) fill_outline(canvas, shape.points, palette::water.with_alpha(0.45));
    for (const hangtime::Surface& side : shape.surfaces())
        canvas.line(side.a, side.b, 0.06, shape.one_way ? palette::grass_lit : palette::ice);
}

}  // namespace

void draw_collision(const Canvas& world, const hangtime::Level& level) {
    const Box view = world.visible();
    const hangtime::TileMap& map = level.tiles;
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y + 1, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < cell(view.max.x + 1, map.width()); ++x) {
            const hangtime::TileType& type = map.type(map.at(x, y));
            const Canvas canvas = world.moved({1.0 * x, 1.0 * y});
            for (const Shape& shape : type.shapes) tint(canvas, shape);
            if (type.sensor != hangtime::SensorKind::none)
                draw_area(canvas, {Shape::box(type.sensor_area), type.sensor}, 0);
        }
    }
    for (const Shape& shape : level.shapes.shapes()) {
        if (view.touches(shape.bounds())) tint(world, shape);
    }
    for (const hangtime::SensorArea& area : level.shapes.areas()) draw_area(world, area, 0);
    for (const Box& box : level.checkpoints) trace(world, Shape::box(box), palette::grass);
    for (const Box& room : level.camera_rooms) trace(world, Shape::box(room), palette::gold);
}

void draw_objects(const Canvas& world, const hangtime::Level& level) {
    constexpr std::size_t longest_name = 40;
    const Box view = world.visible().grown(2);
    for (const hangtime::LevelObject& object : level.objects) {
        const Box bounds = object.shape.bounds();
        if (!view.touches(bounds)) continue;
        trace(world, object.shape, palette::rubber);
        const std::string_view name =
            std::string_view{object.name.empty() ? object.kind : object.name}.substr(0,
                                                                                     longest_name);
        if (!name.empty()) world.tag({bounds.center().x, bounds.max.y + 0.2}, name);
    }
}

}  // namespace demo
