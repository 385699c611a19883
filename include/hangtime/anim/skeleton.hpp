#pragma once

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

/// Where a bone is within its parent, in the form that is keyed and blended.
struct Transform {
    Vec2 position{};
    double rotation = 0;  ///< Radians, counter-clockwise.
    Vec2 scale{1, 1};
    double skew = 0;  ///< Radians by which the y axis turns further than the x axis.

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// The same as two axes and an origin, in which form transforms combine.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    static Affine from(const Transform& transform);

    Vec2 apply(Vec2 point) const;
    /// One that has no area gives the identity.
    Affine inverse() const;
    bool mirrored() const;
};

/// `inner` first, and then `outer`.
Affine operator*(const Affine& outer, const Affine& inner);

/// The turn from one angle to another the short way round: from -pi to pi.
double shortest_turn(double from, double to);
/// Angles go the short way round.
Transform lerp(const Transform& from, const Transform& to, double fraction);

}  // namespace hangtime

/// A skeleton's data, which never changes and which any number of actors share. Its space is y up,
/// with the feet at the origin, facing right.
namespace hangtime {

/// A place in `Skeleton::bones`.
using BoneIndex = std::size_t;

struct Bone {
    std::string name{};
    std::optional<BoneIndex> parent{};  ///< It comes earlier in the list.
    Transform setup{};
    double length = 0;  ///< Along its own x axis.
    bool inherits_rotation = true;
    bool inherits_scale = true;
};

/// One bone's pull on one vertex.
struct Influence {
    std::uint32_t bone = 0;
    double weight = 1;
    Vec2 place{};  ///< Of the vertex, in that bone's space.
};

/// Triangles that follow bones. Those that follow one bone rigidly have one influence a vertex.
struct Mesh {
    std::vector<Influence> influences{};
    std::vector<std::uint32_t> influence_counts{};  ///< For each vertex, how many of those are its.
    std::vector<Vec2> uvs{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
};

/// Something that a slot can show.
struct Attachment {
    enum class Kind : std::uint8_t { image, mesh, hit_box };

    std::string name{};
    Kind kind = Kind::image;
    Transform place{};     ///< Of an image, on the slot's bone.
    Vec2 pivot{0.5, 0.5};  ///< The point of the image that is there, from its top left.
    Mesh mesh{};
    std::vector<Vec2> outline{};  ///< Of a hit box, in the space of the slot's bone.
    std::string texture{};        ///< Of an image or a mesh: its name in the atlas.
};

struct Slot {
    std::string name{};
    BoneIndex bone = 0;
    std::vector<Attachment> attachments{};
    int shown = 0;  ///< A place in `attachments`. Any other number, such as -1, shows nothing.
    Color tint{1, 1, 1, 1};
};

/// Turns one bone, or a bone and its parent, so that the bone's tip reaches for another bone.
struct IkConstraint {
    BoneIndex bone = 0;
    BoneIndex target = 0;
    bool with_parent = true;
    bool bends_clockwise = false;  ///< Which way the bone turns from its parent's line.
    double weight = 1;
};

struct Skeleton {
    std::string name{};
    std::vector<Bone> bones{};
    std::vector<Slot> slots{};  ///< From the back to the front.
    std::vector<IkConstraint> constraints{};

    std::optional<BoneIndex> find_bone(std::string_view bone_name) const;
};

/// How much of a layer each bone takes, from 0 to 1. An empty mask is all of every bone.
using BoneMask = std::vector<double>;
/// That bone and all that hang from it.
BoneMask mask_below(const Skeleton& skeleton, BoneIndex bone);

/// Room to work out one actor's bones in. It is no state: it follows from the playheads. Only
/// making one allocates.
struct Pose {
    /// The setup pose, already placed.
    explicit Pose(const Skeleton& skeleton);

    std::vector<Transform> local;  ///< Each bone within its parent.
    std::vector<Affine> placed;    ///< Each bone in the skeleton's space; see `place_bones`.
    std::vector<int> shown;        ///< For each slot, as `Slot::shown`.
};

/// Moves `pose` this share of the way to `toward`, within the mask. Slots switch at one half.
void blend(const Skeleton& skeleton, Pose& pose, const Pose& toward, double share,
           std::span<const double> mask = {});

/// Works out `placed` from `local`, for the bones from `first` on.
void place_bones(const Skeleton& skeleton, Pose& pose, BoneIndex first = 0);

}  // namespace hangtime
