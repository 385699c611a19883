#include <algorithm>

#include <hangtime/base/math.hpp>
#include <hangtime/paper/score.hpp>

#include "paper/clipping.hpp"

namespace hangtime::paper {
namespace {

constexpr double softness = 0.03;

double soft_minimum(double a, double b) {
    return -softness * math::log(math::exp(-a / softness) + math::exp(-b / softness));
}

/// Of nothing, everything.
double share(double part, double whole) {
    return whole > 1e-12 ? std::clamp(part / whole, 0.0, 1.0) : 1;
}

}  // namespace

Score score(std::span<const Region> first, std::span<const Region> present,
            std::span<const Region> target, const PaperParams& params) {
    if (!check_limits(first) || !check_limits(target)) return {};
    const std::vector<Region> should_stay =
        combine(clip::ctIntersection, to_paths(first), to_paths(target));
    const double wanted = area(should_stay);
    const double left = area(present);
    const double kept =
        area(combine(clip::ctIntersection, to_paths(present), to_paths(should_stay)));
    const double waste = area(first) - wanted;

    Score result;
    result.accuracy =
        share(waste - (left - kept), waste) * math::pow(share(kept, wanted), params.keep_power);
    result.likeness = share(kept, left + wanted - kept);
    result.total =
        std::max(soft_minimum(result.accuracy, result.likeness) / soft_minimum(1, 1), 0.0);
    return result;
}

}  // namespace hangtime::paper
