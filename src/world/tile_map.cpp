// A tile map: editing it, building its outline from as few edges as it can, and answering as a
// World, alone or under a game's changes.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <hangtime/base/state_table.hpp>
#include <hangtime/world/tile_map.hpp>

#include "base/inlining.hpp"
#include "world/edge_block.hpp"

namespace hangtime {

/// A tile type, made ready for building outlines.
struct TileMap::Kind {
    /// An edge within the cell. It runs upward, or to the right if it is level.
    struct Side {
        Edge edge;
        int toward_x = 0;  ///< With `toward_y`: the neighbour whose border it lies on, if any.
        int toward_y = 0;
        Layers hides = 0;  ///< The layers on which it hides a neighbour's edge that it covers.
    };

    TileType type;
    std::vector<Side> sides;
    std::vector<Side> flipped_sides;  ///< As a flipped body meets it.
    Layers fills = 0;                 ///< The layers on which the whole cell is solid.
    bool has_one_way = false;
    /// The style of its top, if that is one level side across the whole cell.
    std::optional<std::uint32_t> floor;

    const std::vector<Side>& sides_for(bool flipped) const {
        return flipped ? flipped_sides : sides;
    }

    static Side side_of(const Surface& surface, const Shape& shape, std::uint32_t style);
    void add(const Shape& shape, std::uint32_t style);
};

/// The outline of 16 by 16 cells.
struct TileMap::Chunk : EdgeBlock {
    /// The outline that a flipped body meets, if one-way platforms make it another.
    std::optional<EdgeBlock> flipped_outline;
    bool has_sensor = false;

    const EdgeBlock& outline(bool flipped) const {
        return flipped && flipped_outline ? *flipped_outline : *this;
    }
};

inline const TileMap::Chunk& TileMap::chunk_at(int column, int row) const {
    HANGTIME_ASSERT(column >= 0 && column < chunk_columns_ && row >= 0 && row < chunk_rows_);
    const int index = row * chunk_columns_ + column;
    return chunks_[static_cast<std::size_t>(index)];
}

inline const TileMap::Kind& TileMap::kind_at(int x, int y) const {
    return kinds_[static_cast<std::size_t>(at(x, y))];
}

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

// `occupied_` holds upright strips of 8 columns, a byte to a row. One starts every 4 columns, so
// any block of up to 5 by 4 cells lies in four bytes that follow each other.
constexpr int strip_step = 4;
constexpr int block_rows = 4;

std::size_t strip_index(int x, int y, int height) {
    return static_cast<unsigned>(x) / strip_step * static_cast<unsigned>(height + block_rows) +
           static_cast<unsigned>(y);
}

/// -1 or 1 if both ends lie on the cell's low or high border; otherwise 0.
int border(double a, double b) {
    return a != b ? 0 : (a == 1) - (a == 0);
}

}  // namespace

TileMap::Kind::Side TileMap::Kind::side_of(const Surface& surface, const Shape& shape,
                                           std::uint32_t style) {
    Edge edge{surface.a, surface.b, style};
    if (std::pair{edge.b.y, edge.b.x} < std::pair{edge.a.y, edge.a.x}) std::swap(edge.a, edge.b);
    return {edge, border(edge.a.x, edge.b.x), border(edge.a.y, edge.b.y),
            shape.solid() ? shape.layers : 0};
}

