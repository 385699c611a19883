// Games and their states: ticks, snapshots and saves.
#include <hangtime/config/paths.hpp>
#include <hangtime/io/save_file.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

template <class Use>
auto with_state(const char* function, ht_state* state, const Use& use) {
    return guarded(function, [&] { return use(live_state(state)); });
}

AdventureState& changeable_stock(const StateObject& state) {
    state.write();
    return const_cast<AdventureState&>(state.stock());
}

GameObject::Data data_in(const StateObject& state) {
    require(state.game.data.has_value(), "only a game of your own has data", HT_NOT_ALLOWED);
    return *state.game.data;
}

AnyState snapshot_of(const StateObject& state) {
    return state.game.any().copy_of(state.read());
}

/// Between ticks, the events of the state that was replaced no longer hold.
void replace(const StateObject& state, const void* with) {
    void* own = state.write();
    if (own == with) return;
    const GameInterface& play = state.play();
    require(play.players(with) == play.players(own), "it has another number of players",
            HT_BAD_DATA);
    play.copy_state(own, with);
    if (state.owner) state.window.new_events->clear();
}

template <class Load>
void load_into(const StateObject& state, const Load& load) {
    AnyState loaded = snapshot_of(state);
    unwrap(load(state.game.any(), loaded));
    replace(state, loaded.get());
}

}  // namespace

void Inputs::refuse(std::int32_t count, std::size_t players) {
    fail(HT_BAD_ARGUMENT, "count is " + std::to_string(count) + ", and the number of players " +
                              std::to_string(players));
}

const void* StateObject::read() const {
    require(window.state != nullptr,
            "the state was lent to a callback that has returned, or by a playback that failed",
            HT_BAD_HANDLE);
    return window.state;
}

void* StateObject::write() const {
    read();
    require(window.new_events != nullptr, "the state is read-only", HT_NOT_ALLOWED);
    Busy::refuse_if(window.busy);
    return window.state;
}

const GameInterface& StateObject::play() const {
    return window.play != nullptr ? *window.play : *game.any().operator->();
}

const GameFacts& StateObject::facts() const {
    return window.facts != nullptr ? *window.facts : game.any().facts();
}

const Adventure& StateObject::adventure() const {
    require(game.level != nullptr, "the game is not on the stock game", HT_NOT_ALLOWED);
    return *facts().adventure;
}

const AdventureState& StateObject::stock() const {
    adventure();
    return *play().adventure_state(read());
}

Vec2 StateObject::origin() const {
    return game.origin_of(play().room(read()));
}

ht_character* StateObject::character(std::size_t player) {
    auto& lent = characters.at(player);
    if (!lent) lent = std::make_unique<Lent<CharacterObject>>(*this, player);
    return lent->handle();
}

void StateObject::show(const AnyGame& tuned, const void* state, const Events& events) {
    // With no `new_events`, nothing writes through it.
    window = {const_cast<void*>(state), tuned.operator->(), &tuned.facts(), &events};
}

StateObject& live_state(const ht_state* handle) {
    auto& state = get<StateObject>(handle);
    state.read();
    return state;
}

std::shared_ptr<GameObject> new_game(ht_level* level, ht_tuning* tuning, std::int32_t players) {
    auto game = std::make_shared<GameObject>();
    if (level != nullptr) game->level = share<LevelData>(level);
    game->tuning = share<TuningObject>(tuning);
    game->players = static_cast<std::size_t>(within(players, {1, HT_MAX_PLAYERS}, "players"));
    return game;
}

AnyGame stock_game_of(const GameObject& game) {
    const Rules& rules = game.tuning->rules;
    return unwrap(Adventure::from(game.level->file.atlas, rules.tuning(), rules.tick_rate()));
}

ht_game* publish_game(std::shared_ptr<GameObject> game) {
    TuningObject& tuning = *game->tuning;
    std::erase_if(tuning.games, [](const auto& follower) { return follower.expired(); });
    tuning.games.push_back(game);
    tuning.has_characters = true;
    return publish(std::move(game));
}

