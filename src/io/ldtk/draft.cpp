#include "io/ldtk/draft.hpp"

#include <cmath>

#include <hangtime/base/text.hpp>

namespace hangtime::map::ldtk {

bool Draft::spend(Allowance& allowance, std::uint64_t amount) const {
    allowance.used += amount;
    if (allowance.used <= allowance.limit) return true;
    document.fail("the level has more than the limit of " + std::to_string(allowance.limit) + " " +
                  std::string{allowance.what});
    return false;
}

std::string Draft::copy(std::string_view text) {
    return std::string{spend(copies, sizeof(std::string) + text.size()) ? text : ""};
}

Vec2 Draft::in_range(Vec2 pixel) const {
    if (std::abs(pixel.x) <= max_pixels && std::abs(pixel.y) <= max_pixels) return pixel;
    document.fail("something lies past the limit of " + format_number(max_pixels) + " pixels");
    return {};
}

std::uint32_t Draft::add_tile(TileInfo tile, const std::filesystem::path& image,
                              const Box& source) {
    const auto parts = static_cast<std::size_t>(std::distance(image.begin(), image.end()));
    if (spend(copies, sizeof tile + parts * sizeof image + 2 * image.native().size()))
        tile.picture = {image, source};
    map.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(map.tiles.size() - 1);
}

std::uint32_t Draft::add_tile(TileInfo tile, const TileRect& rect) {
    const Tileset& tileset = find_or_empty(definitions.tilesets, rect.tileset);
    return add_tile(std::move(tile), tileset.image, rect.source);
}

void Draft::keep(Layer layer) {
    if (spend(layers, 1)) map.layers.push_back(std::move(layer));
}

}  // namespace hangtime::map::ldtk
