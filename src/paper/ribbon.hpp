#pragma once

#include <span>

#include "paper/clipping.hpp"

namespace hangtime::paper {

/// The stroke, widened, as counter-clockwise outlines that may overlap. Stretches that cannot
/// reach `near` are left out.
std::vector<Ring> ribbon_along(std::span<const Vec2> stroke, double width, const Box& near);

}  // namespace hangtime::paper
