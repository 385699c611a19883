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
/// change; any number of characters and threads can share it.
struct Rules {
    static Result<Rules> from(const Tuning& tuning, int tick_rate);

    int tick_rate = 0;
    double tick_seconds = 0;
    JumpCurve jump;
    Ticks coyote_ticks = 0;
    Ticks buffer_ticks = 0;
    MoverRules mover;
    /// What a tick starts from, in the air and on the ground.
    std::array<Steering, 2> steering;
    bool plain_jump = false;  ///< Whether a jump leaves gravity as it is.
    Moves enabled;
    std::shared_ptr<const detail::MoveSchedule> schedule;
    Tuning tuning;  ///< What it was made from.

    Ticks ticks(double seconds) const { return to_ticks(seconds, tick_rate); }
    /// What the enabled moves ask to have measured.
    std::vector<Trial> trials() const;

private:
    Rules() = default;
};

}  // namespace hangtime
