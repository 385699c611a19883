#pragma once

#include <array>
#include <memory>
#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

namespace detail {
class MoveSchedule;
}  // namespace detail

/// A tuning that has been checked and turned into constants for one tick rate. Make it once per
/// change; any number of characters and threads can share it.
class HANGTIME_API Rules {
public:
    static Result<Rules> from(const Tuning& tuning, int tick_rate);

    /// What it was made from.
    const Tuning& tuning() const { return tuning_; }
    int tick_rate() const { return tick_rate_; }
    double tick_seconds() const { return tick_seconds_; }
    const JumpCurve& jump() const { return jump_; }
    Ticks coyote_ticks() const { return coyote_ticks_; }
    Ticks buffer_ticks() const { return buffer_ticks_; }
    const MoverRules& mover() const { return mover_; }
    Moves enabled() const { return enabled_; }

    Ticks ticks(double seconds) const { return to_ticks(seconds, tick_rate_); }
    /// What the enabled moves ask to have measured.
    std::vector<Trial> trials() const;
    /// Equal for copies of one result of `from`, and for no others: a cheap way to notice a retune.
    std::shared_ptr<const void> identity() const { return schedule_; }

private:
    friend struct detail::Inside;

    Rules() = default;

    int tick_rate_ = 0;
    double tick_seconds_ = 0;
    JumpCurve jump_;
    Ticks coyote_ticks_ = 0;
    Ticks buffer_ticks_ = 0;
    MoverRules mover_;
    Moves enabled_;
    /// What a tick starts from, in the air and on the ground.
    std::array<Steering, 2> steering_;
    bool plain_jump_ = false;  ///< Whether a jump leaves gravity as it is.
    std::shared_ptr<const detail::MoveSchedule> schedule_;
    Tuning tuning_;
};

/// Takes one tick: sense, choose moves, steer, move, react. It changes nothing but the character,
/// and never allocates, throws or locks.
HANGTIME_API Events step(Character& hero, const Rules& rules, const Input& input,
                         const World& world);

/// Sizes a character that was just placed, moves it out of solids and finds its ground. Its first
/// tick does this too; call it to see the result sooner.
HANGTIME_API void settle(Character& hero, const Rules& rules, const World& world);

}  // namespace hangtime
