#pragma once

#include <vector>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/feedback.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Where things are drawn in one frame.
struct FrameView {
    Canvas screen;  ///< In tiles, about the middle of the view.
    Canvas world;   ///< In tiles, from the bottom left of `room`.
    Vec2 eye;       ///< The middle of the view, from the bottom left of the first room.
    bool whole_pixels;
    const Game* game;
    double alpha;                    ///< From the last tick but one to the last.
    Vec2 hero;                       ///< Where to draw its feet, in the room in play.
    const RoomView* room = nullptr;  ///< The one being drawn. `in` sets it.

    /// For drawing that room, from a frame that the camera gave.
    FrameView in(const RoomView& other) const;
    /// Where to draw a figure's feet. On a platform they step from pixel to pixel with it.
    Vec2 place(Vec2 feet, Vec2 size) const;
    /// Where to draw the middle of a platform.
    Vec2 place(const hangtime::Platform& platform) const;
};

struct FrameTime {
    double alpha;  ///< From the last tick but one to the last.
    const hangtime::FixedStep& clock;
};

/// The tuning's, with the effects that are off taken out.
hangtime::CameraParams camera_params(const Game& game);
/// The sky is open, and a margin keeps a shake from showing what is outside the level.
Box level_bounds(const hangtime::Level& level);
/// Points to a tile, in a view of that size.
double zoom_for(Vec2 screen, bool campaign, bool pixel_art);

/// A view that the designer holds, in place of the game's camera.
struct FreeView {
    Vec2 center;  ///< In the world's coordinates, in the hero's plane.
    double points_per_tile = 32;
};

/// The frame of such a view.
FrameView frame_of(const FreeView& view, const Game& game, double alpha, const Box& screen);

/// What the camera went by in a frame, in the world's coordinates.
struct CameraZones {
    hangtime::CameraView view{};  ///< Without shake.
    Vec2 target{};
    Box dead_zone{};  ///< While the target is in it, it stays still.
    Box leash{};      ///< Its middle is that of the dead zone, plus the look-ahead.
    std::vector<Box> rooms{};
};

/// The library's cameras, aimed at the hero and fitted to the window. They work in the world's
/// coordinates, so a crossing is nothing to them.
class GameCamera {
public:
    void cut();
    const CameraZones& zones() const { return zones_; }
    /// Moves on by a frame. While rewound, it holds still on the stretch if that fits in the view.
    FrameView aim(const Game& game, const hangtime::Timeline& timeline, FrameTime time,
                  const hangtime::Feedback& feedback, const Box& screen, bool pixel_art,
                  std::optional<RoomPoint> look_at);

private:
    void follow(const hangtime::CameraTarget& target, const hangtime::CameraScene& scene,
                const hangtime::FixedStep& clock, hangtime::CameraParams params);

    hangtime::Camera camera_;
    /// Bounds and look-ahead are only added to a camera's lag, so twins without them show where its
    /// leash and its dead zone are.
    hangtime::Camera unbounded_;
    hangtime::Camera unled_;
    CameraZones zones_;
    hangtime::PixelCamera pixel_camera_;
    Vec2 last_feet_;
    std::optional<std::size_t> looked_at_;  ///< The room of the last `look_at`.
    double ground_height_ = 0;              ///< Where the hero last stood.
};

}  // namespace demo
