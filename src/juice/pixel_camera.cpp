#include <algorithm>
#include <cmath>

#include <hangtime/juice/camera.hpp>

namespace hangtime {
namespace {

/// Halves go up on both sides of 0, so that crossing the origin shows no seam.
double whole_pixel(double pixels) {
    return std::floor(pixels + 0.5);
}

/// The part of a step that goes the way of `motion`. No more than `noise` pixels is no motion.
double along(double step, double motion, double noise = 1e-6) {
    return std::abs(motion) > noise && step * motion > 0 ? step : 0;
}

/// Pixels. A rider's offset wavers by less than this, even in a world that stores floats.
constexpr double offset_noise = 0.01;

}  // namespace

Vec2 PixelView::to_view(Vec2 tiles) const {
    const Vec2 pixels = tiles * pixels_per_tile;
    return Vec2{whole_pixel(pixels.x), whole_pixel(pixels.y)} - corner;
}

Vec2 PixelView::to_view(Vec2 tiles, Vec2 carrier) const {
    // Art often puts a rider at exactly half a pixel, where noise would decide the rounding.
    const Vec2 offset = (tiles - carrier) * pixels_per_tile + Vec2{offset_noise, offset_noise};
    return to_view(carrier) + Vec2{whole_pixel(offset.x), whole_pixel(offset.y)};
}

// It takes its own nearest pixel, unless that would be a step against its motion on the carrier.
double PixelCamera::Axis::ride(double new_sprite, double carrier) {
    const double new_offset = new_sprite - carrier;
    const double nearest = whole_pixel(new_sprite) - whole_pixel(carrier);
    if (!(std::abs(new_offset - offset) <= offset_noise)) {
        whole_offset += along(nearest - whole_offset, new_offset - offset);
        offset = new_offset;
    }
    // An offset of whole pixels, as of feet on a platform's top, is shown exactly.
    if (!(std::abs(whole_offset - offset) < 1 - offset_noise)) whole_offset = whole_pixel(offset);
    return whole_pixel(carrier) + whole_offset;
}

// The sprite's step through the world is shared out between the view and the sprite's place in it.
void PixelCamera::Axis::step(double new_corner, double new_sprite, double new_whole_sprite) {
    const double scrolled = new_corner - corner;
    const double in_world = new_whole_sprite - whole_sprite;
    const double nearest = whole_pixel(new_corner) - whole_corner;
    const double on_screen =
        along(in_world - nearest, new_sprite - sprite - scrolled, offset_noise / 10);
    whole_corner += along(in_world - on_screen, scrolled);
    // A carried sprite may be a pixel off its nearest, and the view goes with it.
    const double most_drift = 1.5 + std::abs(new_whole_sprite - whole_pixel(new_sprite));
    if (!(std::abs(whole_corner - new_corner) < most_drift)) whole_corner = whole_pixel(new_corner);
    corner = new_corner;
    sprite = new_sprite;
    whole_sprite = new_whole_sprite;
}

void PixelCamera::Axis::keep_within(double min, double max) {
    whole_corner = std::clamp(whole_corner, whole_pixel(std::min(min, corner)),
                              whole_pixel(std::max(max, corner)));
}

PixelView PixelCamera::snap(const CameraView& view, Vec2 sprite, double pixels_per_tile,
                            std::optional<Vec2> carrier) {
    const Vec2 corner = view.box().min * pixels_per_tile;
    const Vec2 at = sprite * pixels_per_tile;
    const Vec2 whole_at = carrier ? Vec2{x_.ride(at.x, carrier->x * pixels_per_tile),
                                         y_.ride(at.y, carrier->y * pixels_per_tile)}
                                  : Vec2{whole_pixel(at.x), whole_pixel(at.y)};
    x_.step(corner.x, at.x, whole_at.x);
    y_.step(corner.y, at.y, whole_at.y);
    if (view.bounds) {
        const Vec2 min = view.bounds->min * pixels_per_tile;
        const Vec2 max = (view.bounds->max - view.size) * pixels_per_tile;
        x_.keep_within(min.x, max.x);
        y_.keep_within(min.y, max.y);
    }
    const Vec2 whole{x_.whole_corner, y_.whole_corner};
    return {pixels_per_tile, whole, corner - whole, at - whole_at, whole_at - whole};
}

}  // namespace hangtime
