#pragma once

#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/paper/sheet.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime::test {

inline paper::Region rectangle(Vec2 low, Vec2 high) {
    return {Shape::box({low, high}).points};
}

/// From (0, 0) to (8, 6), held along its bottom edge.
inline paper::Sheet plain_sheet() {
    return paper::Sheet::from(std::vector{rectangle({0, 0}, {8, 6})}, {{{0, -1}, {8, 0}}}).value();
}

/// A scribble that starts on or near that sheet. Some keep to a coarse grid, where strokes retrace
/// and touch each other exactly.
inline std::vector<Vec2> random_stroke(Random& random, double stride, int most_points = 6) {
    const bool coarse = random.integer(0, 3) == 0;
    const auto between = [&](double low, double high) {
        const double number = low + (high - low) * random.real();
        return coarse ? 0.06 * static_cast<int>(number / 0.24) * 4 : number;
    };
    std::vector<Vec2> points{{between(-0.5, 8.5), between(0.5, 6.5)}};
    for (int more = random.integer(0, most_points - 1); more > 0; --more)
        points.push_back(points.back() + Vec2{between(-stride, stride), between(-stride, stride)});
    return points;
}

}  // namespace hangtime::test
