#include <algorithm>
#include <cmath>

#include <hangtime/juice/tween.hpp>

#include "juice/settle.hpp"

namespace hangtime::detail {
namespace {

/// Where an endless tween's count stops, so that no length of frame overflows it.
constexpr std::int64_t most_loops = std::int64_t{1} << 53;

double one_way_seconds(std::span<const TweenLeg> legs) {
    double sum = 0;
    for (const TweenLeg& leg : legs) sum += forward_time(leg.seconds);
    return sum;
}

}  // namespace

TweenEvents TweenClock::advance(double seconds, std::span<const TweenLeg> legs) {
    if (finished) return {};
    time += forward_time(seconds);
    const double period = one_way_seconds(legs) * (ping_pong ? 2 : 1);
    const double played = time - delay + time_slack;
    if (played < period) return {};

    const std::int64_t before = loops;
    if (period <= time_slack) {
        loops = std::max<std::int64_t>(loop_limit, 1);
        finished = true;
    } else {
        const double leftover = std::fmod(played, period);  // exact on every platform
        const double ended = std::min<double>(std::round((played - leftover) / period), most_loops);
        loops = std::min(loops + static_cast<std::int64_t>(ended),
                         loop_limit > 0 ? loop_limit : most_loops);
        finished = loops == loop_limit;
        time = delay + (leftover - time_slack);
    }
    return {loops - before, finished};
}

TweenClock::Place TweenClock::place(std::span<const TweenLeg> legs) const {
    const Place start{0, 0};
    const Place end{legs.size() - 1, 1};
    if (finished) return ping_pong ? start : end;

    double along = time - delay;
    if (along < -time_slack) return start;
    if (ping_pong) along = std::min(along, 2 * one_way_seconds(legs) - along);
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        const double seconds = forward_time(legs[leg].seconds);
        if (seconds > 0 && along + time_slack < seconds) {
            return {leg, along > time_slack ? ease(legs[leg].easing, along / seconds) : 0};
        }
        along -= seconds;
    }
    return end;
}

}  // namespace hangtime::detail
