#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/easing.hpp>

namespace hangtime {

class FixedStep;

struct CameraParams {
    double follow_rate = 6.32;  ///< Per second: the gap to the target shrinks by e^(-rate × time).
    double vertical_follow = 1;       ///< Multiplies `follow_rate` vertically.
    double dead_zone_width = 0;       ///< Tiles within which the target is not followed.
    double dead_zone_height = 0;      ///< The same, vertically.
    bool recenter_on_landing = true;  ///< On the ground, the dead zone has no height.
    double leash = 0.8;               ///< Fraction of the view that the target never leaves.
    double look_ahead_time = 0;       ///< Seconds of sideways travel that the view leads by.
    double look_ahead_limit = 3;      ///< Tiles.
    double look_ahead_rate = 3;       ///< Per second, at which the lead builds and fades.
    double room_time = 0.5;           ///< Seconds to move to another room.
    Ease room_ease = Ease::cubic_in_out;
    double zoom_rate = 4;        ///< Per second, at which the zoom approaches the target's.
    double min_zoom = 0.5;       ///< How far out `frame` may go.
    double max_zoom = 1;         ///< How far in `frame` may go.
    double frame_margin = 2;     ///< Tiles that `frame` keeps around its targets.
    bool confine_shake = false;  ///< Keeps shake and kicks from showing what is out of bounds.
};

HANGTIME_API void describe(ParamTable& table, CameraParams& camera);

/// What the camera is to look at. `Character::camera_target` fills it in for a character.
struct CameraTarget {
    Vec2 position{};  ///< Where it is drawn in this frame.
    bool grounded = false;
    double zoom = 1;       ///< 2 shows half as many tiles across. Kept within 0.001 to 1000.
    bool holding = false;  ///< On a ladder, a wall or a rope, or swimming: it will not fall back.
    double up = 0;         ///< 1, or -1 if it falls upward. At 0 its motion has to tell.
    Vec2 size{};           ///< Tiles of a body centred on `position`. At 0, a tile above is kept.
};

/// What a camera needs to know of the screen and the level.
struct CameraScene {
    Vec2 view_size{20, 12};       ///< Tiles in view at zoom 1.
    std::optional<Box> bounds{};  ///< The view stays inside, or is centred if it is the larger.
    /// The room that holds the target replaces `bounds`. Where rooms overlap, the
    /// current one is kept until the target leaves it; then the first listed wins. A jump that
    /// only pokes into another room changes nothing. They are searched only while the target is
    /// outside the current one.
    std::span<const Box> rooms{};
};

/// What to draw.
struct CameraView {
    Vec2 center{};
    Vec2 size{};                  ///< In tiles.
    double angle = 0;             ///< Degrees, counter-clockwise.
    std::optional<Box> bounds{};  ///< Those of the current room or scene.

    /// Ignores the angle.
    constexpr Box box() const { return {center - size / 2, center + size / 2}; }
};

/// Follows a target, which is assumed to move in a straight line between calls. The motion is
/// solved in closed form, so the path and the lag are the same at every frame rate.
///
///     if (respawned) camera.cut();
///     camera.advance({hero.position_at(alpha), grounded}, scene, clock, params);
///     draw(shaken(camera.view(), shake.offset(), shake.angle(), params));
class HANGTIME_API Camera {
public:
    /// The next `advance` goes straight to its target, as the first one does.
    void cut() { cut_ = true; }
    /// Moves all that it remembers, for a game whose coordinates have just moved by `offset`.
    void shift(Vec2 offset);
    /// Call it after the frame's ticks. It follows in game time, but a change of room goes on in
    /// real time while the game stands still. A target that is not finite is ignored.
    void advance(const CameraTarget& target, const CameraScene& scene, const FixedStep& clock,
                 const CameraParams& params = {});
    /// The same with a clock of your own. To pause on `changing_room()`, pass unpaused time.
    void advance(const CameraTarget& target, const CameraScene& scene, double seconds,
                 const CameraParams& params = {});

    const CameraView& view() const { return view_; }
    Vec2 center() const { return view_.center; }
    double zoom() const { return zoom_; }
    /// True during a room change. Some games pause for it.
    bool changing_room() const { return room_progress_ < 1; }

    friend HANGTIME_API std::uint64_t state_hash(const Camera& camera);

private:
    struct RoomChange {
        std::optional<Box> room;
        double fraction;  ///< Of the frame, at which it starts.
    };

    std::optional<Box> room_at(Vec2 point, std::span<const Box> rooms) const;
    void enter(const std::optional<Box>& room, std::span<const Box> rooms);
    std::optional<RoomChange> room_change(const CameraTarget& target, const CameraScene& scene,
                                          double seconds);
    std::optional<RoomChange> poke(const CameraTarget& target, const CameraScene& scene,
                                   double seconds, const Box& home, const std::optional<Box>& next);
    void follow_target(const CameraTarget& target, const CameraScene& scene, double seconds,
                       const CameraParams& params);
    Vec2 peek(const CameraTarget& target, const Box& view, double seconds);
    void advance_room_change(double seconds, const CameraParams& params);

    CameraView view_{};
    Vec2 target_{};
    Vec2 lag_{};  ///< Of the view behind the target, before look-ahead and bounds.
    double lead_ = 0;
    double zoom_ = 1;
    std::optional<Box> room_{};
    Vec2 room_start_{};  ///< The centre when the room last changed.
    double room_progress_ = 1;
    bool cut_ = true;

    std::uint32_t room_index_ = 0;    ///< Where `room_` was last seen in the scene's list.
    std::optional<Box> room_left_{};  ///< The previous room, until the target is clear of it.
    std::optional<double> poked_{};   ///< Seconds that a jump has spent outside the room.
    double rise_speed_ = 0;           ///< The target's, in tiles/s.
    bool pulled_up_ = false;          ///< Whether that speed last changed upward.
    /// Tiles to the left, right, bottom and top: how far the target is out of the room's view, and
    /// how far the view has gone after it.
    std::array<double, 4> overshoot_{};
    std::array<double, 4> peek_{};
};

/// The target that shows all of `points` with a margin, as far as the zoom's limits allow.
/// With no points it is `CameraTarget{}`.
HANGTIME_API CameraTarget frame(std::span<const Vec2> points, Vec2 view_size,
                                const CameraParams& params = {});

/// The view with shake and kicks on top: an offset in tiles and an angle in degrees.
HANGTIME_API CameraView shaken(CameraView view, Vec2 offset, double angle,
                               const CameraParams& params = {});

/// A view on the art's pixel grid. All is in art pixels, with y up as in the world.
struct HANGTIME_API PixelView {
    double pixels_per_tile = 16;
    Vec2 corner{};  ///< The view's bottom left corner, in whole pixels from the world's origin.
    /// The true corner minus `corner`: about a pixel at most. To scroll more finely than the art,
    /// move the enlarged picture back by this much.
    Vec2 remainder{};
    /// The followed sprite's true position minus its whole pixel. If the picture is moved by
    /// `remainder`, draw that sprite after enlarging, offset by this much.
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
class HANGTIME_API PixelCamera {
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
