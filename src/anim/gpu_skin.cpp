// Static vertices and the bone palette, for skinning in a vertex shader.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <hangtime/anim/gpu_skin.hpp>

namespace hangtime {
namespace {

/// An actor's placement and tint, which come before its bones.
constexpr std::size_t actor_header_texels = 3;
constexpr std::size_t slots_per_texel = 4;

BonePalette::Texel texel_of(double r, double g, double b = 0, double a = 0) {
    return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
            static_cast<float>(a)};
}

/// An image as two triangles that follow its slot's bone.
Mesh image_quad(const Attachment& image, BoneIndex bone, Vec2 size) {
    Mesh quad{.influence_counts = {1, 1, 1, 1},
              .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
              .triangles = {{0, 1, 2}, {0, 2, 3}}};
    const Affine place = Affine::from(image.place);
    for (const Vec2 uv : quad.uvs) {
        const Vec2 corner{(uv.x - image.pivot.x) * size.x, (image.pivot.y - uv.y) * size.y};
        quad.influences.push_back({static_cast<std::uint32_t>(bone), 1, place.apply(corner)});
    }
    return quad;
}

/// Skinning is linear, so influences of one bone add up to one, and those of no weight can go.
Result<> bind_vertex(GpuVertex& vertex, std::span<const Influence> influences,
                     std::size_t bone_count) {
    std::map<std::uint32_t, Influence> by_bone;
    for (const Influence& influence : influences) {
        if (influence.bone >= bone_count) return Problem{"follows a bone that does not exist"};
        if (influence.weight == 0) continue;
        Influence& sum = by_bone.try_emplace(influence.bone, Influence{.weight = 0}).first->second;
        sum.weight += influence.weight;
        sum.place += influence.place * influence.weight;
    }
    if (by_bone.size() > GpuVertex::max_bones) {
        return Problem{"follows " + std::to_string(by_bone.size()) + " bones, and the limit is " +
                       std::to_string(GpuVertex::max_bones) +
                       "; take some of its weights away, or skin it on the processor"};
    }
    std::size_t i = 0;
    for (const auto& [bone, sum] : by_bone) {
        vertex.bones[i] = bone;
        vertex.weights[i] = static_cast<float>(sum.weight);
        vertex.x[i] = static_cast<float>(sum.place.x);
        vertex.y[i] = static_cast<float>(sum.place.y);
        if (!std::isfinite(vertex.weights[i] + vertex.x[i] + vertex.y[i]))
            return Problem{"has a weight or a place that a float cannot hold"};
        ++i;
    }
    return {};
}

/// `blank` has what all of the mesh's vertices share.
Result<> append_mesh(GpuSkin& skin, const Mesh& mesh, const GpuVertex& blank, const Box& picture,
                     std::size_t bone_count) {
    const std::vector<std::uint32_t>& counts = mesh.influence_counts;
    if (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) > mesh.influences.size())
        return Problem{"it has fewer influences than its vertices count"};
    if (!mesh.uvs.empty() && mesh.uvs.size() != counts.size())
        return Problem{"its texture coordinates are not one for each vertex"};

    const auto first = static_cast<std::uint32_t>(skin.vertices.size());
    std::span<const Influence> rest = mesh.influences;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        GpuVertex& vertex = skin.vertices.emplace_back(blank);
        if (const Result<> bound = bind_vertex(vertex, rest.first(counts[i]), bone_count); !bound)
            return Problem{"vertex " + std::to_string(i) + ' ' + bound.error().message};
        rest = rest.subspan(counts[i]);
        const Vec2 uv = mesh.uvs.empty() ? Vec2{} : mesh.uvs[i];
        vertex.uv = {static_cast<float>(picture.min.x + uv.x * picture.size().x),
                     static_cast<float>(picture.min.y + uv.y * picture.size().y)};
    }
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            if (corner >= counts.size()) return Problem{"a triangle's vertex does not exist"};
            skin.indices.push_back(first + corner);
        }
    }
    return {};
}

