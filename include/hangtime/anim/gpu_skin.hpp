#pragma once

// The data for skinning in a vertex shader. Nothing here calls a graphics API; `skin.vert`, in
// src/shaders, is the shader that reads it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

/// Where one picture lies in a texture. It must be neither trimmed nor rotated.
struct TextureRegion {
    Box uv{{0, 0}, {1, 1}};  ///< `min` is its top left corner.
    Vec2 size{};             ///< In the skeleton's units. Only an image needs it.
};
/// By `Attachment::texture`.
using TextureRegions = std::map<std::string, TextureRegion>;

/// Its fields are the shader's attributes, at locations 0 to 6 in this order.
struct GpuVertex {
    static constexpr std::size_t max_bones = 4;

    std::array<std::uint32_t, max_bones> bones{};
    std::array<float, max_bones> weights{};  ///< 0 for a place that is not used.
    /// The vertex in each bone's own space, times that bone's weight.
    std::array<float, max_bones> x{}, y{};
    std::array<float, 2> uv{};
    std::array<float, 4> tint{};            ///< Its slot's.
    std::array<std::uint32_t, 2> source{};  ///< Its slot's index, and its attachment's in that.
};

/// Every mesh and image of a skeleton, from the back to the front. Upload it once.
struct HANGTIME_API GpuSkin {
    /// Refuses a vertex that more than `GpuVertex::max_bones` bones pull on, and a picture that
    /// `regions` lacks. With no regions at all, meshes keep their own texture coordinates.
    static Result<GpuSkin> from(const Skeleton& skeleton, const TextureRegions& regions = {});

    std::vector<GpuVertex> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Three to a triangle, wound either way.
};

/// The poses of many actors of one skeleton, as the texels of an RGBA texture of 32-bit floats.
/// Only `from` allocates.
///
/// Actors follow each other, across the ends of rows. Each has two texels for its placement, one
/// for its tint, two for each bone, and then `Pose::shown`, four slots to a texel. A matrix is
/// (x.x, x.y, y.x, y.y) and (origin.x, origin.y, 0, 0).
class HANGTIME_API BonePalette {
public:
    using Texel = std::array<float, 4>;

    /// The texture's width, and its greatest height: the size that all of GLES 3.0 supports.
    static constexpr int width = 2048;

    /// Refuses more actors than such a texture holds.
    static Result<BonePalette> from(const Skeleton& skeleton, std::size_t max_actors);

    /// Starts a frame. The shader's positions count from `origin`, so give it the camera's centre:
    /// a float could not hold a place far from the level's origin.
    void clear(Vec2 origin);
    /// Appends the next instance. Returns false and adds nothing if the palette is full, or the
    /// pose has another number of bones or slots.
    [[nodiscard]] bool add(const Pose& pose, const Affine& place, const Color& tint = {1, 1, 1});

    int actors() const { return actors_; }
    /// The whole rows that are in use.
    std::span<const Texel> texels() const;
    int rows() const { return rows_for(actors_); }
    /// The height for the texture.
    int max_rows() const { return rows_for(max_actors_); }
    /// For the shader's uniforms of these names.
    int bone_count() const { return bone_count_; }
    int texels_per_actor() const { return texels_per_actor_; }

private:
    BonePalette() = default;
    int rows_for(int count) const { return (count * texels_per_actor_ + width - 1) / width; }

    std::vector<Texel> texels_;
    Vec2 origin_;
    std::size_t slot_count_ = 0;
    int bone_count_ = 0;
    int texels_per_actor_ = 0;
    int max_actors_ = 0;
    int actors_ = 0;
};

}  // namespace hangtime
