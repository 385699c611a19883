// One tick of a character. `step_upright`  gives the order: sense, choose, steer, move, react.
#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/step.hpp>

#include "base/inlining.hpp"
#include "character/inside.hpp"
#include "character/jumping.hpp"
#include "character/move_schedule.hpp"
#include "world/shortcuts.hpp"

namespace hangtime {
namespace {

using detail::Inside;
using detail::Phase;

/// Straight pieces between points of the true curve: a coast, the rise to an apex, and the rest.
using Segments = FixedList<Vec2, 3>;

double travel_sideways(Body& body, const Steering& steering, double seconds) {
    const Travel own =
        run(steering.run, body.velocity.x, steering.direction, steering.control, seconds);
    body.velocity.x = own.velocity;
    if (body.carried.x == 0 || body.grounded) return own.distance;
    const Travel drift = approach(body.carried.x, 0, steering.drag, seconds);
    body.carried.x = drift.velocity;
    return own.distance + drift.distance;
}

/// Sets the velocity to what it would be after the tick with nothing in the way.
void plan_segments(Segments& segments, Body& body, const Steering& steering, double seconds) {
    if (steering.coast_seconds > 0) {
        const double coast = std::min(steering.coast_seconds, seconds);
        segments.push(body.velocity * coast);
        body.velocity = steering.after_coast;
        seconds -= coast;
        if (seconds <= tick_remainder_tolerance) return;
    }
    if (body.grounded) {
        segments.push({travel_sideways(body, steering, seconds), 0});
        return;
    }
    const Travel whole = fall(steering.gravity, body.velocity.y, seconds);
    double risen = 0;
    // Cutting the corner at the apex would make the height that is reached depend on the tick rate.
    if (body.velocity.y * whole.velocity < 0) {
        const double rising = std::min(time_to_apex(steering.gravity, body.velocity.y), seconds);
        risen = fall(steering.gravity, body.velocity.y, rising).distance;
        segments.push({travel_sideways(body, steering, rising), risen});
        seconds -= rising;
    }
    segments.push({travel_sideways(body, steering, seconds), whole.distance - risen});
    body.velocity.y = whole.velocity;
}

/// The speed after climbing `height` against `gravity`.
double speed_after_climb(double speed, double gravity, double height) {
    return std::sqrt(std::max(speed * speed - 2 * gravity * height, 0.0));
}

/// Sends the body back off a bouncy surface that it met at `velocity`. Returns the speed of the
/// rebound in tiles/s, or 0 if there was none.
double bounce(const Tick& tick, const Contact& contact, Vec2 velocity) {
    const MaterialParams& own = tick.rules.tuning().material;
    const double share = combine(own.bounce_combine, own.bounce, contact.material.bounce);
    if (share == 0) return 0;
    // A fall and a rise of one height differ in speed by this ratio. Converting by it keeps the
    // share of the height at share², so that no bounce gains any.
    const double ratio =
        std::sqrt(tick.rules.jump().gravity.rising / tick.steering.gravity.falling);
    const Vec2 normal = contact.normal;
    const bool converts = normal.y > 0 || (normal.y < 0 && ratio > 1);
    if (converts && velocity.y > 0) velocity.y /= ratio;
    const double closing = -dot(velocity, normal);
    velocity += normal * (closing * (1 + share));
    const bool lifts = converts && velocity.y > 0;
    if (lifts) velocity.y *= ratio;
    const double rebound = closing * share * (lifts ? length({normal.x, normal.y * ratio}) : 1);
    if (rebound < own.min_bounce_speed) return 0;

    Body& body = tick.hero.body;
    body.velocity = velocity;
    body.grounded = body.grounded && velocity.y <= 0;
    return rebound;
}

/// What the tick would have been with nothing in the way.
struct Plan {
    Vec2 velocity;
    double start_fall;  ///< The falling speed at its start.
    double drop;        ///< Tiles fallen in its last segment.
    std::int8_t wall_before;
    bool on_floor;  ///< Whether it began on a floor.
    bool flies;     ///< Whether it began with a rise under gravity.
};

HANGTIME_NOINLINE void resolve_contacts(Tick& tick, const Plan& plan) {
    Body& body = tick.hero.body;
    const Steering& steering = tick.steering;
    const MoveResult& moved = tick.moved;
    const auto [planned, start_fall, drop_planned, wall_before, on_floor, flies] = plan;
    const Touching& touching = tick.hero.touching;

    // A nudge on the way up is subtracted from the rest of the rise, so that its apex stays as
    // typed.
    if (moved.lifted > 0 && body.velocity.y > 0 && steering.coast_seconds == 0) {
        double& sustain = tick.hero.jump.sustain;
        const double sustained =
            std::clamp((sustain - tick.rules.tick_seconds()) * body.velocity.y, 0.0, moved.lifted);
        sustain -= sustained / body.velocity.y;
        body.velocity.y =
            speed_after_climb(body.velocity.y, steering.gravity.rising, moved.lifted - sustained);
    }
    if (moved.ceiling && planned.y > 0 && !touching.ceiling) tick.emit(Event::bonk, planned.y);
    if (moved.landed) {
        const double end_fall = std::max(-planned.y, 0.0);
        const double drop = drop_planned - moved.fall_left;
        const double speed =
            std::min(speed_after_climb(start_fall, steering.gravity.falling, -drop),
                     std::max(start_fall, end_fall));
        const bool is_new = !on_floor || (flies && !moved.ceiling);
        if (is_new) tick.emit(Event::land, speed, body.ground.id);
        const double rebound = bounce(tick, body.ground, {body.velocity.x, -speed});
        if (is_new && rebound > 0) tick.emit(Event::bounce, rebound, body.ground.id);
    } else if (moved.ceiling || body.wall != 0) {
        const bool is_new = body.wall != 0 ? body.wall != touching.wall : !touching.ceiling;
        const double rebound = bounce(tick, moved.obstacle, planned);
        if (is_new && rebound > 0) tick.emit(Event::bounce, rebound, moved.obstacle.id);
    }
    if (body.wall != 0 && body.wall != wall_before) {
        tick.speed_lost = std::abs(planned.x - body.velocity.x);
        if (body.wall != touching.wall) tick.emit(Event::bump, *tick.speed_lost, moved.obstacle.id);
    }
}

/// A contact lasts for as long as the body touches that side, whether or not it presses on it.
HANGTIME_NOINLINE void track_contacts(const Tick& tick) {
    const Body& body = tick.hero.body;
    Touching& touching = tick.hero.touching;
    const auto still_touches = [&](Vec2 toward) {
        constexpr double contact_gap = 1e-3;  // tiles
        if (body.position == tick.hero.previous_position) return true;
        const std::optional<Hit> hit =
            box_cast(tick.world, body.bounds(), toward * contact_gap, {body.mask, false});
        // The floor of a slope is no wall.
        return hit && std::abs(hit->contact.normal.x) >
                          hit->contact.normal.y * tick.rules.mover().max_gradient;
    };
    // A climbing body follows a moving wall one tick behind. That gap is no loss of contact.
    const bool held = tick.hero.grip.gap > 0 && !tick.free();
    if (body.wall != 0 || (touching.wall != 0 && !held && !still_touches({1.0 * touching.wall, 0})))
        touching.wall = body.wall;
    touching.ceiling = tick.moved.ceiling || (touching.ceiling && still_touches({0, 1}));
    touching.floor = tick.moved.landed && body.velocity.y > 0;
}

/// Turns the steering into an exact path, moves the body along it, and reports what it hit.
void advance_body(Character& hero, const Rules& rules, Tick& tick) {
    Body& body = hero.body;
    const Steering& steering = tick.steering;
    const bool on_floor = body.grounded || hero.touching.floor;
    const bool flies = body.velocity.y > 0 && steering.coast_seconds == 0;
    if (body.velocity.y > 0) body.grounded = false;
    const double start_fall = std::max(-body.velocity.y, 0.0);
    const std::int8_t wall_before = body.wall;

    Segments segments;
    plan_segments(segments, body, steering, rules.tick_seconds());
    if (hero.push != Vec2{} && steering.coast_seconds == 0) {
        const Vec2 push{hero.push.x, body.grounded ? 0 : hero.push.y};
        segments[segments.size() - 1] += push * rules.tick_seconds();
    }
    const Vec2 planned = body.velocity;
    move_body(body, {segments.begin(), segments.size()}, steering.mover, tick.world, tick.moved);
    const MoveResult& moved = tick.moved;
    const bool met = moved.landed || moved.ceiling || moved.lifted > 0 || body.wall != 0;
    if (met) {
        const double drop = -segments[segments.size() - 1].y;
        resolve_contacts(tick, {planned, start_fall, drop, wall_before, on_floor, flies});
    }
    if (met || hero.touching != Touching{}) track_contacts(tick);
}

Vec2 body_size(const Rules& rules) {
    return {rules.tuning().body.width, rules.tuning().body.height};
}

void sense(Character& hero, const Rules& rules, Tick& tick) {
    // The tuning may have changed since the last tick.
    hero.body.size = body_size(rules);
    hero.active = hero.active & rules.enabled();
    hero.control = hero.control & rules.enabled();

    const bool by_ground = hero.body.grounded || hero.coyote.open(rules.coyote_ticks());
    tick.footing = by_ground;
    const bool let_go = tick.input.released.has(Button::jump) || !tick.input.held.has(Button::jump);
    if (hero.jump.phase == Jump::Phase::held && let_go) release_jump(hero, rules.jump());
    Inside::schedule(rules).run(Phase::sense, hero, tick);

    // Footing that a move gave by setting `tick.footing` earns coyote time, as a grip does.
    if (tick.footing && !by_ground) hero.grip = {{0}, hero.grip.move, true, hero.grip.gap};
    if (hero.grip.footing && hero.grip.coyote.open(rules.coyote_ticks())) tick.footing = true;
}

void steer(Character& hero, const Rules& rules, Tick& tick) {
    Steering& steering = tick.steering;
    steering.direction = tick.input.x();
    if (hero.body.ground.material.grip != Material{}.grip && hero.body.grounded) {
        const MaterialParams& feet = rules.tuning().material;
        steering.control = combine(feet.grip_combine, feet.grip, hero.body.ground.material.grip);
    }

    if (!Inside::plain_jump(rules)) steering.gravity = hero.jump.gravity(rules.jump());
    Inside::schedule(rules).run(Phase::steer, hero, tick);
    if (steering.direction * hero.facing < 0) hero.facing = static_cast<std::int8_t>(-hero.facing);
}

void react(Character& hero, const Rules& rules, Tick& tick) {
    if (hero.jump.sustain > 0)
        hero.jump.advance(tick.moved.ceiling ? hero.jump.sustain : rules.tick_seconds());
    if (hero.body.grounded || tick.moved.landed) {
        hero.coyote.update(true);
        hero.jump = {};
        hero.air_jumps_used = 0;
        hero.grip = {.gap = hero.control.any() ? hero.grip.gap : 0};
    }
    hero.coyote.update(hero.body.grounded);
    hero.grip.coyote.update(false);
    if (hero.least_rise > 0) follow_rise(tick);
    Inside::schedule(rules).run(Phase::react, hero, tick);
}

/// A frozen character does not act, but platforms still carry and push it.
HANGTIME_NOINLINE void stay_frozen(Tick& tick) {
    const Vec2 velocity = tick.hero.body.velocity;
    const MoveResult moved =
        move_body(tick.hero.body, std::span<const Vec2>{}, tick.rules.mover(), tick.world);
    if (moved.landed) tick.emit(Event::land, -velocity.y, tick.hero.body.ground.id);
}

/// Tells the game's moves of each respawn, teleport and refill since the last tick.
HANGTIME_NOINLINE void reset_moves(Character& hero, const Rules& rules) {
    const Flags<Reset> resets = std::exchange(hero.resets, {});
    for (const Reset cause : {Reset::respawn, Reset::teleport, Reset::refill}) {
        if (!resets.has(cause)) continue;
        for (const auto& move : Inside::moves(rules.tuning().moves)) move->reset(hero, cause);
    }
    hero.interrupted = {};
}

/// Starts a crouch if that makes room for a body which would otherwise be moved far, or be stuck.
bool crouch_to_fit(Character& hero, const Body& standing, const Rules& rules, const World& world) {
    const bool displaced =
        standing.stuck || length(standing.position - hero.body.position) > standing.size.x;
    if (!displaced || !(rules.enabled() - hero.locked).has(Move::crouch)) return false;
    Body low = hero.body;
    low.size.y *= rules.tuning().crouch.height_multiplier;
    if (overlaps(world, low.bounds(), {low.mask, false, rules.tick_seconds()})) return false;
    settle(low, rules.mover(), world);
    hero.body = low;
    hero.active.set(Move::crouch);
    return true;
}

Events step_upright(Character& hero, const Rules& rules, const Input& input, const World& world) {
    HANGTIME_ASSERT(std::abs(input.stick_x) <= Input::stick_steps &&
                    std::abs(input.stick_y) <= Input::stick_steps);
    Events events;
    if (!hero.settled) settle(hero, rules, world);
    if (hero.resets.any()) reset_moves(hero, rules);
    Tick tick{hero, rules, input, world, events};
    const bool trapped_before = hero.body.crushed || hero.body.stuck;
    ++hero.tick;
    hero.previous_position = {hero.body.position.x, hero.body.position.y};
    if (input.pressed.any()) hero.presses.record(input.pressed);

    if (count_down(hero.frozen_ticks)) {
        stay_frozen(tick);
    } else {
        const bool from_ground = hero.body.grounded;
        sense(hero, rules, tick);
        Inside::schedule(rules).run(Phase::choose, hero, tick);
        steer(hero, rules, tick);
        if (tick.launched) clear_slope(tick, from_ground);
        advance_body(hero, rules, tick);
        react(hero, rules, tick);
        hero.presses.advance();
    }

    if (hero.body.crushed && !trapped_before) tick.emit(Event::crush);
    if (hero.body.stuck && !trapped_before) tick.emit(Event::stuck);
    return events;
}

}  // namespace

HANGTIME_FLATTEN Events step(Character& hero, const Rules& rules, const Input& input,
                             const World& world) {
    return hero.body.flipped ? detail::step_flipped(hero, rules, input, world)
                             : step_upright(hero, rules, input, world);
}

HANGTIME_NOINLINE void settle(Character& hero, const Rules& rules, const World& world) {
    if (hero.body.flipped) return detail::settle_flipped(hero, rules, world);
    reset_moves(hero, rules);
    hero.body.size = body_size(rules);
    Body standing = hero.body;
    settle(standing, rules.mover(), world);
    if (!crouch_to_fit(hero, standing, rules, world)) hero.body = standing;
    hero.body.stuck = false;  // for the next tick to find, and report
    hero.previous_position = hero.body.position;
    hero.coyote.update(hero.body.grounded);
    hero.settled = true;
}

}  // namespace hangtime
