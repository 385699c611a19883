#include "io/dragonbones/tween.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

namespace hangtime::dragonbones {
namespace {

/// Cubic segments that match the cosine's height and slope at their ends, and so stay within
/// 0.00004 of it.
std::vector<Vec2> cosine_curve() {
    constexpr int segments = 8;
    std::vector<Vec2> curve;
    for (int i = 0; i <= segments; ++i) {
        const double x = static_cast<double>(i) / segments;
        const Vec2 unit = rotated({1, 0}, math::pi * x);
        const Vec2 joint{x, (1 - unit.x) / 2};
        const Vec2 handle = Vec2{1, math::pi * unit.y / 2} / (3 * segments);
        if (i > 0) curve.push_back(joint - handle);
        if (i > 0 && i < segments) curve.push_back(joint);
        if (i < segments) curve.push_back(joint + handle);
    }
    return curve;
}

/// The format mixes a straight line with one of three shapes. With evenly spaced control points,
/// mixing their heights does the same.
std::vector<Vec2> easing_curve(double easing) {
    std::vector<Vec2> curve;
    if (easing < 0) curve = {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}};
    if (easing > 0) curve = {{1.0 / 3, 2.0 / 3}, {2.0 / 3, 1}};
    if (easing > 1) curve = cosine_curve();
    const double strength = easing > 1 ? easing - 1 : std::abs(easing);
    for (Vec2& point : curve) point.y = point.x + (point.y - point.x) * strength;
    return curve;
}

}  // namespace

Keyframe read_tween(Reading& reading, Node frame) {
    const Node numbers = frame["curve"];
    if (numbers.size() == 0) {
        const Node easing = frame["tweenEasing"];
        return {.hold = !easing, .curve = easing_curve(easing.number())};
    }
    const std::size_t ends = numbers.size() % 6 == 2 && numbers.size() > 2 ? 2 : 0;
    if (ends == 0 && numbers.size() % 6 != 4)
        reading.fail("'curve' must hold 4 numbers, and 6 more for each further segment");
    Keyframe key;
    for (std::size_t i = ends; i + ends < numbers.size(); i += 2)
        key.curve.push_back({numbers.item(i).number(), numbers.item(i + 1).number()});
    return key;
}

int extra_turns(double from, double to, int clockwise) {
    double turn = to - from;
    if (clockwise == 0) {
        if (std::abs(turn) > 180) turn = std::remainder(turn, 360);
    } else {
        const double way = clockwise > 0 ? 1 : -1;
        if (turn * way < 0) turn -= way * 360 * std::floor(way * turn / 360);
        turn += 360 * (clockwise - way);
    }
    const double extra = to_angle(turn) - shortest_turn(to_angle(from), to_angle(to));
    return static_cast<int>(std::round(extra / (2 * math::pi)));
}

}  // namespace hangtime::dragonbones
