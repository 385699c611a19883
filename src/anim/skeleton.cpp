#include <hangtime/anim/skeleton.hpp>

namespace hangtime {

std::optional<BoneIndex> Skeleton::find_bone(std::string_view bone_name) const {
    for (BoneIndex i = 0; i < bones.size(); ++i) {
        if (bones[i].name == bone_name) return i;
    }
    return std::nullopt;
}

BoneMask mask_below(const Skeleton& skeleton, BoneIndex bone) {
    BoneMask mask(skeleton.bones.size());
    for (BoneIndex i = bone; i < mask.size(); ++i) {
        const std::optional<BoneIndex> parent = skeleton.bones[i].parent;
        mask[i] = i == bone || (parent && mask[*parent] > 0) ? 1 : 0;
    }
    return mask;
}

}  // namespace hangtime
