#include <algorithm>

#include <hangtime/base/hash.hpp>
#include <hangtime/juice/feedback.hpp>

namespace hangtime {

FlashParams FeedbackParams::shown_flash() const {
    FlashParams shown = flash;
    shown.strength *= player.flash;
    return shown;
}

Rumble Feedback::play(const ImpactParams& impact, const Blow& blow, FixedStep& clock,
                      const FeedbackParams& params) {
    if (!(blow.strength > 0)) return {};
    const double strength = std::min(blow.strength, 10.0);

    const double delay = strength * params.player.hit_stop;
    clock.hit_stop(to_ticks(params.hit_stop.duration * impact.hit_stop * delay, clock.tick_rate()));
    clock.slow_motion(impact.slow_scale, impact.slow_time * delay);

    shake_.add(impact.trauma * strength);
    kick_.add(normalized(blow.direction) * (impact.kick * strength), params.kick);
    if (blow.flash != nullptr) blow.flash->start(params.flash.duration * impact.flash * strength);
    if (blow.squash != nullptr) blow.squash->flatten(impact.squash * strength);

    const auto motor = [&](double power) {
        return std::min(power * strength, 1.0) * params.player.rumble;
    };
    const Rumble rumble{motor(impact.rumble_low), motor(impact.rumble_high), impact.rumble_time};
    return rumble.low > 0 || rumble.high > 0 ? rumble : Rumble{};
}

void Feedback::advance(const FixedStep& clock, const FeedbackParams& params) {
    const double seconds = clock.paused() ? clock.game_seconds() : clock.real_seconds();
    shake_.advance(seconds, params.shake, clock.in_hit_stop());
    kick_.advance(seconds, params.kick);
    offset_ = (shake_.offset() + kick_.offset()) * params.player.shake;
    angle_ = shake_.angle() * params.player.shake;
}

std::uint64_t state_hash(const Feedback& feedback) {
    const auto& [shake, kick, offset, angle] = feedback;
    return Hasher{}.add(shake, kick, offset, angle).value();
}

}  // namespace hangtime
