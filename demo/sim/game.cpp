#include "sim/game.hpp"

#include <bit>
#include <utility>

#include <fmt/format.h>

#include <hangtime/character/combat.hpp>
#include <hangtime/world/queries.hpp>

#include "platform/frame_cost.hpp"

namespace demo {

hangtime::Result<hangtime::Stage> make_stage(const Place& place, const hangtime::Tuning& tuning,
                                             const Switches& switches, int tick_rate) {
    if (const std::size_t count = place.course.enemies.size(); count > Course::max_enemies) {
        return hangtime::Problem{fmt::format("the level has {} enemies, and the limit is {}", count,
                                             Course::max_enemies)};
    }
    return hangtime::Stage::from(place.level, masked(tuning, switches), tick_rate,
                                 read_moves(*place.level).locked);
}

Game::Game(const HeroAnimator& animator, Place place, const hangtime::Tuning& tuning,
           const Switches& switches, int tick_rate)
    : animator_{animator},
      place_{std::move(place)},
      stage_{make_stage(place_, tuning, switches, tick_rate).value()},
      dummy_rules_{Dummy::make_rules(tick_rate)},
      enemy_rules_{make_enemy_rules(tick_rate)},
      switches_{switches},
      prop_{place_.make_prop ? place_.make_prop() : nullptr} {
    restart();
}

hangtime::Result<> Game::retune(const hangtime::Tuning& tuning, const Switches& switches) {
    const auto stage = make_stage(place_, tuning, switches, rules().tick_rate());
    if (!stage) return stage.error();
    stage_ = *stage;
    switches_ = switches;
    return {};
}

void Game::restart(Cast cast) {
    state_ = {.stage = stage_.start(), .cast = cast};
    state_.anim = animator_.start(hero());
    physics_.reset();
    if (hero_alone()) return;
    place_enemies();
    for (const hangtime::Move move : course().unlocks) state_.stage.hero().locked.set(move, true);
    if (place_.furnish != nullptr)
        place_.furnish(physics_.emplace(
            hangtime::box2d::PhysicsLevel::from(place_.level, rules().tick_rate()).value()));
    else if (prop_)
        prop_->restart(*this, state_);
    else if (course().dummy)
        state_.dummy = Dummy::place(stage_, dummy_rules_);
}

hangtime::Result<> Game::enter(Place place, const hangtime::Tuning& tuning) {
    const auto stage = make_stage(place, tuning, switches_, rules().tick_rate());
    if (!stage) return stage.error();
    place_ = std::move(place);
    prop_ = place_.make_prop ? place_.make_prop() : nullptr;
    stage_ = *stage;
    restart();
    return {};
}

hangtime::Result<> Game::replace(Place place, const hangtime::Tuning& tuning) {
    const auto old_level = place_.level;
    const hangtime::StageState before = state_.stage;
    const int deaths_before = state_.deaths;
    if (auto entered = enter(std::move(place), tuning); !entered) return entered;
    const hangtime::Level& level = stage_.level();

    // Checkpoints and pickups are known by where they are, as an edit can renumber them.
    const hangtime::Player& was = before.players[0];
    hangtime::Player& player = state_.stage.players[0];
    for (const hangtime::Box& checkpoint : level.checkpoints) {
        if (checkpoint.feet() == was.checkpoint) player.checkpoint = was.checkpoint;
    }
    for (std::size_t old = 0; old < old_level->pickups.size(); ++old) {
        for (std::size_t index = 0; before.taken.has(old) && index < level.pickups.size();
             ++index) {
            if (level.pickups[index].bounds == old_level->pickups[old].bounds)
                state_.stage.taken.add(index);
        }
    }
    state_.stage.tick = before.tick;
    state_.deaths = deaths_before;
    player.dead_ticks = was.dead_ticks;
    player.character = was.character;
    player.character.locked = stage_.locked_at_start();
    const hangtime::LevelView world = stage_.world_at(before.tick);
    if (overlaps(world, hero().body.bounds())) {
        player.character.teleport(hero().body.position);
        settle(player.character, rules(), world);
    }
    return {};
}

TickReport Game::step(const hangtime::Input& input) {
    TickReport report;
    state_.input = input;
    report.hero = step_hero(input);
    if (report.hero.has(hangtime::Event::goal)) state_.goal_tick = state_.stage.tick;
    if (report.hero.has(hangtime::Event::die)) ++state_.deaths;
    if (state_.dummy)
        report.dummy = state_.dummy->step(dummy_rules_, stage_.world_at(state_.stage.tick));

    if (hero_alive() && !hero_alone()) {
        report.hit = land_strike();
        meet_course(report);
    }
    step_enemies(report);
    if (prop()) {
        const Timed timed{Work::physics};
        prop_->step(*this, state_, report.prop);
    }
    if (hero_alive()) {
        report.cues = animator_.step(state_.anim, hero(), rules(),
                                     stage_.world_at(state_.stage.tick), report.hero);
    }
    return report;
}

int Game::gems() const {
    int count = 0;
    for (const std::uint64_t word : state_.stage.taken.words) count += std::popcount(word);
    return count;
}

hangtime::Events Game::step_hero(const hangtime::Input& input) {
    const Timed timed{Work::physics};
    if (physics_) return physics_->step(stage_, state_.stage, input);
    if (prop()) return prop_->step_hero(stage_, state_.stage, input);
    return stage_.step(state_.stage, input);
}

std::optional<hangtime::Vec2> Game::land_strike() {
    constexpr std::uint32_t dummy_id = 0;  // no sensor has it
    if (!state_.dummy) return std::nullopt;
    const hangtime::Box target = state_.dummy->character.body.bounds();
    if (!hit_target(state_.stage.hero(), rules(), dummy_id, target)) return std::nullopt;
    if (switches_.on(Effect::knockback) && hero().strike.aim_x != 0) {
        state_.dummy->knock_back(dummy_rules_, hero().strike.aim_x, hero().strike.combo > 1);
    }
    return target.center();
}

bool Game::pogo_off_spikes() {
    hangtime::Character& striker = state_.stage.hero();
    const auto blade = hit_box(striker, rules());
    if (!blade || striker.strike.aim_y >= 0 || striker.strike.hit_count > 0) return false;
    for (const hangtime::Sensor& sensor :
         sensors_in(stage_.world_at(state_.stage.tick), *blade, hangtime::all_layers)) {
        if (sensor.kind == hangtime::SensorKind::hazard)
            return hit_target(striker, rules(), sensor.id, sensor.bounds);
    }
    return false;
}

void Game::meet_course(TickReport& report) {
    hangtime::Character& runner = state_.stage.hero();
    report.pogo = course().pogo_spikes && pogo_off_spikes();
    for (std::size_t pickup = 0; pickup < course().unlocks.size(); ++pickup)
        runner.locked.set(course().unlocks[pickup], !state_.stage.taken.has(pickup));
    for (const hangtime::Box& burr : course().burrs) {
        if (burr.overlaps(hurt_box(runner, rules())) && take_hit(runner, rules(), burr.center()))
            report.hurt = true;
    }
}

}  // namespace demo
