#include "view/terrain.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "view/fixtures.hpp"
#include "view/palette.hpp"
#include "view/rock_edges.hpp"
#include "view/shapes.hpp"

namespace demo {
namespace {

using hangtime::Random;
using hangtime::Tile;
using hangtime::TileMap;

/// One cell of the map, with a canvas that has the cell's bottom left corner as its origin.
struct Cell {
    const TileMap& map;
    const Scenery& scenery;
    int x;
    int y;
    Canvas canvas;

    Tile tile(int dx = 0, int dy = 0) const { return map.at(x + dx, y + dy); }
    /// The same for a cell in every frame.
    Random dice() const { return {static_cast<std::uint64_t>(x) << 20 | static_cast<unsigned>(y)}; }
};

void for_visible_cells(const Canvas& world, const Scenery& scenery, const TileMap& map,
                       const auto& draw) {
    const Box view = world.visible().grown(2);
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < cell(view.max.x, map.width()); ++x) {
            if (map.at(x, y) != Tile::empty)
                draw(Cell{map, scenery, x, y, world.moved({1.0 * x, 1.0 * y})});
        }
    }
}

/// Whether it came from `TileMap::define`.
bool is_custom(Tile tile) {
    return tile > Tile::goal;
}

bool is_ground(Tile tile) {
    return tile == Tile::solid || tile == Tile::slope_up || tile == Tile::slope_down;
}

void draw_rock(const Cell& cell) {
    const Canvas canvas = cell.canvas.seamless();
    if (cell.tile() == Tile::solid) canvas.box({{0, 0}, {1, 1}}, cell.scenery.rock);
    if (cell.tile() == Tile::slope_up) canvas.polygon({{0, 0}, {1, 0}, {1, 1}}, cell.scenery.rock);
    if (cell.tile() == Tile::slope_down)
        canvas.polygon({{0, 0}, {1, 0}, {0, 1}}, cell.scenery.rock);
}

void draw_rock_shadow(const Cell& cell) {
    const bool hidden = cell.tile(1, 0) == Tile::solid && cell.tile(0, -1) == Tile::solid &&
                        cell.tile(1, -1) == Tile::solid;
    if (!hidden) draw_rock(cell);
}

/// A darker sheet on the rock, from the middle of this cell to those below and to the left.
void draw_deep_rock(const Cell& cell) {
    const auto solid = [&](int dx, int dy) {
        return cell.map.at(std::max(cell.x + dx, 0), std::max(cell.y + dy, 0)) == Tile::solid;
    };
    for (const int dy : {-1, 0, 1}) {
        if (!solid(-1, dy) || !solid(0, dy)) return;
    }
    const auto corner = [&](int dx, int dy) {
        Random dice{static_cast<std::uint64_t>(cell.x + dx + 1) << 24 |
                    static_cast<unsigned>(cell.y + dy + 1)};
        return Vec2{dx + dice.real(0.35, 0.65), dy + dice.real(0.25, 0.75)};
    };
    cell.canvas.seamless().polygon({corner(-1, -1), corner(0, -1), corner(0, 0), corner(-1, 0)},
                                   cell.scenery.deep_rock);
}

void draw_plant(const Canvas& root, const Scenery& scenery, Random dice, double seconds) {
    const Canvas plant = root.turned(6 * std::sin(1.7 * seconds + dice.real(0, 6)));
    for (const double lean : {-0.13, 0.0, 0.14}) {
        plant.polygon(
            {{lean / 2 - 0.05, -0.03}, {lean / 2 + 0.05, -0.03}, {lean, dice.real(0.16, 0.3)}},
            scenery.turf_lit);
    }
    if (dice.chance(0.6)) return;
    plant.line({0, 0}, {0.03, 0.38}, 0.035, scenery.turf_lit);
    plant.disc({0.03, 0.4}, 0.09, scenery.bloom);
    plant.disc({0.03, 0.4}, 0.04, palette::gold);
}

