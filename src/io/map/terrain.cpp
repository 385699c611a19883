// Collision outlines of tiles and objects, and their division between the tile grid and shapes.
#include "io/map/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime::map {
namespace {

/// Takes points from (0, 0) at a picture's top left to (1, 1) at its bottom right.
Shape map_to_frame(Shape shape, const Frame& frame) {
    for (Vec2& point : shape.points)
        point = frame[0] + (frame[1] - frame[0]) * point.x + (frame[3] - frame[0]) * point.y;
    return shape;
}

/// The box from (0, 0) to (1, 1), with each corner cut to a quarter of an ellipse.
Shape rounded_box(Vec2 radius) {
    constexpr int sides = 6;
    Shape shape;
    for (Vec2 out{1, 0}; shape.points.empty() || out != Vec2{1, 0}; out = {-out.y, out.x}) {
        const Vec2 next{-out.y, out.x};
        const Vec2 corner = out + next;
        for (int i = 0; i <= sides; ++i) {
            const Vec2 toward = i == sides ? next : rotated(out, math::pi / 2 * i / sides);
            shape.points.push_back({0.5 + corner.x / 2 + (toward.x - corner.x) * radius.x,
                                    0.5 + corner.y / 2 + (toward.y - corner.y) * radius.y});
        }
    }
    return shape;
}

/// A shape drawn with the mouse misses its tile's edge by a fraction of a pixel.
double snap(double pixels, double side) {
    constexpr double min_reach_pixels = 0.75;
    constexpr double reach_per_side = 0.02;
    const double reach = std::min(std::max(min_reach_pixels, reach_per_side * side), side / 8);
    if (std::abs(pixels) <= reach) return 0;
    return std::abs(pixels - side) <= reach ? side : pixels;
}

/// A height property as a share of the tile's height, kept within the tile.
std::optional<double> height_fraction(const TileInfo& tile, std::string_view property) {
    const std::string* text = find_property(tile.properties, property);
    const Result<double> pixels = text != nullptr ? parse_number(*text) : Problem{};
    if (!pixels) return std::nullopt;
    // Some engines count rows of pixels, so that 15 of 16 is the last.
    return *pixels >= tile.size.y - 1 ? 1 : std::max(*pixels / tile.size.y, 0.0);
}

/// How far below the tile's top its left and right ends are.
std::optional<Vec2> slope_of(const TileInfo& tile, Meaning meaning) {
    if (meaning == Meaning::slope_up) return Vec2{1, 0};
    if (meaning == Meaning::slope_down) return Vec2{0, 1};
    if (!blocks(meaning) || !(tile.size.y > 1)) return std::nullopt;
    auto left = height_fraction(tile, "LeftTop");
    auto right = height_fraction(tile, "RightTop");
    if (left && right) return Vec2{1 - *left, 1 - *right};
    left = height_fraction(tile, "nez:slopeTopLeft");
    right = height_fraction(tile, "nez:slopeTopRight");
    if (left && right) return Vec2{*left, *right};
    return std::nullopt;
}

/// A shape may narrow its tile's meaning, as a solid block with a spike on top does.
Meaning meaning_of_part(const Object& part, Meaning whole) {
    const Evidence own = evidence_of({part.kind, part.name, part.properties}, {});
    const Meaning meaning = own.said.meaning;
    const bool says = own.topic == Topic::meaning || own.topic == Topic::platform;
    return says && meaning != Meaning::solid && meaning <= Meaning::goal ? meaning : whole;
}

}  // namespace

Shape outline_of(const Object& object) {
    const std::vector<Vec2>& at = object.points;
    if (at.size() != 4 || (object.figure != Figure::ellipse && object.figure != Figure::capsule))
        return {.points = at, .closed = object.figure != Figure::polyline};
    const Vec2 size{length(at[1] - at[0]), length(at[3] - at[0])};
    const double shorter = std::min(size.x, size.y);
    if (!(shorter > 0)) return {{at[0]}};
    const Vec2 radius = object.figure == Figure::ellipse
                            ? Vec2{0.5, 0.5}
                            : Vec2{shorter / size.x, shorter / size.y} / 2;
    return map_to_frame(rounded_box(radius), {at[0], at[1], at[2], at[3]});
}

