#include "io/tiled/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

namespace hangtime::tiled {
namespace {

using map::Figure;

std::optional<Figure> figure_of(const Node& object) {
    if (object.child("polygon")) return Figure::polygon;
    if (object.child("polyline")) return Figure::polyline;
    if (object.child("text")) return Figure::text;
    const auto marked = [&](const char* key) {
        return object.is_xml() ? static_cast<bool>(object.child(key))
                               : object.flag(key).value_or(false);
    };
    if (marked("ellipse")) return Figure::ellipse;
    if (marked("capsule")) return Figure::capsule;
    if (marked("point")) return Figure::point;
    return std::nullopt;
}

std::vector<Vec2> read_points(const Node& object, const char* key, Budget& budget) {
    std::vector<Vec2> points;
    if (!object.is_xml()) {
        for (const Node& point : object.list("", key)) {
            budget.points.spend(1, object);
            points.push_back(point.pair("x", "y"));
        }
        return points;
    }
    const Node shape = object.child(key);
    const std::string_view text = shape.text("points");
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::size_t end = text.find(' ', start);
        const std::string_view pair = text.substr(start, end - start);
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos)
            shape.refuse("the point " + quote(pair) + " must be written as x,y");
        budget.points.spend(1, shape);
        points.push_back({shape.to_number(pair.substr(0, comma), "points"),
                          shape.to_number(pair.substr(comma + 1), "points")});
        start = text.find_first_not_of(' ', end);
    }
    return points;
}

/// Where the top left, top right, bottom right and bottom left of a picture go in `box`.
std::vector<Vec2> corners_in(const Box& box, map::Flips flips) {
    std::vector<Vec2> corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (Vec2& corner : corners) {
        if (flips.diagonal) std::swap(corner.x, corner.y);
        corner = {(corner.x > 0) != flips.horizontal ? box.max.x : box.min.x,
                  (corner.y > 0) != flips.vertical ? box.max.y : box.min.y};
    }
    return corners;
}

std::vector<Vec2> tile_corners(const TileRef& tile, Vec2 size) {
    const Vec2 own = tile.tileset->size(tile.id);
    if (size.x == 0) size.x = own.x;
    if (size.y == 0) size.y = own.y;
    const Vec2 anchor = tile.tileset->anchor();
    const Vec2 top_left{-anchor.x * size.x, -anchor.y * size.y};
    return corners_in(tile.tileset->drawn_in({top_left, top_left + size}, tile.id), tile.flips);
}

/// The x axis turned clockwise on screen. Quarter turns are exact, so that a turned wall is
/// upright.
Vec2 turned_axis(double degrees) {
    degrees = std::fmod(degrees, 360);
    if (std::fmod(degrees, 90) != 0) return rotated({1, 0}, math::radians(degrees));
    constexpr std::array<Vec2, 4> quarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return quarters[static_cast<std::size_t>(degrees / 90 + 4) % 4];
}

}  // namespace

Sketch read_sketch(const Node& node, const Sketch& base, PropertyReader& properties,
                   Budget& budget) {
    const std::string_view name = node.has("name") ? node.text("name") : base.name;
    const std::string_view kind = node.kind().empty() ? base.kind : node.kind();
    budget.text.spend(name.size() + kind.size(), node);
    const std::optional<Figure> figure = figure_of(node);
    Sketch sketch{.name = std::string{name},
                  .kind = std::string{kind},
                  .properties = properties.read(node.child("properties")),
                  .figure = figure.value_or(base.figure),
                  .size = node.pair("width", "height", base.size),
                  .rotation = node.number("rotation").value_or(base.rotation),
                  .visible = node.flag("visible").value_or(base.visible),
                  .tile = base.tile,
                  .opacity = std::clamp(node.number("opacity").value_or(base.opacity), 0.0, 1.0)};
    properties.inherit(sketch.properties, base.properties, node);
    if (figure == Figure::polygon) sketch.points = read_points(node, "polygon", budget);
    if (figure == Figure::polyline) sketch.points = read_points(node, "polyline", budget);
    if (!figure) {
        budget.points.spend(base.points.size(), node);
        sketch.points = base.points;
    }
    return sketch;
}

map::Object place(Sketch sketch, Vec2 origin) {
    map::Object object{.name = std::move(sketch.name),
                       .kind = std::move(sketch.kind),
                       .properties = std::move(sketch.properties),
                       .figure = sketch.figure,
                       .visible = sketch.visible,
                       .rotated = sketch.rotation != 0,
                       .opacity = sketch.opacity};
    const bool bare = sketch.figure == Figure::rectangle && sketch.size == Vec2{};
    if (sketch.tile) {
        object.figure = Figure::tile;
        object.points = tile_corners(*sketch.tile, sketch.size);
    } else if (sketch.figure == Figure::polygon || sketch.figure == Figure::polyline) {
        object.points = std::move(sketch.points);
    } else if (sketch.figure != Figure::point && !bare) {
        object.points = corners_in(Box::around({}, sketch.size), {});
    }
    if (object.points.empty()) {
        object.figure = Figure::point;
        object.points.emplace_back();
    }
    const Vec2 axis = turned_axis(sketch.rotation);
    for (Vec2& point : object.points)
        point = origin + axis * point.x + Vec2{-axis.y, axis.x} * point.y;
    return object;
}

void check_reach(Vec2 point, const Node& where) {
    if (std::abs(point.x) <= map::max_pixels && std::abs(point.y) <= map::max_pixels) return;
    where.refuse("the map reaches past the limit of " +
                 std::to_string(std::llround(map::max_pixels)) + " pixels");
}

}  // namespace hangtime::tiled
