#include "view/bodies.hpp"

#include <hangtime/base/containers.hpp>
#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

using hangtime::to_vec2;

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
