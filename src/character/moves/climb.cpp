#include <algorithm>

#include "character/moves/grip.hpp"
#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

struct Climb {
    /// Tiles/s at which it presses on, to stay on the wall.
    static constexpr double lean = 3;

    static bool tired(const Tick& tick) {
        return stamina_left(tick.hero.climb, tick.rules.tuning().climb, tick.rules.tick_rate()) <=
               0;
    }

    static void sense(Tick& tick) {
        if (tick.hero.body.grounded) tick.hero.climb = {};
        if (!tick.active()) return;
        tick.grip(false);
        if (!tick.input.held.has(Button::grab) || tired(tick)) tick.end();
    }

    static void choose(Tick& tick) {
        Character& hero = tick.hero;
        if (tick.gripped() && hero.presses.take(Button::jump, tick.rules.buffer_ticks())) {
            ++hero.climb.jumps;
            return tick.jump(tick.rules.jump().launch_speed, Event::wall_jump);
        }
        if (!tick.input.held.has(Button::grab) || !tick.free() || hero.body.velocity.y > 0) return;
        if (tired(tick) || hero.body.velocity.x * hero.facing < 0 ||
            !tick.find_wall(hero.facing, grip_reach(tick)))
            return;
        tick.take_control();
        tick.emit(Event::grab);
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        Character& hero = tick.hero;
        const std::optional<Hit> wall = tick.find_wall(hero.facing, grip_reach(tick));
        const ClimbParams& params = tick.rules.tuning().climb;
        if (!wall) {
            if (tick.input.y() < 0 || !mantle(tick, params.up_speed)) tick.end();
            return;
        }
        const double speed =
            tick.input.y() * (tick.input.y() > 0 ? params.up_speed : params.down_speed);
        if (speed > 0) ++hero.climb.climb_ticks;
        if (speed == 0) ++hero.climb.hold_ticks;

        const Vec2 normal = wall->contact.normal;
        const double overhang = std::max(-speed * normal.y / normal.x * hero.facing, 0.0);
        hold_on(tick, wall->velocity, {lean + overhang, speed}, {0, speed});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"climb", {{1, {{Button::grab, Button::up}}}}, Until::move_ends, From::high_wall}};
    }
};

}  // namespace

void add_climb(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().climb.enabled) schedule.add(Move::climb, Climb{});
}

}  // namespace moves

double stamina_left(const ClimbState& state, const ClimbParams& params, int tick_rate) {
    const double effort =
        (state.climb_ticks * params.climb_cost + state.hold_ticks * params.hold_cost) / tick_rate;
    return std::max(params.stamina - effort - state.jumps * params.jump_cost, 0.0);
}

void describe(ParamTable& table, ClimbParams& climb) {
    constexpr Range amount{0, 1e6};
    table.add("enabled", climb.enabled, "Hold grab to hold on to a wall, and climb it.");
    table.add("up_speed", climb.up_speed,
              {Unit::speed, legal::speed, {1, 12}, "How fast it climbs."});
    table.add("down_speed", climb.down_speed,
              {Unit::speed, legal::speed, {1, 15}, "How fast it climbs down."});
    table.add(
        "stamina", climb.stamina,
        {Unit::none, amount, {10, 300}, "How much effort it has. The ground gives it all back."});
    table.add("climb_cost", climb.climb_cost,
              {Unit::per_second, amount, {0, 100}, "Effort spent on going up."});
    table.add("hold_cost", climb.hold_cost,
              {Unit::per_second, amount, {0, 100}, "Effort spent on holding still."});
    table.add("jump_cost", climb.jump_cost,
              {Unit::none, amount, {0, 100}, "Effort spent on each jump up the wall."});
}

}  // namespace hangtime
