#pragma once

#include <hangtime/base/events.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/character/rules.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

/// Takes one tick: sense, choose moves, steer, move, react. It changes nothing but the character,
/// and never allocates, throws or locks.
Events step(Character& hero, const Rules& rules, const Input& input, const World& world);

/// Sizes a character that was just placed, moves it out of solids and finds its ground. Its first
/// tick does this too; call it to see the result sooner.
void settle(Character& hero, const Rules& rules, const World& world);

}  // namespace hangtime
