// Claims about bounces, jumps, placing and contacts, which hold whichever move is at work.
#include <algorithm>
#include <array>

#include <hangtime/base/math.hpp>
#include <hangtime/character/combat.hpp>

#include "properties/claims.hpp"
#include "properties/oracle.hpp"

namespace hangtime::test {
namespace {

Stage retuned(const Stage& stage, const Tuning& tuning) {
    return Stage::from(std::make_shared<Level>(stage.level()), tuning, stage.rules().tick_rate())
        .value();
}

/// The top of the flight, with the first tick in the level and the rest in open air. There is none
/// if that tick meets a surface.
std::optional<double> apex_after(const Stage& stage, StageState state, Ticks jump_held) {
    const Input press = Input::from({Button::jump});
    const Events events = stage.step(state, jump_held > 0 ? press : Input{});
    Character& hero = state.hero();
    if (hero.touching != Touching{} || events.has(Event::land) || hero.control.any())
        return std::nullopt;
    static const TileMap open_air;
    double apex = hero.body.position.y;
    for (Ticks tick = 1; hero.body.velocity.y > 0; ++tick) {
        step(hero, stage.rules(), tick < jump_held ? Input{.held = Button::jump} : Input{},
             open_air);
        apex = std::max(apex, hero.body.position.y);
    }
    return apex;
}

/// Whether a point goes from the open into a solid on its way.
bool enters_solid(const Stage& stage, Vec2 from, Vec2 to) {
    constexpr int steps = 64;
    bool was_free = false;
    for (int i = 0; i < steps; ++i) {
        const Vec2 point = lerp(from, to, (i + 0.5) / steps);
        const bool solid = in_solid(stage, 0, Box{point, point}.grown(1e-6));
        if (solid && was_free) return true;
        was_free = !solid;
    }
    return false;
}

}  // namespace

std::string find_gaining_bounce(const RandomCase& made) {
    Random random{made.setup};
    Tuning tuning = made.stage().rules().tuning();
    tuning.material.bounce = random.real(0.3, 0.95);
    tuning.jump.fall_multiplier = random.real(0.4, 4);
    tuning.assist = {0, 0};
    tuning.body.step_height = 0;
    const Stage stage = retuned(made.stage(), tuning);
    StageState state = stage.start();
    const double start = state.hero().body.position.y;
    for (; !state.hero().body.grounded && state.tick < stage.rules().ticks(3); ++ticks_checked) {
        const StageState before = state;
        stage.step(state, Input{});
        if (state.hero().body.position.y > start + 1e-9)
            return report("a bounce gained height", stage, before, state);
    }
    return {};
}

std::string find_lowered_rise(const RandomCase& made) {
    Random random{made.setup};
    Tuning tuning = made.stage().rules().tuning();
    tuning.jump.air_jumps = 3;
    tuning.jump.cut_multiplier = random.real(0, 1);
    tuning.assist = {0, 0};
    const Stage stage = retuned(made.stage(), tuning);
    const Rules& rules = stage.rules();
    // The highest tick can be this far under the true apex.
    const double slack = rules.jump().gravity.rising * tuning.jump.release_gravity * 2 *
                         rules.tick_seconds() * rules.tick_seconds() / 2;
    StageState state = stage.start();
    for (const Input& input : made.inputs(rules.tick_rate())) {
        if (random.chance(2 * rules.tick_seconds())) spring(state.hero(), rules, random.real(0, 8));
        stage.step(state, input);
        const Character& hero = state.hero();
        if (hero.body.velocity.y <= 0 || hero.control.any() || hero.frozen_ticks > 0 ||
            hero.presses.unused.has(Button::jump) || hero.presses.unused.has(Button::dash) ||
            !random.chance(10 * rules.tick_seconds()))
            continue;
        const std::optional<double> without = apex_after(stage, state, 0);
        const std::optional<double> with =
            apex_after(stage, state, rules.ticks(random.real(0, 0.2)));
        ++ticks_checked;
        if (with && without && *with < *without - slack)
            return report("a press lowered the rise by " + std::to_string(*without - *with), stage,
                          state, state);
    }
    return {};
}

std::string find_bad_placing(const RandomCase& made) {
    const Stage stage = made.stage();
    Random random{made.setup};
    for (int place = 0; place < 40; ++place, ++ticks_checked) {
        const Vec2 feet{random.real(0, RandomCase::room.x),
                        random.chance(0.5) ? 1 : random.real(1, RandomCase::room.y)};
        const StageState state = stage.start_at(feet);
        const Body& body = state.hero().body;
        if (length(body.position - feet) < 1e-6) continue;
        const auto goes_through = [&](double share) {
            const Vec2 up{0, body.size.y * share};
            return enters_solid(stage, feet + up, body.position + up);
        };
        const std::array shares{1.0 / 16, 1.0 / 4, 1.0 / 2, 15.0 / 16};
        if (body.position.y < 1 - 1e-9 || std::all_of(shares.begin(), shares.end(), goes_through)) {
            StageState asked = state;
            asked.hero().body.position = feet;
            return report("placed across fixed ground", stage, asked, state);
        }
    }
    return {};
}

std::string find_repeated_contact(const RandomCase& made) {
    const Stage stage = made.stage();
    StageState state = stage.start();
    bool bonked = false;
    std::int8_t bumped = 0;
    for (const Input& input : made.inputs(stage.rules().tick_rate())) {
        const StageState before = state;
        const Events events = stage.step(state, input);
        const Body& body = state.hero().body;
        ++ticks_checked;
        const bool launched = events.has(Event::jump) || events.has(Event::drop) ||
                              events.has(Event::wall_jump) || events.has(Event::air_jump);
        const bool stayed = before.hero().body.grounded && !launched &&
                            body.position == before.hero().body.position;
        if ((bonked && events.has(Event::bonk)) || (stayed && events.has(Event::land)) ||
            (bumped == body.wall && events.has(Event::bump)))
            return report("an event came twice in one contact", stage, before, state);

        // The top half alone, so that a sloping floor does not count.
        Box top = body.bounds().grown(-1e-7);
        top.min.y = top.center().y;
        const auto touches = [&](Vec2 side) {
            return !events.has(Event::respawn) &&
                   in_solid(stage, state.tick, top.moved(side * 1e-5));
        };
        bonked = (bonked || events.has(Event::bonk)) && touches({0, 1});
        if (events.has(Event::bump)) bumped = body.wall;
        if (bumped != 0 && (body.wall == -bumped || !touches({1.0 * bumped, 0}))) bumped = 0;
    }
    return {};
}

}  // namespace hangtime::test
