// The moves that hold on: climbing a wall, hanging from a ledge and ladders.
#include <algorithm>
#include <cmath>

#include <hangtime/character/step.hpp>

#include "base/state_fields.hpp"
#include "character/move_schedule.hpp"
#include "character/wall_look.hpp"

namespace hangtime {
namespace moves {
namespace {

using detail::hands;

/// Tiles by which the first solid ahead moves away in a tick. It looks from `lower` tiles further
/// down.
double wall_trail(const Tick& tick, double lower = 0) {
    const Box box = tick.hero.body.bounds().moved({0, -lower});
    const Vec2 ahead = detail::trail_look(tick.hero);
    detail::BoxCaster* look = detail::shared_look(tick);
    if (look != nullptr && !look->may_hit_moving(box, ahead)) return 0;
    const std::optional<Hit> wall =
        look != nullptr ? look->cast(box, ahead) : box_cast(tick.world, box, ahead, tick.solids());
    return wall ? std::max(wall->velocity.x * tick.hero.facing, 0.0) * tick.rules.tick_seconds()
                : 0;
}

/// Tiles ahead within which the hands find a wall. A body follows a wall that moves away from it
/// one tick behind, so that much is added.
double grip_reach(const Tick& tick) {
    return hands + std::max(wall_trail(tick), tick.active() ? tick.hero.grip.gap : 0);
}

/// The wall ahead, if the hands reach it.
std::optional<Hit> find_grip(const Tick& tick) {
    return detail::look_for_wall(tick, tick.hero.facing, grip_reach(tick));
}

/// In `steer`: moves with a surface, and at `own` relative to it, with x toward it. The body is
/// left at `after`. The hold lasts however the surface turns or stops.
void hold_on(Tick& tick, Vec2 surface_velocity, Vec2 own, Vec2 after) {
    Character& hero = tick.hero;
    const double seconds = tick.rules.tick_seconds();
    const double retreat = std::max(surface_velocity.x * hero.facing, 0.0) * seconds;
    // A gap that the lean would leave out of reach is closed at once.
    const double lag = hero.grip.gap - retreat;
    if (lag > hands) own.x += lag / seconds;
    hero.grip.gap = std::max(hero.grip.gap - own.x * seconds, retreat);
    hero.body.carried = {};
    tick.steering.direction = hero.facing;
    tick.hold_velocity(surface_velocity + Vec2{hero.facing * own.x, own.y}, after);
}

/// In `steer`, once the feet have cleared a wall on the way up at `rise_speed`: moves onto its top.
/// Returns false, and does nothing, if there is no top or the body's middle is already over it.
bool mantle(Tick& tick, double rise_speed) {
    constexpr double speed = 4;
    constexpr double margin = 0.05;
    const Body& body = tick.hero.body;
    const double seconds = tick.rules.tick_seconds();
    const double facing = tick.hero.facing;

    // The last tick of the rise may have taken the feet some way above the top.
    const double depth = rise_speed * seconds + 2 * margin;
    const double onward = margin + std::max(wall_trail(tick, depth), tick.hero.grip.gap);
    const Box ahead = body.bounds().moved({facing * onward, margin});
    const std::optional<Hit> top = box_cast(tick.world, ahead, {0, -depth}, tick.solids());
    if (!top) return false;
    const double gap = top->fraction * depth - margin;
    // On a slope the box rests on a corner, with its middle some way above the ground.
    const Vec2 normal = top->contact.normal;
    if (std::abs(normal.x) > normal.y * tick.rules.mover().max_gradient) return false;
    const double under =
        gap + 2 * margin + (body.size.x / 2 + onward) * std::abs(normal.x) / normal.y;
    if (ray_cast(tick.world, body.position + Vec2{0, margin}, {0, -under}, tick.solids()))
        return false;

    // On the ground, a moving top already carries it.
    const Vec2 onto = body.grounded ? Vec2{} : top->velocity + Vec2{0, -gap / seconds};
    tick.hold_velocity(onto + Vec2{facing * speed, 0}, {});
    tick.steering.direction = facing;
    return true;
}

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
        if (tired(tick) || hero.body.velocity.x * hero.facing < 0 || !find_grip(tick)) return;
        tick.take_control();
        tick.emit(Event::grab);
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        Character& hero = tick.hero;
        const std::optional<Hit> wall = find_grip(tick);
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

