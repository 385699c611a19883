#pragma once

#include <array>
#include <map>
#include <span>

#include <hangtime/things/things.hpp>

#include "view/canvas.hpp"

namespace demo {

/// Where a rope is held.
struct Grip {
    std::size_t rope = 0;
    Vec2 hand{};
};

/// Ropes as chains that bend and sway. In play a rope is a straight line, so this is only a look.
class RopeView {
public:
    /// Follows a tick of `seconds`. Only ropes that were held lately cost anything.
    void step(std::span<const hangtime::Rope> ropes, std::span<const Grip> grips, double seconds);
    void clear() { swaying_.clear(); }
    /// `alpha` of the way through the last tick, which is where `grips` must be too.
    void draw(const Canvas& world, std::span<const hangtime::Rope> ropes,
              std::span<const Grip> grips, double alpha) const;

private:
    static constexpr std::size_t links = 16;
    using Points = std::array<Vec2, links + 1>;

    struct Chain {
        Points now{};
        Points before{};
        double free_seconds = 0;
    };

    /// Straight from the anchor to the hand, and hanging from there.
    static Points at_rest(const hangtime::Rope& rope, Vec2 hand);
    /// Lays the points above the hand in a line, and returns how many those are.
    static std::size_t pull_taut(Points& points, const hangtime::Rope& rope, Vec2 hand);

    std::map<std::size_t, Chain> swaying_;
};

}  // namespace demo
