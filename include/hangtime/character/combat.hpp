#pragma once

#include <cstdint>
#include <optional>

#include <hangtime/character/character.hpp>
#include <hangtime/character/step.hpp>

/// What game code calls between ticks when things meet. Health and damage are the game's own.
namespace hangtime {

/// Where the strike hits, during its active ticks.
HANGTIME_API std::optional<Box> hit_box(const Character& hero, const Rules& rules);

/// True once per strike for each target that the hit box overlaps. A hit from above is a pogo.
HANGTIME_API bool hit_target(Character& hero, const Rules& rules, std::uint32_t target,
                             const Box& hurt_box);
/// The same, and it emits `hit` for that player, with the id `target`.
HANGTIME_API bool hit_target(Character& hero, const Rules& rules, std::uint32_t target,
                             const Box& hurt_box, Events& events, std::uint8_t player = 0);

/// The part of the body that can be hurt, a little smaller than it looks.
HANGTIME_API Box hurt_box(const Character& hero, const Rules& rules);

/// Knocks the character away from `source` and makes it briefly invulnerable. While it still is,
/// this does nothing and returns false.
HANGTIME_API bool take_hit(Character& hero, const Rules& rules, Vec2 source);
/// The same, and it emits `hurt` for that player, with the id `attacker`.
HANGTIME_API bool take_hit(Character& hero, const Rules& rules, Vec2 source, std::uint32_t attacker,
                           Events& events, std::uint8_t player = 0);

/// Throws it, with no steering, so that it rises `height` tiles and on level ground comes to rest
/// `distance` tiles away (negative is left).
HANGTIME_API void knock_back(Character& hero, const Rules& rules, double height, double distance);

/// Sends it `height` tiles up, as a spring or a stomp does, with air jumps, dashes and stamina
/// given back. The jump button does not cut it short.
HANGTIME_API void spring(Character& hero, const Rules& rules, double height);

}  // namespace hangtime
