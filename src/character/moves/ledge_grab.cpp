#include <algorithm>

#include "character/moves/grip.hpp"
#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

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
        const Vec2 climb{0, top->contact.point.y - body.position.y + 1e-3};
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
            const std::optional<Hit> wall = tick.find_wall(hero.facing, grip_reach(tick));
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

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {
            {"ledge_grab", {{1, {{Button::right, Button::up}}}}, Until::move_ends, From::ledge}};
    }
};

}  // namespace

void add_ledge_grab(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().ledge_grab.enabled) schedule.add(Move::ledge_grab, LedgeGrab{});
}

}  // namespace moves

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

}  // namespace hangtime
