#pragma once

#include <span>
#include <string_view>
#include <variant>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// `in` starts gently, `out` ends gently. Back and elastic go beyond 0 and 1.
// clang-format off
enum class Ease {
    linear, smoothstep,
    sine_in, sine_out, sine_in_out,
    quad_in, quad_out, quad_in_out,
    cubic_in, cubic_out, cubic_in_out,
    quart_in, quart_out, quart_in_out,
    quint_in, quint_out, quint_in_out,
    expo_in, expo_out, expo_in_out,
    circ_in, circ_out, circ_in_out,
    back_in, back_out, back_in_out,
    elastic_in, elastic_out, elastic_in_out,
    bounce_in, bounce_out, bounce_in_out,
};
// clang-format on

/// The curve of CSS's `cubic-bezier(x1, y1, x2, y2)`; by default, that of its `ease`.
/// The x values are clamped to 0 to 1. The y values may overshoot.
struct CubicBezier {
    double x1 = 0.25;
    double y1 = 0.1;
    double x2 = 0.25;
    double y2 = 1;
};

/// A curve of either kind.
using Easing = std::variant<Ease, CubicBezier>;

/// Exactly 0 for a progress of 0 or less, exactly 1 for 1 or more, and continuous throughout.
HANGTIME_API double ease(Ease curve, double progress);
HANGTIME_API double ease(const CubicBezier& curve, double progress);
HANGTIME_API double ease(const Easing& curve, double progress);

/// Every curve's name, in the order of `Ease`.
HANGTIME_API std::span<const std::string_view> ease_names();
HANGTIME_API std::string_view ease_name(Ease curve);
/// Ignores letter case and separators, and also knows the form "easeOutBack".
/// For an unknown name, the problem gives the nearest.
HANGTIME_API Result<Ease> find_ease(std::string_view name);

}  // namespace hangtime
