#include <hangtime/anim/skinning.hpp>

namespace hangtime {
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
        for (const Influence& pull : rest.first(count)) {
            if (pull.bone >= pose.placed.size()) return {};
            sum += pose.placed[pull.bone].apply(pull.place) * pull.weight;
        }
        buffer[vertex] = place.apply(sum);
        rest = rest.subspan(count);
    }
    return buffer.first(vertices);
}

const Attachment* shown_attachment(const Skeleton& skeleton, const Pose& pose, std::size_t slot) {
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
