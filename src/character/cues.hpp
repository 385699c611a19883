#pragma once

// When a built-in move that is not under way gets a turn. A cue only saves time: without it the
// move would be called, and do nothing. tests/properties/shortcuts.cpp checks that.

#include <bit>
#include <cstdint>

#include <hangtime/character/step.hpp>

namespace hangtime::detail {

/// The moves that have a cue in each of the first three phases.
struct Cued {
    Moves sense;
    Moves choose;
    Moves steer;
};

/// Sets are joined with `|`, as a branch on each condition would often be mispredicted.
class Cues {
public:
    /// The moves that `to_decide` and `to_react` speak for. The default tuning has none of them.
    static constexpr Moves optional_moves{
        Move::platform_memory, Move::wall_memory, Move::wall_slide, Move::wall_jump,
        Move::climb,           Move::ledge_grab,  Move::dash,       Move::strike};

    explicit Cues(const Rules& rules)
        : platform_memory_{rules.ticks(rules.tuning().platform.memory)},
          jump_buffer_{rules.buffer_ticks()},
          coyote_{rules.coyote_ticks()},
          air_jumps_{rules.tuning().jump.air_jumps},
          wall_buffer_{rules.ticks(rules.tuning().wall.buffer_time)},
          dash_buffer_{rules.ticks(rules.tuning().dash.buffer_time)},
          strike_buffer_{rules.ticks(rules.tuning().strike.buffer_time)} {}

    /// The moves that jump, up or down may start, in `choose`.
    Moves of_input(const Character& hero, const Input& input) const {
        constexpr Moves jumps{Move::jump, Move::air_jump};
        constexpr Moves vertical{Move::drop, Move::fast_fall, Move::ladder, Move::crouch};
        return when(hero.presses.has(Button::jump, jump_buffer_), jumps) |
               when(input.stick_y != 0, vertical);
    }

    /// Whether a press of jump could start a jump, if no move gives footing in this tick.
    bool may_jump(const Character& hero) const {
        return hero.presses.has(Button::jump, jump_buffer_) &&
               (air_jumps_ > hero.air_jumps_used || hero.body.grounded ||
                hero.coyote.open(coyote_) || hero.grip.footing);
    }

    /// Those that may start, or that have state left to run down.
    Cued to_decide(const Character& hero, const Input& input) const {
        const Moves dashed = when(bits(hero.dash.direction) != 0, Move::dash);
        return {to_sense(hero) | dashed, to_choose(hero, input), dashed};
    }

    static Moves to_react(const Character& hero, bool launched) {
        constexpr Moves blocked{Move::wall_memory, Move::wall_jump};
        const DashState& dash = hero.dash;
        const int refill = dash.charges_used * static_cast<int>(hero.body.grounded);
        return when(launched, Move::platform_memory) | when(hero.body.wall != 0, blocked) |
               when(hero.wall.coyote != Coyote{}, Move::wall_jump) |
               when(bits(dash.direction) != 0 || (dash.cooldown | refill) != 0, Move::dash);
    }

private:
    static Moves when(bool condition, Moves moves) {
        return Moves::from_bits(moves.bits() * static_cast<std::uint64_t>(condition));
    }
    /// Zero only for `Vec2{}`.
    static std::uint64_t bits(Vec2 v) {
        return std::bit_cast<std::uint64_t>(v.x) | std::bit_cast<std::uint64_t>(v.y);
    }

    Moves to_sense(const Character& hero) const {
        const MomentumState& momentum = hero.momentum;
        const ClimbState& climb = hero.climb;
        return when((bits(hero.body.carried) | bits(momentum.lift)) != 0 ||
                        momentum.lift_ticks != platform_memory_,
                    Move::platform_memory) |
               when(momentum.blocked_ticks > 0, Move::wall_memory) |
               when((climb.climb_ticks | climb.hold_ticks | climb.jumps) != 0, Move::climb);
    }

    Moves to_choose(const Character& hero, const Input& input) const {
        constexpr Moves blocked{Move::wall_slide, Move::ledge_grab};
        const InputBuffer& presses = hero.presses;
        const bool gripped = hero.grip.move == Move::climb || hero.active.has(Move::climb);
        return when(presses.has(Button::jump, wall_buffer_), Move::wall_jump) |
               when(presses.has(Button::dash, dash_buffer_), Move::dash) |
               when(presses.has(Button::attack, strike_buffer_), Move::strike) |
               when(input.held.has(Button::grab) || gripped, Move::climb) |
               when((hero.body.wall | hero.wall.slide_ticks) != 0, blocked);
    }

    Ticks platform_memory_;
    Ticks jump_buffer_;
    Ticks coyote_;
    int air_jumps_;
    Ticks wall_buffer_;
    Ticks dash_buffer_;
    Ticks strike_buffer_;
};

}  // namespace hangtime::detail
