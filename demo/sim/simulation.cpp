#include "sim/simulation.hpp"

#include <string>
#include <utility>

#include <fmt/format.h>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

#include "examples/glide.hpp"
#include "sim/billiards.hpp"
#include "sim/profiler.hpp"

namespace demo {
namespace {

/// Far from the ids of sensors, which a strike also remembers.
constexpr std::uint32_t first_enemy_id = 0xe0000000;
/// As shares of the hero's jump height.
constexpr double stomp_bounce = 0.6;
constexpr double held_stomp_bounce = 1.15;
/// Tiles by which an enemy is bigger to hit, and smaller to be hurt by, than its body.
constexpr double hit_margin = 0.1;

PropEvent enemy_event(const Enemy& enemy, const char* what) {
    return {.name = enemy_names[static_cast<std::size_t>(enemy.kind)] + std::string{what},
            .at = enemy.character.body.bounds().center(),
            .color = enemy_color(enemy.kind)};
}

/// The hero's feet were over its middle a tick ago, and have come down on it since.
bool comes_down_on(const hangtime::Character& hero, const hangtime::Character& other) {
    const double before = hero.previous_position.y - other.previous_position.y;
    return before > other.body.size.y / 2 &&
           hero.body.position.y - other.body.position.y < before &&
           hero.body.bounds().overlaps(other.body.bounds().grown(hit_margin));
}

}  // namespace

void describe(hangtime::StateTable& table, GameState& state) {
    using hangtime::InSearch, hangtime::Range;
    table.add("stage", state.stage);
    table.add("cast", state.cast, {.legal = Range{0, static_cast<int>(Cast::hero_alone)}});
    table.add("dummy", state.dummy);
    table.add("enemies", state.enemies, {.legal = Range{0, Course::max_enemies}});
    table.add("balls", state.balls);
    table.add("goal_tick", state.goal_tick, {InSearch::ignored});
    table.add("deaths", state.deaths, {InSearch::ignored});
    table.add("ball_params", state.ball_params, {InSearch::ignored});
    table.add("knockback", state.knockback);
    table.skip(state.input);
    table.skip(state.anim);
}

hangtime::Tuning base_tuning() {
    hangtime::Tuning tuning;
    tuning.moves.add<Glide>("glide", {.enabled = false});
    tuning.strike.enabled = true;
    return tuning;
}

hangtime::Result<> check_course(const Course& course) {
    if (course.enemies.size() <= Course::max_enemies) return {};
    return hangtime::Problem{fmt::format("the level has {} enemies, and the limit is {}",
                                         course.enemies.size(), Course::max_enemies)};
}

hangtime::Result<hangtime::AnyGame> make_demo_game(const hangtime::Stage& stage) {
    Course course = unpack_place({}, stage.level()).course;
    if (const hangtime::Result<> fits = check_course(course); !fits) return fits.error();
    return hangtime::AnyGame{Simulation{stage, std::move(course)}};
}

Simulation::Simulation(hangtime::Stage played_stage, Course played_course)
    : stage{std::move(played_stage)},
      course{std::move(played_course)},
      dummy_rules_{Dummy::make_rules(rules().tick_rate())},
      enemy_rules_{make_enemy_rules(rules().tick_rate())} {}

GameState Simulation::start(Cast cast) const {
    State state{.stage = stage.start(), .cast = cast};
    if (state.hero_alone()) return state;
    place_enemies(state);
    place_balls(course, state);
    for (const hangtime::Move move : course.unlocks) state.stage.hero().locked.set(move, true);
    if (course.dummy && course.balls.empty()) state.dummy = Dummy::place(stage, dummy_rules_);
    return state;
}

hangtime::Events Simulation::step(State& state, std::span<const hangtime::Input> inputs) const {
    const hangtime::Events events = [&] {
        const ScopedTimer timer{Work::physics};
        return stage.step(state.stage, inputs);
    }();
    TickReport report = finish_tick(state, inputs.empty() ? hangtime::Input{} : inputs[0], events);
    if (listener) listener(std::move(report));
    return events;
}

TickReport Simulation::finish_tick(State& state, const hangtime::Input& input,
                                   const hangtime::Events& events) const {
    TickReport report;
    report.hero = events;
    state.input = input;
    if (events.has(hangtime::Event::goal)) state.goal_tick = state.stage.tick;
    if (events.has(hangtime::Event::die)) ++state.deaths;
    if (state.dummy)
        report.dummy = state.dummy->step(dummy_rules_, stage.world_at(state.stage.tick));

    if (state.hero_alive() && !state.hero_alone()) {
        report.hit = strike_dummy(state);
        apply_course(state, report);
    }
    step_enemies(state, report);
    if (!state.balls.empty()) {
        const ScopedTimer timer{Work::physics};
        step_balls(*this, state, report.prop);
    }
    return report;
}

hangtime::Result<> Simulation::retune(const hangtime::Tuning& tuning, int tick_rate) {
    hangtime::Result<hangtime::Stage> retuned = stage.retuned(tuning, tick_rate);
    if (!retuned) return retuned.error();
    if (tick_rate != rules().tick_rate()) {
        dummy_rules_ = Dummy::make_rules(tick_rate);
        enemy_rules_ = make_enemy_rules(tick_rate);
    }
    stage = std::move(*retuned);
    return {};
}

hangtime::Result<> Simulation::validate(const State& state) const {
    if (state.balls.size() > course.balls.size())
        return hangtime::Problem{"the state has more balls than the level"};
    return {};
}

std::optional<hangtime::Vec2> Simulation::strike_dummy(State& state) const {
    constexpr std::uint32_t dummy_id = 0;  // no sensor has it
    if (!state.dummy) return std::nullopt;
    const hangtime::Box target = state.dummy->character.body.bounds();
    if (!hit_target(state.stage.hero(), rules(), dummy_id, target)) return std::nullopt;
    if (state.knockback && state.stage.hero().strike.aim_x != 0) {
        state.dummy->knock_back(dummy_rules_, state.stage.hero().strike.aim_x,
                                state.stage.hero().strike.combo > 1);
    }
    return target.center();
}

bool Simulation::pogo_off_spikes(State& state) const {
    hangtime::Character& striker = state.stage.hero();
    const auto blade = hit_box(striker, rules());
    if (!blade || striker.strike.aim_y >= 0 || striker.strike.hit_count > 0) return false;
    for (const hangtime::Sensor& sensor :
         sensors_in(stage.world_at(state.stage.tick), *blade, hangtime::all_layers)) {
        if (sensor.kind == hangtime::SensorKind::hazard)
            return hit_target(striker, rules(), sensor.id, sensor.bounds);
    }
    return false;
}

void Simulation::apply_course(State& state, TickReport& report) const {
    hangtime::Character& runner = state.stage.hero();
    report.pogo = course.pogo_spikes && pogo_off_spikes(state);
    for (std::size_t pickup = 0; pickup < course.unlocks.size(); ++pickup)
        runner.locked.set(course.unlocks[pickup], !state.stage.taken.has(pickup));
    for (const hangtime::Box& burr : course.burrs) {
        if (burr.overlaps(hurt_box(runner, rules())) && take_hit(runner, rules(), burr.center()))
            report.hurt = true;
    }
}

const hangtime::Rules& Simulation::rules_of(EnemyKind kind) const {
    return enemy_rules_[static_cast<std::size_t>(kind)];
}

void Simulation::place_enemies(State& state) const {
    state.enemies.clear();
    if (state.hero_alone()) return;
    for (const EnemySpot& spot : course.enemies)
        state.enemies.push_back(Enemy::at(spot, stage, rules_of(spot.kind)));
}

void Simulation::step_enemies(State& state, TickReport& report) const {
    if (report.hero.has(hangtime::Event::respawn)) place_enemies(state);
    const bool in_play = state.hero_alive() && state.goal_tick == 0;
    for (std::uint32_t index = 0; index < state.enemies.size(); ++index) {
        Enemy& enemy = state.enemies[index];
        if (enemy.phase == Enemy::Phase::gone) continue;
        enemy.step(rules_of(enemy.kind), stage, state.stage);
        if (enemy.phase == Enemy::Phase::gone) {
            report.popped = true;
            PropEvent& cue = report.prop.emplace_back(enemy_event(enemy, "_popped"));
            cue.dust = 5;
            cue.scraps = 18;
        } else if (in_play && enemy.solid()) {
            if (!strike_enemy(state, enemy, first_enemy_id + index, report))
                touch_enemy(state, enemy, report);
        }
    }
}

bool Simulation::strike_enemy(State& state, Enemy& enemy, std::uint32_t id,
                              TickReport& report) const {
    const hangtime::Box body = enemy.character.body.bounds();
    hangtime::StrikeState& strike = state.stage.hero().strike;
    // A strike remembers few targets, so each enemy remembers it, and a crowd is hit whole.
    if (enemy.struck_on >= state.stage.tick - strike.ticks) return false;
    if (strike.hit_count == strike.hit.size()) --strike.hit_count;
    if (!hit_target(state.stage.hero(), rules(), id, body.grown(hit_margin))) return false;
    enemy.struck_on = state.stage.tick;
    report.hit = body.center();
    --enemy.health;
    enemy.become(Enemy::Phase::stunned);
    if (strike.aim_y < 0) {
        report.prop.push_back(enemy_event(enemy, "_pogoed"));
    } else if (state.knockback) {
        // One that lives stays in reach of the follow-up.
        const bool finished = enemy.health == 0;
        knock_back(enemy.character, rules_of(enemy.kind), finished ? 1.4 : 0.4,
                   strike.aim_x * (finished ? 4 : 0.7));
    }
    return true;
}

void Simulation::touch_enemy(State& state, Enemy& enemy, TickReport& report) const {
    hangtime::Character& runner = state.stage.hero();
    if (enemy.phase != Enemy::Phase::active) return;
    if (enemy.kind != EnemyKind::thorny && comes_down_on(runner, enemy.character)) {
        const bool held = state.input.held.has(hangtime::Button::jump);
        spring(runner, rules(),
               rules().tuning().jump.height * (held ? held_stomp_bounce : stomp_bounce));
        enemy.health = 0;
        enemy.become(Enemy::Phase::flattened);
        enemy.character.body.velocity = {};
        report.stomp = true;
        PropEvent& cue = report.prop.emplace_back(enemy_event(enemy, "_stomped"));
        cue.impact = 0.8;
        cue.scraps = 6;
        return;
    }
    const hangtime::Box body = enemy.character.body.bounds();
    if (body.grown(-hit_margin).overlaps(hurt_box(runner, rules())) &&
        take_hit(runner, rules(), body.center()))
        report.hurt = true;
}

}  // namespace demo
