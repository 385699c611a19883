#pragma once

namespace hangtime {

class ParamTable;

/// The player's own settings, which belong in an options menu and not in the tuning file. They
/// change what is seen and when ticks happen, never what happens in a tick.
struct Accessibility {
    double shake = 1;       ///< Scales shake and kicks.
    double flash = 1;       ///< Scales the strength of flashes.
    double hit_stop = 1;    ///< Scales the length of hit stops and of slow motion.
    double rumble = 1;      ///< Scales the gamepad's motors.
    double game_speed = 1;  ///< 0.5 is half speed. Give it to `FixedStep::set_game_speed`.

    friend constexpr bool operator==(const Accessibility&, const Accessibility&) = default;
};

void describe(ParamTable& table, Accessibility& settings);

}  // namespace hangtime
