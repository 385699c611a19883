#include "player/random_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/things/adventure.hpp>

namespace hangtime::test {
namespace {

/// Tiles by which the body must be inside a cell, so that resting against one is no visit.
constexpr double least_overlap = 1e-4;

int cell_of(double tiles) {
    return static_cast<int>(std::floor(tiles));
}

Script first_ticks(const Script& script, Ticks ticks) {
    Script part;
    for (auto hold = script.begin(); ticks > 0; ticks -= (hold++)->ticks)
        part.push_back({std::min(ticks, hold->ticks), hold->controls});
    return part;
}

}  // namespace

bool finishes_alive(const AnyGame& game, const Script& script) {
    AnyState state = game.start();
    for (const Input& input : to_inputs(script)) {
        if (game->step(state.get(), {&input, 1}).has(Event::die)) return false;
        if (game->won(state.get())) return true;
    }
    return false;
}

RandomPlayer::RandomPlayer(const AnyGame& game, const TextRoom& room, Random random)
    : game_{game},
      random_{random},
      width_{room.width()},
      height_{room.height()},
      start_{std::make_shared<Moment>(Moment{{}, game.start(), {}})},
      state_{game.start()},
      cells_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_)) {
    const Tuning& tuning = game.rules().tuning();
    if (tuning.dash.enabled) extra_buttons_.push_back(Button::dash);
    if (tuning.strike.enabled) extra_buttons_.push_back(Button::attack);
    if (tuning.climb.enabled) extra_buttons_.push_back(Button::grab);
}

void RandomPlayer::play(std::size_t ticks) {
    while (ticks_ < ticks) run(next_attempt());
}

Script RandomPlayer::script_to(RoomCell cell) const {
    Script script;
    for (const Moment* moment = cells_[index_of(cell)].moment.get(); moment != nullptr;
         moment = moment->reached_by.from.get()) {
        const Script& part = moment->reached_by.script;
        script.insert(script.begin(), part.begin(), part.end());
    }
    return script;
}

RandomPlayer::Attempt RandomPlayer::next_attempt() {
    Attempt attempt{start_};
    if (!seen_.empty() && random_.chance(0.9)) {
        const Sighting* rare = seen_[random_.next() % seen_.size()];
        for (int draw = 0; draw < 4; ++draw) {
            const Sighting* other = seen_[random_.next() % seen_.size()];
            if (other->visits < rare->visits) rare = other;
        }
        attempt.from = rare->moment;
        if (random_.chance(0.5)) {
            attempt = rare->moment->reached_by;
            mutate(attempt.script);
        }
    }
    for (int holds = random_.integer(2, 7); holds > 0; --holds) {
        const bool first = attempt.script.empty();
        attempt.script.push_back(
            random_hold(first ? attempt.from->held : attempt.script.back().controls.held));
    }
    return attempt;
}

void RandomPlayer::mutate(Script& script) {
    do {
        const auto hold = script.begin() + random_.integer(0, static_cast<int>(script.size()) - 1);
        const int kind = random_.integer(0, 3);
        if (kind < 2) {
            hold->ticks = std::max(Ticks{1}, hold->ticks + random_.integer(-4, 4));
        } else if (kind == 2) {
            hold->controls = random_hold(hold->controls.held).controls;
        } else {
            script.insert(hold, {random_.integer(1, 6), random_hold(hold->controls.held).controls});
        }
    } while (random_.chance(0.4));
}

Hold RandomPlayer::random_hold(Buttons before) {
    constexpr Buttons sideways{Button::left, Button::right};
    Buttons held = before & sideways;
    if (random_.chance(0.55)) {
        held = random_.chance(0.5) ? Button::left : Button::right;
        if (random_.chance(0.2)) held = {};
    }
    held.set(Button::jump, random_.chance(0.55));
    for (const Button button : extra_buttons_)
        held.set(button, random_.chance(before.has(button) ? 0.35 : 0.15));
    return {random_.integer(1, random_.chance(0.5) ? 8 : 36), {held}};
}

void RandomPlayer::run(const Attempt& attempt) {
    ++attempts_;
    state_ = attempt.from->state;
    Buttons held = attempt.from->held;
    Ticks played = 0;
    for (const Hold& hold : attempt.script) {
        for (Ticks tick = 0; tick < hold.ticks; ++tick) {
            const Input input = Input::from(hold.controls, std::exchange(held, hold.controls.held));
            ++ticks_;
            if (game_->step(state_.get(), {&input, 1}).has(Event::die)) return;
            look(attempt, ++played, held);
        }
    }
}

void RandomPlayer::look(const Attempt& attempt, Ticks played, Buttons held) {
    const auto visit = [&](Sighting& sighting) {
        if (std::exchange(sighting.last_attempt, attempts_) == attempts_) return;
        if (sighting.visits++ > 0) return;
        sighting.moment = std::make_shared<Moment>(
            Moment{{attempt.from, first_ticks(attempt.script, played)}, state_, held});
        seen_.push_back(&sighting);
    };
    const Body& body = game_->hero(state_.get(), 0).body;
    const Box box = body.bounds();
    const int right = std::min(cell_of(box.max.x - least_overlap), width_ - 1);
    const int top = std::min(cell_of(box.max.y - least_overlap), height_ - 1);
    for (int y = std::max(cell_of(box.min.y + least_overlap), 0); y <= top; ++y) {
        for (int x = std::max(cell_of(box.min.x + least_overlap), 0); x <= right; ++x)
            visit(cells_[index_of({x, y})]);
    }
    if (body.grounded) visit(situations_[situation()]);
}

/// A hash of the cell that the hero stands in, whether a flag is set, and the crates' cells.
std::uint64_t RandomPlayer::situation() const {
    std::uint64_t hash = 0;
    const auto add = [&](Vec2 place) {
        hash = hash * 4099 + index_of({cell_of(place.x), cell_of(place.y + 0.5)});
    };
    add(game_->hero(state_.get(), 0).body.position);
    const AdventureState* things = game_->adventure_state(state_.get());
    if (things == nullptr) return hash;
    for (const Crate& crate : things->crates.all) add(crate.body.position);
    return 2 * hash + (things->flags.lasting.empty() && things->flags.timed.empty() ? 0 : 1);
}

std::size_t RandomPlayer::index_of(RoomCell cell) const {
    const int index = cell.y * width_ + cell.x;
    return static_cast<std::size_t>(index);
}

}  // namespace hangtime::test
