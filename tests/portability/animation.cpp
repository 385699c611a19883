#include <hangtime/anim/machine.hpp>
#include <hangtime/base/math.hpp>

#include "../support/biped.hpp"
#include "sections.hpp"

namespace hangtime::portability {
namespace {

/// Every channel of every bone, keyed at random along curves. The root's travel is root motion.
BoneClip random_clip(const Skeleton& skeleton, const char* name, double seconds, Random& random) {
    std::vector<BoneTrack> tracks;
    for (BoneIndex bone = 0; bone < skeleton.bones.size(); ++bone) {
        for (const Channel channel : {Channel::x, Channel::y, Channel::rotation, Channel::scale_x,
                                      Channel::scale_y, Channel::skew}) {
            BoneTrack track{bone, channel};
            const bool scales = channel == Channel::scale_x || channel == Channel::scale_y;
            for (const double time : {0.0, seconds / 3, seconds}) {
                track.keys.push_back(
                    {.time = time,
                     .value = scales ? random.real(0.8, 1.2) : random.real(-0.3, 0.3),
                     .curve = {{0.3, random.real()}, {0.6, random.real()}}});
            }
            tracks.push_back(track);
        }
    }
    return BoneClip::from(skeleton, {name, seconds}, tracks, {}, 0).value();
}

}  // namespace

void animated_skeleton(Log& log) {
    Random random{11};
    const test::Biped biped;
    const Rig rig{biped.skeleton,
                  {random_clip(biped.skeleton, "walk", 0.9, random),
                   random_clip(biped.skeleton, "run", 0.55, random),
                   random_clip(biped.skeleton, "idle", 2, random)}};
    const AnimLayer layer{
        .name = "body",
        .nodes = {{"idle", {{"idle"}}}, {"move", {{"walk", {1, 0}}, {"run", {8, 0}}}, "speed"}},
        .transitions = {{"idle", "move", {{"speed", AnimCondition::Is::above, 2}}},
                        {"move", "idle", {{"speed", AnimCondition::Is::below, 2}}}}};
    const AnimMachine machine = AnimMachine::from({{"speed"}, {layer}}, rig.timings()).value();
    AnimState state = machine.start();
    Poser poser{rig};
    Pose pose{rig.skeleton};
    for (int frame = 0; frame < 2000; ++frame, log.end_step()) {
        if (random.chance(0.05)) state.parameters[0] = random.real(0, 8);
        const Vec2 travel = root_motion(rig, machine.advance(state, random.real(0.004, 0.05)));
        poser.pose(machine, state, pose);
        Footholds ground;
        while (ground.size() < 2)
            ground.push({random.real(-0.2, 0.2), normalized({random.real(-0.5, 0.5), 1})});
        plant_feet(rig.skeleton, pose, biped.stance, ground);
        log.add(travel, pose.placed);
        log.count("root motion", travel != Vec2{});
        log.count("a fade into a blend", machine.shares(state).size() > 2);
    }
}

}  // namespace hangtime::portability
