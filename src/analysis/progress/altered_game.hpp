#pragma once

#include <functional>

#include <hangtime/stage/game.hpp>

namespace hangtime::detail::progress {

/// Called on any thread with the state after a tick, and that tick's events.
using Alteration = std::function<void(void* state, Events& events)>;

/// The same game, with the same type of state, but for what `alter` does after each tick. The tools
/// step a bare stage themselves, so that is left as it is.
AnyGame altered(const AnyGame& game, Alteration alter);

/// For an alteration. A search follows no branch past a `die` event that leaves the hero in play.
inline void end_branch(Events& events) {
    events = {};
    events.push({.type = Event::die});
}

}  // namespace hangtime::detail::progress
