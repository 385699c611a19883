#pragma once

#include <hangtime/character/step.hpp>

namespace hangtime::detail {

/// What the library needs of `Rules` and `MoveList`, and a game does not.
struct Inside {
    static const MoveSchedule& schedule(const Rules& rules) { return *rules.schedule_; }
    static const Steering& steering(const Rules& rules, bool grounded) {
        return rules.steering_[grounded ? 1 : 0];
    }
    static bool plain_jump(const Rules& rules) { return rules.plain_jump_; }
    /// For taking part of a tick.
    static void shorten_tick(Rules& rules, double seconds) { rules.tick_seconds_ = seconds; }
    static const auto& moves(const MoveList& list) { return list.moves_; }
};

/// `step` and `settle` for a flipped character.
Events step_flipped(Character& hero, const Rules& rules, const Input& input, const World& world);
void settle_flipped(Character& hero, const Rules& rules, const World& world);

}  // namespace hangtime::detail
