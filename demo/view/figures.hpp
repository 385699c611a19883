#pragma once

#include "view/canvas.hpp"

namespace demo {

enum class Arms { tucked, on_wall, on_ledge, on_ladder, drawn_back };

/// All that is needed to draw a character.
struct Pose {
    Vec2 feet{};
    Vec2 size{1, 1};
    Vec2 squash{1, 1};
    Vec2 velocity{};
    int facing = 1;
    bool grounded = true;
    double lean = 0;   ///< Degrees, counter-clockwise.
    double flash = 0;  ///< From 0 to 1.
    Arms arms = Arms::tucked;
    bool spent = false;  ///< It has used up its dash.
};

void draw_hero(const Canvas& world, const Pose& pose, double seconds);
void draw_dummy(const Canvas& world, const Pose& pose);

}  // namespace demo
