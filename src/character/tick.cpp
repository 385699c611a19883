// What a tick offers a move, and the rules that every jump keeps.
#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/character/step.hpp>
#include <hangtime/character/tick.hpp>

#include "base/inlining.hpp"
#include "character/inside.hpp"
#include "character/jumping.hpp"
#include "character/wall_look.hpp"

namespace hangtime {

Tick::Tick(Character& of, const Rules& by, const Input& with, const World& in, Events& into)
    : hero{of},
      rules{by},
      input{with},
      world{in},
      events{into},
      lift{of.body.carried},
      steering{detail::Inside::steering(by, of.body.grounded)} {}

HANGTIME_NOINLINE void Tick::emit(Event type, double strength, std::uint32_t id) const {
    events.push({type, 0, hero.tick, hero.body.position, strength, id,
                 is_custom(move) ? std::optional{move} : std::nullopt});
}

void Tick::take_control() const {
    hero.active = (hero.active - hero.control) | move;
    if (hero.control != move) hero.grip = {};
    hero.control = move;
}

void Tick::grip(bool gives_footing) const {
    hero.grip = {{0}, move, gives_footing, hero.grip.gap};
}

bool Tick::gripped() const {
    return hero.grip.move == move && hero.grip.coyote.open(rules.coyote_ticks());
}

void Tick::end() const {
    hero.active.set(move, false);
    hero.control.set(move, false);
}

void Tick::launch(Vec2 velocity) {
    HANGTIME_ASSERT(std::isfinite(velocity.x + velocity.y));
    hero.launch(velocity);
    steering.run = detail::Inside::steering(rules, false).run;
    steering.control = 1;
    footing = false;
    launched = true;
}

double Tick::speed_to_rise(double height) const {
    return hangtime::speed_to_rise(rules.jump().gravity, height);
}

void Tick::hold_velocity(Vec2 velocity, Vec2 after) {
    HANGTIME_ASSERT(std::isfinite(velocity.x + velocity.y + after.x + after.y));
    hero.body.velocity = velocity;
    hero.jump = {};
    steering.coast_seconds = rules.tick_seconds();
    steering.after_coast = after;
}

QueryFilter Tick::solids() const {
    return {hero.body.mask, false, rules.tick_seconds()};
}

/// `look` may be null.
static std::optional<Hit> cast_for_wall(const Tick& tick, detail::BoxCaster* look, int side,
                                        double reach) {
    HANGTIME_ASSERT(std::abs(side) <= 1 && reach >= 0);
    if (side == 0) return std::nullopt;  // A state from a file may face neither way.
    const Box box = tick.hero.body.bounds();
    const Vec2 motion{side * (reach + detail::wall_touching_gap), 0};
    const std::optional<Hit> hit = look != nullptr
                                       ? look->cast(box, motion)
                                       : box_cast(tick.world, box, motion, tick.solids());
    if (!hit) return std::nullopt;
    const Vec2 normal = hit->contact.normal;
    const bool steep = std::abs(normal.x) > std::abs(normal.y) * tick.rules.mover().max_gradient;
    return steep ? hit : std::nullopt;
}

std::optional<Hit> Tick::find_wall(int side, double reach) const {
    return cast_for_wall(*this, nullptr, side, reach);
}

std::optional<Hit> detail::look_for_wall(const Tick& tick, int side, double reach) {
    return cast_for_wall(tick, shared_look(tick), side, reach);
}

// What every jump does, whichever move starts it. A body may already be rising, in flight or by
// running uphill, and the rule is that a jump never takes that away.

namespace {

/// The share of its speed at which a jump gains on a slope, at the least.
constexpr double slope_clearance = 1.0 / 3;
/// Seconds of a jump's flight in which a slope counts as swallowing it.
constexpr double slope_look_ahead = 0.05;

/// Tiles that a body which is going up at `speed` has yet to rise.
double rise_left(const Jump& jump, const JumpCurve& curve, double speed) {
    if (speed <= 0) return 0;
    const Gravity gravity = jump.gravity(curve);
    return fall(gravity, speed, time_to_apex(gravity, speed)).distance;
}

/// A move that has the body sets its velocity, which is then no promise of height.
double free_rise(const Tick& tick) {
    return tick.free() ? rise_left(tick.hero.jump, tick.rules.jump(), tick.hero.body.velocity.y)
                       : 0;
}

}  // namespace

HANGTIME_NOINLINE bool Tick::jump_helps(double speed, double scale) const {
    const double rise = free_rise(*this);
    Jump held;
    held.launch(rules.jump(), speed, scale);
    return rise == 0 || rise_left(held, rules.jump(), speed) > rise;
}

HANGTIME_NOINLINE void Tick::jump(double speed, Event type, double scale) {
    Vec2& velocity = hero.body.velocity;
    const bool helps = jump_helps(speed, scale);
    const double least_rise = helps ? free_rise(*this) : hero.least_rise;
    const Jump earlier = hero.jump;
    launch(velocity);
    hero.least_rise = least_rise;
    if (helps)
        velocity.y = hero.jump.launch(rules.jump(), speed, scale);
    else
        hero.jump = earlier;
    if (!input.held.has(Button::jump)) release_jump(hero, rules.jump());
    emit(type, speed);
}

HANGTIME_NOINLINE void release_jump(Character& hero, const JumpCurve& curve) {
    double& speed = hero.body.velocity.y;
    speed = hero.jump.release(curve, speed);
    const double least = std::exchange(hero.least_rise, 0);
    if (least == 0 || rise_left(hero.jump, curve, speed) >= least) return;
    hero.jump = {};
    speed = speed_to_rise(curve.gravity, least);
}

HANGTIME_NOINLINE void clear_slope(Tick& tick, bool from_ground) {
    Character& hero = tick.hero;
    Body& body = hero.body;
    const Steering& steering = tick.steering;
    const double lift = from_ground ? std::max(tick.lift.y, 0.0) : 0;
    const double up = body.velocity.y - lift;
    if (hero.jump.phase == Jump::Phase::none || steering.coast_seconds > 0 || up <= 0) return;

    const double seconds = tick.rules.tick_seconds();
    const double across =
        run(steering.run, body.velocity.x, steering.direction, steering.control, seconds).velocity +
        hero.push.x + (from_ground ? body.ground.material.conveyor : 0);
    const Vec2 flattest{across, up * (1 - slope_clearance)};
    const double max_gradient = tick.rules.mover().max_gradient;
    if (std::abs(across) * max_gradient <= flattest.y) return;
    const std::optional<Hit> slope =
        box_cast(tick.world, body.bounds(), flattest * std::max(slope_look_ahead, seconds),
                 {body.mask, true, seconds});
    if (!slope) return;
    const Vec2 normal = slope->contact.normal;
    if (std::abs(normal.x) > normal.y * max_gradient) return;

    const double uphill = lift - across * normal.x / normal.y;
    body.velocity.y = uphill + up * slope_clearance;
    if (hero.jump.phase == Jump::Phase::held) {
        const double tapped = Jump{hero.jump}.release(tick.rules.jump(), up);
        hero.least_rise = std::max(
            hero.least_rise, rise_left({}, tick.rules.jump(), uphill + tapped * slope_clearance));
    }
}

HANGTIME_NOINLINE void follow_rise(Character& hero, const Rules& rules) {
    const double risen =
        hero.body.position.y - hero.previous_position.y - hero.push.y * rules.tick_seconds();
    const bool rising = hero.jump.phase == Jump::Phase::held && hero.body.velocity.y > 0;
    hero.least_rise = rising ? std::max(hero.least_rise - risen, 0.0) : 0;
}

}  // namespace hangtime
