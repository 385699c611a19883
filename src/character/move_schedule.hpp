#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <hangtime/character/move_search.hpp>
#include <hangtime/character/step.hpp>

#include "character/cues.hpp"
#include "motion/limits.hpp"

namespace hangtime {

/// Seconds under which what is left of a tick or a move counts as none.
inline constexpr double tick_remainder_tolerance = 1e-12;

}  // namespace hangtime

namespace hangtime::detail {

/// The enabled moves, and for each phase those that take part in it. A game's own get every turn.
/// A built-in one gets a turn only while it is under way, is in `Character::nearby`, or has a cue.
class MoveSchedule {
public:
    explicit MoveSchedule(const Rules& rules) : cues_{rules} {}

    /// Gives a built-in move the next turn. It has the hooks of a game's own, but its state is in
    /// `Character`.
    template <class M>
    void add(Move id, M move) {
        static_assert(
            !requires { typename M::State; }, "a built-in move's state is a member of Character");
        auto model = std::make_unique<MoveModel<M>>(std::move(move));
        model->id = id;
        add(std::move(model));
    }

    void add(std::shared_ptr<const AnyMove> move) {
        const Move id = move->id;
        for (const Phase phase : {Phase::sense, Phase::choose, Phase::steer, Phase::react}) {
            const Turn turn{move->hook(phase), move.get(), id};
            if (turn.hook == nullptr) continue;
            Round& round = rounds_[static_cast<std::size_t>(phase)];
            if (is_custom(id)) {
                round.custom.push_back(turn);
                always_.set(id);
                // It goes before some built-in moves, and may change what their cues rest on.
                if (phase <= Phase::choose) always_ = always_ | Cues::optional_moves;
                continue;
            }
            round.turn_bit[static_cast<std::size_t>(id)] = 1U << round.built_in.size();
            round.built_in.push_back(turn);
            round.members.set(id);
        }
        enabled_.set(id);
        needs_cues_ = needs_cues_ || is_custom(id) || Cues::optional_moves.has(id);
        moves_.push_back(std::move(move));
    }

    /// Whether a move may act in the first three phases, even with no wall near.
    Cues::Condition any_to_decide(const Character& hero, const Input& input) const {
        const Cues::Condition due =
            (hero.active | hero.nearby).bits() | cues_.basic_move_may_act(hero, input);
        return needs_cues_ ? due | always_.bits() | cues_.optional_move_may_act(hero) : due;
    }
    /// Those that may act if there is one.
    Moves seeking_wall(const Character& hero, const Input& input) const {
        return needs_cues_ ? cues_.seeking_wall(hero, input) & enabled_ : Moves{};
    }
    bool may_find_wall(const Character& hero, Moves seeking, BoxCaster& walls) const {
        return cues_.may_find_wall(hero, seeking, walls);
    }

    /// What `run` needs for those phases.
    Cued cued_to_decide(const Character& hero, const Input& input) const {
        if (!needs_cues_) return {};
        const Cued idle = cues_.to_decide(hero, input);
        return {idle.sense | always_, idle.choose | always_, idle.steer | always_};
    }
    /// Whether a move may act once the body has moved.
    Cues::Condition any_to_react(const Character& hero, bool launched) const {
        const Cues::Condition due = (hero.active | hero.nearby).bits();
        return needs_cues_ ? due | always_.bits() | Cues::any_to_react(hero, launched) : due;
    }
    Moves cued_to_react(const Character& hero, bool launched) const {
        return needs_cues_ ? (Cues::to_react(hero, launched) | always_) & enabled_ : Moves{};
    }

