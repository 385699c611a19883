#include "sim/game.hpp"

#include <type_traits>
#include <utility>

namespace demo {

static_assert(std::is_trivially_copyable_v<GameState>);

Game::Game(Place place, const hangtime::Tuning& tuning, const Switches& switches, int tick_rate)
    : place_{std::move(place)},
      stage_{hangtime::Stage::from(place_.level, masked(tuning, switches), tick_rate).value()},
      dummy_rules_{Dummy::make_rules(tick_rate)},
      switches_{switches} {
    restart();
}

hangtime::Result<> Game::retune(const hangtime::Tuning& tuning, const Switches& switches) {
    const auto stage =
        hangtime::Stage::from(place_.level, masked(tuning, switches), rules().tick_rate);
    if (!stage) return stage.error();
    stage_ = *stage;
    switches_ = switches;
    return {};
}

void Game::restart() {
    state_ = {.stage = stage_.start()};
    physics_.reset();
    if (place_.furnish != nullptr)
        place_.furnish(physics_.emplace(place_.level, rules().tick_rate));
    else
        state_.dummy = Dummy::place(*place_.level, dummy_rules_);
}

void Game::enter(Place place) {
    place_ = std::move(place);
    stage_ = hangtime::Stage::from(place_.level, tuning(), rules().tick_rate).value();
    restart();
}

TickReport Game::step(const hangtime::Input& input) {
    TickReport report;
    state_.input = input;
    report.hero =
        physics_ ? physics_->step(stage_, state_.stage, input) : stage_.step(state_.stage, input);
    if (report.hero.has(hangtime::Event::goal)) state_.goal_tick = state_.stage.tick;
    if (state_.dummy)
        report.dummy = state_.dummy->step(dummy_rules_, stage_.world_at(state_.stage.tick));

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
