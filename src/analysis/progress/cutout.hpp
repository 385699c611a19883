#pragma once

// One room of a stock world as a lone level, with a margin of what lies around it. A survey plays
// nothing else, so a hash of the cutout says whether a stored survey still holds.

#include <optional>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/progress/stored.hpp"

namespace hangtime::detail::progress {

/// Places count from its own bottom left, which is `margin` below and left of the room's.
struct Cutout {
    /// Tiles. Most jumps across an edge land within it.
    static constexpr int margin = 6;
    static constexpr Vec2 corner{margin, margin};

    /// Fails if the room is too large to take a margin.
    static Result<Cutout> of(const Adventure& game, const WorldLayout& world, std::size_t room);

    /// A portal to another room puts the hero here, far above the rest.
    Vec2 lobby(std::size_t portal) const;

    Adventure adventure;
    AnyGame game;
    WorldLayout layout;
    Box room{};
    Box area{};                 ///< The room and its margin.
    std::vector<Box> others{};  ///< The rooms near it.
    /// Around the doors, keys and the like that it leaves out of its margin, so that the room need
    /// not be surveyed for each state of those. Play there is the neighbour's business.
    std::vector<Box> left_out{};
    /// Of all that is above, and the rules.
    Digest::Value digest{};

    std::vector<FlagId> flags{};  ///< Those that its things set or obey, in order.
    Moves moves{};                ///< Those that start locked, and can matter here.

    // What its lists stand for in the world.
    std::vector<std::size_t> other_rooms{};  ///< For `others`.
    std::vector<std::size_t> pickups{};      ///< As `WorldLayout::pickup` counts them.
    std::vector<WorldLayout::Passage> portals{};
};

}  // namespace hangtime::detail::progress
