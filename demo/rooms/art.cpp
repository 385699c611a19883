#include "rooms/art.hpp"

#include <utility>

#include <fmt/format.h>

namespace demo {

std::shared_ptr<const Art> load_art(hangtime::LevelArt layout, hangtime::Warnings& warnings) {
    constexpr std::size_t most_named = 8;
    Art art{std::move(layout)};
    std::size_t pixels_left = Art::max_pixels;
    std::size_t failures = 0;
    for (const hangtime::ArtImage& source : art.layout.images) {
        const auto image = load_image(source, pixels_left);
        art.images.push_back(image ? *image : nullptr);
        if (image)
            pixels_left -= (*image)->pixels.size();
        else if (++failures <= most_named)
            warnings.push_back(image.error());
    }
    if (failures > most_named)
        warnings.push_back({fmt::format("{} more images are not drawn", failures - most_named)});
    if (failures == art.images.size()) return nullptr;
    art.complete = failures == 0;
    return std::make_shared<const Art>(std::move(art));
}

}  // namespace demo
