#include "view/paper_print.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

using PrintCorners = std::vector<hangtime::paper::Vertex>;

/// The part of a convex polygon where `dot(uv, axis)` is at least `least`.
PrintCorners part_beyond(const PrintCorners& corners, Vec2 axis, double least) {
    PrintCorners kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto& from = corners[i];
        const auto& to = corners[(i + 1) % corners.size()];
        const double from_depth = dot(from.uv, axis) - least;
        const double to_depth = dot(to.uv, axis) - least;
        if (from_depth >= 0) kept.push_back(from);
        if ((from_depth >= 0) == (to_depth >= 0)) continue;
        const double share = from_depth / (from_depth - to_depth);
        kept.push_back({lerp(from.place, to.place, share), lerp(from.uv, to.uv, share)});
    }
    return kept;
}

/// Adds the parts of the triangle where `dot(uv, axis)` is in the first 0.4 of a whole number.
void add_stripes(const hangtime::paper::Triangle& triangle, Vec2 axis,
                 std::vector<std::vector<Vec2>>& stripes) {
    const auto [low, high] = std::minmax(
        {dot(triangle[0].uv, axis), dot(triangle[1].uv, axis), dot(triangle[2].uv, axis)});
    for (auto stripe = static_cast<int>(std::floor(low)); stripe < high; ++stripe) {
        const PrintCorners part = part_beyond(
            part_beyond({triangle.begin(), triangle.end()}, axis, stripe), -axis, -(stripe + 0.4));
        if (part.size() < 3) continue;
        std::vector<Vec2>& places = stripes.emplace_back();
        for (const auto& corner : part) places.push_back(corner.place);
    }
}

}  // namespace

PaperPrint::PaperPrint(std::span<const hangtime::paper::Region> regions, const Box& texture,
                       const Color& color)
    : color_{color} {
    const Vec2 repeats = texture.size();
    for (const hangtime::paper::Region& region : regions) {
        for (const hangtime::paper::Triangle& triangle : triangulate(region, texture)) {
            ground_.push_back({triangle[0].place, triangle[1].place, triangle[2].place});
            add_stripes(triangle, repeats, stripes_);
            add_stripes(triangle, {repeats.x, -repeats.y}, stripes_);
        }
    }
}

void PaperPrint::draw(const Canvas& world, const hangtime::Affine& place, double opacity) const {
    const Canvas canvas = world.moved(place.origin)
                              .turned(hangtime::math::degrees(std::atan2(place.x.y, place.x.x)))
                              .seamless();
    for (const auto& triangle : ground_) canvas.polygon(triangle, color_.with_alpha(opacity));
    for (const auto& stripe : stripes_)
        canvas.polygon(stripe, palette::paper.with_alpha(0.22 * opacity));
}

}  // namespace demo