void TileMap::Kind::add(const Shape& shape, std::uint32_t style) {
    int whole_sides = 0;
    for (const Surface& surface : shape.surfaces()) {
        const Side& side = sides.emplace_back(side_of(surface, shape, style));
        const bool on_border = side.toward_x != 0 || side.toward_y != 0;
        if (on_border && length(side.edge.b - side.edge.a) == 1) ++whole_sides;
    }
    if (shape.solid() && whole_sides == 4) fills |= shape.layers;

    // A one-way line along the top stands for the whole cell, whose underside is its bottom.
    const bool tops_cell = shape.one_way && shape.bounds().min.y == 1;
    for (Surface surface : shape.surfaces(true)) {
        if (tops_cell) surface.a.y = surface.b.y = 0;
        flipped_sides.push_back(side_of(surface, shape, style));
    }
    has_one_way = has_one_way || shape.one_way;
}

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
        kind.add(shape, static_cast<std::uint32_t>(style - styles_.begin()));
    }
    const auto on_top = [](const Kind::Side& side) { return side.toward_y == 1; };
    const auto top = std::find_if(kind.sides.begin(), kind.sides.end(), on_top);
    if (std::count_if(kind.sides.begin(), kind.sides.end(), on_top) == 1 &&
        top->edge.b.x - top->edge.a.x == 1)
        kind.floor = top->edge.style;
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
    occupied_.assign(strip_index(width + strip_step, 0, height), 0);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (cells_[cell_index(x, y)] != Tile::empty) mark_cell(x, y);
        }
    }
    // The chunks reach past the map, as its right and top sides are found from the cells beyond.
    chunk_columns_ = width / Chunk::side + 1;
    chunk_rows_ = height / Chunk::side + 1;
    const int chunk_count = chunk_columns_ * chunk_rows_;
    chunks_.assign(static_cast<std::size_t>(chunk_count), {});
    for (int i = 0; i < chunk_count; ++i) rebuild_chunk(i % chunk_columns_, i / chunk_columns_);
    return {};
}

bool TileMap::can_hold(int x, int y, Tile tile) const {
    const bool inside = x >= 0 && x < width_ && y >= 0 && y < height_;
    return inside && static_cast<std::size_t>(tile) < kinds_.size();
}

bool TileMap::set(int x, int y, Tile tile) {
    if (!can_hold(x, y, tile)) return false;
    if (std::exchange(cells_[cell_index(x, y)], tile) == tile) return true;
    mark_cell(x, y);
    const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
    for_each_block(CellRange::touching(Box{cell, cell}.grown(1), width_, height_),
                   [this](int column, int row, const CellRange&) { rebuild_chunk(column, row); });
    return true;
}

void TileMap::mark_cell(int x, int y) {
    const int first = x - x % strip_step;
    for (int start = std::max(first - strip_step, 0); start <= first; start += strip_step) {
        std::uint8_t& row = occupied_[strip_index(start, y, height_)];
        const int bit = 1 << (x - start);
        row = static_cast<std::uint8_t>(at(x, y) == Tile::empty ? row & ~bit : row | bit);
    }
}

// Turns cells into as few edges as it can: those between solids are dropped, and runs are merged.

namespace {

/// Joins each edge onto an earlier one that it continues. Edges arrive bottom row first.
class RunMerger {
public:
    explicit RunMerger(Vec2 corner) : corner_{corner} {}

    void add(const Edge& edge) {
        const Vec2 along = edge.b - edge.a;
        std::size_t number = ending_at(edge.a, along);
        if (number != 0 && continues(runs_[number - 1], edge)) {
            runs_[number - 1].b = edge.b;
        } else {
            runs_.push_back(edge);
            number = runs_.size();
        }
        ending_at(edge.b, along) = static_cast<std::uint32_t>(number);
    }

    static bool continues(const Edge& run, const Edge& edge) {
        return run.b == edge.a && run.style == edge.style &&
               cross(run.b - run.a, edge.b - edge.a) == 0;
    }

    const std::vector<Edge>& runs() const { return runs_; }

private:
    static constexpr std::size_t points = EdgeBlock::side + 1;

    /// The number of the last run that ended near `point` and leaned this way; 0 if none did.
    std::uint32_t& ending_at(Vec2 point, Vec2 along) {
        const std::size_t lean = along.y == 0 ? 0U : 1U + (along.x >= 0) + (along.x > 0);
        const Vec2 local = point - corner_;
        return ends_[static_cast<std::size_t>(local.y)][static_cast<std::size_t>(local.x)][lean];
    }

    Vec2 corner_;
    std::vector<Edge> runs_;
    std::array<std::array<std::array<std::uint32_t, 4>, points>, points> ends_{};
};

}  // namespace