    /// Stamina is full, over half, under half or gone.
    static void search_key(MoveKey& key) {
        const ClimbState& climb = key.hero.climb;
        const ClimbParams& params = key.rules.tuning().climb;
        key.add(key.hero.body.wall != 0 ? 1 : 0);
        key.acts_in_air = true;
        if (climb.climb_ticks + climb.hold_ticks + climb.jumps == 0) return key.add_spent(0);
        const double left = stamina_left(climb, params, key.rules.tick_rate());
        key.add_spent(left <= 0 ? 3 : (left < params.stamina / 2 ? 2 : 1));
    }

    static void search_choices(MoveChoices& choices) {
        const Character& hero = choices.hero;
        const bool climbing = hero.active.has(Move::climb);
        if (hero.body.wall == 0 && !climbing) return;
        const Buttons grab{Button::grab};
        const Buttons lean_in = grab | MoveChoices::toward(climbing ? hero.facing : hero.body.wall);
        choices.add(
            {lean_in | Button::up, {}, climbing ? HoldUntil::new_key : HoldUntil::move_ends});
        if (!climbing) return;
        choices.add({grab});
        choices.add({grab | Button::down});
        choices.add({lean_in | Button::jump, Button::jump, HoldUntil::move_ends});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"climb", {{1, {{Button::grab, Button::up}}}}, Until::move_ends, From::high_wall}};
    }
};

struct LedgeGrab {
    /// The top of the wall ahead, if it is near the head and there is room to get onto it. `fallen`
    /// widens the search upward.
    static std::optional<Hit> find_ledge(const Tick& tick, double fallen) {
        const Body& body = tick.hero.body;
        const double reach = tick.rules.tuning().ledge_grab.reach;
        const Vec2 ahead{tick.hero.facing * grip_reach(tick), 0};
        const Vec2 above = body.position + ahead +
                           Vec2{tick.hero.facing * body.size.x / 2, body.size.y + reach + fallen};
        const std::optional<Hit> top =
            ray_cast(tick.world, above, {0, -2 * reach - fallen}, tick.solids());
        if (!top || std::abs(top->contact.normal.x) >
                        top->contact.normal.y * tick.rules.mover().max_gradient)
            return std::nullopt;
        constexpr double clearance = 1e-3;  // tiles above the ledge
        const Vec2 climb{0, top->contact.point.y - body.position.y + clearance};
        const bool room =
            !overlaps(tick.world, body.bounds().moved(ahead + climb), tick.solids()) &&
            !box_cast(tick.world, body.bounds(), climb, tick.solids());
        return room ? top : std::nullopt;
    }

    static void sense(Tick& tick) {
        if (!tick.active()) return;
        const bool lets_go = tick.input.down() || tick.input.x() * tick.hero.facing <= -0.5;
        const bool stands = tick.hero.body.grounded && !tick.hero.ledge_grab.pulling_up;
        if (!stands) tick.grip();
        if (stands || (lets_go && !tick.input.pressed.has(Button::jump))) return tick.end();
        tick.footing = true;
    }

    static void choose(Tick& tick) {
        Character& hero = tick.hero;
        const Body& body = hero.body;
        if (body.wall * tick.input.x() <= 0 || body.grounded || body.velocity.y > 0) return;
        if (!tick.free() || tick.input.down() || body.wall != hero.facing) return;
        if (!find_ledge(tick, -body.velocity.y * tick.rules.tick_seconds())) return;
        hero.ledge_grab = {};
        tick.take_control();
        tick.emit(Event::grab);
    }

    /// Goes with the surface, leaning on it, and rises along it at `speed`.
    static void hang_on(Tick& tick, const Hit& surface, double speed) {
        constexpr double lean = 2;  // tiles/s
        hold_on(tick, surface.velocity, {lean, speed}, {});
    }

