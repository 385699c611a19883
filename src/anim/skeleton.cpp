// Transforms, skeletons, poses and skinning.

#include <cmath>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

Affine Affine::from(const Transform& transform) {
    const Vec2 along = rotated({1, 0}, transform.rotation);
    const Vec2 skewed = transform.skew == 0 ? along : rotated(along, transform.skew);
    return {along * transform.scale.x, Vec2{-skewed.y, skewed.x} * transform.scale.y,
            transform.position};
}

Vec2 Affine::apply(Vec2 point) const {
    return origin + x * point.x + y * point.y;
}

Affine Affine::inverse() const {
    constexpr double min_determinant = 1e-100;
    const double determinant = cross(x, y);
    if (!(std::abs(determinant) > min_determinant)) return {};
    Affine back{Vec2{y.y, -x.y} / determinant, Vec2{-y.x, x.x} / determinant};
    back.origin = -back.apply(origin);
    return back;
}

bool Affine::mirrored() const {
    return cross(x, y) < 0;
}

Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.x * inner.x.x + outer.y * inner.x.y, outer.x * inner.y.x + outer.y * inner.y.y,
            outer.apply(inner.origin)};
}

double shortest_turn(double from, double to) {
    const double turn = to - from;
    if (std::abs(turn) <= math::pi) return turn;
    return turn - 2 * math::pi * std::floor(turn / (2 * math::pi) + 0.5);
}

Transform lerp(const Transform& from, const Transform& to, double fraction) {
    return {from.position + (to.position - from.position) * fraction,
            from.rotation + shortest_turn(from.rotation, to.rotation) * fraction,
            from.scale + (to.scale - from.scale) * fraction,
            from.skew + shortest_turn(from.skew, to.skew) * fraction};
}

// Skeletons and poses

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

namespace {

/// The parent's axes for a bone that does not inherit rotation or scale. Mirroring and position
/// are always inherited.
Affine inherited_axes(const Bone& bone, const Affine& parent) {
    const double flip = parent.mirrored() ? -1 : 1;
    const bool has_direction =
        parent.x != Vec2{} && (bone.inherits_rotation || bone.inherits_scale);
    const Vec2 along = has_direction ? normalized(parent.x) : Vec2{1, 0};
    if (!bone.inherits_scale) return {along, Vec2{-along.y, along.x} * flip};
    // The bone is rotated back first, so that it is still stretched along its parent's axes.
    const Vec2 back{along.x, -along.y * flip};
    return parent * Affine{back, {-back.y, back.x}};
}

}  // namespace

Pose::Pose(const Skeleton& skeleton) : placed(skeleton.bones.size()) {
    for (const Bone& bone : skeleton.bones) local.push_back(bone.setup);
    for (const Slot& slot : skeleton.slots) shown.push_back(slot.shown);
    place_bones(skeleton, *this);
}

void blend(const Skeleton& skeleton, Pose& pose, const Pose& toward, double fraction,
           std::span<const double> mask) {
    HANGTIME_ASSERT(toward.local.size() >= pose.local.size());
    const auto weight_of = [&](BoneIndex bone) {
        return mask.empty() ? fraction : (bone < mask.size() ? fraction * mask[bone] : 0);
    };
    for (BoneIndex i = 0; i < pose.local.size(); ++i) {
        const double weight = weight_of(i);
        if (weight > 0)
            pose.local[i] =
                weight >= 1 ? toward.local[i] : lerp(pose.local[i], toward.local[i], weight);
    }
    for (std::size_t i = 0; i < pose.shown.size(); ++i) {
        if (weight_of(skeleton.slots[i].bone) >= 0.5) pose.shown[i] = toward.shown[i];
    }
}

void place_bones(const Skeleton& skeleton, Pose& pose, BoneIndex first) {
    HANGTIME_ASSERT(pose.placed.size() >= skeleton.bones.size());
    for (BoneIndex i = first; i < skeleton.bones.size(); ++i) {
        const Bone& bone = skeleton.bones[i];
        const Affine own = Affine::from(pose.local[i]);
        if (!bone.parent) {
            pose.placed[i] = own;
        } else if (bone.inherits_rotation && bone.inherits_scale) {
            pose.placed[i] = pose.placed[*bone.parent] * own;
        } else {
            pose.placed[i] = inherited_axes(bone, pose.placed[*bone.parent]) * own;
            pose.placed[i].origin = pose.placed[*bone.parent].apply(own.origin);
        }
    }
}

// Skinning and hit boxes

namespace {

const Attachment* shown_hit_box(const Skeleton& skeleton, const Pose& pose, std::size_t slot) {
    const Attachment* shown = shown_attachment(skeleton, pose, slot);
    return shown != nullptr && shown->kind == Attachment::Kind::hit_box ? shown : nullptr;
}

}  // namespace

Affine placement(Vec2 feet, int facing, double scale) {
    return placement(feet, facing, Vec2{scale, scale});
}

Affine placement(Vec2 feet, int facing, Vec2 scale) {
    return {{facing < 0 ? -scale.x : scale.x, 0}, {0, scale.y}, feet};
}

std::span<Vec2> skin(const Mesh& mesh, const Pose& pose, const Affine& place,
                     std::span<Vec2> buffer) {
    const std::size_t vertices = mesh.influence_counts.size();
    if (vertices > buffer.size()) return {};
    std::span<const Influence> rest = mesh.influences;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        const std::size_t count = mesh.influence_counts[vertex];
        if (count > rest.size()) return {};
        Vec2 sum;
        for (const Influence& influence : rest.first(count)) {
            if (influence.bone >= pose.placed.size()) return {};
            sum += pose.placed[influence.bone].apply(influence.place) * influence.weight;
        }
        buffer[vertex] = place.apply(sum);
        rest = rest.subspan(count);
    }
    return buffer.first(vertices);
}

const Attachment* shown_attachment(const Skeleton& skeleton, const Pose& pose, std::size_t slot) {
    HANGTIME_ASSERT(slot < skeleton.slots.size() && slot < pose.shown.size());
    const std::vector<Attachment>& choices = skeleton.slots[slot].attachments;
    const auto shown = static_cast<std::size_t>(pose.shown[slot]);
    return shown < choices.size() ? &choices[shown] : nullptr;
}

std::span<Vec2> hit_outline(const Skeleton& skeleton, const Pose& pose, std::size_t slot,
                            const Affine& place, std::span<Vec2> buffer) {
    const Attachment* box = shown_hit_box(skeleton, pose, slot);
    if (box == nullptr || box->outline.size() > buffer.size()) return {};
    const Affine bone = place * pose.placed[skeleton.slots[slot].bone];
    for (std::size_t i = 0; i < box->outline.size(); ++i) buffer[i] = bone.apply(box->outline[i]);
    return buffer.first(box->outline.size());
}

std::optional<Box> hit_bounds(const Skeleton& skeleton, const Pose& pose, const Affine& place,
                              std::string_view name) {
    std::optional<Box> bounds;
    for (std::size_t slot = 0; slot < skeleton.slots.size(); ++slot) {
        const Attachment* box = shown_hit_box(skeleton, pose, slot);
        if (box == nullptr || (!name.empty() && box->name != name)) continue;
        const Affine bone = place * pose.placed[skeleton.slots[slot].bone];
        for (const Vec2 corner : box->outline) {
            const Vec2 point = bone.apply(corner);
            bounds = bounds.value_or(Box{point, point}).joined({point, point});
        }
    }
    return bounds;
}

}  // namespace hangtime
