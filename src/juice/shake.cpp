#include <algorithm>
#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/shake.hpp>

#include "juice/settle.hpp"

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
    seconds = forward_time(seconds);
    trauma_ -= params.decay * seconds;
    if (trauma_ < 1e-9) trauma_ = 0;
    // Summing the phase, not the time, lets the frequency change without a jump.
    phase_ += params.frequency * seconds;

    strength_ = params.enabled && trauma_ > 0 ? math::pow(trauma_, params.exponent) : 0;
    // Noise is 0 at whole numbers. Without a lead, 30 Hz at 30 frames a second would stand still.
    const auto swing = [this](std::uint32_t channel, double lead) {
        return strength_ > 0 ? strength_ * noise(phase_ + lead, seed_ * 3 + channel) : 0;
    };
    offset_ = Vec2{swing(0, 0.3), swing(1, 0.7)} * params.max_offset;
    angle_ = swing(2, 0.4) * params.max_angle;
}

std::uint64_t state_hash(const Shake& shake) {
    const auto& [trauma, phase, strength, offset, angle, seed] = shake;
    return Hasher{}.add(trauma, phase, strength, offset, angle, seed).value();
}

}  // namespace hangtime
