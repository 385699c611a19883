// Turns cells into as few edges as it can: those between solids are dropped, and runs are merged.
#include <algorithm>
#include <array>
#include <vector>

#include "world/tile_kind.hpp"

namespace hangtime {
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

    const std::vector<Edge>& runs() const { return runs_; }

private:
    static constexpr std::size_t points = EdgeBlock::side + 1;

    static bool continues(const Edge& run, const Edge& edge) {
        return run.b == edge.a && run.style == edge.style &&
               cross(run.b - run.a, edge.b - edge.a) == 0;
    }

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

void TileMap::rebuild_chunk(int column, int row) {
    const auto hidden = [this](const Kind& kind, const Kind::Side& side, int x, int y) {
        if (side.toward_x == 0 && side.toward_y == 0) return false;
        const Kind& neighbour = kind_at(x + side.toward_x, y + side.toward_y);
        const Surface& style = styles_[side.edge.style];
        const bool rung = style.one_way && kind.type.sensor == SensorKind::ladder;
        if (rung && neighbour.type.sensor == SensorKind::ladder) return true;
        if ((style.layers & ~neighbour.fills) == 0) return true;
        const Vec2 offset{static_cast<double>(side.toward_x), static_cast<double>(side.toward_y)};
        const Box mine = Box::around(side.edge.a, side.edge.b).moved(-offset);
        return side.hides != 0 &&
               std::any_of(neighbour.sides.begin(), neighbour.sides.end(),
                           [&](const Kind::Side& other) {
                               return (style.layers & ~other.hides) == 0 &&
                                      other.toward_x == -side.toward_x &&
                                      other.toward_y == -side.toward_y &&
                                      Box::around(other.edge.a, other.edge.b).contains(mine);
                           });
    };

    const int left = column * Chunk::side;
    const int bottom = row * Chunk::side;
    const Vec2 corner{static_cast<double>(left), static_cast<double>(bottom)};
    RunMerger merger{corner};
    for (int y = bottom; y < bottom + Chunk::side; ++y) {
        for (int x = left; x < left + Chunk::side; ++x) {
            const Kind& kind = kind_at(x, y);
            const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
            for (const Kind::Side& side : kind.sides) {
                if (hidden(kind, side, x, y)) continue;
                merger.add({side.edge.a + cell, side.edge.b + cell, side.edge.style});
            }
        }
    }

    const int index = row * chunk_columns_ + column;
    Chunk& chunk = chunks_[static_cast<std::size_t>(index)] = {};
    for (const Edge& run : merger.runs()) {
        chunk.add(run, Box::around(run.a, run.b).moved(-corner));
    }
}

}  // namespace hangtime
