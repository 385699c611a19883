// `Presence`: a character's kinematic proxy in Box2D, its weight and its push.

#include <algorithm>
#include <cmath>

#include <hangtime/base/result.hpp>
#include <hangtime/box2d/presence.hpp>
#include <hangtime/world/queries.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {
namespace {

/// The fraction of its height by which the proxy keeps clear of a body that may rise under it.
constexpr double foot_clearance = 0.25;

/// Tiles/s. A body this slow cannot get far into another in one step.
constexpr double min_bullet_speed = 0.1;

/// Tiles beyond the character's side in which it finds a body to push.
constexpr double push_reach = 0.05;

/// Reserved, so that an ordinary tick does not allocate.
constexpr std::size_t expected_bullets = 32;

bool is_dynamic(BodyHandle body) {
    return engine::exists(body) && engine::state_of(body).type == b2_dynamicBody;
}

/// A body's effective mass when it is pushed at this point, in this direction.
double effective_mass(BodyHandle body, b2Vec2 point, Vec2 direction) {
    const double mass = engine::mass_of(body);
    const double inertia = engine::inertia_of(body);
    const double arm = cross(to_vec2(point - engine::state_of(body).center), direction);
    return mass / (1 + (inertia > 0 ? mass * arm * arm / inertia : 0));
}

/// Applies as much of a force as leaves the point no faster than `speed`. So even a very light
/// body is not launched.
void apply_limited_force(BodyHandle body, b2Vec2 point, Vec2 force, double speed, int tick_rate) {
    const Vec2 direction = normalized(force);
    const double now = dot(to_vec2(engine::velocity_at(body, point)), direction);
    const double max_force = effective_mass(body, point, direction) * (speed - now) * tick_rate;
    const double amount = std::min(length(force), max_force);
    if (amount > 0) engine::apply_force(body, from_vec2<b2Vec2>(direction * amount), point);
}

/// Box2D keeps polygons a gap apart, give or take its slop. A proxy that is smaller by this much
/// only just touches what the character touches, and so never pushes it.
float proxy_half_side(double half_side) {
    const double inset = engine::rest_gap() + engine::linear_slop() / 2;
    return std::max(static_cast<float>(half_side - inset), engine::linear_slop());
}

}  // namespace

Presence::Presence(PhysicsWorld& world, const PresenceParams& params)
    : world_{&world},
      params_{params},
      proxy_{engine::create_body(world.physics(), b2_kinematicBody)} {
    bullets_.reserve(expected_bullets);
    withdraw();
    box_ = engine::add_frictionless_box(proxy_, world.options().filter);
    world.mark(box_, {.layers = 0});
}

Presence::~Presence() {
    release_bullets(true);
    world_->unmark(box_);
    engine::destroy_body(proxy_);
}

void Presence::withdraw() {
    engine::set_enabled(proxy_, false);
    release_bullets(true);
}

void Presence::follow(const Body& body, double walk_speed, int tick_rate) {
    HANGTIME_ASSERT(tick_rate > 0);
    if (!engine::in_range(world_->to_units(body.position))) {
        withdraw();
        return;
    }
    BodyHandle ground = body.grounded ? world_->body_of(body.ground) : BodyHandle{};
    place_proxy(body, ground);
    if (is_dynamic(ground)) {
        const Vec2 weight = to_vec2(engine::gravity_of(world_->physics())) * params_.mass;
        apply_limited_force(ground, world_->to_units(body.ground.point), weight,
                            params_.sink_speed * world_->options().units_per_tile, tick_rate);
    }
    release_bullets(false);
    if (body.wall != 0) push(body, walk_speed, tick_rate);
    // The list grows as the push is passed along a row.
    for (std::size_t done = 0; done < bullets_.size();)
        engine::for_each_touching(bullets_[done++], [this](BodyHandle next) { make_bullet(next); });
}

// Box2D lets a dynamic body sink into another by a step's travel unless one is a bullet, and the
// character, close behind, would hold them like that.
void Presence::make_bullet(BodyHandle body) {
    if (!is_dynamic(body) || engine::is_bullet(body)) return;
    engine::set_bullet(body, true);
    bullets_.push_back(body);
}

void Presence::release_bullets(bool all) {
    std::erase_if(bullets_, [&](BodyHandle body) {
        if (!engine::holds(world_->physics(), body)) return true;
        if (!all && length(world_->to_tiles(engine::state_of(body).velocity)) > min_bullet_speed)
            return false;
        engine::set_bullet(body, false);
        return true;
    });
}

void Presence::place_proxy(const Body& body, BodyHandle ground) {
    const bool rides = engine::exists(ground) && !is_dynamic(ground);
    const double lift = rides ? 0 : body.size.y * foot_clearance;
    // From the size alone, which rounds the same way wherever the character is.
    const Vec2 half = (body.size - Vec2{0, lift}) * (world_->options().units_per_tile / 2);
    engine::resize_frictionless_box(proxy_, {proxy_half_side(half.x), proxy_half_side(half.y)});
    const b2Vec2 center = world_->to_units(body.bounds().center() + Vec2{0, lift / 2});
    engine::set_pose(proxy_, center, 0);
    engine::set_enabled(proxy_, true);
    // Any speed of its own would push with infinite force, which only a platform's may.
    engine::set_velocity(proxy_, rides ? engine::velocity_at(ground, center) : b2Vec2{0, 0}, 0);
}

void Presence::push(const Body& body, double walk_speed, int tick_rate) {
    // The mover met the body where it was when the tick began. Looking from the middle of the
    // character also finds one that has sunk into it a little.
    const Vec2 ahead{static_cast<double>(body.wall), 0};
    const Box probe = Box::standing_at(body.position, {body.size.x / 2, body.size.y});
    const std::optional<Hit> hit =
        box_cast(*world_, probe, ahead * (body.size.x / 4 + push_reach),
                 {.mask = body.mask, .one_way = false, .rewind = 1.0 / tick_rate});
    if (!hit) return;
    BodyHandle other = world_->body_of(hit->contact);
    if (!is_dynamic(other)) return;
    make_bullet(other);

    // As near to its centre as the character reaches, so that a crate slides rather than tips.
    const double height =
        std::clamp(world_->to_tiles(engine::state_of(other).center).y, probe.min.y, probe.max.y);
    const double speed = walk_speed + body.carried.x * ahead.x;
    apply_limited_force(other, world_->to_units({hit->contact.point.x, height}),
                        ahead * params_.push_force, speed * world_->options().units_per_tile,
                        tick_rate);
}

}  // namespace hangtime::box2d
