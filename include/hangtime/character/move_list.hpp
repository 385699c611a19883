#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/character/detail/any_move.hpp>

namespace hangtime {

namespace detail {
struct Inside;
}

/// A game's own moves. A move is a struct of parameters with any of these members:
///
///     bool enabled;                         // false costs nothing
///     struct State { ... };                 // plain; starts as State{}; is in every snapshot
///     void describe(ParamTable&);           // sliders and file keys
///     void prepare(int tick_rate);          // work out constants, once per change
///     void sense(Tick&, State&) const;      // look around; leave out State& if there is none
///     void choose(Tick&, State&) const;     // start, if the player asks
///     void steer(Tick&, State&) const;      // edit tick.steering
///     void react(Tick&, State&) const;      // see tick.moved
///     std::vector<Trial> trials(int tick_rate) const;  // a place in the move sheet
///
/// In each phase they go after the built-in moves, except in `choose`, where they go first and so
/// can claim a press.
class MoveList {
public:
    static constexpr std::size_t capacity = 8;

    MoveList() = default;
    MoveList(const MoveList& other) { *this = other; }
    MoveList(MoveList&& other) noexcept = default;
    /// Moves of the same type are assigned in place, so a table that points at them stays good.
    MoveList& operator=(const MoveList& other);
    ~MoveList() = default;

    /// Adds a move whose keys go under `name`, and returns the stored copy. Aborts past `capacity`
    /// moves or `Character::custom_capacity` bytes of state.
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

    /// In the order in which they were added.
    std::vector<std::string> names() const;

private:
    friend struct detail::Inside;

    void append(std::string name, std::unique_ptr<detail::AnyMove> move);
    detail::AnyMove& find(const detail::MoveType* type) const;

    std::vector<std::shared_ptr<detail::AnyMove>> moves_;  ///< Shared only with tables.
};

}  // namespace hangtime
