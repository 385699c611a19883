#include <algorithm>

#include "character/moves/moves.hpp"

namespace hangtime {
namespace moves {
namespace {

struct Ladder {
    /// Tiles. On a wider ladder the body keeps its x.
    static constexpr double widest_centred = 2;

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
        return body.grounded && body.ground.one_way && tick.input.down() && find(tick, -0.1, 0);
    }

    /// Whether it is on the rim of a shaft that it could climb down once it is aligned.
    static bool on_rim(const Tick& tick) {
        const Body& body = tick.hero.body;
        if (!body.grounded || body.ground.one_way || !tick.input.down()) return false;
        const std::optional<Box> rungs = find(tick, -0.1, 0);
        if (!rungs || std::abs(tick.input.x()) >= 0.5) return false;
        const Vec2 across{aligned(body, *rungs) - body.position.x, 0};
        return !box_cast(tick.world, body.bounds(), across, tick.solids()) &&
               !box_cast(tick.world, body.bounds().moved(across), {0, -0.1}, tick.solids());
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
        const std::optional<Box> rungs = find(tick, -0.1, body.size.y);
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

    static std::vector<Trial> trials(int /*tick_rate*/) {
        return {{"ladder", {{1, {Button::up}}}, Until::steady_speed, From::ladder}};
    }
};

}  // namespace

void add_ladder(MoveSchedule& schedule, const Rules& rules) {
    if (rules.tuning().ladder.enabled) schedule.add(Move::ladder, Ladder{}, Cue::up_or_down);
}

}  // namespace moves

void describe(ParamTable& table, LadderParams& ladder) {
    table.add("enabled", ladder.enabled, "Up or down takes hold of a ladder.");
    table.add("speed", ladder.speed,
              {Unit::speed, legal::speed, {1, 12}, "How fast it goes up and down."});
    table.add("side_speed", ladder.side_speed,
              {Unit::speed, legal::speed, {0, 8}, "How fast it moves sideways on a ladder."});
}

}  // namespace hangtime
