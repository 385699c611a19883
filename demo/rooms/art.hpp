#pragma once

#include <memory>
#include <vector>

#include <hangtime/io/level_file.hpp>

#include "platform/image.hpp"

namespace demo {

/// A level's own pictures, ready to draw.
struct Art {
    static constexpr std::size_t max_pixels = std::size_t{1} << 27;  ///< Over all its images.

    hangtime::LevelArt layout;
    /// One for each of `layout.images`; null if it could not be read.
    std::vector<std::shared_ptr<Image>> images{};
    bool complete = true;  ///< None is null.
};

/// Null if there is no image that can be read. Those that cannot are warnings.
std::shared_ptr<const Art> load_art(hangtime::LevelArt layout, hangtime::Warnings& warnings);

}  // namespace demo
