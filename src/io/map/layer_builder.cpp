#include "io/map/layer_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include <hangtime/base/text.hpp>

#include "io/map/blocks.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_findings = 64;

/// What one tile, flipped one way, amounts to in a layer.
struct Stamp {
    Reading reading{};
    std::size_t count = 0;
    std::vector<Piece> pieces{};  ///< In tiles from its cell's bottom left corner.
    std::optional<Tile> tile{};   ///< The same, for the grid.
    bool fills_cell = false;
    Box cells{{}, {1, 1}};  ///< Those that it is put in, counted from its own.
};

class LayerBuilder {
public:
    LayerBuilder(const Site& site, std::size_t index)
        : site_{site},
          index_{index},
          layer_{site.map.layers[index]},
          material_{
              site.fixtures.material({.layer = layer_.name, .properties = layer_.properties})} {
        const Vec2 corner = site.scale(layer_.offset);
        const double side = site.scale.tile_size;
        on_grid_ = layer_.cell_size == Vec2{side, side} &&
                   corner == Vec2{std::floor(corner.x), std::floor(corner.y)};
    }

    LayerReport build() && {
        for (const std::string& group : layer_.groups) report_.name += group + " > ";
        report_.name += layer_.name;
        report_.type = std::array{"tiles", "values", "objects",
                                  "image"}[static_cast<std::size_t>(layer_.type)];
        for (const Cell& cell : layer_.cells) {
            if (site_.overflowed()) break;
            add_cell(cell);
        }
        for (const auto& [look, stamp] : stamps_) note(stamp.reading, stamp.count);
        add_blocks();
        for (const Object& object : layer_.objects) {
            if (!site_.overflowed()) add_object(object);
        }
        return std::move(report_);
    }

private:
    /// Whole cells off the grid that are alike, to be merged.
    struct Blocks {
        Piece like;
        std::vector<std::pair<std::int32_t, std::int32_t>> cells;
    };

    /// Where a corner of the layer's own grid is in the level.
    Vec2 corner_at(Vec2 cell) const {
        return site_.scale(layer_.offset +
                           Vec2{cell.x * layer_.cell_size.x, cell.y * layer_.cell_size.y});
    }
    Shape box_of(const Box& cells) const {
        return Shape::box(Box::around(corner_at(cells.min), corner_at(cells.max)));
    }

    /// A large tile that is a plain box becomes a tile in each of its cells, so that it joins its
    /// neighbours as they would. Anything else is one outline.
    void outline(Stamp& stamp, const TileInfo& tile, Flips flips) const {
        const Meaning meaning = stamp.reading.meaning;
        const Vec2 size = layer_.cell_size;
        const auto pieces_in = [&](const Box& cells) {
            const Box pixels{{cells.min.x * size.x, cells.min.y * size.y},
                             {cells.max.x * size.x, cells.max.y * size.y}};
            stamp.pieces = pieces_of(tile, meaning, frame_in_cell(tile, flips, {}, size),
                                     frame_in(pixels, flips));
            stamp.fills_cell = stamp.pieces.size() == 1 && is_box(stamp.pieces[0].shape) &&
                               stamp.pieces[0].shape.bounds() == Box{{}, size};
        };
        pieces_in(stamp.cells);
        if (!tile.shapes.empty() && meaning != Meaning::ladder) return;

        const auto [cells, doubtful] = footprint_of(tile, flips, size);
        if (stamp.fills_cell &&
            cells.min == Vec2{std::floor(cells.min.x), std::floor(cells.min.y)}) {
            stamp.cells = cells;
            if (meaning == Meaning::one_way) stamp.cells.max.y = cells.min.y + 1;
        } else {
            pieces_in(cells);
        }
        if (!doubtful) return;
        const auto by = [](Vec2 sides) {
            return format_number(sides.x) + " x " + format_number(sides.y);
        };
        site_.fixtures.warn("tiles of " + by(tile.size) + " pixels in layer " +
                            quoted_name(layer_.name) + " are taken to fill " + by(cells.size()) +
                            " cells; give them collision shapes if that is wrong");
    }

    Stamp& stamp_for(const Cell& cell) {
        const auto [flip_x, flip_y, swap] = cell.flips;
        const auto [found, added] =
            stamps_.try_emplace({cell.tile, (flip_x ? 1 : 0) + (flip_y ? 2 : 0) + (swap ? 4 : 0)});
        Stamp& stamp = found->second;
        if (!added) return stamp;
        stamp.reading = site_.interpreter.of_tile(index_, cell.tile);
        const TileInfo& tile = site_.map.tiles[cell.tile];
        const Vec2 size = layer_.cell_size;
        if (!is_terrain(stamp.reading.meaning)) {
            stamp.cells = footprint_of(tile, cell.flips, size).cells;
            return stamp;
        }
        outline(stamp, tile, cell.flips);
        const Material material =
            site_.fixtures.material({{}, tile.kind, layer_.name, {}, tile.properties}, material_);
        for (Piece& piece : stamp.pieces)
            piece.shape = scaled(piece.shape, {{0, size.y}, site_.scale.tile_size}, material);
        if (on_grid_) stamp.tile = site_.terrain.tile_for(stamp.pieces);
        return stamp;
    }

