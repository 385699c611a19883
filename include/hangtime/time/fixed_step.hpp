#pragma once

#include <chrono>
#include <cstdint>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

class ParamTable;

/// The freeze that gives a hit its weight.
///
///     clock.hit_stop(params.ticks(clock.tick_rate()));
struct HitStopParams {
    /// Seconds. Light hits take 2 to 4 frames at 60 Hz, heavy ones 6 to 10; 0 turns it off.
    /// Each named impact freezes for its own multiple of this.
    double duration = 0.06;

    Ticks ticks(int tick_rate) const { return to_ticks(duration, tick_rate); }

    friend constexpr bool operator==(const HitStopParams&, const HitStopParams&) = default;
};

HANGTIME_API void describe(ParamTable& table, HitStopParams& params);

/// Turns frames of any length into ticks of one length. It counts in integers, so it never drifts.
///
///     clock.add(elapsed);
///     while (clock.next_tick()) simulate();
///     draw(clock.alpha());
///
/// Time scale, pause and hit stop change when ticks happen, never what happens in them. Each takes
/// effect at once, even between two ticks of one frame.
class HANGTIME_API FixedStep {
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

    /// How far to blend from the previous tick to the latest, from 0 to just under 1. From a hit
    /// stop or a single step until the next tick it stays at its maximum, to show the newest state.
    double alpha() const;
    /// This frame's length, after the cap and snapping. For shake, flash and menus.
    double real_seconds() const;
    /// The game time that this frame's calls of `next_tick` have let pass: scaled, and without
    /// pause or hit stop. For cameras, particles and whatever else should freeze with the game.
    double game_seconds() const;
    /// The total time lost to `max_frame_seconds`.
    double dropped_seconds() const { return dropped_seconds_; }

    int tick_rate() const { return tick_rate_; }
    double tick_seconds() const { return 1.0 / tick_rate_; }
    /// How many times `next_tick` has returned true.
    std::int64_t ticks() const { return ticks_; }

    /// 0.5 is half speed. Clamped from 0 to `max_time_scale`; NaN is ignored.
    void set_time_scale(double scale);
    double time_scale() const { return time_scale_; }
    /// The player's setting, which multiplies the game's own time scale. It is clamped likewise.
    void set_game_speed(double speed);
    double game_speed() const { return game_speed_; }

    /// A pause stops ticks and the hit stop's timer. It does not change the time scale.
    void set_paused(bool paused);
    bool paused() const { return paused_; }
    /// Pauses, and lets one tick through; during a hit stop, one tick of the stop instead.
    void step_once();

    /// Delays ticks for this many ticks of unscaled time. Stops never add up: the later end wins.
    void hit_stop(Ticks duration);
    bool in_hit_stop() const { return stop_ > 0; }
    /// Once any hit stop is over, drops to `scale` of the speed (0 to 1) and recovers linearly over
    /// `seconds` of unscaled time, an hour at most. Ramps never add up: this one replaces
    /// an earlier one only if it delays the game more.
    void slow_motion(double scale, double seconds);

    /// Takes timer jitter out of frames that last about a whole number of display periods. At most
    /// a quarter of a period is ever borrowed, and it is repaid. A rate under 1 turns this off.
    void snap_to_display(double hertz);

private:
    /// Fixed-point time, fine enough that nanoseconds and the usual frame times are exact.
    using Parts = std::int64_t;

    /// A speed that rises linearly to 1. Times are in parts.
    struct Ramp {
        double depth = 0;  ///< 1 minus the current speed.
        double left = 0;   ///< Real time remaining.

        double game_time_in(double real) const;
        double real_time_for(double played) const;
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
    Parts frame_ = 0;      ///< Real time in this frame.
    Parts unspent_ = 0;    ///< Real time that `next_tick` has yet to use.
    Parts game_time_ = 0;  ///< Game time in this frame.
    Parts progress_ = 0;   ///< Game time since the last tick.
    Parts stop_ = 0;       ///< Real time left in the hit stop.
    Parts display_period_ = 0;
    Parts borrowed_ = 0;
    int single_steps_ = 0;
    bool paused_ = false;
    bool show_newest_ = false;
};

/// A value that is set per tick and drawn per frame: a number, a `Vec2`, or any type with a `lerp`.
///
///     crate.push(position);           // once in every tick, moving or not
///     draw(crate.at(clock.alpha()));  // in every frame
template <class T>
class Interpolated {
public:
    constexpr Interpolated() = default;
    constexpr explicit Interpolated(const T& value) : previous_{value}, current_{value} {}

    /// Sets the value at the end of a tick.
    constexpr void push(const T& value) {
        previous_ = current_;
        current_ = value;
    }
    /// Sets the value without interpolation. Call it inside a tick or between two.
    constexpr void teleport(const T& value) { previous_ = current_ = value; }

    T at(double alpha) const {
        using math::lerp;
        return previous_ == current_ ? current_ : lerp(previous_, current_, alpha);
    }
    constexpr const T& previous() const { return previous_; }
    constexpr const T& current() const { return current_; }

    friend std::uint64_t state_hash(const Interpolated& value) {
        return Hasher{}.add(value.previous_, value.current_).value();
    }

private:
    T previous_{};
    T current_{};
};

}  // namespace hangtime
