#include "properties/claims.hpp"

#include <cmath>
#include <memory>
#include <sstream>

#include <hangtime/box2d/physics_level.hpp>

#include "properties/oracle.hpp"

namespace hangtime::test {
namespace {

/// Follows a run, and checks each tick against the one before.
class Watch {
public:
    /// The body may be `depth` tiles into a solid.
    Watch(const Stage& stage, double depth)
        : stage_{stage}, depth_{depth}, still_{stage.level().platforms.empty()} {}

    const char* check(const StageState& before, const StageState& after, const Events& events,
                      const World& world) {
        const Body& body = after.hero().body;
        const Vec2 all = body.position + body.velocity + body.carried + body.ground.normal;
        if (!std::isfinite(all.x + all.y)) return "not finite";
        if (body.crushed && still_) return "crushed with nothing moving";
        if (body.stuck && !before.hero().body.stuck && !events.has(Event::respawn) &&
            after.tick > 1)
            return "got stuck";
        if (!Box{{}, RandomCase::room}.contains(body.bounds().center()) && !body.stuck)
            return "out of the room";
        if (body.crushed || body.stuck || !after.players[0].alive()) return nullptr;
        if (in_solid(stage_, after.tick, body.bounds().grown(-depth_))) return "inside a solid";
        if (!still_) return nullptr;
        for (const Event launch :
             {Event::jump, Event::air_jump, Event::wall_jump, Event::dash, Event::grab}) {
            if (events.has(launch)) lowest_ = RandomCase::room.y;
        }
        if (hangs(before.hero(), after.hero(), events)) return "hanging in the air";
        if (is_trapped(before.hero().body, body, world)) return "trapped where it walked in";
        return nullptr;
    }

private:
    /// Falling, for a quarter of a second, without getting any lower.
    bool hangs(const Character& before, const Character& after, const Events& events) {
        // A fast body can land, climb a ramp and leave its end, all in one tick.
        const Vec2 moved = after.body.position - before.body.position;
        // Or it can rise to a ceiling, and so end that tick higher and at rest.
        const bool climbed = moved.y > 0 && (std::abs(moved.x) > after.body.size.x ||
                                             before.body.velocity.y > 0 || events.has(Event::land));
        const bool falling = !climbed && !before.body.grounded && !after.body.grounded &&
                             after.body.velocity.y <= 0 && !after.control.any() &&
                             before.frozen_ticks == 0;
        if (!falling || after.body.position.y < lowest_ - 1e-6) {
            lowest_ = after.body.position.y;
            lowest_tick_ = after.tick;
        }
        return after.tick - lowest_tick_ > stage_.rules().ticks(0.25);
    }

    bool is_trapped(const Body& before, Body body, const World& world) const {
        const double walked = body.position.x - before.position.x;
        if (!before.grounded || !body.grounded || std::abs(walked) < 1e-4 ||
            std::abs(walked) > body.size.x)
            return false;
        if (before.ground.one_way || before.size != body.size) return false;
        const double x = body.position.x;
        move_body(body, {-walked, 0}, stage_.rules().mover(), world);
        return std::abs(body.position.x - x) < 1e-7;
    }

