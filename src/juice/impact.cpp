#include <hangtime/base/params.hpp>
#include <hangtime/juice/impact.hpp>

namespace hangtime {

void describe(ParamTable& table, ImpactParams& impact) {
    constexpr Range share{0, 1};
    table.add("hit_stop", impact.hit_stop,
              {Unit::factor, {0, 100}, {0, 4}, "The freeze, as a multiple of hit_stop.duration."});
    table.add("slow_time", impact.slow_time,
              {Unit::seconds, {0, 10}, {0, 1}, "How long slow motion lasts after it. 0 is off."});
    table.add("slow_scale", impact.slow_scale,
              {Unit::factor, share, share, "The speed from which slow motion climbs back."});
    table.add("trauma", impact.trauma, {Unit::none, share, share, "How hard the screen shakes."});
    table.add("kick", impact.kick,
              {Unit::tiles, {-100, 100}, {0, 1}, "How far the view is shoved along the blow."});
    table.add("flash", impact.flash,
              {Unit::factor, {0, 100}, {0, 4}, "The flash, as a multiple of flash.duration."});
    table.add(
        "squash", impact.squash,
        {Unit::none, {-0.9, 0.9}, {-0.7, 0.7}, "Share of height lost. Below 0 it stretches."});
    table.add("rumble_low", impact.rumble_low,
              {Unit::none, share, share, "The gamepad's heavy motor: a thud."});
    table.add("rumble_high", impact.rumble_high,
              {Unit::none, share, share, "The gamepad's light motor: a buzz."});
    table.add("rumble_time", impact.rumble_time,
              {Unit::seconds, {0, 10}, {0, 0.5}, "How long the motors run."});
}

void describe(ParamTable& table, Impacts& impacts) {
    table.group("light_hit", impacts.light_hit);
    table.group("heavy_hit", impacts.heavy_hit);
    table.group("hard_landing", impacts.hard_landing);
}

}  // namespace hangtime
