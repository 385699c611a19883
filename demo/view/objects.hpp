#pragma once

// What stands in a level: pickups, checkpoints, the goal, springs and signs.

#include <filesystem>
#include <memory>

#include <hangtime/anim/sprite.hpp>

#include "platform/image.hpp"
#include "sim/place.hpp"
#include "view/canvas.hpp"

namespace demo {

/// A clip of an Aseprite sheet, with its image.
class Flipbook {
public:
    static hangtime::Result<Flipbook> load(const std::filesystem::path& file, const char* clip,
                                           hangtime::Warnings& warnings);

    /// The frame that shows `seconds` after the clip began.
    void draw(const Canvas& world, const hangtime::SpritePlacement& placement,
              double seconds) const;

private:
    Flipbook(hangtime::Sprite sprite, std::size_t clip, std::shared_ptr<Image> image)
        : sprite_{std::move(sprite)}, clip_{clip}, image_{std::move(image)} {}

    hangtime::Sprite sprite_;
    std::size_t clip_;
    std::shared_ptr<Image> image_;
};

/// About the origin, and 0.8 across. It spins as `turns` grows.
void draw_gem(const Canvas& canvas, double turns);
/// A flag at the foot of `area`, however tall that is. It flies while the hero comes back to it.
void draw_checkpoint(const Canvas& world, const Box& area, bool current, double seconds);
/// A gate with bunting, that stands on the origin.
void draw_finish(const Canvas& foot, double seconds);

/// `stretch` is 1 at rest.
void draw_spring(const Canvas& world, const Box& area, double stretch);
void draw_burr(const Canvas& world, const Box& area);
void draw_pickup(const Canvas& world, const Flipbook& gem, const Box& area, double seconds);

/// A board with the name of a move, and how to do it. It is as large on screen at any zoom.
void draw_sign(const Canvas& world, const Sign& sign);
/// The same on a post that stands at `sign.at`, over the hero's head, with its text wrapped.
void draw_signpost(const Canvas& world, const Sign& sign, double height);

}  // namespace demo
