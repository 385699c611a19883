// Swimming. A body is in water while its middle is, and a tick is split where that changes.
#include <algorithm>
#include <cmath>

#include <hangtime/character/ropes_and_water.hpp>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"
#include "motion/integrator.hpp"

namespace hangtime {
namespace moves {
namespace {

/// Tiles by which a body must cross the surface, so that one which floats on it stays in.
constexpr double surface_tolerance = 1e-6;
/// Tiles of water over the head from which a jump is still one from the surface.
constexpr double surface_reach = 0.25;

/// The height of its middle. A crouch does not lower it.
double waterline(const Character& hero, const Rules& rules) {
    return hero.body.position.y + rules.tuning().body.height / 2;
}

bool in_water(const SwimState& water, double height, bool was_in) {
    const double margin = was_in ? surface_tolerance : -surface_tolerance;
    return water.top > water.bottom && height > water.bottom - margin &&
           height < water.top + margin;
}

/// It is active while the body is in water, and steers only while no move has control.
struct Swim {
    SwimParams params;
    RunParams wade;  ///< On the bottom.
    double rising = 0;
    double falling = 0;

    /// The fastest rise that drag leaves alone, and that stops at the surface.
    double top_rise() const { return std::max(params.speed, params.stroke_speed); }

    static void cross_surface(Tick& tick, double speed) {
        Character& hero = tick.hero;
        const bool wet = in_water(hero.swim, waterline(hero, tick.rules), tick.active());
        if (wet == tick.active() || (wet && hero.locked.has(Move::swim))) return;
        hero.active.set(Move::swim, wet);
        hero.swim.leaping = false;
        // A body that was placed in water, or whose water was taken away, makes no splash.
        if (speed != 0 || hero.body.total_velocity() != Vec2{}) tick.emit(Event::splash, speed);
    }

    static void sense(Tick& tick) {
        Character& hero = tick.hero;
        cross_surface(tick, hero.body.velocity.y);
        if (hero.body.velocity.y <= 0) hero.swim.leaping = false;
        tick.afloat = tick.active() && !hero.swim.leaping;
    }

    /// Whether the head is at the surface or nearly, and the surface is not a ceiling.
    static bool at_surface(const Tick& tick) {
        const Body& body = tick.hero.body;
        const double top = tick.hero.swim.top;
        return body.position.y + body.size.y + surface_reach >= top &&
               !tick.world.solid_at({body.position.x, top + surface_reach}, body.mask);
    }

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        if (!tick.afloat || !tick.free()) return;
        if (!hero.presses.take(Button::jump, tick.rules.buffer_ticks())) return;
        hero.swim.leaping = at_surface(tick);
        double speed = params.stroke_speed;
        if (hero.swim.leaping) {
            speed = tick.speed_to_rise(hero.swim.top - hero.body.position.y + params.jump_height);
            hero.refill();
        }
        tick.launch({hero.body.velocity.x, std::max(hero.body.velocity.y, speed)});
        tick.emit(Event::jump, speed);
    }

    /// Sideways in water.
    Travel glide(double velocity, double stick, double seconds) const {
        Integrator path{velocity, seconds};
        path.accelerate(std::clamp(velocity, -params.speed, params.speed), params.drag);
        path.accelerate(stick * params.speed, params.acceleration);
        return path.finish();
    }

    /// Up and down in water, with the stick at `stick`.
    Travel dive(double velocity, double stick, double seconds) const {
        const double top_sink = std::max(params.sink_speed, -stick * params.speed);
        Integrator path{velocity, seconds};
        path.accelerate(std::clamp(velocity, -top_sink, top_rise()), params.drag);
        if (stick < 0) {
            path.accelerate(-top_sink, std::max(params.acceleration, falling));
            return path.finish();
        }
        const double aim = stick * params.speed;
        if (path.velocity() > aim) path.accelerate(aim, rising);
        if (aim > 0)
            path.accelerate(aim, params.acceleration);
        else
            path.accelerate(-top_sink, falling);
        return path.finish();
    }

    /// The middle of the body, part of the way through a tick. Its x counts from the start.
    struct Progress {
        Vec2 place;
        Vec2 velocity;
    };

    Progress after(const Tick& tick, const Progress& from, bool wet, double seconds) const {
        const Steering& steering = tick.steering;
        const Travel across =
            wet ? glide(from.velocity.x, steering.direction, seconds)
                : run(steering.run, from.velocity.x, steering.direction, 1, seconds);
        const Travel up = wet ? dive(from.velocity.y, tick.input.y(), seconds)
                              : fall(steering.gravity, from.velocity.y, seconds);
        return {from.place + Vec2{across.distance, up.distance} + tick.hero.push * seconds,
                {across.velocity, up.velocity}};
    }