    void add_cell(const Cell& cell) {
        Stamp& stamp = stamp_for(cell);
        ++stamp.count;
        if (stamp.reading.meaning == Meaning::scenery) return;
        const Vec2 at{1.0 * cell.x, 1.0 * cell.y};
        if (!is_terrain(stamp.reading.meaning)) {
            const TileInfo& tile = site_.map.tiles[cell.tile];
            return site_.fixtures.add(
                {{}, tile.kind, layer_.name, box_of(stamp.cells.moved(at)), tile.properties},
                stamp.reading);
        }
        const Box cells = stamp.cells.moved(at);
        site_.terrain.count_covered(cells.size().x * cells.size().y);
        if (site_.overflowed()) return;
        for (auto y = static_cast<std::int32_t>(cells.min.y); y < cells.max.y; ++y) {
            for (auto x = static_cast<std::int32_t>(cells.min.x); x < cells.max.x; ++x)
                put(stamp, x, y);
        }
    }

    void put(const Stamp& stamp, std::int32_t x, std::int32_t y) {
        const Vec2 corner = corner_at({1.0 * x, y + 1.0});
        if (stamp.tile &&
            site_.terrain.put(std::round(corner.x), std::round(corner.y), *stamp.tile))
            return;
        if (stamp.fills_cell) {
            blocks_like(stamp.pieces[0]).cells.emplace_back(y, x);
        } else {
            for (const Piece& piece : stamp.pieces) site_.terrain.add(piece, corner);
        }
    }

    Blocks& blocks_like(const Piece& piece) {
        const auto [grip, bounce, conveyor] = piece.shape.material;
        const auto [found, added] = blocks_.try_emplace({piece.meaning, {grip, bounce, conveyor}});
        if (added) found->second.like = piece;
        return found->second;
    }

    void add_blocks() {
        for (auto& [kind, blocks] : blocks_) {
            const Meaning meaning = blocks.like.meaning;
            const Joins joins{meaning != Meaning::ladder, meaning != Meaning::one_way};
            for (const Box& cells : merge_cells(std::move(blocks.cells), joins)) {
                blocks.like.shape.points = box_of(cells).points;
                site_.terrain.add(blocks.like);
            }
        }
    }

    void add_object(const Object& object) {
        const Reading reading = site_.interpreter.of_object(index_, object);
        note(reading, 1);
        Shape outline = outline_of(object);
        LevelObject placed{object.name,       object.kind,
                           layer_.name,       scaled(outline, site_.scale),
                           object.properties, object.id};
        if (!is_terrain(reading.meaning)) return site_.fixtures.add(std::move(placed), reading);
        site_.fixtures.list_if_linked(placed);
        if (placed.shape.points.size() < 2)
            return site_.terrain.add({Shape::box(extent_of(placed.shape)), reading.meaning});

        std::vector<Piece> pieces{{std::move(outline), reading.meaning}};
        const std::vector<Vec2>& at = object.points;
        const bool slope =
            reading.meaning == Meaning::slope_up || reading.meaning == Meaning::slope_down;
        if (at.size() == 4 && (object.tile || (slope && object.figure == Figure::rectangle))) {
            const Frame frame{at[0], at[1], at[2], at[3]};
            static const TileInfo plain;
            pieces = pieces_of(object.tile ? site_.map.tiles[*object.tile] : plain, reading.meaning,
                               frame, frame);
        }
        const Material material = site_.fixtures.material(placed, material_);
        for (const Piece& piece : pieces)
            site_.terrain.add({scaled(piece.shape, site_.scale, material), piece.meaning});
    }

    void note(const Reading& reading, std::size_t count) {
        std::vector<Finding>& all = report_.findings;
        for (const std::string& why : {reading.why, std::string{"other reasons"}}) {
            const auto same = std::find_if(all.begin(), all.end(), [&](const Finding& known) {
                return known.meaning == reading.meaning && known.why == why;
            });
            if (same != all.end()) {
                same->count += count;
                return;
            }
            if (all.size() < max_findings) return all.push_back({reading.meaning, count, why});
        }
        all.push_back({reading.meaning, count, "other reasons"});
    }

    const Site& site_;
    std::size_t index_;
    const Layer& layer_;
    Material material_;
    bool on_grid_ = false;
    std::map<std::pair<std::uint32_t, int>, Stamp> stamps_;
    std::map<std::pair<Meaning, std::array<double, 3>>, Blocks> blocks_;
    LayerReport report_;
};

}  // namespace

LayerReport build_layer(const Site& site, std::size_t layer) {
    return LayerBuilder{site, layer}.build();
}

}  // namespace hangtime::map
