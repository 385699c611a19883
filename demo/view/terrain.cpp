#include "view/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "view/gates.hpp"
#include "view/objects.hpp"

namespace demo {
namespace {

using hangtime::Random;
using hangtime::Shape;
using hangtime::Surface;
using hangtime::Tile;
using hangtime::TileMap;

// Tiles other than rock. Each is drawn for a cell from (0, 0) to (1, 1).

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

// The open sides of a cell of rock that goes from (0, 0) to (1, 1). They stray from it by little,
// so that what looks solid is solid.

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

/// The piece that holds a point, if any.
const TerrainPiece* piece_at(const Terrain& terrain, Vec2 point) {
    const auto found = std::ranges::find_if(
        terrain.pieces, [&](const TerrainPiece& piece) { return piece.bounds().contains(point); });
    return found == terrain.pieces.end() ? nullptr : &*found;
}

/// The tile at a point. Between the rooms of a world, the rock at the nearest edge goes on.
Tile tile_at(const Terrain& terrain, Vec2 point) {
    double least = std::numeric_limits<double>::infinity();
    Tile tile = Tile::empty;
    for (const TerrainPiece& piece : terrain.pieces) {
        const Box inside = piece.bounds().grown(-0.01);
        const Vec2 near{std::max(std::min(point.x, inside.max.x), inside.min.x),
                        std::max(std::min(point.y, inside.max.y), inside.min.y)};
        const double distance = length(near - point);
        if (distance >= least) continue;
        least = distance;
        tile = piece.level->tiles.at(static_cast<int>(near.x - piece.corner.x),
                                     static_cast<int>(near.y - piece.corner.y));
    }
    return least < 0.02 || (terrain.endless && tile == Tile::solid) ? tile : Tile::empty;
}

/// The same for a cell of the world in every frame, and from every room.
Random cell_rng(Vec2 corner, int shift) {
    return {(static_cast<std::uint64_t>(std::llround(corner.x)) << shift) +
            static_cast<std::uint64_t>(std::llround(corner.y))};
}

/// One cell of a map, with a canvas that has the cell's bottom left corner as its origin.
struct Cell {
    const Terrain& terrain;
    const TerrainPiece& piece;
    const TileMap& map;
    const Scenery& scenery;
    int x;  ///< It is outside the map for rock between rooms.
    int y;
    Canvas canvas;

