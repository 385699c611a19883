
#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

struct FastFall {
    static void choose(Tick& tick) {
        const Body& body = tick.hero.body;
        const bool dives =
            tick.input.down() && !body.grounded && body.velocity.y <= 0 && tick.free();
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

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"fast_fall", {{1, {Button::down}}}, Until::steady_speed, From::mid_air}};
    }
};

}  // namespace

void add_fast_fall(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().fast_fall.enabled)
        schedule.add(Move::fast_fall, FastFall{}, Cue::up_or_down);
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
