// Each family is defined by its `in` curve; `out` and `in_out` are mirror images of that.
#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/easing.hpp>

namespace hangtime {
namespace {

/// In the order of `Ease`, as are the three forms within each.
enum class EaseFamily { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
enum class EaseForm { in, out, in_out };

/// The usual 2^(10t - 10) starts at 1/1024 and so jumps. This is shifted to start at 0.
double exponential_rise(double t) {
    constexpr double ln_1024 = 6.931471805599453;
    return (math::exp(ln_1024 * t) - 1) / 1023;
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

/// By custom, back and elastic swing wider when squeezed into one half of an `in_out`.
double ease_in(EaseFamily family, double t, bool halved) {
    switch (family) {
        case EaseFamily::sine: return 1 - math::cos(t * (math::pi / 2));
        case EaseFamily::quad: return t * t;
        case EaseFamily::cubic: return t * t * t;
        case EaseFamily::quart: return (t * t) * (t * t);
        case EaseFamily::quint: return (t * t) * (t * t) * t;
        case EaseFamily::expo: return exponential_rise(t);
        case EaseFamily::circ: return 1 - std::sqrt(1 - t * t);
        case EaseFamily::back: return t * t * (t - (halved ? 1.70158 * 1.525 : 1.70158) * (1 - t));
        case EaseFamily::elastic:
            return exponential_rise(t) *
                   math::cos((1 - t) * (halved ? 2 * math::pi / 0.45 : 2 * math::pi / 0.3));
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
    /// Newton's method, falling back on halving where the curve is too flat for it.
    double solve(double value) const {
        double low = 0;
        double high = 1;
        double s = value;
        for (int round = 0; round < 64; ++round) {
            const double error = at(s) - value;
            if (std::abs(error) <= 1e-15 * value) break;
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

    const auto place = static_cast<unsigned>(curve) - static_cast<unsigned>(Ease::sine_in);
    const auto form = static_cast<EaseForm>(place % 3);
    const bool halved = form == EaseForm::in_out;
    const bool mirrored = halved ? progress > 0.5 : form == EaseForm::out;
    const double t = (mirrored ? 1 - progress : progress) * (halved ? 2 : 1);
    const double rise = ease_in(static_cast<EaseFamily>(place / 3), t, halved) * (halved ? 0.5 : 1);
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

}  // namespace hangtime
