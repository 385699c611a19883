#include "character/advance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/base/containers.hpp>

#include "base/inlining.hpp"
#include "character/move_schedule.hpp"
#include "world/shortcuts.hpp"

namespace hangtime {
namespace {

/// A tick's path is straight pieces between points of the true curve: a coast, the rise to an apex,
/// and the rest. Most ticks have only the last.
struct Path {
    Body& body;
    const Steering& steering;
    double direction;
    double seconds;  ///< What is left of the tick.
    FixedList<Vec2, 3>& earlier;

    /// Returns the last segment, and sets the velocity to what it would be with nothing in the way.
    Vec2 plan() {
        if (steering.coast_seconds > 0) [[unlikely]] {
            const double coast = std::min(steering.coast_seconds, seconds);
            const Vec2 coasted = std::exchange(body.velocity, steering.after_coast) * coast;
            seconds -= coast;
            if (seconds <= tick_remainder_tolerance) return coasted;
            earlier.push(coasted);
        }
        if (body.grounded) return {run_for(seconds), 0};

        const double rise = body.velocity.y;
        Travel whole = fall(steering.gravity, rise, seconds);
        body.velocity.y = whole.velocity;
        // Cutting the corner at the apex would make the height that is reached depend on the tick
        // rate.
        if (rise * whole.velocity < 0) [[unlikely]] {
            const double rising = std::min(time_to_apex(steering.gravity, rise), seconds);
            const double risen = fall(steering.gravity, rise, rising).distance;
            earlier.push({drift_for(rising), risen});
            seconds -= rising;
            whole.distance -= risen;
        }
        return {drift_for(seconds), whole.distance};
    }

    /// Returns the tiles that it goes sideways by itself.
    double run_for(double time) const {
        const Travel own = run(steering.run, body.velocity.x, direction, steering.control, time);
        body.velocity.x = own.velocity;
        return own.distance;
    }

