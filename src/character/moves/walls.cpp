// Sliding down walls, and jumping off them.
#include <algorithm>

#include <hangtime/base/math.hpp>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"
#include "character/wall_look.hpp"

namespace hangtime {
namespace moves {
namespace {

struct WallSlide {
    static void choose(Tick& tick) {
        Character& hero = tick.hero;
        const Body& body = hero.body;
        if (body.grounded || tick.launched) hero.wall.slide_ticks = 0;
        const bool slides = body.wall * tick.input.x() > 0 && !body.grounded &&
                            body.velocity.y <= 0 && tick.free() && !tick.input.down() &&
                            !tick.afloat;
        if (slides && !tick.active()) tick.emit(Event::wall_slide, -body.velocity.y);
        if (slides)
            tick.begin();
        else
            tick.end();
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        const WallParams& params = tick.rules.tuning().wall;
        const double seconds = (tick.hero.wall.slide_ticks++ + 0.5) / tick.rules.tick_rate();
        const double ramp = seconds < params.slide_ramp_time ? seconds / params.slide_ramp_time : 1;
        double& limit = tick.steering.gravity.max_fall_speed;
        limit = std::min(limit, math::lerp(params.slide_start_speed, params.slide_speed, ramp));
    }

    /// Down ends a slide, as letting go of the stick does.
    static void search_choices(MoveChoices& choices) {
        if (choices.hero.active.has(Move::wall_slide)) choices.useless.set(Button::down);
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"wall_slide", {{2, {Button::right}}}, Until::steady_speed, From::high_wall}};
    }
};

struct WallJump {
    double speed = 0;
    Ticks coyote = 0;
    Ticks buffer = 0;
    Ticks lock = 0;

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        if (hero.body.grounded || tick.helpless() || hero.locked.has(tick.move)) return;
        if (!hero.presses.has(Button::jump, buffer)) return;
        const int side = find_wall(tick);
        // A move that holds the body gives it up only for a jump that is aimed away.
        if (side == 0 || (!tick.free() && tick.input.x() * side >= 0)) return;

        hero.presses.take(Button::jump, buffer);
        hero.body.velocity.x = -side * tick.rules.tuning().wall.jump_speed;
        hero.body.carried = {};
        hero.facing = static_cast<std::int8_t>(-side);
        hero.wall = {.lock_ticks = lock, .side = static_cast<std::int8_t>(side)};
        tick.jump(speed, Event::wall_jump);
        tick.begin();
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        WallState& wall = tick.hero.wall;
        if (tick.hero.body.grounded || !tick.free() || !count_down(wall.lock_ticks))
            return tick.end();
        tick.steering.direction = -wall.side;
    }

    static void react(Tick& tick) {
        const Body& body = tick.hero.body;
        WallState& wall = tick.hero.wall;
        wall.coyote.update(body.wall != 0);
        if (body.grounded || (tick.launched && body.wall == 0)) wall.coyote.spend();
        if (body.wall == 0) return;
        wall.side = body.wall;
        wall.lock_ticks = 0;
    }

    int find_wall(const Tick& tick) const {
        const Character& hero = tick.hero;
        const double reach = tick.rules.tuning().wall.reach;
        for (const int side : {+hero.facing, -hero.facing}) {
            if (detail::look_for_wall(tick, side, reach)) return side;
        }
        return hero.wall.coyote.open(coyote) ? hero.wall.side : 0;
    }

    static void search_key(MoveKey& key) {
        key.add(key.hero.body.wall != 0 ? 1 : 0);
        key.acts_in_air = true;
    }

    static void search_choices(MoveChoices& choices) {
        if (choices.jump_taken || choices.hero.body.wall == 0) return;
        choices.jump_taken = true;
        for (const int way : {1, -1, 0}) {
            choices.add_steered(
                way, {Button::jump, Button::jump, HoldUntil::landing, Detail::usual, Button::jump});
        }
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {
            {"wall_jump", {{1, {{Button::left, Button::jump}}}}, Until::landing, From::low_wall}};
    }
};

}  // namespace

void add_wall_slide(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().wall.enabled) schedule.add(Move::wall_slide, WallSlide{});
}

void add_wall_jump(MoveSchedule& schedule, const Rules& rules) {
    const WallParams& wall = rules.tuning().wall;
    if (!wall.enabled) return;
    schedule.add(
        Move::wall_jump,
        WallJump{speed_to_rise(rules.jump().held, wall.jump_height), rules.ticks(wall.coyote_time),
                 rules.ticks(wall.buffer_time), rules.ticks(wall.lock_time)});
}

}  // namespace moves

void describe(StateTable& table, WallState& state) {
    table.add("coyote", state.coyote.ticks_away, field::count);
    table.add("slide_ticks", state.slide_ticks, field::count);
    table.add("lock_ticks", state.lock_ticks, field::count);
    table.add("side", state.side, field::side);
}

void describe(ParamTable& table, WallParams& wall) {
    table.add("enabled", wall.enabled, "Slide down walls and jump off them.");
    table.add("slide_speed", wall.slide_speed,
              {Unit::speed,
               legal::speed,
               {0, 20},
               "The fastest that it slides while pushing against a wall."});
    table.add("slide_start_speed", wall.slide_start_speed,
              {Unit::speed, legal::speed, {0, 20}, "The same at the start of the ramp."});
    table.add("slide_ramp_time", wall.slide_ramp_time,
              {Unit::seconds,
               legal::duration,
               {0, 2},
               "How long the grip takes to wear off. 0 is no ramp."});
    table.add("jump_height", wall.jump_height,
              {Unit::tiles, legal::distance, {0.5, 8}, "How high a held wall jump goes."});
    table.add("jump_speed", wall.jump_speed,
              {Unit::speed, legal::speed, {1, 25}, "How fast it leaves the wall."});
    table.add("reach", wall.reach,
              {Unit::tiles, {0, 10}, {0, 0.6}, "A wall this far away can be jumped off."});
    table.add("coyote_time", wall.coyote_time,
              {Unit::window,
               legal::duration,
               {0, 0.3},
               "A press this long after leaving a wall still jumps."});
    table.add("buffer_time", wall.buffer_time,
              {Unit::window,
               legal::duration,
               {0, 0.3},
               "A press this long before reaching a wall jumps."});
    table.add("lock_time", wall.lock_time,
              {Unit::window,
               legal::duration,
               {0, 0.5},
               "How long it keeps running away from the wall, whatever is held."});
}

}  // namespace hangtime
