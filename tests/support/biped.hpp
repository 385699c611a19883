#pragma once

#include <hangtime/anim/ik.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime::test {

/// A figure 1.1 tiles tall, with straight legs of two quarter-tile bones, 0.1 to each side.
struct Biped {
    static constexpr BoneIndex hips = 1, spine = 2, head = 3;
    static constexpr BoneIndex front_thigh = 4, front_shin = 5, front_foot = 6;
    static constexpr BoneIndex back_shin = 8, back_foot = 9;

    Biped() {
        const double quarter = math::pi / 2;
        skeleton.bones = {{"root"},
                          {"hips", 0, {{0, 0.5}}},
                          {"spine", hips, {{}, quarter}, 0.4},
                          {"head", spine, {{0.4, 0}}, 0.2}};
        for (const double side : {0.1, -0.1}) {
            const BoneIndex thigh = skeleton.bones.size();
            skeleton.bones.push_back({"thigh", hips, {{side, 0}, -quarter}, 0.25});
            skeleton.bones.push_back({"shin", thigh, {{0.25, 0}}, 0.25});
            skeleton.bones.push_back({"foot", thigh + 1, {{0.25, 0}, quarter}, 0.12});
            stance.legs.push({thigh + 1, thigh + 2});
        }
    }

    Skeleton skeleton;
    Stance stance{hips};
};

}  // namespace hangtime::test