/// Whether a neighbour covers this side of the cell at (x, y).
template <class Side, class KindAt>
bool TileMap::is_hidden(const Side& side, int x, int y, const KindAt& kind_of) const {
    if (side.toward_x == 0 && side.toward_y == 0) return false;
    const Kind& neighbour = kind_of(x + side.toward_x, y + side.toward_y);
    const Surface& style = styles_[side.edge.style];
    const bool rung = style.one_way && kind_of(x, y).type.sensor == SensorKind::ladder;
    if (rung && neighbour.type.sensor == SensorKind::ladder) return true;
    if ((style.layers & ~neighbour.fills) == 0) return true;
    const Vec2 offset{static_cast<double>(side.toward_x), static_cast<double>(side.toward_y)};
    const Box mine = Box::around(side.edge.a, side.edge.b).moved(-offset);
    return side.hides != 0 &&
           std::any_of(neighbour.sides.begin(), neighbour.sides.end(), [&](const Side& other) {
               return (style.layers & ~other.hides) == 0 && other.toward_x == -side.toward_x &&
                      other.toward_y == -side.toward_y &&
                      Box::around(other.edge.a, other.edge.b).contains(mine);
           });
}

void TileMap::rebuild_chunk(int column, int row) {
    const auto kind_of = [this](int x, int y) -> const Kind& { return kind_at(x, y); };
    const int left = column * Chunk::side;
    const int bottom = row * Chunk::side;
    const Vec2 corner{static_cast<double>(left), static_cast<double>(bottom)};
    bool has_one_way = false;
    bool has_sensor = false;
    const auto trace = [&](EdgeBlock& outline, bool flipped) {
        RunMerger merger{corner};
        for (int i = 0; i < Chunk::side * Chunk::side; ++i) {
            const int x = left + i % Chunk::side;
            const int y = bottom + i / Chunk::side;
            const Kind& kind = kind_at(x, y);
            const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
            has_one_way = has_one_way || kind.has_one_way;
            has_sensor = has_sensor || kind.type.sensor != SensorKind::none;
            for (const Kind::Side& side : kind.sides_for(flipped)) {
                if (is_hidden(side, x, y, kind_of)) continue;
                merger.add({side.edge.a + cell, side.edge.b + cell, side.edge.style});
            }
        }
        for (const Edge& run : merger.runs())
            outline.add(run, Box::around(run.a, run.b).moved(-corner));
    };

    const int index = row * chunk_columns_ + column;
    Chunk& chunk = chunks_[static_cast<std::size_t>(index)] = {};
    trace(chunk, false);
    chunk.has_sensor = has_sensor;
    may_have_sensor_ = may_have_sensor_ || has_sensor;
    if (has_one_way) trace(chunk.flipped_outline.emplace(), true);
}

// Queries.

namespace {

HANGTIME_NOINLINE bool inside_shapes(const std::vector<Shape>& shapes, Vec2 point, Layers mask) {
    return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return shape.solid() && (shape.layers & mask) != 0 && shape.contains(point);
    });
}

inline void offer(const Edge& edge, const std::vector<Surface>& styles, const Box& area,
                  SurfaceList& surfaces) {
    if (touches(edge, area)) surfaces.add_still(edge.a, edge.b, styles[edge.style]);
}

/// The cells that an area touches, if it is all on a map of that size.
inline std::optional<CellRange> cells_on_map(Vec2 low, Vec2 high, int width, int height) {
    if (!(low.x >= 0 && low.y >= 0 && high.x < width && high.y < height)) return std::nullopt;
    return CellRange{static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(high.x),
                     static_cast<int>(high.y)};
}

/// The cells in which to look for an area's edges, among so many columns and rows of chunks.
inline CellRange cells_of_chunks(const Box& area, int columns, int rows) {
    return CellRange::touching(area.grown(border_tolerance), columns * EdgeBlock::side,
                               rows * EdgeBlock::side);
}

