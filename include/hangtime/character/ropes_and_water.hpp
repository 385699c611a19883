#pragma once

// Ropes and water. They are no part of a `World`: the game tells a character of them before its
// step, and what it was told holds until it is told again or teleported.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/character/step.hpp>
#include <hangtime/world/box_index.hpp>

namespace hangtime {

/// Names the rope that the character may take hold of, or none. It does nothing while one is held.
HANGTIME_API void offer_rope(Character& hero, const std::optional<Rope>& rope,
                             std::uint32_t id = 0);

/// Makes it hold a rope from where it is, at any angle. It must have been settled. A rope that is
/// too short to reach its hands is let go in the next tick.
HANGTIME_API void hold_rope(Character& hero, const Rope& rope, std::uint32_t id = 0);

/// Makes it let go, if it holds a rope.
HANGTIME_API void release_rope(Character& hero);

/// What a renderer needs: the rope runs from `anchor` to `hands`, and `tail` tiles hang on beyond.
struct HeldRope {
    std::uint32_t id = 0;
    Vec2 anchor{};
    Vec2 hands{};
    double tail = 0;
};

/// `alpha` is as in `Character::position_at`.
HANGTIME_API std::optional<HeldRope> held_rope(const Character& hero, double alpha = 1);

/// Gives the heights, in tiles, between which there is water at the character's x, or none. Give
/// them from a tick before it gets there, and it meets the surface at the exact instant.
HANGTIME_API void set_water(Character& hero, const std::optional<Range>& heights);

/// Fixed ropes and pools, at a cost that follows what is near. Pools that adjoin or overlap act as
/// one, and a rope's id is its index.
class HANGTIME_API RopesAndWater {
public:
    RopesAndWater() = default;
    RopesAndWater(std::span<const Rope> ropes, std::span<const Box> pools);

    bool empty() const { return ropes_.empty() && pools_.empty(); }

    /// Before `step`: calls `offer_rope` and `set_water` with the nearest of each. Never allocates.
    void update(Character& hero, const Rules& rules) const;

private:
    void offer_nearest_rope(Character& hero, const Rules& rules) const;
    std::optional<Range> water_near(const Character& hero, const Rules& rules) const;

    std::vector<Rope> ropes_;
    std::vector<Box> pools_;
    BoxIndex rope_index_;
    BoxIndex pool_index_;
};

}  // namespace hangtime
