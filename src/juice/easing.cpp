// Easing curves, their names, and the timing of tweens.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/juice/easing.hpp>
#include <hangtime/juice/tween.hpp>

#include "base/series.hpp"
#include "juice/tolerances.hpp"

namespace hangtime {
namespace {

/// In the order of `Ease`, as are the three forms of each. A family is defined by its `in` curve;
/// `out` and `in_out` are mirror images of that.
enum class EaseFamily { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
enum class EaseForm { in, out, in_out };

// A curve's arguments lie in a small range, so it can sum its own series in half the time that
// `math::exp` and `math::cos` take.

/// Estrin's scheme, in which few steps wait for one another.
inline double twelve_terms(const std::array<double, 12>& terms, double x) {
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const auto four_from = [&](std::size_t i) {
        return (terms[i] + terms[i + 1] * x) + (terms[i + 2] + terms[i + 3] * x) * x2;
    };
    return (four_from(0) + four_from(4) * x4) + four_from(8) * (x4 * x4);
}

/// For `x` from 0 to 10.
inline int nearest_whole(double x) {
    return static_cast<int>(2 * x + 1) / 2;
}

/// The usual 2^(10t - 10) starts at 1/1024 and so jumps. This is shifted to start at 0.
inline double exponential_rise(double t) {
    static constexpr auto terms = math::inverse_factorials<12>(0, 1);
    const int doublings = nearest_whole(10 * t);
    const double rest = twelve_terms(terms, (10 * t - doublings) * std::numbers::ln2);
    return (rest * (1 << doublings) - 1) * (1.0 / 1023);
}

/// The cosine of up to 10 turns.
inline double cosine_of_turns(double turns) {
    static constexpr auto sine_terms = math::inverse_factorials<12>(1, 2);
    const double x = (0.25 - std::abs(turns - nearest_whole(turns))) * (2 * math::pi);
    return x * twelve_terms(sine_terms, -x * x);
}

/// Four parabolas, each half as wide as the one before, on a scale of 2.75 to the whole.
double bounce_height(double t) {
    const double x = 2.75 * (1 - t);
    const auto arc = [x](double middle, double half_width) {
        return half_width * half_width - (x - middle) * (x - middle);
    };
    if (x < 1) return arc(0, 1);
    if (x < 2) return arc(1.5, 0.5);
    return x < 2.5 ? arc(2.25, 0.25) : arc(2.625, 0.125);
}

/// By convention, back and elastic swing wider in each half of an `in_out`, which is `halved`.
double ease_in(EaseFamily family, double t, bool halved) {
    constexpr double overshoot = 1.70158;  // Takes `back` 10% past its end.
    constexpr double halved_overshoot = overshoot * 1.525;
    constexpr double period = 0.3;  // Of `elastic`, as a fraction of the curve.
    constexpr double halved_period = 0.45;
    switch (family) {
        case EaseFamily::sine: return 1 - math::cos(t * (math::pi / 2));
        case EaseFamily::quad: return t * t;
        case EaseFamily::cubic: return t * t * t;
        case EaseFamily::quart: return (t * t) * (t * t);
        case EaseFamily::quint: return (t * t) * (t * t) * t;
        case EaseFamily::expo: return exponential_rise(t);
        case EaseFamily::circ: return 1 - std::sqrt(1 - t * t);
        case EaseFamily::back:
            return t * t * (t - (halved ? halved_overshoot : overshoot) * (1 - t));
        case EaseFamily::elastic:
            return exponential_rise(t) *
                   cosine_of_turns((1 - t) * (halved ? 1 / halved_period : 1 / period));
        case EaseFamily::bounce: return bounce_height(t);
    }
    return t;
}

/// One coordinate of a Bezier curve from 0 to 1, by its two control values.
struct BezierAxis {
    double first;
    double second;

