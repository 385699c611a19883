#pragma once

#include <filesystem>
#include <memory>

#include <hangtime/anim/sprite.hpp>

#include "platform/image.hpp"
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

}  // namespace demo
