#include "sim/game.hpp"

#include <bit>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/paper/paper_world.hpp>
#include <hangtime/world/queries.hpp>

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

hangtime::Tuning masked(hangtime::Tuning tuning, const Switches& switches) {
    auto& [light, heavy, landing] = tuning.impact;
    if (!switches.on(Effect::hit_stop)) {
        tuning.hit_stop.duration = light.slow_time = heavy.slow_time = landing.slow_time = 0;
    }
    if (!switches.on(Effect::shake)) tuning.kick.max_offset = 0;
    if (!switches.on(Effect::shake)) tuning.shake.enabled = false;
    if (!switches.on(Effect::flash)) tuning.flash.enabled = false;
    if (!switches.on(Effect::squash)) tuning.squash.enabled = false;
    if (!switches.on(Effect::coyote_time)) tuning.jump.coyote_time = 0;
    if (!switches.on(Effect::jump_buffer)) tuning.jump.buffer_time = 0;
    if (!switches.on(Effect::jump_cut)) tuning.jump.cut_multiplier = 1;
    if (!switches.on(Effect::fast_fall)) tuning.jump.fall_multiplier = 1;
    return tuning;
}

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
    if (place_.add_bodies != nullptr)
        place_.add_bodies(physics_.emplace(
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
        apply_course(report);
    }
    step_enemies(report);
    if (prop()) {
        const ScopedTimer timer{Work::physics};
        prop_->step(*this, state_, report.prop);
    }
    if (hero_alive()) {
        report.clip = animator_.step(state_.anim, hero(), rules(),
                                     stage_.world_at(state_.stage.tick), report.hero);
    }
    return report;
}

std::vector<hangtime::Vec2> Game::predict_jump(double stick_x) const {
    return hangtime::predict_jump(stage_, state_.stage, stick_x);
}

int Game::gems() const {
    int count = 0;
    for (const std::uint64_t word : state_.stage.taken.words) count += std::popcount(word);
    return count;
}

hangtime::Events Game::step_hero(const hangtime::Input& input) {
    const ScopedTimer timer{Work::physics};
    if (physics_) return physics_->step(stage_, state_.stage, input);
    if (!prop() || prop_->solid_sheets().empty()) return stage_.step(state_.stage, input);
    const hangtime::LevelView level = stage_.world_at(state_.stage.tick + 1);
    return stage_.step(state_.stage, input,
                       hangtime::paper::PaperWorld{level, prop_->solid_sheets()});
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

void Game::apply_course(TickReport& report) {
    hangtime::Character& runner = state_.stage.hero();
    report.pogo = course().pogo_spikes && pogo_off_spikes();
    for (std::size_t pickup = 0; pickup < course().unlocks.size(); ++pickup)
        runner.locked.set(course().unlocks[pickup], !state_.stage.taken.has(pickup));
    for (const hangtime::Box& burr : course().burrs) {
        if (burr.overlaps(hurt_box(runner, rules())) && take_hit(runner, rules(), burr.center()))
            report.hurt = true;
    }
}

const hangtime::Rules& Game::rules_of(EnemyKind kind) const {
    return enemy_rules_[static_cast<std::size_t>(kind)];
}

void Game::place_enemies() {
    state_.enemies.clear();
    if (hero_alone()) return;
    for (const EnemySpot& spot : course().enemies)
        state_.enemies.push_back(Enemy::at(spot, stage_, rules_of(spot.kind)));
}

void Game::step_enemies(TickReport& report) {
    if (report.hero.has(hangtime::Event::respawn)) place_enemies();
    const bool in_play = hero_alive() && state_.goal_tick == 0;
    for (std::uint32_t index = 0; index < state_.enemies.size(); ++index) {
        Enemy& enemy = state_.enemies[index];
        if (enemy.phase == Enemy::Phase::gone) continue;
        enemy.step(rules_of(enemy.kind), stage_, state_.stage);
        if (enemy.phase == Enemy::Phase::gone) {
            report.popped = true;
            PropEvent& cue = report.prop.emplace_back(enemy_event(enemy, "_popped"));
            cue.dust = 5;
            cue.scraps = 18;
        } else if (in_play && enemy.solid()) {
            if (!strike_enemy(enemy, first_enemy_id + index, report)) touch_enemy(enemy, report);
        }
    }
}

bool Game::strike_enemy(Enemy& enemy, std::uint32_t id, TickReport& report) {
    const hangtime::Box body = enemy.character.body.bounds();
    hangtime::StrikeState& strike = state_.stage.hero().strike;
    // A strike remembers few targets, so each enemy remembers it, and a crowd is hit whole.
    if (enemy.struck_on >= state_.stage.tick - strike.ticks) return false;
    if (strike.hit_count == strike.hit.size()) --strike.hit_count;
    if (!hit_target(state_.stage.hero(), rules(), id, body.grown(hit_margin))) return false;
    enemy.struck_on = state_.stage.tick;
    report.hit = body.center();
    --enemy.health;
    enemy.become(Enemy::Phase::stunned);
    if (strike.aim_y < 0) {
        report.prop.push_back(enemy_event(enemy, "_pogoed"));
    } else if (switches_.on(Effect::knockback)) {
        // One that lives stays in reach of the follow-up.
        const bool finished = enemy.health == 0;
        knock_back(enemy.character, rules_of(enemy.kind), finished ? 1.4 : 0.4,
                   strike.aim_x * (finished ? 4 : 0.7));
    }
    return true;
}

void Game::touch_enemy(Enemy& enemy, TickReport& report) {
    hangtime::Character& runner = state_.stage.hero();
    if (enemy.phase != Enemy::Phase::active) return;
    if (enemy.kind != EnemyKind::thorny && comes_down_on(runner, enemy.character)) {
        const bool held = state_.input.held.has(hangtime::Button::jump);
        spring(runner, rules(), tuning().jump.height * (held ? held_stomp_bounce : stomp_bounce));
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
