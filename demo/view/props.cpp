#include "view/props.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/math.hpp>

#include "platform/image.hpp"
#include "sim/billiards.hpp"
#include "sim/paper_prop.hpp"

namespace demo {
namespace {

using hangtime::to_vec2;

void draw_spinning_ball(const Canvas& at, double radius, double angle, const Color& color) {
    at.shadow().disc({}, radius, color);
    at.disc({}, radius, palette::ink);
    at.disc({}, radius * 0.88, color);
    const Canvas spun = at.turned(angle * 180 / std::numbers::pi);
    for (const double side : {-0.5, 0.5}) spun.disc({side * radius, 0}, radius * 0.2, palette::ink);
}

/// Streaks over a ball whose spin is not that of rolling, on the side that its top is going to.
void draw_slip(const Canvas& at, const hangtime::Ball& ball, double radius) {
    const double slip = std::clamp((ball.roll - ball.velocity.x) / 8, -1.0, 1.0);
    if (std::abs(slip) < 0.1 || std::abs(ball.roll) < 1) return;
    for (int streak = 0; streak < 6; ++streak) {
        at.turned(-slip * 14 * streak)
            .disc({0, radius + 0.13}, 0.02 + 0.008 * streak, palette::hero_shade);
    }
}

void draw_warning(const Canvas& at) {
    at.polygon({{-0.32, 0}, {0.32, 0}, {0, 0.56}}, palette::danger);
    at.line({0, 0.19}, {0, 0.4}, 0.07, palette::paper);
    at.disc({0, 0.1}, 0.045, palette::paper);
}

/// Dots, and a ring where it stops. Returns that place, or where it starts to fall.
Vec2 draw_ball_path(const Canvas& world, const hangtime::BallPath& path, double radius,
                    const Color& color, std::size_t spacing) {
    Vec2 last = path.centers.front();
    for (std::size_t tick = spacing; tick < path.centers.size(); tick += spacing) {
        if (length(path.centers[tick] - last) < 0.25) continue;
        last = path.centers[tick];
        world.disc(path.centers[tick], 0.075, palette::ink);
        world.disc(path.centers[tick], 0.05, color.with_alpha(0.9));
    }
    if (path.end.at_rest()) {
        constexpr int dashes = 12;
        for (int dash = 0; dash < dashes; ++dash) {
            world.moved(path.end.center)
                .turned(360.0 * dash / dashes)
                .line({-radius / 6, radius}, {radius / 6, radius}, 0.06, palette::ink);
        }
        world.disc(path.end.center, 0.12, palette::ink);
        world.disc(path.end.center, 0.09, color);
    }
    if (!path.end.lost) return path.end.center;
    const double level = path.centers.front().y - radius;
    return *std::find_if(path.centers.begin(), path.centers.end() - 1,
                         [&](Vec2 center) { return center.y < level; });
}

std::string describe_shot(const Aim& aim, const hangtime::ShotForecast& forecast) {
    std::string text = "Centre";
    if (aim.shot.height != 0) text = aim.shot.height > 0 ? "High" : "Low";
    if (aim.shot.power < 1) text += fmt::format(", {:.0f}%", 100 * aim.shot.power);
    if (forecast.into_pit) return text + ": this ball is lost";
    if (forecast.falls_short) return text + ": falls short";
    return forecast.hit && forecast.hit->end.lost ? text + ": pots it" : text;
}

/// As they were `lag` seconds ago.
void draw_balls(const Canvas& world, const Game& game, double lag) {
    const hangtime::Balls& balls = game.state().balls;
    const double radius = game.state().ball_params.radius;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const hangtime::Ball& ball = balls[index];
        if (ball.lost) continue;
        const Canvas at = world.moved(ball.center - ball.velocity * lag);
        draw_spinning_ball(at, radius, ball.angle + ball.roll / radius * lag,
                           game.course().balls[index].color);
        draw_slip(at, ball, radius);
    }
}

/// The aiming lines, if the hero has a ball at rest in reach.
void draw_aim(const Canvas& world, const Game& game) {
    const std::optional<Aim> aim = aim_at_ball(game.rules(), game.state());
    if (!aim || !game.state().balls[aim->ball].at_rest()) return;
    const GameState& state = game.state();
    const hangtime::ShotForecast forecast = forecast_shot(
        state.balls, aim->ball, aim->shot, state.ball_params, game.stage(), state.tick());
    const double radius = game.state().ball_params.radius;
    const auto spacing = static_cast<std::size_t>(game.rules().ticks(1.0 / 15));
    if (const auto& hit = forecast.hit)
        draw_ball_path(world, *hit, radius, game.course().balls[hit->ball].color, spacing);
    const Vec2 end = draw_ball_path(world, forecast.struck, radius, palette::hero_shade, spacing);
    if (forecast.falls_short || forecast.into_pit) {
        // At the edge of the view, if the place is beyond it.
        const Box view = world.visible().grown(-0.6);
        const double x = std::max(view.min.x, std::min(end.x, view.max.x));
        draw_warning(world.moved({x, end.y + radius + 0.3}));
    }

    const Canvas ball = world.moved(game.state().balls[aim->ball].center);
    const Vec2 way = normalized(aim->shot.direction);
    const Vec2 across = Vec2{-way.y, way.x} * (way.x < 0 ? -1 : 1);
    const Vec2 tip = (across * (0.6 * aim->shot.height) - way) * radius;
    ball.polygon({tip, tip - way * 0.3 + across * 0.13, tip - way * 0.3 - across * 0.13},
                 palette::ink);
    if (state.cue.aimed()) ball.line(way * radius, way * 30, 0.03, palette::ink.with_alpha(0.4));
    ball.tag({0, radius + 1.2}, describe_shot(*aim, forecast));
}

using PrintCorners = std::vector<hangtime::paper::Vertex>;

/// The part of a convex polygon where `dot(uv, axis)` is at least `least`.
PrintCorners part_beyond(const PrintCorners& corners, Vec2 axis, double least) {
    PrintCorners kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto& from = corners[i];
        const auto& to = corners[(i + 1) % corners.size()];
        const double from_depth = dot(from.uv, axis) - least;
        const double to_depth = dot(to.uv, axis) - least;
        if (from_depth >= 0) kept.push_back(from);
        if ((from_depth >= 0) == (to_depth >= 0)) continue;
        const double share = from_depth / (from_depth - to_depth);
        kept.push_back({lerp(from.place, to.place, share), lerp(from.uv, to.uv, share)});
    }
    return kept;
}

