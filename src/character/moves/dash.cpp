#include <algorithm>
#include <cmath>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"

namespace hangtime {
namespace moves {
namespace {

struct Dash {
    DashParams params;
    double speed = 0;
    Ticks freeze = 0;
    Ticks cooldown = 0;
    Ticks buffer = 0;

    /// A jump pressed during the freeze waits until there is a dash to jump out of.
    static void sense(Tick& tick) {
        if (tick.active() && tick.hero.dash.ticks == 0) tick.footing = false;
        // If it was ended between ticks, as by a spring, there is nothing to jump out of.
        if (!tick.active()) tick.hero.dash.direction = {};
    }

    void choose(Tick& tick) const {
        Character& hero = tick.hero;
        DashState& dash = hero.dash;
        if (tick.active() || dash.cooldown > 0 || dash.charges_used >= params.charges) return;
        if (tick.helpless() || !hero.presses.take(Button::dash, buffer)) return;
        dash = {.ticks = freeze > 0 ? -1 : 0,
                .cooldown = cooldown,
                .charges_used = dash.charges_used + 1};
        hero.jump = {};
        if (!hero.body.grounded) hero.body.carried = {};
        tick.take_control();
    }

    void steer(Tick& tick) const {
        DashState& dash = tick.hero.dash;
        if (!tick.active()) return keep_speed_in_jump(tick);
        if (dash.ticks < 0) {
            tick.hero.freeze(freeze - 1);  // this tick is the first of them
            return tick.hold_velocity({}, {});
        }
        if (dash.ticks == 0) {
            dash.direction = aim(tick);
            if (dash.direction.y > 0) tick.hero.coyote.spend();
            tick.emit(Event::dash, speed);
        }
        const double left = params.time - static_cast<double>(dash.ticks) / tick.rules.tick_rate();
        const bool last = left <= tick.rules.tick_seconds() + tick_remainder_tolerance;
        const Vec2 velocity = dash.direction * speed;
        Steering& steering = tick.steering;
        tick.hold_velocity(velocity, last ? dash.direction * params.exit_speed : velocity);
        steering.coast_seconds = left;
        if (last)
            tick.end();
        else
            steering.direction = dash.direction.x;
        widen_nudges(tick, std::min(left, tick.rules.tick_seconds()));
    }

    static void react(Tick& tick) {
        DashState& dash = tick.hero.dash;
        if (tick.active())
            ++dash.ticks;
        else
            dash.direction = {};
        if (dash.ticks != 0 || !tick.active()) count_down(dash.cooldown);
        if (tick.hero.body.grounded && !tick.active()) dash.charges_used = 0;
    }

    Vec2 aim(const Tick& tick) const {
        // Each of the eight gets an equal slice of the stick.
        constexpr double tan_22_5_degrees = 0.4142;
        const auto axis = [](double own, double other) {
            return std::abs(own) > tan_22_5_degrees * std::abs(other) ? std::copysign(1, own) : 0;
        };
        const double x = tick.input.x();
        const double y = params.directions == DashDirections::eight ? tick.input.y() : 0;
        Vec2 direction{axis(x, y), axis(y, x)};
        if (tick.hero.body.grounded && direction.y < 0) direction.y = 0;
        return direction == Vec2{} ? Vec2{1.0 * tick.hero.facing, 0} : normalized(direction);
    }

    void widen_nudges(Tick& tick, double seconds) const {
        MoverRules& mover = tick.steering.mover;
        mover.corner_nudge = std::max(mover.corner_nudge, params.corner_nudge);
        if (tick.hero.dash.direction.y != 0) return;
        mover.ledge_nudge = std::max(mover.ledge_nudge, params.corner_nudge);
        mover.duck_nudge = params.corner_nudge;

        Body& body = tick.hero.body;
        if (body.grounded || params.one_way_nudge <= 0) return;
        const Vec2 pop{0, params.one_way_nudge};
        const QueryFilter filter{body.mask, true, tick.rules.tick_seconds()};
        const std::optional<Hit> top = box_cast(tick.world, body.bounds().moved(pop), -pop, filter);
        if (top && top->contact.one_way) body.velocity.y = pop.y * (1 - top->fraction) / seconds;
    }

    /// If a jump has just ended the dash and goes the same way, it keeps the dash's speed.
    void keep_speed_in_jump(Tick& tick) const {
        const Vec2 direction = tick.hero.dash.direction;
        double& velocity = tick.hero.body.velocity.x;
        if (tick.launched && direction.y <= 0 && velocity * direction.x > 0) {
            velocity = direction.x * speed * params.jump_multiplier;
        }
    }

