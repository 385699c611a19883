#pragma once

#include <cstddef>
#include <cstdint>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/state_table.hpp>
#include <hangtime/character/prop_params.hpp>
#include <hangtime/time/ticks.hpp>
#include <hangtime/world/world.hpp>

/// Solid balls that slide, roll and spin. Stop, follow and draw shots come from friction alone.
namespace hangtime {

/// For a game that keeps the parameters in its state. Each is as legal as its parameter is.
HANGTIME_API void describe(StateTable& table, BallParams& ball);

struct Ball {
    Vec2 center{};
    Vec2 velocity{};
    /// Spin times radius, in tiles/s, clockwise: on a floor it rolls when this is its speed in x.
    double roll = 0;
    double angle = 0;  ///< Radians, counter-clockwise, for drawing.
    bool supported = false;
    bool lost = false;  ///< It fell into a pit or was crushed, and is not simulated.

    /// Balls that hold each other in place would jitter for ever, so they are put to rest.
    struct Jam {
        Vec2 anchor{};
        Ticks ticks = 0;  ///< How long it has been near `anchor`.
        int contacts = 0;
    } jam{};

    /// False for a ball that only spins: friction is about to move it.
    bool at_rest() const { return supported && velocity == Vec2{} && roll == 0; }
};

HANGTIME_API void describe(StateTable& table, Ball& ball);

/// It is trivially copyable, and `Hasher` takes it.
using Balls = FixedList<Ball, 16>;

struct BallEvent {
    enum class Type : std::uint8_t { wall, ball, lost };

    Type type{};
    std::uint8_t ball = 0;
    std::uint8_t other = 0;  ///< The second ball, if there is one.
    Vec2 point{};
    double speed = 0;  ///< Of the impact, in tiles/s.
};

/// The events of one tick, in order. There is always room for each ball's `lost`; `dropped()`
/// counts the impacts beyond `max_impacts`.
struct BallEvents : FixedList<BallEvent, 32 + Balls::capacity> {
    static constexpr std::size_t max_impacts = capacity - Balls::capacity;

    BallEvents() {}  // NOLINT(modernize-use-equals-default): as in FixedList

    /// The tick had too many impacts, so some balls stopped at an impact until the next tick.
    bool cut_short = false;
};

/// Takes one tick, swept against the world and each other. It is the same on every platform, and
/// never allocates. `params` must be valid.
HANGTIME_API BallEvents step(Balls& balls, const BallParams& params, int tick_rate,
                             const World& world);

struct BallShot {
    Vec2 direction{1, 0};
    double height = 0;  ///< Where it is struck: -1 is low, 0 the centre and 1 high.
    double power = 1;   ///< Fraction of `strike_speed`.
};

HANGTIME_API void strike(Ball& ball, const BallShot& shot, const BallParams& params);

}  // namespace hangtime
