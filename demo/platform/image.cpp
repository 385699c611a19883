#include "platform/image.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <hangtime/config/file.hpp>

namespace demo {

hangtime::Result<std::shared_ptr<Image>> load_image(const hangtime::ArtImage& source,
                                                    std::size_t pixels_left,
                                                    const hangtime::FileReader& read) {
    const auto failure = [&](const std::string& cause) {
        return hangtime::Problem{"this image is not drawn: " + cause, source.file.string()};
    };
    std::error_code ignored;
    if (!read && !std::filesystem::is_regular_file(source.file, ignored))
        return failure("there is no such file");
    const auto file =
        read ? read(source.file) : hangtime::read_file(source.file, Image::max_file_bytes);
    if (!file) return failure(file.error().message);
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
    const auto length = static_cast<int>(file->size());

    const auto image = std::make_shared<Image>();
    int& width = image->width;
    int& height = image->height;
    if (!stbi_info_from_memory(bytes, length, &width, &height, nullptr) || width < 1 || height == 0)
        return failure("it is not a PNG, JPEG, BMP, GIF or TGA of a size that can be read");
    // A BMP that is stored from the top down gives its height as negative.
    const long long rows = std::llabs(height);
    if (width > Image::max_side || rows > Image::max_side) {
        return failure(fmt::format("it is {} x {} pixels, and the limit is {} a side", width, rows,
                                   Image::max_side));
    }
    if (static_cast<std::size_t>(width * rows) > pixels_left) {
        return failure(fmt::format("it is {} x {} pixels, and the level has room for {} more",
                                   width, rows, pixels_left));
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
        stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4), stbi_image_free};
    if (!decoded) return failure("it is cut off or corrupt");

    image->pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    std::memcpy(image->pixels.data(), decoded.get(), image->pixels.size() * sizeof(Pixel));
    for (auto& [red, green, blue, opacity] : image->pixels) {
        if (source.transparent == static_cast<std::uint32_t>(red << 16 | green << 8 | blue))
            opacity = 0;
    }
    return image;
}

}  // namespace demo
