#include "analysis/search/guide.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <utility>

namespace hangtime::detail::search {
namespace {

constexpr int repeat_key_bits = 18;
constexpr std::size_t max_world_cells = std::size_t{1} << 22;
constexpr std::size_t max_room_cells = std::size_t{1} << 18;
constexpr std::size_t min_room_cells = 256;
/// A cell that looks solid may have a way through that is too fine for the grid.
constexpr float cost_of_solid = 30;

Vec2 nearest_in(const Box& box, Vec2 point) {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

}  // namespace

/// Distances to the goals, by Dijkstra's method over every room's grid at once.
class Heuristic::Flood {
public:
    Flood(const WorldLayout& world, std::vector<Grid>& grids) : world_{world}, grids_{grids} {
        for (const WorldLayout::Passage& portal : world.portals()) {
            entrances_.emplace(cell_at(portal.to_room, portal.exit + Vec2{0, 0.5}),
                               cell_at(portal.from_room, portal.entrance.center()));
        }
    }

    /// Returns the greatest distance, or 0 if there is no goal.
    float run() {
        for (std::size_t room = 0; room < grids_.size(); ++room) {
            for (const Box& goal : find_goals(*world_.rooms()[room].level))
                offer(cell_at(room, goal.center()), 0);
        }
        float greatest = 0;
        while (!open_.empty()) {
            const auto [distance, cell] = open_.top();
            open_.pop();
            if (distance > grids_[cell.first].distances[cell.second]) continue;
            greatest = distance;
            spread(cell, distance);
        }
        return greatest;
    }

private:
    /// A room, and an index in its grid.
    using Cell = std::pair<std::size_t, std::size_t>;
    using Entry = std::pair<float, Cell>;

    Cell cell_at(std::size_t room, Vec2 point) const {
        return {room, grids_[room].cells.cell_at(point).value_or(0)};
    }

    void offer(Cell cell, float distance) {
        std::vector<float>& distances = grids_[cell.first].distances;
        if (cell.second >= distances.size() || distance >= distances[cell.second]) return;
        distances[cell.second] = distance;
        open_.emplace(distance, cell);
    }

    /// Passes a cell on to the neighbours that hold it. Returns whether only they do.
    bool hand_over(const WorldLayout::Room& room, Vec2 point, float distance) {
        const Vec2 place = room.origin() + point;
        bool held = false;
        for (const std::size_t index : room.neighbours) {
            const Box& other = world_.rooms()[index].bounds;
            if (!other.contains(place)) continue;
            offer(cell_at(index, place - other.min), distance);
            held = true;
        }
        return held && !room.bounds.grown(-1e-6).contains(place);
    }

    void spread(Cell from, float distance) {
        for (auto [link, end] = entrances_.equal_range(from); link != end; ++link)
            offer(link->second, distance);
        const auto [room, cell] = from;
        const ReachMap& grid = grids_[room].cells;
        const Box box = grid.bounds_of(cell);
        if (hand_over(world_.rooms()[room], box.center(), distance)) return;

        const Level& level = *world_.rooms()[room].level;
        const bool solid = level.tiles.solid_at(box.center(), all_layers) ||
                           level.shapes.solid_at(box.center(), all_layers);
        const float across = static_cast<float>(box.size().x) * (solid ? cost_of_solid : 1);
        const std::size_t columns = grid.columns();
        if (cell % columns > 0) offer({room, cell - 1}, distance + across);
        if (cell % columns + 1 < columns) offer({room, cell + 1}, distance + across);
        // Height costs little: a jump over something should not look like a way back.
        offer({room, cell - columns}, distance + across / 2);
        offer({room, cell + columns}, distance + across / 8);
    }

    const WorldLayout& world_;
    std::vector<Grid>& grids_;
    std::multimap<Cell, Cell> entrances_;  ///< Of portals, by the cell just above the exit's feet.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

Heuristic::Heuristic(const WorldLayout& world, std::span<const Box> extents) : world_{&world} {
    const std::size_t max_cells =
        std::clamp(max_world_cells / extents.size(), min_room_cells, max_room_cells);
    constexpr float unreached = std::numeric_limits<float>::max();
    for (const Box& extent : extents) {
        Grid& grid =
            grids_.emplace_back(Grid{ReachMap{extent.grown(1), max_cells}, extent.grown(1)});
        grid.distances.assign(grid.cells.size(), unreached);
        bytes_ += grid.cells.size() * (sizeof(float) + 1);
    }
    const float greatest = Flood{world, grids_}.run();
    if (greatest == 0) {
        grids_.clear();
        bytes_ = 0;
    }
    // A room that leads to no goal may still hold a key.
    for (Grid& grid : grids_)
        std::replace(grid.distances.begin(), grid.distances.end(), unreached, greatest);
}

double Heuristic::distance_from(std::size_t room, Vec2 point) const {
    if (place_) return length(*place_ - (world_->rooms()[room].origin() + point));
    if (grids_.empty()) return 0;
    const Grid& grid = grids_[room];
    const Vec2 inside = nearest_in(grid.inside, point);
    return grid.distances[grid.cells.cell_at(inside).value_or(0)] + length(point - inside);
}

int Repeats::count(std::uint64_t hero_key) {
    counts_.resize(std::size_t{1} << repeat_key_bits);
    std::uint16_t& count = counts_[static_cast<std::size_t>(hero_key >> (64 - repeat_key_bits))];
    return count < std::numeric_limits<std::uint16_t>::max() ? count++ : count;
}

}  // namespace hangtime::detail::search
