// Durations in ticks, and the clock that turns frames into ticks.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>
#include <utility>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/time/fixed_step.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {
namespace {

/// The clock's unit of time. With the factors 9, 7 and 11, frames of 1/144, 1/165 and 1001/60000 s
/// are whole too.
constexpr std::int64_t parts_per_tick = std::int64_t{1'000'000'000} * 9 * 7 * 11;
constexpr auto tick_parts = static_cast<double>(parts_per_tick);
/// Ticks. A longer hit stop would overflow.
constexpr std::int64_t max_hit_stop = std::numeric_limits<std::int64_t>::max() / parts_per_tick;
constexpr double max_slow_motion_seconds = 3600;
/// Ticks. It rounds up a typed half, such as 0.145 s at 100 Hz, that binary stores just under.
constexpr double half_tick_tolerance = 1e-9;

}  // namespace

Ticks to_ticks(double seconds, int tick_rate) {
    if (!(seconds > 0)) return 0;
    const double rounded = seconds * tick_rate + 0.5 + half_tick_tolerance;
    return static_cast<Ticks>(std::clamp<double>(rounded, 1, std::numeric_limits<Ticks>::max()));
}

void describe(ParamTable& table, HitStopParams& params) {
    table.add("duration", params.duration,
              {Unit::window, {0, 10}, {0, 0.3}, "How long a hit freezes the action. 0 is off."});
}

FixedStep::FixedStep(int tick_rate) : tick_rate_{tick_rate} {
    if (tick_rate < min_tick_rate || tick_rate > max_tick_rate) {
        abort_with({"the tick rate " + std::to_string(tick_rate) + " is outside " +
                    std::to_string(min_tick_rate) + " to " + std::to_string(max_tick_rate)});
    }
}

void FixedStep::add(double seconds) {
    const double elapsed = seconds > 0 ? seconds : 0;
    const double kept = std::min(elapsed, max_frame_seconds);
    const Parts cap = to_parts(max_frame_seconds);
    frame_ = snapped(to_parts(kept));
    game_time_ = 0;

    // The cap also covers time that the caller left unspent in earlier frames.
    const Parts excess = std::max<Parts>(unspent_ + frame_ - cap, 0);
    unspent_ += frame_ - excess;
    frame_ = std::min(frame_, cap);
    dropped_seconds_ += elapsed - kept + static_cast<double>(excess) / tick_parts / tick_rate_;
}

bool FixedStep::next_tick() {
    if (!(paused_ ? next_single_step() : next_timed_tick())) return false;
    show_newest_ = paused_;
    ++ticks_;
    return true;
}

bool FixedStep::next_single_step() {
    unspent_ = 0;
    for (; single_steps_ > 0 && stop_ > 0; --single_steps_) {
        stop_ -= std::min(stop_, parts_per_tick);
    }
    if (single_steps_ == 0) return false;
    --single_steps_;
    game_time_ += parts_per_tick;
    ramp_.spend(ramp_.real_time_for(tick_parts));
    return true;
}

bool FixedStep::next_timed_tick() {
    const Parts stopped = std::min(stop_, unspent_);
    stop_ -= stopped;
    unspent_ -= stopped;

    // Real time is scaled only as far as the next tick, which may change the scale.
    const double scale = std::min(time_scale_ * game_speed_, max_time_scale);
    const Parts available = std::llround(ramp_.game_time_in(static_cast<double>(unspent_)) * scale);
    const Parts needed = parts_per_tick - progress_;
    HANGTIME_ASSERT(needed > 0 && unspent_ >= 0);
    game_time_ += std::min(available, needed);
    if (available < needed) {
        progress_ += available;
        ramp_.spend(static_cast<double>(std::exchange(unspent_, 0)));
        return false;
    }
    // Rounded down, so that a tick which ends with the frame is not delayed to the next.
    const auto real = static_cast<Parts>(ramp_.real_time_for(static_cast<double>(needed) / scale));
    const Parts spent = std::min(unspent_, real);
    unspent_ -= spent;
    ramp_.spend(static_cast<double>(spent));
    progress_ = 0;
    return true;
}

double FixedStep::alpha() const {
    constexpr double just_under_one = 1 - std::numeric_limits<double>::epsilon() / 2;
    return show_newest_ ? just_under_one : static_cast<double>(progress_) / tick_parts;
}

double FixedStep::real_seconds() const {
    return static_cast<double>(frame_) / tick_parts / tick_rate_;
}

double FixedStep::game_seconds() const {
    return static_cast<double>(game_time_) / tick_parts / tick_rate_;
}

void FixedStep::set_time_scale(double scale) {
    if (!std::isnan(scale)) time_scale_ = std::clamp(scale, 0.0, max_time_scale);
}

void FixedStep::set_game_speed(double speed) {
    if (!std::isnan(speed)) game_speed_ = std::clamp(speed, 0.0, max_time_scale);
}

void FixedStep::set_paused(bool paused) {
    paused_ = paused;
    if (!paused) single_steps_ = 0;
}

void FixedStep::step_once() {
    paused_ = true;
    ++single_steps_;
}

void FixedStep::hit_stop(Ticks duration) {
    if (duration <= 0) return;
    stop_ = std::max(stop_, std::min<Parts>(duration, max_hit_stop) * parts_per_tick);
    show_newest_ = true;
}

void FixedStep::slow_motion(double scale, double seconds) {
    if (!(seconds > 0 && scale < 1)) return;
    const Ramp ramp{1 - std::max(scale, 0.0),
                    std::min(seconds, max_slow_motion_seconds) * tick_rate_ * tick_parts};
    if (ramp.depth * ramp.left > ramp_.depth * ramp_.left) ramp_ = ramp;
}

double FixedStep::Ramp::game_time_in(double real) const {
    if (real >= left) return real - depth * left / 2;
    return real * (1 - depth + depth * real / (2 * left));
}

double FixedStep::Ramp::real_time_for(double played) const {
    if (played >= game_time_in(left)) return played + depth * left / 2;
    const double speed = 1 - depth;
    return 2 * played / (speed + std::sqrt(speed * speed + 2 * depth * played / left));
}

void FixedStep::Ramp::spend(double real) {
    *this = real < left ? Ramp{depth * (1 - real / left), left - real} : Ramp{};
}

void FixedStep::snap_to_display(double hertz) {
    display_period_ = hertz >= 1 ? to_parts(1 / hertz) : 0;
}

FixedStep::Parts FixedStep::to_parts(double seconds) const {
    return std::llround(seconds * tick_rate_ * tick_parts);
}

FixedStep::Parts FixedStep::snapped(Parts frame) {
    const Parts owed = frame + std::exchange(borrowed_, 0);
    if (display_period_ > 0) {
        const Parts allowance = display_period_ / 4;
        const Parts whole = (frame + display_period_ / 2) / display_period_ * display_period_;
        if (whole > 0 && std::abs(frame - whole) <= allowance) {
            borrowed_ = std::clamp(owed - whole, -allowance, allowance);
        }
    }
    // A frame too short to repay it all leaves the rest for the next.
    borrowed_ = std::min(borrowed_, owed);
    return owed - borrowed_;
}

}  // namespace hangtime
