
#include <algorithm>

#include <hangtime/character/combat.hpp>

#include "character/move_schedule.hpp"

namespace hangtime {
namespace moves {
namespace {

struct Crouch {
    static bool wanted(const Tick& tick) { return tick.input.down() && tick.hero.body.grounded; }

    /// With down held it stays low off the ground too, in a dash or under a hazard.
    static bool stays_low(const Tick& tick) {
        const Character& hero = tick.hero;
        if (!tick.input.down()) return false;
        if (hero.body.grounded || hero.control.has(Move::dash)) return true;
        const SensorList met = sensors_in(tick.world, hurt_box(hero, tick.rules), hero.body.mask);
        return std::any_of(met.begin(), met.end(),
                           [](const Sensor& sensor) { return sensor.kind == SensorKind::hazard; });
    }

    /// The body comes to each tick at its full height.
    static void sense(Tick& tick) {
        Body& body = tick.hero.body;
        if (!stays_low(tick) && !overlaps(tick.world, body.bounds(), tick.solids()))
            return tick.end();
        body.size.y *= tick.rules.tuning().crouch.height_multiplier;
    }

    static void choose(Tick& tick) {
        if (tick.active() || !tick.free() || !wanted(tick)) return;
        tick.begin();
        tick.hero.body.size.y *= tick.rules.tuning().crouch.height_multiplier;
        tick.emit(Event::crouch);
    }

    static void steer(Tick& tick) {
        if (!tick.hero.body.grounded) return;
        RunParams& run = tick.steering.run;
        run.max_speed *= tick.rules.tuning().crouch.speed_multiplier;
        run.overspeed_deceleration = run.deceleration;
    }

    static void search_choices(MoveChoices& choices) {
        if (!choices.hero.body.grounded) return;
        for (const int way : {1, -1, 0}) choices.add_steered(way, {Button::down});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"crouch", {{1, {{Button::down, Button::right}}}}, Until::steady_speed}};
    }
};

}  // namespace

void add_crouch(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().crouch.enabled) schedule.add(Move::crouch, Crouch{});
}

}  // namespace moves

void describe(ParamTable& table, CrouchParams& crouch) {
    table.add("enabled", crouch.enabled, "Holding down on the ground crouches.");
    table.add("height_multiplier", crouch.height_multiplier,
              {Unit::factor, {0.05, 1}, {0.2, 1}, "Its height, against standing."});
    table.add("speed_multiplier", crouch.speed_multiplier,
              {Unit::factor, legal::share, {0, 1}, "Its top speed, against running."});
}

}  // namespace hangtime
