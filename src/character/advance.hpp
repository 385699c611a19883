#pragma once

// The fourth phase of a tick, in which the body moves.

#include <optional>

#include <hangtime/character/step.hpp>

namespace hangtime {

struct Advance {
    Character& hero;
    const Rules& rules;
    const Steering& steering;
    const World& world;
    Events& events;

    MoveResult moved{};
    std::optional<double> speed_lost{};  ///< As in `Tick`.
};

/// Turns the steering into an exact path, moves the body along it, and reports what it hit.
/// `direction` stands for the steering's own, so that the rules' steering can be used uncopied.
void advance_body(Advance& advance, double direction);

/// Adds an event that is from no move.
void emit(Events& events, const Character& hero, Event type, double strength = 0,
          std::uint32_t id = 0);

}  // namespace hangtime
