// What the slots can show: images, meshes and hit boxes.
#include <cmath>
#include <cstdint>
#include <utility>

#include <hangtime/base/math.hpp>

#include "io/dragonbones/context.hpp"

namespace hangtime::dragonbones {
namespace {

constexpr int ellipse_corners = 16;

class SkinReader {
public:
    SkinReader(Context& context, Armature& armature) : context_{context}, armature_{armature} {}

    void read(Node skin) {
        for (const Node entry : skin["slot"]) {
            const std::string_view name = entry.required("name").name();
            context_.enter(armature_.place("slot", name));
            const auto slot = armature_.slots.find(name);
            if (slot == armature_.slots.end()) {
                context_.warn("the skin fills a slot that is not there: " + quote(name));
                continue;
            }
            for (const Node display : context_.limited(entry["display"]))
                add(display, slot->second);
        }
        // Meshes are attached last, since one can share a mesh that comes later.
        for (const MeshUse& use : uses_) attach(use);
    }

private:
    /// Until it is attached, a mesh without weights is in its display's space and names no bone.
    struct Shape {
        Mesh mesh{};
        bool weighted = false;
    };
    struct MeshUse {
        std::size_t slot = 0;
        std::size_t attachment = 0;
        Affine place{};
        std::string_view share{};
        std::size_t shape = 0;  ///< If it shares none.
    };

    void add(Node display, std::size_t slot) {
        std::vector<Attachment>& attachments = armature_.skeleton.slots[slot].attachments;
        // What cannot be shown stays as an empty mesh, so that the later ones keep their indices.
        Attachment result{.name = std::string{display["name"].name()},
                          .kind = Attachment::Kind::mesh};
        if (!context_.count_parts(4)) return;
        const std::string_view type = display["type"] ? display["type"].name() : "image";
        const Transform place = context_.transform(display["transform"]);
        result.texture = display["path"].name().empty() ? result.name : display["path"].name();
        if (type == "mesh") {
            uses_.push_back({slot, attachments.size(), Affine::from(place), display["share"].name(),
                             shapes_.size()});
            if (uses_.back().share.empty()) {
                shape_indices_.emplace(result.name, shapes_.size());
                shapes_.push_back(shape(display));
            }
        } else if (type == "boundingBox") {
            result.kind = Attachment::Kind::hit_box;
            result.outline = outline(display);
            for (Vec2& corner : result.outline) corner = Affine::from(place).apply(corner);
        } else if (type != "image") {
            context_.warn_unsupported(type == "armature" ? "nested armatures"
                                                         : "displays of type " + quote(type));
        } else if (display) {
            result.kind = Attachment::Kind::image;
            result.place = place;
            result.pivot = {display["pivot"]["x"].number(0.5), display["pivot"]["y"].number(0.5)};
        }
        attachments.push_back(std::move(result));
    }

    void attach(const MeshUse& use) {
        Slot& slot = armature_.skeleton.slots[use.slot];
        context_.enter(armature_.place("slot", slot.name));
        const auto shared = shape_indices_.find(use.share);
        if (!use.share.empty() && shared == shape_indices_.end()) {
            context_.warn("the mesh to share is not in the default skin: " + quote(use.share));
            return;
        }
        const Shape& from = shapes_[use.share.empty() ? use.shape : shared->second];
        if (!context_.count_parts(from.mesh.influences.size() + from.mesh.triangles.size())) return;
        Mesh& mesh = slot.attachments[use.attachment].mesh = from.mesh;
        if (from.weighted) return;
        for (Influence& influence : mesh.influences)
            influence = {static_cast<std::uint32_t>(slot.bone), 1,
                         use.place.apply(influence.place)};
    }

    std::vector<Vec2> points(Node list) {
        std::vector<Vec2> all;
        if (list.size() % 2 != 0) context_.fail("'vertices' must hold pairs of numbers");
        context_.count_parts(list.size() / 2);
        for (std::size_t i = 0; i < list.size(); i += 2)
            all.push_back(context_.point(list.item(i).number(), list.item(i + 1).number()));
        return all;
    }

    std::vector<Vec2> outline(Node box) {
        const std::string_view form = box["subType"] ? box["subType"].name() : "rectangle";
        if (form == "polygon") {
            std::vector<Vec2> corners = points(box["vertices"]);
            if (corners.size() < 3) context_.fail("a polygon needs at least three vertices");
            return corners;
        }
        const Vec2 half = context_.point(box["width"].number(), -box["height"].number()) / 2;
        if (form == "rectangle") return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
        if (form != "ellipse")
            context_.fail("'subType' must be rectangle, ellipse or polygon, not " + quote(form));
        std::vector<Vec2> corners(ellipse_corners);
        for (int i = 0; Vec2 & corner : corners) {
            const Vec2 unit = rotated({1, 0}, 2 * math::pi * i++ / ellipse_corners);
            corner = {unit.x * half.x, unit.y * half.y};
        }
        return corners;
    }