std::vector<Piece> pieces_of(const TileInfo& tile, const Classification& is, const Frame& picture,
                             const Frame& cell) {
    const Meaning meaning = is.meaning;
    std::vector<Piece> pieces;
    const bool has_size = tile.size.x > 0 && tile.size.y > 0;
    bool shaped = false;
    for (const Object& part : tile.shapes) {
        // A ladder is climbed along its whole cell, however thin it is drawn.
        if (!has_size || is.heights || meaning == Meaning::ladder || part.points.size() < 2)
            continue;
        shaped = true;
        Object snapped{.figure = part.figure, .points = part.points};
        for (Vec2& point : snapped.points)
            point = {snap(point.x, tile.size.x), snap(point.y, tile.size.y)};
        Shape shape = outline_of(snapped);
        for (Vec2& point : shape.points) point = {point.x / tile.size.x, point.y / tile.size.y};
        const Meaning own = meaning_of_part(part, meaning);
        if (own != Meaning::scenery)
            pieces.push_back({map_to_frame(std::move(shape), picture), own});
    }
    if (shaped) return pieces;

    const Vec2 top =
        is.heights ? Vec2{1, 1} - *is.heights : slope_of(tile, meaning).value_or(Vec2{});
    Shape shape{{{0, top.x}, {1, top.y}, {1, 1}, {0, 1}}};
    shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
    if (shape.points.back() == shape.points.front()) shape.points.pop_back();
    if (shape.points.size() > 2) pieces.push_back({map_to_frame(std::move(shape), cell), meaning});
    return pieces;
}

Shape scaled(Shape shape, const Scale& scale, const Material& material) {
    std::transform(shape.points.begin(), shape.points.end(), shape.points.begin(), scale);
    shape.material = material;
    return shape;
}

bool is_box(const Shape& shape) {
    if (!shape.closed || shape.points.size() != 4) return false;
    const Shape box = Shape::box(shape.bounds());
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = shape.points[(i + 1) % 4] - shape.points[i];
        if ((side.x == 0) == (side.y == 0)) return false;
    }
    return std::is_permutation(box.points.begin(), box.points.end(), shape.points.begin());
}

std::vector<Box> merge_cells(std::vector<std::pair<std::int32_t, std::int32_t>> cells,
                             Joins joins) {
    if (!std::is_sorted(cells.begin(), cells.end())) std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());

    std::vector<Box> boxes;
    std::unordered_map<std::int32_t, std::size_t> last_from_column;
    for (std::size_t i = 0; i < cells.size();) {
        const auto [row, column] = cells[i];
        Box run{{1.0 * column, 1.0 * row}, {column + 1.0, row + 1.0}};
        while (++i < cells.size() && joins.across && cells[i].first == row &&
               cells[i].second == run.max.x)
            run.max.x += 1;

        std::size_t& above = last_from_column.try_emplace(column, boxes.size()).first->second;
        if (joins.down && above < boxes.size() && boxes[above].max == Vec2{run.max.x, run.min.y}) {
            boxes[above].max = run.max;
        } else {
            above = boxes.size();
            boxes.push_back(run);
        }
    }
    return boxes;
}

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
    const bool covered = cell == Tile::solid && tiles_.type(tile).sensor == SensorKind::none;
    if (!covered) add_as_shapes(tile, {column, row});
    return true;
}

void Terrain::add_as_shapes(Tile tile, Vec2 cell) {
    const TileType& type = tiles_.type(tile);
    for (const Shape& shape : type.shapes) add_shape(shape, SensorKind::none, cell);
    if (type.sensor != SensorKind::none) add_shape(Shape::box(type.sensor_area), type.sensor, cell);
}

void Terrain::add(Piece piece, Vec2 offset) {
    if (piece.meaning == Meaning::ladder) {
        const Box box = piece.shape.bounds();
        add_shape({{{box.min.x, box.max.y}, box.max}, false, true}, SensorKind::none, offset);
    }
    piece.shape.one_way = piece.meaning == Meaning::one_way;
    add_shape(std::move(piece.shape), sensor_for(piece.meaning), offset);
}

void Terrain::add_shape(Shape shape, SensorKind sensor, Vec2 offset) {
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
