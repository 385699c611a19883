// Leaving the ground and falling: the jump, air jumps, dropping through a platform and the fast
// fall.
#include <algorithm>

#include "character/move_schedule.hpp"

namespace hangtime {
namespace moves {
namespace {

struct GroundJump {
    static void choose(Tick& tick) {
        const Rules& rules = tick.rules;
        if (!tick.footing) return;
        Body& body = tick.hero.body;
        const double top_speed = rules.tuning().run.max_speed;
        const double scale = top_speed > 0 ? rules.jump().scale_at(body.velocity.x / top_speed) : 1;
        const double speed = rules.jump().launch_speed * scale + std::max(tick.lift.y, 0.0);
        if (!tick.jump_helps(speed, scale)) return;
        if (!tick.hero.presses.take(Button::jump, rules.buffer_ticks())) return;
        body.velocity.x += rules.tuning().jump.boost * tick.input.x();
        body.carried.x = tick.lift.x;
        tick.jump(speed, Event::jump, scale);
    }

    /// Only a jump that may be the highest or the longest is followed to its landing.
    static void search_choices(MoveChoices& choices) {
        const Character& hero = choices.hero;
        const Body& body = hero.body;
        const Rules& rules = choices.rules;
        const bool coyote = !body.grounded && hero.coyote.open(rules.coyote_ticks());
        const bool by_ground = body.grounded || coyote;
        if (!by_ground && !hero.control.any()) return;
        choices.jump_taken = true;
        const Detail full =
            choices.air_moves ? std::max(choices.detail, Detail::height) : Detail::usual;
        for (const int way : {1, -1, 0}) {
            SearchChoice jump{Button::jump, Button::jump, HoldUntil::landing};
            const double speed = body.velocity.x * way;
            const bool edge = speed > 0 && (coyote || choices.detail == Detail::place);
            const bool last = edge && hero.coyote.ticks_away == rules.coyote_ticks();
            const bool best = last || (!coyote && (edge || body.velocity.x == 0)) ||
                              speed >= rules.tuning().run.max_speed;
            if (!by_ground)
                jump.detail = full;
            else if (!best)
                jump.until = HoldUntil::new_key;
            else if (choices.air_moves)
                jump.detail = last ? Detail::place : Detail::height;
            choices.add_steered(way, jump);
        }
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const Hold leap{1, {{Button::right, Button::jump}}};
        return {{"jump", {{1, {Button::jump}}}},
                {"tap_jump", {{1, {Button::jump}}, {1}}},
                {"standing_leap", {leap}},
                {"running_jump", {leap}, Until::landing, From::running}};
    }
};

struct AirJump {
    int count = 0;
    double speed = 0;
    Ticks rise_ticks = 0;

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        if (tick.footing || !tick.free() || hero.air_jumps_used >= count) return;
        if (!tick.jump_helps(speed)) return;
        if (!hero.presses.take(Button::jump, tick.rules.buffer_ticks())) return;
        ++hero.air_jumps_used;
        tick.jump(speed, Event::air_jump);
    }

    void search_key(MoveKey& key) const {
        key.add_spent(key.hero.air_jumps_used);
        key.acts_in_air = true;
        if (key.hero.air_jumps_used < count) key.extends_flight = true;
    }

    void search_choices(MoveChoices& choices) const {
        if (choices.jump_taken || choices.hero.air_jumps_used >= count) return;
        const HoldUntil until =
            choices.detail == Detail::usual ? HoldUntil::new_key : HoldUntil::landing;
        for (const int way : {1, -1, 0})
            choices.add_steered(way, {Button::jump, Button::jump, until, choices.detail});
    }

    /// Each is pressed at the top of the jump before.
    std::vector<Trial> trials(int /*tick_rate*/) const {
        Script script;
        for (int jump = 0; jump < count; ++jump) {
            script.push_back({std::max(rise_ticks - 1, 1), {{Button::right, Button::jump}}});
            script.push_back({1, {Button::right}});
        }
        script.push_back({1, {{Button::right, Button::jump}}});
        return {{"air_jump", script, Until::landing, From::running}};
    }
};

/// Down and jump, on a one-way platform.
struct Drop {
    static void choose(Tick& tick) {
        const Body& body = tick.hero.body;
        if (!body.grounded || tick.helpless() || !body.ground.one_way || !tick.input.down()) return;
        if (!tick.hero.presses.take(Button::jump, tick.rules.buffer_ticks())) return;
        // It keeps going down as fast as it already was, or it would come out on top again.
        const double slope = -body.velocity.x * body.ground.normal.x / body.ground.normal.y;
        tick.launch({body.velocity.x, std::min(slope, 0.0) + std::min(body.carried.y, 0.0)});
        tick.steering.mover.drop_through = true;
        tick.emit(Event::drop, 0, body.ground.id);
    }

    static void search_choices(MoveChoices& choices) {
        const Body& body = choices.hero.body;
        if (body.grounded && body.ground.one_way)
            choices.add({{Button::down, Button::jump}, Button::jump});
    }
};

struct FastFall {
    static void choose(Tick& tick) {
        const Body& body = tick.hero.body;
        const bool dives = tick.input.down() && !body.grounded && body.velocity.y <= 0 &&
                           tick.free() && !tick.afloat;
        if (dives && !tick.active()) tick.emit(Event::fast_fall);
        if (dives)
            tick.begin();
        else
            tick.end();
    }

    static void steer(Tick& tick) {
        const FastFallParams& params = tick.rules.tuning().fast_fall;
        Gravity& gravity = tick.steering.gravity;
        gravity.falling *= params.gravity;
        gravity.hang_speed = 0;
        gravity.dive_speed = params.max_speed;
        gravity.dive_rate = params.acceleration;
    }

    static void search_choices(MoveChoices& choices) {
        const Body& body = choices.hero.body;
        if (body.grounded || body.velocity.y > 0) return;
        choices.add_steered((body.velocity.x > 0) - (body.velocity.x < 0), {Button::down});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"fast_fall", {{1, {Button::down}}}, Until::steady_speed, From::mid_air}};
    }
};

}  // namespace

void add_jump(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::jump, GroundJump{});
}

void add_air_jump(MoveSchedule& schedule, const Rules& rules) {
    const JumpParams& jump = rules.tuning().jump;
    if (jump.air_jumps == 0) return;
    schedule.add(Move::air_jump,
                 AirJump{jump.air_jumps,
                         speed_to_rise(rules.jump().held, jump.height * jump.air_jump_multiplier),
                         rules.ticks(jump.time_to_apex)});
}

void add_drop(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::drop, Drop{});
}

void add_fast_fall(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().fast_fall.enabled) schedule.add(Move::fast_fall, FastFall{});
}

}  // namespace moves

void describe(ParamTable& table, FastFallParams& fast_fall) {
    table.add("enabled", fast_fall.enabled, "Holding down in the air falls faster.");
    table.add("gravity", fast_fall.gravity,
              {Unit::factor, {1, 100}, {1, 4}, "How much heavier the fall is."});
    table.add("max_speed", fast_fall.max_speed,
              {Unit::speed, legal::speed, {10, 60}, "The fastest that it then falls."});
    table.add("acceleration", fast_fall.acceleration,
              {Unit::acceleration,
               legal::acceleration,
               {10, 200},
               "How quickly it gets from the usual top speed to that one."});
}

}  // namespace hangtime
