#pragma once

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
double lerp(double from, double to, double fraction);

/// In radians. Precision falls off beyond a million.
double sin(double angle);
double cos(double angle);
/// The direction of (x, y), from -pi to pi.
double atan2(double y, double x);
/// Exactly 0 below -700, so that a decay never reaches the denormals.
double exp(double x);
/// The natural logarithm of a positive number; minus infinity otherwise.
double log(double x);
/// For a base of 0 or more. Whole exponents up to 16 are plain products.
double pow(double base, double exponent);

}  // namespace hangtime::math
