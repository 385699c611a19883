#pragma once

#include <memory>
#include <span>

#include <hangtime/base/result.hpp>
#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/box2d/presence.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime::box2d {

/// A level copied into a Box2D world of its own, at one unit to the tile, where it can be given
/// crates and joints. Tiles and shapes become fixtures, and platforms kinematic bodies. Its contact
/// listener makes bodies obey one-way platforms and conveyors.
class HANGTIME_API PhysicsLevel {
public:
    /// Tiles/s², for Box2D's bodies. Change it through `physics()`.
    static constexpr double gravity = 30;

    /// It fails for a tick rate out of range, and if Box2D 3 has no room for another world.
    static Result<PhysicsLevel> from(std::shared_ptr<const Level> level, int tick_rate);

    PhysicsLevel(PhysicsLevel&& other) noexcept;
    PhysicsLevel& operator=(PhysicsLevel&& other) noexcept;
    ~PhysicsLevel();

    /// Takes one tick in place of `Stage::step`: platforms, Box2D, then the players. The stage must
    /// have this level and tick rate. Unless `can_rewind()`, the state must be the last one given.
    Events step(const Stage& stage, StageState& state, std::span<const Input> inputs);
    Events step(const Stage& stage, StageState& state, const Input& input) {
        return step(stage, state, {&input, 1});
    }

    /// Takes one tick of the platforms and Box2D alone, up to `StageState::tick`. It is for
    /// ragdolls and debris in a level that is played with `Stage::step`, which can still be
    /// rewound.
    void step_scenery(Ticks tick);

    /// False once there is a dynamic body, because Box2D's state cannot be restored.
    bool can_rewind() const;

    /// Box2D's geometry and sensors, with the level's sensors.
    const World& world() const;
    WorldHandle physics() const;
    /// For marking fixtures.
    PhysicsWorld& adapter();
    Presence& presence(std::size_t player);

private:
    class Impl;
    explicit PhysicsLevel(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

}  // namespace hangtime::box2d
