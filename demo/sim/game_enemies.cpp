// The part of `Game` in which the hero and the enemies meet.
#include <string>

#include <hangtime/character/combat.hpp>

#include "sim/game.hpp"

namespace demo {
namespace {

/// Far from the ids of sensors, which a strike also remembers.
constexpr std::uint32_t first_enemy_id = 0xe0000000;
/// As shares of the hero's jump height.
constexpr double stomp_bounce = 0.6;
constexpr double held_stomp_bounce = 1.15;
/// Tiles by which an enemy is bigger to hit, and smaller to be hurt by, than its body.
constexpr double mercy = 0.1;

PropCue enemy_cue(const Enemy& enemy, const char* what) {
    return {.name = enemy_names[static_cast<std::size_t>(enemy.kind)] + std::string{what},
            .at = enemy.character.body.bounds().center(),
            .color = enemy_color(enemy.kind)};
}

/// The hero's feet were over its middle a tick ago, and have come down on it since.
bool comes_down_on(const hangtime::Character& hero, const hangtime::Character& other) {
    const double before = hero.previous_position.y - other.previous_position.y;
    return before > other.body.size.y / 2 &&
           hero.body.position.y - other.body.position.y < before &&
           hero.body.bounds().overlaps(other.body.bounds().grown(mercy));
}

}  // namespace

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
        if (enemy.mood == Enemy::Mood::gone) continue;
        enemy.step(rules_of(enemy.kind), stage_, state_.stage);
        if (enemy.mood == Enemy::Mood::gone) {
            report.popped = true;
            PropCue& cue = report.prop.emplace_back(enemy_cue(enemy, "_popped"));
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
    if (!hit_target(state_.stage.hero(), rules(), id, body.grown(mercy))) return false;
    enemy.struck_on = state_.stage.tick;
    report.hit = body.center();
    --enemy.health;
    enemy.become(Enemy::Mood::reeling);
    if (strike.aim_y < 0) {
        report.prop.push_back(enemy_cue(enemy, "_pogoed"));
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
    if (enemy.mood != Enemy::Mood::roaming) return;
    if (enemy.kind != EnemyKind::thorny && comes_down_on(runner, enemy.character)) {
        const bool held = state_.input.held.has(hangtime::Button::jump);
        spring(runner, rules(), tuning().jump.height * (held ? held_stomp_bounce : stomp_bounce));
        enemy.health = 0;
        enemy.become(Enemy::Mood::flattened);
        enemy.character.body.velocity = {};
        report.stomp = true;
        PropCue& cue = report.prop.emplace_back(enemy_cue(enemy, "_stomped"));
        cue.impact = 0.8;
        cue.scraps = 6;
        return;
    }
    const hangtime::Box body = enemy.character.body.bounds();
    if (body.grown(-mercy).overlaps(hurt_box(runner, rules())) &&
        take_hit(runner, rules(), body.center()))
        report.hurt = true;
}

}  // namespace demo