    static void steer(Tick& tick) {
        if (!tick.active()) return;
        Character& hero = tick.hero;
        const Body& body = hero.body;
        const double pull = tick.rules.tuning().ledge_grab.pull_speed;
        if (hero.ledge_grab.pulling_up) {
            const std::optional<Hit> wall = find_grip(tick);
            if (wall && !body.grounded) return hang_on(tick, *wall, pull);
            // A wall that is met while standing is the back of a narrow ledge.
            if (wall || !mantle(tick, pull)) tick.end();
            return;
        }
        const double seconds = tick.rules.tick_seconds();
        const std::optional<Hit> ledge =
            find_ledge(tick, std::max(-body.velocity.y, 0.0) * seconds);
        if (!ledge) return tick.end();
        const double sag = ledge->contact.point.y - body.bounds().max.y;
        hang_on(tick, *ledge, sag / seconds);
        hero.ledge_grab.pulling_up = tick.input.up();
    }

    static void react(Tick& tick) {
        if (tick.active() && tick.moved.ceiling) tick.end();
    }

    static void search_key(MoveKey& key) { key.add(key.hero.ledge_grab.pulling_up ? 1 : 0); }

    static void search_choices(MoveChoices& choices) {
        if (!choices.hero.active.has(Move::ledge_grab)) return;
        choices.add({Button::up});
        choices.add({Button::down});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {
            {"ledge_grab", {{1, {{Button::right, Button::up}}}}, Until::move_ends, From::ledge}};
    }
};

struct Ladder {
    /// Tiles. On a wider ladder the body keeps its x.
    static constexpr double widest_centred = 2;
    /// Tiles below the feet in which a ladder's top is looked for.
    static constexpr double under_feet = 0.1;

    /// A ladder behind the middle of the body, between two heights above the feet.
    static std::optional<Box> find(const Tick& tick, double low, double high) {
        const Body& body = tick.hero.body;
        const Box spine =
            Box{{-body.size.x / 4, low}, {body.size.x / 4, high}}.moved(body.position);
        for (const Sensor& sensor : sensors_in(tick.world, spine, body.mask)) {
            if (sensor.kind == SensorKind::ladder) return sensor.bounds;
        }
        return std::nullopt;
    }

    /// Where the body's middle must be to fit the ladder.
    static double aligned(const Body& body, const Box& rungs) {
        if (rungs.size().x <= std::max(widest_centred, body.size.x)) return rungs.center().x;
        return std::clamp(body.position.x, rungs.min.x + body.size.x / 2,
                          rungs.max.x - body.size.x / 2);
    }

    static bool on_top(const Tick& tick) {
        const Body& body = tick.hero.body;
        return body.grounded && body.ground.one_way && tick.input.down() &&
               find(tick, -under_feet, 0);
    }

    /// Whether it is on the rim of a shaft that it could climb down once it is aligned.
    static bool on_rim(const Tick& tick) {
        const Body& body = tick.hero.body;
        if (!body.grounded || body.ground.one_way || !tick.input.down()) return false;
        const std::optional<Box> rungs = find(tick, -under_feet, 0);
        if (!rungs || std::abs(tick.input.x()) >= 0.5) return false;
        const Vec2 across{aligned(body, *rungs) - body.position.x, 0};
        return !box_cast(tick.world, body.bounds(), across, tick.solids()) &&
               !box_cast(tick.world, body.bounds().moved(across), {0, -under_feet}, tick.solids());
    }

    static void sense(Tick& tick) {
        if (on_rim(tick) || on_top(tick)) return;
        const bool stands = tick.hero.body.grounded && !tick.input.up();
        if (stands || !find(tick, 0, tick.hero.body.size.y)) return tick.end();
        tick.footing = true;
        tick.grip();
    }

