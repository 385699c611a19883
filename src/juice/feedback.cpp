// Impacts: their parameters, the player's accessibility scales, and playing them.

#include <algorithm>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/feedback.hpp>
#include <hangtime/juice/impact.hpp>

namespace hangtime {

void describe(ParamTable& table, ImpactParams& impact) {
    constexpr Range fraction{0, 1};
    table.add("hit_stop", impact.hit_stop,
              {Unit::factor, {0, 100}, {0, 4}, "The freeze, as a multiple of hit_stop.duration."});
    table.add("slow_time", impact.slow_time,
              {Unit::seconds, {0, 10}, {0, 1}, "How long slow motion lasts after it. 0 is off."});
    table.add("slow_scale", impact.slow_scale,
              {Unit::factor, fraction, fraction, "The speed from which slow motion climbs back."});
    table.add("trauma", impact.trauma,
              {Unit::none, fraction, fraction, "How hard the screen shakes."});
    table.add(
        "kick", impact.kick,
        {Unit::tiles, {-100, 100}, {0, 1}, "How far the view is pushed in the hit's direction."});
    table.add("flash", impact.flash,
              {Unit::factor, {0, 100}, {0, 4}, "The flash, as a multiple of flash.duration."});
    table.add(
        "squash", impact.squash,
        {Unit::none, {-0.9, 0.9}, {-0.7, 0.7}, "Share of height lost. Below 0 it stretches."});
    table.add("rumble_low", impact.rumble_low,
              {Unit::none, fraction, fraction, "The gamepad's heavy motor: a thud."});
    table.add("rumble_high", impact.rumble_high,
              {Unit::none, fraction, fraction, "The gamepad's light motor: a buzz."});
    table.add("rumble_time", impact.rumble_time,
              {Unit::seconds, {0, 10}, {0, 0.5}, "How long the motors run."});
}

void describe(ParamTable& table, Impacts& impacts) {
    table.group("light_hit", impacts.light_hit);
    table.group("heavy_hit", impacts.heavy_hit);
    table.group("hard_landing", impacts.hard_landing);
}

void describe(ParamTable& table, Accessibility& settings) {
    const auto fraction = [](std::string_view help) {
        return ParamInfo{Unit::factor, {0, 1}, {0, 1}, help};
    };
    table.add("shake", settings.shake, fraction("How much the screen shakes and jolts."));
    table.add("flash", settings.flash, fraction("How brightly things flash."));
    table.add("hit_stop", settings.hit_stop, fraction("How long hits freeze and slow the game."));
    table.add("rumble", settings.rumble, fraction("How strongly the gamepad rumbles."));
    table.add(
        "game_speed", settings.game_speed,
        {Unit::factor, {0.1, 2}, {0.25, 1}, "Slows the whole game. Every jump stays the same."});
}

FlashParams FeedbackParams::shown_flash() const {
    FlashParams shown = flash;
    shown.strength *= player.flash;
    return shown;
}

Rumble Feedback::play(const ImpactParams& impact, const ImpactHit& hit, FixedStep& clock,
                      const FeedbackParams& params) {
    if (!(hit.strength > 0)) return {};
    constexpr double max_strength = 10;
    const double strength = std::min(hit.strength, max_strength);

    const double delay = strength * params.player.hit_stop;
    clock.hit_stop(to_ticks(params.hit_stop.duration * impact.hit_stop * delay, clock.tick_rate()));
    clock.slow_motion(impact.slow_scale, impact.slow_time * delay);

    shake_.add(impact.trauma * strength);
    kick_.add(normalized(hit.direction) * (impact.kick * strength), params.kick);
    if (hit.flash != nullptr) hit.flash->start(params.flash.duration * impact.flash * strength);
    if (hit.squash != nullptr) hit.squash->flatten(impact.squash * strength);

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
