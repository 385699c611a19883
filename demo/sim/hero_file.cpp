#include <algorithm>

#include <hangtime/io/dragonbones.hpp>

#include "sim/hero_animator.hpp"
#include "sim/hero_graph.hpp"

namespace demo {
namespace {

hangtime::Result<> check_hero_bones(const hangtime::Skeleton& skeleton) {
    for (const std::string name :
         {"hips", "chest", "eyes", "scarf_1", "shin_near", "shin_far", "paw_near", "paw_far"}) {
        if (!skeleton.find_bone(name)) return hangtime::Problem{"it needs a bone named " + name};
    }
    return {};
}

hangtime::Result<> check_hero_strikes(const hangtime::Rig& rig, const hangtime::AnimLayer& sword) {
    for (const hangtime::AnimNode& node : sword.nodes) {
        if (node.clips.empty()) continue;
        const hangtime::ClipTiming& clip = rig.find_clip(node.name)->timing;
        const auto find = [&](std::string_view name) {
            return std::ranges::find(clip.events, name, &hangtime::ClipEvent::name);
        };
        if (find("slash") >= find("slash_end") || find("slash_end") == clip.events.end() ||
            clip.repeats != 1) {
            return hangtime::Problem{
                "the clip " + clip.name +
                " must play once, with an event named slash and then one named slash_end"};
        }
    }
    return {};
}

}  // namespace

hangtime::Result<HeroAnimator> HeroAnimator::load(const std::filesystem::path& file,
                                                  hangtime::Warnings& warnings) {
    const auto refusal = [&](hangtime::Problem problem) {
        problem.message = "cannot load the hero: " + problem.message;
        problem.file = file.string();
        return problem;
    };
    auto loaded = hangtime::load_dragonbones(file, {.pixels_per_tile = 100});
    if (!loaded) return refusal(loaded.error());
    hangtime::Rig& rig = loaded->rigs.front();
    const hangtime::Skeleton& skeleton = rig.skeleton;
    if (const auto checked = check_hero_bones(skeleton); !checked) return refusal(checked.error());
    const auto bone = [&](const char* name) { return skeleton.find_bone(name).value_or(0); };

    // The scarf hangs from the chest, but it streams with the run and not with the strike.
    hangtime::BoneMask upper_body = mask_below(skeleton, bone("chest"));
    const hangtime::BoneMask scarf = mask_below(skeleton, bone("scarf_1"));
    for (std::size_t index = 0; index < scarf.size(); ++index)
        upper_body[index] *= 1 - scarf[index];
    const auto machine = hangtime::AnimMachine::from(hero_graph(upper_body), rig.timings());
    if (!machine) return refusal(machine.error());
    if (const auto checked = check_hero_strikes(rig, machine->graph().layers[sword_layer]);
        !checked)
        return refusal(checked.error());

    hangtime::Stance stance{.hips = bone("hips")};
    stance.legs.push({bone("shin_near"), bone("paw_near")});
    stance.legs.push({bone("shin_far"), bone("paw_far")});
    warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    return HeroAnimator{std::move(rig), *machine, stance};
}

}  // namespace demo
