// What the mover can walk on. The plain tiles are in assets/rooms/terrain.txt.
#include <cmath>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/io/level_file.hpp>

#include "platform/assets.hpp"
#include "rooms/rooms.hpp"

namespace demo {
namespace {

using hangtime::Shape;

constexpr double floor_height = 3;

/// A mound with a level top, whose sides have these angles in degrees.
Shape ramp(double left, double height, double up, double down) {
    const auto run = [&](double degrees) {
        return height / std::tan(hangtime::math::radians(degrees));
    };
    const double crest = left + run(up);
    return {{{left, floor_height},
             {crest + 1 + run(down), floor_height},
             {crest + 1, floor_height + height},
             {crest, floor_height + height}}};
}

Shape hill(double left, double width) {
    constexpr int sides = 24;
    Shape shape;
    for (int corner = 0; corner <= sides; ++corner) {
        const double along = 1.0 * corner / sides;
        const double height = 1 - std::cos(2 * hangtime::math::pi * along);
        shape.points.push_back({left + width * along, floor_height + height * 1.1});
    }
    return shape;
}

/// Lays a row of tiles that are solid up to `height`.
void lay(hangtime::TileMap& tiles, int left, int count, int y, double height,
         const hangtime::Material& material = {}) {
    Shape block = Shape::box({{0, 0}, {1, height}});
    block.material = material;
    const hangtime::Tile tile = tiles.define({{block}}).value();
    for (int x = left; x < left + count; ++x) tiles.set(x, y, tile);
}

}  // namespace

hangtime::Result<hangtime::Level> make_terrain_room() {
    auto level = hangtime::load_level(asset("rooms/terrain.txt"));
    if (!level) return level;

    hangtime::TileMap& tiles = level->tiles;
    for (int step = 0; step < 4; ++step) lay(tiles, 33 + step, 1, 3, 0.25 * (step + 1));
    lay(tiles, 37, 3, 3, 0.5);
    lay(tiles, 64, 8, 2, 1, {.grip = 0.1});
    lay(tiles, 74, 7, 2, 1, {.conveyor = -4});
    lay(tiles, 84, 3, 2, 1, {.bounce = 1});

    const Shape sloped_plank{.points = {{38, 6}, {42, 7.5}}, .closed = false, .one_way = true};
    const hangtime::SensorArea embers{{{{25.5, 8}, {27, 7.2}, {28.5, 8}, {27, 8.8}}},
                                      hangtime::SensorKind::hazard};
    auto shapes = hangtime::ShapeWorld::from(
        {ramp(7, 1, 15, 30), ramp(14.5, 2, 45, 60), hill(21, 11), sloped_plank}, {embers});
    if (!shapes) return shapes.error();
    level->shapes = std::move(*shapes);

    Shape lift = Shape::box({{82, 4.7}, {84, 5}});
    lift.one_way = true;
    level->platforms = {{Shape::box({{48, 3}, {51, 3.5}}), {.offset = {6, 0}, .speed = 3}},
                        {Shape::box({{59.2, 6}, {61.8, 9.5}}), {.offset = {0, -3}, .speed = 2.5}},
                        {lift, {.offset = {0, 3}, .speed = 2}}};
    return level;
}

}  // namespace demo