    void run(Phase phase, Character& hero, Tick& tick, Moves cued) const {
        const Round& round = rounds_[static_cast<std::size_t>(phase)];
        cued = cued | hero.nearby;
        if (phase == Phase::choose) cued = cued | cues_.of_input(hero, tick.input);
        if (!((cued | hero.active) & round.members).any() && round.custom.empty()) return;

        if (phase == Phase::choose) run_custom(round, tick);
        for (std::uint32_t due = round.turns_of(cued | hero.active); due != 0; due &= due - 1) {
            const Turn& turn = round.built_in[static_cast<std::size_t>(std::countr_zero(due))];
            // Built-in moves keep their timers in `react`, and those run on under a lock.
            const Moves may_start = phase == Phase::react ? cued : cued - hero.locked;
            if ((may_start | hero.active).has(turn.id)) turn.take(tick);
        }
        if (phase != Phase::choose) run_custom(round, tick);
    }

    bool has_custom_moves() const { return always_.any(); }
    Moves enabled() const { return enabled_; }
    const std::vector<std::shared_ptr<const AnyMove>>& moves() const { return moves_; }

private:
    struct Turn {
        AnyMove::Hook hook;
        const AnyMove* move;
        Move id;

        void take(Tick& tick) const {
            tick.move = id;
            hook(*move, tick);
            tick.move = Move::jump;  // what the tick itself emits is from none of the game's moves
        }
    };
    struct Round {
        Moves members;  ///< The built-in ones.
        std::vector<Turn> built_in;
        std::vector<Turn> custom;
        std::array<std::uint32_t, 32> turn_bit{};  ///< By `Move`.

        /// A bit for each one's index in `built_in`, so that the others cost nothing.
        std::uint32_t turns_of(Moves moves) const {
            std::uint32_t turns = 0;
            for (std::uint64_t left = (moves & members).bits(); left != 0; left &= left - 1)
                turns |= turn_bit[static_cast<std::size_t>(std::countr_zero(left))];
            return turns;
        }
    };

    static void run_custom(const Round& round, Tick& tick) {
        for (const Turn& turn : round.custom) {
            if (!(tick.hero.locked - tick.hero.active).has(turn.id)) turn.take(tick);
        }
    }

    Cues cues_;
    bool needs_cues_ = false;  ///< Whether there is an optional move, or one of the game's.
    Moves always_;             ///< Those that are cued on every tick.
    std::array<Round, 4> rounds_;
    std::vector<std::shared_ptr<const AnyMove>> moves_;
    Moves enabled_;
};

}  // namespace hangtime::detail

/// The built-in moves, in src/character/moves. Each function adds its move to the schedule if the
/// tuning enables it, and rules.cpp gives their order.
namespace hangtime::moves {

using detail::MoveSchedule;
using Detail = SearchChoice::Detail;
using HoldUntil = SearchChoice::Until;
using From = Trial::From;
using Until = Trial::Until;

void add_air_jump(MoveSchedule& schedule, const Rules& rules);
void add_climb(MoveSchedule& schedule, const Rules& rules);
void add_crouch(MoveSchedule& schedule, const Rules& rules);
void add_dash(MoveSchedule& schedule, const Rules& rules);
void add_drop(MoveSchedule& schedule, const Rules& rules);
void add_fast_fall(MoveSchedule& schedule, const Rules& rules);
void add_jump(MoveSchedule& schedule, const Rules& rules);
void add_knockback(MoveSchedule& schedule, const Rules& rules);
void add_ladder(MoveSchedule& schedule, const Rules& rules);
void add_ledge_grab(MoveSchedule& schedule, const Rules& rules);
void add_platform_memory(MoveSchedule& schedule, const Rules& rules);
void add_rope(MoveSchedule& schedule, const Rules& rules);
void add_swim(MoveSchedule& schedule, const Rules& rules);
void add_wall_memory(MoveSchedule& schedule, const Rules& rules);
void add_strike(MoveSchedule& schedule, const Rules& rules);
void add_wall_jump(MoveSchedule& schedule, const Rules& rules);
void add_wall_slide(MoveSchedule& schedule, const Rules& rules);

}  // namespace hangtime::moves