/// In one chunk, as most areas are, only the low four bits of the cells differ.
inline bool in_one_chunk(const CellRange& cells) {
    static_assert(EdgeBlock::side == 16);
    return static_cast<unsigned>((cells.left ^ cells.right) | (cells.bottom ^ cells.top)) < 16;
}

template <class TypeAt>
HANGTIME_NOINLINE void sense_cells(const TileMap& map, const Box& area, SensorList& sensors,
                                   const TypeAt& type_at) {
    const std::size_t first = sensors.size();
    const auto distance = [&](const Box& box) {
        const Vec2 gap = box.center() - area.center();
        return dot(gap, gap);
    };
    const CellRange cells = CellRange::touching(area, map.width(), map.height());
    for (int y = std::max(cells.bottom, 0); y <= cells.top; ++y) {
        for (int x = std::max(cells.left, 0); x <= cells.right; ++x) {
            const TileType& tile = type_at(x, y);
            if (tile.sensor == SensorKind::none) continue;
            const Sensor sensor{
                TileMap::first_sensor_id + static_cast<std::uint32_t>(tile.sensor), tile.sensor,
                tile.sensor_area.moved({static_cast<double>(x), static_cast<double>(y)})};
            if (!sensor.bounds.overlaps(area)) continue;
            Sensor* known =
                std::find_if(sensors.begin() + first, sensors.end(),
                             [&](const Sensor& other) { return other.id == sensor.id; });
            if (known == sensors.end())
                sensors.push(sensor);
            else if (distance(sensor.bounds) < distance(known->bounds))
                *known = sensor;
        }
    }
}

}  // namespace

HANGTIME_FLATTEN void TileMap::gather(const Box& area, SurfaceList& surfaces) const {
    // An edge on a border belongs to the cell on either side of it.
    const Vec2 low = area.min - Vec2{border_tolerance, border_tolerance};
    const std::optional<CellRange> on_map = cells_on_map(low, area.max, width_, height_);
    if (!on_map || !in_one_chunk(*on_map) || surfaces.flipped())
        return gather_chunks(area, surfaces);
    const CellRange& cells = *on_map;
    chunk_at(cells.left >> 4, cells.bottom >> 4)
        .for_each_within({cells.left & 15, cells.bottom & 15, cells.right & 15, cells.top & 15},
                         [&](const Edge& edge) { offer(edge, styles_, area, surfaces); });
}

HANGTIME_NOINLINE HANGTIME_FLATTEN void TileMap::gather_chunks(const Box& area,
                                                               SurfaceList& surfaces) const {
    const CellRange cells = cells_of_chunks(area, chunk_columns_, chunk_rows_);
    for_each_block(cells, [&](int column, int row, const CellRange& local) {
        chunk_at(column, row).outline(surfaces.flipped()).for_each(local, [&](const Edge& edge) {
            offer(edge, styles_, area, surfaces);
        });
    });
}

/// For cells on the map. It is false too for a block that is larger than one look covers.
inline bool TileMap::are_empty(int left, int bottom, int right, int top) const {
    const auto across = static_cast<unsigned>(right - left);
    const auto up = static_cast<unsigned>(top - bottom);
    if (across > strip_step || up >= block_rows) return false;
    const std::uint8_t* row = &occupied_[strip_index(left, bottom, height_)];
    const std::uint32_t rows = std::uint32_t{row[0]} | std::uint32_t{row[1]} << 8 |
                               std::uint32_t{row[2]} << 16 | std::uint32_t{row[3]} << 24;
    static constexpr std::array<std::uint32_t, strip_step + 1> first_columns{
        0x01010101, 0x03030303, 0x07070707, 0x0F0F0F0F, 0x1F1F1F1F};
    static constexpr std::array<std::uint32_t, block_rows> first_rows{0xFF, 0xFFFF, 0xFFFFFF,
                                                                      0xFFFFFFFF};
    return (rows >> static_cast<unsigned>(left) % strip_step & first_columns[across] &
            first_rows[up]) == 0;
}

