#pragma once

#include <optional>

#include <hangtime/base/geometry.hpp>

namespace hangtime::props {

Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point);

/// The share of `motion` after which a circle at the origin first touches the point, or the
/// segment. It must start clear of it.
std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 point);
std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 a, Vec2 b);

}  // namespace hangtime::props
