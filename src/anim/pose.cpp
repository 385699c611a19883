#include <hangtime/anim/skeleton.hpp>

namespace hangtime {
namespace {

/// What is left of a parent for a bone that leaves out its rotation or its scale. Its position and
/// its mirroring still count.
Affine inherited_part(const Bone& bone, const Affine& parent) {
    const double flip = parent.mirrored() ? -1 : 1;
    const bool has_direction =
        parent.x != Vec2{} && (bone.inherits_rotation || bone.inherits_scale);
    const Vec2 along = has_direction ? normalized(parent.x) : Vec2{1, 0};
    if (!bone.inherits_scale) return {along, Vec2{-along.y, along.x} * flip};
    // The bone is turned back first, so that it is still stretched along its parent's axes.
    const Vec2 back{along.x, -along.y * flip};
    return parent * Affine{back, {-back.y, back.x}};
}

}  // namespace

Pose::Pose(const Skeleton& skeleton) : placed(skeleton.bones.size()) {
    for (const Bone& bone : skeleton.bones) local.push_back(bone.setup);
    for (const Slot& slot : skeleton.slots) shown.push_back(slot.shown);
    place_bones(skeleton, *this);
}

void blend(const Skeleton& skeleton, Pose& pose, const Pose& toward, double share,
           std::span<const double> mask) {
    const auto share_of = [&](BoneIndex bone) {
        return mask.empty() ? share : (bone < mask.size() ? share * mask[bone] : 0);
    };
    for (BoneIndex i = 0; i < pose.local.size(); ++i) {
        const double part = share_of(i);
        if (part > 0)
            pose.local[i] =
                part >= 1 ? toward.local[i] : lerp(pose.local[i], toward.local[i], part);
    }
    for (std::size_t i = 0; i < pose.shown.size(); ++i) {
        if (share_of(skeleton.slots[i].bone) >= 0.5) pose.shown[i] = toward.shown[i];
    }
}

void place_bones(const Skeleton& skeleton, Pose& pose, BoneIndex first) {
    for (BoneIndex i = first; i < skeleton.bones.size(); ++i) {
        const Bone& bone = skeleton.bones[i];
        const Affine own = Affine::from(pose.local[i]);
        if (!bone.parent) {
            pose.placed[i] = own;
        } else if (bone.inherits_rotation && bone.inherits_scale) {
            pose.placed[i] = pose.placed[*bone.parent] * own;
        } else {
            pose.placed[i] = inherited_part(bone, pose.placed[*bone.parent]) * own;
            pose.placed[i].origin = pose.placed[*bone.parent].apply(own.origin);
        }
    }
}

}  // namespace hangtime
