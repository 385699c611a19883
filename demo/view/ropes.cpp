#include "view/ropes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace demo {
namespace {

constexpr double rope_gravity = 45;  // tiles/s²
constexpr double rope_drag = 1.6;    // 1/s
/// By then a rope that was let go hangs still.
constexpr double sway_seconds = 8;

void draw_rope(const Canvas& world, std::span<const Vec2> points) {
    const Color hemp = lerp(palette::straw, palette::wood, 0.15);
    const Color dark = lerp(palette::wood, palette::ink, 0.5);
    for (const double rim : {0.03, 0.0}) {
        for (std::size_t link = 1; link < points.size(); ++link) {
            world.line(points[link - 1], points[link], 0.1 + 2 * rim, rim > 0 ? dark : hemp);
            world.disc(points[link], 0.05 + rim, rim > 0 ? dark : hemp);
        }
    }
    for (std::size_t link = 1; link < points.size(); ++link) {
        const Vec2 along = normalized(points[link] - points[link - 1]) * 0.045;
        const Vec2 twist = along + Vec2{-along.y, along.x};
        const Vec2 middle = (points[link] + points[link - 1]) / 2;
        world.line(middle - twist, middle + twist, 0.04, palette::wood);
    }
    world.disc(points.back(), 0.14, dark);
    world.disc(points.back(), 0.11, hemp);
    world.disc(points.front(), 0.22, palette::ink);
    world.disc(points.front(), 0.17, palette::steel);
    world.disc(points.front(), 0.07, palette::gold);
}

/// The rope is straight down to there.
Vec2 lowest_hold(const hangtime::Rope& rope, std::size_t index, std::span<const Grip> grips) {
    Vec2 hold = rope.anchor;
    for (const Grip& grip : grips) {
        if (grip.rope == index && length(grip.hand - rope.anchor) > length(hold - rope.anchor))
            hold = grip.hand;
    }
    return hold;
}

}  // namespace

std::size_t RopeView::pull_taut(Points& points, const hangtime::Rope& rope, Vec2 hand) {
    const double share = std::min(length(hand - rope.anchor) / rope.length, 1.0);
    const auto held = static_cast<std::size_t>(std::lround(share * links));
    points[0] = rope.anchor;
    for (std::size_t point = 1; point <= held; ++point)
        points[point] =
            lerp(rope.anchor, hand, static_cast<double>(point) / static_cast<double>(held));
    return held + 1;
}

RopeView::Points RopeView::at_rest(const hangtime::Rope& rope, Vec2 hand) {
    Points points{};
    for (std::size_t point = pull_taut(points, rope, hand); point <= links; ++point)
        points[point] = points[point - 1] - Vec2{0, rope.length / links};
    return points;
}

void RopeView::step(std::span<const hangtime::Rope> ropes, std::span<const Grip> grips,
                    double seconds) {
    std::erase_if(swaying_, [&](const auto& entry) {
        return entry.first >= ropes.size() || entry.second.free_seconds > sway_seconds;
    });
    for (const Grip& grip : grips) {
        const Points start = at_rest(ropes[grip.rope], grip.hand);
        swaying_.try_emplace(grip.rope, Chain{start, start}).first->second.free_seconds = 0;
    }
    const double kept = std::exp(-rope_drag * seconds);
    for (auto& [index, chain] : swaying_) {
        const hangtime::Rope& rope = ropes[index];
        Points& points = chain.now;
        const Points earlier = std::exchange(chain.before, points);
        chain.free_seconds += seconds;
        for (std::size_t point = 1; point <= links; ++point) {
            points[point] +=
                (points[point] - earlier[point]) * kept - Vec2{0, rope_gravity * seconds * seconds};
        }
        const std::size_t fixed = pull_taut(points, rope, lowest_hold(rope, index, grips));
        constexpr int passes = 40;
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t point = fixed; point <= links; ++point) {
                const Vec2 link = points[point] - points[point - 1];
                const Vec2 excess = link - normalized(link) * (rope.length / links);
                const double upper_share = point == fixed ? 0 : 0.5;
                points[point - 1] += excess * upper_share;
                points[point] -= excess * (1 - upper_share);
            }
        }
    }
}

void RopeView::draw(const Canvas& world, std::span<const hangtime::Rope> ropes,
                    std::span<const Grip> grips, double alpha) const {
    const Box view = world.visible().grown(1);
    for (std::size_t index = 0; index < ropes.size(); ++index) {
        const hangtime::Rope& rope = ropes[index];
        if (!view.touches(Box{rope.anchor, rope.anchor}.grown(rope.length))) continue;
        const Vec2 hand = lowest_hold(rope, index, grips);
        Points points = at_rest(rope, hand);
        if (const auto found = swaying_.find(index); found != swaying_.end()) {
            for (std::size_t point = 0; point <= links; ++point)
                points[point] = lerp(found->second.before[point], found->second.now[point], alpha);
            pull_taut(points, rope, hand);
        }
        draw_rope(world, points);
    }
}

}  // namespace demo
