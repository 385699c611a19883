#pragma once

#include <array>
#include <memory>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/character/tuning.hpp>

namespace hangtime {

namespace detail {
class MoveSchedule;
}

/// A tuning that has been checked and turned into constants for one tick rate. Make it once per
/// change; any number of characters and threads can share it. Its fields are only to be read.
struct Rules {
    static Result<Rules> from(const Tuning& tuning, int tick_rate);

    int tick_rate = 0;
    double tick_seconds = 0;
    JumpCurve jump;
    Ticks coyote_ticks = 0;
    Ticks buffer_ticks = 0;
    MoverRules mover;
    Moves enabled;
    Tuning tuning;  ///< What it was made from.

    Ticks ticks(double seconds) const { return to_ticks(seconds, tick_rate); }
    /// What the enabled moves ask to have measured.
    std::vector<Trial> trials() const;
    /// Equal for copies of one result of `from`, and for no others: a cheap way to notice a retune.
    std::shared_ptr<const void> identity() const { return schedule_; }

private:
    friend struct detail::Inside;

    Rules() = default;

    /// What a tick starts from, in the air and on the ground.
    std::array<Steering, 2> steering_;
    bool plain_jump_ = false;  ///< Whether a jump leaves gravity as it is.
    std::shared_ptr<const detail::MoveSchedule> schedule_;
};

}  // namespace hangtime
