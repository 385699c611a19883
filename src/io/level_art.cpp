#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/io/level_file.hpp>

namespace hangtime {

std::uint32_t ArtLayer::define(const ArtQuad& quad) {
    constexpr double widest_image = 1 << 16;
    const Vec2 first = quad.corners[0];
    Box bounds{first, first};
    for (const Vec2 corner : quad.corners) {
        const Vec2 reach = quad.per_pixel ? first + (corner - first) * widest_image : corner;
        bounds = bounds.joined({reach, reach});
    }
    quads_.push_back(quad);
    quad_bounds_.push_back(bounds);
    return static_cast<std::uint32_t>(quads_.size() - 1);
}

void ArtLayer::place(std::uint32_t quad, std::int32_t column, std::int32_t row) {
    const Placed placed{quad, column, row};
    const Box bounds = quad_bounds_[quad].moved(offset_of(placed));
    if (placed_.size() % run_length == 0) run_bounds_.push_back(bounds);
    run_bounds_.back() = run_bounds_.back().joined(bounds);
    placed_.push_back(placed);
}

std::vector<ArtQuad> ArtLayer::quads_in(const Box& view) const {
    const Vec2 eye = view.center() - parallax_origin;
    const Vec2 drift{eye.x * (1 - parallax.x), eye.y * (1 - parallax.y)};
    std::vector<ArtQuad> seen;
    if (placed_.empty()) return seen;

    // The copies of a repeating image that reach into the view.
    const Box image = run_bounds_[0].moved(drift);
    const auto copies = [](double from, double to, double period) {
        constexpr double most = 1024;
        if (!(period > 0)) return std::pair{0.0, 1};
        const double first = std::floor(from / period);
        const double count = std::ceil(to / period) - first;
        return std::pair{first * period, count > 0 ? static_cast<int>(std::min(count, most)) : 0};
    };
    const auto [left, columns] =
        copies(view.min.x - image.min.x, view.max.x - image.min.x, repeat.x);
    const auto [bottom, rows] =
        copies(view.min.y - image.min.y, view.max.y - image.min.y, repeat.y);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            add_quads(view, drift + Vec2{left + column * repeat.x, bottom + row * repeat.y}, seen);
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
