#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/tuning.hpp>

namespace demo {

enum class Effect : std::uint8_t {
    hit_stop,
    shake,
    flash,
    knockback,
    squash,
    particles,
    camera_lag,
    rumble,
    coyote_time,
    jump_buffer,
    jump_cut,
    fast_fall,
};
using Effects = hangtime::Flags<Effect>;

struct EffectInfo {
    Effect effect;
    const char* name;
    const char* help;
};

inline constexpr std::array effect_infos{
    EffectInfo{Effect::hit_stop, "Hit stop", "A hit freezes the game for a few frames."},
    EffectInfo{Effect::shake, "Shake", "Hits and hard landings shake the view."},
    EffectInfo{Effect::flash, "Flash", "Whoever is hit turns white for a moment."},
    EffectInfo{Effect::knockback, "Knockback", "A hit throws the dummy or an enemy."},
    EffectInfo{Effect::squash, "Squash", "Bodies stretch in flight and flatten on landing."},
    EffectInfo{Effect::particles, "Dust", "Feet raise dust, and hits throw scraps."},
    EffectInfo{Effect::camera_lag, "Soft camera", "The view eases after the hero."},
    EffectInfo{Effect::rumble, "Rumble", "The gamepad feels hits and hard landings."},
    EffectInfo{Effect::coyote_time, "Coyote time", "A jump still works just after a ledge."},
    EffectInfo{Effect::jump_buffer, "Jump buffer", "A jump pressed just before landing works."},
    EffectInfo{Effect::jump_cut, "Short hop", "Letting go of jump cuts it short."},
    EffectInfo{Effect::fast_fall, "Fast fall", "Gravity is stronger on the way down."},
};

/// Which effects are on. The switches mask the tuning and never edit it, so nothing is lost by
/// trying them.
struct Switches {
    bool master = true;
    Effects off{};

    bool on(Effect effect) const { return master && !off.has(effect); }

    friend constexpr bool operator==(const Switches&, const Switches&) = default;
};

/// The tuning with the effects that are off taken out.
hangtime::Tuning masked(hangtime::Tuning tuning, const Switches& switches);

}  // namespace demo
