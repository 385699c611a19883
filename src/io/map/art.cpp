#include "art.hpp"

#include <algorithm>
#include <array>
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

/// Along one axis, a part of a picture and where it goes, each from the start of its box.
struct Strip {
    double source;
    double source_size;
    double place;
    double size;
};

/// A picture at this scale that shares its pivot with its box.
Strip scaled_strip(double picture, double box, double scale, double pivot, bool crop) {
    const double size = crop ? std::min(picture * scale, box) : picture * scale;
    return {(picture - size / scale) * pivot, size / scale, (box - size) * pivot, size};
}

/// Two borders, and copies of the middle between them.
std::vector<Strip> repeated_strips(double picture, double box, double before, double after) {
    std::vector<Strip> strips;
    if (before > 0) strips.push_back({0, before, 0, before});
    const double middle = picture - before - after;
    for (double at = before; middle >= 1 && at < box - after; at += middle) {
        const double size = std::min(middle, box - after - at);
        strips.push_back({before, size, at, size});
    }
    if (after > 0) strips.push_back({picture - after, after, box - after, after});
    return strips;
}

/// The columns and the rows that an entity's picture is cut into.
std::array<std::vector<Strip>, 2> strips_of(const Fit& fit, Vec2 picture, Vec2 box) {
    if (fit.mode == Fit::Mode::repeat) {
        return {repeated_strips(picture.x, box.x, fit.top_left.x, fit.bottom_right.x),
                repeated_strips(picture.y, box.y, fit.top_left.y, fit.bottom_right.y)};
    }
    double scale = 1;
    if (fit.mode == Fit::Mode::inside) scale = std::min(box.x / picture.x, box.y / picture.y);
    if (fit.mode == Fit::Mode::cover) scale = std::max(box.x / picture.x, box.y / picture.y);
    const bool crop = fit.mode != Fit::Mode::uncropped;
    return {std::vector{scaled_strip(picture.x, box.x, scale, fit.pivot.x, crop)},
            std::vector{scaled_strip(picture.y, box.y, scale, fit.pivot.y, crop)}};
}

bool is_dynamic(const Reading& reading) {
    return reading.meaning == Meaning::pickup || reading.meaning == Meaning::moving_platform;
}

class ArtMaker {
public:
    ArtMaker(const Map& map, const Scale& scale, const Interpreter& interpreter)
        : map_{map}, scale_{scale}, interpreter_{interpreter} {}

    LevelArt make() && {
        art_.background = map_.background;
        for (index_ = 0; index_ < map_.layers.size(); ++index_) {
            const Layer& layer = map_.layers[index_];
            if (!layer.visible || layer.opacity <= 0) continue;
            ArtLayer drawn{Vec2{layer.cell_size.x, -layer.cell_size.y} * layer.scale /
                           scale_.tile_size};
            drawn.name = layer.name;
            drawn.opacity = std::min(layer.opacity, 1.0) * layer.tint.a;
            drawn.tint = layer.tint.with_alpha(1);
            drawn.parallax = layer.parallax;
            drawn.parallax_origin = scale_(layer.parallax_origin);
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
        for (Vec2& corner : pixels) corner = scale_(corner * map_.layers[index_].scale);
        return {known->second, picture.source, pixels};
    }

    void add_image(const Layer& layer, ArtLayer& drawn) {
        if (layer.picture.file.empty()) return;
        const Vec2 size = layer.picture.source.size();
        const bool sized = size.x > 0 && size.y > 0;
        const Box area{layer.offset, layer.offset + (sized ? size : Vec2{1, 1})};
        ArtQuad quad = quad_of(layer.picture, frame_in(area));
        quad.per_pixel = !sized;
        if (sized)
            drawn.repeat =
                Vec2{layer.repeats_x ? size.x : 0, layer.repeats_y ? size.y : 0} / scale_.tile_size;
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
                ArtQuad quad =
                    quad_of(tile.picture,
                            frame_in_cell(tile, cell.flips, layer.offset + shift, layer.cell_size));
                quad.opacity = tile.opacity;
                quad.dynamic = is_dynamic(interpreter_.of_tile(index_, cell.tile));
                look->second = drawn.define(quad);
            }
            drawn.place(look->second, cell.x, cell.y);
        }
    }

    void add_objects(const Layer& layer, ArtLayer& drawn) {
        std::vector<const Object*> shown;
        for (const Object& object : layer.objects) {
            if (object.visible && object.tile && object.points.size() == 4 &&
                !map_.tiles[*object.tile].picture.file.empty())
                shown.push_back(&object);
        }
        std::stable_sort(shown.begin(), shown.end(),
                         [](const Object* a, const Object* b) { return a->depth < b->depth; });
        for (const Object* object : shown) {
            const bool dynamic = is_dynamic(interpreter_.of_object(index_, *object));
            for (ArtQuad quad : quads_of(*object, map_.tiles[object->tile.value_or(0)].picture)) {
                quad.opacity = object->opacity;
                quad.dynamic = dynamic;
                drawn.place(drawn.define(quad));
            }
        }
    }

    std::vector<ArtQuad> quads_of(const Object& object, const Picture& picture) {
        const std::vector<Vec2>& at = object.points;
        const Fit& fit = object.fit;
        const Vec2 size = picture.source.size();
        const Vec2 box = at[2] - at[0];
        bool stretches =
            fit.mode == Fit::Mode::stretch || std::min({size.x, size.y, box.x, box.y}) < 1;
        if (!stretches && fit.mode == Fit::Mode::repeat) {
            const Vec2 middle = size - fit.top_left - fit.bottom_right;
            const double copies =
                (box.x / std::max(middle.x, 1.0) + 3) * (box.y / std::max(middle.y, 1.0) + 3);
            stretches = copies > copies_left_;
            if (!stretches) copies_left_ -= copies;
        }
        if (stretches) return {quad_of(picture, {at[0], at[1], at[2], at[3]})};

        std::vector<ArtQuad> quads;
        const auto [columns, rows] = strips_of(fit, size, box);
        for (const Strip& row : rows) {
            for (const Strip& column : columns) {
                const Vec2 corner = at[0] + Vec2{column.place, row.place};
                const Vec2 source = picture.source.min + Vec2{column.source, row.source};
                quads.push_back(
                    quad_of(picture, frame_in({corner, corner + Vec2{column.size, row.size}})));
                quads.back().source = {source, source + Vec2{column.source_size, row.source_size}};
            }
        }
        return quads;
    }

    const Map& map_;
    Scale scale_;
    const Interpreter& interpreter_;
    std::size_t index_ = 0;  ///< Of the layer being drawn.
    /// Of repeated pictures, so that a small file cannot fill memory. Past it they are stretched.
    double copies_left_ = 1 << 20;
    LevelArt art_;
    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, std::uint32_t> images_;
};

}  // namespace

LevelArt make_art(const Map& map, const Scale& scale, const Interpreter& interpreter) {
    return ArtMaker{map, scale, interpreter}.make();
}

}  // namespace hangtime::map