    const Stage& stage_;
    double depth_;
    bool still_;
    double lowest_ = RandomCase::room.y;
    Ticks lowest_tick_ = 0;
};

/// `step(state, input)` takes one tick in `world`.
template <class Step>
std::string play(const RandomCase& made, const Stage& stage, const World& world, double depth,
                 Step step) {
    std::vector<Input> inputs = made.inputs(stage.rules().tick_rate());
    Watch watch{stage, depth};
    StageState state = stage.start();
    const auto rest_from = static_cast<Ticks>(inputs.size());
    const Ticks give_up = rest_from + stage.rules().ticks(30);
    for (Ticks rested = 0; rested < 20; ++ticks_checked) {
        const StageState before = state;
        const Input input =
            state.tick < rest_from ? inputs[static_cast<std::size_t>(state.tick)] : Input{};
        const Events events = step(state, input);
        if (const char* fault = watch.check(before, state, events, world))
            return report(fault, stage, before, state);
        if (state.tick <= rest_from) continue;

        const Character& hero = state.hero();
        if (!stage.level().platforms.empty() || hero.body.stuck) break;
        if (state.tick > give_up) return report("never at rest", stage, before, state);
        const bool resting =
            (hero.body.grounded || hero.control.any()) && hero.body.velocity == Vec2{} &&
            length(hero.body.position - hero.previous_position) < 1e-12 && events.empty();
        // A buffered press may still fire in the first second.
        if (rested > 0 && !resting) return report("jitter at rest", stage, before, state);
        if (resting && state.tick > rest_from + stage.rules().tick_rate()) ++rested;
    }
    return {};
}

Vec2 flipped(Vec2 v) {
    return {-v.x, v.y};
}

StageState mirrored_state(StageState state) {
    Character& hero = state.hero();
    for (Vec2* place : {&hero.body.position, &hero.body.ground.point, &hero.previous_position,
                        &state.players[0].checkpoint}) {
        place->x = RandomCase::room.x - place->x;
    }
    for (Vec2* v : {&hero.body.velocity, &hero.body.carried, &hero.body.ground.normal,
                    &hero.dash.direction, &hero.momentum.lift})
        *v = flipped(*v);
    for (std::int8_t* side :
         {&hero.facing, &hero.body.wall, &hero.wall.side, &hero.strike.aim_x, &hero.touching.wall})
        *side = static_cast<std::int8_t>(-*side);
    hero.momentum.blocked_speed *= -1;
    return state;
}

}  // namespace

std::string report(const std::string& what, const Stage& stage, const StageState& before,
                   const StageState& after) {
    std::ostringstream out;
    out.precision(17);
    const Tuning& tuning = stage.rules().tuning();
    out << what << " on tick " << after.tick << " at " << stage.rules().tick_rate() << " Hz; slope "
        << tuning.body.max_slope << ", step " << tuning.body.step_height << ", nudge "
        << tuning.assist.ledge_nudge;
    for (const Body& body : {before.hero().body, after.hero().body}) {
        out << "\n  at " << body.position.x << ' ' << body.position.y << " going "
            << body.velocity.x << ' ' << body.velocity.y << " size " << body.size.x << ' '
            << body.size.y << " grounded " << body.grounded << " on " << body.ground.id << " at "
            << body.ground.point.x << ' ' << body.ground.point.y << " one-way "
            << body.ground.one_way;
    }
    return out.str();
}

std::string find_fault(const RandomCase& made) {
    const Stage stage = made.stage();
    return play(made, stage, stage.world_at(0), 1e-7,
                [&](StageState& state, const Input& input) { return stage.step(state, input); });
}

std::string find_fault_on_box2d(const RandomCase& made) {
    const Stage stage = made.stage();
    const auto level = std::make_shared<Level>(stage.level());
    auto physics = box2d::PhysicsLevel::from(level, stage.rules().tick_rate()).value();
    return play(made, stage, physics.world(), 1e-4, [&](StageState& state, const Input& input) {
        return physics.step(stage, state, input);
    });
}

std::string find_asymmetry(const RandomCase& made) {
    const Stage stage = made.stage();
    const Stage mirror = made.stage(true);
    StageState state = stage.start();
    for (const Input& input : made.inputs(stage.rules().tick_rate())) {
        const StageState before = state;
        StageState twin = mirrored_state(state);
        Input twin_input = input;
        twin_input.stick_x = static_cast<std::int8_t>(-input.stick_x);
        if (stage.step(state, input).has(Event::respawn)) continue;
        mirror.step(twin, twin_input);
        ++ticks_checked;

        const Body& body = state.hero().body;
        twin = mirrored_state(twin);
        const Body& other = twin.hero().body;
        if (length(body.position - other.position) + length(body.velocity - other.velocity) >
                1e-6 ||
            body.grounded != other.grounded || body.crushed != other.crushed) {
            return report("not symmetric", stage, before, state) + '\n' +
                   report("mirrored", stage, before, twin);
        }
    }
    return {};
}

}  // namespace hangtime::test