    Vec2 corner(int dx = 0, int dy = 0) const {
        return piece.corner + Vec2{1.0 * (x + dx), 1.0 * (y + dy)};
    }
    bool in_map(int dx = 0, int dy = 0) const {
        return x + dx >= 0 && x + dx < map.width() && y + dy >= 0 && y + dy < map.height();
    }
    Tile tile(int dx = 0, int dy = 0) const {
        return in_map(dx, dy) ? map.at(x + dx, y + dy)
                              : tile_at(terrain, corner(dx, dy) + Vec2{0.5, 0.5});
    }
    /// Whether the view can go there. It stops at the sides and the bottom of a lone level.
    bool shows(int dx, int dy) const { return terrain.endless || in_map(dx, dy); }
    Random rng() const { return cell_rng(corner(), 20); }
};

void add_visible_cells(const Canvas& world, const Terrain& terrain, const TerrainPiece& piece,
                       std::vector<Cell>& cells) {
    const Box view = world.visible().grown(2).moved(-piece.corner);
    const TileMap& map = piece.level->tiles;
    // The rock between rooms is on the grid of the first.
    const bool fills = terrain.endless && &piece == terrain.pieces.data();
    const auto limit = [&](double at, int count) {
        constexpr double far = 1e9;
        return static_cast<int>(fills ? std::clamp(at, -far, far)
                                      : std::clamp<double>(at, 0, count));
    };
    for (int y = limit(view.min.y, map.height()); y < limit(view.max.y, map.height()); ++y) {
        for (int x = limit(view.min.x, map.width()); x < limit(view.max.x, map.width()); ++x) {
            Cell cell{terrain, piece, map, terrain.scenery, x, y, world};
            if (!cell.in_map() && piece_at(terrain, cell.corner() + Vec2{0.5, 0.5})) continue;
            if (cell.tile() == Tile::empty) continue;
            cell.canvas = world.moved(cell.corner());
            cells.push_back(cell);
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
        if (cell.terrain.endless) return cell.tile(dx, dy) == Tile::solid;
        return cell.map.at(std::max(cell.x + dx, 0), std::max(cell.y + dy, 0)) == Tile::solid;
    };
    for (const int dy : {-1, 0, 1}) {
        if (!solid(-1, dy) || !solid(0, dy)) return;
    }
    const auto corner = [&](int dx, int dy) {
        Random rng = cell_rng(cell.corner(dx + 1, dy + 1), 24);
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

void draw_solid_details(const Cell& cell, double seconds) {
    Random rng = cell.rng();
    if (rng.chance(0.3)) {
        const double size = rng.real(0.5, 1);
        cell.canvas.moved({rng.real(0.25, 0.75), rng.real(0.2, 0.4)})
            .turned(rng.real(0, 360))
            .scaled({size, size})
            .polygon({{-0.2, -0.08}, {0.1, -0.14}, {0.2, 0.04}, {-0.06, 0.14}}, cell.scenery.fleck);
    }
    const auto backed = [&](int dx, int dy, Vec2 point) {
        if (is_ground(cell.tile(dx, dy))) return true;
        const TerrainPiece* piece = piece_at(cell.terrain, cell.corner() + point);
        if (piece == nullptr) piece = &cell.piece;
        const Vec2 at = cell.corner() + point - piece->corner;
        return piece->level->tiles.solid_at(at, hangtime::all_layers) ||
               piece->level->shapes.solid_at(at, hangtime::all_layers);
    };
    const bool open_left = cell.shows(-1, 0) && !backed(-1, 0, {-0.01, 0.5});
    const bool open_right = cell.shows(1, 0) && !backed(1, 0, {1.01, 0.5});
    const Canvas mirrored = cell.canvas.moved({1, 0}).scaled({-1, 1});
    if (open_left) draw_cliff(cell.canvas, cell.scenery, rng);
    if (open_right) draw_cliff(mirrored, cell.scenery, rng);
    if (cell.shows(0, -1) && cell.tile(0, -1) == Tile::empty && !backed(0, -1, {0.5, -0.01}))
        draw_underside(cell.canvas, cell.scenery, rng);
    if (cell.tile(0, 1) == Tile::hazard) return;
    // The foot of a hill may cover part of it.
    constexpr double step = 1.0 / 8;
    double left = 0;
    double right = 1;
    while (left < right && backed(0, 1, {left + step / 2, 1.12})) left += step;
    while (left < right && backed(0, 1, {right - step / 2, 1.12})) right -= step;
    if (left == right) return;
    if (rng.chance(0.4) && right - left == 1)
        draw_plant(cell.canvas.moved({rng.real(0.2, 0.8), 1}), cell.scenery, rng, seconds);
    draw_turf(cell.canvas, cell.scenery, {left, 1}, {right, 1}, rng);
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

/// Null for air.
const Color* plain_color(const TileMap& map, const Scenery& scenery, Tile tile) {
    const hangtime::TileType& type = map.type(tile);
    if (type.sensor == hangtime::SensorKind::hazard) return &palette::danger;
    if (type.sensor == hangtime::SensorKind::goal) return &palette::gold;
    if (tile == Tile::one_way || tile == Tile::ladder) return &palette::wood;
    return is_ground(tile) || !type.shapes.empty() ? &scenery.rock : nullptr;
}

/// From afar a tile is a few points, so each run of like tiles is one flat box.
void draw_plain_tiles(const Canvas& room, const TileMap& map, const Scenery& scenery) {
    const Box view = room.visible();
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    const int end = cell(view.max.x + 1, map.width());
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y + 1, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < end;) {
            const int first = x;
            const Tile tile = map.at(x, y);
            while (x < end && map.at(x, y) == tile) ++x;
            if (const Color* color = plain_color(map, scenery, tile))
                room.box({{1.0 * first, 1.0 * y}, {1.0 * x, y + 1.0}}, *color);
        }
    }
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

void draw_terrain(const Canvas& world, const Terrain& terrain, double seconds) {
    const auto draw_shapes = [&](const Canvas& sheet) {
        for (const TerrainPiece& piece : terrain.pieces) {
            const Canvas placed = sheet.moved(piece.corner);
            const Box view = placed.visible().grown(1);
            for (const Shape& shape : piece.level->shapes.shapes()) {
                if (view.touches(shape.bounds()))
                    draw_shape(placed, terrain.scenery, shape, seconds);
            }
        }
    };
    std::vector<Cell> cells;
    constexpr double least_points_for_detail = 10;
    for (const TerrainPiece& piece : terrain.pieces) {
        if (world.points_per_unit() >= least_points_for_detail)
            add_visible_cells(world, terrain, piece, cells);
        else
            draw_plain_tiles(world.moved(piece.corner).seamless(), piece.level->tiles,
                             terrain.scenery);
    }

    // Each pass covers all rooms, so that none lies over another.
    draw_shapes(world.shadow());
    for (Cell cell : cells) {
        cell.canvas = cell.canvas.shadow();
        draw_rock_shadow(cell);
        draw_custom(cell, seconds);
        draw_fixture(cell, seconds);
    }
    for (const Cell& cell : cells) {
        draw_fixture(cell, seconds);
        draw_rock(cell);
    }
    for (const Cell& cell : cells) draw_deep_rock(cell);
    for (const Cell& cell : cells) {
        if (cell.tile() == Tile::solid) draw_solid_details(cell, seconds);
        if (cell.tile() == Tile::slope_up)
            draw_turf(cell.canvas, cell.scenery, {0, 0}, {1, 1}, cell.rng());
        if (cell.tile() == Tile::slope_down)
            draw_turf(cell.canvas, cell.scenery, {0, 1}, {1, 0}, cell.rng());
        draw_custom(cell, seconds);
    }
    draw_shapes(world);
    for (const TerrainPiece& piece : terrain.pieces) {
        for (const hangtime::SensorArea& area : piece.level->shapes.areas())
            draw_sensor(world.moved(piece.corner), area, seconds);
    }
}

void draw_art(const Canvas& world, const Art& art) {
    const Box view = world.visible();
    for (const hangtime::ArtLayer& layer : art.layout.layers) {
        for (const hangtime::ArtQuad& quad : layer.quads_in(view)) {
            const auto& image = art.images[quad.image];
            if (image && !quad.dynamic)
                draw_quad(world, quad, *image, layer.tint.with_alpha(layer.opacity * quad.opacity));
        }
    }
}

}  // namespace demo
