#include <algorithm>
#include <cmath>

#include <hangtime/juice/pixel_camera.hpp>

namespace hangtime {
namespace {

/// Halves go up on both sides of 0, so that crossing the origin shows no seam.
double whole_pixel(double pixels) {
    return std::floor(pixels + 0.5);
}

/// The part of a step that goes the way of `motion`. Less than a millionth of a pixel is rounding.
double along(double step, double motion) {
    return std::abs(motion) > 1e-6 && step * motion > 0 ? step : 0;
}

}  // namespace

Vec2 PixelView::to_view(Vec2 tiles) const {
    const Vec2 pixels = tiles * pixels_per_tile;
    return Vec2{whole_pixel(pixels.x), whole_pixel(pixels.y)} - corner;
}

// The sprite's step through the world is shared out between the view and the sprite's place in it.
void PixelCamera::Axis::step(double new_corner, double new_sprite) {
    const double scrolled = new_corner - corner;
    const double in_world = whole_pixel(new_sprite) - whole_pixel(sprite);
    const double nearest = whole_pixel(new_corner) - whole_corner;
    const double on_screen = along(in_world - nearest, new_sprite - sprite - scrolled);
    whole_corner += along(in_world - on_screen, scrolled);
    if (!(std::abs(whole_corner - new_corner) < 1.5)) whole_corner = whole_pixel(new_corner);
    corner = new_corner;
    sprite = new_sprite;
}

void PixelCamera::Axis::keep_within(double min, double max) {
    whole_corner = std::clamp(whole_corner, whole_pixel(std::min(min, corner)),
                              whole_pixel(std::max(max, corner)));
}

PixelView PixelCamera::snap(const CameraView& view, Vec2 sprite, double pixels_per_tile) {
    const Vec2 corner = view.box().min * pixels_per_tile;
    const Vec2 at = sprite * pixels_per_tile;
    x_.step(corner.x, at.x);
    y_.step(corner.y, at.y);
    if (view.bounds) {
        const Vec2 min = view.bounds->min * pixels_per_tile;
        const Vec2 max = (view.bounds->max - view.size) * pixels_per_tile;
        x_.keep_within(min.x, max.x);
        y_.keep_within(min.y, max.y);
    }
    const Vec2 whole{x_.whole_corner, y_.whole_corner};
    return {pixels_per_tile, whole, corner - whole,
            at - Vec2{whole_pixel(at.x), whole_pixel(at.y)}};
}

}  // namespace hangtime
