#pragma once

#include <span>
#include <vector>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime::difficulty {

/// A route's flights, each with its gains. Between them are its *stops*, as flights of no length:
/// where it gains something on foot, or steps on or off a platform.
///
/// A gain is a flag, a move, a crate's place, or a pickup or field of a game's own. It counts if
/// the rest of the route goes otherwise without it, or if it is among `wanted`.
std::vector<Flight> legs_of(const Playthrough& play, std::span<const Gain> wanted = {});

}  // namespace hangtime::difficulty
