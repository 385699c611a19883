#pragma once

// The seam between a game and the tools. A game says once what it is, and then it can be recorded,
// rewound, rolled back, saved and searched.
//
//     struct MyGame {                          // constant: the level and the rules
//         Stage stage;                         // or `Rules rules`, with a world of its own
//         struct State { StageState stage; int coins = 0; };
//         State start() const;
//         Events step(State& state, std::span<const Input> inputs) const;
//     };
//     void describe(StateTable& table, MyGame::State& state);
//
// The manual lists the members that a game may add. `Stage` is such a game, and so is `Adventure`.
// A game that builds on that has a member `adventure`, as its state has, in place of `stage`.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include <hangtime/base/state_table.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/snapshot_ring.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

class Adventure;
struct AdventureState;

template <class G>
concept Playable = requires(const G& game, typename G::State& state,
                            std::span<const Input> inputs) {
    state = game.start();
    Events{game.step(state, inputs)};
};

/// What does not change about a game.
struct GameFacts {
    std::string name{};  ///< Marks its saves and replays. Empty for a `Stage`.
    int version = 1;     ///< A save from a higher one is refused.
    const Rules* rules = nullptr;
    const Stage* stage = nullptr;  ///< Null if it has none.
    /// Why its state cannot be restored, as when part of it is in Box2D. Empty if it can.
    std::string refusal{};
    std::optional<Box> bounds{};  ///< Tiles in which play takes place, without a stage.
    std::optional<Vec2> goal{};   ///< Guides a search, without a stage.
    std::size_t state_bytes = 0;
    bool trivially_copyable = false;  ///< Whether copying those bytes copies a state.
    bool own_goal = true;  ///< Whether it says when it is won, or leaves that to its stage.
    /// The level that it was made from, if its stage has another. A recording stores this one.
    std::shared_ptr<const Level> source{};
    const Adventure* adventure = nullptr;  ///< The stock game, if it is that or builds on it.
    /// Its rooms, if it is the stock game or builds on it. `stage` and `source` are the start's.
    const Atlas* atlas = nullptr;
};

/// A game with its type erased, in which a state is a pointer. `AnyGame` makes one from a C++ game;
/// derive from it for a game whose state is known only at run time.
class HANGTIME_API GameInterface {
public:
    virtual ~GameInterface() = default;

    virtual GameFacts facts() const = 0;
    virtual StateTable describe_state() const = 0;
    /// The same game under another tuning, and with the same layout of state.
    virtual Result<std::shared_ptr<const GameInterface>> retuned(const Tuning& tuning,
                                                                 int tick_rate) const = 0;

    /// A copy of `from`, or the starting state if that is null.
    virtual void* new_state(const void* from) const = 0;
    virtual void copy_state(void* to, const void* from) const = 0;
    virtual void delete_state(void* state) const = 0;

    /// Takes one tick. It changes nothing but the state.
    virtual Events step(void* state, std::span<const Input> inputs) const = 0;
    virtual const Character& hero(const void* state, int player) const = 0;
    virtual bool won(const void* state) const = 0;

    /// Whether the first player is dead. A search also takes a `die` event for that.
    virtual bool lost(const void* /*state*/) const { return false; }
    virtual std::size_t players(const void* /*state*/) const { return 1; }
    /// The number of the last tick, if the state counts them.
    virtual std::optional<Ticks> tick(const void* /*state*/) const { return std::nullopt; }
    virtual const StageState* stage_state(const void* /*state*/) const { return nullptr; }
    virtual const AdventureState* adventure_state(const void* /*state*/) const { return nullptr; }
    /// The index in `GameFacts::atlas` of the room from whose bottom left its positions count.
    virtual std::size_t room(const void* /*state*/) const { return 0; }
    /// The stage of that room, if the game has one.
    virtual const Stage* stage_at(const void* /*state*/) const { return facts().stage; }
    /// Calls `look` with what the hero collides with, if the game shows that.
    virtual void with_world(const void* /*state*/,
                            const std::function<void(const World&)>& /*look*/) const {}
    /// Whether a state that came from a file is safe to play.
    virtual Result<> validate(const void* /*state*/) const { return {}; }
};

