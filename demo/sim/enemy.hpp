#pragma once

#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/stage/stage.hpp>

#include "rooms/course.hpp"

namespace demo {

/// A character like the hero, whose input comes from a few rules. It is plain.
struct Enemy {
    enum class Mood : std::uint8_t {
        roaming,    ///< The only mood in which it hurts.
        reeling,    ///< From a strike.
        flattened,  ///< By a stomp.
        gone,
    };
    /// Of a hopper, between hops.
    static constexpr double rest_seconds = 0.9;

    hangtime::Character character;
    EnemyKind kind = EnemyKind::walker;
    Mood mood = Mood::roaming;
    int health = 1;                    ///< Strikes that it can still take.
    int heading = -1;                  ///< -1, 1, or 0 for a hop on the spot.
    hangtime::Ticks mood_ticks = 0;    ///< Since its mood changed.
    hangtime::Ticks ground_ticks = 0;  ///< Since it landed.
    hangtime::Ticks struck_on = -1;    ///< The tick of the last strike that hit it.

    static Enemy at(const EnemySpot& spot, const hangtime::Stage& stage,
                    const hangtime::Rules& rules);

    bool solid() const { return mood == Mood::roaming || (mood == Mood::reeling && health > 0); }
    void become(Mood next);
    /// Takes the tick that `state` has just taken.
    hangtime::Events step(const hangtime::Rules& rules, const hangtime::Stage& stage,
                          const hangtime::StageState& state);
};

/// How each kind moves, in the order of `EnemyKind`.
std::vector<hangtime::Rules> make_enemy_rules(int tick_rate);
/// Of its body, and of the scraps that it leaves.
hangtime::Color enemy_color(EnemyKind kind);

}  // namespace demo
