#include "sim/effects.hpp"

namespace demo {

hangtime::Tuning masked(hangtime::Tuning tuning, const Switches& switches) {
    auto& [light, heavy, landing] = tuning.impact;
    if (!switches.on(Effect::hit_stop)) {
        tuning.hit_stop.duration = light.slow_time = heavy.slow_time = landing.slow_time = 0;
    }
    if (!switches.on(Effect::shake)) tuning.kick.max_offset = 0;
    if (!switches.on(Effect::shake)) tuning.shake.enabled = false;
    if (!switches.on(Effect::flash)) tuning.flash.enabled = false;
    if (!switches.on(Effect::squash)) tuning.squash.enabled = false;
    if (!switches.on(Effect::coyote_time)) tuning.jump.coyote_time = 0;
    if (!switches.on(Effect::jump_buffer)) tuning.jump.buffer_time = 0;
    if (!switches.on(Effect::jump_cut)) tuning.jump.cut_multiplier = 1;
    if (!switches.on(Effect::fast_fall)) tuning.jump.fall_multiplier = 1;
    return tuning;
}

}  // namespace demo
