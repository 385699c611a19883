// Swinging on a rope. The hands are a pendulum's bob, and the rope may go slack.
#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>
#include <hangtime/character/ropes_and_water.hpp>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"

namespace hangtime {
namespace moves {
namespace {

/// Tiles from the anchor at which a climb stops.
constexpr double shortest_radius = 0.5;
/// Steps of the pendulum in a second, at the least.
constexpr double pendulum_rate = 240;

/// A flipped body swings from a rope's lower end.
Vec2 rope_pivot(const Character& hero) {
    const Rope& line = hero.rope.line;
    return hero.body.flipped ? line.anchor - Vec2{0, line.length} : line.anchor;
}

/// From `Body::position` to the hands.
Vec2 rope_hands(const Body& body) {
    return {0, body.flipped ? 0 : body.size.y};
}

/// From the anchor to the hands.
Vec2 rope_arm(const Character& hero) {
    return hero.body.position + rope_hands(hero.body) - rope_pivot(hero);
}

/// Takes hold, and keeps the part of the velocity that is across the rope.
void catch_rope(Character& hero) {
    RopeState& state = hero.rope;
    const Vec2 along = normalized(rope_arm(hero));
    const Vec2 velocity = hero.body.total_velocity();
    hero.launch(velocity - along * dot(velocity, along));
    hero.body.carried = {};
    hero.active.set(Move::rope);
    hero.control = Move::rope;
    state = {state.line, state.id, state.id + 1, length(rope_arm(hero))};
}

/// A bob on a rope, relative to the anchor.
struct Pendulum {
    Vec2 place;
    Vec2 velocity;
    double radius;

    /// Tiles above the bottom of the swing to which it would rise.
    double height(double gravity) const {
        return radius + place.y + dot(velocity, velocity) / (2 * gravity);
    }

    /// Moves along the rope, and keeps the angle that the swing reaches.
    void climb_to(double new_radius) {
        const double scale = new_radius / radius;
        place = place * scale;
        velocity = velocity * std::sqrt(scale);
        radius = new_radius;
    }

    /// One step of RATTLE, which neither gains nor loses energy however long it runs.
    void advance(Vec2 acceleration, double seconds) {
        velocity += acceleration * (seconds / 2);
        Vec2 next = place + velocity * seconds;
        const double excess = dot(next, next) - radius * radius;
        const bool taut = excess > 0;
        if (taut) {
            const Vec2 along = normalized(place);
            const double out = dot(next, along);
            const bool reaches = out > 0 && out * out > excess;
            next = reaches ? next - along * (out - std::sqrt(out * out - excess))
                           : normalized(next) * radius;
            velocity = (next - place) / seconds;
        }
        place = next;
        velocity += acceleration * (seconds / 2);
        if (taut) velocity -= place * (dot(velocity, place) / (radius * radius));
    }
};

/// It is active from taking hold until the flight after letting go ends, and has control only
/// while it holds on.
struct RopeSwing {
    RopeParams params;
    double gravity = 0;
    double jump_speed = 0;
    double highest = 0;  ///< To which a catch or pumping takes the swing, as a share of the radius.

    static bool holds(const Character& hero) { return hero.control.has(Move::rope); }
    static bool wanted(const Tick& tick) {
        return tick.input.up() || tick.input.held.has(Button::grab);
    }

    bool in_reach(const Character& hero, Vec2 arm) const {
        const double rope = hero.rope.line.length;
        return rope > 0 && std::abs(arm.x) <= hero.body.size.x / 2 + params.reach &&
               -arm.y >= shortest_radius && -arm.y <= rope + params.reach;
    }

    /// Whether something has carried the body further from the anchor than it could take hold.
    bool torn_off(const Character& hero) const {
        const double farthest = hero.rope.line.length + 2 * params.reach + hero.body.size.x / 2;
        return length(rope_arm(hero)) > farthest;
    }

    void sense(Tick& tick) const {
        Character& hero = tick.hero;
        RopeState& state = hero.rope;
        if (holds(hero)) {
            tick.grip(false);
            const bool grabs = tick.input.held.has(Button::grab);
            if ((state.by_grab && !grabs) || torn_off(hero)) hero.control = {};
            state.by_grab = grabs;
            return;
        }
        const bool walked_off = hero.body.grounded && !in_reach(hero, rope_arm(hero));
        state = {state.line, state.id, wanted(tick) && !walked_off ? state.last : 0};
        if (!tick.free() || tick.afloat) tick.end();
    }

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        if (tick.gripped() && hero.presses.take(Button::jump, tick.rules.buffer_ticks()))
            return jump_off(tick);
        if (!takes_hold(tick)) return;
        catch_rope(hero);
        absorb_excess_speed(hero);
        hero.rope.by_grab = tick.input.held.has(Button::grab);
        tick.footing = false;
        tick.emit(Event::grab, 0, hero.rope.id);
    }

