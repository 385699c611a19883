#include "io/map/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <hangtime/base/math.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime::map {
namespace {

/// Takes points from (0, 0) at a picture's top left to (1, 1) at its bottom right.
Shape laid_on(Shape shape, const Frame& frame) {
    for (Vec2& point : shape.points)
        point = frame[0] + (frame[1] - frame[0]) * point.x + (frame[3] - frame[0]) * point.y;
    return shape;
}

/// The box from (0, 0) to (1, 1), with each corner cut to a quarter of an ellipse.
Shape rounded_box(Vec2 radius) {
    constexpr int sides = 6;
    Shape shape;
    for (Vec2 out{1, 0}; shape.points.empty() || out != Vec2{1, 0}; out = {-out.y, out.x}) {
        const Vec2 next{-out.y, out.x};
        const Vec2 corner = out + next;
        for (int i = 0; i <= sides; ++i) {
            const Vec2 toward = i == sides ? next : rotated(out, math::pi / 2 * i / sides);
            shape.points.push_back({0.5 + corner.x / 2 + (toward.x - corner.x) * radius.x,
                                    0.5 + corner.y / 2 + (toward.y - corner.y) * radius.y});
        }
    }
    return shape;
}

/// A shape drawn with the mouse misses its tile's edge by a fraction of a pixel.
double snap(double pixels, double side) {
    const double reach = std::min(std::max(0.75, 0.02 * side), side / 8);
    if (std::abs(pixels) <= reach) return 0;
    return std::abs(pixels - side) <= reach ? side : pixels;
}

/// A height property as a share of the tile's height, kept within the tile.
std::optional<double> share_of(const TileInfo& tile, std::string_view property) {
    const std::string* text = find_property(tile.properties, property);
    const Result<double> pixels = text != nullptr ? parse_number(*text) : Problem{};
    if (!pixels) return std::nullopt;
    // Some engines count rows of pixels, so that 15 of 16 is the last.
    return *pixels >= tile.size.y - 1 ? 1 : std::max(*pixels / tile.size.y, 0.0);
}

/// How far below the tile's top its left and right ends are.
std::optional<Vec2> slope_of(const TileInfo& tile, Meaning meaning) {
    if (meaning == Meaning::slope_up) return Vec2{1, 0};
    if (meaning == Meaning::slope_down) return Vec2{0, 1};
    if (!blocks(meaning) || !(tile.size.y > 1)) return std::nullopt;
    auto left = share_of(tile, "LeftTop");
    auto right = share_of(tile, "RightTop");
    if (left && right) return Vec2{1 - *left, 1 - *right};
    left = share_of(tile, "nez:slopeTopLeft");
    right = share_of(tile, "nez:slopeTopRight");
    if (left && right) return Vec2{*left, *right};
    return std::nullopt;
}

/// A shape may narrow its tile's meaning, as a solid block with a spike on top does.
Meaning meaning_of_part(const Object& part, Meaning whole) {
    const std::optional<Reading> own = marked({part.kind, part.name, part.properties});
    if (!own || own->meaning == Meaning::solid || own->meaning > Meaning::goal) return whole;
    return own->meaning;
}

}  // namespace

Shape outline_of(const Object& object) {
    const std::vector<Vec2>& at = object.points;
    if (at.size() != 4 || (object.figure != Figure::ellipse && object.figure != Figure::capsule))
        return {.points = at, .closed = object.figure != Figure::polyline};
    const Vec2 size{length(at[1] - at[0]), length(at[3] - at[0])};
    const double shorter = std::min(size.x, size.y);
    if (!(shorter > 0)) return {{at[0]}};
    const Vec2 radius = object.figure == Figure::ellipse
                            ? Vec2{0.5, 0.5}
                            : Vec2{shorter / size.x, shorter / size.y} / 2;
    return laid_on(rounded_box(radius), {at[0], at[1], at[2], at[3]});
}

std::vector<Piece> pieces_of(const TileInfo& tile, Meaning meaning, const Frame& picture,
                             const Frame& cell) {
    std::vector<Piece> pieces;
    const bool has_size = tile.size.x > 0 && tile.size.y > 0;
    bool shaped = false;
    for (const Object& part : tile.shapes) {
        // A ladder is climbed along its whole cell, however thin it is drawn.
        if (!has_size || meaning == Meaning::ladder || part.points.size() < 2) continue;
        shaped = true;
        Object snapped{.figure = part.figure, .points = part.points};
        for (Vec2& point : snapped.points)
            point = {snap(point.x, tile.size.x), snap(point.y, tile.size.y)};
        Shape shape = outline_of(snapped);
        for (Vec2& point : shape.points) point = {point.x / tile.size.x, point.y / tile.size.y};
        const Meaning own = meaning_of_part(part, meaning);
        if (own != Meaning::scenery) pieces.push_back({laid_on(std::move(shape), picture), own});
    }
    if (shaped) return pieces;

    const Vec2 top = slope_of(tile, meaning).value_or(Vec2{});
    Shape shape{{{0, top.x}, {1, top.y}, {1, 1}, {0, 1}}};
    shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
    if (shape.points.back() == shape.points.front()) shape.points.pop_back();
    if (shape.points.size() > 2) pieces.push_back({laid_on(std::move(shape), cell), meaning});
    return pieces;
}

Shape scaled(Shape shape, const Scale& scale, const Material& material) {
    std::transform(shape.points.begin(), shape.points.end(), shape.points.begin(), scale);
    shape.material = material;
    return shape;
}

bool is_box(const Shape& shape) {
    if (!shape.closed || shape.points.size() != 4) return false;
    const Shape box = Shape::box(shape.bounds());
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = shape.points[(i + 1) % 4] - shape.points[i];
        if ((side.x == 0) == (side.y == 0)) return false;
    }
    return std::is_permutation(box.points.begin(), box.points.end(), shape.points.begin());
}

}  // namespace hangtime::map
