#pragma once

#include <chrono>
#include <cstdint>

#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// Turns frames of any length into ticks of one length. It counts in integers, so it never drifts.
///
///     clock.add(elapsed);
///     while (clock.next_tick()) simulate();
///     draw(clock.alpha());
///
/// Time scale, pause and hit stop change when ticks happen, never what happens in them. Each takes
/// hold at once, even between two ticks of one frame.
class FixedStep {
public:
    /// A longer frame is cut to this, so that a slow machine slows the game and does not freeze.
    static constexpr double max_frame_seconds = 0.25;
    static constexpr double max_time_scale = 100;

    /// Aborts unless the rate is from `min_tick_rate` to `max_tick_rate`.
    explicit FixedStep(int tick_rate = 60);

    /// Begins a frame that comes `seconds` after the last. A negative time or NaN counts as 0.
    void add(double seconds);
    void add(std::chrono::duration<double> elapsed) { add(elapsed.count()); }
    /// True if a tick is due, which the caller then runs.
    bool next_tick();

    /// How far to blend from the last tick but one to the last, from 0 to just under 1. From a hit
    /// stop or a single step until the next tick it stays at the top, to show the newest state.
    double alpha() const;
    /// This frame's length, after the cap and snapping. For shake, flash and menus.
    double real_seconds() const;
    /// The game time that this frame's calls of `next_tick` have let pass: scaled, and without
    /// pause or hit stop. For cameras, particles and whatever else should freeze with the game.
    double game_seconds() const;
    /// All the time that the cap has cut off so far.
    double dropped_seconds() const { return dropped_seconds_; }

    int tick_rate() const { return tick_rate_; }
    double tick_seconds() const { return 1.0 / tick_rate_; }
    /// How many ticks have been handed out.
    std::int64_t ticks() const { return ticks_; }

    /// 0.5 is half speed. Clamped from 0 to `max_time_scale`; NaN is ignored.
    void set_time_scale(double scale);
    double time_scale() const { return time_scale_; }
    /// The player's setting, which multiplies the game's own time scale. It is clamped likewise.
    void set_game_speed(double speed);
    double game_speed() const { return game_speed_; }

    /// A pause holds ticks and hit stop alike, and leaves the time scale as it is.
    void set_paused(bool paused);
    bool paused() const { return paused_; }
    /// Pauses, and lets one tick through; during a hit stop, one tick of the stop instead.
    void step_once();

    /// Holds back ticks for this many ticks of unscaled time. Stops never add up: the later end
    /// wins.
    void hit_stop(Ticks duration);
    bool in_hit_stop() const { return stop_ > 0; }
    /// Once any hit stop is over, drops to `scale` of the speed (0 to 1) and climbs steadily back
    /// over `seconds` of unscaled time, an hour at most. Ramps never add up: of this one and the
    /// rest of an earlier one, that which holds the game back more is kept.
    void slow_motion(double scale, double seconds);

    /// Takes timer jitter out of frames that last about a whole number of display periods. At most
    /// a quarter of a period is ever borrowed, and it is repaid. A rate under 1 turns this off.
    void snap_to_display(double hertz);

private:
    /// Time in such small parts of a tick that nanoseconds and the usual frame times are whole.
    using Parts = std::int64_t;

    /// A speed that climbs steadily to 1. Times are in parts.
    struct Ramp {
        double depth = 0;  ///< 1 less the present speed.
        double left = 0;   ///< Real time to go.

        double played_in(double real) const;
        double real_for(double played) const;
        void spend(double real);
    };

    Parts to_parts(double seconds) const;
    Parts snapped(Parts frame);
    bool next_single_step();
    bool next_timed_tick();

    int tick_rate_;
    double time_scale_ = 1;
    double game_speed_ = 1;
    Ramp ramp_{};
    double dropped_seconds_ = 0;
    std::int64_t ticks_ = 0;
    Parts frame_ = 0;     ///< Real time in this frame.
    Parts unspent_ = 0;   ///< Real time that `next_tick` has yet to use.
    Parts played_ = 0;    ///< Game time in this frame.
    Parts progress_ = 0;  ///< Game time since the last tick.
    Parts stop_ = 0;      ///< Real time left in the hit stop.
    Parts display_period_ = 0;
    Parts borrowed_ = 0;
    int single_steps_ = 0;
    bool paused_ = false;
    bool show_newest_ = false;
};

}  // namespace hangtime
