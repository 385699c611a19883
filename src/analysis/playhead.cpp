#include "analysis/playhead.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime::detail {
namespace {

/// Any other players stand idle. Returns whether the first one died.
bool step_first_player(const AnyGame& game, AnyState& state, const Input& input) {
    const auto has_death = [](const Events& events) {
        return std::any_of(events.begin(), events.end(), [](const EventRecord& event) {
            return event.type == Event::die && event.actor == 0;
        });
    };
    const std::size_t players = game->players(state.get());
    if (players <= 1) return has_death(game->step(state.get(), {&input, 1}));
    std::vector<Input> inputs(players);
    inputs[0] = input;
    return has_death(game->step(state.get(), inputs));
}

}  // namespace

bool is_stock(const AnyGame& game) {
    return game.is_stage() ||
           (game.facts().adventure != nullptr && game.facts().name == Adventure::name);
}

bool actors_can_rest(const AnyGame& game) {
    const Adventure* stock = game.facts().adventure;
    if (!is_stock(game) || stock == nullptr || stock->atlas().rooms().size() > 1) return false;
    Things others = stock->things();
    for (std::size_t i = 0; i < others.movers.size(); ++i) {
        if (!stock->mover_on_stage(i)) return false;
    }
    others.actors.clear();
    others.movers.clear();
    others.replaced.clear();
    return others.empty() && !stock->things().actors.empty();
}

void unite(TakenPickups& all, const TakenPickups& more) {
    for (std::size_t i = 0; i < all.words.size(); ++i) all.words[i] |= more.words[i];
    for (std::size_t i = all.words.size(); i < more.word_count(); ++i)
        all.set_word(i, all.word(i) | more.word(i));
}

PlayState PlayState::at_start(const AnyGame& game) {
    PlayState start;
    Playhead{game, game.start()}.save(start);
    // It counts the ticks of a route, whatever the game's clock says.
    start.tick = 0;
    start.origin = room_origin(game, start.room);
    return start;
}

AnyState PlayState::state(const AnyGame& game) const {
    if (whole) return *whole;
    StageState state;
    state.tick = tick;
    state.players.push(player);
    return game.copy_of(&state);
}

void PlayState::step(const AnyGame& game, const Controls& controls) {
    const Input input = Input::from(controls, std::exchange(held, controls.held));
    if (whole) {
        const bool died = step_first_player(game, *whole, input);
        player.character = game->hero(whole->get(), 0);
        player.dead_ticks = died || game->lost(whole->get()) ? 1 : 0;
        player.finished = player.alive() && game->won(whole->get());
        if (const std::size_t now = game->room(whole->get()); now != room) {
            room = now;
            origin = room_origin(game, room);
        }
    } else {
        StageState now;
        now.tick = tick;
        now.players.push(player);
        game.facts().stage->step(now, input);
        player = now.players[0];
    }
    ++tick;
}

void PlayState::drop_distant_actors(const AnyGame& game, Vec2 to) {
    constexpr double margin = 10;  // tiles
    if (!whole || !is_stock(game)) return;
    const Box near = Box::around(body().position, to - origin).grown(margin);
    // A game shows its state as constant, but this one is part of `whole`.
    for (Actor& actor : const_cast<AdventureState*>(game->adventure_state(whole->get()))->actors) {
        if (near.contains(actor.body.position)) continue;
        actor.phase = Actor::Phase::gone;
        actor.health = 0;
    }
}

Playhead::Playhead(const AnyGame& game, AnyState start)
    : game_{game},
      state_{std::move(start)},
      bare_{game.is_stage() ? static_cast<StageState*>(state_.get()) : nullptr} {
    if (bare_ != nullptr) {
        HANGTIME_ASSERT(!bare_->players.empty());
        bare_->players.resize(1);
    }
    read_game(false);
}

void Playhead::read_game(bool died) {
    hero_ = &game_->hero(state_.get(), 0);
    const std::size_t was_in = std::exchange(room_, game_->room(state_.get()));
    dead_ = died || game_->lost(state_.get());
    won_ = !dead_ && game_->won(state_.get());
    const StageState* stage = game_->stage_state(state_.get());
    if (stage == nullptr) return;
    // Platforms go by the stage's clock, which a game may pause.
    tick_ = stage->tick;
    note_taken(room_, stage->taken);
    const AdventureState* stock = game_->adventure_state(state_.get());
    if (stock == nullptr) return;
    for (const RoomState& other : stock->awake) note_taken(other.room, other.taken);
    // A portal puts the room that it leaves to sleep at once.
    for (std::size_t i = 0; room_ != was_in && i < stock->taken.size(); ++i) {
        const TakenInRoom& stored = stock->taken[i];
        TakenPickups taken;
        taken.set_word(stored.word, stored.bits);
        if (const auto room = game_.facts().atlas->find(stored.room_key)) note_taken(*room, taken);
    }
}

void Playhead::note_taken(std::size_t room, const TakenPickups& taken) {
    if (room >= taken_.size()) taken_.resize(room + 1);
    unite(taken_[room], taken);
}

TakenPickups Playhead::ever_taken(std::size_t room) const {
    if (bare_ != nullptr) return bare_->taken;
    return room < taken_.size() ? taken_[room] : TakenPickups{};
}

void Playhead::load(const PlayState& from) {
    tick_ = from.tick;
    room_ = from.room;
    won_ = from.player.finished;
    dead_ = !from.player.alive();
    if (from.whole) {
        state_ = *from.whole;
        hero_ = &game_->hero(state_.get(), 0);
    } else {
        bare_->players[0] = from.player;
        bare_->tick = from.tick;
    }
}

void Playhead::save(PlayState& to) const {
    to.tick = tick_;
    to.room = room_;
    if (bare_ != nullptr) {
        to.player = bare_->players[0];
        return;
    }
    to.player.character = *hero_;
    to.player.dead_ticks = dead_ ? 1 : 0;
    to.player.finished = won_;
    to.whole = state_;
}

void Playhead::step_game(const Input& input) {
    if (rests_actors_) return step_with_near_actors(input);
    read_game(step_first_player(game_, state_, input));
}

/// The distant ones sit the tick out, as if they were gone.
void Playhead::step_with_near_actors(const Input& input) {
    constexpr double margin = 3;  // tiles
    auto& state = *static_cast<AdventureState*>(state_.get());
    const Box near = hero_->body.bounds().grown(margin);
    const auto is_near = [&](const Actor& actor) {
        return near.contains(actor.body.position) && actor.phase != Actor::Phase::gone;
    };
    if (std::none_of(state.actors.begin(), state.actors.end(), is_near)) {
        if (game_.facts().stage->step(state.stage, input).has(Event::pickup))
            note_taken(room_, state.stage.taken);
        won_ = state.stage.players[0].finished;
        dead_ = !state.stage.players[0].alive();
        return;
    }
    resting_.clear();
    for (Actor& actor : state.actors) {
        if (!is_near(actor))
            resting_.emplace_back(&actor, std::exchange(actor.phase, Actor::Phase::gone));
    }
    read_game(step_first_player(game_, state_, input));
    for (const auto& [actor, phase] : resting_) actor->phase = phase;
}

void Playhead::lock(Moves moves) {
    // A game shows its hero as constant, but this one is part of `state_`.
    const_cast<Character*>(hero_)->locked = hero_->locked | moves;
}

void Playhead::shift_clock(Ticks ticks) {
    const_cast<Character*>(hero_)->tick += ticks;
    if (const StageState* stage = game_->stage_state(state_.get()))
        const_cast<StageState*>(stage)->tick += ticks;
}

}  // namespace hangtime::detail
