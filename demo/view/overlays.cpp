#include "view/overlays.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "view/terrain.hpp"

namespace demo {
namespace {

using hangtime::Shape;

void trace(const Canvas& canvas, const Shape& shape, const Color& color) {
    const std::vector<Vec2>& points = shape.points;
    if (points.size() == 1) canvas.disc(points[0], 0.12, color);
    for (std::size_t index = 1; index < points.size(); ++index)
        canvas.line(points[index - 1], points[index], 0.05, color);
    if (shape.closed && points.size() > 2) canvas.line(points.back(), points[0], 0.05, color);
}

void tint(const Canvas& canvas, const Shape& shape) {
    if (shape.solid()) fill_outline(canvas, shape.points, palette::water.with_alpha(0.45));
    for (const hangtime::Surface& side : shape.surfaces())
        canvas.line(side.a, side.b, 0.06, shape.one_way ? palette::grass_lit : palette::ice);
}

void tint_boxes(const Canvas& world, const std::vector<Box>& boxes, const Color& color) {
    const Canvas flat = world.seamless();
    const Box view = world.visible();
    for (const Box& box : boxes) {
        if (view.touches(box)) flat.box(box, color);
    }
}

/// `width` is in points. A dark edge shows it against any sky.
void draw_route_line(const Canvas& world, const std::vector<Vec2>& path, const Color& color,
                     double width) {
    constexpr double longest_step = 3;  // tiles; more is a portal or a respawn
    const Box view = world.visible().grown(2);
    // Over a whole world it is thinner, or it would hide the rooms.
    const double point = 1 / std::max(world.points_per_unit(), 2.5);
    const Vec2 lift{0, 0.08};  // clear of the grass
    for (const bool edge : {true, false}) {
        Vec2 from = path.empty() ? Vec2{} : path.front();
        for (const Vec2 to : path) {
            const double step = length(to - from);
            if (step < 3 * point) continue;
            if (step < longest_step + 3 * point && view.contains(to)) {
                world.line(from + lift, to + lift, (edge ? width + 2.5 : width) * point,
                           edge ? palette::ink.with_alpha(color.a) : color);
            }
            from = to;
        }
    }
}

}  // namespace

void draw_jump_arc(const Canvas& world, const Game& game, double alpha) {
    if (!game.hero_alive() || game.state().goal_tick > 0) return;
    const hangtime::Character& hero = game.hero();
    // These moves have no jump ahead to show, and the dots would hide the pose.
    using hangtime::Move;
    for (const Move move : {Move::crouch, Move::wall_slide, Move::climb, Move::ladder,
                            Move::knockback, Move::rope, Move::swim}) {
        if (hero.active.has(move)) return;
    }
    const double stick = game.state().input.x();
    // A hero at rest shows the jump ahead of it, which says more than one straight up.
    const double direction = stick == 0 && hero.body.grounded ? hero.facing : stick;
    const auto path = game.predict_jump(direction);

    // On the ground the arc travels with the hero, who is drawn between two ticks.
    const Canvas canvas =
        hero.body.grounded ? world.moved(hero.position_at(alpha) - hero.body.position) : world;
    const auto spacing = static_cast<std::size_t>(game.rules().ticks(1.0 / 30));
    // Counted from the end, so that the dots stay put during a flight.
    for (std::size_t index = (path.size() - 1) % spacing; index < path.size(); index += spacing) {
        canvas.disc(path[index], 0.085, palette::rock);
        canvas.disc(path[index], 0.055, palette::paper);
    }
    if (!hero.body.grounded || hero.body.flipped) return;
    const Vec2 apex =
        *std::max_element(path.begin(), path.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
    const auto in_the_way = [&](const Sign& sign) { return length(sign.at - apex) < 6; };
    if (std::ranges::any_of(game.look(game.room_index()).signs, in_the_way)) return;
    canvas.tag(apex + Vec2{0, 0.3}, fmt::format("{:.1f} tiles", apex.y - path.front().y));
}

void draw_collision(const Canvas& world, const hangtime::Level& level) {
    const Box view = world.visible();
    const hangtime::TileMap& map = level.tiles;
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp<double>(at, 0, count));
    };
    for (int y = cell(view.min.y, map.height()); y < cell(view.max.y + 1, map.height()); ++y) {
        for (int x = cell(view.min.x, map.width()); x < cell(view.max.x + 1, map.width()); ++x) {
            const hangtime::TileType& type = map.type(map.at(x, y));
            const Canvas canvas = world.moved({1.0 * x, 1.0 * y});
            for (const Shape& shape : type.shapes) tint(canvas, shape);
            if (type.sensor != hangtime::SensorKind::none)
                draw_area(canvas, {Shape::box(type.sensor_area), type.sensor}, 0);
        }
    }
    for (const Shape& shape : level.shapes.shapes()) {
        if (view.touches(shape.bounds())) tint(world, shape);
    }
    for (const hangtime::SensorArea& area : level.shapes.areas()) draw_area(world, area, 0);
    for (const Box& box : level.checkpoints) {
        if (view.touches(box)) trace(world, Shape::box(box), palette::grass);
    }
    for (const Box& room : level.camera_rooms) {
        if (view.touches(room)) trace(world, Shape::box(room), palette::gold);
    }
}

