#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>

namespace demo {

/// Red, green, blue and opacity, which is not multiplied in.
using Pixel = std::array<std::uint8_t, 4>;

/// A picture that never changes. Any `Renderer` can draw it, given its `texture_id_of`.
struct Image : std::enable_shared_from_this<Image> {
    static constexpr int max_side = 16384;
    static constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;  ///< Row by row from the top.
};

/// Reads a PNG, JPEG, BMP, GIF or TGA. One that is too large is refused before it is decoded.
/// With `read` empty, it comes from the disk.
hangtime::Result<std::shared_ptr<Image>> load_image(const hangtime::ArtImage& source,
                                                    std::size_t pixels_left,
                                                    const hangtime::FileReader& read = {});

}  // namespace demo
