#include "sim/game.hpp"

#include <type_traits>
#include <utility>

namespace demo {

static_assert(std::is_trivially_copyable_v<GameState>);

Game::Game(std::shared_ptr<const hangtime::Level> level, const hangtime::Tuning& tuning,
           const Switches& switches, int tick_rate)
    : level_{std::move(level)},
      stage_{hangtime::Stage::from(level_, masked(tuning, switches), tick_rate).value()},
      dummy_rules_{Dummy::make_rules(tick_rate)},
      switches_{switches} {
    restart();
}

hangtime::Result<> Game::retune(const hangtime::Tuning& tuning, const Switches& switches) {
    const auto stage = hangtime::Stage::from(level_, masked(tuning, switches), rules().tick_rate);
    if (!stage) return stage.error();
    stage_ = *stage;
    switches_ = switches;
    return {};
}

void Game::restart() {
    state_ = {.stage = stage_.start(), .dummy = Dummy::place(*level_, dummy_rules_)};
}

TickReport Game::step(const hangtime::Input& input) {
    TickReport report;
    state_.input = input;
    report.hero = stage_.step(state_.stage, input);
    if (report.hero.has(hangtime::Event::goal)) state_.goal_tick = state_.stage.tick;
    if (state_.dummy) report.dummy = state_.dummy->step(dummy_rules_, level_->tiles);

    state_.strike.step(hero(), rules(), input.pressed.has(hangtime::Button::attack));
    if (!hero_alive()) state_.strike = {};
    report.hit = land_strike();
    return report;
}

std::optional<hangtime::Vec2> Game::land_strike() {
    Strike& strike = state_.strike;
    if (!strike.swinging() || strike.landed || !state_.dummy) return std::nullopt;
    const hangtime::Box target = state_.dummy->character.body.bounds();
    if (!strike.reach(hero().body.bounds()).overlaps(target)) return std::nullopt;
    strike.landed = true;
    if (switches_.on(Effect::knockback)) state_.dummy->knock_back(strike.facing);
    return target.center();
}

}  // namespace demo