HANGTIME_FLATTEN bool TileMap::solid_at(Vec2 point, Layers mask) const {
    if (!(point.x >= 0 && point.x < width_ && point.y >= 0 && point.y < height_)) return false;
    const auto x = static_cast<int>(point.x);
    const auto y = static_cast<int>(point.y);
    return !are_empty(x, y, x, y) &&
           inside_shapes(kind_at(x, y).type.shapes, {point.x - x, point.y - y}, mask);
}

HANGTIME_FLATTEN bool TileMap::surely_empty(const Box& area) const {
    const Vec2 low = area.min - Vec2{border_tolerance, border_tolerance};
    const std::optional<CellRange> cells = cells_on_map(low, area.max, width_, height_);
    return cells && are_empty(cells->left, cells->bottom, cells->right, cells->top);
}

HANGTIME_FLATTEN const Surface* TileMap::level_floor(const Box& area) const {
    const std::optional<CellRange> cells =
        cells_on_map({area.min.x - border_tolerance, area.min.y}, area.max, width_, height_);
    if (!cells || cells->bottom == 0 || cells->bottom < area.min.y ||
        !are_empty(cells->left, cells->bottom, cells->right, cells->top))
        return nullptr;
    // These five cover the row, with no loop to mispredict.
    const Tile* under = &cells_[cell_index(cells->left, cells->bottom - 1)];
    const int last = cells->right - cells->left;
    const auto differs = [&](int i) {
        return static_cast<unsigned>(under[i]) ^ static_cast<unsigned>(under[0]);
    };
    if ((differs(last >> 2) | differs(last >> 1) | differs(3 * last >> 2) | differs(last)) != 0)
        return nullptr;
    const std::optional<std::uint32_t>& style = kinds_[static_cast<std::size_t>(under[0])].floor;
    return style ? &styles_[*style] : nullptr;
}

void TileMap::sense(const Box& area, Layers /*mask*/, SensorList& sensors) const {
    if (!may_have_sensor_) return;
    const std::optional<CellRange> cells = cells_on_map(area.min, area.max, width_, height_);
    if (cells && in_one_chunk(*cells) && !chunk_at(cells->left >> 4, cells->bottom >> 4).has_sensor)
        return;
    sense_cells(*this, area, sensors,
                [this](int x, int y) -> const TileType& { return kind_at(x, y).type; });
}

// Changes.

namespace {

/// The first change from `first` on that is not before the cell. `std::lower_bound` may not be
/// given an unsorted list, which a file can hold.
const TileChange* first_from(const TileChange* first, const TileChange* last, int x, int y) {
    while (first != last) {
        const TileChange* middle = first + (last - first) / 2;
        if (middle->y < y || (middle->y == y && middle->x < x))
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/// The first change from `first` on that is within the cells, or `last`.
const TileChange* first_within(const TileChange* first, const TileChange* last,
                               const CellRange& cells) {
    first = first_from(first, last, cells.left, cells.bottom);
    while (first != last && first->y <= cells.top) {
        if (cells.contains(first->x, first->y)) return first;
        first = first_from(first + 1, last, cells.left, first->y + (first->x > cells.right));
    }
    return last;
}

bool any_within(const TileChanges& changes, const CellRange& cells) {
    return first_within(changes.begin(), changes.end(), cells) != changes.end();
}

}  // namespace

bool TileChanges::set(const TileMap& map, int x, int y, Tile tile) {
    if (!map.can_hold(x, y, tile)) return false;
    const auto place = cells_.begin() + (first_from(begin(), end(), x, y) - begin());
    const bool listed = place != cells_.end() && place->x == x && place->y == y;
    if (tile == map.at(x, y)) {
        if (listed) cells_.erase(place);
    } else if (listed) {
        place->tile = tile;
    } else {
        cells_.insert(place, {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), tile});
    }
    return true;
}

Tile TileChanges::at(const TileMap& map, int x, int y) const {
    const TileChange* change = first_from(begin(), end(), x, y);
    const bool listed = change != end() && change->x == x && change->y == y;
    return listed && map.can_hold(x, y, change->tile) ? change->tile : map.at(x, y);
}

void describe(StateTable& table, TileChange& change) {
    table.add("x", change.x);
    table.add("y", change.y);
    table.add("tile", change.tile);
}

void describe(StateTable& table, TileChanges& changes) {
    table.add({}, changes.cells_);
}

/// Traces the part of a changed chunk's outline that a query needs, without allocating. It gives
/// the runs that `rebuild_chunk` would, in that order, since the mover's rounding depends on both.
class TileMap::ChangedChunk {
public:
    /// The chunk's cells and their neighbours.
    static CellRange surroundings(int column, int row) {
        return {column * side - 1, row * side - 1, (column + 1) * side, (row + 1) * side};
    }

