#pragma once

#include "view/canvas.hpp"
#include "view/flipbook.hpp"

namespace demo {

void draw_wind(const Canvas& world, const Box& area, Vec2 direction, double seconds);
void draw_water(const Canvas& world, const Box& area, double seconds);
void draw_low_gravity(const Canvas& world, const Box& area, double seconds);
/// `stretch` is 1 at rest.
void draw_spring(const Canvas& world, const Box& area, double stretch);
void draw_burr(const Canvas& world, const Box& area);
void draw_pickup(const Canvas& world, const Flipbook& gem, const Box& area, double seconds);

}  // namespace demo
