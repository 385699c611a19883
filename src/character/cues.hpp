#pragma once

// When a built-in move that is not under way gets a turn. A cue only saves time: without it the
// move would be called, and do nothing. tests/properties/shortcuts.cpp checks that.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <hangtime/character/step.hpp>

#include "character/wall_look.hpp"

namespace hangtime::detail {

/// The moves that have a cue in each of the first three phases.
struct Cued {
    Moves sense;
    Moves choose;
    Moves steer;
};

/// Conditions are numbers, true unless 0, and are joined with `|` and `&`: a branch on each would
/// often be mispredicted.
class Cues {
public:
    using Condition = std::uint64_t;

    /// The moves that `to_decide` and `to_react` speak for. The default tuning has none of them.
    static constexpr Moves optional_moves{
        Move::platform_memory, Move::wall_memory, Move::wall_slide, Move::wall_jump,
        Move::climb,           Move::ledge_grab,  Move::dash,       Move::strike};

    explicit Cues(const Rules& rules)
        : platform_memory_{rules.ticks(rules.tuning().platform.memory)},
          jump_buffer_{rules.buffer_ticks()},
          coyote_{rules.coyote_ticks()},
          air_jumps_{rules.tuning().jump.air_jumps},
          wall_reach_{rules.tuning().wall.reach},
          wall_coyote_{rules.ticks(rules.tuning().wall.coyote_time)},
          wall_buffer_{rules.ticks(rules.tuning().wall.buffer_time)},
          dash_buffer_{rules.ticks(rules.tuning().dash.buffer_time)},
          strike_buffer_{rules.ticks(rules.tuning().strike.buffer_time)} {}

    /// The moves that jump, up or down may start, in `choose`.
    Moves of_input(const Character& hero, const Input& input) const {
        constexpr Moves jumps{Move::jump, Move::air_jump};
        constexpr Moves vertical{Move::drop, Move::fast_fall, Move::ladder, Move::crouch};
        return when(pressed(hero, Button::jump, jump_buffer_), jumps) |
               when(bits(input.stick_y), vertical);
    }

    /// Those that may start, or that have state left to run down.
    Cued to_decide(const Character& hero, const Input& input) const {
        const Moves dashed = when(bits(hero.dash.direction), Move::dash);
        return {when(has_lift(hero), Move::platform_memory) |
                    when(bits(hero.momentum.blocked_ticks), Move::wall_memory) |
                    when(has_climbed(hero), Move::climb) | dashed,
                when(pressed(hero, Button::jump, wall_buffer_), Move::wall_jump) |
                    when(pressed(hero, Button::dash, dash_buffer_), Move::dash) |
                    when(pressed(hero, Button::attack, strike_buffer_), Move::strike) |
                    when(grabs(input) | bits(hero.grip.move == Move::climb), Move::climb) |
                    (hero.active & Move::climb) |
                    when(bits(hero.body.wall | hero.wall.slide_ticks),
                         {Move::wall_slide, Move::ledge_grab}),
                dashed};
    }

    /// Whether `to_react` has any.
    static Condition any_to_react(const Character& hero, bool launched) {
        return bits(launched) | bits(hero.body.wall) | left_wall(hero) | dash_runs_down(hero);
    }
    static Moves to_react(const Character& hero, bool launched) {
        return when(bits(launched), Move::platform_memory) |
               when(bits(hero.body.wall), {Move::wall_memory, Move::wall_jump}) |
               when(left_wall(hero), Move::wall_jump) | when(dash_runs_down(hero), Move::dash);
    }

    // The rest say whether a move would be the first to act in a tick. They can be stricter, as no
    // other move has changed the character.

    /// For the moves of the default tuning.
    Condition basic_move_may_act(const Character& hero, const Input& input) const {
        const Condition footing = bits(air_jumps_ > hero.air_jumps_used) |
                                  bits(hero.body.grounded) | bits(hero.coyote.open(coyote_)) |
                                  bits(hero.grip.footing);
        return bits(input.stick_y) | (pressed(hero, Button::jump, jump_buffer_) & footing);
    }

