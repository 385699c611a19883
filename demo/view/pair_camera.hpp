#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "view/camera.hpp"

namespace demo {

/// A part of the screen, and what it shows.
struct Pane {
    Box screen;
    FrameView frame;
};

/// Keeps two heroes in view. It zooms out as they part, and past `camera.min_zoom` gives each half
/// of the screen, until they are well together again. It ignores a level's camera rooms.
class PairCamera {
public:
    /// Moves on by a frame. Returns one pane, or two.
    std::vector<Pane> aim(const Game& game, FrameTime time, const hangtime::Feedback& feedback,
                          const Box& screen);

private:
    /// A camera, in the world's coordinates.
    struct Lens {
        hangtime::Camera camera;
        std::optional<Box> bounds;  ///< They ease from room to room.
        hangtime::Vec2 target;

        /// `heroes` are their middles, and `view_size` is in tiles at a `zoom` of 1.
        hangtime::CameraView follow(const Game& game, std::span<const Vec2> heroes, Vec2 view_size,
                                    double zoom, const hangtime::FixedStep& clock);
    };

    std::array<Lens, max_heroes> lenses_;    ///< By player. Together, they share the first.
    std::optional<std::size_t> first_half_;  ///< While split, the player at the left or the top.
};

/// The line between the halves of a split screen.
void draw_seam(const Box& screen);

}  // namespace demo
