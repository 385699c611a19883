#include "view/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "view/objects.hpp"

// Tiles other than rock. Each is drawn for a cell from (0, 0) to (1, 1).

// The open sides of a cell of rock that goes from (0, 0) to (1, 1). They stray from it by little,
// so that what looks solid is solid.

#include "view/gates.hpp"

namespace demo {
namespace {

using hangtime::Random;
using hangtime::Shape;
using hangtime::Surface;
using hangtime::Tile;
using hangtime::TileMap;

void draw_plank(const Canvas& cell) {
    cell.polygon({{0.3, 0.78}, {0.7, 0.78}, {0.5, 0.6}}, lerp(palette::wood, palette::ink, 0.3));
    cell.seamless().box({{0, 0.76}, {1, 1}}, palette::wood);
    cell.seamless().box({{0, 0.93}, {1, 1}}, palette::straw);
    for (const double x : {0.2, 0.8}) cell.disc({x, 0.845}, 0.035, palette::rock);
}

void draw_ladder(const Canvas& cell) {
    for (const double x : {0.14, 0.74}) cell.seamless().box({{x, 0}, {x + 0.12, 1}}, palette::wood);
    for (const double y : {0.36, 0.86}) {
        cell.box({{0.06, y - 0.04}, {0.94, y + 0.1}}, palette::wood);
        cell.box({{0.06, y}, {0.94, y + 0.12}}, palette::straw);
    }
}

void draw_spikes(const Canvas& cell) {
    for (const double x : {0.0, 0.5}) {
        const Vec2 tip{x + 0.25, 1};
        cell.polygon({{x, 0}, {x + 0.5, 0}, tip}, palette::danger);
        cell.seamless().polygon({{x + 0.02, 0}, {x + 0.2, 0}, tip}, palette::danger_lit);
        // A white point shows against every sky.
        cell.polygon({{x + 0.18, 0.72}, {x + 0.32, 0.72}, tip}, palette::paper);
    }
}

void draw_goal(const Canvas& cell, double seconds) {
    constexpr int folds = 5;
    const auto edge = [&](int fold, double side) {
        const double along = 1.0 * fold / folds;
        const double flutter = 0.1 * along * std::sin(5 * seconds - 5 * along);
        return Vec2{0.5 + 1.25 * along, 1.68 + flutter + side * 0.4 * (1 - along)};
    };
    for (int fold = 0; fold < folds; ++fold) {
        cell.polygon({edge(fold, -1), edge(fold + 1, -1), edge(fold + 1, 1), edge(fold, 1)},
                     fold % 2 ? palette::gold_shade : palette::gold);
    }
    cell.box({{0.45, 0}, {0.55, 2.15}}, palette::rock);
    cell.disc({0.5, 2.22}, 0.13, palette::gold);
    cell.polygon({{0.15, 0}, {0.85, 0}, {0.7, 0.2}, {0.3, 0.2}}, palette::gold_shade);
}

/// The left side; mirror the canvas for the right.
void draw_cliff(const Canvas& cell, const Scenery& scenery, hangtime::Random& rng) {
    const Vec2 outer{-rng.real(0.01, 0.07), rng.real(0.25, 0.75)};
    const Vec2 inner{rng.real(0.14, 0.3), rng.real(0.25, 0.75)};
    cell.polygon({{0, 0}, {0.1, 0}, inner, {0.1, 1}, {0, 1}, outer}, scenery.fleck);
}

void draw_underside(const Canvas& cell, const Scenery& scenery, hangtime::Random& rng) {
    const double split = rng.real(0.35, 0.65);
    for (const Vec2 span : {Vec2{0, split}, Vec2{split, 1}}) {
        const double depth = rng.real(0.05, 0.14);
        cell.polygon({{span.x, 0.08},
                      {span.x, 0},
                      {span.x + 0.12, -depth},
                      {span.y - 0.12, -0.7 * depth},
                      {span.y, 0},
                      {span.y, 0.08}},
                     scenery.fleck);
    }
}

/// Turf that curls over the top left corner.
void draw_turf_end(const Canvas& cell, const Scenery& scenery) {
    cell.polygon({{0.25, 1}, {-0.04, 1}, {-0.11, 0.9}, {-0.09, 0.62}, {0.02, 0.42}, {0.25, 0.78}},
                 scenery.turf);
    cell.polygon({{0.25, 1}, {-0.04, 1}, {-0.1, 0.92}, {0.25, 0.92}}, scenery.turf_lit);
}

void draw_strip(const Canvas& canvas, Vec2 left, Vec2 right, double depth, const Color& color) {
    const Vec2 down{0, -depth};
    canvas.seamless().polygon({left + down, right + down, right, left}, color);
}

/// Calls `draw(point)` at about every `spacing` tiles along a floor, `phase` of a gap along.
void repeat(Vec2 left, Vec2 right, double spacing, double phase, const auto& draw) {
    const int count = static_cast<int>(std::clamp(length(right - left) / spacing + 0.5, 1., 4096.));
    for (int index = 0; index < count; ++index) draw(lerp(left, right, (index + phase) / count));
}

/// Returns false for a floor of no special material.
bool draw_coating(const Canvas& canvas, Vec2 left, Vec2 right, const hangtime::Material& material,
                  double seconds) {
    if (material.conveyor != 0) {
        const double travelled = material.conveyor * seconds;
        const double tip = std::copysign(0.12, material.conveyor);
        draw_strip(canvas, left, right, 0.36, palette::steel);
        repeat(left, right, 1, 0.12 + 0.76 * (travelled - std::floor(travelled)), [&](Vec2 at) {
            canvas.moved(at).polygon({{-tip, -0.3}, {tip, -0.18}, {-tip, -0.06}}, palette::gold);
        });
    } else if (material.bounce > 0) {
        draw_strip(canvas, left, right, 0.36, palette::rubber);
        repeat(left, right, 0.5, 0.5, [&](Vec2 at) {
            canvas.moved(at).polygon({{-0.13, -0.28}, {0.13, -0.28}, {0, -0.08}}, palette::paper);
        });
    } else if (material.grip < 1) {
        draw_strip(canvas, left, right, 0.3, palette::ice);
        repeat(left, right, 0.5, 0.5, [&](Vec2 at) {
            canvas.moved(at).polygon({{-0.14, -0.28}, {0.14, -0.28}, {0, -0.58}}, palette::ice);
        });
        draw_strip(canvas, left, right, 0.08, palette::paper);
    } else {
        return false;
    }
    return true;
}

void draw_outline(const Canvas& canvas, const Scenery& scenery, const Shape& shape, bool moving,
                  double seconds) {
    if (!canvas.visible().grown(1).touches(shape.bounds())) return;
    if (shape.solid()) fill_outline(canvas, shape.points, moving ? palette::steel : scenery.rock);
    for (const Surface& side : shape.surfaces()) {
        const auto [left, right] =
            side.a.x < side.b.x ? std::pair{side.a, side.b} : std::pair{side.b, side.a};
        if (shape.one_way) {
            draw_strip(canvas, left, right, 0.24, palette::wood);
            draw_strip(canvas, left, right, 0.07, palette::straw);
        } else if (!shape.solid() || moving) {
            canvas.line(left, right, 0.08, palette::rock);
        }
        if (shape.solid() && side.b.x >= side.a.x) continue;
        const bool coated = draw_coating(canvas, left, right, shape.material, seconds);
        if (!coated && shape.solid() && !moving)
            draw_turf(canvas, scenery, left, right,
                      {static_cast<std::uint64_t>(std::abs(left.x) * 16)});
    }
}

/// What makes a moving plank a ferry: a folded boat, with a propeller under it.
void draw_hull(const Canvas& canvas, const Box& deck, double seconds) {
    const Canvas keel = canvas.moved({deck.center().x, deck.max.y - 0.2});
    const double half = deck.size().x / 2;
    const double blade = 0.08 + 0.4 * std::abs(std::sin(14 * seconds));
    keel.box({{-0.04, -0.7}, {0.04, -0.4}}, palette::wood);
    keel.rounded_box({{-blade, -0.76}, {blade, -0.66}}, 0.05, palette::gold);
    keel.polygon({{-half, 0}, {-0.7 * half, -0.45}, {0.7 * half, -0.45}, {half, 0}},
                 palette::paper);
    keel.polygon({{-0.7 * half, -0.45}, {0.7 * half, -0.45}, {0, 0}}, palette::water);
}

/// Ground of any outline, with a top that shows what it is made of.
void draw_shape(const Canvas& canvas, const Scenery& scenery, const Shape& shape, double seconds) {
    draw_outline(canvas, scenery, shape, false, seconds);
}

/// One cell of the map, with a canvas that has the cell's bottom left corner as its origin.
struct Cell {
    const TileMap& map;
    const Scenery& scenery;
    int x;
    int y;
    Canvas canvas;