    ChangedChunk(const TileMap& map, const TileChanges& changes, int column, int row, bool flipped)
        : map_{map}, left_{column * side}, bottom_{row * side}, flipped_{flipped} {
        const CellRange all = surroundings(column, row);
        const int first = std::max(all.left, 0);
        const int count = std::min(all.right + 1, map.width_) - first;
        for (int y = std::max(all.bottom, 0); y <= all.top && y < map.height_; ++y)
            std::copy_n(&map.cells_[map.cell_index(first, y)], count, &tiles_[slot(first, y)]);
        const TileChange* const end = changes.end();
        for (const TileChange* change = first_within(changes.begin(), end, all); change != end;
             change = first_within(change + 1, end, all)) {
            if (map.can_hold(change->x, change->y, change->tile))
                tiles_[slot(change->x, change->y)] = change->tile;
        }
    }

    /// `local` is counted from the chunk's corner.
    void gather(const CellRange& local, const Box& area, SurfaceList& surfaces) const {
        const CellRange cells{left_ + std::max(local.left, 0), bottom_ + std::max(local.bottom, 0),
                              left_ + std::min(local.right, side - 1),
                              bottom_ + std::min(local.top, side - 1)};
        FixedList<Piece, 64> runs;
        const auto flush = [&] {
            std::sort(runs.begin(), runs.end(),
                      [](const Piece& a, const Piece& b) { return a.order() < b.order(); });
            for (const Piece& run : runs) offer(run.edge, map_.styles_, area, surfaces);
            runs.clear();
        };
        for (int y = cells.bottom; y <= cells.top; ++y) {
            for (int x = cells.left; x <= cells.right; ++x) {
                for (std::size_t i = 0; i < sides_at(x, y).size(); ++i) {
                    const Piece piece = piece_at(x, y, i);
                    if (!is_visible(piece) || continues_within(piece, cells)) continue;
                    if (runs.full()) flush();
                    runs.push(run_through(piece));
                }
            }
        }
        flush();
    }

private:
    static constexpr int side = Chunk::side;
    static constexpr std::size_t padded_side = side + 2;

    /// One side of one cell, or the run that starts with it.
    struct Piece {
        Edge edge;
        int x = 0;
        int y = 0;
        std::size_t index = 0;

        std::tuple<int, int, std::size_t> order() const { return {y, x, index}; }
    };

    std::size_t slot(int x, int y) const {
        return static_cast<std::size_t>(y - bottom_ + 1) * padded_side +
               static_cast<std::size_t>(x - left_ + 1);
    }
    const Kind& kind_at(int x, int y) const {
        return map_.kinds_[static_cast<std::size_t>(tiles_[slot(x, y)])];
    }
    const std::vector<Kind::Side>& sides_at(int x, int y) const {
        return kind_at(x, y).sides_for(flipped_);
    }
    Piece piece_at(int x, int y, std::size_t index) const {
        const Edge& edge = sides_at(x, y)[index].edge;
        const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
        return {{edge.a + cell, edge.b + cell, edge.style}, x, y, index};
    }
    bool is_visible(const Piece& piece) const {
        return !map_.is_hidden(sides_at(piece.x, piece.y)[piece.index], piece.x, piece.y,
                               [this](int x, int y) -> const Kind& { return kind_at(x, y); });
    }

    static bool joins(const Piece& first, const Piece& second) {
        return first.order() < second.order() && RunMerger::continues(first.edge, second.edge);
    }

