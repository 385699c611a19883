#include "sim/simulation.hpp"

#include <algorithm>
#include <utility>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

#include "examples/glide.hpp"
#include "sim/billiards.hpp"
#include "sim/profiler.hpp"

namespace demo {

void describe(hangtime::StateTable& table, GameState& state) {
    using hangtime::InSearch, hangtime::Range;
    table.add("adventure", state.adventure);
    table.add("cast", state.cast, {.legal = Range{0, static_cast<int>(Cast::stock_only)}});
    table.add("dummy", state.dummy);
    table.add("balls", state.balls);
    table.add("goal_tick", state.goal_tick, {InSearch::ignored});
    table.add("deaths", state.deaths, {InSearch::ignored});
    table.add("ball_params", state.ball_params, {InSearch::ignored});
    table.add("knockback", state.knockback);
    table.add("cue", state.cue, {InSearch::ignored});
    table.skip(state.input);
    table.skip(state.anims);
    table.skip(state.corner);
}

hangtime::Tuning base_tuning() {
    hangtime::Tuning tuning;
    tuning.moves.add<Glide>("glide", {.enabled = false});
    tuning.strike.enabled = true;
    return tuning;
}

Simulation::Simulation(hangtime::Adventure stock, Course played_course)
    : adventure{std::move(stock)},
      course{std::move(played_course)},
      dummy_rules_{Dummy::make_rules(rules().tick_rate())} {}

GameState Simulation::start(Cast cast, std::size_t players) const {
    State state{.adventure = adventure.start(players), .cast = cast};
    if (state.stock_only()) return state;
    place_balls(course, state);
    const std::vector<hangtime::LevelObject>& objects = adventure.stage().level().objects;
    const auto placed = std::ranges::find(objects, "dummy", &hangtime::LevelObject::kind);
    if (placed != objects.end() && adventure.atlas().rooms().size() == 1) {
        state.dummy = Dummy::at(placed->shape.bounds().feet(), dummy_rules_,
                                adventure.world(state.adventure));
        state.dummy->character.facing =
            state.dummy->home.x > state.adventure.hero().body.position.x ? -1 : 1;
    } else if (course.dummy && course.balls.empty()) {
        state.dummy = Dummy::place(adventure.stage().level().spawn, dummy_rules_,
                                   adventure.world(state.adventure));
    }
    return state;
}

hangtime::Events Simulation::step(State& state, std::span<const hangtime::Input> inputs) const {
    const hangtime::Input input = inputs.empty() ? hangtime::Input{} : inputs[0];
    const hangtime::Events events = [&] {
        const ScopedTimer timer{Work::physics};
        return step_stock(state, inputs);
    }();
    TickReport report = finish_tick(state, input, events);
    const hangtime::Events all = report.hero;
    if (listener) listener(std::move(report));
    return all;
}

hangtime::Events Simulation::step_stock(State& state, Inputs inputs) const {
    if (inputs.size() != 1) return adventure.step(state.adventure, inputs);
    return adventure.step(state.adventure, state.for_hero(inputs[0]));
}

TickReport Simulation::finish_tick(State& state, const hangtime::Input& input,
                                   const hangtime::Events& events) const {
    TickReport report;
    // One by one, as an assignment would copy the unused room too.
    for (const hangtime::EventRecord& event : events) report.hero.push(event);
    report.hero.add_dropped(events.dropped());
    state.input = state.for_hero(input);
    if (events.has(hangtime::Event::goal) && all_finished(state.adventure.stage))
        state.goal_tick = state.tick();
    if (events.has(hangtime::Event::die)) ++state.deaths;
    for (const hangtime::EventRecord& event : events) {
        const std::uint32_t actor = event.id - hangtime::Actors::first_id;
        if (event.type == hangtime::Event::hit && event.room == state.adventure.room &&
            actor < state.adventure.actors.size()) {
            report.hit = state.adventure.actors[actor].body.bounds().center();
            report.striker = std::min<std::size_t>(event.actor, max_heroes - 1);
        }
    }
    if (state.dummy)
        report.dummy = state.dummy->step(dummy_rules_, adventure.world(state.adventure));

    if (state.hero_alive() && !state.stock_only()) {
        strike_dummy(state, report);
        apply_course(state, report);
    }
    if (!state.balls.empty()) {
        const ScopedTimer timer{Work::physics};
        state.cue.take(input);
        step_balls(*this, state, report.prop);
    }
    return report;
}

hangtime::Result<> Simulation::retune(const hangtime::Tuning& tuning, int tick_rate) {
    hangtime::Result<> retuned = adventure.retune(tuning, tick_rate);
    if (retuned && tick_rate != dummy_rules_.tick_rate())
        dummy_rules_ = Dummy::make_rules(tick_rate);
    return retuned;
}

hangtime::Result<> Simulation::validate(const State& state) const {
    if (state.balls.size() > course.balls.size())
        return hangtime::Problem{"the state has more balls than the level"};
    return {};
}

void Simulation::strike_dummy(State& state, TickReport& report) const {
    constexpr std::uint32_t dummy_id = 0;  // no sensor has it
    if (!state.dummy) return;
    const hangtime::Box target = state.dummy->character.body.bounds();
    if (!hit_target(state.adventure.hero(), rules(), dummy_id, target, report.hero)) return;
    if (state.knockback && state.adventure.hero().strike.aim_x != 0) {
        state.dummy->knock_back(dummy_rules_, state.adventure.hero().strike.aim_x,
                                state.adventure.hero().strike.combo > 1);
    }
    report.hit = target.center();
}

bool Simulation::pogo_off_spikes(State& state) const {
    hangtime::Character& striker = state.adventure.hero();
    const auto blade = hit_box(striker, rules());
    if (!blade || striker.strike.aim_y * striker.body.up() >= 0 || striker.strike.hit_count > 0)
        return false;
    for (const hangtime::Sensor& sensor :
         sensors_in(adventure.world(state.adventure), *blade, hangtime::all_layers)) {
        if (sensor.kind == hangtime::SensorKind::hazard)
            return hit_target(striker, rules(), sensor.id, sensor.bounds);
    }
    return false;
}

void Simulation::apply_course(State& state, TickReport& report) const {
    hangtime::Character& runner = state.adventure.hero();
    report.pogo = course.pogo_spikes && pogo_off_spikes(state);
    for (const hangtime::Box& burr : course.burrs) {
        if (burr.overlaps(hurt_box(runner, rules())))
            take_hit(runner, rules(), burr.center(), 0, report.hero);
    }
}

}  // namespace demo
