#pragma once

#include <filesystem>

#include <hangtime/anim/clip.hpp>
#include <hangtime/anim/ik.hpp>
#include <hangtime/anim/machine.hpp>
#include <hangtime/character/step.hpp>

namespace demo {

/// Indices of the state machine's layers.
inline constexpr std::size_t body_layer = 0;
inline constexpr std::size_t sword_layer = 1;

/// How the whole figure is turned.
struct HeroTurn {
    double up = 1;    ///< From 1 for upright to -1 for upside down.
    double tilt = 0;  ///< Degrees, counter-clockwise: along a rope, or into a swim.
};

/// All that changes about the hero's animation. The stage never reads it.
struct HeroAnim {
    hangtime::AnimState now{};
    hangtime::AnimState before{};  ///< A tick ago, for the frames between ticks.
    hangtime::Ticks clock = 0;     ///< The character's own, which stops while it is frozen.
    bool slashing = false;         ///< Between a clip's `slash` and its `slash_end`.
    double planted = 1;            ///< From 0 in the air to 1 on the ground.
    double sink = 0;  ///< Tiles. On a slope the box rests on a corner, above the ground.
    HeroTurn turn{};
    HeroTurn before_turn{};
};

/// The clip events of one tick.
struct ClipEvents {
    bool footstep = false;
    bool slash = false;
};

/// The hero's skeleton and state machine, which never change.
class HeroAnimator {
public:
    /// Reads DragonBones JSON, and checks that it has the bones, clips and events that are used.
    static hangtime::Result<HeroAnimator> load(const std::filesystem::path& file,
                                               hangtime::Warnings& warnings);

    HeroAnim start(const hangtime::Character& hero) const;
    /// Follows the character's tick, whose events these are.
    ClipEvents step(HeroAnim& anim, const hangtime::Character& character,
                    const hangtime::Rules& rules, const hangtime::World& world,
                    const hangtime::Events& events) const;

    const hangtime::Rig& rig() const { return rig_; }
    const hangtime::AnimMachine& machine() const { return machine_; }
    const hangtime::Stance& stance() const { return stance_; }

private:
    HeroAnimator(hangtime::Rig rig, hangtime::AnimMachine machine, const hangtime::Stance& stance)
        : rig_{std::move(rig)}, machine_{std::move(machine)}, stance_{stance} {}

    void set_gait(hangtime::AnimState& state, const hangtime::Character& hero, double height) const;
    void set_swing(hangtime::AnimState& state, const hangtime::Character& hero,
                   const hangtime::Rules& rules, bool begins) const;

    hangtime::Rig rig_;
    hangtime::AnimMachine machine_;
    hangtime::Stance stance_;
};

}  // namespace demo
