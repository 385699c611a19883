#pragma once

// How the library holds a move of any type. Games use MoveList, and need nothing from here.

#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/state_table.hpp>
#include <hangtime/character/tick.hpp>

namespace hangtime {
// See move_search.hpp.
struct MoveKey;
class MoveChoices;
}  // namespace hangtime

namespace hangtime::detail {

enum class Phase { sense, choose, steer, react };

/// Its address stands for a type. Each shared library may have its own, and then the name tells.
struct MoveType {
    const char* name;
};

template <class M>
constexpr const char* name_of_type() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

struct AnyMove {
    using Hook = void (*)(const AnyMove&, Tick&);
    using KeyHook = void (*)(const AnyMove&, const Character&, MoveKey&);
    using ChoiceHook = void (*)(const AnyMove&, const Character&, MoveChoices&);

    std::string name;
    Move id{};
    std::size_t state_offset = 0;

    virtual ~AnyMove() = default;
    virtual const MoveType* type() const = 0;
    virtual std::unique_ptr<AnyMove> clone() const = 0;
    /// `other` must be of the same type.
    virtual void assign(const AnyMove& other) = 0;
    virtual std::size_t state_size() const = 0;
    virtual void add_state(StateTable& table, std::uint8_t* place) const = 0;
    virtual void reset(Character& hero, Reset cause) const = 0;
    virtual bool enabled() const = 0;
    virtual void add_params(ParamTable& table) = 0;
    virtual void prepare(int tick_rate) = 0;
    virtual std::vector<Trial> trials(int tick_rate) const = 0;
    /// Null if the move does nothing in that phase.
    virtual Hook hook(Phase phase) const = 0;
    /// Each is null if the move tells a search nothing.
    virtual KeyHook key_hook() const = 0;
    virtual ChoiceHook choice_hook() const = 0;
};

inline void describe(ParamTable& table, AnyMove& move) {
    move.add_params(table);
}

/// Flips the bits of `target` that are set in `mask`.
inline void flip_bits(void* target, const void* mask, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i)
        static_cast<std::byte*>(target)[i] ^= static_cast<const std::byte*>(mask)[i];
}

template <class M>
struct MoveModel final : AnyMove {
    static inline MoveType tag{name_of_type<M>()};

    M move;

    explicit MoveModel(M value) : move{std::move(value)} {}

    const MoveType* type() const override { return &tag; }
    std::unique_ptr<AnyMove> clone() const override { return std::make_unique<MoveModel>(*this); }
    void assign(const AnyMove& other) override { *this = static_cast<const MoveModel&>(other); }

    std::size_t state_size() const override {
        std::size_t size = 0;
        if constexpr (has_state) {
            static_assert(has_fixed_fields<typename M::State>(),
                          "a State holds only numbers, flags, enumerations, and structs and "
                          "std::arrays of those");
            typename M::State state{};
            for_each_field(state, [&](const auto& field) { size += sizeof field; });
        }
        return size;
    }
    void add_state([[maybe_unused]] StateTable& table,
                   [[maybe_unused]] std::uint8_t* place) const override {
        if constexpr (has_state) table.add_packed<typename M::State>("moves." + name, place);
    }
    void reset([[maybe_unused]] Character& hero, [[maybe_unused]] Reset cause) const override {
        if constexpr (has_state) {
            auto state = load<typename M::State>(hero, state_offset);
            if constexpr (requires { &M::reset; })
                move.reset(state, cause);
            else if (cause == Reset::respawn ||
                     (cause == Reset::teleport && hero.interrupted.has(id)))
                state = {};
            store(state, hero, state_offset);
        }
    }
    bool enabled() const override {
        if constexpr (requires { move.enabled; }) return move.enabled;
        return true;
    }
    void add_params([[maybe_unused]] ParamTable& table) override {
        if constexpr (requires { &M::describe; }) move.describe(table);
    }
    void prepare([[maybe_unused]] int tick_rate) override {
        if constexpr (requires { &M::prepare; }) move.prepare(tick_rate);
    }
    std::vector<Trial> trials([[maybe_unused]] int tick_rate) const override {
        if constexpr (requires { &M::trials; }) return move.trials(tick_rate);
        return {};
    }
    Hook hook(Phase phase) const override {
        Hook found = nullptr;
        if constexpr (requires { &M::sense; })
            found = phase == Phase::sense ? call<&M::sense> : found;
        if constexpr (requires { &M::choose; })
            found = phase == Phase::choose ? call<&M::choose> : found;
        if constexpr (requires { &M::steer; })
            found = phase == Phase::steer ? call<&M::steer> : found;
        if constexpr (requires { &M::react; })
            found = phase == Phase::react ? call<&M::react> : found;
        return found;
    }
    KeyHook key_hook() const override {
        if constexpr (requires { &M::search_key; }) return ask<&M::search_key, MoveKey>;
        return nullptr;
    }
    ChoiceHook choice_hook() const override {
        if constexpr (requires { &M::search_choices; }) return ask<&M::search_choices, MoveChoices>;
        return nullptr;
    }

    // State is packed field by field, so that no padding gets into a hash. It is stored as its
    // difference from `State{}`, so that a new character's zeros stand for the initial values.
    template <class State>
    static State load(const Character& hero, std::size_t offset) {
        State state{};
        for_each_field(state, [&](auto& field) {
            flip_bits(&field, &hero.custom_state[offset], sizeof field);
            offset += sizeof field;
        });
        return state;
    }

