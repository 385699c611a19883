#pragma once

#include <functional>

#include <hangtime/base/math.hpp>
#include <hangtime/stage/level.hpp>

#include "view/canvas.hpp"
#include "view/scenery.hpp"

namespace demo {

/// Concave or not.
void fill_outline(const Canvas& canvas, const std::vector<Vec2>& points, const Color& color);

/// A strip with a pinked lower edge, along a floor that goes from left to right.
void draw_turf(const Canvas& canvas, const Scenery& scenery, Vec2 left, Vec2 right,
               hangtime::Random dice);

/// Ground of any outline, with a top that shows what it is made of.
void draw_shape(const Canvas& canvas, const Scenery& scenery, const hangtime::Shape& shape,
                double seconds);
/// A tint of the colour of what it senses.
void draw_area(const Canvas& canvas, const hangtime::SensorArea& area, double seconds);
/// The same, but for a goal that a gate can stand for.
void draw_sensor(const Canvas& canvas, const hangtime::SensorArea& area, double seconds);

/// The platforms as they are turned after `level_seconds` of play, over their tracks.
void draw_platforms(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                    double level_seconds,
                    const std::function<Vec2(const hangtime::Platform&)>& middle_of);

}  // namespace demo
