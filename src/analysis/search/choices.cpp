
#include <algorithm>
#include <cmath>

#include "analysis/search/search.hpp"
#include "character/inside.hpp"

namespace hangtime::detail::search {
namespace {

using Until = Choice::Until;

/// Tiles: up and down are tried this close to a ladder.
constexpr double ladder_margin = 0.25;

Buttons toward(int x, int y = 0) {
    Buttons held;
    if (x != 0) held.set(x < 0 ? Button::left : Button::right);
    if (y != 0) held.set(y < 0 ? Button::down : Button::up);
    return held;
}

/// The buttons in the trials of a game's own moves; every button, if a move has no trials.
Buttons buttons_of_custom_moves(const Rules& rules) {
    Buttons used;
    for (const auto& move : detail::Inside::moves(rules.tuning().moves)) {
        if (!move->enabled()) continue;
        const auto prepared = move->clone();
        prepared->prepare(rules.tick_rate());
        const std::vector<Trial> trials = prepared->trials(rules.tick_rate());
        for (int i = 0; trials.empty() && i < button_count; ++i) used.set(static_cast<Button>(i));
        for (const Trial& trial : trials) {
            for (const Hold& hold : trial.script) used = used | hold.controls.held;
        }
    }
    return used;
}

}  // namespace

Chooser::Chooser(const Stage& stage, const Keys& keys, Buttons more)
    : stage_{stage},
      rules_{stage.rules()},
      keys_{keys},
      ladders_{!find_sensors(stage.level(), SensorKind::ladder).empty()},
      air_moves_{has_custom_moves(rules_) ||
                 ((rules_.enabled() - stage.locked_at_start()) &
                  Moves{Move::air_jump, Move::dash, Move::wall_jump, Move::climb})
                     .any()} {
    const Buttons custom = (more | buttons_of_custom_moves(rules_)) -
                           Buttons{Button::left, Button::right, Button::jump};
    for (int i = 0; i < button_count; ++i) {
        if (custom.has(static_cast<Button>(i))) custom_buttons_.push_back(static_cast<Button>(i));
    }
}

bool Chooser::can(const Character& hero, Move move) const {
    return (rules_.enabled() - hero.locked).has(move);
}

bool Chooser::can_extend(const Character& hero) const {
    if (hero.body.grounded) return false;
    return hero.air_jumps_used < rules_.tuning().jump.air_jumps || hero.body.wall != 0 ||
           (can(hero, Move::dash) && hero.dash.charges_used < rules_.tuning().dash.charges) ||
           has_custom_moves(rules_);
}

const std::vector<Choice>& Chooser::choices_at(const SearchState& now) {
    choices_.clear();
    for (const int way : {1, -1, 0}) {
        add_steering(now, way);
        add_jump(now, way);
    }
    add_grabs(now);
    add_dashes(now);
    return choices_;
}

void Chooser::add_steering(const SearchState& now, int way) {
    const Character& hero = now.player.character;
    const Body& body = hero.body;
    const Buttons steer = toward(way);
    const bool starts_running = body.grounded && way != 0 && body.velocity.x * way <= 0;
    choices_.push_back(
        {.held = steer, .until = starts_running ? Until::top_speed : Until::new_key});
    if (keys_.jump_is_held(hero, now.held)) choices_.push_back({steer | Button::jump});

    const bool dives = can(hero, Move::fast_fall) && !body.grounded && body.velocity.y <= 0 &&
                       (body.velocity.x > 0) - (body.velocity.x < 0) == way;
    const bool ducks = can(hero, Move::crouch) && body.grounded;
    if (dives || ducks) choices_.push_back({toward(way, -1)});
    for (const Button button : custom_buttons_) {
        const bool extreme = body.grounded || now.detail != Detail::usual;
        choices_.push_back({steer | button, button, extreme ? Until::landing : Until::new_key});
        if (now.held.has(button)) choices_.push_back({steer | button});
    }
}

void Chooser::add_jump(const SearchState& now, int way) {
    const Character& hero = now.player.character;
    const Body& body = hero.body;
    Choice jump{toward(way) | Button::jump, Button::jump, Until::landing};
    const Detail full = air_moves_ ? std::max(now.detail, Detail::height) : Detail::usual;
    const bool coyote = !body.grounded && hero.coyote.open(rules_.coyote_ticks());

    if (body.grounded || coyote) {
        const double speed = body.velocity.x * way;
        const bool edge = speed > 0 && (coyote || now.detail == Detail::place);
        const bool last = edge && hero.coyote.ticks_away == rules_.coyote_ticks();
        if (last || (edge && !coyote) || (body.velocity.x == 0 && !coyote) ||
            speed >= rules_.tuning().run.max_speed) {
            jump.detail = last && air_moves_ ? Detail::place : std::min(full, Detail::height);
        } else {
            jump.until = Until::new_key;
        }
    } else if (hero.control.any() && !hero.control.has(Move::dash)) {
        jump.detail = full;
    } else if (can(hero, Move::wall_jump) && body.wall != 0) {
        jump.launch = Button::jump;
    } else if (hero.air_jumps_used < rules_.tuning().jump.air_jumps || has_custom_moves(rules_)) {
        if (hero.air_jumps_used < rules_.tuning().jump.air_jumps) jump.detail = now.detail;
        if (now.detail == Detail::usual) jump.until = Until::new_key;
    } else {
        return;
    }
    choices_.push_back(jump);
}

/// Ladders, walls, ledges and one-way platforms.
void Chooser::add_grabs(const SearchState& now) {
    const Character& hero = now.player.character;
    const Body& body = hero.body;
    bool hangs = hero.active.has(Move::ledge_grab);
    if (ladders_ && can(hero, Move::ladder)) {
        for (const Sensor& sensor :
             sensors_in(stage_.world_at(now.tick), body.bounds().grown(ladder_margin), body.mask))
            hangs = hangs || sensor.kind == SensorKind::ladder;
    }
    if (hangs) choices_.insert(choices_.end(), {{toward(0, 1)}, {toward(0, -1)}});
    if (body.grounded && body.ground.one_way)
        choices_.push_back({toward(0, -1) | Button::jump, Button::jump});

    const bool climbing = hero.active.has(Move::climb);
    if (!can(hero, Move::climb) || (body.wall == 0 && !climbing)) return;
    const int side = (climbing ? hero.facing : body.wall) < 0 ? -1 : 1;
    const Buttons grab{Button::grab};
    choices_.push_back({grab | toward(side, 1), {}, climbing ? Until::new_key : Until::move_ends});
    if (!climbing) return;
    choices_.insert(choices_.end(), {{grab}, {grab | toward(0, -1)}});
    choices_.push_back({grab | toward(side) | Button::jump, Button::jump, Until::move_ends});
}

void Chooser::add_dashes(const SearchState& now) {
    const Character& hero = now.player.character;
    const DashParams& dash = rules_.tuning().dash;
    if (!can(hero, Move::dash) || hero.active.has(Move::dash) || hero.dash.cooldown > 0 ||
        hero.dash.charges_used >= dash.charges)
        return;
    const bool eight = dash.directions == DashDirections::eight;
    for (const int y : {0, 1, -1}) {
        for (const int x : {1, -1, 0}) {
            if ((x == 0 && y == 0) || (y != 0 && !eight) || (y < 0 && hero.body.grounded)) continue;
            const bool extreme =
                now.detail == Detail::place ? y >= 0 : now.detail == Detail::height && y > 0;
            choices_.push_back({toward(x, y) | Button::dash, Button::dash,
                                extreme ? Until::landing : Until::move_ends,
                                extreme ? now.detail : Detail::usual, Button::dash});
        }
    }
}

}  // namespace hangtime::detail::search
