#pragma once

// A level's ground: tiles, shapes and platforms, or the level's own art.

#include <functional>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/stage/level.hpp>

#include "rooms/level_files.hpp"
#include "view/backdrop.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Concave or not.
void fill_outline(const Canvas& canvas, const std::vector<Vec2>& points, const Color& color);

/// A strip with a zigzag lower edge, along a floor that goes from left to right.
void draw_turf(const Canvas& canvas, const Scenery& scenery, Vec2 left, Vec2 right,
               hangtime::Random rng);

/// A tint of the colour of what it senses.
void draw_area(const Canvas& canvas, const hangtime::SensorArea& area, double seconds);
/// The same, but for a goal that a gate can stand for.
void draw_sensor(const Canvas& canvas, const hangtime::SensorArea& area, double seconds);

Color track_color(const Scenery& scenery);
/// Its shape, turned about its middle and put there.
void draw_platform(const Canvas& world, const Scenery& scenery, const hangtime::Shape& shape,
                   Vec2 middle, double degrees, double seconds);
/// The platforms as they are turned after `level_seconds` of play, over their tracks.
void draw_platforms(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                    double level_seconds,
                    const std::function<Vec2(const hangtime::Platform&)>& middle_of);

/// A level, and where its bottom left corner lies.
struct TerrainPiece {
    const hangtime::Level* level;
    Vec2 corner{};

    Box bounds() const { return {corner, corner + level->size}; }
};

/// Levels that are drawn as one piece of ground.
struct Terrain {
    const Scenery& scenery;
    std::vector<TerrainPiece> pieces{};
    bool endless = false;  ///< Rock at an edge goes on where there is no level, as in a world.
};

/// The tiles, shapes and areas that are in view. What looks solid is solid: decoration stays small
/// and pale.
void draw_terrain(const Canvas& world, const Terrain& terrain, double seconds);

/// The part of a level's own art that is in view.
void draw_art(const Canvas& world, const Art& art);

}  // namespace demo
