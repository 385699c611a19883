#pragma once

#include <array>
#include <span>
#include <vector>

#include <hangtime/base/geometry.hpp>

namespace hangtime::paper {

/// The corners of a closed outline, in tiles.
using Ring = std::vector<Vec2>;

/// One connected piece. An island in one of its holes is a region of its own.
struct HANGTIME_API Region {
    Ring outline{};             ///< Counter-clockwise.
    std::vector<Ring> holes{};  ///< Clockwise. One may touch the outline, or another.

    Box bounds() const;
    bool contains(Vec2 point) const;

    friend bool operator==(const Region&, const Region&) = default;
};

/// In square tiles.
HANGTIME_API double area(const Region& region);
HANGTIME_API double area(std::span<const Region> regions);

struct Vertex {
    Vec2 place{};
    Vec2 uv{};  ///< From (0, 0) at the top left of the texture to (1, 1).
};
/// Counter-clockwise.
using Triangle = std::array<Vertex, 3>;

/// Triangles that cover exactly the region. `texture` is where the whole picture lies, so a piece
/// keeps its part of it however it is cut.
HANGTIME_API std::vector<Triangle> triangulate(const Region& region, const Box& texture);

}  // namespace hangtime::paper
