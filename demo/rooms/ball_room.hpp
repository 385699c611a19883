#pragma once

#include "rooms/rooms.hpp"

namespace demo {

/// Four billiard shots, in a row.
Room ball_room();

}  // namespace demo
