#pragma once

// The fourth phase of a tick, in which the body moves.

#include <optional>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/step.hpp>

namespace hangtime {

/// What the body ran into, as in `Tick`.
struct Outcome {
    MoveResult moved{};
    std::optional<double> speed_lost{};
};

/// Turns the steering into an exact path, moves the body along it, and reports what it hit.
/// `direction` stands for the steering's own, so that the rules' steering can be used uncopied.
/// Returns false if it met nothing, and may then leave `outcome` empty.
bool advance_body(Character& hero, const Rules& rules, const Steering& steering, double direction,
                  const World& world, Events& events, FixedList<Outcome, 1>& outcome);

/// Adds an event that is from no move.
void emit(Events& events, const Character& hero, Event type, double strength = 0,
          std::uint32_t id = 0);

}  // namespace hangtime
