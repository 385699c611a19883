#include <hangtime/character/combat.hpp>

#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

struct Strike {
    Ticks active_from = 0;
    Ticks recovery_from = 0;
    Ticks duration = 0;
    Ticks buffer = 0;

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        StrikeState& strike = hero.strike;
        const bool follows = tick.active();
        if (follows && ++strike.ticks < duration) return;
        tick.end();
        if (hero.locked.has(tick.move) || tick.helpless() ||
            !hero.presses.take(Button::attack, buffer))
            return;

        const int place = follows ? strike.combo % tick.rules.tuning().strike.combo + 1 : 1;
        const int aim_y = tick.input.up() - (tick.input.down() && !hero.body.grounded);
        const int side = tick.input.stick_x == 0 ? hero.facing : (tick.input.stick_x > 0) * 2 - 1;
        strike = {.aim_x = static_cast<std::int8_t>(aim_y == 0 ? side : 0),
                  .aim_y = static_cast<std::int8_t>(aim_y),
                  .combo = static_cast<std::uint8_t>(place)};
        tick.begin();
        tick.emit(Event::wind_up, place);
    }

    void react(Tick& tick) const {
        if (!tick.active()) return;
        StrikeState& strike = tick.hero.strike;
        if (strike.ticks >= active_from) strike.phase = StrikeState::Phase::active;
        if (strike.ticks >= recovery_from) strike.phase = StrikeState::Phase::recovery;
        if (strike.ticks == active_from) tick.emit(Event::strike, strike.combo);
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const auto pogo = [](Character& hero, const Rules& rules) {
            spring(hero, rules, rules.tuning().strike.pogo_height);
        };
        return {{"strike", {{1, {Button::attack}}}, Until::move_ends},
                {.name = "pogo", .script = {{1}}, .setup = pogo}};
    }
};

}  // namespace

void add_strike(MoveSchedule& schedule, const Rules& rules) {
    const StrikeParams& strike = rules.tuning().strike;
    if (!strike.enabled) return;
    const Ticks active_from = rules.ticks(strike.wind_up);
    const Ticks recovery_from = active_from + rules.ticks(strike.active);
    schedule.add(Move::strike,
                 Strike{active_from, recovery_from, recovery_from + rules.ticks(strike.recovery),
                        rules.ticks(strike.buffer_time)});
}

}  // namespace moves

void describe(ParamTable& table, StrikeParams& strike) {
    table.add("enabled", strike.enabled,
              "The attack button strikes: forward, up, or in the air down.");
    table.add("wind_up", strike.wind_up,
              {Unit::window, legal::duration, {0, 0.5}, "From the press until it can hit."});
    table.add("active", strike.active,
              {Unit::window, {0.001, 60}, {0.02, 0.5}, "How long it can hit."});
    table.add("recovery", strike.recovery,
              {Unit::window, legal::duration, {0, 0.8}, "From then until the next strike."});
    table.add("buffer_time", strike.buffer_time,
              {Unit::window,
               legal::duration,
               {0, 0.5},
               "A press this long before a strike ends starts the follow-up."});
    table.add("combo", strike.combo, {Unit::none, {1, 100}, {1, 5}, "Strikes in a chain."});
    table.add(
        "reach", strike.reach,
        {Unit::tiles, legal::distance, {0.25, 4}, "How far the hit box goes beyond the body."});
    table.add("breadth", strike.breadth,
              {Unit::tiles, legal::distance, {0.25, 3}, "How broad the hit box is."});
    table.add("pogo_height", strike.pogo_height,
              {Unit::tiles,
               legal::distance,
               {0, 6},
               "How high it bounces off a target that it hits from above. 0 is off."});
}

}  // namespace hangtime
