#pragma once

#include <cstdint>

#include <hangtime/base/geometry.hpp>

/// Functions that give the same bits on every platform, which the standard library's do not.
/// They agree with the true values to about 1e-15.
namespace hangtime::math {

inline constexpr double pi = 3.141592653589793;

constexpr double radians(double degrees) {
    return degrees * (pi / 180);
}
constexpr double degrees(double radians) {
    return radians * (180 / pi);
}

/// Exactly `from` at 0 and exactly `to` at 1. The fraction is not clamped.
HANGTIME_API double lerp(double from, double to, double fraction);

/// In radians. Precision falls off beyond a million.
HANGTIME_API double sin(double angle);
HANGTIME_API double cos(double angle);
/// The direction of (x, y), from -pi to pi.
HANGTIME_API double atan2(double y, double x);
/// Exactly 0 below -700, so that a decay never reaches the denormals.
HANGTIME_API double exp(double x);
/// The natural logarithm of a positive number; minus infinity otherwise.
HANGTIME_API double log(double x);
/// For a base of 0 or more. Whole exponents up to 16 are plain products.
HANGTIME_API double pow(double base, double exponent);

}  // namespace hangtime::math

namespace hangtime {

/// Smooth gradient noise from -1 to 1, with the same bits on every platform. It swings about once
/// per unit and is 0 at whole numbers. Different seeds give unrelated curves. A coordinate that is
/// not finite, or is beyond 1e15, gives 0.
HANGTIME_API double noise(double x, std::uint32_t seed = 0);
/// The same over a plane.
HANGTIME_API double noise(Vec2 point, std::uint32_t seed = 0);

/// Seeded random numbers (SplitMix64) with the same bits on every platform. Not for secrets.
///
///     Random dice{42};
///     const int roll = dice.integer(1, 6);
struct HANGTIME_API Random {
    std::uint64_t state = 0;  ///< Any value is a good seed. A copy repeats the sequence.

    /// 64 random bits.
    std::uint64_t next();
    /// From `min` to `max`, both included, each equally likely. `min` must not exceed `max`.
    int integer(int min, int max);
    /// From 0 up to but not including 1.
    double real();
    /// Between `min` and `max`.
    double real(double min, double max);
    /// Never true at a probability of 0, always at 1.
    bool chance(double probability);

    friend constexpr bool operator==(Random, Random) = default;
};

}  // namespace hangtime
