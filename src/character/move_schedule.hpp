#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include <hangtime/character/any_move.hpp>

namespace hangtime::detail {

/// The enabled moves, and for each phase those that take part in it. A move that is off, or that
/// has nothing to do in a phase, costs nothing there.
class MoveSchedule {
public:
    /// Adds a built-in move. It is a struct of the same form as a game's own.
    template <class M>
    void add(Move id, M move) {
        auto model = std::make_unique<MoveModel<M>>(std::move(move));
        model->id = id;
        add(std::move(model), {Phase::sense, Phase::choose, Phase::steer, Phase::react});
    }

    /// Gives the move the next turn in each of those phases.
    void add(std::shared_ptr<const AnyMove> move, std::initializer_list<Phase> phases) {
        for (const Phase phase : phases) {
            if (const AnyMove::Hook hook = move->hook(phase)) {
                turns_[static_cast<std::size_t>(phase)].push_back({hook, move.get(), move->id});
            }
        }
        if (enabled_.has(move->id)) return;
        enabled_.set(move->id);
        moves_.push_back(std::move(move));
    }

    void run(Phase phase, Tick& tick) const {
        for (const Turn& turn : turns_[static_cast<std::size_t>(phase)]) {
            if ((tick.hero.locked - tick.hero.active).has(turn.id)) continue;
            tick.move = turn.id;
            turn.hook(*turn.move, tick);
        }
    }

    Moves enabled() const { return enabled_; }
    const std::vector<std::shared_ptr<const AnyMove>>& moves() const { return moves_; }

private:
    struct Turn {
        AnyMove::Hook hook;
        const AnyMove* move;
        Move id;
    };

    std::array<std::vector<Turn>, 4> turns_;
    std::vector<std::shared_ptr<const AnyMove>> moves_;
    Moves enabled_;
};

}  // namespace hangtime::detail
