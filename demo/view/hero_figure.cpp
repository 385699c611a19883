#include "view/hero_figure.hpp"

#include <algorithm>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/world/queries.hpp>

#include "platform/frame_cost.hpp"
#include "sim/hero_graph.hpp"
#include "view/palette.hpp"

namespace demo {

HeroFigure::HeroFigure(const HeroAnimator& animator)
    : animator_{animator},
      skeleton_{animator.rig().skeleton},
      poser_{animator.rig()},
      pose_{skeleton_},
      other_{skeleton_},
      puppet_{skeleton_} {}

void HeroFigure::draw(const Canvas& world, const Game& game, const Pose& body, double alpha) {
    const Timed timed{Work::animation};
    const HeroAnim& anim = game.state().anim;
    poser_.pose(animator_.machine(), anim.before, pose_);
    poser_.pose(animator_.machine(), anim.now, other_);
    blend(skeleton_, pose_, other_, alpha);
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);

    const Vec2 sink{0, anim.sink};
    const Vec2 scale = body.squash * game.tuning().body.height;
    plant(game, hangtime::placement(game.hero().body.position - sink, body.facing, scale));
    puppet_.draw(world, pose_, hangtime::placement(body.feet - sink, body.facing, scale),
                 {.flash = body.flash, .dyed = body.spent ? "scarf" : "", .dye = palette::paper});
}

void HeroFigure::plant(const Game& game, const hangtime::Affine& place) {
    const HeroAnim& anim = game.state().anim;
    if (anim.planted == 0) return;
    constexpr double leg_room = 0.35;
    const hangtime::LevelView level = game.stage().world_at(game.state().stage.tick);
    hangtime::Footholds ground;
    for (const hangtime::Leg& leg : animator_.stance().legs) {
        const double x = bone_tip(skeleton_, pose_, leg.shin).x;
        const auto hit = ray_cast(level, place.apply({x, leg_room}), place.y * (-2 * leg_room));
        hangtime::Foothold hold;
        if (hit) {
            hold = {leg_room * (1 - 2 * hit->fraction), hit->contact.normal};
            if (place.mirrored()) hold.normal.x = -hold.normal.x;
        }
        ground.push(hold);
    }
    plant_feet(skeleton_, pose_, animator_.stance(), ground, anim.planted);
}

void HeroFigure::draw_clip(const Canvas& canvas, const hangtime::BoneClip& clip, double phase) {
    const hangtime::AnimLayer& sword = animator_.machine().graph().layers[sword_layer];
    clip.sample(phase, pose_);
    if (std::ranges::count(sword.nodes, clip.timing.name, &hangtime::AnimNode::name) > 0) {
        other_ = pose_;
        animator_.rig().find_clip("run")->sample(phase, pose_);
        blend(skeleton_, pose_, other_, 1, sword.mask);
    }
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);
    puppet_.draw(canvas, pose_, {});
}

const hangtime::Pose& HeroFigure::last_pose(const HeroAnim& anim) {
    poser_.pose(animator_.machine(), anim.now, pose_);
    if (const auto eyes = skeleton_.find_bone("eyes")) pose_.local[*eyes].scale.y = 0.15;
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);
    return pose_;
}

}  // namespace demo
