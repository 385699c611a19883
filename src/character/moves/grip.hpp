#pragma once

#include <hangtime/character/tick.hpp>

/// Shared by the moves that hold on to a wall.
namespace hangtime::moves {

/// Tiles ahead within which the hands find a wall. A body follows a wall that moves away from it
/// one tick behind, so that much is added.
double grip_reach(const Tick& tick);

/// In `steer`: goes with a surface that moves at `surface_velocity`, and at `own` relative to it
/// with x toward it. The body is left at `after`. The hold lasts however the surface turns or
/// stops.
void hold_on(Tick& tick, Vec2 surface_velocity, Vec2 own, Vec2 after);

/// In `steer`, once the feet have cleared a wall on the way up at `rise_speed`: moves onto its top.
/// Returns false, and does nothing, if there is no top or the body's middle is already over it.
bool mantle(Tick& tick, double rise_speed);

}  // namespace hangtime::moves
