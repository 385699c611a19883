#pragma once

#include <hangtime/character/character.hpp>
#include <hangtime/character/rules.hpp>

namespace demo {

/// A swipe in front of the hero. It lands at most once.
struct Strike {
    static constexpr double swing_seconds = 0.12;
    static constexpr double cooldown_seconds = 0.22;

    hangtime::Ticks swing_left = 0;
    hangtime::Ticks cooldown_left = 0;
    int facing = 1;
    bool landed = false;
    bool wanted = false;  ///< A press during the cooldown waits for its end.

    void step(const hangtime::Character& hero, const hangtime::Rules& rules, bool pressed);
    bool swinging() const { return swing_left > 0; }
    /// What the swipe covers for a body with these bounds.
    hangtime::Box reach(const hangtime::Box& body) const;
};

}  // namespace demo