void draw_solid_details(const Cell& cell, const hangtime::Level& level, double seconds) {
    Random dice = cell.dice();
    if (dice.chance(0.3)) {
        const double size = dice.real(0.5, 1);
        cell.canvas.moved({dice.real(0.25, 0.75), dice.real(0.2, 0.4)})
            .turned(dice.real(0, 360))
            .scaled({size, size})
            .polygon({{-0.2, -0.08}, {0.1, -0.14}, {0.2, 0.04}, {-0.06, 0.14}}, cell.scenery.fleck);
    }
    const auto backed = [&](int dx, int dy, Vec2 point) {
        return is_ground(cell.tile(dx, dy)) ||
               level.tiles.solid_at(Vec2{1.0 * cell.x, 1.0 * cell.y} + point,
                                    hangtime::all_layers) ||
               level.shapes.solid_at(Vec2{1.0 * cell.x, 1.0 * cell.y} + point,
                                     hangtime::all_layers);
    };
    const bool open_left = cell.x > 0 && !backed(-1, 0, {-0.01, 0.5});
    const bool open_right = cell.x + 1 < cell.map.width() && !backed(1, 0, {1.01, 0.5});
    const Canvas mirrored = cell.canvas.moved({1, 0}).scaled({-1, 1});
    if (open_left) draw_cliff(cell.canvas, cell.scenery, dice);
    if (open_right) draw_cliff(mirrored, cell.scenery, dice);
    if (cell.y > 0 && cell.tile(0, -1) == Tile::empty && !backed(0, -1, {0.5, -0.01}))
        draw_underside(cell.canvas, cell.scenery, dice);
    const bool covered = backed(0, 1, {0.02, 1.01}) && backed(0, 1, {0.98, 1.01});
    if (covered || cell.tile(0, 1) == Tile::hazard) return;
    if (dice.chance(0.4))
        draw_plant(cell.canvas.moved({dice.real(0.2, 0.8), 1}), cell.scenery, dice, seconds);
    draw_turf(cell.canvas, cell.scenery, {0, 1}, {1, 1}, dice);
    if (open_left) draw_turf_end(cell.canvas, cell.scenery);
    if (open_right) draw_turf_end(mirrored, cell.scenery);
}

/// Spikes grow from the floor, or else from whichever side has rock.
double spike_turn(const Cell& cell) {
    if (is_ground(cell.tile(0, -1))) return 0;
    if (is_ground(cell.tile(0, 1))) return 180;
    if (is_ground(cell.tile(-1, 0))) return -90;
    return is_ground(cell.tile(1, 0)) ? 90 : 0;
}

void draw_fixture(const Cell& cell, double seconds) {
    const Vec2 middle{0.5, 0.5};
    switch (cell.tile()) {
        case Tile::one_way: draw_plank(cell.canvas); break;
        case Tile::ladder: draw_ladder(cell.canvas); break;
        case Tile::hazard:
            draw_spikes(cell.canvas.moved(middle).turned(spike_turn(cell)).moved(-middle));
            break;
        case Tile::goal: draw_goal(cell.canvas, seconds); break;
        default: break;
    }
}

void draw_custom(const Cell& cell, double seconds) {
    if (!is_custom(cell.tile())) return;
    const hangtime::TileType& type = cell.map.type(cell.tile());
    for (const hangtime::Shape& shape : type.shapes)
        draw_shape(cell.canvas, cell.scenery, shape, seconds);
    draw_area(cell.canvas, {hangtime::Shape::box(type.sensor_area), type.sensor}, seconds);
}

}  // namespace

void draw_terrain(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                  double seconds) {
    const TileMap& map = level.tiles;
    const Box view = world.visible().grown(1);
    std::vector<const hangtime::Shape*> shapes;
    for (const hangtime::Shape& shape : level.shapes.shapes()) {
        if (view.touches(shape.bounds())) shapes.push_back(&shape);
    }
    for (const hangtime::Shape* shape : shapes)
        draw_shape(world.shadow(), scenery, *shape, seconds);
    for_visible_cells(world.shadow(), scenery, map, [&](const Cell& cell) {
        draw_rock_shadow(cell);
        draw_custom(cell, seconds);
        draw_fixture(cell, seconds);
    });
    for_visible_cells(world, scenery, map, [&](const Cell& cell) {
        draw_fixture(cell, seconds);
        draw_rock(cell);
        draw_deep_rock(cell);
    });
    for_visible_cells(world, scenery, map, [&](const Cell& cell) {
        if (cell.tile() == Tile::solid) draw_solid_details(cell, level, seconds);
        if (cell.tile() == Tile::slope_up)
            draw_turf(cell.canvas, cell.scenery, {0, 0}, {1, 1}, cell.dice());
        if (cell.tile() == Tile::slope_down)
            draw_turf(cell.canvas, cell.scenery, {0, 1}, {1, 0}, cell.dice());
        draw_custom(cell, seconds);
    });
    for (const hangtime::Shape* shape : shapes) draw_shape(world, scenery, *shape, seconds);
    for (const hangtime::SensorArea& area : level.shapes.areas()) draw_sensor(world, area, seconds);
}

}  // namespace demo