    /// The end of a tick in which the body goes into the water or out of it.
    Progress after_crossing(const Tick& tick, const Progress& start, bool wet) const {
        const SwimState& water = tick.hero.swim;
        const double seconds = tick.rules.tick_seconds();
        double before = 0;
        const bool at_rest_on_top =
            wet && start.velocity.y == 0 && start.place.y > water.top - surface_tolerance;
        double past = at_rest_on_top ? 0 : seconds;
        for (int halving = 0; halving < 32 && past > 0; ++halving) {
            const double middle = (before + past) / 2;
            const double height = after(tick, start, wet, middle).place.y;
            (in_water(water, height, wet) == wet ? before : past) = middle;
        }
        Progress crossing = after(tick, start, wet, past);
        const bool floats = at_rest_on_top || (wet && crossing.place.y > water.top &&
                                               crossing.velocity.y <= top_rise());
        if (!floats) return after(tick, crossing, !wet, seconds - past);

        crossing.place.y = water.top;
        crossing.velocity.y = 0;
        Progress end = after(tick, crossing, true, seconds - past);
        if (end.place.y >= water.top) end = {{end.place.x, water.top}, {end.velocity.x, 0}};
        return end;
    }

    void steer(Tick& tick) const {
        Character& hero = tick.hero;
        Body& body = hero.body;
        if (!tick.free() || hero.swim.leaping) return;
        const bool wet = tick.active();
        if (body.grounded && !(wet && tick.input.up())) {
            if (wet) tick.steering.run = wade;
            return;
        }
        const double seconds = tick.rules.tick_seconds();
        const Progress start{{0, waterline(hero, tick.rules)},
                             body.velocity + Vec2{body.carried.x, 0}};
        Progress end = after(tick, start, wet, seconds);
        if (in_water(hero.swim, end.place.y, wet) != wet)
            end = after_crossing(tick, start, wet);
        else if (!wet)
            return;
        body.carried = {};
        tick.hold_velocity((end.place - start.place) / seconds, end.velocity);
    }

    static void react(Tick& tick) {
        const Character& hero = tick.hero;
        const double risen = hero.body.position.y - hero.previous_position.y;
        cross_surface(tick, risen / tick.rules.tick_seconds());
    }

    static void search_key(MoveKey& key) {
        if (key.hero.swim.leaping) key.add(1);
    }

    static void search_choices(MoveChoices& choices) {
        const Character& hero = choices.hero;
        if (!hero.active.has(Move::swim) || hero.swim.leaping || hero.control.any()) return;
        choices.jump_taken = true;
        for (const int way : {1, -1, 0}) {
            choices.add_steered(way, {Button::up});
            choices.add_steered(way, {Button::down});
            choices.add_steered(way, {Button::jump, Button::jump});
        }
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        constexpr double deep = 1e7;
        const auto under = [](Character& hero, const Rules& /*rules*/) {
            set_water(hero, Range{-deep, deep});
        };
        const auto afloat = [](Character& hero, const Rules& rules) {
            set_water(hero, Range{-deep, waterline(hero, rules)});
            hero.active.set(Move::swim);
        };
        const Script press{{1, {Button::jump}}};
        return {{"swim", {{1, {Button::up}}}, Until::steady_speed, From::mid_air, under},
                {"swim_sink", {{1}}, Until::steady_speed, From::mid_air, under},
                {"swim_stroke", press, Until::apex, From::mid_air, under},
                {"swim_jump", press, Until::apex, From::mid_air, afloat}};
    }
};

}  // namespace

void add_swim(MoveSchedule& schedule, const Rules& rules) {
    const SwimParams& swim = rules.tuning().swim;
    if (!swim.enabled) return;
    const Gravity& gravity = rules.jump().gravity;
    const RunParams wade{.max_speed = swim.speed,
                         .acceleration = swim.acceleration,
                         .deceleration = swim.acceleration,
                         .turn_acceleration = swim.acceleration,
                         .overspeed_deceleration = swim.drag};
    schedule.add(Move::swim,
                 Swim{swim, wade, gravity.rising * swim.gravity, gravity.falling * swim.gravity});
}

}  // namespace moves

void set_water(Character& hero, const std::optional<Range>& heights) {
    const Range water = heights.value_or(Range{0, 0});
    hero.swim = {water.min, water.max, heights && hero.swim.leaping};
    hero.nearby.set(Move::swim, heights.has_value());
}

void describe(StateTable& table, SwimState& state) {
    table.add("bottom", state.bottom, field::real);
    table.add("top", state.top, field::real);
    table.add("leaping", state.leaping, field::any);
}

void describe(ParamTable& table, SwimParams& swim) {
    table.add("enabled", swim.enabled, "It swims in water. Otherwise water does nothing.");
    table.add("gravity", swim.gravity,
              {Unit::factor, legal::factor, {0, 1}, "Gravity in water, against that in the air."});
    table.add("drag", swim.drag,
              {Unit::acceleration,
               legal::acceleration,
               {10, 300},
               "How quickly water takes away speed above the top speeds, as after a dive."});
    table.add("sink_speed", swim.sink_speed,
              {Unit::speed, legal::speed, {0, 10}, "The fastest that it sinks."});
    table.add("speed", swim.speed,
              {Unit::speed, legal::speed, {1, 12}, "Top swimming speed, on each axis."});
    table.add("acceleration", swim.acceleration,
              {Unit::acceleration,
               legal::acceleration,
               {5, 100},
               "How quickly it starts, turns and stops."});
    table.add(
        "stroke_speed", swim.stroke_speed,
        {Unit::speed, legal::speed, {0, 15}, "The upward speed that jump gives under water."});
    table.add("jump_height", swim.jump_height,
              {Unit::tiles,
               legal::distance,
               {0, 5},
               "How far above the water a jump from the surface takes the feet."});
}

}  // namespace hangtime
