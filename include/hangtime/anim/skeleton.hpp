#pragma once

// Transforms, skeletons, poses and skinning.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>

namespace hangtime {

/// A bone's transform relative to its parent, in the form that is keyed and blended.
struct Transform {
    Vec2 position{};
    double rotation = 0;  ///< Radians, counter-clockwise.
    Vec2 scale{1, 1};
    double skew = 0;  ///< Radians by which the y axis turns further than the x axis.

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// A transform as a matrix: two axes and an origin.
struct HANGTIME_API Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    static Affine from(const Transform& transform);

    Vec2 apply(Vec2 point) const;
    /// The identity if the matrix is singular.
    Affine inverse() const;
    bool mirrored() const;
};

/// `inner` first, and then `outer`.
HANGTIME_API Affine operator*(const Affine& outer, const Affine& inner);

/// The shortest rotation from one angle to another, in radians from -pi to pi.
HANGTIME_API double shortest_turn(double from, double to);
/// Angles take the shortest rotation.
HANGTIME_API Transform lerp(const Transform& from, const Transform& to, double fraction);

// A skeleton's data is constant, and any number of actors share it. Its space is y up, with the
// feet at the origin, facing right.

/// An index into `Skeleton::bones`.
using BoneIndex = std::size_t;

struct Bone {
    std::string name{};
    std::optional<BoneIndex> parent{};  ///< It comes earlier in the list.
    Transform setup{};
    double length = 0;  ///< Along its own x axis.
    bool inherits_rotation = true;
    bool inherits_scale = true;
};

/// One bone's weight on one vertex.
struct Influence {
    std::uint32_t bone = 0;
    double weight = 1;
    Vec2 place{};  ///< The vertex's position, in that bone's space.
};

/// Triangles that follow bones. Those that follow one bone rigidly have one influence a vertex.
struct Mesh {
    std::vector<Influence> influences{};
    std::vector<std::uint32_t> influence_counts{};  ///< The number of influences of each vertex.
    std::vector<Vec2> uvs{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
};

/// Something that a slot can show.
struct Attachment {
    enum class Kind : std::uint8_t { image, mesh, hit_box };

    std::string name{};
    Kind kind = Kind::image;
    Transform place{};     ///< An image's transform on the slot's bone.
    Vec2 pivot{0.5, 0.5};  ///< The image's origin, as fractions from its top left.
    Mesh mesh{};
    std::vector<Vec2> outline{};  ///< Of a hit box, in the space of the slot's bone.
    std::string texture{};        ///< Of an image or a mesh: its name in the atlas.
};

struct Slot {
    std::string name{};
    BoneIndex bone = 0;
    std::vector<Attachment> attachments{};
    int shown = 0;  ///< An index into `attachments`. Any other number, such as -1, shows nothing.
    Color tint{1, 1, 1, 1};
};

/// Turns one bone, or a bone and its parent, so that the bone's tip reaches for another bone.
struct IkConstraint {
    BoneIndex bone = 0;
    BoneIndex target = 0;
    bool with_parent = true;
    bool bends_clockwise = false;  ///< The bend direction, relative to the parent.
    double weight = 1;
};

struct HANGTIME_API Skeleton {
    std::string name{};
    std::vector<Bone> bones{};
    std::vector<Slot> slots{};  ///< From the back to the front.
    std::vector<IkConstraint> constraints{};

    std::optional<BoneIndex> find_bone(std::string_view bone_name) const;
};

/// A layer's weight for each bone, from 0 to 1. An empty mask is 1 for every bone.
using BoneMask = std::vector<double>;
/// The mask of that bone and its descendants.
HANGTIME_API BoneMask mask_below(const Skeleton& skeleton, BoneIndex bone);

/// One actor's bone transforms. They are derived from the playheads, so a snapshot need not hold
/// them. Only the constructor allocates.
struct HANGTIME_API Pose {
    /// The setup pose, already placed.
    explicit Pose(const Skeleton& skeleton);

    std::vector<Transform> local;  ///< Each bone relative to its parent.
    std::vector<Affine> placed;    ///< Each bone in the skeleton's space; see `place_bones`.
    std::vector<int> shown;        ///< For each slot, as `Slot::shown`.
};

/// Moves `pose` this fraction of the way to `toward`, within the mask. Slots switch at 0.5.
HANGTIME_API void blend(const Skeleton& skeleton, Pose& pose, const Pose& toward, double fraction,
                        std::span<const double> mask = {});

/// Computes `placed` from `local`, for the bones from `first` on.
HANGTIME_API void place_bones(const Skeleton& skeleton, Pose& pose, BoneIndex first = 0);

// Skinning and hit boxes: from a placed pose to points in the level. Nothing here allocates. Points
// are written to the front of your buffer, and the filled part is returned: none, unless all fit.

/// From a skeleton's space to the level's. `facing` is 1 or -1, and `scale` is in tiles per unit
/// of the skeleton.
HANGTIME_API Affine placement(Vec2 feet, int facing, double scale = 1);
/// The same with a scale for each axis, for squash and stretch.
HANGTIME_API Affine placement(Vec2 feet, int facing, Vec2 scale);

/// One point for each of `mesh.influence_counts`.
HANGTIME_API std::span<Vec2> skin(const Mesh& mesh, const Pose& pose, const Affine& place,
                                  std::span<Vec2> buffer);

/// What a slot shows in this pose; null for nothing.
HANGTIME_API const Attachment* shown_attachment(const Skeleton& skeleton, const Pose& pose,
                                                std::size_t slot);

/// The corners of the hit box that a slot shows; none if it shows anything else.
HANGTIME_API std::span<Vec2> hit_outline(const Skeleton& skeleton, const Pose& pose,
                                         std::size_t slot, const Affine& place,
                                         std::span<Vec2> buffer);

/// The box around every hit box that is shown, or around those of one name.
HANGTIME_API std::optional<Box> hit_bounds(const Skeleton& skeleton, const Pose& pose,
                                           const Affine& place, std::string_view name = {});

}  // namespace hangtime