    /// For the optional moves, but for those that must first find a wall.
    Condition optional_move_may_act(const Character& hero) const {
        // Stamina and a slide's time come back on the ground, and a wall is caught only off it.
        const Condition on_ground = has_climbed(hero) | bits(hero.wall.slide_ticks);
        const Condition in_air = bits(hero.body.wall);
        return (hero.body.grounded ? on_ground : in_air) | has_lift(hero) |
               bits(hero.momentum.blocked_ticks) | bits(hero.dash.direction) |
               pressed(hero, Button::dash, dash_buffer_) |
               pressed(hero, Button::attack, strike_buffer_) | may_jump_off_grip(hero);
    }

    /// The moves that would start if they found a wall.
    Moves seeking_wall(const Character& hero, const Input& input) const {
        return when(pressed(hero, Button::jump, wall_buffer_) & bits(!hero.body.grounded),
                    Move::wall_jump) |
               when(grabs(input) & bits(hero.body.velocity.y <= 0), Move::climb);
    }

    /// Whether one of those may find it.
    bool may_find_wall(const Character& hero, Moves seeking, BoxCaster& walls) const {
        const Box box = hero.body.bounds();
        const auto within = [&](int side, double reach) {
            return walls.may_hit(box, {side * (reach + wall_touching_gap), 0});
        };
        return (seeking.has(Move::climb) &&
                (walls.may_hit_moving(box, trail_look(hero)) || within(hero.facing, hands))) ||
               (seeking.has(Move::wall_jump) &&
                (hero.wall.coyote.open(wall_coyote_) || within(1, wall_reach_) ||
                 within(-1, wall_reach_)));
    }

private:
    static Moves when(Condition condition, Moves moves) {
        return Moves::from_bits(moves.bits() * bits(condition != 0));
    }
    static Condition bits(int value) { return static_cast<std::uint32_t>(value); }
    /// Zero only for `Vec2{}`.
    static Condition bits(Vec2 v) {
        return __builtin_bit_cast(std::uint64_t, v.x) | __builtin_bit_cast(std::uint64_t, v.y);
    }

    /// `InputBuffer::has`, as 0 or 1.
    static Condition pressed(const Character& hero, Button button, Ticks window) {
        const InputBuffer& presses = hero.presses;
        const auto index = static_cast<std::size_t>(button);
        return presses.unused.bits() >> index &
               bits(presses.now - presses.pressed_at[index] <= window);
    }
    static Condition grabs(const Input& input) { return bits(input.held.has(Button::grab)); }
    Condition has_lift(const Character& hero) const {
        return bits(hero.body.carried) | bits(hero.momentum.lift) |
               bits(hero.momentum.lift_ticks ^ platform_memory_);
    }
    static Condition has_climbed(const Character& hero) {
        return bits(hero.climb.climb_ticks | hero.climb.hold_ticks | hero.climb.jumps);
    }
    Condition may_jump_off_grip(const Character& hero) const {
        return bits(hero.grip.move == Move::climb) & bits(hero.grip.coyote.open(coyote_));
    }
    static Condition left_wall(const Character& hero) {
        return bits(hero.wall.coyote.ticks_away ^ Coyote::spent);
    }
    static Condition dash_runs_down(const Character& hero) {
        const DashState& dash = hero.dash;
        const int refill = dash.charges_used * static_cast<int>(hero.body.grounded);
        return bits(dash.direction) | bits(dash.cooldown | refill);
    }

    Ticks platform_memory_;
    Ticks jump_buffer_;
    Ticks coyote_;
    int air_jumps_;
    double wall_reach_;
    Ticks wall_coyote_;
    Ticks wall_buffer_;
    Ticks dash_buffer_;
    Ticks strike_buffer_;
};

}  // namespace hangtime::detail