namespace detail {

/// Whether a game, or its state, has the stock one as its member `adventure`.
template <class T>
concept HasAdventure = std::is_same_v<std::remove_const_t<decltype(T::adventure)>, Adventure> ||
    std::is_same_v<decltype(T::adventure), AdventureState>;

/// The `Adventure` of a game or the `AdventureState` of a state; null if it has none.
template <class Stock, class T>
const Stock* stock_part_of(const T& whole) {
    if constexpr (std::is_same_v<T, Stock>)
        return &whole;
    else if constexpr (HasAdventure<T>)
        return &whole.adventure;
    else
        return nullptr;
}

/// Null if the state has none.
template <class State>
const StageState* stage_state_of(const State& state) {
    if constexpr (std::is_same_v<State, StageState>)
        return &state;
    else if constexpr (requires { static_cast<const StageState*>(&state.stage); })
        return &state.stage;
    else if constexpr (HasAdventure<State>)
        return &state.adventure.stage;
    else
        return nullptr;
}

template <class G>
const Stage* stage_of(const G& game) {
    if constexpr (std::is_same_v<G, Stage>)
        return &game;
    else if constexpr (requires { static_cast<const Stage*>(&game.stage); })
        return &game.stage;
    else if constexpr (requires { static_cast<const Stage*>(&game.stage()); })
        return &game.stage();
    else if constexpr (HasAdventure<G>)
        return &game.adventure.stage();
    else
        return nullptr;
}

template <class G>
std::shared_ptr<const Level> source_of(const G& game) {
    if constexpr (requires { std::shared_ptr<const Level>{game.source()}; })
        return game.source();
    else if constexpr (HasAdventure<G>)
        return game.adventure.source();
    else
        return nullptr;
}

template <class G>
const Atlas* atlas_of(const G& game) {
    if constexpr (requires { static_cast<const Atlas*>(&game.atlas()); })
        return &game.atlas();
    else if constexpr (HasAdventure<G>)
        return &game.adventure.atlas();
    else
        return nullptr;
}

template <class State>
std::size_t room_of(const State& state) {
    if constexpr (std::is_same_v<State, AdventureState>)
        return state.room;
    else if constexpr (HasAdventure<State>)
        return state.adventure.room;
    else
        return 0;
}

template <class G>
const Rules& rules_of(const G& game) {
    if constexpr (requires { static_cast<const Rules*>(&game.rules); }) {
        return game.rules;
    } else if constexpr (requires { static_cast<const Rules*>(&game.rules()); }) {
        return game.rules();
    } else {
        static_assert(
            requires { game.stage.rules(); } || requires { game.stage().rules(); } ||
                HasAdventure<G>,
            "a game has a member `Stage stage`, `Adventure adventure` or `Rules rules`");
        return stage_of(game)->rules();
    }
}

template <class G>
const Character& hero_of(const G& game, const typename G::State& state, int player) {
    if constexpr (requires { game.hero(state, player); }) {
        return game.hero(state, player);
    } else {
        static_assert(
            requires { state.players[0].character; } || requires { state.stage.players; } ||
                HasAdventure<typename G::State>,
            "a game has `const Character& hero(const State&, int player) const`");
        return stage_state_of(state)->players[static_cast<std::size_t>(player)].character;
    }
}

template <class State>
std::optional<Ticks> tick_of(const State& state) {
    if constexpr (requires { Ticks{state.tick}; }) return state.tick;
    const StageState* stage = stage_state_of(state);
    return stage != nullptr ? std::optional{stage->tick} : std::nullopt;
}

/// `lost` speaks of the first player.
template <class G>
bool is_alive(const G& game, const typename G::State& state, int player) {
    if constexpr (requires { game.lost(state); }) {
        if (player == 0) return !game.lost(state);
    }
    const StageState* stage = stage_state_of(state);
    const auto index = static_cast<std::size_t>(player);
    return stage == nullptr || index >= stage->players.size() || stage->players[index].alive();
}

template <class G, class Look>
void look_at_world(const G& game, const typename G::State& state, const Look& look) {
    if constexpr (requires { look(game.world(state)); }) {
        look(game.world(state));
    } else if constexpr (HasAdventure<G> && HasAdventure<typename G::State>) {
        look(game.adventure.world(state.adventure));
    } else if (const Stage* stage = stage_of(game)) {
        const Ticks tick = tick_of(state).value_or(0);
        if constexpr (requires { stage->world_at(tick, state.tiles); })
            look(stage->world_at(tick, state.tiles));
        else
            look(stage->world_at(tick));
    }
}

template <class G>
std::string refusal_of(const G& game) {
    if constexpr (requires { game.refusal(); }) return std::string{game.refusal()};
    return {};
}

template <class G>
Result<> retune(G& game, const Tuning& tuning, int tick_rate) {
    const auto replace = [](auto& part, auto made) -> Result<> {
        if (!made) return made.error();
        part = std::move(made).value();
        return {};
    };
    if constexpr (requires { game.retune(tuning, tick_rate); })
        return game.retune(tuning, tick_rate);
    else if constexpr (std::is_same_v<G, Stage>)
        return replace(game, game.retuned(tuning, tick_rate));
    else if constexpr (HasAdventure<G> && requires { game.adventure = game.adventure; })
        return game.adventure.retune(tuning, tick_rate);
    else if constexpr (requires { game.stage = game.stage; })
        return replace(game.stage, game.stage.retuned(tuning, tick_rate));
    else if constexpr (requires { game.rules = game.rules; })
        return replace(game.rules, Rules::from(tuning, tick_rate));
    else
        return Problem{"to take another tuning, the game needs retune(tuning, tick_rate)"};
}

template <Playable G>
class GameModel final : public GameInterface {
public:
    using State = typename G::State;