void draw_objects(const Canvas& world, const hangtime::Level& level) {
    constexpr std::size_t longest_name = 40;
    const Box view = world.visible().grown(2);
    for (const hangtime::LevelObject& object : level.objects) {
        const Box bounds = object.shape.bounds();
        if (!view.touches(bounds)) continue;
        trace(world, object.shape, palette::rubber);
        const std::string_view name =
            std::string_view{object.name.empty() ? object.kind : object.name}.substr(0,
                                                                                     longest_name);
        if (!name.empty()) world.tag({bounds.center().x, bounds.max.y + 0.2}, name);
    }
}

void draw_survey(const Canvas& world, const Survey& survey, bool outdated) {
    const double strength = outdated ? 0.4 : 1;
    const Color warning = palette::danger.with_alpha(strength);
    const Box view = world.visible().grown(3);
    tint_boxes(world, survey.reached, palette::water.with_alpha(0.3 * strength));
    tint_boxes(world, survey.traps, palette::danger.with_alpha(0.45 * strength));
    draw_route_line(world, survey.path, Color::from_hex(0xeadcff).with_alpha(strength), 2.5);
    for (const Box& pickup : survey.missed_pickups) {
        if (!view.touches(pickup)) continue;
        const Canvas cross = world.moved(pickup.center());
        cross.line({-0.4, -0.4}, {0.4, 0.4}, 0.12, warning);
        cross.line({-0.4, 0.4}, {0.4, -0.4}, 0.12, warning);
    }
    if (const auto& miss = survey.near_miss; miss && view.contains(miss->stuck)) {
        world.disc(miss->stuck, 0.24, warning);
        if (!outdated) {
            world.tag(miss->stuck - Vec2{0, 0.9},
                      fmt::format("stuck, {:.1f} tiles from the goal", miss->distance));
        }
    }
}

void draw_jump_tightness(const Canvas& world, const Survey& survey, bool outdated) {
    const Canvas canvas = world.faded(outdated ? 0.4 : 1);
    const Box view = world.visible().grown(8);
    const double point = 1 / world.points_per_unit();
    for (const SurveyedJump& jump : survey.jumps) {
        if (!view.contains(jump.flight.front())) continue;
        const Tightness& tightness = *std::ranges::find_if(
            tightnesses, [&](const Tightness& each) { return jump.seconds <= each.seconds; });
        draw_route_line(canvas, jump.flight, tightness.color, 3.5);
        // Zoomed far out, the tags would cover the level.
        if (outdated || &tightness == &tightnesses.back() || world.points_per_unit() < 5) continue;
        canvas.tag(jump.flight.front() - Vec2{0, 28 * point},
                   fmt::format("{} tick{}", jump.window, jump.window == 1 ? "" : "s"));
    }
}

}  // namespace demo
