#include "art.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "io/map/frame.hpp"

namespace hangtime::map {
namespace {

/// The same for cells that are drawn alike.
std::uint64_t look_of(const Cell& cell) {
    std::uint64_t look = cell.tile;
    for (const std::int8_t shift : cell.shift) look = look << 8 | static_cast<std::uint8_t>(shift);
    for (const bool flip : {cell.flips.horizontal, cell.flips.vertical, cell.flips.diagonal})
        look = look << 1 | (flip ? 1U : 0U);
    return look;
}

class ArtMaker {
public:
    ArtMaker(const Map& map, const Scale& scale) : map_{map}, scale_{scale} {}

    LevelArt make() && {
        art_.background = map_.background;
        for (const Layer& layer : map_.layers) {
            if (!layer.visible || layer.opacity <= 0) continue;
            ArtLayer drawn{Vec2{layer.cell_size.x, -layer.cell_size.y} / scale_.tile_size};
            drawn.name = layer.name;
            drawn.opacity = std::min(layer.opacity, 1.0);
            drawn.parallax = layer.parallax;
            drawn.parallax_origin = scale_({});
            add_image(layer, drawn);
            add_cells(layer, drawn);
            add_objects(layer, drawn);
            if (drawn.size() > 0) art_.layers.push_back(std::move(drawn));
        }
        return std::move(art_);
    }

private:
    ArtQuad quad_of(const Picture& picture, Frame pixels) {
        const auto [known, added] = images_.try_emplace(
            {picture.file, picture.transparent}, static_cast<std::uint32_t>(art_.images.size()));
        if (added) art_.images.push_back({picture.file, picture.transparent});
        std::transform(pixels.begin(), pixels.end(), pixels.begin(), scale_);
        return {known->second, picture.source, pixels};
    }

    void add_image(const Layer& layer, ArtLayer& drawn) {
        if (layer.picture.file.empty()) return;
        const Vec2 size = layer.picture.source.size();
        const bool sized = size.x > 0 && size.y > 0;
        const Box area{layer.offset, layer.offset + (sized ? size : Vec2{1, 1})};
        ArtQuad quad = quad_of(layer.picture, frame_in(area));
        quad.per_pixel = !sized;
        drawn.place(drawn.define(quad));
    }

    void add_cells(const Layer& layer, ArtLayer& drawn) {
        std::unordered_map<std::uint64_t, std::uint32_t> looks;
        for (const Cell& cell : layer.cells) {
            const TileInfo& tile = map_.tiles[cell.tile];
            if (tile.picture.file.empty()) continue;
            const auto [look, added] = looks.try_emplace(look_of(cell));
            if (added) {
                const Vec2 shift{1.0 * cell.shift[0], 1.0 * cell.shift[1]};
                look->second = drawn.define(quad_of(
                    tile.picture,
                    frame_in_cell(tile, cell.flips, layer.offset + shift, layer.cell_size)));
            }
            drawn.place(look->second, cell.x, cell.y);
        }
    }

    void add_objects(const Layer& layer, ArtLayer& drawn) {
        for (const Object& object : layer.objects) {
            const std::vector<Vec2>& at = object.points;
            if (!object.visible || !object.tile || at.size() != 4) continue;
            const Picture& picture = map_.tiles[*object.tile].picture;
            if (picture.file.empty()) continue;
            drawn.place(drawn.define(quad_of(picture, {at[0], at[1], at[2], at[3]})));
        }
    }

    const Map& map_;
    Scale scale_;
    LevelArt art_;
    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, std::uint32_t> images_;
};

}  // namespace

LevelArt make_art(const Map& map, const Scale& scale) {
    return ArtMaker{map, scale}.make();
}

}  // namespace hangtime::map
