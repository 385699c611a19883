#include <cmath>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime {

double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

Vec2 rotated(Vec2 v, double radians) {
    const double sine = math::sin(radians);
    const double cosine = math::cos(radians);
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

Vec2 lerp(Vec2 from, Vec2 to, double fraction) {
    return {math::lerp(from.x, to.x, fraction), math::lerp(from.y, to.y, fraction)};
}

Vec2 PixelSpace::to_pixels(Vec2 tiles) const {
    return origin + vector_to_pixels(tiles);
}

Vec2 PixelSpace::to_tiles(Vec2 pixels) const {
    return vector_to_tiles(pixels - origin);
}

// Taking y from 0 turns it over without making a negative zero.

Vec2 PixelSpace::vector_to_pixels(Vec2 tiles) const {
    return Vec2{tiles.x, 0 - tiles.y} * pixels_per_tile;
}

Vec2 PixelSpace::vector_to_tiles(Vec2 pixels) const {
    return Vec2{pixels.x, 0 - pixels.y} / pixels_per_tile;
}

Box PixelSpace::box_to_pixels(const Box& tiles) const {
    return Box::around(to_pixels(tiles.min), to_pixels(tiles.max));
}

Box PixelSpace::box_to_tiles(const Box& pixels) const {
    return Box::around(to_tiles(pixels.min), to_tiles(pixels.max));
}

}  // namespace hangtime