    explicit GameModel(G game) : game_{std::move(game)} {}

    GameFacts facts() const override {
        GameFacts facts{.name = std::is_same_v<G, Stage> ? "" : "game",
                        .rules = &rules_of(game_),
                        .stage = stage_of(game_),
                        .refusal = refusal_of(game_),
                        .state_bytes = sizeof(State),
                        .trivially_copyable = std::is_trivially_copyable_v<State>,
                        .source = source_of(game_),
                        .adventure = stock_part_of<Adventure>(game_),
                        .atlas = atlas_of(game_)};
        if constexpr (requires { game_.name; }) facts.name = game_.name;
        if constexpr (requires { game_.version; }) facts.version = game_.version;
        if constexpr (requires { game_.bounds(); }) facts.bounds = game_.bounds();
        if constexpr (requires { game_.goal(); }) facts.goal = game_.goal();
        facts.own_goal = requires(const State& state) {
            game_.won(state);
        };
        return facts;
    }
    StateTable describe_state() const override {
        return StateTable::of<State>(&rules_of(game_).tuning().moves);
    }
    Result<std::shared_ptr<const GameInterface>> retuned(const Tuning& tuning,
                                                         int tick_rate) const override {
        auto copy = std::make_shared<GameModel>(game_);
        if (const Result<> done = retune(copy->game_, tuning, tick_rate); !done)
            return done.error();
        return std::shared_ptr<const GameInterface>{std::move(copy)};
    }

    void* new_state(const void* from) const override {
        return from != nullptr ? new State(typed(from)) : new State(game_.start());
    }
    void copy_state(void* to, const void* from) const override {
        detail::copy_state(*static_cast<State*>(to), typed(from));
    }
    void delete_state(void* state) const override { delete static_cast<State*>(state); }