/// The whole sheet in its dyed colours, or null if it has no dye.
std::shared_ptr<const Image> dyed_picture(const PaperLook& look, const Box& texture) {
    constexpr double pixels_per_tile = 24;
    if (look.dye.layers().empty()) return nullptr;
    auto picture = std::make_shared<Image>();
    picture->width = static_cast<int>(std::ceil(texture.size().x * pixels_per_tile));
    picture->height = static_cast<int>(std::ceil(texture.size().y * pixels_per_tile));
    for (int y = 0; y < picture->height; ++y) {
        for (int x = 0; x < picture->width; ++x) {
            const Vec2 uv{(x + 0.5) / picture->width, (y + 0.5) / picture->height};
            picture->pixels.push_back(to_bytes(look.dye.color_at(uv, look.color)));
        }
    }
    return picture;
}

/// About a tile across.
void draw_tool_icon(const Canvas& at, const PaperTool& tool) {
    if (tool.kind == PaperTool::Kind::blade) {
        for (const double side : {-1.0, 1.0}) {
            const Canvas half = at.scaled({side, 1}).turned(24);
            half.polygon({{-0.06, -0.16}, {0.07, -0.16}, {0.07, 0.2}, {-0.03, 0.44}},
                         palette::steel);
            half.disc({0.03, -0.27}, 0.14, palette::hero_shade);
            half.disc({0.03, -0.27}, 0.07, palette::paper);
        }
        at.disc({}, 0.04, palette::ink);
    } else if (tool.kind == PaperTool::Kind::brush) {
        at.disc({0, -0.12}, 0.28, tool.dye);
        at.polygon({{-0.235, 0.03}, {0.235, 0.03}, {0, 0.42}}, tool.dye);
        at.disc({-0.11, -0.12}, 0.06, palette::paper.with_alpha(0.7));
    } else {
        at.polygon({{-0.34, -0.36}, {0.34, -0.36}, {0.34, 0.36}, {0.08, 0.36}, {-0.34, -0.06}},
                   palette::rubber);
        at.polygon({{-0.34, -0.06}, {0.14, -0.12}, {0.08, 0.36}}, palette::shadow);
        at.polygon({{-0.34, -0.06}, {0.05, -0.03}, {0.08, 0.36}},
                   lerp(palette::rubber, palette::paper, 0.6));
    }
}

