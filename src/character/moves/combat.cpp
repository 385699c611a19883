// The strike, being knocked back, and the calls with which a game settles hits.
#include <algorithm>
#include <cmath>

#include <hangtime/character/combat.hpp>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"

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

    static void search_key(MoveKey& key) {
        const StrikeState& strike = key.hero.strike;
        if (!key.hero.active.has(Move::strike)) return key.add(0);
        key.add(9 * static_cast<int>(strike.phase) + 3 * strike.aim_x + strike.aim_y);
        key.waiting = true;
    }

    /// A strike matters only where the game has something for it to hit.
    void search_choices(MoveChoices& choices) const {
        if (choices.hero.active.has(Move::strike)) return;
        for (const Button aim : {Button::right, Button::left, Button::up, Button::down}) {
            if (aim == Button::down && choices.hero.body.grounded) continue;
            choices.add({.held = {aim, Button::attack},
                         .pressed = Button::attack,
                         .answered_within = recovery_from + 1});
        }
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        const auto pogo = [](Character& hero, const Rules& rules) {
            spring(hero, rules, rules.tuning().strike.pogo_height);
        };
        return {{"strike", {{1, {Button::attack}}}, Until::move_ends},
                {.name = "pogo", .script = {{1}}, .setup = pogo}};
    }
};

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
        constexpr double rounding = 1e-9;  // seconds
        if (seconds_left(tick) > rounding) return;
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

void add_strike(MoveSchedule& schedule, const Rules& rules) {
    const StrikeParams& strike = rules.tuning().strike;
    if (!strike.enabled) return;
    const Ticks active_from = rules.ticks(strike.wind_up);
    const Ticks recovery_from = active_from + rules.ticks(strike.active);
    schedule.add(Move::strike,
                 Strike{active_from, recovery_from, recovery_from + rules.ticks(strike.recovery),
                        rules.ticks(strike.buffer_time)});
}

void add_knockback(MoveSchedule& schedule, const Rules& /*rules*/) {
    schedule.add(Move::knockback, Knockback{});
}

}  // namespace moves
namespace {

/// Seconds that a knockback with little or no height still lasts.
constexpr double shortest_knockback = 0.15;

double time_to_drop(const Gravity& gravity, double height) {
    const double cap = std::max(gravity.max_fall_speed, 1e-3);
    const double before_cap = std::min(height, cap * cap / (2 * gravity.falling));
    return std::sqrt(2 * before_cap / gravity.falling) + (height - before_cap) / cap;
}

}  // namespace

std::optional<Box> hit_box(const Character& hero, const Rules& rules) {
    const StrikeState& strike = hero.strike;
    if (!hero.active.has(Move::strike) || strike.phase != StrikeState::Phase::active)
        return std::nullopt;
    const StrikeParams& params = rules.tuning().strike;
    const Vec2 middle = hero.body.bounds().center();
    const Vec2 tip{strike.aim_x * (hero.body.size.x / 2 + params.reach),
                   strike.aim_y * (hero.body.size.y / 2 + params.reach)};
    const Vec2 across = (strike.aim_y == 0 ? Vec2{0, 0.5} : Vec2{0.5, 0}) * params.breadth;
    return Box::around(middle - across, middle + tip + across);
}

bool hit_target(Character& hero, const Rules& rules, std::uint32_t target, const Box& hurt_box) {
    const std::optional<Box> blade = hit_box(hero, rules);
    StrikeState& strike = hero.strike;
    if (!blade || !blade->overlaps(hurt_box)) return false;
    if (std::count(strike.hit.begin(), strike.hit.begin() + strike.hit_count, target) > 0)
        return false;
    if (strike.hit_count < strike.hit.size()) {
        strike.hit[strike.hit_count++] = target;
        if (strike.hit_count == strike.hit.size()) strike.filled_at = hero.tick;
    } else if (hero.tick == strike.filled_at) {
        strike.hit.back() = target;  // for a target with several boxes
    } else {
        return false;
    }
    if (strike.aim_y * hero.body.up() < 0 && rules.tuning().strike.pogo_height > 0)
        spring(hero, rules, rules.tuning().strike.pogo_height);
    return true;
}

bool hit_target(Character& hero, const Rules& rules, std::uint32_t target, const Box& hurt_box,
                Events& events, std::uint8_t player) {
    if (!hit_target(hero, rules, target, hurt_box)) return false;
    const bool pogo =
        hero.strike.aim_y * hero.body.up() < 0 && rules.tuning().strike.pogo_height > 0;
    events.push({Event::hit, player, hero.tick, hero.body.feet(),
                 pogo ? std::abs(hero.body.velocity.y) : 0, target});
    return true;
}

Box hurt_box(const Character& hero, const Rules& rules) {
    const Vec2 size = hero.body.size;
    const double inset = std::min({rules.tuning().hurt.inset, size.x * 0.4, size.y * 0.8});
    const Vec2 bottom = hero.body.position + Vec2{0, hero.body.flipped ? inset : 0};
    return Box::standing_at(bottom, size - Vec2{2 * inset, inset});
}

bool take_hit(Character& hero, const Rules& rules, Vec2 source) {
    if (hero.invulnerable()) return false;
    const HurtParams& hurt = rules.tuning().hurt;
    const double gap = hero.body.position.x - source.x;
    const double away = gap != 0 ? std::copysign(1, gap) : -hero.facing;
    hero.invulnerable_until = hero.presses.now + rules.ticks(hurt.invulnerable_time);
    knock_back(hero, rules, hurt.knockback_height, hurt.knockback_distance * away);
    return true;
}

bool take_hit(Character& hero, const Rules& rules, Vec2 source, std::uint32_t attacker,
              Events& events, std::uint8_t player) {
    if (!take_hit(hero, rules, source)) return false;
    events.push({Event::hurt, player, hero.tick, hero.body.feet(), 0, attacker});
    return true;
}

void knock_back(Character& hero, const Rules& rules, double height, double distance) {
    const Gravity& gravity = rules.jump().gravity;
    height = std::max(height, 0.0);
    const double rise = speed_to_rise(gravity, height);
    const double seconds =
        std::max(time_to_apex(gravity, rise) + time_to_drop(gravity, height), shortest_knockback);
    const bool slides = hero.body.grounded && height == 0;
    hero.launch({distance / seconds, rise * hero.body.up()});
    hero.body.grounded = slides;
    hero.knockback = {distance / seconds, seconds};
    hero.active = (hero.active - Move::strike) | Move::knockback;
    hero.control = Move::knockback;
}

void spring(Character& hero, const Rules& rules, double height) {
    const double rise = speed_to_rise(rules.jump().gravity, std::max(height, 0.0));
    hero.launch({hero.body.velocity.x, rise * hero.body.up()});
    hero.refill();
    // Or a press from just before would spend the new air jump in place of the bounce.
    hero.presses.unused.set(Button::jump, false);
}

void describe(StateTable& table, StrikeState& state) {
    table.add("phase", state.phase, field::up_to(StrikeState::Phase::recovery));
    table.add("aim_x", state.aim_x, field::side);
    table.add("aim_y", state.aim_y, field::side);
    table.add("combo", state.combo, field::any);
    table.add("ticks", state.ticks, field::count);
    table.add("hit_count", state.hit_count, field::up_to(state.hit.size()));
    table.add("hit", state.hit, field::any);
    table.add("filled_at", state.filled_at, field::count);
}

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

void describe(StateTable& table, KnockbackState& state) {
    table.add("speed", state.speed, field::real);
    table.add("seconds", state.seconds, field::real);
    table.add("ticks", state.ticks, field::count);
}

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
