#pragma once

// Gravity flipped for one character. While `Body::flipped` is set, it does all that its mirror
// image would do in the mirrored level, and up on the stick is toward its head.

#include <optional>
#include <vector>

#include <hangtime/character/step.hpp>
#include <hangtime/world/box_index.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime {

/// Turns its gravity over, between ticks, and returns the `flip` event. Its box stays where it is.
/// It leaves the ground and whatever it holds, and its jump ends; a dash or a knockback goes on.
HANGTIME_API EventRecord flip_gravity(Character& hero, const Rules& rules);

/// The character as its moves see it: itself, or its mirror image if it is flipped. So a positive
/// `velocity.y` is always a rise, which is what an animation needs.
HANGTIME_API Character upright(const Character& hero);

/// Places in which down is up, for a body whose middle is in one. It never changes.
class HANGTIME_API FlipZones {
public:
    FlipZones() = default;
    explicit FlipZones(std::vector<Shape> shapes);

    bool empty() const { return shapes_.empty(); }
    bool contains(Vec2 point) const;

    /// After `step`: flips a character that has come in, or rights one that has left. One that fell
    /// over the edge gets the speed that it would have, had it turned exactly there.
    std::optional<EventRecord> update(Character& hero, const Rules& rules) const;

private:
    double depth_past_edge(const Body& body, double limit) const;

    std::vector<Shape> shapes_;
    BoxIndex index_;
};

}  // namespace hangtime
