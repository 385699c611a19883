#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/library.hpp>

namespace hangtime {

/// Red, green, blue and opacity, each from 0 to 1. The opacity is not multiplied in.
struct Color {
    double r = 0;
    double g = 0;
    double b = 0;
    double a = 1;

    /// `Color::from_hex(0xff8800)` is orange.
    static constexpr Color from_hex(std::uint32_t rgb, double alpha = 1) {
        return {(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, alpha};
    }
    constexpr Color with_alpha(double alpha) const { return {r, g, b, alpha}; }

    friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// Mixes each channel as it is stored. Exact at both ends; the fraction is not clamped.
HANGTIME_API Color lerp(const Color& from, const Color& to, double fraction);

/// Red, green, blue and opacity from 0 to 255, clamped and rounded to nearest.
HANGTIME_API std::array<std::uint8_t, 4> to_bytes(const Color& color);

}  // namespace hangtime