    Shape shape(Node display) {
        Shape result{.weighted = display["weights"].size() > 0};
        Mesh& mesh = result.mesh;
        const std::vector<Vec2> vertices = points(display["vertices"]);
        const Node uvs = display["uvs"];
        if (uvs && uvs.size() != 2 * vertices.size())
            context_.fail("'uvs' must hold as many numbers as 'vertices'");
        for (std::size_t i = 0; i < vertices.size(); ++i)
            mesh.uvs.push_back({uvs.item(2 * i).number(), uvs.item(2 * i + 1).number()});

        const Node corners = display["triangles"];
        if (corners.size() % 3 != 0) context_.fail("'triangles' must hold numbers in threes");
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (i % 3 == 0) mesh.triangles.emplace_back();
            mesh.triangles.back()[i % 3] = index(corners.item(i), vertices.size(), "vertex");
        }

        if (result.weighted) {
            read_weights(display, vertices, mesh);
        } else {
            for (const Vec2 vertex : vertices) mesh.influences.push_back({.place = vertex});
            mesh.influence_counts.assign(vertices.size(), 1);
        }
        return result;
    }

    void read_weights(Node display, const std::vector<Vec2>& vertices, Mesh& mesh) {
        const std::vector<BoneIndex>& bones = armature_.bones_in_file_order;
        const Node slot_pose = display["slotPose"];
        const Node bone_poses = display.required("bonePose");
        if (slot_pose && slot_pose.size() != 6) context_.fail("'slotPose' must hold six numbers");
        if (bone_poses.size() % 7 != 0) context_.fail("'bonePose' must hold numbers in sevens");
        std::map<std::uint32_t, Affine> into_bone;
        for (std::size_t i = 0; i < bone_poses.size(); i += 7) {
            into_bone[index(bone_poses.item(i), bones.size(), "bone")] =
                matrix(bone_poses, i + 1).inverse() * matrix(slot_pose, 0);
        }

        const Node weights = display["weights"];
        std::size_t at = 0;
        for (const Vec2 vertex : vertices) {
            const int count = weights.item(at++).integer();
            if (count < 1 || at + 2 * static_cast<std::size_t>(count) > weights.size()) {
                context_.fail(
                    "'weights' must hold, for each vertex, a count above 0 and that many pairs");
                return;
            }
            mesh.influence_counts.push_back(static_cast<std::uint32_t>(count));
            for (int i = 0; i < count; ++i, at += 2) {
                const std::uint32_t bone = index(weights.item(at), bones.size(), "bone");
                if (!into_bone.contains(bone))
                    context_.fail("'weights' names bone " + std::to_string(bone) +
                                  ", which 'bonePose' lacks");
                if (context_.failed()) return;
                mesh.influences.push_back({static_cast<std::uint32_t>(bones[bone]),
                                           weights.item(at + 1).number(),
                                           into_bone[bone].apply(vertex)});
            }
        }
        if (at != weights.size()) context_.fail("'weights' is for more vertices than there are");
    }

    /// From a, b, c, d, tx and ty with y down.
    Affine matrix(Node list, std::size_t first) const {
        const auto at = [&](std::size_t i, double fallback = 0) {
            return list.item(first + i).number(fallback);
        };
        return {{at(0, 1), -at(1)}, {-at(2), at(3, 1)}, context_.point(at(4), at(5))};
    }

    std::uint32_t index(Node number, std::size_t count, const char* what) {
        const int value = number.integer(-1);
        if (value >= 0 && std::cmp_less(value, count)) return static_cast<std::uint32_t>(value);
        context_.fail(quote(number.key()) + " names " + what + " " + std::to_string(value) +
                      ", but there are " + std::to_string(count) + ", counted from 0");
        return 0;
    }

    Context& context_;
    Armature& armature_;
    std::vector<Shape> shapes_;
    IndexByName shape_indices_;
    std::vector<MeshUse> uses_;
};

}  // namespace

void read_skin(Context& context, Node skins, Armature& armature) {
    context.enter("armature " + quote(armature.skeleton.name));
    Node chosen = skins.item(0);
    for (const Node skin : skins) {
        if (const std::string_view name = skin["name"].name(); name.empty() || name == "default") {
            chosen = skin;
            break;
        }
    }
    if (skins.size() > 1) context.warn_unsupported("skins other than the default");
    SkinReader{context, armature}.read(chosen);
}

}  // namespace hangtime::dragonbones
