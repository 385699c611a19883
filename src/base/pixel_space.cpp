#include <hangtime/base/pixel_space.hpp>

namespace hangtime {

Vec2 PixelSpace::to_pixels(Vec2 tiles) const {
    return origin + Vec2{tiles.x, -tiles.y} * pixels_per_tile;
}

Vec2 PixelSpace::to_tiles(Vec2 pixels) const {
    return Vec2{pixels.x - origin.x, origin.y - pixels.y} / pixels_per_tile;
}

}  // namespace hangtime