    Events step(void* state, std::span<const Input> inputs) const override {
        return game_.step(*static_cast<State*>(state), inputs);
    }
    const Character& hero(const void* state, int player) const override {
        return hero_of(game_, typed(state), player);
    }
    bool won(const void* state) const override {
        if constexpr (requires { game_.won(typed(state)); }) return game_.won(typed(state));
        const StageState* stage = stage_state(state);
        return stage != nullptr && stage->players[0].finished;
    }
    bool lost(const void* state) const override { return !is_alive(game_, typed(state), 0); }
    std::size_t players(const void* state) const override {
        if constexpr (requires { game_.players(typed(state)); })
            return static_cast<std::size_t>(game_.players(typed(state)));
        const StageState* stage = stage_state(state);
        return stage != nullptr ? stage->players.size() : 1;
    }
    std::optional<Ticks> tick(const void* state) const override { return tick_of(typed(state)); }
    const StageState* stage_state(const void* state) const override {
        return stage_state_of(typed(state));
    }
    const AdventureState* adventure_state(const void* state) const override {
        return stock_part_of<AdventureState>(typed(state));
    }
    std::size_t room(const void* state) const override { return room_of(typed(state)); }
    const Stage* stage_at([[maybe_unused]] const void* state) const override {
        if constexpr (requires { game_.stage(typed(state)); })
            return &game_.stage(typed(state));
        else if constexpr (requires { game_.adventure.stage(typed(state).adventure); })
            return &game_.adventure.stage(typed(state).adventure);
        else
            return stage_of(game_);
    }
    void with_world(const void* state,
                    const std::function<void(const World&)>& look) const override {
        look_at_world(game_, typed(state), look);
    }
    Result<> validate(const void* state) const override {
        const StageState* stage = stage_state(state);
        if (stage != nullptr && stage->players.empty()) return Problem{"the state has no player"};
        if constexpr (requires { game_.adventure.validate(typed(state).adventure); }) {
            if (Result<> stock = game_.adventure.validate(typed(state).adventure); !stock)
                return stock;
        }
        if constexpr (requires { game_.validate(typed(state)); })
            return game_.validate(typed(state));
        return {};
    }

private:
    static const State& typed(const void* state) { return *static_cast<const State*>(state); }

    G game_;
};

}  // namespace detail

/// A state of any game. It keeps its game alive.
class HANGTIME_API AnyState {
public:
    /// Empty, to be assigned to.
    AnyState() = default;
    AnyState(const AnyState& other) : AnyState{other.game_, other.state_} {}
    AnyState(AnyState&& other) noexcept;
    /// Between states of one game. It allocates only if the state's own assignment does.
    AnyState& operator=(const AnyState& other);
    AnyState& operator=(AnyState&& other) noexcept;
    ~AnyState();

    void* get() { return state_; }
    const void* get() const { return state_; }
    /// `State` must be its game's.
    template <class State>
    const State& as() const {
        return *static_cast<const State*>(state_);
    }

private:
    friend class AnyGame;

    AnyState(std::shared_ptr<const GameInterface> game, const void* from);

    std::shared_ptr<const GameInterface> game_;
    void* state_ = nullptr;
};

/// Any game, as the tools take it. It holds a copy, which its own copies and any number of threads
/// share. Making one describes the state, so keep it out of the tick.
class HANGTIME_API AnyGame {
public:
    AnyGame(const Stage& stage);
    template <Playable G>
    AnyGame(const G& game) : AnyGame{std::make_shared<const detail::GameModel<G>>(game)} {}
    explicit AnyGame(std::shared_ptr<const GameInterface> game);

    const GameInterface* operator->() const { return game_.get(); }
    const GameFacts& facts() const { return facts_; }
    const Rules& rules() const { return *facts_.rules; }
    const StateTable& table() const { return *table_; }
    /// Whether it is a bare `Stage`.
    bool is_stage() const { return facts_.name.empty(); }

    AnyState start() const { return {game_, nullptr}; }
    AnyState copy_of(const void* state) const { return {game_, state}; }

    /// The tuning must have the same moves of the game's own.
    Result<AnyGame> retuned(const Tuning& tuning, int tick_rate) const;
    /// A problem if its state cannot be restored, which `purpose`, such as "saved", needs.
    Result<> can_be(std::string_view purpose) const;

    /// Sets fields that came from a file, and has the game validate the result.
    Result<> assign(void* state, std::span<const FieldValue> values) const;

    /// Its stage's level. Without a stage, the outline of its world at the start, within its
    /// bounds.
    std::shared_ptr<const Level> level() const;

private:
    AnyGame(std::shared_ptr<const GameInterface> game, std::shared_ptr<const StateTable> table);

    std::shared_ptr<const GameInterface> game_;
    GameFacts facts_;
    std::shared_ptr<const StateTable> table_;
};

namespace detail {

/// The pointer that a `GameInterface` and a `StateTable` take.
template <class State>
auto* address_of(State& state) {
    if constexpr (std::is_same_v<std::remove_const_t<State>, AnyState>)
        return state.get();
    else
        return &state;
}

}  // namespace detail

/// The name of the first field in which two states of a game differ.
template <Playable G>
std::optional<std::string> first_difference(const G& game, const typename G::State& one,
                                            const typename G::State& other) {
    return AnyGame{game}.table().first_difference(&one, &other);
}

}  // namespace hangtime
