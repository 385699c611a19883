#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <hangtime/character/move_search.hpp>
#include <hangtime/character/step.hpp>

#include "motion/limits.hpp"

namespace hangtime {

/// Seconds under which what is left of a tick or a move counts as none.
inline constexpr double tick_remainder_tolerance = 1e-12;

}  // namespace hangtime

namespace hangtime::detail {

/// The condition under which an idle move's `choose` is called. These only save time.
enum class Cue : std::uint64_t {
    none = 0,
    /// It is called in every phase while its bit of `Character::nearby` is set.
    nearby = std::uint64_t{1} << 60,
    jump_press = std::uint64_t{1} << 61,
    up_or_down = std::uint64_t{1} << 62,
    always = std::uint64_t{1} << 63,  ///< It is called in every other phase too.
};

/// The enabled moves, and for each phase those that take part in it. A move that is off, or that
/// has nothing to do in a phase, costs nothing there.
class MoveSchedule {
public:
    /// Adds a built-in move. It has the hooks of a game's own, but its state is in `Character`.
    template <class M>
    void add(Move id, M move, Cue cue = Cue::always) {
        static_assert(
            !requires { typename M::State; }, "a built-in move's state is a member of Character");
        auto model = std::make_unique<MoveModel<M>>(std::move(move));
        model->id = id;
        add(std::move(model), {Phase::sense, Phase::choose, Phase::steer, Phase::react}, cue);
    }

    /// Gives the move the next turn in each of those phases.
    void add(std::shared_ptr<const AnyMove> move, std::initializer_list<Phase> phases,
             Cue cue = Cue::always) {
        for (const Phase phase : phases) {
            const AnyMove::Hook hook = move->hook(phase);
            if (hook == nullptr) continue;
            const Cue idle = phase == Phase::choose || cue == Cue::always ? cue : Cue::none;
            const std::uint64_t wakes = Moves{move->id}.bits() | static_cast<std::uint64_t>(idle);
            Round& round = rounds_[static_cast<std::size_t>(phase)];
            round.turns.push_back({hook, move.get(), wakes, move->id});
            if (cue != Cue::nearby) round.usual.push_back(round.turns.back());
            round.wakes |= wakes;
        }
        if (cue == Cue::nearby) seldom_ |= Moves{move->id}.bits();
        if (enabled_.has(move->id)) return;
        enabled_.set(move->id);
        moves_.push_back(std::move(move));
    }

    void run(Phase phase, Tick& tick) const {
        const Character& hero = tick.hero;
        auto cues = static_cast<std::uint64_t>(Cue::always) | hero.nearby.bits();
        if (phase == Phase::choose) {
            const bool jump = hero.presses.has(Button::jump, tick.rules.buffer_ticks());
            cues |=
                static_cast<std::uint64_t>(jump ? Cue::jump_press : Cue::none) |
                static_cast<std::uint64_t>(tick.input.stick_y != 0 ? Cue::up_or_down : Cue::none);
        }
        const Round& round = rounds_[static_cast<std::size_t>(phase)];
        if ((round.wakes & (cues | hero.active.bits())) == 0) return;
        const bool all = ((cues | hero.active.bits()) & seldom_) != 0;
        for (const Turn& turn : all ? round.turns : round.usual) {
            if ((turn.wakes & (cues | hero.active.bits())) == 0) continue;
            // Built-in moves keep their timers in `react`, and those run on under a lock.
            const bool keeps_time = phase == Phase::react && !is_custom(turn.id);
            if (!keeps_time && (hero.locked - hero.active).has(turn.id)) continue;
            tick.move = turn.id;
            turn.hook(*turn.move, tick);
        }
        tick.move = Move::jump;  // what the tick itself emits is from none of the game's moves
    }

    Moves enabled() const { return enabled_; }
    const std::vector<std::shared_ptr<const AnyMove>>& moves() const { return moves_; }

private:
    struct Turn {
        AnyMove::Hook hook;
        const AnyMove* move;
        std::uint64_t wakes;  ///< Its cue, and its own bit of `Character::active`.
        Move id;
    };
    struct Round {
        std::uint64_t wakes = 0;
        std::vector<Turn> turns;
        std::vector<Turn> usual;  ///< Without the moves that wait for something nearby.
    };

    std::array<Round, 4> rounds_;
    std::vector<std::shared_ptr<const AnyMove>> moves_;
    Moves enabled_;
    std::uint64_t seldom_ = 0;  ///< The moves that wait for something nearby.
};

}  // namespace hangtime::detail

/// The built-in moves, in src/character/moves. Each function adds its move to the schedule if the
/// tuning enables it, and rules.cpp gives their order.
namespace hangtime::moves {

using detail::Cue;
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
