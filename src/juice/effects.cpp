// Screen shake, squash and stretch, and the hit flash.

#include <algorithm>
#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/squash.hpp>

#include "juice/tolerances.hpp"

namespace hangtime {

void describe(ParamTable& table, ShakeParams& params) {
    table.add("enabled", params.enabled, "Whether impacts shake the screen.");
    table.add("max_offset", params.max_offset,
              {Unit::tiles, {0, 100}, {0, 2}, "How far the strongest shake moves the view."});
    table.add("max_angle", params.max_angle,
              {Unit::degrees, {0, 180}, {0, 15}, "How far the strongest shake tilts the view."});
    table.add("frequency", params.frequency,
              {Unit::hertz, {0, 1000}, {1, 60}, "Low is a heavy sway, high a sharp rattle."});
    table.add("decay", params.decay,
              {Unit::per_second,
               {0, 1000},
               {0.2, 5},
               "How fast it dies away. At 2 the strongest shake lasts half a second."});
    table.add("exponent", params.exponent,
              {Unit::none,
               {0.1, 16},
               {1, 4},
               "Higher makes light impacts subtler and leaves the heaviest as they are."});
    table.add("during_hit_stop", params.during_hit_stop,
              "Keep shaking while a hit freezes the game. Off waits for the freeze to end.");
}

void Shake::add(double trauma) {
    if (!std::isnan(trauma)) trauma_ = std::clamp(trauma_ + trauma, 0.0, 1.0);
}

void Shake::advance(double seconds, const ShakeParams& params, bool in_hit_stop) {
    if (in_hit_stop && !params.during_hit_stop) {
        if (params.enabled) return;
        seconds = 0;
    }
    seconds = sanitized_seconds(seconds);
    trauma_ -= params.decay * seconds;
    constexpr double min_trauma = 1e-9;
    if (trauma_ < min_trauma) trauma_ = 0;
    // Summing the phase, not the time, lets the frequency change without a jump.
    phase_ += params.frequency * seconds;

    strength_ = params.enabled && trauma_ > 0 ? math::pow(trauma_, params.exponent) : 0;
    // Noise is 0 at whole numbers. Without a phase offset, 30 Hz at 30 frames/s would not move.
    const auto sample = [this](std::uint32_t channel, double phase_offset) {
        return strength_ > 0 ? strength_ * noise(phase_ + phase_offset, seed_ * 3 + channel) : 0;
    };
    offset_ = Vec2{sample(0, 0.3), sample(1, 0.7)} * params.max_offset;
    angle_ = sample(2, 0.4) * params.max_angle;
}

std::uint64_t state_hash(const Shake& shake) {
    const auto& [trauma, phase, strength, offset, angle, seed] = shake;
    return Hasher{}.add(trauma, phase, strength, offset, angle, seed).value();
}

// Squash and stretch

namespace {

constexpr double max_flattening = 0.9;

double fraction_of_launch(double speed, double launch_speed) {
    const double fraction = std::abs(speed) / launch_speed;
    return fraction > 0 ? std::min(fraction, 1.0) : 0;
}

}  // namespace

void describe(ParamTable& table, SquashParams& params) {
    table.add("enabled", params.enabled, "Whether the body changes shape as it jumps and lands.");
    table.add("stretch", params.stretch,
              {Unit::none,
               {0, 4},
               {0, 1},
               "How much taller the body is when it rises or falls fast. 0.3 is 30% taller."});
    table.add("flatten", params.flatten,
              {Unit::none,
               {0, max_flattening},
               {0, 0.7},
               "How much shorter a hard landing makes the body. 0.3 is 30% shorter."});
    table.add("recovery", params.recovery,
              {Unit::seconds,
               {0, 10},
               {0.05, 0.6},
               "How long a flattened body takes to get its shape back."});
}

void Squash::land(double fall_speed, double launch_speed, const SquashParams& params) {
    flatten(params.flatten * fraction_of_launch(fall_speed, launch_speed));
}

void Squash::flatten(double amount) {
    if (!(std::abs(amount) >= std::abs(flattening()))) return;
    amount_ = std::clamp(amount, -max_flattening, max_flattening);
    recovered_ = 0;
}

void Squash::advance(double seconds, const SquashParams& params) {
    seconds = sanitized_seconds(seconds);
    if (seconds + time_tolerance >= (1 - recovered_) * params.recovery)
        *this = {};
    else
        recovered_ += seconds / params.recovery;
}

Vec2 Squash::scale(double vertical_speed, double launch_speed, const SquashParams& params) const {
    if (!params.enabled) return {1, 1};
    const double stretch = params.stretch * fraction_of_launch(vertical_speed, launch_speed);
    const double height = (1 + stretch) * (1 - flattening());
    return {1 / height, height};
}

double Squash::flattening() const {
    const double left = 1 - recovered_;
    return amount_ * left * left * left;  // The remainder of a cubic-out curve.
}

std::uint64_t state_hash(const Squash& squash) {
    const auto& [amount, recovered] = squash;
    return Hasher{}.add(amount, recovered).value();
}

// Hit flash

void describe(ParamTable& table, FlashParams& params) {
    table.add("enabled", params.enabled, "Whether things light up when they are hit.");
    table.add("duration", params.duration,
              {Unit::seconds, {0, 10}, {0, 0.5}, "How long the flash lasts, with its fade."});
    table.add("strength", params.strength,
              {Unit::none, {0, 1}, {0, 1}, "At 1 the flash hides the sprite's own colours."});
    table.add("hold", params.hold,
              {Unit::none,
               {0, 1},
               {0, 1},
               "The share of the flash before it starts to fade. 1 is a hard blink."});
}

void Flash::start(double seconds) {
    if (sanitized_seconds(seconds) == 0) return;
    duration_ = std::max(seconds, duration_ - elapsed_);
    elapsed_ = 0;
}

void Flash::advance(double seconds) {
    elapsed_ += sanitized_seconds(seconds);
    if (elapsed_ + time_tolerance >= duration_) *this = {};
}

double Flash::amount(const FlashParams& params) const {
    if (!params.enabled || !active()) return 0;
    const double left = 1 - elapsed_ / duration_;
    const double fade = 1 - params.hold;
    return left >= fade ? params.strength : params.strength * left / fade;
}

Color Flash::tint(const Color& color, const FlashParams& params, const Color& flash) const {
    return lerp(color, flash.with_alpha(color.a), amount(params));
}

std::uint64_t state_hash(const Flash& flash) {
    const auto& [duration, elapsed] = flash;
    return Hasher{}.add(duration, elapsed).value();
}

}  // namespace hangtime