    /// Otherwise jumping off and catching hold again would gain speed without limit.
    void absorb_excess_speed(Character& hero) const {
        const double rise_left = (highest - 1) * hero.rope.radius - rope_arm(hero).y;
        const double fastest = std::sqrt(2 * gravity * std::max(rise_left, 0.0));
        Vec2& velocity = hero.body.velocity;
        if (length(velocity) > fastest) velocity = normalized(velocity) * fastest;
    }

    void jump_off(Tick& tick) const {
        const Vec2 velocity = tick.hero.body.velocity;
        // Let go first, so that cutting the jump short cannot take away the swing's own rise.
        tick.end();
        if (tick.input.down())
            tick.launch(velocity);
        else
            tick.jump(std::max(velocity.y, 0.0) + jump_speed, Event::jump);
        tick.begin();
    }

    bool takes_hold(const Tick& tick) const {
        const Character& hero = tick.hero;
        const Vec2 arm = rope_arm(hero);
        if (!wanted(tick) || !tick.free() || tick.launched || hero.locked.has(Move::rope) ||
            hero.rope.last == hero.rope.id + 1 || !in_reach(hero, arm))
            return false;
        if (tick.footing && hero.presses.has(Button::jump, tick.rules.buffer_ticks())) return false;
        const Vec2 velocity = hero.body.total_velocity();
        // From the ground, only if climbing lifts it faster than the swing lowers it.
        if (hero.body.grounded)
            return tick.input.up() && params.climb_speed * length(arm) > -velocity.x * arm.x;
        // A jump that is faster than a climb goes on for as long as the rope stays in reach.
        return velocity.y <= params.climb_speed ||
               !in_reach(hero, arm + velocity * (2 * tick.rules.tick_seconds()));
    }

    void steer(Tick& tick) const {
        if (holds(tick.hero)) return swing(tick);
        if (!tick.active()) return;
        tick.steering.run.deceleration = 0;
        tick.steering.run.overspeed_deceleration = 0;
    }

    /// The sideways acceleration. Near the widest angle it only brakes. It fades, as switching it
    /// off would make the path depend on the length of a step.
    double pump_on(const Pendulum& bob, double stick) const {
        constexpr double fade_height = 0.1;  // tiles
        constexpr double fade_speed = 1;     // tiles/s
        const double room = (highest * bob.radius - bob.height(gravity)) / fade_height;
        const double against = (stick > 0 ? -bob.velocity.x : bob.velocity.x) / fade_speed;
        return stick * params.pump * std::clamp(std::max(room, against), 0.0, 1.0);
    }

    void swing(Tick& tick) const {
        Character& hero = tick.hero;
        RopeState& state = hero.rope;
        const double seconds = tick.rules.tick_seconds();
        const Vec2 arm = rope_arm(hero);
        // The rope pays out if the body was held back, as by a ceiling over a climb.
        Pendulum bob{arm, hero.body.velocity + normalized(arm) * state.climb_speed,
                     std::max({state.radius, length(arm), shortest_radius})};
        const double longest = std::max(state.line.length, bob.radius);
        const double climb = tick.input.y() * params.climb_speed;

        const int steps = std::max(static_cast<int>(std::ceil(seconds * pendulum_rate - 1e-9)), 1);
        const double part = seconds / steps;
        const double kept = math::exp(-params.damping * part);
        const auto climb_half = [&] {
            bob.climb_to(std::clamp(bob.radius - climb * part / 2, shortest_radius, longest));
        };
        for (int step = 0; step < steps; ++step) {
            climb_half();
            bob.advance({pump_on(bob, tick.input.x()), -gravity}, part);
            bob.velocity = bob.velocity * kept;
            climb_half();
        }
        state.radius = bob.radius;
        state.climb_speed = bob.radius > shortest_radius && bob.radius < longest ? climb : 0;
        hero.body.carried = {};
        tick.hold_velocity((bob.place - arm) / seconds,
                           bob.velocity - normalized(bob.place) * state.climb_speed);
    }

    static void react(Tick& tick) {
        const Body& body = tick.hero.body;
        if (body.grounded || tick.moved.landed || (body.wall != 0 && !holds(tick.hero))) tick.end();
    }

    /// One pump gains little, so the height of the swing has finer bins than position and speed.
    void search_key(MoveKey& key) const {
        const Character& hero = key.hero;
        if (!hero.nearby.has(Move::rope)) return;
        key.acts_in_air = true;
        if (!holds(hero)) return;
        const Pendulum bob{rope_arm(hero), hero.body.velocity, hero.rope.radius};
        constexpr double bins_per_tile = 6;
        key.add(hero.rope.id);
        key.add(static_cast<std::int64_t>(std::min(bob.height(gravity), 1e9) * bins_per_tile));
    }

