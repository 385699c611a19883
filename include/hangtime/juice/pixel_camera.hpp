#pragma once

#include <optional>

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
    /// The whole pixel, counted from the view's corner, at which the followed sprite is drawn.
    /// Unless it is carried, that is `to_view` of its position.
    Vec2 sprite{};

    /// The whole pixel, counted from the view's corner with y up, at which a point in tiles is
    /// drawn. Lay a sprite out from it in whole pixels, whether its width is odd or even.
    Vec2 to_view(Vec2 tiles) const;
    /// The same for something that rides on what is drawn at `carrier`, and so steps with it.
    Vec2 to_view(Vec2 tiles, Vec2 carrier) const;
};

/// Rounding a camera and a sprite separately makes the sprite flicker between two pixels. This
/// rounds them together: neither the scenery nor the followed sprite ever steps against its true
/// motion on the screen.
///
///     const PixelView pixels = pixel_camera.snap(camera.view(), hero, 16);
///     draw(sprite, pixels.sprite);
class PixelCamera {
public:
    /// Call it once a frame. `sprite` is the point, in tiles, at which the followed one is drawn.
    /// While it rides, `carrier` is the point at which its platform is drawn: the sprite then never
    /// steps against its true motion on the platform either. The view's angle is ignored.
    PixelView snap(const CameraView& view, Vec2 sprite, double pixels_per_tile,
                   std::optional<Vec2> carrier = {});

private:
    struct Axis {
        double corner = 0;  ///< These two are true positions, in pixels.
        double sprite = 0;
        double whole_corner = 0;
        double whole_sprite = 0;
        double offset = 0;  ///< From the carrier to the sprite, when that last changed.
        double whole_offset = 0;

        /// The sprite's whole pixel in the world, when it is carried.
        double ride(double new_sprite, double carrier);
        void step(double new_corner, double new_sprite, double new_whole_sprite);
        void keep_within(double min, double max);
    };

    Axis x_;
    Axis y_;
};

}  // namespace hangtime
