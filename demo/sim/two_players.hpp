#pragma once

// What a second player changes about a place and a tick.

#include <cstddef>

#include "sim/place.hpp"

namespace demo {

/// The demo animates and draws no more than this many.
inline constexpr std::size_t max_heroes = 2;

/// The first event of that type that happened to the player, or null.
const hangtime::EventRecord* find_own(const hangtime::Events& events, hangtime::Event type,
                                      std::size_t player);
hangtime::Events own_events(const hangtime::Events& events, std::size_t player);

bool all_finished(const hangtime::StageState& state);

/// The place with two players, who meet only what the stock game has. It fails for a room that is
/// about something else: Box2D's bodies, balls or paper.
hangtime::Result<Place> for_two(Place place);

/// A copy in which players stand on and block one another. As that is a property of the level, a
/// replay needs to say nothing of it.
hangtime::Level with_solid_players(hangtime::Level level);
hangtime::Atlas with_solid_players(const hangtime::Atlas& atlas);

}  // namespace demo
