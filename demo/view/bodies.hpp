#pragma once

#include <box2d/box2d.h>

#include "view/canvas.hpp"

namespace demo {

/// Box2D's dynamic bodies and what they are hinged to, as they were `seconds_ago`.
void draw_bodies(const Canvas& world, const b2World& physics, double seconds_ago);

}  // namespace demo