    template <class State>
    static void store(const State& state, Character& hero, std::size_t offset) {
        std::size_t at = offset;
        for_each_field(state, [&](const auto& field) {
            std::memcpy(&hero.custom_state[at], &field, sizeof field);
            at += sizeof field;
        });
        const State initial{};
        for_each_field(initial, [&](const auto& field) {
            flip_bits(&hero.custom_state[offset], &field, sizeof field);
            offset += sizeof field;
        });
    }

private:
    static constexpr bool has_state = requires { typename M::State; };
    template <auto Member>
    static constexpr bool takes_state = requires(const M& self, Tick& tick,
                                                 typename M::State& state) {
        (self.*Member)(tick, state);
    }
    || requires(Tick& tick, typename M::State& state) { Member(tick, state); };

    template <auto Member, class View>
    static void ask(const AnyMove& any, [[maybe_unused]] const Character& hero, View& view) {
        const auto call_with = [&](const auto&... state) {
            if constexpr (std::is_member_pointer_v<decltype(Member)>)
                (static_cast<const MoveModel&>(any).move.*Member)(view, state...);
            else
                Member(view, state...);
        };
        if constexpr (std::is_invocable_v<decltype(Member), View&> ||
                      std::is_invocable_v<decltype(Member), const M&, View&>)
            call_with();
        else
            call_with(load<typename M::State>(hero, any.state_offset));
    }

    template <auto Member>
    static void call(const AnyMove& any, Tick& tick) {
        const M& move = static_cast<const MoveModel&>(any).move;
        if constexpr (std::is_invocable_v<decltype(Member), Tick&>) {
            Member(tick);
        } else if constexpr (std::is_invocable_v<decltype(Member), const M&, Tick&>) {
            (move.*Member)(tick);
        } else if constexpr (takes_state<Member>) {
            auto state = load<typename M::State>(tick.hero, any.state_offset);
            if constexpr (std::is_member_pointer_v<decltype(Member)>)
                (move.*Member)(tick, state);
            else
                Member(tick, state);
            store(state, tick.hero, any.state_offset);
        } else {
            static_assert(takes_state<Member>,
                          "sense, choose, steer and react are const or static, and take (Tick&) or "
                          "(Tick&, State&): what changes during play belongs in State");
        }
    }
};

}  // namespace hangtime::detail

namespace hangtime {

namespace detail {
struct Inside;
}  // namespace detail

/// A game's own moves. A move is a struct of parameters with any of these members:
///
///     bool enabled;                       // false costs nothing
///     struct State { ... };               // numbers and flags; starts as State{}
///     void describe(ParamTable&);         // sliders and file keys
///     void prepare(int tick_rate);        // work out constants, once per change
///     void sense(Tick&, State&) const;    // look around; State& is optional
///     void choose(Tick&, State&) const;   // start, if the player asks
///     void steer(Tick&, State&) const;    // edit tick.steering
///     void react(Tick&, State&) const;    // see tick.moved
///     void reset(State&, Reset) const;    // on a respawn, a teleport or a refill
///     std::vector<Trial> trials(int tick_rate) const;  // for the move sheet
///     void search_key(MoveKey&, const State&) const;          // for the route search;
///     void search_choices(MoveChoices&, const State&) const;  // State& is optional
///
/// In each phase they go after the built-in moves, except in `choose`, where they go first and so
/// can claim a press. Without `reset`, a respawn and a teleport that ends the move give `State{}`.
/// A `describe(StateTable&, State&)` beside the move names its fields, and says how a search tells
/// them apart.
class HANGTIME_API MoveList {
public:
    static constexpr std::size_t capacity = 24;

    MoveList() = default;
    MoveList(const MoveList& other) { *this = other; }
    MoveList(MoveList&& other) noexcept = default;
    /// Moves of the same type are assigned in place, so a table that points at them stays good.
    MoveList& operator=(const MoveList& other);
    ~MoveList() = default;

    /// Adds a move whose keys go under `name`, and returns the stored copy. Past `capacity` moves
    /// or `Character::custom_capacity` bytes of state, `Rules::from` refuses the tuning.
    template <class M>
    M& add(std::string_view name, M move = {}) {
        auto model = std::make_unique<detail::MoveModel<M>>(std::move(move));
        M& stored = model->move;
        append(std::string{name}, std::move(model));
        return stored;
    }

    // These go by the first move of that type, and abort if there is none.

    /// Its parameters.
    template <class M>
    M& get() {
        return static_cast<detail::MoveModel<M>&>(find(&detail::MoveModel<M>::tag)).move;
    }
    template <class M>
    const M& get() const {
        return static_cast<const detail::MoveModel<M>&>(find(&detail::MoveModel<M>::tag)).move;
    }
    /// Its name in `Character::locked` and `active`.
    template <class M>
    Move id_of() const {
        return find(&detail::MoveModel<M>::tag).id;
    }

    /// A copy of the state that it keeps in a character.
    template <class M>
    typename M::State state_of(const Character& hero) const {
        return detail::MoveModel<M>::template load<typename M::State>(
            hero, find(&detail::MoveModel<M>::tag).state_offset);
    }

    template <class M>
    void set_state(Character& hero, const typename M::State& state) const {
        detail::MoveModel<M>::store(state, hero, find(&detail::MoveModel<M>::tag).state_offset);
    }

    bool empty() const { return moves_.empty(); }
    /// Whether the moves and their state fit in a character.
    Result<> validate() const;
    /// In the order in which they were added.
    std::vector<std::string> names() const;

private:
    friend struct detail::Inside;

    void append(std::string name, std::unique_ptr<detail::AnyMove> move);
    detail::AnyMove& find(const detail::MoveType* type) const;

    std::vector<std::shared_ptr<detail::AnyMove>> moves_;  ///< Shared only with tables.
};

}  // namespace hangtime