    static void choose(Tick& tick) {
        const Body& body = tick.hero.body;
        // Not while a jump is taking it up faster than it could climb.
        if (!tick.free() || tick.launched || body.velocity.y > tick.rules.tuning().ladder.speed)
            return;
        const bool reaches = tick.input.up() || (tick.input.down() && !body.grounded);
        if (!(reaches && find(tick, 0, body.size.y)) && !on_top(tick) && !on_rim(tick)) return;
        tick.take_control();
        tick.emit(Event::grab);
    }

    static void steer(Tick& tick) {
        Body& body = tick.hero.body;
        const LadderParams& params = tick.rules.tuning().ladder;
        const double seconds = tick.rules.tick_seconds();
        const std::optional<Box> rungs = find(tick, -under_feet, body.size.y);
        if (!rungs) return tick.end();

        if (on_rim(tick)) {
            const double limit = std::max(params.side_speed, params.speed);
            const double across = (aligned(body, *rungs) - body.position.x) / seconds;
            return tick.hold_velocity({std::clamp(across, -limit, limit), 0}, {});
        }

        Vec2 velocity{tick.input.x() * params.side_speed, tick.input.y() * params.speed};
        if (velocity.x == 0 && rungs->size().x <= widest_centred) {
            velocity.x = std::clamp((rungs->center().x - body.position.x) / seconds,
                                    -params.side_speed, params.side_speed);
        }
        Vec2 after = velocity;
        const double rise = velocity.y * seconds;
        if (rise > 0 && !find(tick, rise, rise + body.size.y)) {
            // It stops level with the top, where it can stand.
            velocity.y =
                std::max(find(tick, 0, body.size.y).value_or(*rungs).max.y - body.position.y, 0.0) /
                seconds;
            after = {};
        }
        tick.steering.mover.drop_through = on_top(tick);
        body.carried = {};
        tick.hold_velocity(velocity, after);
    }

    static void search_choices(MoveChoices& choices) {
        constexpr double margin = 0.25;  // tiles
        if (!choices.is_near(SensorKind::ladder, margin)) return;
        choices.add({Button::up});
        choices.add({Button::down});
    }

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"ladder", {{1, {Button::up}}}, Until::steady_speed, From::ladder}};
    }
};

}  // namespace

void add_climb(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().climb.enabled) schedule.add(Move::climb, Climb{});
}

void add_ledge_grab(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().ledge_grab.enabled) schedule.add(Move::ledge_grab, LedgeGrab{});
}

void add_ladder(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().ladder.enabled) schedule.add(Move::ladder, Ladder{});
}

}  // namespace moves

double stamina_left(const ClimbState& state, const ClimbParams& params, int tick_rate) {
    const double effort =
        (state.climb_ticks * params.climb_cost + state.hold_ticks * params.hold_cost) / tick_rate;
    return std::max(params.stamina - effort - state.jumps * params.jump_cost, 0.0);
}

void describe(StateTable& table, ClimbState& state) {
    table.add("climb_ticks", state.climb_ticks, field::count);
    table.add("hold_ticks", state.hold_ticks, field::count);
    table.add("jumps", state.jumps, field::count);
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

void describe(StateTable& table, LedgeGrabState& state) {
    table.add("pulling_up", state.pulling_up, field::any);
}

void describe(ParamTable& table, LedgeGrabParams& ledge_grab) {
    table.add("enabled", ledge_grab.enabled,
              "Catch a ledge while falling against a wall. Up pulls up.");
    table.add("reach", ledge_grab.reach,
              {Unit::tiles,
               {0.01, 10},
               {0.05, 1},
               "A ledge this far above or below the head is caught."});
    table.add("pull_speed", ledge_grab.pull_speed,
              {Unit::speed, {0.1, 10'000}, {1, 15}, "How fast it pulls itself up."});
}

void describe(ParamTable& table, LadderParams& ladder) {
    table.add("enabled", ladder.enabled, "Up or down takes hold of a ladder.");
    table.add("speed", ladder.speed,
              {Unit::speed, legal::speed, {1, 12}, "How fast it goes up and down."});
    table.add("side_speed", ladder.side_speed,
              {Unit::speed, legal::speed, {0, 8}, "How fast it moves sideways on a ladder."});
}

}  // namespace hangtime