    Tile tile(int dx = 0, int dy = 0) const { return map.at(x + dx, y + dy); }
    /// The same for a cell in every frame.
    Random rng() const { return {static_cast<std::uint64_t>(x) << 20 | static_cast<unsigned>(y)}; }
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
        Random rng{static_cast<std::uint64_t>(cell.x + dx + 1) << 24 |
                   static_cast<unsigned>(cell.y + dy + 1)};
        return Vec2{dx + rng.real(0.35, 0.65), dy + rng.real(0.25, 0.75)};
    };
    cell.canvas.seamless().polygon({corner(-1, -1), corner(0, -1), corner(0, 0), corner(-1, 0)},
                                   cell.scenery.deep_rock);
}

void draw_plant(const Canvas& root, const Scenery& scenery, Random rng, double seconds) {
    const Canvas plant = root.turned(6 * std::sin(1.7 * seconds + rng.real(0, 6)));
    for (const double lean : {-0.13, 0.0, 0.14}) {
        plant.polygon(
            {{lean / 2 - 0.05, -0.03}, {lean / 2 + 0.05, -0.03}, {lean, rng.real(0.16, 0.3)}},
            scenery.turf_lit);
    }
    if (rng.chance(0.6)) return;
    plant.line({0, 0}, {0.03, 0.38}, 0.035, scenery.turf_lit);
    plant.disc({0.03, 0.4}, 0.09, scenery.bloom);
    plant.disc({0.03, 0.4}, 0.04, palette::gold);
}

void draw_solid_details(const Cell& cell, const hangtime::Level& level, double seconds) {
    Random rng = cell.rng();
    if (rng.chance(0.3)) {
        const double size = rng.real(0.5, 1);
        cell.canvas.moved({rng.real(0.25, 0.75), rng.real(0.2, 0.4)})
            .turned(rng.real(0, 360))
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
    if (open_left) draw_cliff(cell.canvas, cell.scenery, rng);
    if (open_right) draw_cliff(mirrored, cell.scenery, rng);
    if (cell.y > 0 && cell.tile(0, -1) == Tile::empty && !backed(0, -1, {0.5, -0.01}))
        draw_underside(cell.canvas, cell.scenery, rng);
    const bool covered = backed(0, 1, {0.02, 1.01}) && backed(0, 1, {0.98, 1.01});
    if (covered || cell.tile(0, 1) == Tile::hazard) return;
    if (rng.chance(0.4))
        draw_plant(cell.canvas.moved({rng.real(0.2, 0.8), 1}), cell.scenery, rng, seconds);
    draw_turf(cell.canvas, cell.scenery, {0, 1}, {1, 1}, rng);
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

void draw_quad(const Canvas& world, const hangtime::ArtQuad& quad, Image& image,
               const Color& tint) {
    const Vec2 size{1.0 * image.width, 1.0 * image.height};
    const bool whole = quad.source.size().x <= 0 || quad.source.size().y <= 0;
    const Box source = whole ? Box{{}, size} : quad.source;
    const Vec2 pixels = quad.per_pixel ? Vec2{1, 1} : source.size();
    const Vec2 across = (quad.corners[1] - quad.corners[0]) / pixels.x;
    const Vec2 down = (quad.corners[3] - quad.corners[0]) / pixels.y;

    // An image may be smaller than its tileset says.
    const auto within = [&](Vec2 at) {
        return Vec2{std::clamp(at.x, 0.0, size.x), std::clamp(at.y, 0.0, size.y)};
    };
    const Box shown{within(source.min), within(source.max)};
    if (!shown.overlaps(source)) return;
    const auto place = [&](double x, double y) {
        return quad.corners[0] + across * (x - source.min.x) + down * (y - source.min.y);
    };
    const auto [min, max] = shown;
    // Rounding at the very edge would take a pixel of the next tile in the image.
    const Box safe = shown.grown(-1.0 / 128);
    world.image(
        image,
        {{safe.min.x / size.x, safe.min.y / size.y}, {safe.max.x / size.x, safe.max.y / size.y}},
        {place(min.x, min.y), place(max.x, min.y), place(max.x, max.y), place(min.x, max.y)}, tint);
}

}  // namespace

// The canvas takes only convex polygons, so an outline is filled in upright slices.
void fill_outline(const Canvas& canvas, const std::vector<Vec2>& points, const Color& color) {
    std::vector<double> cuts(points.size());
    std::transform(points.begin(), points.end(), cuts.begin(), [](Vec2 point) { return point.x; });
    std::sort(cuts.begin(), cuts.end());
    const Box view = canvas.visible();
    std::vector<std::pair<double, double>> heights;
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const double left = cuts[cut - 1];
        const double right = cuts[cut];
        if (left == right || right < view.min.x || left > view.max.x) continue;
        heights.clear();
        Vec2 a = points.back();
        for (const Vec2 b : points) {
            const auto at = [&](double x) {
                return hangtime::math::lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
            };
            if ((a.x <= left) != (b.x <= left)) heights.emplace_back(at(left), at(right));
            a = b;
        }
        std::sort(heights.begin(), heights.end());
        for (std::size_t top = 1; top < heights.size(); top += 2) {
            canvas.seamless().polygon({{left, heights[top - 1].first},
                                       {right, heights[top - 1].second},
                                       {right, heights[top].second},
                                       {left, heights[top].first}},
                                      color);
        }
    }
}

void draw_turf(const Canvas& canvas, const Scenery& scenery, Vec2 left, Vec2 right,
               hangtime::Random rng) {
    const int teeth = static_cast<int>(std::clamp((right.x - left.x) * 3 + 0.5, 1.0, 4096.0));
    const auto under = [&](double tooth, double depth) {
        return lerp(left, right, tooth / teeth) - Vec2{0, depth};
    };
    for (int tooth = 0; tooth < teeth; ++tooth) {
        canvas.polygon(
            {under(tooth, 0.2), under(tooth + 1, 0.2), under(tooth + 0.5, rng.real(0.32, 0.46))},
            scenery.turf);
    }
    draw_strip(canvas, left, right, 0.22, scenery.turf);
    draw_strip(canvas, left, right, 0.08, scenery.turf_lit);
}

void draw_area(const Canvas& canvas, const hangtime::SensorArea& area, double seconds) {
    using hangtime::SensorKind;
    if (area.kind == SensorKind::none || !canvas.visible().touches(area.shape.bounds())) return;
    const Color color = area.kind == SensorKind::hazard   ? palette::danger
                        : area.kind == SensorKind::goal   ? palette::gold
                        : area.kind == SensorKind::ladder ? palette::wood
                                                          : palette::paper;
    fill_outline(canvas, area.shape.points, color.with_alpha(0.5 + 0.1 * std::sin(4 * seconds)));
    for (const Surface& side : area.shape.surfaces()) canvas.line(side.a, side.b, 0.06, color);
}

void draw_sensor(const Canvas& canvas, const hangtime::SensorArea& area, double seconds) {
    const Box bounds = area.shape.bounds();
    if (area.kind != hangtime::SensorKind::goal || std::max(bounds.size().x, bounds.size().y) > 4)
        draw_area(canvas, area, seconds);
    else if (canvas.visible().grown(4).touches(bounds))
        draw_finish(canvas.moved(bounds.feet()), seconds);
}

Color track_color(const Scenery& scenery) {
    const bool dark = scenery.sky == Scenery::Sky::stars || scenery.sky == Scenery::Sky::roof;
    return (dark ? scenery.turf_lit : palette::steel).with_alpha(0.7);
}

void draw_platform(const Canvas& world, const Scenery& scenery, const Shape& shape, Vec2 middle,
                   double degrees, double seconds) {
    const Box bounds = shape.bounds();
    for (const Canvas& sheet : {world.shadow(), world}) {
        const Canvas placed = sheet.moved(middle).turned(degrees).moved(-bounds.center());
        if (shape.one_way) draw_hull(placed, bounds, seconds);
        draw_outline(placed, scenery, shape, true, seconds);
        if (!shape.one_way) placed.disc(bounds.center(), 0.1, palette::gold);
    }
}

void draw_platforms(const Canvas& world, const Scenery& scenery, const hangtime::Level& level,
                    double level_seconds,
                    const std::function<Vec2(const hangtime::Platform&)>& middle_of) {
    const Box view = world.visible().grown(1);
    for (const hangtime::Platform& platform : level.platforms) {
        if (platform.shape().points.empty() || !view.touches(platform.reach())) continue;
        draw_track(world, platform.shape().bounds().center(), platform.path(),
                   track_color(scenery));
        draw_platform(world, scenery, platform.shape(), middle_of(platform),
                      platform.path().spin * level_seconds, level_seconds);
    }
}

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
            draw_turf(cell.canvas, cell.scenery, {0, 0}, {1, 1}, cell.rng());
        if (cell.tile() == Tile::slope_down)
            draw_turf(cell.canvas, cell.scenery, {0, 1}, {1, 0}, cell.rng());
        draw_custom(cell, seconds);
    });
    for (const hangtime::Shape* shape : shapes) draw_shape(world, scenery, *shape, seconds);
    for (const hangtime::SensorArea& area : level.shapes.areas()) draw_sensor(world, area, seconds);
}

void draw_art(const Canvas& world, const Art& art) {
    const Box view = world.visible();
    if (const auto color = art.layout.background)
        world.seamless().box(view.grown(1), Color::from_hex(*color));
    for (const hangtime::ArtLayer& layer : art.layout.layers) {
        for (const hangtime::ArtQuad& quad : layer.quads_in(view)) {
            const auto& image = art.images[quad.image];
            if (image && !quad.dynamic)
                draw_quad(world, quad, *image, layer.tint.with_alpha(layer.opacity * quad.opacity));
        }
    }
}

}  // namespace demo
