#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hangtime/base/flags.hpp>
#include <hangtime/input/buffer.hpp>
#include <hangtime/motion/coyote.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/time/ticks.hpp>
#include <hangtime/world/body.hpp>

namespace hangtime {

/// Names a move. A game's own are numbered in the order in which they were added.
enum class Move : std::uint8_t {
    custom1,
    custom2,
    custom3,
    custom4,
    custom5,
    custom6,
    custom7,
    custom8,
    jump,
    air_jump,
    drop,
};
using Moves = Flags<Move>;

/// All that changes about a character. It is plain: a snapshot is an assignment.
struct Character {
    /// Bytes for the state of a game's own moves, all together.
    static constexpr std::size_t custom_capacity = 64;

    Character() = default;
    explicit Character(Vec2 feet) : body{.position = feet}, previous_position{feet} {}

    Body body;
    Vec2 previous_position;  ///< Where the feet were before the last tick.
    Ticks tick = 0;          ///< Ticks taken, frozen ones included.
    Ticks frozen_ticks = 0;
    std::int8_t facing = 1;  ///< 1 is right and -1 left.
    bool settled = false;    ///< Whether it has found its ground since it was placed.

    Moves active;   ///< The moves under way.
    Moves control;  ///< The one of them, if any, that has the body to itself.
    Moves locked;   ///< The game's to set. A locked move finishes, but does not start.

    InputBuffer presses;
    Coyote coyote;
    Jump jump;
    int air_jumps_used = 0;
    std::array<std::uint8_t, custom_capacity> custom_state{};

    /// Where to draw the feet, `alpha` of the way through the last tick.
    Vec2 position_at(double alpha) const;
    /// Puts it somewhere else, at rest, with no smear on the way.
    void teleport(Vec2 feet);
    /// A hit stop for this character alone. Presses are kept, and platforms still carry it. Of two
    /// freezes the later end wins.
    void freeze(Ticks ticks);
};

/// Of every field; the same on every platform.
std::uint64_t state_hash(const Character& character);

}  // namespace hangtime
