#pragma once

#include <type_traits>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

class ParamTable;

struct SpringParams {
    double frequency = 3;  ///< Hertz, undamped.
    double damping = 0.5;  ///< The damping ratio: below 1 it overshoots, and 1 is critical.
};

HANGTIME_API void describe(ParamTable& table, SpringParams& params);

/// A number or a `Vec2` with momentum, pulled toward a target. The motion is solved in closed form,
/// so it is the same however the time is split into frames, and it comes to rest exactly.
///
///     Spring<Vec2> hat{head};
///     if (landed) hat.velocity.y -= 4;
///     hat.advance(head, seconds, {.frequency = 4, .damping = 0.3});
template <class T>
struct Spring {
    static_assert(std::is_same_v<T, double> || std::is_same_v<T, Vec2>);

    T value{};
    T velocity{};  ///< Per second.

    void advance(T target, double seconds, const SpringParams& params = {});
    /// Eases in and out, as a critically damped spring that trails a steadily moving target by
    /// `smooth_time` seconds. From rest it never overshoots. A `smooth_time` of 0 arrives at once.
    void smooth_damp(T target, double smooth_time, double seconds);
};

extern template struct HANGTIME_API Spring<double>;
extern template struct HANGTIME_API Spring<Vec2>;

}  // namespace hangtime
