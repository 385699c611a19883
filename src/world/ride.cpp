// The second half of a move: what moved during the tick now carries and pushes the body.
#include "world/body_mover.hpp"

namespace hangtime {

void BodyMover::ride() {
    // Turning is followed in straight lines, which can leave this much to put right.
    const double leeway = std::min({0.1, body_.size.x / 2, body_.size.y / 2});
    const Vec2 start = body_.position;
    const std::optional<Surface> carrier =
        moving_ground_.empty() ? std::nullopt : std::optional{moving_ground_[0]};
    const bool was_grounded = body_.grounded;
    around_.catch_up();

    if (carrier) {
        const Vec2 point = body_.ground.point;
        Vec2 carry = carrier->motion.after(point, rules_.tick_seconds) - point;
        // A body that has only just landed has spent this tick's sideways travel in the air.
        const Vec2 normal = body_.ground.normal;
        if (result_.landed) carry = {0, dot(carry, normal) / normal.y};
        shove(carry, false);
    }
    for (int pass = 0; pass < 4 && take_push(start, carrier ? &*carrier : nullptr); ++pass) {
    }

    const double shoved = std::abs(body_.position.x - start.x) * rules_.max_gradient;
    const Reach reach{carrier ? leeway : 0, leeway + shoved};
    if (body_.grounded) stand(reach);
    if (!around_.has_room(hull())) {
        const std::optional<Vec2> exit = way_out(around_, hull(), leeway);
        body_.crushed = !exit;
        body_.position += exit.value_or(Vec2{});
        if (exit && (body_.grounded || was_grounded)) stand(reach);
    }
    result_.landed = result_.landed || (body_.grounded && !was_grounded);
}

/// Lets the first moving surface that runs into the body push it; returns whether one did.
bool BodyMover::take_push(Vec2 start, const Surface* carrier) {
    const double seconds = rules_.tick_seconds;
    const Hull from{start, body_.size};
    std::optional<Collision> first;
    Vec2 closing;
    const Box path = from.bounds().joined(hull().bounds());
    around_.for_each(path, [&](const Surface& now) {
        if (!now.motion.moving() || (carrier != nullptr && now.id == carrier->id)) return;
        Surface before = now;
        before.a = now.motion.before(now.a, seconds);
        before.b = now.motion.before(now.b, seconds);
        // A turn is taken as a straight line below, which must not make a hit of a near miss.
        if (!before.bounds().joined(now.bounds()).touches(path)) return;
        // The body's motion as that surface sees it.
        const Vec2 point = contact_point(from, before, {});
        const Vec2 motion = body_.position - start - (now.motion.after(point, seconds) - point);
        const std::optional<Impact> impact = sweep(from, motion, before);
        if (!impact || (first && first->rank <= impact->rank)) return;
        if ((now.one_way || now.loose) && !is_floor(impact->normal)) return;
        first = Collision{*impact, now};
        closing = motion;
    });
    if (!first) return false;

    const Vec2 normal = first->normal;
    const double depth = -dot(closing, normal) * (1 - first->fraction);
    const bool level = is_floor(normal) || is_floor(-normal);
    const bool forced = !first->surface.one_way && !first->surface.loose;
    shove(level ? Vec2{0, depth / normal.y} : normal * depth, forced);

    const double rise = first->surface.motion.velocity_at(body_.position).y;
    if (is_floor(normal) && body_.velocity.y <= std::max(rise, 0.0)) body_.grounded = true;
    if (is_floor(-normal)) body_.velocity.y = std::min(body_.velocity.y, 0.0);
    return true;
}

/// Displaces the body without changing its velocity. Only what stands still can stop that; other
/// moving surfaces have their say as pushes.
void BodyMover::shove(Vec2 motion, bool forced) {
    const auto blocks = [&](const Surface& surface, const Impact&) {
        return !surface.motion.moving() && !(forced && surface.loose);
    };
    for (int pass = 0; pass < 4 && motion != Vec2{}; ++pass) {
        const std::optional<Collision> collision = around_.cast(hull(), motion, blocks);
        const double fraction = collision ? collision->fraction : 1;
        body_.position += motion * fraction;
        if (!collision) return;
        motion = motion * (1 - fraction);
        const Vec2 normal = collision->normal;
        if (is_floor(normal) || is_floor(-normal))
            motion.y = -motion.x * normal.x / normal.y;
        else
            motion.x = -motion.y * normal.y / normal.x;
    }
}

}  // namespace hangtime
