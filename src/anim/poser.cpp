#include <hangtime/anim/machine.hpp>

namespace hangtime {

void Poser::pose(const AnimMachine& machine, const AnimState& state, Pose& pose) {
    const Skeleton& skeleton = rig_->skeleton;
    for (BoneIndex i = 0; i < skeleton.bones.size(); ++i) pose.local[i] = skeleton.bones[i].setup;
    for (std::size_t i = 0; i < skeleton.slots.size(); ++i) pose.shown[i] = skeleton.slots[i].shown;
    for (std::size_t layer = 0; layer < state.layers.size(); ++layer) {
        double total = 0;
        for (const auto& [clip, phase, weight, fading_out] : machine.shares(state, layer)) {
            rig_->clips[clip].sample(phase, total == 0 ? layer_ : clip_);
            if (total > 0) blend(skeleton, layer_, clip_, weight / (total + weight));
            total += weight;
        }
        if (total > 0) blend(skeleton, pose, layer_, total, machine.graph().layers[layer].mask);
    }
    place_bones(skeleton, pose);
}

Vec2 root_motion(const Rig& rig, const AnimStep& step) {
    Vec2 motion;
    for (const auto& [clip, from, to, weight] : step.travel)
        motion += rig.clips[clip].root_motion(from, to) * weight;
    return motion;
}

}  // namespace hangtime
