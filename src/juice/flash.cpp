#include <algorithm>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/flash.hpp>

#include "juice/settle.hpp"

namespace hangtime {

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
    if (forward_time(seconds) == 0) return;
    duration_ = std::max(seconds, duration_ - elapsed_);
    elapsed_ = 0;
}

void Flash::advance(double seconds) {
    elapsed_ += forward_time(seconds);
    if (elapsed_ + time_slack >= duration_) *this = {};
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
