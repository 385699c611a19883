#pragma once

#include <hangtime/anim/machine.hpp>

#include "sim/game.hpp"
#include "view/figures.hpp"
#include "view/puppet.hpp"

namespace demo {

/// Poses the hero's skeleton and draws it. The animator must outlive it.
class HeroFigure {
public:
    explicit HeroFigure(const HeroAnimator& animator);

    /// The hero `alpha` of the way through the last tick, with its feet on the ground.
    void draw(const Canvas& world, const Game& game, const Pose& body, double alpha);
    /// One clip alone, or a strike over the run, standing at the origin.
    void draw_clip(const Canvas& canvas, const hangtime::BoneClip& clip, double phase);
    /// The last tick's pose with the eyes shut, to make a ragdoll of. The next call replaces it.
    const hangtime::Pose& last_pose(const HeroAnim& anim);

    Puppet& puppet() { return puppet_; }

private:
    void plant(const Game& game, const hangtime::Affine& place);

    const HeroAnimator& animator_;
    const hangtime::Skeleton& skeleton_;
    hangtime::Poser poser_;
    hangtime::Pose pose_;
    hangtime::Pose other_;
    Puppet puppet_;
};

}  // namespace demo