    void search_key(MoveKey& key) const {
        const DashState& dash = key.hero.dash;
        const bool active = key.hero.active.has(Move::dash);
        const bool charged = dash.charges_used < params.charges;
        key.add(active ? dash.ticks / key.ground_hold : 0);
        key.add_spent(dash.charges_used * 2 + (charged && dash.cooldown > 0 ? 1 : 0));
        key.acts_in_air = true;
        if (charged) key.extends_flight = true;
        if (dash.cooldown > 0) key.waiting = true;
        // There is nothing to choose in the freeze, or in a dash with nothing to jump off.
        if (dash.ticks < 0 || (active && !key.hero.coyote.open(key.rules.coyote_ticks())))
            key.busy = true;
    }

    void search_choices(MoveChoices& choices) const {
        const Character& hero = choices.hero;
        // It can still be aimed after the freeze, but each aim was a choice before that.
        if (hero.active.has(Move::dash))
            choices.useless = choices.useless | Buttons{Button::up, Button::down};
        if (hero.active.has(Move::dash) || hero.dash.cooldown > 0 ||
            hero.dash.charges_used >= params.charges)
            return;
        const bool eight = params.directions == DashDirections::eight;
        for (const int y : {0, 1, -1}) {
            if ((y != 0 && !eight) || (y < 0 && hero.body.grounded)) continue;
            const bool extreme = choices.detail == Detail::place
                                     ? y >= 0
                                     : choices.detail == Detail::height && y > 0;
            const HoldUntil until = extreme ? HoldUntil::landing : HoldUntil::move_ends;
            const Detail detail = extreme ? choices.detail : Detail::usual;
            for (const int x : {1, -1, 0}) {
                const Buttons aim = MoveChoices::toward(x, y);
                if (aim.any())
                    choices.add({aim | Button::dash, Button::dash, until, detail, Button::dash});
            }
        }
    }

    std::vector<Trial> trials(int /*tick_rate*/) const {
        const Hold dash{freeze + 1, {{Button::right, Button::dash}}};
        return {{"dash", {dash}, Until::move_ends},
                {"dash_jump", {dash, {1, {{Button::right, Button::jump}}}}}};
    }
};

}  // namespace

void add_dash(MoveSchedule& schedule, const Rules& rules) {
    const DashParams& dash = rules.tuning().dash;
    if (!dash.enabled) return;
    schedule.add(Move::dash, Dash{dash, dash.distance / dash.time, rules.ticks(dash.freeze_time),
                                  rules.ticks(dash.cooldown), rules.ticks(dash.buffer_time)});
}

}  // namespace moves

void describe(StateTable& table, DashState& state) {
    table.add("direction", state.direction, field::real);
    table.add("ticks", state.ticks, field::count);
    table.add("cooldown", state.cooldown, field::count);
    table.add("charges_used", state.charges_used, field::count);
}

void describe(ParamTable& table, DashParams& dash) {
    table.add("enabled", dash.enabled, "The dash button dashes.");
    table.add("distance", dash.distance,
              {Unit::tiles, legal::distance, {1, 10}, "How far it goes."});
    table.add("time", dash.time, {Unit::seconds, {0.001, 60}, {0.05, 0.5}, "How long that takes."});
    table.add("directions", dash.directions, {"eight", "two"},
              "Any of eight ways, or only left and right.");
    table.add("exit_speed", dash.exit_speed,
              {Unit::speed, legal::speed, {0, 25}, "The speed that is left when it ends."});
    table.add("freeze_time", dash.freeze_time,
              {Unit::window, legal::duration, {0, 0.2}, "A pause before it, in which to aim."});
    table.add("cooldown", dash.cooldown,
              {Unit::window,
               legal::duration,
               {0, 1},
               "From the start of one dash to the start of the next, not counting the freeze."});
    table.add("buffer_time", dash.buffer_time,
              {Unit::window,
               legal::duration,
               {0, 0.3},
               "A press this long before it is ready still counts."});
    table.add("charges", dash.charges,
              {Unit::none, {1, 1000}, {1, 3}, "Dashes before it has to touch the ground."});
    table.add(
        "corner_nudge", dash.corner_nudge,
        {Unit::tiles, {0, 10}, {0, 0.75}, "It slips past a corner that it clips by this much."});
    table.add(
        "one_way_nudge", dash.one_way_nudge,
        {Unit::tiles, {0, 10}, {0, 1}, "It pops onto a one-way platform this far above its feet."});
    table.add(
        "jump_multiplier", dash.jump_multiplier,
        {Unit::factor, legal::factor, {0, 1.5}, "Share of its speed that a jump out of it keeps."});
    table.derive("speed", Unit::speed, [&dash] { return dash.distance / dash.time; });
}

}  // namespace hangtime