Result<> append_attachment(GpuSkin& skin, const Skeleton& skeleton, std::uint32_t slot_index,
                           std::uint32_t index, const TextureRegions& regions) {
    const Slot& slot = skeleton.slots[slot_index];
    const Attachment& attachment = slot.attachments[index];
    const bool is_image = attachment.kind == Attachment::Kind::image;
    const bool is_mesh = attachment.kind == Attachment::Kind::mesh;
    if (!is_image && (!is_mesh || attachment.mesh.influence_counts.empty())) return {};

    const auto found = regions.find(attachment.texture);
    if (found == regions.end() && (is_image || !regions.empty()))
        return Problem{"no texture region is named '" + attachment.texture + "'"};
    const TextureRegion region = found == regions.end() ? TextureRegion{} : found->second;
    if (is_image && !(region.size.x > 0 && region.size.y > 0))
        return Problem{"the texture region '" + attachment.texture + "' needs a size above 0"};

    const GpuVertex blank{.tint = texel_of(slot.tint.r, slot.tint.g, slot.tint.b, slot.tint.a),
                          .source = {slot_index, index}};
    return append_mesh(skin,
                       is_image ? image_quad(attachment, slot.bone, region.size) : attachment.mesh,
                       blank, region.uv, skeleton.bones.size());
}

}  // namespace

Result<GpuSkin> GpuSkin::from(const Skeleton& skeleton, const TextureRegions& regions) {
    GpuSkin result;
    for (std::uint32_t slot = 0; slot < skeleton.slots.size(); ++slot) {
        const std::vector<Attachment>& attachments = skeleton.slots[slot].attachments;
        for (std::uint32_t index = 0; index < attachments.size(); ++index) {
            const Result<> added = append_attachment(result, skeleton, slot, index, regions);
            if (added) continue;
            return Problem{"slot '" + skeleton.slots[slot].name + "', attachment '" +
                           attachments[index].name + "': " + added.error().message};
        }
    }
    return result;
}

Result<BonePalette> BonePalette::from(const Skeleton& skeleton, std::size_t max_actors) {
    const std::size_t per_actor = actor_header_texels + 2 * skeleton.bones.size() +
                                  (skeleton.slots.size() + slots_per_texel - 1) / slots_per_texel;
    const std::size_t most = std::size_t{width} * width / per_actor;
    if (max_actors < 1 || max_actors > most) {
        return Problem{"a palette holds from 1 to " + std::to_string(most) +
                       " actors of this skeleton, not " + std::to_string(max_actors)};
    }
    BonePalette palette;
    palette.slot_count_ = skeleton.slots.size();
    palette.bone_count_ = static_cast<int>(skeleton.bones.size());
    palette.texels_per_actor_ = static_cast<int>(per_actor);
    palette.max_actors_ = static_cast<int>(max_actors);
    palette.texels_.resize(static_cast<std::size_t>(palette.max_rows()) * width);
    return palette;
}

void BonePalette::clear(Vec2 origin) {
    origin_ = origin;
    actors_ = 0;
}

bool BonePalette::add(const Pose& pose, const Affine& place, const Color& tint) {
    if (actors_ == max_actors_ || pose.placed.size() != static_cast<std::size_t>(bone_count_) ||
        pose.shown.size() != slot_count_)
        return false;
    auto next = texels_.begin() + std::ptrdiff_t{actors_++} * texels_per_actor_;
    const auto put = [&](const Affine& matrix) {
        *next++ = texel_of(matrix.x.x, matrix.x.y, matrix.y.x, matrix.y.y);
        *next++ = texel_of(matrix.origin.x, matrix.origin.y);
    };
    put({place.x, place.y, place.origin - origin_});
    *next++ = texel_of(tint.r, tint.g, tint.b, tint.a);
    for (const Affine& bone : pose.placed) put(bone);
    for (std::size_t slot = 0; slot < slot_count_; ++slot) {
        (*next)[slot % slots_per_texel] = static_cast<float>(pose.shown[slot]);
        if ((slot + 1) % slots_per_texel == 0) ++next;
    }
    return true;
}

std::span<const BonePalette::Texel> BonePalette::texels() const {
    return std::span{texels_}.first(static_cast<std::size_t>(rows()) * width);
}

}  // namespace hangtime
