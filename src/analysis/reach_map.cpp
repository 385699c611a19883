#include <cmath>

#include <hangtime/analysis/route_search.hpp>

namespace hangtime {

ReachMap::ReachMap(const Box& area, std::size_t most_cells) {
    const Vec2 corner{std::floor(area.min.x), std::floor(area.min.y)};
    const auto count = [&](double side) {
        const Vec2 span = (area.max - corner) / side;
        return Vec2{std::floor(span.x) + 1, std::floor(span.y) + 1};
    };
    while (count(side_).x * count(side_).y > static_cast<double>(most_cells)) side_ *= 2;
    area_ = {corner, corner + count(side_) * side_};
    columns_ = static_cast<std::size_t>(count(side_).x);
    marks_.resize(columns_ * static_cast<std::size_t>(count(side_).y));
}

std::optional<std::size_t> ReachMap::cell_at(Vec2 point) const {
    if (!area_.contains(point)) return std::nullopt;
    const Vec2 place = (point - area_.min) / side_;
    const auto column = static_cast<std::size_t>(static_cast<int>(place.x));
    const auto cell = static_cast<std::size_t>(static_cast<int>(place.y)) * columns_ + column;
    return column < columns_ && cell < marks_.size() ? std::optional{cell} : std::nullopt;
}

Box ReachMap::bounds_of(std::size_t cell) const {
    const std::size_t row = cell / columns_;
    const Vec2 place{static_cast<double>(cell % columns_), static_cast<double>(row)};
    return Box{place * side_, (place + Vec2{1, 1}) * side_}.moved(area_.min);
}

std::vector<Box> ReachMap::boxes(Mark mark) const {
    std::vector<Box> runs;
    const auto marked = [&](std::size_t cell) { return (marks_[cell] & bit(mark)) != 0; };
    for (std::size_t cell = 0; cell < marks_.size(); ++cell) {
        if (!marked(cell)) continue;
        if (cell % columns_ != 0 && marked(cell - 1))
            runs.back().max = bounds_of(cell).max;
        else
            runs.push_back(bounds_of(cell));
    }
    return runs;
}

}  // namespace hangtime
