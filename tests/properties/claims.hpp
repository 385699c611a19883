#pragma once

#include <string>

#include "properties/random_case.hpp"

/// Each plays a case and returns what went wrong first, or nothing.
namespace hangtime::test {

/// Never NaN, never inside a solid or out of the room, never hanging in the air, never trapped
/// where it walked in, and still when at rest.
std::string find_fault(const RandomCase& made);
std::string find_fault_on_box2d(const RandomCase& made);

/// Each tick does the same in the mirrored level.
std::string find_asymmetry(const RandomCase& made);

/// Dropped with a random bounce and gravity, the body never comes back above where it started.
std::string find_gaining_bounce(const RandomCase& made);
/// Whenever the body is rising freely, it rises at least as high with a press of jump as without.
std::string find_lowered_rise(const RandomCase& made);
/// Wherever the body is placed, it is moved through no fixed ground.
std::string find_bad_placing(const RandomCase& made);
/// `bonk`, `bump` and `land` never come twice within one contact.
std::string find_repeated_contact(const RandomCase& made);

/// Each tick does the same when the mover can take none of its shortcuts.
std::string find_bad_shortcut(const RandomCase& made);
/// A tick ends in the same state, bit for bit, if idle moves get their turns with no cue.
std::string find_missed_cue(const RandomCase& made);

/// From the same state, each tick does the same on Box2D as in the core. The two may part only
/// where an error the size of a float's changes the core's own answer.
std::string find_disagreement(const RandomCase& made);

/// Among things of every kind, no player, crate or actor is NaN, inside a solid, through a closed
/// door, or stuck but where it was placed.
std::string find_fault_among_things(const RandomCase& made);
/// Among them no tick allocates, and a rewind, a save's fields and a replay all give the same run.
std::string find_divergence_among_things(const RandomCase& made);
/// In a level that is cut into rooms, the hero is never inside a solid of the whole level.
std::string find_fault_across_rooms(const RandomCase& made);
/// There too, a rewind, a save's fields and a replay give the same run.
std::string find_divergence_across_rooms(const RandomCase& made);

/// How many ticks these have checked so far.
inline long long ticks_checked = 0;
/// How many of them were too close to call.
inline long long ticks_excused = 0;

/// Says what happened in a tick, in enough detail to play it again.
std::string report(const std::string& what, const Stage& stage, const StageState& before,
                   const StageState& after);

}  // namespace hangtime::test
