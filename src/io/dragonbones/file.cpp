// A DragonBones file: its header, and each armature's bones, slots and IK constraints.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "io/dragonbones/context.hpp"
#include "io/reading.hpp"

namespace hangtime::dragonbones {
namespace {

std::string feature_name(std::string_view key) {
    std::string name = quote(key);
    if (key == "ffd") return name + " (keyed mesh deformation)";
    if (key == "zOrder") return name + " (keyed drawing order)";
    if (key == "ik") return name + " (keyed IK settings)";
    return name;
}

}  // namespace

void Context::enter(std::string place) {
    place_ = std::move(place);
    document_.enter(place_);
}

void Context::warn(const std::string& cause) {
    if (warnings.size() > max_warnings || !warned_.insert(cause).second) return;
    std::string message = place_.empty() ? cause : place_ + ": " + cause;
    if (warnings.size() == max_warnings) message = "further warnings are not shown";
    warnings.push_back({message, to_utf8(document_.path())});
}

void Context::warn_unknown_keys(Node object, std::initializer_list<std::string_view> known) {
    for (const Node& member : object.members()) {
        const bool empty = !member || (member.is_list() && member.size() == 0) ||
                           (member.is_object() && member.members().empty());
        const bool is_note = member.key() == "name" || member.key() == "userData";
        if (!empty && !is_note &&
            std::find(known.begin(), known.end(), member.key()) == known.end())
            warn_unsupported(feature_name(member.key()));
    }
}

bool Context::count_parts(std::size_t parts) {
    parts_ += parts;
    if (parts_ > max_parts) {
        fail("the file has more keys, vertices and other parts than the limit of " +
             std::to_string(max_parts));
    }
    return !failed();
}

Node Context::limited(Node list) {
    if (list.size() > max_list)
        fail(quote(list.key()) + " lists more than the limit of " + std::to_string(max_list));
    count_parts(list.size());
    return list;
}

Vec2 Context::point(double x, double y) const {
    return Vec2{x, 0 - y} / options_.pixels_per_tile;
}

Transform Context::transform(Node node) const {
    const Angles angles = angles_of(node);
    return {point(node["x"].number(), node["y"].number()),
            to_angle(angles.rotation),
            {node["scX"].number(1), node["scY"].number(1)},
            to_angle(angles.skew)};
}

std::string Armature::place(std::string_view kind, std::string_view name) const {
    return "armature " + quote(skeleton.name) + ", " + std::string{kind} + " " + quote(name);
}

Angles angles_of(Node transform) {
    if (transform["rotate"] || transform["skew"])
        return {transform["rotate"].number(), transform["skew"].number()};
    const double rotation = transform["skY"].number();
    return {rotation, transform["skX"].number() - rotation};
}

double to_angle(double degrees) {
    return (0 - degrees) / 180 * math::pi;
}

bool flag_of(Node node, bool fallback) {
    const std::string text = node.to_text();
    if (text == "true" || text == "1") return true;
    if (text == "false" || text == "0") return false;
    return node.flag(fallback);
}

Color tint_of(Node color) {
    const auto part = [&](std::string_view key) {
        return std::clamp(color[key].number(100) / 100, 0.0, 1.0);
    };
    return {part("rM"), part("gM"), part("bM"), part("aM")};
}

namespace {

BoneIndex bone_named(Context& context, const Armature& armature, Node name) {
    const auto found = armature.bones.find(name.name());
    if (found != armature.bones.end()) return found->second;
    context.fail("its " + std::string{name.key()} + " " + quote(name.name()) +
                 " is not one of the armature's bones");
    return 0;
}

Bone read_bone(Context& context, const Armature& armature, Node node) {
    Bone bone{.name = std::string{node["name"].name()}};
    context.enter(armature.place("bone", bone.name));
    if (!node["parent"].name().empty()) bone.parent = bone_named(context, armature, node["parent"]);
    bone.setup = context.transform(node["transform"]);
    bone.length = context.point(node["length"].number(), 0).x;
    bone.inherits_rotation = flag_of(node["inheritRotation"], true);
    bone.inherits_scale = flag_of(node["inheritScale"], true);
    for (const std::string_view key : {"inheritTranslation", "inheritReflection"}) {
        if (!flag_of(node[key], true)) context.warn_unsupported(quote(key) + " set to false");
    }
    if (const std::string type = node["type"].to_text();
        node["type"] && type != "bone" && type != "0")
        context.warn_unsupported("bones of type " + quote(type));
    context.warn_unknown_keys(node, {"parent", "transform", "length", "type", "inheritRotation",
                                     "inheritScale", "inheritTranslation", "inheritReflection"});
    return bone;
}

/// Keeps the file's order, except that a parent is brought before its child.
void add_parents_first(Context& context, const std::vector<Bone>& bones, Armature& armature) {
    constexpr BoneIndex unassigned = max_list;
    std::vector<BoneIndex>& indices = armature.bones_in_file_order;
    indices.assign(bones.size(), unassigned);
    for (BoneIndex first = 0; first < bones.size(); ++first) {
        std::vector<BoneIndex> chain;
        for (std::optional at = first; at && indices[*at] == unassigned; at = bones[*at].parent) {
            chain.push_back(*at);
            if (chain.size() <= bones.size()) continue;
            context.enter(armature.place("bone", bones[*at].name));
            context.fail("its parents lead back to itself");
            return;
        }
        for (; !chain.empty(); chain.pop_back()) {
            Bone bone = bones[chain.back()];
            if (bone.parent) bone.parent = indices[*bone.parent];
            armature.bones[bone.name] = indices[chain.back()] = armature.skeleton.bones.size();
            armature.skeleton.bones.push_back(std::move(bone));
        }
    }
}

IndexByName index_by_name(Context& context, Node list) {
    IndexByName indices;
    for (const Node item : context.limited(list)) {
        const std::string_view name = item.required("name").name();
        if (!indices.emplace(name, indices.size()).second)
            context.fail("more than one " + std::string{list.key()} + " is named " + quote(name));
    }
    return indices;
}

Slot read_slot(Context& context, const Armature& armature, Node node) {
    Slot slot{.name = std::string{node["name"].name()}};
    context.enter(armature.place("slot", slot.name));
    slot.bone = bone_named(context, armature, node.required("parent"));
    slot.shown = node["displayIndex"].integer();
    slot.tint = tint_of(node["color"]);
    for (const std::string_view key : {"rO", "gO", "bO", "aO"}) {
        if (node["color"][key].number() != 0) context.warn_unsupported("colour offsets");
    }
    if (const std::string mode = node["blendMode"].to_text();
        !mode.empty() && mode != "normal" && mode != "0")
        context.warn_unsupported("the blend mode " + quote(mode));
    context.warn_unknown_keys(node, {"parent", "displayIndex", "color", "blendMode", "z"});
    return slot;
}

void add_constraint(Context& context, Node node, Armature& armature) {
    context.enter(armature.place("IK constraint", node["name"].name()));
    const BoneIndex bone = bone_named(context, armature, node.required("bone"));
    const BoneIndex target = bone_named(context, armature, node.required("target"));
    if (bone == target) context.fail("its bone is its own target");
    if (context.failed()) return;
    armature.skeleton.constraints.push_back(
        {.bone = bone,
         .target = target,
         .with_parent = node["chain"].integer() > 0 && armature.skeleton.bones[bone].parent,
         .bends_clockwise = flag_of(node["bendPositive"], true),
         .weight = std::clamp(node["weight"].number(1), 0.0, 1.0)});
    context.warn_unknown_keys(node, {"bone", "target", "chain", "bendPositive", "weight"});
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

/// Bones, slots and IK constraints.
Armature read_armature(Context& context, Node node) {
    Armature armature{.skeleton = {.name = std::string{node["name"].name()}}};
    context.enter("armature " + quote(armature.skeleton.name));
    context.warn_unknown_keys(node, {"type", "frameRate", "aabb", "canvas", "defaultActions",
                                     "bone", "slot", "ik", "skin", "animation"});
    armature.bones = index_by_name(context, node["bone"]);
    armature.slots = index_by_name(context, node["slot"]);
    const Node constraints = context.limited(node["ik"]);

    std::vector<Bone> bones;
    for (const Node bone : node["bone"]) bones.push_back(read_bone(context, armature, bone));
    if (!context.failed()) add_parents_first(context, bones, armature);
    for (const Node slot : node["slot"])
        armature.skeleton.slots.push_back(read_slot(context, armature, slot));
    for (const Node constraint : constraints) add_constraint(context, constraint, armature);
    if (!context.failed()) put_constraints_in_solving_order(armature.skeleton);
    return armature;
}

void check_header(Context& context, Node root) {
    if (!root["armature"].is_list() || root["armature"].size() == 0) {
        context.fail(
            root["SubTexture"]
                ? "this is a texture atlas; the skeleton is in the file that ends in _ske.json"
                : "this is not a DragonBones skeleton: it lists no 'armature'");
    }
    const std::string version = root["version"].to_text();
    if (version.starts_with("2.") || version.starts_with("3.") ||
        flag_of(root["isGlobal"], false)) {
        context.fail(
            "versions before 4 and 'isGlobal' transforms are not supported; export as 5.5");
    } else if (!version.empty() && version != "5" && !version.starts_with("5.0") &&
               !version.starts_with("5.5")) {
        context.warn("version " + quote(version) + " is read as if it were 5.5");
    }
    context.warn_unknown_keys(root, {"version", "compatibleVersion", "frameRate", "isGlobal",
                                     "armature", "textureAtlas"});
}

/// Exporters write 0 for a rate that is not set.
double frame_rate_of(Context& context, Node node, double fallback) {
    const double rate = node["frameRate"].number();
    if (rate >= 1 && rate <= 1000) return rate;
    if (rate != 0) context.fail("'frameRate' must be from 1 to 1000");
    return fallback;
}

std::vector<Rig> read_rigs(Context& context, Node root) {
    check_header(context, root);
    const double file_rate = frame_rate_of(context, root, default_frame_rate);
    std::vector<Rig> rigs;
    for (const Node node : context.limited(root["armature"])) {
        context.enter("armature number " + std::to_string(rigs.size() + 1));
        context.enter("armature " + quote(node.required("name").name()));
        const double rate = frame_rate_of(context, node, file_rate);
        Armature armature = read_armature(context, node);
        armature.frame_rate = rate;
        read_skin(context, node["skin"], armature);
        std::vector<BoneClip> clips = read_clips(context, node["animation"], armature);
        rigs.push_back({std::move(armature.skeleton), std::move(clips)});
    }
    context.enter({});
    for (const DragonBonesOptions::RootMotion& wanted : context.options().root_motion) {
        const auto has_it = [&](const Rig& rig) { return rig.find_clip(wanted.clip) != nullptr; };
        if (std::none_of(rigs.begin(), rigs.end(), has_it))
            context.fail("there is no animation " + quote(wanted.clip) +
                         " to take root motion from");
    }
    return rigs;
}

}  // namespace
}  // namespace hangtime::dragonbones

namespace hangtime {

constexpr std::size_t max_dragonbones_file_bytes = std::size_t{32} << 20;

Result<DragonBonesFile> parse_dragonbones(std::string_view text, const DragonBonesOptions& options,
                                          std::string_view file_name) try {
    const std::string file{file_name};
    if (!(options.pixels_per_tile >= 1 && options.pixels_per_tile <= 1e6))
        return Problem{"must be from 1 to 1000000", file, 0, "pixels_per_tile"};
    if (text.size() > max_dragonbones_file_bytes)
        return Problem{"the file is larger than the limit of 32 MiB", file};
    if (text.starts_with("DBDT"))
        return Problem{"binary DragonBones files (.dbbin) are not supported; export as JSON", file};
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return Problem{decoded.error().message, file, decoded.error().line};
    const std::size_t start = decoded->find_first_not_of(" \t\n");
    if (start == std::string::npos) return Problem{"the file is empty", file};
    if ((*decoded)[start] != '{')
        return Problem{"this is not a DragonBones skeleton: it must be JSON that starts with {",
                       file};

    const auto parsed = json::Document::parse(*decoded, to_path(file));
    if (!parsed) return parsed.error();
    json::Document& document = **parsed;
    dragonbones::Context context{document, options};
    std::vector<Rig> rigs = dragonbones::read_rigs(context, document.root());
    if (const std::optional<Problem>& problem = document.problem()) return *problem;
    return DragonBonesFile{std::move(rigs), std::move(context.warnings)};
} catch (const std::bad_alloc&) {
    return out_of_memory(file_name);
}

Result<DragonBonesFile> load_dragonbones(const std::filesystem::path& path,
                                         const DragonBonesOptions& options) try {
    const Result<std::string> bytes = read_file(path, max_dragonbones_file_bytes);
    if (!bytes) return bytes.error();
    return parse_dragonbones(*bytes, options, to_utf8(path));
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

}  // namespace hangtime
