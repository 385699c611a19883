#pragma once

// The characters other than the hero: enemies, and the training dummy.

#include <optional>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/state_table.hpp>
#include <hangtime/stage/stage.hpp>

#include "sim/place.hpp"

namespace demo {

/// A character like the hero, whose input comes from a few rules. It is trivially copyable.
struct Enemy {
    enum class Phase : std::uint8_t {
        active,     ///< The only phase in which it hurts.
        stunned,    ///< From a strike.
        flattened,  ///< By a stomp.
        gone,
    };
    /// How long a hopper stays on the ground between hops.
    static constexpr double rest_seconds = 0.9;

    hangtime::Character character;
    EnemyKind kind = EnemyKind::walker;
    Phase phase = Phase::active;
    int health = 1;                    ///< Strikes that it can still take.
    int heading = -1;                  ///< -1, 1, or 0 for a hop on the spot.
    hangtime::Ticks phase_ticks = 0;   ///< Since its phase changed.
    hangtime::Ticks ground_ticks = 0;  ///< Since it landed.
    hangtime::Ticks struck_on = -1;    ///< The tick of the last strike that hit it.

    static Enemy at(const EnemySpot& spot, const hangtime::Stage& stage,
                    const hangtime::Rules& rules);

    bool solid() const { return phase == Phase::active || (phase == Phase::stunned && health > 0); }
    void become(Phase next);
    /// Steps one tick. Call it after the stage's step, which gave `state`.
    hangtime::Events step(const hangtime::Rules& rules, const hangtime::Stage& stage,
                          const hangtime::StageState& state);
};

void describe(hangtime::StateTable& table, Enemy& enemy);

/// How each kind moves, in the order of `EnemyKind`.
std::vector<hangtime::Rules> make_enemy_rules(int tick_rate);
/// The colour of its body and its particles.
hangtime::Color enemy_color(EnemyKind kind);

/// Something to hit: a character that is never given any input.
struct Dummy {
    hangtime::Character character;
    hangtime::Vec2 home;
    hangtime::Ticks idle_ticks = 0;

    static hangtime::Rules make_rules(int tick_rate);
    /// One on free ground a few tiles from the spawn, if there is any.
    static std::optional<Dummy> place(const hangtime::Stage& stage, const hangtime::Rules& rules);

    /// It goes home, with a `respawn` event, once it is lost or has been left alone elsewhere.
    hangtime::Events step(const hangtime::Rules& rules, const hangtime::World& world);
    /// `direction` is -1 or 1.
    void knock_back(const hangtime::Rules& rules, int direction, bool heavy);
};

void describe(hangtime::StateTable& table, Dummy& dummy);

}  // namespace demo