    static void search_choices(MoveChoices& choices) {
        const Character& hero = choices.hero;
        if (!holds(hero)) {
            if (hero.rope.line.length <= 0) return;
            for (const int way : {1, -1, 0}) choices.add_steered(way, {Button::up});
            return;
        }
        choices.jump_taken = true;
        choices.useless.set(Button::grab);
        choices.add({Button::up});
        choices.add({Button::down});
        choices.add({{Button::down, Button::jump}, Button::jump});
        for (const int way : {1, -1, 0}) {
            const bool onward = hero.body.velocity.x * way > 0;
            choices.add_steered(way, {Button::jump, Button::jump,
                                      onward ? HoldUntil::landing : HoldUntil::new_key});
        }
    }

    /// The swing is from a catch at top speed, 4 tiles below the anchor.
    static std::vector<Trial> trials(int /*tick_rate*/) {
        const auto hang = [](Character& hero, const Rules& /*rules*/) {
            constexpr double radius = 4;
            hold_rope(hero, {{0, hero.body.size.y + radius}, radius});
        };
        return {{"rope_swing", {{1}}, Until::apex, From::running, hang},
                {"rope_jump", {{1, {Button::jump}}}, Until::apex, From::mid_air, hang},
                {"rope_climb", {{1, {Button::up}}}, Until::steady_speed, From::mid_air, hang}};
    }
};

}  // namespace

void add_rope(MoveSchedule& schedule, const Rules& rules) {
    const RopeParams& rope = rules.tuning().rope;
    if (!rope.enabled) return;
    schedule.add(Move::rope, RopeSwing{rope, rules.jump().gravity.rising * rope.gravity,
                                       speed_to_rise(rules.jump().held, rope.jump_height),
                                       1 - math::cos(rope.max_angle * math::pi / 180)});
}

}  // namespace moves

void offer_rope(Character& hero, const std::optional<Rope>& rope, std::uint32_t id) {
    if (hero.control.has(Move::rope)) return;
    RopeState& state = hero.rope;
    state = {rope.value_or(RopeState{}.line), rope ? id : 0, state.last};
    hero.nearby.set(Move::rope, rope || state.last != 0);
}

void hold_rope(Character& hero, const Rope& rope, std::uint32_t id) {
    release_rope(hero);
    offer_rope(hero, rope, id);
    moves::catch_rope(hero);
}

void release_rope(Character& hero) {
    hero.control.set(Move::rope, false);
}

std::optional<HeldRope> held_rope(const Character& hero, double alpha) {
    if (!hero.control.has(Move::rope)) return std::nullopt;
    const RopeState& state = hero.rope;
    return HeldRope{state.id, moves::rope_pivot(hero),
                    hero.position_at(alpha) + moves::rope_hands(hero.body),
                    std::max(state.line.length - state.radius, 0.0)};
}

void describe(StateTable& table, RopeState& state) {
    table.add("anchor", state.line.anchor, field::real);
    table.add("length", state.line.length, field::real);
    table.add("id", state.id, field::any);
    table.add("last", state.last, field::any);
    table.add("radius", state.radius, field::real);
    table.add("climb_speed", state.climb_speed, field::real);
    table.add("by_grab", state.by_grab, field::any);
}

void describe(ParamTable& table, RopeParams& rope) {
    table.add("enabled", rope.enabled, "Up or grab takes hold of a rope.");
    table.add("reach", rope.reach,
              {Unit::tiles, {0, 10}, {0, 1}, "A rope this far from the body can be caught."});
    table.add("gravity", rope.gravity,
              {Unit::factor,
               {0.01, 100},
               {0.3, 2},
               "Gravity on a rope, against a jump's on the way up. Low is a slow swing."});
    table.add("pump", rope.pump,
              {Unit::acceleration,
               legal::acceleration,
               {0, 30},
               "How hard left and right push the swing."});
    table.add("max_angle", rope.max_angle,
              {Unit::degrees,
               {0, 180},
               {20, 90},
               "The widest swing that pumping or a fast catch gives."});
    table.add("damping", rope.damping,
              {Unit::per_second,
               legal::factor,
               {0, 2},
               "How quickly a swing dies down. At 0 it goes on for ever."});
    table.add("climb_speed", rope.climb_speed,
              {Unit::speed, legal::speed, {0, 10}, "How fast it goes up and down the rope."});
    table.add("jump_height", rope.jump_height,
              {Unit::tiles,
               legal::distance,
               {0, 5},
               "How high a held jump goes from a rope at rest. A rising swing adds its speed."});
}

}  // namespace hangtime
