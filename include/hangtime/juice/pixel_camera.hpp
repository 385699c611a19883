#pragma once

#include <hangtime/juice/camera.hpp>

namespace hangtime {

/// A view on the art's pixel grid. All is in art pixels, with y up as in the world.
struct PixelView {
    double pixels_per_tile = 16;
    Vec2 corner{};  ///< The view's bottom left corner, in whole pixels from the world's origin.
    /// The true corner less `corner`: about a pixel at most. To scroll more finely than the art,
    /// move the enlarged picture back by this much.
    Vec2 remainder{};
    /// The followed sprite's true position less its whole pixel. If the picture is moved by
    /// `remainder`, draw that sprite after enlarging, moved on by this much.
    Vec2 sprite_remainder{};

    /// The whole pixel, counted from the view's corner with y up, at which a point in tiles is
    /// drawn. Lay a sprite out from it in whole pixels, whether its width is odd or even.
    Vec2 to_view(Vec2 tiles) const;
};

/// Rounding a camera and a sprite separately makes the sprite flicker between two pixels. This
/// rounds them together: neither the scenery nor the followed sprite ever steps against its true
/// motion on the screen.
///
///     const PixelView pixels = pixel_camera.snap(camera.view(), hero, 16);
///     draw(sprite, pixels.to_view(hero));
class PixelCamera {
public:
    /// Call it once a frame. `sprite` is the point, in tiles, at which the followed one is drawn.
    /// The view's angle is ignored.
    PixelView snap(const CameraView& view, Vec2 sprite, double pixels_per_tile);

private:
    struct Axis {
        double corner = 0;  ///< These two are true positions, in pixels.
        double sprite = 0;
        double whole_corner = 0;

        void step(double new_corner, double new_sprite);
        void keep_within(double min, double max);
    };

    Axis x_;
    Axis y_;
};

}  // namespace hangtime
