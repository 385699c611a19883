#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/world/shapes.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

class StateTable;

/// What is in a cell: one of these, or a value from `TileMap::define`.
enum class Tile : std::uint16_t {
    empty,
    solid,       ///< `#`
    slope_up,    ///< `/`
    slope_down,  ///< The backslash.
    one_way,     ///< `=`, along the top of the cell.
    ladder,      ///< `H`. The top of a ladder is a one-way platform.
    hazard,      ///< `^`
    goal,        ///< `G`
};

/// What a tile is made of, within a cell that runs from (0, 0) to (1, 1).
struct TileType {
    std::vector<Shape> shapes{};
    SensorKind sensor = SensorKind::none;
    Box sensor_area{{0, 0}, {1, 1}};
};

/// A grid of tiles, with (0, 0) at its bottom left corner. All outside it is empty.
class HANGTIME_API TileMap final : public World {
public:
    static constexpr int max_side = 1 << 15;
    static constexpr int max_cells = 1 << 24;
    /// A map reports at most one sensor of each kind, the nearest. Its id is this plus the kind.
    static constexpr std::uint32_t first_sensor_id = 0xFFFFFF00;

    TileMap();
    TileMap(const TileMap& other);
    TileMap(TileMap&& other) noexcept;
    TileMap& operator=(const TileMap& other);
    TileMap& operator=(TileMap&& other) noexcept;
    ~TileMap() override;

    /// Reads rows of the characters above, top row first; `.`, space and `P` are empty, and short
    /// rows are padded. A problem's line is the number of the row.
    static Result<TileMap> from_rows(std::span<const std::string_view> rows);
    static Result<TileMap> from_rows(std::initializer_list<std::string_view> rows);

    /// Adds a kind of tile. Refused if a shape leaves the cell, or past 65,536 kinds.
    Result<Tile> define(TileType type);
    const TileType& type(Tile tile) const;

    /// Replaces the whole grid. `cells` goes row by row from the bottom; left out, all are empty.
    Result<> assign(int width, int height, std::vector<Tile> cells = {});
    /// Changes one cell, at a cost that does not depend on the size of the map. Returns false for
    /// a cell outside the map or a tile that it does not know.
    bool set(int x, int y, Tile tile);

    int width() const { return width_; }
    int height() const { return height_; }
    Tile at(int x, int y) const {
        const bool inside = x >= 0 && x < width_ && y >= 0 && y < height_;
        return inside ? cells_[cell_index(x, y)] : Tile::empty;
    }

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    const Surface* level_floor(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    friend class TileChanges;
    friend class TileMapView;

    struct Kind;
    struct Chunk;
    class ChangedChunk;

    bool can_hold(int x, int y, Tile tile) const;
    template <class Side, class KindAt>
    bool is_hidden(const Side& side, int x, int y, const KindAt& kind_of) const;

    std::size_t cell_index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(x);
    }
    const Kind& kind_at(int x, int y) const;
    const Chunk& chunk_at(int column, int row) const;
    void gather_chunks(const Box& area, SurfaceList& surfaces) const;
    void rebuild_chunk(int column, int row);
    void mark_cell(int x, int y);
    bool are_empty(int left, int bottom, int right, int top) const;

    int width_ = 0;
    int height_ = 0;
    int chunk_columns_ = 0;
    int chunk_rows_ = 0;
    std::vector<Tile> cells_;
    std::vector<std::uint8_t> occupied_;  ///< A bit for each cell that is not empty.
    std::vector<Kind> kinds_;
    std::vector<Surface> styles_;
    std::vector<Chunk> chunks_;
    bool may_have_sensor_ = false;  ///< Whether any cell has ever had one.
};

struct TileChange {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    Tile tile = Tile::empty;

    friend bool operator==(const TileChange&, const TileChange&) = default;
};

class TileChanges;
HANGTIME_API void describe(StateTable& table, TileChange& change);
HANGTIME_API void describe(StateTable& table, TileChanges& changes);

/// The cells in which play has changed a constant map. As part of a game's state, they are rewound,
/// recorded, saved and rolled back with it. It allocates only to grow. A change from a file that
/// the map cannot hold has no effect.
class HANGTIME_API TileChanges {
public:
    /// Returns false, changing nothing, for a cell outside the map or a tile that it does not know.
    /// Setting the map's own tile drops the change, so equal maps have equal changes.
    bool set(const TileMap& map, int x, int y, Tile tile);
    /// The changed tile, or else the map's.
    Tile at(const TileMap& map, int x, int y) const;
    void clear() { cells_.clear(); }

    bool empty() const { return cells_.empty(); }
    std::size_t size() const { return cells_.size(); }
    /// Row by row from the bottom left.
    const TileChange* begin() const { return cells_.data(); }
    const TileChange* end() const { return cells_.data() + cells_.size(); }

    friend bool operator==(const TileChanges&, const TileChanges&) = default;

private:
    friend void describe(StateTable& table, TileChanges& changes);

    std::vector<TileChange> cells_;
};

/// A map with changes laid over it, which collides as a map with those cells set would. It costs
/// nothing to make, and both must outlive it.
class HANGTIME_API TileMapView final : public World {
public:
    TileMapView(const TileMap& map, const TileChanges& changes) : map_{&map}, changes_{&changes} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    const TileMap* map_;
    const TileChanges* changes_;
};

}  // namespace hangtime
