// Each function folds its argument into a small range and sums a Taylor series there. Besides
// arithmetic they use floor, frexp and ldexp, which are exact everywhere.
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include <hangtime/base/math.hpp>

namespace hangtime::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// Split in two, so that a whole multiple of the first part has no rounding error.
constexpr double half_pi_high = 1.57079632673412561417;
constexpr double half_pi_low = 6.07710050650619224932e-11;
constexpr double ln2_high = 6.93147180369123816490e-01;
constexpr double ln2_low = 1.90821492927058770002e-10;

/// 1/first!, 1/(first + stride)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 0;
    for (double& term : terms) {
        while (reached < first) factorial *= ++reached;
        term = 1 / factorial;
        first += stride;
    }
    return terms;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    double sum = 0;
    for (std::size_t i = Count; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

/// 1 + x/3 + x²/5 + ..., the heart of both the arctangent and the logarithm.
double odd_reciprocal_series(double x) {
    static constexpr auto terms = [] {
        std::array<double, 13> all{};
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = 1 / static_cast<double>(2 * i + 1);
        return all;
    }();
    return polynomial(terms, x);
}

double sine_after_quarter_turns(double angle, int extra_turns) {
    static constexpr auto sine_terms = inverse_factorials<9>(1, 2);
    static constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
    if (!(std::abs(angle) < 1e15)) return 0;
    const double turns = std::floor(angle * (2 / pi) + 0.5);
    const double x = (angle - turns * half_pi_high) - turns * half_pi_low;
    const long long quadrant = static_cast<long long>(turns) + extra_turns;
    const double value =
        quadrant & 1 ? polynomial(cosine_terms, -x * x) : x * polynomial(sine_terms, -x * x);
    return quadrant & 2 ? -value : value;
}

/// For `x` from 0 to 1.
double arctangent(double x) {
    for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * odd_reciprocal_series(-x * x);
}

}  // namespace

double lerp(double from, double to, double fraction) {
    // Measuring from the nearer end makes both ends exact, and keeps equal ends constant.
    const double gap = to - from;
    return fraction < 0.5 ? from + gap * fraction : to - gap * (1 - fraction);
}

double sin(double angle) {
    return sine_after_quarter_turns(angle, 0);
}

double cos(double angle) {
    return sine_after_quarter_turns(angle, 1);
}

double atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const double across = std::abs(x);
    const double up = std::abs(y);
    const double acute = up <= across ? arctangent(up / across) : pi / 2 - arctangent(across / up);
    const double angle = x < 0 ? pi - acute : acute;
    return y < 0 ? -angle : angle;
}

double exp(double x) {
    static constexpr auto terms = inverse_factorials<14>(0, 1);
    if (!(x > -700)) return 0;
    if (x > 709) return infinity;
    const double doublings = std::floor(x / (ln2_high + ln2_low) + 0.5);
    const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    return std::ldexp(polynomial(terms, rest), static_cast<int>(doublings));
}

double log(double x) {
    if (!(x > 0)) return -infinity;
    if (x == infinity) return x;
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        --doublings;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    return doublings * ln2_high + (doublings * ln2_low + 2 * z * odd_reciprocal_series(z * z));
}

double pow(double base, double exponent) {
    if (exponent < 0 || exponent > 16 || exponent != std::floor(exponent)) {
        return exp(exponent * log(base));
    }
    double product = 1;
    for (int i = 0; i < static_cast<int>(exponent); ++i) product *= base;
    return product;
}

}  // namespace hangtime::math
