// A level's images: building the quads from a map, and finding those in a view.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include <hangtime/io/level_file.hpp>

#include "io/map/build.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {
namespace {

/// Equal for cells with the same tile, shift and flips.
std::uint64_t variant_key(const Cell& cell) {
    std::uint64_t key = cell.tile;
    for (const std::int8_t shift : cell.shift) key = key << 8 | static_cast<std::uint8_t>(shift);
    for (const bool flip : {cell.flips.horizontal, cell.flips.vertical, cell.flips.diagonal})
        key = key << 1 | (flip ? 1U : 0U);
    return key;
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

bool is_dynamic(const Classification& classification) {
    return classification.meaning == Meaning::pickup ||
           classification.meaning == Meaning::moving_platform || is_thing(classification.meaning);
}

class ArtBuilder {
public:
    ArtBuilder(const Map& map, const Scale& scale, const Interpreter& interpreter,
               std::span<const PlacedObject> objects)
        : map_{map}, scale_{scale}, interpreter_{interpreter} {
        for (const PlacedObject& placed : objects) placed_.emplace(placed.source, &placed);
    }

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
        std::unordered_map<std::uint64_t, std::uint32_t> variants;
        for (const Cell& cell : layer.cells) {
            const TileInfo& tile = map_.tiles[cell.tile];
            if (tile.picture.file.empty()) continue;
            const auto [key, added] = variants.try_emplace(variant_key(cell));
            if (added) {
                const Vec2 shift{1.0 * cell.shift[0], 1.0 * cell.shift[1]};
                ArtQuad quad =
                    quad_of(tile.picture,
                            frame_in_cell(tile, cell.flips, layer.offset + shift, layer.cell_size));
                quad.opacity = tile.opacity;
                quad.dynamic = is_dynamic(interpreter_.of_tile(index_, cell.tile));
                key->second = drawn.define(quad);
            }
            drawn.place(key->second, cell.x, cell.y);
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
            const bool dynamic = changes_in_play(*object);
            for (ArtQuad quad : quads_of(*object, map_.tiles[object->tile.value_or(0)].picture)) {
                quad.opacity = object->opacity;
                quad.dynamic = dynamic;
                drawn.place(drawn.define(quad));
            }
        }
    }

    bool changes_in_play(const Object& object) {
        const auto found = placed_.find(&object);
        if (found == placed_.end()) return false;
        const auto& [placed, played, layer, source] = *found->second;
        if (played.meaning == Meaning::hazard) return has_motion(placed.properties);
        if (played.meaning != Meaning::door) return is_dynamic(played);
        // A door with no flag and no link is only its picture.
        const std::string* flag = find_property(placed.properties, "flag");
        return (flag != nullptr && !flag->empty()) || is_referred_to(object) ||
               std::any_of(object.properties.begin(), object.properties.end(), is_reference);
    }

    bool is_referred_to(const Object& object) {
        if (!referred_to_) {
            referred_to_.emplace();
            for (const Layer& layer : map_.layers) {
                for (const Object& other : layer.objects)
                    add_targets(other.properties, *referred_to_);
            }
        }
        return referred_to_->contains(object.id);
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
    std::map<const Object*, const PlacedObject*> placed_;
    std::optional<std::unordered_set<std::string>> referred_to_;
    std::size_t index_ = 0;  ///< Of the layer being drawn.
    /// Limits repeated images, so that a small file cannot fill memory. Past it they are stretched.
    double copies_left_ = 1 << 20;
    LevelArt art_;
    std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, std::uint32_t> images_;
};

}  // namespace

LevelArt make_art(const Map& map, const Scale& scale, const Interpreter& interpreter,
                  std::span<const PlacedObject> objects) {
    return ArtBuilder{map, scale, interpreter, objects}.make();
}

}  // namespace hangtime::map

namespace hangtime {

std::uint32_t ArtLayer::define(const ArtQuad& quad) {
    constexpr double max_image_pixels = 1 << 16;
    const Vec2 first = quad.corners[0];
    Box bounds{first, first};
    for (const Vec2 corner : quad.corners) {
        const Vec2 reach = quad.per_pixel ? first + (corner - first) * max_image_pixels : corner;
        bounds = bounds.joined({reach, reach});
    }
    quads_.push_back(quad);
    quad_bounds_.push_back(bounds);
    return static_cast<std::uint32_t>(quads_.size() - 1);
}

void ArtLayer::place(std::uint32_t quad, std::int32_t column, std::int32_t row) {
    HANGTIME_ASSERT(quad < quads_.size());
    const Placed placed{quad, column, row};
    const Box bounds = quad_bounds_[quad].moved(offset_of(placed));
    if (placed_.size() % run_length == 0) run_bounds_.push_back(bounds);
    run_bounds_.back() = run_bounds_.back().joined(bounds);
    placed_.push_back(placed);
}

std::vector<ArtQuad> ArtLayer::quads_in(const Box& view) const {
    const Vec2 camera = view.center() - parallax_origin;
    const Vec2 parallax_shift{camera.x * (1 - parallax.x), camera.y * (1 - parallax.y)};
    std::vector<ArtQuad> seen;
    if (placed_.empty()) return seen;

    // The copies of a repeating image that reach into the view.
    const Box image = run_bounds_[0].moved(parallax_shift);
    const auto copies = [](double from, double to, double period) {
        constexpr double max_copies = 1024;
        if (!(period > 0)) return std::pair{0.0, 1};
        const double first = std::floor(from / period);
        const double count = std::ceil(to / period) - first;
        return std::pair{first * period,
                         count > 0 ? static_cast<int>(std::min(count, max_copies)) : 0};
    };
    const auto [left, columns] =
        copies(view.min.x - image.min.x, view.max.x - image.min.x, repeat.x);
    const auto [bottom, rows] =
        copies(view.min.y - image.min.y, view.max.y - image.min.y, repeat.y);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            add_quads(view,
                      parallax_shift + Vec2{left + column * repeat.x, bottom + row * repeat.y},
                      seen);
    }
    return seen;
}

void ArtLayer::add_quads(const Box& view, Vec2 shift, std::vector<ArtQuad>& seen) const {
    const Box window = view.moved(-shift);
    for (std::size_t run = 0; run < run_bounds_.size(); ++run) {
        if (!run_bounds_[run].overlaps(window)) continue;
        const std::size_t end = std::min((run + 1) * run_length, placed_.size());
        for (std::size_t index = run * run_length; index < end; ++index) {
            const Placed& placed = placed_[index];
            const Vec2 offset = offset_of(placed);
            if (!quad_bounds_[placed.quad].moved(offset).overlaps(window)) continue;
            for (Vec2& corner : seen.emplace_back(quads_[placed.quad]).corners)
                corner += offset + shift;
        }
    }
}

Vec2 ArtLayer::offset_of(const Placed& placed) const {
    return {placed.column * cell_step_.x, placed.row * cell_step_.y};
}

}  // namespace hangtime