extern "C" {

HT_API ht_game* ht_game_create(ht_level* level, ht_tuning* tuning, std::int32_t players) {
    return guarded(__func__, [&] {
        get<LevelData>(level);
        const std::shared_ptr<GameObject> game = new_game(level, tuning, players);
        game->tuned = stock_game_of(*game);
        return publish_game(game);
    });
}

HT_API ht_state* ht_state_create(ht_game* game) {
    return guarded(__func__, [&] {
        const std::shared_ptr<GameObject> owner = share<GameObject>(game);
        const auto state = std::make_shared<StateObject>(*owner);
        state->owner = owner;
        state->own = owner->any().start();
        state->window = {.state = state->own.get(),
                         .events = &state->own_events,
                         .new_events = &state->own_events};
        if (!owner->data && owner->players > 1)
            changeable_stock(*state) = state->adventure().start(owner->players);
        return publish(state);
    });
}

HT_API std::int32_t ht_state_step(ht_state* state, const ht_input* inputs, std::int32_t count) {
    return guarded(__func__, [&] {
        auto& object = get<StateObject>(state);
        if (!object.owner) {
            object.write();
            fail(HT_NOT_ALLOWED, "inside an ht_step_fn, call ht_state_step_base");
        }
        const Inputs taken{inputs, count, object.game.players};
        const Busy busy{object.window.busy};
        return tick_into(object.own_events,
                         [&] { return object.game.any()->step(object.window.state, taken); });
    });
}

HT_API std::int32_t ht_state_event(ht_state* state, std::int32_t index, ht_event* event) {
    return with_state(__func__, state, [&](const StateObject& object) {
        const Events& events = *object.window.events;
        give(event, to_c(events[index_in(index, events.size(), "event")], object.origin()),
             "event");
    });
}

HT_API std::int32_t ht_state_status(ht_state* state, ht_state_info* info) {
    return with_state(__func__, state, [&](const StateObject& object) {
        const GameInterface& play = object.play();
        const void* whole = object.read();
        give(info,
             {0, play.tick(whole).value_or(0), static_cast<std::int32_t>(play.players(whole)),
              static_cast<std::int32_t>(play.room(whole)), play.won(whole), play.lost(whole),
              static_cast<std::int32_t>(object.window.events->size())},
             "info");
    });
}

HT_API ht_character* ht_state_character(ht_state* state, std::int32_t player) {
    return with_state(__func__, state, [&](StateObject& object) {
        return object.character(index_in(player, object.play().players(object.read()), "player"));
    });
}

HT_API std::int32_t ht_state_kill(ht_state* state, std::int32_t player) {
    return with_state(__func__, state, [&](const StateObject& object) {
        AdventureState& stock = changeable_stock(object);
        return object.adventure().stage(stock).kill(
            stock.stage, index_in(player, stock.stage.players.size(), "player"),
            *object.window.new_events);
    });
}

HT_API std::int32_t ht_state_flag(ht_state* state, const char* name) {
    return with_state(__func__, state, [&](const StateObject& object) {
        return Adventure::flag(object.stock(), text_of(name, "name"));
    });
}

HT_API std::int32_t ht_state_set_flag(ht_state* state, const char* name, std::int32_t on) {
    return with_state(__func__, state, [&](const StateObject& object) {
        object.adventure().set_flag(changeable_stock(object), text_of(name, "name"), on != 0);
    });
}

HT_API std::int32_t ht_state_data(ht_state* state, void* data, std::int32_t capacity) {
    return with_state(__func__, state, [&](const StateObject& object) {
        const auto [offset, bytes] = data_in(object);
        return give_bytes(data, capacity, static_cast<const char*>(object.read()) + offset, bytes);
    });
}

HT_API std::int32_t ht_state_set_data(ht_state* state, const void* data, std::int32_t length) {
    return with_state(__func__, state, [&](const StateObject& object) {
        const auto [offset, bytes] = data_in(object);
        const std::string_view given = bytes_of(data, length);
        require(given.size() == bytes, "length is not the game's data_size");
        std::memmove(static_cast<char*>(object.write()) + offset, given.data(), bytes);
    });
}

HT_API std::int32_t ht_state_copy(ht_state* to, ht_state* from) {
    return with_state(__func__, to, [&](const StateObject& object) {
        const StateObject& source = live_state(from);
        require(&source.game == &object.game, "the states are of different games");
        Busy::refuse_if(source.window.busy);
        replace(object, source.read());
    });
}

HT_API std::int32_t ht_state_hash(ht_state* state, std::uint64_t* hash) {
    return with_state(__func__, state, [&](const StateObject& object) {
        present(hash, "hash") = object.game.any().table().hash(object.read());
    });
}

HT_API std::int32_t ht_state_save(ht_state* state, const char* path) {
    return with_state(__func__, state, [&](const StateObject& object) {
        unwrap(save_state(to_path(text_of(path, "path")), object.game.any(), snapshot_of(object)));
    });
}

HT_API std::int32_t ht_state_load(ht_state* state, const char* path) {
    return with_state(__func__, state, [&](const StateObject& object) {
        load_into(object, [&](const AnyGame& game, AnyState& loaded) {
            return load_state(to_path(text_of(path, "path")), game, loaded);
        });
    });
}

HT_API std::int32_t ht_state_format(ht_state* state, char* text, std::int32_t capacity) {
    return with_state(__func__, state, [&](const StateObject& object) {
        return give_text(text, capacity,
                         unwrap(format_state(object.game.any(), snapshot_of(object))));
    });
}

HT_API std::int32_t ht_state_parse(ht_state* state, const char* text, std::int32_t length) {
    return with_state(__func__, state, [&](const StateObject& object) {
        load_into(object, [&](const AnyGame& game, AnyState& loaded) {
            return parse_state(bytes_of(text, length), game, loaded);
        });
    });
}

}  // extern "C"

}  // namespace hangtime::c