    /// The same in the air, where it has what it took from a platform too.
    double drift_for(double time) const {
        const double own = run_for(time);
        if (std::abs(body.carried.x) <= 0) [[likely]]
            return own;
        const Travel drift = approach(body.carried.x, 0, steering.drag, time);
        body.carried.x = drift.velocity;
        return own + drift.distance;
    }
};

/// A move that has been made.
struct Advance {
    Character& hero;
    const Rules& rules;
    const Steering& steering;
    const World& world;
    Events& events;
    const MoveResult& moved;
    std::optional<double>& speed_lost;
};

/// The speed after climbing `height` against `gravity`.
double speed_after_climb(double speed, double gravity, double height) {
    return std::sqrt(std::max(speed * speed - 2 * gravity * height, 0.0));
}

/// Sends the body back off a bouncy surface that it met at `velocity`. Returns the speed of the
/// rebound in tiles/s, or 0 if there was none.
double bounce(const Advance& advance, const Contact& contact, Vec2 velocity) {
    const MaterialParams& own = advance.rules.tuning().material;
    const double share = combine(own.bounce_combine, own.bounce, contact.material.bounce);
    if (share == 0) return 0;
    // A fall and a rise of one height differ in speed by this ratio. Converting by it keeps the
    // share of the height at share², so that no bounce gains any.
    const double ratio =
        std::sqrt(advance.rules.jump().gravity.rising / advance.steering.gravity.falling);
    const Vec2 normal = contact.normal;
    const bool converts = normal.y > 0 || (normal.y < 0 && ratio > 1);
    if (converts && velocity.y > 0) velocity.y /= ratio;
    const double closing = -dot(velocity, normal);
    velocity += normal * (closing * (1 + share));
    const bool lifts = converts && velocity.y > 0;
    if (lifts) velocity.y *= ratio;
    const double rebound = closing * share * (lifts ? length({normal.x, normal.y * ratio}) : 1);
    if (rebound < own.min_bounce_speed) return 0;

    Body& body = advance.hero.body;
    body.velocity = velocity;
    body.grounded = body.grounded && velocity.y <= 0;
    return rebound;
}

/// The body before it moved.
struct Start {
    double rise;  ///< Its upward speed.
    std::int8_t wall;
    bool grounded;
    bool bounced;  ///< Off a floor, in the last tick.
};

/// With nothing in the way it would have ended at the velocity `planned`, and fallen `drop_planned`
/// tiles in its last segment.
HANGTIME_NOINLINE void resolve_contacts(const Advance& advance, Start start, Vec2 planned,
                                        double drop_planned) {
    Body& body = advance.hero.body;
    const Steering& steering = advance.steering;
    const MoveResult& moved = advance.moved;
    const Touching& touching = advance.hero.touching;

    // A nudge on the way up is subtracted from the rest of the rise, so that its apex stays as
    // typed.
    if (moved.lifted > 0 && body.velocity.y > 0 && steering.coast_seconds == 0) {
        double& sustain = advance.hero.jump.sustain;
        const double sustained = std::clamp(
            (sustain - advance.rules.tick_seconds()) * body.velocity.y, 0.0, moved.lifted);
        sustain -= sustained / body.velocity.y;
        body.velocity.y =
            speed_after_climb(body.velocity.y, steering.gravity.rising, moved.lifted - sustained);
    }
    if (moved.ceiling && planned.y > 0 && !touching.ceiling)
        emit(advance.events, advance.hero, Event::bonk, planned.y);
    if (moved.landed) {
        const double start_fall = std::max(-start.rise, 0.0);
        const double end_fall = std::max(-planned.y, 0.0);
        const double drop = drop_planned - moved.fall_left;
        const double speed =
            std::min(speed_after_climb(start_fall, steering.gravity.falling, -drop),
                     std::max(start_fall, end_fall));
        const bool on_floor = start.grounded || start.bounced;
        const bool flies = start.rise > 0 && steering.coast_seconds == 0;
        const bool is_new = !on_floor || (flies && !moved.ceiling);
        if (is_new) emit(advance.events, advance.hero, Event::land, speed, body.ground.id);
        const double rebound = bounce(advance, body.ground, {body.velocity.x, -speed});
        if (is_new && rebound > 0)
            emit(advance.events, advance.hero, Event::bounce, rebound, body.ground.id);
    } else if (moved.ceiling || body.wall != 0) {
        const bool is_new = body.wall != 0 ? body.wall != touching.wall : !touching.ceiling;
        const double rebound = bounce(advance, moved.obstacle, planned);
        if (is_new && rebound > 0)
            emit(advance.events, advance.hero, Event::bounce, rebound, moved.obstacle.id);
    }
    if (body.wall != 0 && body.wall != start.wall) {
        advance.speed_lost = std::abs(planned.x - body.velocity.x);
        if (body.wall != touching.wall)
            emit(advance.events, advance.hero, Event::bump, *advance.speed_lost, moved.obstacle.id);
    }
}

/// A contact lasts for as long as the body touches that side, whether or not it presses on it.
HANGTIME_NOINLINE void track_contacts(const Advance& advance) {
    const Body& body = advance.hero.body;
    Touching& touching = advance.hero.touching;
    const auto still_touches = [&](Vec2 toward) {
        constexpr double contact_gap = 1e-3;  // tiles
        if (body.position == advance.hero.previous_position) return true;
        const std::optional<Hit> hit =
            box_cast(advance.world, body.bounds(), toward * contact_gap, {body.mask, false});
        // The floor of a slope is no wall.
        return hit && std::abs(hit->contact.normal.x) >
                          hit->contact.normal.y * advance.rules.mover().max_gradient;
    };
    // A climbing body follows a moving wall one tick behind. That gap is no loss of contact.
    const bool held = advance.hero.grip.gap > 0 && advance.hero.control.any();
    if (body.wall != 0 || (touching.wall != 0 && !held && !still_touches({1.0 * touching.wall, 0})))
        touching.wall = body.wall;
    touching.ceiling = advance.moved.ceiling || (touching.ceiling && still_touches({0, 1}));
    touching.floor = advance.moved.landed && body.velocity.y > 0;
}

}  // namespace

HANGTIME_NOINLINE void emit(Events& events, const Character& hero, Event type, double strength,
                            std::uint32_t id) {
    events.push({type, 0, hero.tick, hero.body.position, strength, id});
}

bool advance_body(Character& hero, const Rules& rules, const Steering& steering, double direction,
                  const World& world, Events& events, FixedList<Outcome, 1>& outcome) {
    Body& body = hero.body;
    HANGTIME_ASSERT(body.size.x > 0 && body.size.y > 0);
    HANGTIME_ASSERT(std::isfinite(body.position.x + body.position.y));
    const double seconds = rules.tick_seconds();
    const double rise = body.velocity.y;
    const bool grounded = body.grounded;
    if (grounded && rise > 0) [[unlikely]]
        body.grounded = false;

    FixedList<Vec2, 3> segments;
    Vec2 last = Path{body, steering, direction, seconds, segments}.plan();
    if (std::abs(hero.push.x) + std::abs(hero.push.y) > 0) [[unlikely]] {
        if (steering.coast_seconds == 0)
            last += Vec2{hero.push.x, body.grounded ? 0 : hero.push.y} * seconds;
    }
    const bool simple = segments.empty() && !body.flipped;
    const bool in_the_open = simple && move_in_the_open(body, {&last, 1}, steering.mover, world);
    if (in_the_open && hero.touching == Touching{}) [[likely]]
        return false;

    const Start start{rise, body.wall, grounded, hero.touching.floor};
    const Vec2 planned = body.velocity;
    outcome.resize(1);
    auto& [moved, speed_lost] = outcome[0];
    if (simple) [[likely]] {
        if (!in_the_open) move_among_surfaces(body, last, steering.mover, world, moved);
    } else {
        segments.push(last);
        moved = move_body(body, {segments.begin(), segments.size()}, steering.mover, world);
    }
    const bool met = moved.landed || moved.ceiling || moved.lifted > 0 || body.wall != 0;
    if (!met && hero.touching == Touching{}) return false;
    const Advance advance{hero, rules, steering, world, events, moved, speed_lost};
    if (met) resolve_contacts(advance, start, planned, -last.y);
    track_contacts(advance);
    return met;
}

}  // namespace hangtime
