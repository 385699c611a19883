#include <limits>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/follow.hpp>

#include "juice/settle.hpp"

namespace hangtime {
namespace {

double gap_kept(double rate, double seconds) {
    return rate > 0 && seconds > 0 ? math::exp(-rate * seconds) : 1;
}

double close_gap(double value, double target, double kept) {
    if (kept == 1) return value;
    const double gap = (value - target) * kept;
    return negligible(gap, target) ? target : target + gap;
}

}  // namespace

double follow(double value, double target, double rate, double seconds) {
    return close_gap(value, target, gap_kept(rate, forward_time(seconds)));
}

Vec2 follow(Vec2 value, Vec2 target, double rate, double seconds) {
    const double kept = gap_kept(rate, forward_time(seconds));
    return {close_gap(value.x, target.x, kept), close_gap(value.y, target.y, kept)};
}

double rate_from_half_life(double seconds) {
    return seconds > 0 ? math::log(2) / seconds : std::numeric_limits<double>::infinity();
}

double rate_from_frame_factor(double factor, double frames_per_second) {
    return -frames_per_second * math::log(1 - factor);
}

}  // namespace hangtime
