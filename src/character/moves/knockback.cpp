#include <algorithm>

#include <hangtime/character/combat.hpp>

#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

/// The flight that `knock_back` starts.
struct Knockback {
    static double seconds_left(const Tick& tick) {
        const KnockbackState& flight = tick.hero.knockback;
        return flight.seconds - static_cast<double>(flight.ticks) / tick.rules.tick_rate();
    }

    static void sense(Tick& tick) { tick.footing = false; }

    static void steer(Tick& tick) {
        const double share = std::clamp(seconds_left(tick) / tick.rules.tick_seconds(), 0.0, 1.0);
        tick.hero.body.velocity.x = tick.hero.knockback.speed * share;
        tick.steering.direction = 0;
        tick.steering.control = 0;
    }

    static void react(Tick& tick) {
        KnockbackState& flight = tick.hero.knockback;
        Body& body = tick.hero.body;
        ++flight.ticks;
        if (seconds_left(tick) > 1e-9) return;
        body.velocity.x = body.grounded || body.wall != 0 ? 0 : flight.speed;
        tick.end();
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const auto hit = [](Character& hero, const Rules& rules) {
            take_hit(hero, rules, {-1, 0});
        };
        return {{.name = "knockback", .script = {{1}}, .setup = hit}};
    }
};

}  // namespace

void add_knockback(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::knockback, Knockback{}, Cue::none);
}

}  // namespace moves

void describe(ParamTable& table, HurtParams& hurt) {
    table.add("inset", hurt.inset,
              {Unit::tiles,
               {0, 100},
               {0, 0.4},
               "Hazards and attacks may graze the sides and the head by this much."});
    table.add(
        "invulnerable_time", hurt.invulnerable_time,
        {Unit::window, legal::duration, {0, 3}, "After a hit, further hits miss for this long."});
    table.add("knockback_height", hurt.knockback_height,
              {Unit::tiles, legal::distance, {0, 3}, "How high a hit throws it."});
    table.add("knockback_distance", hurt.knockback_distance,
              {Unit::tiles, legal::distance, {0, 8}, "How far a hit throws it."});
}

}  // namespace hangtime
