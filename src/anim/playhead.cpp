#include <algorithm>
#include <cmath>

#include <hangtime/anim/clip.hpp>

#include "anim/cycle_slack.hpp"

namespace hangtime {
namespace {

double last_cycle(const ClipTiming& clip) {
    if (!(clip.seconds > 0)) return 1;
    return clip.repeats > 0 ? clip.repeats : 1e15;
}

}  // namespace

PlayedEvents::PlayedEvents(const ClipTiming& clip, double from, double to)
    : cycle_{std::max(std::floor(from) - 1, 0.0)}, to_{to} {
    if (clip.events.empty()) return;
    clip_ = &clip;
    while (cycles_at_next() <= from) ++*this;
}

double PlayedEvents::cycles_at_next() const {
    const double share = clip_->seconds > 0 ? clip_->events[next_].time / clip_->seconds : 0;
    return cycle_ + std::clamp(share, 0.0, 1.0);
}

PlayedEvents& PlayedEvents::operator++() {
    if (++next_ == clip_->events.size()) {
        next_ = 0;
        cycle_ += 1;
    }
    return *this;
}

bool PlayedEvents::operator==(End /*end*/) const {
    return clip_ == nullptr || cycle_ >= last_cycle(*clip_) || cycles_at_next() > to_;
}

PlayedEvents Playhead::advance(const ClipTiming& clip, double seconds) {
    return advance_cycles(clip, clip.seconds > 0 ? seconds / clip.seconds : 1);
}

PlayedEvents Playhead::advance_cycles(const ClipTiming& clip, double by) {
    const double from = started ? cycles + cycle_slack : -1;
    started = true;
    if (!(clip.seconds > 0)) by = 1;
    if (by > 0)
        cycles = std::max(cycles,
                          std::min(cycles + std::min(by, max_cycles_per_step), last_cycle(clip)));
    return {clip, from, cycles + cycle_slack};
}

double Playhead::phase(const ClipTiming& clip) const {
    const double last = last_cycle(clip);
    if (finished(clip)) return last - (std::ceil(last) - 1);
    return std::max(cycles - std::floor(cycles + cycle_slack), 0.0);
}

bool Playhead::finished(const ClipTiming& clip) const {
    return cycles + cycle_slack >= last_cycle(clip);
}

}  // namespace hangtime
