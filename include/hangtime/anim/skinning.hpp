#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/geometry.hpp>

/// From a placed pose to points in the level. Nothing here allocates: points go to the front of
/// your buffer, and the part that was filled comes back. If they do not all fit, it is empty.
namespace hangtime {

/// From a skeleton's space to the level's. `facing` is 1 or -1, and `scale` is in tiles per unit
/// of the skeleton.
Affine placement(Vec2 feet, int facing, double scale = 1);
/// The same with a scale for each axis, for squash and stretch.
Affine placement(Vec2 feet, int facing, Vec2 scale);

/// One point for each of `mesh.influence_counts`.
std::span<Vec2> skin(const Mesh& mesh, const Pose& pose, const Affine& place,
                     std::span<Vec2> buffer);

/// What a slot shows in this pose; null for nothing.
const Attachment* shown_attachment(const Skeleton& skeleton, const Pose& pose, std::size_t slot);

/// The corners of the hit box that a slot shows; none if it shows anything else.
std::span<Vec2> hit_outline(const Skeleton& skeleton, const Pose& pose, std::size_t slot,
                            const Affine& place, std::span<Vec2> buffer);

/// The box around every hit box that is shown, or around those of one name.
std::optional<Box> hit_bounds(const Skeleton& skeleton, const Pose& pose, const Affine& place,
                              std::string_view name = {});

}  // namespace hangtime
