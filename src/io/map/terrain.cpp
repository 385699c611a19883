#include "io/map/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace hangtime::map {
namespace {

constexpr Box whole_cell{{0, 0}, {1, 1}};
/// Neighbouring tiles compare each side with each, so intricate ones are kept off the grid.
constexpr std::size_t max_points_in_tile = 32;

SensorKind sensor_for(Meaning meaning) {
    switch (meaning) {
        case Meaning::ladder: return SensorKind::ladder;
        case Meaning::hazard: return SensorKind::hazard;
        case Meaning::goal: return SensorKind::goal;
        default: return SensorKind::none;
    }
}

std::optional<Tile> built_in_tile(const Piece& piece) {
    if (!is_box(piece.shape) || piece.shape.bounds() != whole_cell) return std::nullopt;
    switch (piece.meaning) {
        case Meaning::ladder: return Tile::ladder;
        case Meaning::hazard: return Tile::hazard;
        case Meaning::goal: return Tile::goal;
        default: break;
    }
    if (piece.shape.material != Material{}) return std::nullopt;
    return piece.meaning == Meaning::one_way ? Tile::one_way : Tile::solid;
}

}  // namespace

Terrain::Terrain(Vec2 size) {
    const Vec2 cells{std::ceil(size.x), std::ceil(size.y)};
    if (std::max(cells.x, cells.y) > TileMap::max_side || cells.x * cells.y > TileMap::max_cells)
        return;
    width_ = static_cast<int>(cells.x);
    height_ = static_cast<int>(cells.y);
}

std::optional<Tile> Terrain::tile_for(std::span<const Piece> pieces) {
    if (pieces.size() == 1) {
        if (const std::optional<Tile> tile = built_in_tile(pieces[0])) return tile;
    }
    TileType type;
    std::size_t points = 0;
    for (const Piece& piece : pieces) {
        points += piece.shape.points.size();
        if (points > max_points_in_tile || !whole_cell.contains(piece.shape.bounds()))
            return std::nullopt;
        if (blocks(piece.meaning)) {
            type.shapes.push_back(piece.shape);
            type.shapes.back().one_way = piece.meaning == Meaning::one_way;
        } else if (type.sensor == SensorKind::none && is_box(piece.shape)) {
            type.sensor = sensor_for(piece.meaning);
            type.sensor_area = piece.shape.bounds();
        } else {
            return std::nullopt;
        }
    }
    const Result<Tile> tile = tiles_.define(std::move(type));
    return tile ? std::optional{*tile} : std::nullopt;
}

bool Terrain::put(double column, double row, Tile tile) {
    if (!(column >= 0 && column < width_ && row >= 0 && row < height_)) return false;
    const auto width = static_cast<std::size_t>(width_);
    if (cells_.empty()) cells_.resize(width * static_cast<std::size_t>(height_));
    Tile& cell = cells_[static_cast<std::size_t>(row) * width + static_cast<std::size_t>(column)];
    // A ladder keeps its cell, since the grid knows which of its rungs is the top.
    if (cell == Tile::empty || tile == Tile::ladder ||
        (tile == Tile::solid && cell != Tile::ladder))
        std::swap(cell, tile);
    if (tile == Tile::empty || tile == cell) return true;
    const bool buried = cell == Tile::solid && tiles_.type(tile).sensor == SensorKind::none;
    if (!buried) spill(tile, {column, row});
    return true;
}

void Terrain::spill(Tile tile, Vec2 cell) {
    const TileType& type = tiles_.type(tile);
    for (const Shape& shape : type.shapes) keep(shape, SensorKind::none, cell);
    if (type.sensor != SensorKind::none) keep(Shape::box(type.sensor_area), type.sensor, cell);
}

void Terrain::add(Piece piece, Vec2 offset) {
    if (piece.meaning == Meaning::ladder) {
        const Box box = piece.shape.bounds();
        keep({{{box.min.x, box.max.y}, box.max}, false, true}, SensorKind::none, offset);
    }
    piece.shape.one_way = piece.meaning == Meaning::one_way;
    keep(std::move(piece.shape), sensor_for(piece.meaning), offset);
}

void Terrain::keep(Shape shape, SensorKind sensor, Vec2 offset) {
    points_ += shape.points.size();
    if (overflowed()) return;
    for (Vec2& point : shape.points) point += offset;
    if (sensor == SensorKind::none)
        shapes_.push_back(std::move(shape));
    else
        areas_.push_back({std::move(shape), sensor});
}

/// A ladder object that hangs below a floor and reaches up through it is meant to be climbed
/// through it. Returns whether any does.
bool Terrain::cut_ladder_shafts() {
    bool any = false;
    std::size_t budget = cells_.size();
    const auto first_from = [](double edge, int count) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * count));
    };
    for (const SensorArea& area : areas_) {
        if (area.kind != SensorKind::ladder) continue;
        const Box box = area.shape.bounds();
        const int top = first_from(box.max.y, height_);
        const int right = first_from(box.max.x, width_);
        for (int x = first_from(box.min.x, width_); x < right && budget > 0; ++x) {
            bool open_below = false;
            --budget;
            for (int y = first_from(box.min.y, height_); y < top && budget > 0; ++y, --budget) {
                const int index = y * width_ + x;
                Tile& cell = cells_[static_cast<std::size_t>(index)];
                open_below = open_below || cell == Tile::empty;
                if (cell != Tile::solid || !open_below) continue;
                cell = Tile::ladder;
                any = true;
            }
        }
    }
    return any;
}

Result<> Terrain::finish(Level& level) && {
    if (covered_ > max_covered)
        return Problem{"the tiles cover more cells than the limit of " +
                       std::to_string(max_covered)};
    if (overflowed()) {
        return Problem{"the shapes off the grid have more corners than the limit of " +
                       std::to_string(max_points)};
    }
    if (cut_ladder_shafts())
        level.warnings.push_back(
            {"a ladder runs up through solid tiles, so a shaft is cut for it"});
    Result<ShapeWorld> shapes = ShapeWorld::from(std::move(shapes_), std::move(areas_));
    if (!shapes) return shapes.error();
    if (!cells_.empty()) tiles_.assign(width_, height_, std::move(cells_)).value();
    level.tiles = std::move(tiles_);
    level.shapes = std::move(shapes).value();
    return {};
}

}  // namespace hangtime::map
