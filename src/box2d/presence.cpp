#include <algorithm>
#include <cmath>

#include <hangtime/box2d/presence.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime::box2d {
namespace {

/// Box2D keeps polygons two skins apart, give or take its slop. A proxy that is smaller by this
/// much only just touches what the character touches, and so never shoves it.
constexpr double inset = 2 * b2_polygonRadius - b2_linearSlop / 2;

/// The share of its height by which the proxy keeps clear of a body that may rise under it.
constexpr double foot_room = 0.25;

bool is_dynamic(const b2Body* body) {
    return body != nullptr && body->GetType() == b2_dynamicBody;
}

/// The mass that a body seems to have when it is pushed at this point, in this direction.
double mass_at(const b2Body& body, b2Vec2 point, Vec2 direction) {
    const double mass = body.GetMass();
    const double inertia = body.GetInertia() - mass * body.GetLocalCenter().LengthSquared();
    const double arm = cross(to_vec2(point - body.GetWorldCenter()), direction);
    const bool turns = !body.IsFixedRotation() && inertia > 0;
    return mass / (1 + (turns ? mass * arm * arm / inertia : 0));
}

/// Applies as much of a force as leaves the point no faster than `speed`. However light the body,
/// it therefore cannot be shot away.
void press(b2Body& body, b2Vec2 point, Vec2 force, double speed, int tick_rate) {
    const Vec2 direction = normalized(force);
    const double now = dot(to_vec2(body.GetLinearVelocityFromWorldPoint(point)), direction);
    const double most = mass_at(body, point, direction) * (speed - now) * tick_rate;
    const double amount = std::min(length(force), most);
    if (amount > 0) body.ApplyForce(from_vec2<b2Vec2>(direction * amount), point, true);
}

b2Body* make_proxy(PhysicsWorld& world) {
    b2BodyDef definition;
    definition.type = b2_kinematicBody;
    definition.allowSleep = false;
    definition.enabled = false;
    b2Body* proxy = world.physics().CreateBody(&definition);
    b2PolygonShape box;
    box.SetAsBox(1, 1);
    b2FixtureDef fixture;
    fixture.shape = &box;
    fixture.friction = 0;
    fixture.filter = world.options().filter;
    world.mark(*proxy->CreateFixture(&fixture), {.layers = 0});
    return proxy;
}

}  // namespace

Presence::Presence(PhysicsWorld& world, const PresenceParams& params)
    : world_{&world}, params_{params}, proxy_{make_proxy(world)} {}

Presence::~Presence() {
    world_->unmark(*proxy_->GetFixtureList());
    world_->physics().DestroyBody(proxy_);
}

void Presence::withdraw() {
    proxy_->SetEnabled(false);
}

void Presence::follow(const Body& body, double walk_speed, int tick_rate) {
    b2Body* ground = body.grounded ? world_->body_of(body.ground.id, body.ground.point) : nullptr;
    place_proxy(body, ground);
    if (is_dynamic(ground)) {
        const Vec2 weight = to_vec2(world_->physics().GetGravity()) * params_.mass;
        press(*ground, world_->to_units(body.ground.point), weight,
              params_.sink_speed * world_->options().units_per_tile, tick_rate);
    }
    if (body.wall != 0) push(body, walk_speed, tick_rate);
}

void Presence::place_proxy(const Body& body, const b2Body* ground) {
    Box box = body.bounds();
    if (ground == nullptr || is_dynamic(ground)) box.min.y += body.size.y * foot_room;
    const Vec2 half = box.size() * (world_->options().units_per_tile / 2);
    const auto shrunk = [](double side) {
        return std::max(static_cast<float>(side - inset), b2_linearSlop);
    };
    static_cast<b2PolygonShape*>(proxy_->GetFixtureList()->GetShape())
        ->SetAsBox(shrunk(half.x), shrunk(half.y));
    const b2Vec2 center = world_->to_units(box.center());
    proxy_->SetTransform(center, 0);
    // Any speed of its own would push with infinite force, which only a platform's may.
    const bool rides = ground != nullptr && !is_dynamic(ground);
    proxy_->SetLinearVelocity(rides ? ground->GetLinearVelocityFromWorldPoint(center)
                                    : b2Vec2_zero);
    proxy_->SetEnabled(true);
}

void Presence::push(const Body& body, double walk_speed, int tick_rate) const {
    // The mover met the body where it was when the tick began. Looking from the middle of the
    // character also finds one that has sunk into it a little.
    const Vec2 ahead{static_cast<double>(body.wall), 0};
    const Box feeler = Box::standing_at(body.position, {body.size.x / 2, body.size.y});
    const std::optional<Hit> hit =
        box_cast(*world_, feeler, ahead * (body.size.x / 4 + 0.05),
                 {.mask = body.mask, .one_way = false, .rewind = 1.0 / tick_rate});
    if (!hit) return;
    b2Body* other = world_->body_of(hit->contact.id, hit->contact.point);
    if (!is_dynamic(other)) return;

    // As near to its centre as the character reaches, so that a crate slides rather than tips.
    const double height =
        std::clamp(world_->to_tiles(other->GetWorldCenter()).y, feeler.min.y, feeler.max.y);
    const double speed = walk_speed + body.carried.x * ahead.x;
    press(*other, world_->to_units({hit->contact.point.x, height}), ahead * params_.push_force,
          speed * world_->options().units_per_tile, tick_rate);
}

}  // namespace hangtime::box2d