void draw_tool_rack(const Canvas& world, const PaperTool& in_hand) {
    constexpr std::array hints{"Drag to cut, or pick a tool", "Drag or hold to dye",
                               "Click a sheet to curl it"};
    const Box rack = paper_tools().front().button.joined(paper_tools().back().button);
    world.rounded_box(rack.grown(0.06), 0.2, palette::wood);
    for (const PaperTool& tool : paper_tools()) {
        const Box card = tool.button.grown(-0.1);
        if (&tool == &in_hand) world.rounded_box(card.grown(0.09), 0.2, palette::gold);
        world.rounded_box(card, 0.12, &tool == &in_hand ? palette::paper : palette::straw);
        draw_tool_icon(world.moved(card.center() + Vec2{0, 0.16}), tool);
        world.text(card.feet() + Vec2{0, 0.2}, tool.label, 0.36, palette::ink);
    }
    world.text(rack.feet() - Vec2{0, 0.4}, hints.at(static_cast<std::size_t>(in_hand.kind)), 0.42,
               palette::paper);
}

void draw_ball(const Canvas& body, const b2CircleShape& circle) {
    const Canvas ball = body.moved(to_vec2(circle.m_p)).scaled({circle.m_radius, circle.m_radius});
    ball.disc({}, 1, palette::rubber);
    for (const double x : {-0.55, 0.55}) ball.disc({x, 0}, 0.22, palette::paper);
}

void draw_polygon(const Canvas& body, const b2PolygonShape& polygon, bool loose) {
    hangtime::FixedList<Vec2, b2_maxPolygonVertices> corners;
    for (int index = 0; index < polygon.m_count; ++index)
        corners.push(to_vec2(polygon.m_vertices[index]));
    body.polygon({corners.begin(), corners.size()}, loose ? palette::wood : palette::steel);

    const Box panel = Box::around(corners[0], corners[2]).grown(-0.12);
    if (!loose || corners.size() != 4) return;
    body.box(panel, palette::straw);
    if (panel.size().y < 0.3) return;
    body.line(panel.min, panel.max, 0.12, palette::wood);
    body.line({panel.min.x, panel.max.y}, {panel.max.x, panel.min.y}, 0.12, palette::wood);
}

void draw_body(const Canvas& world, const b2Body& body, double seconds_ago) {
    const Canvas canvas =
        world.moved(to_vec2(body.GetPosition()) - to_vec2(body.GetLinearVelocity()) * seconds_ago)
            .turned(
                hangtime::math::degrees(body.GetAngle() - body.GetAngularVelocity() * seconds_ago));
    for (const b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
        if (part->GetType() == b2Shape::e_circle) {
            draw_ball(canvas, *static_cast<const b2CircleShape*>(part->GetShape()));
        } else if (part->GetType() == b2Shape::e_polygon) {
            draw_polygon(canvas, *static_cast<const b2PolygonShape*>(part->GetShape()),
                         body.GetType() == b2_dynamicBody);
        }
    }
}

}  // namespace

PaperPrint::PaperPrint(const PaperShape& shape, std::shared_ptr<const Image> dyed)
    : color_{shape.look->color}, dyed_{std::move(dyed)} {
    const Vec2 repeats = shape.texture.size();
    const hangtime::paper::CurlShading shading = curl_shading(shape.look->curl);
    for (const hangtime::paper::Region& region : shape.regions) {
        for (const hangtime::paper::Triangle& triangle : triangulate(region, shape.texture)) {
            ground_.push_back(triangle);
            add_stripes(triangle, repeats);
            add_stripes(triangle, {repeats.x, -repeats.y});
            double start = 0;
            for (const auto& [end, light] : shading.bands) {
                const Color tone = light > 0 ? palette::paper : palette::ink;
                add_patch(triangle, shading.axis, std::exchange(start, end), end,
                          tone.with_alpha(std::abs(light)));
            }
        }
    }
}

