#pragma once

// The art of what opens, bars and carries: keys, switches, doors, blocks, saws, crates and portals.

#include <string_view>

#include <hangtime/things/things.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Marks all that shares a flag. The emblem tells flags apart without their colours.
struct Badge {
    Color color;
    int emblem = 0;
};

/// A flag that is named after a colour has that colour. Others take theirs by their order in a lone
/// level, and from `world_badge` in a world.
Badge badge_of(const RoomView& room, hangtime::FlagId flag);
/// It goes by the name alone, and so is the same in every room.
Badge world_badge(std::string_view flag_name);
/// About the origin, with a radius of 1.
void draw_emblem(const Canvas& canvas, int emblem, const Color& color);

/// About the origin. It shows whether the flag that a mover waits for is set.
void draw_lamp(const Canvas& canvas, const Badge& badge, bool lit);
/// About the origin, and 1 long.
void draw_key(const Canvas& canvas, const Badge& badge);
/// `pressed` is from 0 to 1. A timed switch has a dial, which shows `time_left`, from 1 to 0.
void draw_switch(const Canvas& world, const hangtime::Switch& button, const Badge& badge,
                 double pressed, double time_left);
/// Its halves part along its longer side as `open` goes from 0 to 1.
void draw_door(const Canvas& world, const Box& area, const Badge& badge, double open);
/// A medal about the origin, with a picture of the move.
void draw_ability(const Canvas& canvas, std::string_view move, double seconds);

/// `strain` goes from 0 to 1 as it is about to fall, and `formed` from 0 to 1 as it comes back.
void draw_crumble(const Canvas& world, const Box& area, double strain, double formed,
                  double seconds);
/// Its place, and its pieces `seconds` after it fell.
void draw_fallen_crumble(const Canvas& world, const Box& area, double seconds);

/// The line that the middle of a mover follows from `start`.
void draw_track(const Canvas& world, Vec2 start, const hangtime::PlatformPath& path,
                const Color& color);
/// Blades that fill `area`, side by side if it is not square.
void draw_saws(const Canvas& world, const Box& area, double seconds);
void draw_crate(const Canvas& world, const Box& area);
void draw_portal(const Canvas& world, const Box& area, double seconds);
/// Where a portal leads. It lies on the origin.
void draw_portal_exit(const Canvas& foot, double seconds);

}  // namespace demo