    /// The piece that follows this one in its run, or that comes before it.
    std::optional<Piece> neighbour(const Piece& piece, bool following) const {
        const Vec2 joint = following ? piece.edge.b : piece.edge.a;
        const Vec2 onward = (piece.edge.b - piece.edge.a) * (following ? 1.0 : -1.0);
        // A joint on a border is in the cells on both sides, unless the run crosses that border.
        const auto cells_at = [](double at, double heading, int origin) {
            const auto whole = static_cast<int>(at);
            const bool on_border = whole == at;
            return std::pair{std::max(whole - (on_border && heading <= 0), origin),
                             std::min(whole - (on_border && heading < 0), origin + side - 1)};
        };
        const auto [left, right] = cells_at(joint.x, onward.x, left_);
        const auto [bottom, top] = cells_at(joint.y, onward.y, bottom_);
        for (int y = bottom; y <= top; ++y) {
            for (int x = left; x <= right; ++x) {
                for (std::size_t i = 0; i < sides_at(x, y).size(); ++i) {
                    const Piece other = piece_at(x, y, i);
                    const bool joined = following ? joins(piece, other) : joins(other, piece);
                    if (joined && is_visible(other)) return other;
                }
            }
        }
        return std::nullopt;
    }

    /// Whether an earlier piece in these cells has already given this one's run.
    bool continues_within(const Piece& piece, const CellRange& cells) const {
        const std::optional<Piece> before = neighbour(piece, false);
        if (!before || !cells.contains(before->x, before->y)) return false;
        const std::optional<Piece> after = neighbour(*before, true);
        return after && after->order() == piece.order();
    }

    Piece run_through(const Piece& piece) const {
        const auto farthest = [&](bool following) {
            Piece end = piece;
            while (const std::optional<Piece> next = neighbour(end, following)) end = *next;
            return end;
        };
        Piece run = farthest(false);
        run.edge.b = farthest(true).edge.b;
        return run;
    }

    const TileMap& map_;
    int left_;
    int bottom_;
    bool flipped_;
    std::array<Tile, padded_side * padded_side> tiles_{};
};

void TileMapView::gather(const Box& area, SurfaceList& surfaces) const {
    if (changes_->empty()) return map_->gather(area, surfaces);
    using ChangedChunk = TileMap::ChangedChunk;
    const bool flipped = surfaces.flipped();
    const CellRange cells = cells_of_chunks(area, map_->chunk_columns_, map_->chunk_rows_);
    for_each_block(cells, [&](int column, int row, const CellRange& local) {
        if (any_within(*changes_, ChangedChunk::surroundings(column, row)))
            return ChangedChunk{*map_, *changes_, column, row, flipped}.gather(local, area,
                                                                               surfaces);
        map_->chunk_at(column, row).outline(flipped).for_each(local, [&](const Edge& edge) {
            offer(edge, map_->styles_, area, surfaces);
        });
    });
}

bool TileMapView::solid_at(Vec2 point, Layers mask) const {
    if (!(point.x >= 0 && point.x < map_->width_ && point.y >= 0 && point.y < map_->height_))
        return false;
    const auto x = static_cast<int>(point.x);
    const auto y = static_cast<int>(point.y);
    const Tile tile = changes_->at(*map_, x, y);
    return tile != Tile::empty &&
           inside_shapes(map_->type(tile).shapes, {point.x - x, point.y - y}, mask);
}

bool TileMapView::surely_empty(const Box& area) const {
    return map_->surely_empty(area) &&
           (changes_->empty() ||
            !any_within(*changes_, CellRange::touching(area.grown(border_tolerance), map_->width_,
                                                       map_->height_)));
}

void TileMapView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    if (changes_->empty() ||
        !any_within(*changes_, CellRange::touching(area, map_->width_, map_->height_)))
        return map_->sense(area, mask, sensors);
    sense_cells(*map_, area, sensors, [this](int x, int y) -> const TileType& {
        return map_->type(changes_->at(*map_, x, y));
    });
}

}  // namespace hangtime