void PaperPrint::add_patch(const hangtime::paper::Triangle& triangle, Vec2 axis, double low,
                           double high, const Color& color) {
    const PrintCorners part =
        part_beyond(part_beyond({triangle.begin(), triangle.end()}, axis, low), -axis, -high);
    if (part.size() < 3) return;
    Patch& patch = patches_.emplace_back(Patch{{}, color});
    for (const auto& corner : part) patch.corners.push_back(corner.place);
}

void PaperPrint::add_stripes(const hangtime::paper::Triangle& triangle, Vec2 axis) {
    const auto [low, high] = std::minmax(
        {dot(triangle[0].uv, axis), dot(triangle[1].uv, axis), dot(triangle[2].uv, axis)});
    for (auto stripe = static_cast<int>(std::floor(low)); stripe < high; ++stripe)
        add_patch(triangle, axis, stripe, stripe + 0.4, palette::paper.with_alpha(0.15));
}

void PaperPrint::draw(const Canvas& world, const hangtime::Affine& place, double opacity) const {
    const Canvas canvas = world.moved(place.origin)
                              .turned(hangtime::math::degrees(std::atan2(place.x.y, place.x.x)))
                              .seamless()
                              .faded(opacity);
    for (const auto& [a, b, c] : ground_) {
        if (dyed_)
            canvas.image_triangle(*dyed_, {a.uv, b.uv, c.uv}, {a.place, b.place, c.place});
        else
            canvas.polygon({a.place, b.place, c.place}, color_);
    }
    for (const Patch& patch : patches_) canvas.polygon(patch.corners, patch.color);
}

void PropView::draw(const Canvas& world, const Game& game, double lag) {
    const auto expired = [](const auto& cached) { return cached.first.expired(); };
    std::erase_if(prints_, expired);
    std::erase_if(dyed_, expired);
    draw_balls(world, game, lag);
    draw_aim(world, game);
    if (const auto* paper = dynamic_cast<const PaperProp*>(game.prop()))
        draw_paper(world, *paper, lag);
}

void PropView::draw_paper(const Canvas& world, const PaperProp& paper, double lag) {
    constexpr double debris_opacity = 0.55;  // so that it is not taken for solid paper
    draw_tool_rack(world, paper.tool());
    for (const auto& shape : paper.shapes()) print_of(shape).draw(world);
    for (const auto& piece : paper.debris().pieces()) {
        const double seconds_left = paper.debris().params().lifetime - piece.age;
        print_of(paper.debris_shape(piece.id))
            .draw(world.moved(piece.velocity * -lag), piece.transform,
                  debris_opacity * std::min(seconds_left, 1.0));
    }

    const hangtime::paper::Region& target = paper.topiary().target();
    const hangtime::paper::Ring& outline = target.outline;
    for (std::size_t i = 0; i < outline.size(); ++i)
        world.line(outline[i], outline[(i + 1) % outline.size()], 0.05, palette::gold);
    world.tag(target.bounds().feet() - Vec2{0, 0.95},
              fmt::format("Score {:.0f}%", 100 * paper.topiary().total()));

    for (const hangtime::paper::Sheet& sheet : paper.solid_sheets()) {
        for (const Box& anchor : sheet.anchors()) {
            world.rounded_box(anchor, 0.06, palette::wood);
            world.disc(anchor.center(), 0.08, palette::gold);
        }
    }
}

const PaperPrint& PropView::print_of(const std::shared_ptr<const PaperShape>& shape) {
    const auto [dyed, is_new] = dyed_.try_emplace(shape->look);
    if (is_new) dyed->second = dyed_picture(*shape->look, shape->texture);
    return prints_.try_emplace(shape, *shape, dyed->second).first->second;
}

void draw_bodies(const Canvas& world, const b2World& physics, double seconds_ago) {
    for (const Canvas& sheet : {world.shadow(), world}) {
        for (const b2Body* body = physics.GetBodyList(); body != nullptr; body = body->GetNext()) {
            if (body->GetType() == b2_dynamicBody || body->GetJointList() != nullptr)
                draw_body(sheet, *body, seconds_ago);
        }
    }
    for (const b2Joint* joint = physics.GetJointList(); joint != nullptr; joint = joint->GetNext())
        world.disc(to_vec2(joint->GetAnchorA()), 0.1, palette::gold);
}

}  // namespace demo
