// Making and changing a tile map. Its outline is built in tile_outline.cpp.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <hangtime/world/tile_map.hpp>

#include "world/tile_kind.hpp"

namespace hangtime {
namespace {

constexpr Box unit_cell{{0, 0}, {1, 1}};

std::optional<Tile> tile_for(char symbol) {
    switch (symbol) {
        case '.':
        case ' ':
        case 'P':
        case 'p': return Tile::empty;
        case '#': return Tile::solid;
        case '/': return Tile::slope_up;
        case '\\': return Tile::slope_down;
        case '=': return Tile::one_way;
        case 'H':
        case 'h': return Tile::ladder;
        case '^': return Tile::hazard;
        case 'G':
        case 'g': return Tile::goal;
        default: return std::nullopt;
    }
}

Problem unknown_symbol(std::string_view row, std::size_t column, std::size_t line) {
    std::size_t end = column + 1;
    while (end < row.size() && (row[end] & 0xC0) == 0x80) ++end;  // the rest of a UTF-8 letter
    std::string symbol = '\'' + std::string{row.substr(column, end - column)} + '\'';
    if (static_cast<unsigned char>(row[column]) < ' ') {
        symbol = row[column] == '\t' ? "a tab" : "a control character";
    }
    return {.message = symbol + " in column " + std::to_string(column + 1) +
                       " is not a tile; use # . / \\ = H ^ P G or a space",
            .line = static_cast<int>(line)};
}

Result<> check_size(long long width, long long height) {
    const auto fits = [](long long side) { return side >= 0 && side <= TileMap::max_side; };
    if (fits(width) && fits(height) && width * height <= TileMap::max_cells) return {};
    return Problem{"a map of " + std::to_string(width) + " by " + std::to_string(height) +
                   " tiles is past the limit of " + std::to_string(TileMap::max_side) +
                   " a side and " + std::to_string(TileMap::max_cells) + " in all"};
}

/// -1 or 1 if both ends lie on the cell's low or high border; otherwise 0.
int border(double a, double b) {
    return a != b ? 0 : (a == 1) - (a == 0);
}

}  // namespace

TileMap::TileMap() {
    const Shape top{.points = {{0, 1}, {1, 1}}, .closed = false, .one_way = true};
    for (const TileType& built_in :
         {TileType{}, TileType{{Shape::box(unit_cell)}},
          TileType{{Shape{{{0, 0}, {1, 0}, {1, 1}}}}}, TileType{{Shape{{{0, 0}, {1, 0}, {0, 1}}}}},
          TileType{{top}}, TileType{{top}, SensorKind::ladder}, TileType{{}, SensorKind::hazard},
          TileType{{}, SensorKind::goal}}) {
        define(built_in).value();
    }
}

TileMap::TileMap(const TileMap& other) = default;
TileMap::TileMap(TileMap&& other) noexcept = default;
TileMap& TileMap::operator=(const TileMap& other) = default;
TileMap& TileMap::operator=(TileMap&& other) noexcept = default;
TileMap::~TileMap() = default;

Result<TileMap> TileMap::from_rows(std::initializer_list<std::string_view> rows) {
    return from_rows(std::span{rows.begin(), rows.size()});
}

Result<TileMap> TileMap::from_rows(std::span<const std::string_view> rows) {
    std::size_t width = 0;
    for (const std::string_view row : rows) width = std::max(width, row.size());
    const Result<> fits =
        check_size(static_cast<long long>(width), static_cast<long long>(rows.size()));
    if (!fits) return fits.error();

    std::vector<Tile> cells(width * rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t x = 0; x < rows[row].size(); ++x) {
            const std::optional<Tile> tile = tile_for(rows[row][x]);
            if (!tile) return unknown_symbol(rows[row], x, row + 1);
            cells[(rows.size() - 1 - row) * width + x] = *tile;
        }
    }
    TileMap map;
    map.assign(static_cast<int>(width), static_cast<int>(rows.size()), std::move(cells)).value();
    return map;
}

Result<Tile> TileMap::define(TileType type) {
    if (kinds_.size() > 0xFFFF) return Problem{"a map holds at most 65536 kinds of tile"};
    Kind kind;
    for (const Shape& shape : type.shapes) {
        const auto in_cell = [](Vec2 point) { return unit_cell.contains(point); };
        if (!std::all_of(shape.points.begin(), shape.points.end(), in_cell)) {
            return Problem{"a tile's shape must stay between (0, 0) and (1, 1)"};
        }
        auto style = std::find_if(styles_.begin(), styles_.end(), [&](const Surface& known) {
            return known.layers == shape.layers && known.one_way == shape.one_way &&
                   known.material == shape.material;
        });
        if (style == styles_.end()) {
            style = styles_.insert(
                style,
                {.layers = shape.layers, .one_way = shape.one_way, .material = shape.material});
        }
        int whole_sides = 0;
        for (const Surface& side : shape.surfaces()) {
            Edge edge{side.a, side.b, static_cast<std::uint32_t>(style - styles_.begin())};
            if (std::pair{edge.b.y, edge.b.x} < std::pair{edge.a.y, edge.a.x})
                std::swap(edge.a, edge.b);
            const int x = border(edge.a.x, edge.b.x);
            const int y = border(edge.a.y, edge.b.y);
            kind.sides.push_back({edge, x, y, shape.solid() ? shape.layers : 0});
            if ((x != 0 || y != 0) && length(edge.b - edge.a) == 1) ++whole_sides;
        }
        if (shape.solid() && whole_sides == 4) kind.fills |= shape.layers;
    }
    kind.type = std::move(type);
    kinds_.push_back(std::move(kind));
    return static_cast<Tile>(kinds_.size() - 1);
}

const TileType& TileMap::type(Tile tile) const {
    const auto index = static_cast<std::size_t>(tile);
    return kinds_[index < kinds_.size() ? index : 0].type;
}

Result<> TileMap::assign(int width, int height, std::vector<Tile> cells) {
    if (Result<> fits = check_size(width, height); !fits) return fits;
    const auto count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (cells.empty()) cells.resize(count);
    if (cells.size() != count) return Problem{"there must be width times height cells"};
    const auto known = [&](Tile tile) { return static_cast<std::size_t>(tile) < kinds_.size(); };
    if (!std::all_of(cells.begin(), cells.end(), known))
        return Problem{"a cell's tile is not defined"};

    width_ = width;
    height_ = height;
    cells_ = std::move(cells);
    chunk_columns_ = (width + Chunk::side - 1) / Chunk::side;
    chunk_rows_ = (height + Chunk::side - 1) / Chunk::side;
    const int chunk_count = chunk_columns_ * chunk_rows_;
    chunks_.assign(static_cast<std::size_t>(chunk_count), {});
    for (int i = 0; i < chunk_count; ++i) rebuild_chunk(i % chunk_columns_, i / chunk_columns_);
    return {};
}

bool TileMap::set(int x, int y, Tile tile) {
    const bool inside = x >= 0 && x < width_ && y >= 0 && y < height_;
    if (!inside || static_cast<std::size_t>(tile) >= kinds_.size()) return false;
    if (std::exchange(cells_[cell_index(x, y)], tile) == tile) return true;
    const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
    for_each_block(CellRange::touching(Box{cell, cell}.grown(1), width_, height_),
                   [this](int column, int row, const CellRange&) { rebuild_chunk(column, row); });
    return true;
}

}  // namespace hangtime
