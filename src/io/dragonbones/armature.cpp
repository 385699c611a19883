#include <algorithm>
#include <optional>
#include <utility>

#include "io/dragonbones/reading.hpp"

namespace hangtime::dragonbones {
namespace {

BoneIndex bone_named(Reading& reading, const Armature& armature, Node name) {
    const auto found = armature.bones.find(name.name());
    if (found != armature.bones.end()) return found->second;
    reading.fail("its " + std::string{name.key()} + " " + in_quotes(name.name()) +
                 " is not one of the armature's bones");
    return 0;
}

Bone read_bone(Reading& reading, const Armature& armature, Node node) {
    Bone bone{.name = std::string{node["name"].name()}};
    reading.enter(armature.place("bone", bone.name));
    if (!node["parent"].name().empty()) bone.parent = bone_named(reading, armature, node["parent"]);
    bone.setup = reading.transform(node["transform"]);
    bone.length = reading.point(node["length"].number(), 0).x;
    bone.inherits_rotation = flag_of(node["inheritRotation"], true);
    bone.inherits_scale = flag_of(node["inheritScale"], true);
    for (const std::string_view key : {"inheritTranslation", "inheritReflection"}) {
        if (!flag_of(node[key], true)) reading.leave_out(in_quotes(key) + " set to false");
    }
    if (const std::string type = node["type"].to_text();
        node["type"] && type != "bone" && type != "0")
        reading.leave_out("bones of type " + in_quotes(type.substr(0, 60)));
    reading.expect_only(node, {"parent", "transform", "length", "type", "inheritRotation",
                               "inheritScale", "inheritTranslation", "inheritReflection"});
    return bone;
}

/// Keeps the file's order, except that a parent is brought before its child.
void add_parents_first(Reading& reading, const std::vector<Bone>& bones, Armature& armature) {
    constexpr BoneIndex unplaced = max_list;
    std::vector<BoneIndex>& places = armature.bones_in_file_order;
    places.assign(bones.size(), unplaced);
    for (BoneIndex first = 0; first < bones.size(); ++first) {
        std::vector<BoneIndex> line;
        for (std::optional at = first; at && places[*at] == unplaced; at = bones[*at].parent) {
            line.push_back(*at);
            if (line.size() <= bones.size()) continue;
            reading.enter(armature.place("bone", bones[*at].name));
            reading.fail("its parents lead back to itself");
            return;
        }
        for (; !line.empty(); line.pop_back()) {
            Bone bone = bones[line.back()];
            if (bone.parent) bone.parent = places[*bone.parent];
            armature.bones[bone.name] = places[line.back()] = armature.skeleton.bones.size();
            armature.skeleton.bones.push_back(std::move(bone));
        }
    }
}

Places places_of(Reading& reading, Node list) {
    Places places;
    for (const Node item : reading.limited(list)) {
        const std::string_view name = item.need("name").name();
        if (!places.emplace(name, places.size()).second)
            reading.fail("more than one " + std::string{list.key()} + " is named " +
                         in_quotes(name));
    }
    return places;
}

Slot read_slot(Reading& reading, const Armature& armature, Node node) {
    Slot slot{.name = std::string{node["name"].name()}};
    reading.enter(armature.place("slot", slot.name));
    slot.bone = bone_named(reading, armature, node.need("parent"));
    slot.shown = node["displayIndex"].whole();
    slot.tint = tint_of(node["color"]);
    for (const std::string_view key : {"rO", "gO", "bO", "aO"}) {
        if (node["color"][key].number() != 0) reading.leave_out("colour offsets");
    }
    if (const std::string mode = node["blendMode"].to_text();
        !mode.empty() && mode != "normal" && mode != "0")
        reading.leave_out("the blend mode " + in_quotes(mode.substr(0, 60)));
    reading.expect_only(node, {"parent", "displayIndex", "color", "blendMode", "z"});
    return slot;
}

void add_constraint(Reading& reading, Node node, Armature& armature) {
    reading.enter(armature.place("IK constraint", node["name"].name()));
    const BoneIndex bone = bone_named(reading, armature, node.need("bone"));
    const BoneIndex target = bone_named(reading, armature, node.need("target"));
    if (bone == target) reading.fail("its bone is its own target");
    if (reading.failed()) return;
    armature.skeleton.constraints.push_back(
        {.bone = bone,
         .target = target,
         .with_parent = node["chain"].whole() > 0 && armature.skeleton.bones[bone].parent,
         .bends_clockwise = flag_of(node["bendPositive"], true),
         .weight = std::clamp(node["weight"].number(1), 0.0, 1.0)});
    reading.expect_only(node, {"bone", "target", "chain", "bendPositive", "weight"});
}

/// The official runtime solves a constraint when it comes to the chain's top bone, and comes to a
/// bone after its parent and after the targets of its constraints.
void put_constraints_in_solving_order(Skeleton& skeleton) {
    const std::vector<IkConstraint> listed = std::exchange(skeleton.constraints, {});
    std::vector<bool> visited(skeleton.bones.size());
    const auto visit = [&](const auto& self, BoneIndex bone) -> void {
        if (visited[bone]) return;
        visited[bone] = true;
        if (const std::optional<BoneIndex> parent = skeleton.bones[bone].parent)
            self(self, *parent);
        for (const IkConstraint& constraint : listed) {
            const BoneIndex top =
                constraint.with_parent
                    ? skeleton.bones[constraint.bone].parent.value_or(constraint.bone)
                    : constraint.bone;
            if (top != bone) continue;
            self(self, constraint.target);
            skeleton.constraints.push_back(constraint);
        }
    };
    for (BoneIndex bone = 0; bone < visited.size(); ++bone) visit(visit, bone);
}

}  // namespace

Armature read_armature(Reading& reading, Node node) {
    Armature armature{.skeleton = {.name = std::string{node["name"].name()}}};
    reading.enter("armature " + in_quotes(armature.skeleton.name));
    reading.expect_only(node, {"type", "frameRate", "aabb", "canvas", "defaultActions", "bone",
                               "slot", "ik", "skin", "animation"});
    armature.bones = places_of(reading, node["bone"]);
    armature.slots = places_of(reading, node["slot"]);
    const Node constraints = reading.limited(node["ik"]);

    std::vector<Bone> bones;
    for (const Node bone : node["bone"]) bones.push_back(read_bone(reading, armature, bone));
    if (!reading.failed()) add_parents_first(reading, bones, armature);
    for (const Node slot : node["slot"])
        armature.skeleton.slots.push_back(read_slot(reading, armature, slot));
    for (const Node constraint : constraints) add_constraint(reading, constraint, armature);
    if (!reading.failed()) put_constraints_in_solving_order(armature.skeleton);
    return armature;
}

}  // namespace hangtime::dragonbones
