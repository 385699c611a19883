#pragma once

// Finding the things that a moving box touches.

#include <algorithm>
#include <optional>
#include <vector>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

/// Tiles within which a body touches a thing, and by which it may overlap one and not be inside.
inline constexpr double touch_margin = 1e-6;

/// The fraction of `path` after which a box that moves along it first overlaps the target.
inline std::optional<double> first_overlap(const Box& box, Vec2 path, const Box& target) {
    double enters = 0;
    double leaves = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double least = target.min.*axis - box.max.*axis;
        const double most = target.max.*axis - box.min.*axis;
        if (path.*axis == 0) {
            if (least >= 0 || most <= 0) return std::nullopt;
            continue;
        }
        enters = std::max(enters, std::min(least / path.*axis, most / path.*axis));
        leaves = std::min(leaves, std::max(least / path.*axis, most / path.*axis));
    }
    return enters < leaves ? std::optional{enters} : std::nullopt;
}

/// For a `BoxIndex`.
template <class Thing>
std::vector<Box> bounds_of(const std::vector<Thing>& things) {
    std::vector<Box> boxes;
    boxes.reserve(things.size());
    for (const Thing& thing : things) boxes.push_back(thing.bounds);
    return boxes;
}

}  // namespace hangtime
