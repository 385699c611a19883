#include "view/terrain.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/random.hpp>

#include "view/fixtures.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

using hangtime::Random;
using hangtime::Tile;
using hangtime::TileMap;

/// One cell of the map, with a canvas that has the cell's bottom left corner as its origin.
struct Cell {
    const TileMap& map;
    int x;
    int y;
    Canvas canvas;

    Tile tile(int dx = 0, int dy = 0) const { return map.at(x + dx, y + dy); }
    /// The same for a cell in every frame.
    Random dice() const { return {static_cast<std::uint64_t>(x) << 20 | static_cast<unsigned>(y)}; }
};

void for_visible_cells(const Canvas& world, const TileMap& map, const auto& draw) {
    const Box view = world.visible().grown(2);
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < cell(view.max.x, map.width()); ++x) {
            if (map.at(x, y) != Tile::empty) draw(Cell{map, x, y, world.moved({1.0 * x, 1.0 * y})});
        }
    }
}

bool is_ground(Tile tile) {
    return tile == Tile::solid || tile == Tile::slope_up || tile == Tile::slope_down;
}

void draw_rock(const Cell& cell) {
    const Canvas canvas = cell.canvas.seamless();
    if (cell.tile() == Tile::solid) canvas.box({{0, 0}, {1, 1}}, palette::rock);
    if (cell.tile() == Tile::slope_up) canvas.polygon({{0, 0}, {1, 0}, {1, 1}}, palette::rock);
    if (cell.tile() == Tile::slope_down) canvas.polygon({{0, 0}, {1, 0}, {0, 1}}, palette::rock);
}

void draw_rock_shadow(const Cell& cell) {
    const bool hidden = cell.tile(1, 0) == Tile::solid && cell.tile(0, -1) == Tile::solid &&
                        cell.tile(1, -1) == Tile::solid;
    if (!hidden) draw_rock(cell);
}

/// A strip with a pinked lower edge, along a floor that goes from height `left` to `right`.
void draw_turf(const Canvas& canvas, double left, double right, Random dice) {
    const auto under = [&](double x, double depth) {
        return Vec2{x, hangtime::lerp(left, right, x) - depth};
    };
    for (const double x : {0.0, 1 / 3.0, 2 / 3.0}) {
        canvas.polygon(
            {under(x, 0.2), under(x + 1 / 3.0, 0.2), under(x + 1 / 6.0, dice.real(0.32, 0.46))},
            palette::grass);
    }
    const Canvas strip = canvas.seamless();
    strip.polygon({under(0, 0.22), under(1, 0.22), under(1, 0), under(0, 0)}, palette::grass);
    strip.polygon({under(0, 0.08), under(1, 0.08), under(1, 0), under(0, 0)}, palette::grass_lit);
}

void draw_plant(const Canvas& root, Random dice, double seconds) {
    const Canvas plant = root.turned(6 * std::sin(1.7 * seconds + dice.real(0, 6)));
    for (const double lean : {-0.13, 0.0, 0.14}) {
        plant.polygon(
            {{lean / 2 - 0.05, -0.03}, {lean / 2 + 0.05, -0.03}, {lean, dice.real(0.16, 0.3)}},
            palette::grass_lit);
    }
    if (dice.chance(0.6)) return;
    plant.line({0, 0}, {0.03, 0.38}, 0.035, palette::grass_lit);
    plant.disc({0.03, 0.4}, 0.09, palette::paper);
    plant.disc({0.03, 0.4}, 0.04, palette::gold);
}

void draw_solid_details(const Cell& cell, double seconds) {
    Random dice = cell.dice();
    if (dice.chance(0.45)) {
        const double size = dice.real(0.5, 1);
        cell.canvas.moved({dice.real(0.25, 0.75), dice.real(0.2, 0.4)})
            .turned(dice.real(0, 360))
            .scaled({size, size})
            .polygon({{-0.2, -0.08}, {0.1, -0.14}, {0.2, 0.04}, {-0.06, 0.14}},
                     palette::rock_fleck);
    }
    if (cell.x > 0 && !is_ground(cell.tile(-1, 0))) {
        cell.canvas.seamless().box({{0, 0}, {0.09, 1}}, palette::rock_fleck);
    }
    if (is_ground(cell.tile(0, 1)) || cell.tile(0, 1) == Tile::hazard) return;
    if (dice.chance(0.4)) draw_plant(cell.canvas.moved({dice.real(0.2, 0.8), 1}), dice, seconds);
    draw_turf(cell.canvas, 1, 1, dice);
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

}  // namespace

void draw_terrain(const Canvas& world, const TileMap& map, double seconds) {
    for_visible_cells(world.shadow(), map, [&](const Cell& cell) {
        draw_rock_shadow(cell);
        draw_fixture(cell, seconds);
    });
    for_visible_cells(world, map, [&](const Cell& cell) {
        draw_fixture(cell, seconds);
        draw_rock(cell);
    });
    for_visible_cells(world, map, [&](const Cell& cell) {
        if (cell.tile() == Tile::solid) draw_solid_details(cell, seconds);
        if (cell.tile() == Tile::slope_up) draw_turf(cell.canvas, 0, 1, cell.dice());
        if (cell.tile() == Tile::slope_down) draw_turf(cell.canvas, 1, 0, cell.dice());
    });
}

}  // namespace demo