    double at(double s) const {
        return 3 * s * (1 - s) * (first * (1 - s) + second * s) + s * s * s;
    }
    double slope(double s) const {
        const double r = 1 - s;
        return 3 * (first * r * r + 2 * (second - first) * r * s + (1 - second) * s * s);
    }
    /// Newton's method, with bisection where the curve is too flat for it.
    double solve(double value) const {
        constexpr int max_iterations = 64;
        constexpr double relative_tolerance = 1e-15;
        double low = 0;
        double high = 1;
        double s = value;
        for (int iteration = 0; iteration < max_iterations; ++iteration) {
            const double error = at(s) - value;
            if (std::abs(error) <= relative_tolerance * value) break;
            (error < 0 ? low : high) = s;
            const double steepness = slope(s);
            const double next = steepness > 0 ? s - error / steepness : low;
            s = next > low && next < high ? next : (low + high) / 2;
        }
        return s;
    }
};

}  // namespace

double ease(Ease curve, double progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (curve == Ease::linear) return progress;
    if (curve == Ease::smoothstep) return progress * progress * (3 - 2 * progress);

    const auto index = static_cast<unsigned>(curve) - static_cast<unsigned>(Ease::sine_in);
    const auto form = static_cast<EaseForm>(index % 3);
    const bool halved = form == EaseForm::in_out;
    const bool mirrored = halved ? progress > 0.5 : form == EaseForm::out;
    const double t = (mirrored ? 1 - progress : progress) * (halved ? 2 : 1);
    const double rise = ease_in(static_cast<EaseFamily>(index / 3), t, halved) * (halved ? 0.5 : 1);
    return mirrored ? 1 - rise : rise;
}

double ease(const CubicBezier& curve, double progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    const BezierAxis x{std::clamp(curve.x1, 0.0, 1.0), std::clamp(curve.x2, 0.0, 1.0)};
    return BezierAxis{curve.y1, curve.y2}.at(x.solve(progress));
}

double ease(const Easing& curve, double progress) {
    if (const Ease* named = std::get_if<Ease>(&curve)) return ease(*named, progress);
    return ease(*std::get_if<CubicBezier>(&curve), progress);
}

// Names

namespace {

// clang-format off
constexpr std::array<std::string_view, static_cast<std::size_t>(Ease::bounce_in_out) + 1> curve_names{
    "linear", "smoothstep",
    "sine_in", "sine_out", "sine_in_out",
    "quad_in", "quad_out", "quad_in_out",
    "cubic_in", "cubic_out", "cubic_in_out",
    "quart_in", "quart_out", "quart_in_out",
    "quint_in", "quint_out", "quint_in_out",
    "expo_in", "expo_out", "expo_in_out",
    "circ_in", "circ_out", "circ_in_out",
    "back_in", "back_out", "back_in_out",
    "elastic_in", "elastic_out", "elastic_in_out",
    "bounce_in", "bounce_out", "bounce_in_out",
};
// clang-format on

/// Both "back_out" and "easeOutBack" become "backout".
std::string normalized_curve_name(std::string_view name) {
    std::string key = lower_case(name);
    std::erase_if(key, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.'; });
    if (key.starts_with("ease")) key.erase(0, 4);
    for (const std::string_view form : {"inout", "in", "out"}) {
        if (key.starts_with(form)) return key.substr(form.size()).append(form);
    }
    return key;
}

}  // namespace

std::span<const std::string_view> ease_names() {
    return curve_names;
}

std::string_view ease_name(Ease curve) {
    HANGTIME_ASSERT(static_cast<std::size_t>(curve) < curve_names.size());
    return curve_names[static_cast<std::size_t>(curve)];
}

Result<Ease> find_ease(std::string_view name) {
    constexpr std::size_t max_name_bytes = 64;
    const std::string typed{name.substr(0, max_name_bytes)};
    const std::string wanted = normalized_curve_name(typed);
    std::array<int, curve_names.size()> distances{};
    std::transform(curve_names.begin(), curve_names.end(), distances.begin(),
                   [&](std::string_view known) {
                       return detail::edit_distance(wanted, normalized_curve_name(known));
                   });
    const auto* least = std::min_element(distances.data(), distances.data() + distances.size());
    const auto nearest = static_cast<Ease>(least - distances.data());
    if (*least == 0) return nearest;
    return Problem{.message = "unknown easing curve \"" + typed + "\"; the nearest is " +
                              std::string{ease_name(nearest)}};
}

// Tweens

namespace {

using detail::TweenSegment;

/// An endless tween's loop count saturates here, so that no frame time overflows it.
constexpr std::int64_t max_loops = std::int64_t{1} << 53;

double one_way_seconds(std::span<const TweenSegment> segments) {
    double sum = 0;
    for (const TweenSegment& segment : segments) sum += sanitized_seconds(segment.seconds);
    return sum;
}

}  // namespace

TweenEvents detail::TweenClock::advance(double seconds, std::span<const TweenSegment> segments) {
    if (finished) return {};
    time += sanitized_seconds(seconds);
    const double period = one_way_seconds(segments) * (ping_pong ? 2 : 1);
    const double played = time - delay + time_tolerance;
    if (played < period) return {};

    const std::int64_t before = loops;
    if (period <= time_tolerance) {
        loops = std::max<std::int64_t>(loop_limit, 1);
        finished = true;
    } else {
        const double leftover = std::fmod(played, period);  // exact on every platform
        const double ended = std::min<double>(std::round((played - leftover) / period), max_loops);
        loops = std::min(loops + static_cast<std::int64_t>(ended),
                         loop_limit > 0 ? loop_limit : max_loops);
        finished = loops == loop_limit;
        time = delay + (leftover - time_tolerance);
    }
    return {loops - before, finished};
}

detail::TweenClock::Position detail::TweenClock::position(
    std::span<const TweenSegment> segments) const {
    const Position start{0, 0};
    const Position end{segments.size() - 1, 1};
    if (finished) return ping_pong ? start : end;

    double along = time - delay;
    if (along < -time_tolerance) return start;
    if (ping_pong) along = std::min(along, 2 * one_way_seconds(segments) - along);
    for (std::size_t segment = 0; segment < segments.size(); ++segment) {
        const double seconds = sanitized_seconds(segments[segment].seconds);
        if (seconds > 0 && along + time_tolerance < seconds) {
            return {segment,
                    along > time_tolerance ? ease(segments[segment].easing, along / seconds) : 0};
        }
        along -= seconds;
    }
    return end;
}

}  // namespace hangtime
