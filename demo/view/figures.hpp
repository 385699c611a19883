#pragma once

#include "view/canvas.hpp"

namespace demo {

/// Where a character is drawn, and the effects on it.
struct Pose {
    Vec2 feet{};
    Vec2 size{1, 1};
    Vec2 squash{1, 1};
    int facing = 1;
    double lean = 0;     ///< Degrees, counter-clockwise.
    double flash = 0;    ///< From 0 to 1.
    bool spent = false;  ///< It has used up its dash.
};

void draw_dummy(const Canvas& world, const Pose& pose);

}  // namespace demo
