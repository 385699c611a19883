#include "anim/keyframes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hangtime::detail {
namespace {

double cubic_at(const std::array<double, 4>& p, double t) {
    const double s = 1 - t;
    return s * s * (s * p[0] + 3 * t * p[1]) + t * t * (3 * s * p[2] + t * p[3]);
}

double cubic_slope(const std::array<double, 4>& p, double t) {
    const double s = 1 - t;
    return 3 * (s * s * (p[1] - p[0]) + 2 * s * t * (p[2] - p[1]) + t * t * (p[3] - p[2]));
}

double eased(std::span<const Vec2> curve, double share) {
    std::size_t first = 0;
    while (first + 2 < curve.size() && curve[first + 2].x < share) first += 3;
    const Vec2 start = first == 0 ? Vec2{} : curve[first - 1];
    const Vec2 end = first + 2 < curve.size() ? curve[first + 2] : Vec2{1, 1};
    const std::array xs{start.x, curve[first].x, curve[first + 1].x, end.x};

    // Newton's method, which falls back on halving when it would leave the bracket.
    double low = 0;
    double high = 1;
    double t = end.x > start.x ? (share - start.x) / (end.x - start.x) : 1;
    for (int i = 0; i < 40; ++i) {
        const double error = cubic_at(xs, t) - share;
        if (std::abs(error) < 1e-10) break;
        (error < 0 ? low : high) = t;
        const double slope = cubic_slope(xs, t);
        const double next = slope > 0 ? t - error / slope : -1;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return cubic_at({start.y, curve[first].y, curve[first + 1].y, end.y}, t);
}

}  // namespace

double value_at(std::span<const Keyframe> keys, double seconds) {
    // The slack keeps a held key from coming a step late by a rounding error.
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), seconds + 1e-9,
                         [](double time, const Keyframe& key) { return time < key.time; });
    if (next == keys.begin()) return next->value;
    const Keyframe& key = next[-1];
    if (next == keys.end() || key.hold) return key.value;
    const double share = std::max(seconds - key.time, 0.0) / (next->time - key.time);
    return key.value +
           (next->value - key.value) * (key.curve.empty() ? share : eased(key.curve, share));
}

Result<> check_keys(std::span<const Keyframe> keys) {
    const auto sane = [](double number) { return std::abs(number) <= 1e9; };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Keyframe& key = keys[i];
        if (!sane(key.time) || !sane(key.value) ||
            !std::all_of(key.curve.begin(), key.curve.end(),
                         [&](Vec2 p) { return sane(p.x) && sane(p.y); }))
            return Problem{"a key has a number that is not within a billion of zero"};
        if (i > 0 && key.time < keys[i - 1].time)
            return Problem{"its keys are not in order of time"};
        if (!key.curve.empty() && key.curve.size() % 3 != 2)
            return Problem{"a key's curve must have 2, 5, 8 or more points, in steps of three"};
    }
    return {};
}

}  // namespace hangtime::detail
