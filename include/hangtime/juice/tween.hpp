#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/juice/easing.hpp>

namespace hangtime {

/// What happened during one `Tween::advance`.
struct TweenEvents {
    std::int64_t loops = 0;  ///< How many loops ended, the last one included.
    bool finished = false;   ///< True only on the call that ends the tween.
};

namespace detail {

struct TweenSegment {
    double seconds = 0;
    Easing easing{};
};

/// A tween's timing, which is the same for every type of value.
struct HANGTIME_API TweenClock {
    struct Position {
        std::size_t segment;
        double fraction;  ///< Eased.
    };

    double delay = 0;
    std::int64_t loop_limit = 1;  ///< 0 for none.
    bool ping_pong = false;

    bool finished = false;
    std::int64_t loops = 0;
    double time = 0;  ///< The delay, and the time into the current loop.

    TweenEvents advance(double seconds, std::span<const TweenSegment> segments);
    Position position(std::span<const TweenSegment> segments) const;
};

}  // namespace detail

/// Animates a value along a curve: a `double`, `float`, `Vec2`, `Color`, or any type with its own
/// `lerp(from, to, fraction)`. It never allocates, and a copy continues from the same moment. Time
/// left over from a delay, a segment or a loop goes into the next. Negative times count as 0.
///
///     auto bob = Tween{0.0, 0.25, 0.6, Ease::sine_in_out}.ping_pong().looped();
///     Tween<Vec2, 2> path = Tween<Vec2>{{0, 0}, {4, 0}, 1}.then({4, 2}, 0.5, Ease::back_out);
///     if (path.advance(seconds).finished) open_door();
///     draw(path.value());
template <class T, std::size_t Segments = 1>
class Tween {
    static_assert(!std::is_integral_v<T>, "tween real numbers: write 1.0 rather than 1");
    static_assert(Segments > 0);

public:
    /// Stays at `T{}`.
    Tween() = default;
    Tween(T from, T to, double seconds, Easing easing = Ease::linear) {
        // Spare segments take no time, so that one variable can hold sequences of any length.
        points_.fill(to);
        points_[0] = from;
        segments_[0] = {seconds, easing};
    }
    /// From a shorter sequence.
    template <std::size_t Fewer, std::enable_if_t<(Fewer < Segments), int> = 0>
    Tween(const Tween<T, Fewer>& other) : clock_{other.clock_} {
        points_.fill(other.points_.back());
        std::copy(other.points_.begin(), other.points_.end(), points_.begin());
        std::copy(other.segments_.begin(), other.segments_.end(), segments_.begin());
    }

    // The next six return a new tween, which plays from its start.

    /// This tween, followed by a segment from its end to `to`.
    [[nodiscard]] Tween<T, Segments + 1> then(T to, double seconds,
                                              Easing easing = Ease::linear) const {
        Tween<T, Segments + 1> longer = *this;
        longer.points_.back() = to;
        longer.segments_.back() = {seconds, easing};
        longer.restart();
        return longer;
    }
    [[nodiscard]] Tween<T, Segments + 1> then_wait(double seconds) const {
        return then(points_.back(), seconds);
    }

    /// This tween, waiting at its start before the first loop.
    [[nodiscard]] Tween delayed(double seconds) const {
        return with(&Clock::delay, (std::max)(0.0, seconds));
    }
    /// This tween, with all its segments played `count` times, and at least once.
    [[nodiscard]] Tween looped(int count) const {
        return with(&Clock::loop_limit, std::int64_t{(std::max)(count, 1)});
    }
    /// This tween, played for ever. If it takes no time, it plays once.
    [[nodiscard]] Tween looped() const { return with(&Clock::loop_limit, std::int64_t{0}); }
    /// This tween, with each loop playing forwards and then backwards.
    [[nodiscard]] Tween ping_pong() const { return with(&Clock::ping_pong, true); }

    TweenEvents advance(double seconds) { return clock_.advance(seconds, segments_); }
    /// Goes back to before the delay.
    void restart() { clock_ = {clock_.delay, clock_.loop_limit, clock_.ping_pong}; }

    /// Exactly the first value at the start and exactly the last at the end.
    T value() const {
        using math::lerp;
        const auto [segment, fraction] = clock_.position(segments_);
        return static_cast<T>(lerp(points_[segment], points_[segment + 1], fraction));
    }
    bool finished() const { return clock_.finished; }
    /// How many loops have ended.
    std::int64_t loops() const { return clock_.loops; }

    friend std::uint64_t state_hash(const Tween& tween) {
        return Hasher{}.add(tween.points_, tween.segments_, tween.clock_).value();
    }

private:
    template <class, std::size_t>
    friend class Tween;
    using Clock = detail::TweenClock;

    template <class Setting>
    Tween with(Setting Clock::*setting, Setting to) const {
        Tween changed = *this;
        changed.clock_.*setting = to;
        changed.restart();
        return changed;
    }

    std::array<T, Segments + 1> points_{};
    std::array<detail::TweenSegment, Segments> segments_{};
    Clock clock_{};
};

}  // namespace hangtime
