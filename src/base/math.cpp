// Each function folds its argument into a small range and sums a Taylor series there. Besides
// arithmetic they use floor and frexp, which are exact everywhere.
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>

#include "base/series.hpp"

namespace hangtime::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// Split in two, so that a whole multiple of the first part has no rounding error.
constexpr double half_pi_high = 1.57079632673412561417;
constexpr double half_pi_low = 6.07710050650619224932e-11;
constexpr double ln2_high = 6.93147180369123816490e-01;
constexpr double ln2_low = 1.90821492927058770002e-10;

/// Horner's rule, unrolled.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    return [&]<std::size_t... Step>(std::index_sequence<Step...>) {
        double sum = terms[Count - 1];
        ((sum = sum * x + terms[Count - 2 - Step]), ...);
        return sum;
    }
    (std::make_index_sequence<Count - 1>{});
}

/// For `x` within 2^62 of 0. `std::floor` is a library call on plain x86-64.
std::int64_t floor_to_integer(double x) {
    const auto whole = static_cast<std::int64_t>(x);
    return whole - (static_cast<double>(whole) > x ? 1 : 0);
}

/// For an exponent from -1022 to 1023.
double power_of_two(std::int64_t exponent) {
    return __builtin_bit_cast(double, static_cast<std::uint64_t>(exponent + 1023) << 52);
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
    static constexpr std::array sine_and_cosine{inverse_factorials<9>(1, 2),
                                                inverse_factorials<9>(0, 2)};
    if (!(std::abs(angle) < 1e15)) return 0;
    const std::int64_t whole_turns = floor_to_integer(angle * (2 / pi) + 0.5);
    const auto turns = static_cast<double>(whole_turns);
    const double x = (angle - turns * half_pi_high) - turns * half_pi_low;
    // Look-ups, since a branch on the quadrant is often mispredicted.
    const auto quadrant = static_cast<std::size_t>((whole_turns + extra_turns) & 3);
    const std::array factors{x, 1.0, -x, -1.0};
    return factors[quadrant] * polynomial(sine_and_cosine[quadrant & 1], -x * x);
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
    const std::int64_t exponent = floor_to_integer(x / (ln2_high + ln2_low) + 0.5);
    const auto doublings = static_cast<double>(exponent);
    const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    return polynomial(terms, rest) * power_of_two(exponent);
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

namespace hangtime {

// Each lattice point has a random slope, and neighbours' ramps are blended. With slopes of at most
// 1, the blend along one axis is at most 1/2, which it reaches midway.

namespace {

struct LatticePlace {
    std::uint32_t cell;
    double offset;  ///< From 0 to 1 across the cell.
};

bool on_lattice(double x) {
    return std::abs(x) < 1e15;
}

LatticePlace lattice_place(double x) {
    auto cell = static_cast<std::int64_t>(x);  // std::floor is a library call on plain x86-64
    if (static_cast<double>(cell) > x) --cell;
    return {static_cast<std::uint32_t>(cell), x - static_cast<double>(cell)};
}

std::uint64_t lattice_bits(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
    const std::uint64_t bits = x * 0x9e3779b97f4a7c15ULL + y * 0xc2b2ae3d27d4eb4fULL +
                               (seed + 1ULL) * 0xd6e8feb86659fd93ULL;
    return (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9ULL;
}

/// From the low 16 bits, a slope from -1 to 1.
double lattice_slope(std::uint64_t bits) {
    return static_cast<double>(static_cast<int>(bits & 0xffff) - 0x8000) * 0x1p-15;
}

/// Quintic, so that speed and acceleration are continuous from cell to cell.
double lattice_blend(double from, double to, double t) {
    return from + (to - from) * (t * t * t * (t * (t * 6 - 15) + 10));
}

}  // namespace

double noise(double x, std::uint32_t seed) {
    if (!on_lattice(x)) return 0;
    const LatticePlace at = lattice_place(x);
    const auto ramp = [&](std::uint32_t step) {
        // No slope is below 1/2: a flat stretch would feel like a pause in a shake.
        const double slope = lattice_slope(lattice_bits(at.cell + step, 0, seed) >> 48);
        return (slope + std::copysign(1.0, slope)) * (at.offset - step);
    };
    return lattice_blend(ramp(0), ramp(1), at.offset);
}

double noise(Vec2 point, std::uint32_t seed) {
    if (!on_lattice(point.x) || !on_lattice(point.y)) return 0;
    const LatticePlace x = lattice_place(point.x);
    const LatticePlace y = lattice_place(point.y);
    const auto ramp = [&](std::uint32_t right, std::uint32_t up) {
        const std::uint64_t bits = lattice_bits(x.cell + right, y.cell + up, seed);
        return lattice_slope(bits >> 48) * (x.offset - right) +
               lattice_slope(bits >> 32) * (y.offset - up);
    };
    return lattice_blend(lattice_blend(ramp(0, 0), ramp(1, 0), x.offset),
                         lattice_blend(ramp(0, 1), ramp(1, 1), x.offset), y.offset);
}

std::uint64_t Random::next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

int Random::integer(int min, int max) {
    HANGTIME_ASSERT(min <= max);
    const auto count = static_cast<std::uint64_t>(std::int64_t{max} - min + 1);
    // Without the lowest few draws, the rest divide evenly among the results.
    const std::uint64_t surplus = (0 - count) % count;
    std::uint64_t bits = next();
    while (bits < surplus) bits = next();
    return static_cast<int>(min + static_cast<std::int64_t>(bits % count));
}

double Random::real() {
    return static_cast<double>(next() >> 11) * 0x1p-53;
}

double Random::real(double min, double max) {
    return math::lerp(min, max, real());
}

bool Random::chance(double probability) {
    return real() < probability;
}

}  // namespace hangtime
