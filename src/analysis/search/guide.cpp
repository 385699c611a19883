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
constexpr std::size_t max_heuristic_cells = std::size_t{1} << 18;
/// A cell that looks solid may have a way through that is too fine for the grid.
constexpr float cost_of_solid = 30;

Vec2 nearest_in(const Box& box, Vec2 point) {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

}  // namespace

Heuristic::Heuristic(const Level& level, const Box& extent, std::span<const Portal> portals)
    : grid_{extent.grown(1), max_heuristic_cells}, inside_{extent.grown(1)} {
    const std::vector<Box> goals = find_goals(level);
    if (goals.empty()) return;
    distances_.assign(grid_.size(), std::numeric_limits<float>::max());
    using Entry = std::pair<float, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](std::size_t cell, float distance) {
        if (cell >= distances_.size() || distance >= distances_[cell]) return;
        distances_[cell] = distance;
        open.emplace(distance, cell);
    };
    for (const Box& goal : goals) offer(grid_.cell_at(goal.center()).value_or(0), 0);

    const auto cell_of = [&](Vec2 point) { return grid_.cell_at(point).value_or(0); };
    std::multimap<std::size_t, std::size_t> entrances;  // By the cell just above the exit's feet.
    for (const Portal& portal : portals)
        entrances.emplace(cell_of(portal.to + Vec2{0, 0.5}), cell_of(portal.bounds.center()));

    const std::size_t columns = grid_.columns();
    while (!open.empty()) {
        const auto [distance, cell] = open.top();
        open.pop();
        if (distance > distances_[cell]) continue;
        const Box box = grid_.bounds_of(cell);
        const bool solid = level.tiles.solid_at(box.center(), all_layers) ||
                           level.shapes.solid_at(box.center(), all_layers);
        const float across = static_cast<float>(box.size().x) * (solid ? cost_of_solid : 1);
        if (cell % columns > 0) offer(cell - 1, distance + across);
        if (cell % columns + 1 < columns) offer(cell + 1, distance + across);
        // Height costs little: a jump over something should not look like a way back.
        offer(cell - columns, distance + across / 2);
        offer(cell + columns, distance + across / 8);
        for (auto [link, end] = entrances.equal_range(cell); link != end; ++link)
            offer(link->second, distance);
    }
}

double Heuristic::distance_from(Vec2 point) const {
    if (place_) return length(*place_ - point);
    if (distances_.empty()) return 0;
    const Vec2 inside = nearest_in(inside_, point);
    return distances_[grid_.cell_at(inside).value_or(0)] + length(point - inside);
}

int Repeats::count(std::uint64_t hero_key) {
    counts_.resize(std::size_t{1} << repeat_key_bits);
    std::uint16_t& count = counts_[static_cast<std::size_t>(hero_key >> (64 - repeat_key_bits))];
    return count < std::numeric_limits<std::uint16_t>::max() ? count++ : count;
}

}  // namespace hangtime::detail::search
