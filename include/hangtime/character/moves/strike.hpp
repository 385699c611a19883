#pragma once

#include <array>
#include <cstdint>

#include <hangtime/base/params.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime {

/// The attack button: forward, up, or in the air down. Times are in seconds and sizes in tiles.
struct StrikeParams {
    bool enabled = false;
    double wind_up = 0.05;
    double active = 0.1;
    double recovery = 0.15;
    double buffer_time = 0.25;  ///< A press this long before a strike ends is its follow-up.
    int combo = 3;              ///< Strikes in a chain, before the count starts again.
    double reach = 1.25;        ///< Of the hit box, beyond the body.
    double breadth = 1.25;
    double pogo_height = 2;  ///< Of the bounce off a target that is hit from above.
};

void describe(ParamTable& table, StrikeParams& strike);

struct StrikeState {
    enum class Phase : std::uint8_t { wind_up, active, recovery };

    Phase phase = Phase::wind_up;  ///< Meaningful while `Move::strike` is active.
    std::int8_t aim_x = 0;         ///< One of these two is -1 or 1.
    std::int8_t aim_y = 0;
    std::uint8_t combo = 0;  ///< Its place in the chain, from 1.
    Ticks ticks = 0;
    std::uint8_t hit_count = 0;
    /// The targets so far. On the tick that fills it any number are hit, and after that no more.
    std::array<std::uint32_t, 16> hit{};
    Ticks filled_at = 0;  ///< `Character::tick` when `hit` became full, or 0.
};

}  // namespace hangtime
