#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/character/prop_params.hpp>
#include <hangtime/paper/region.hpp>

namespace hangtime::paper {

/// What one stroke did to one sheet.
struct Cut {
    double ribbon_area = 0;        ///< Of the paper that the blade itself took.
    std::vector<Region> fallen{};  ///< The pieces that no anchor holds any more, largest first.

    /// Whether the sheet lost any area.
    bool touched() const { return ribbon_area > 0 || !fallen.empty(); }
};

/// A sheet of paper. Drawing, collision, scoring and saving all use its regions. A copy
/// is a snapshot.
class HANGTIME_API Sheet {
public:
    /// Corners lie on a grid this fine, so that cutting is exact and the same everywhere.
    static constexpr double grid = 1.0 / 65536;
    static constexpr double max_coordinate = 10'000;
    static constexpr std::size_t max_corners = 100'000;  ///< Of a new sheet, or one that is loaded.
    static constexpr std::size_t max_anchors = 256;

    /// The rings may be wound either way and may overlap. Every piece must touch an anchor.
    static Result<Sheet> from(std::span<const Region> shape, std::vector<Box> anchors);

    /// Takes out a ribbon with round joins and ends along the points; one point makes a round hole.
    /// Parts of a stroke beyond `max_coordinate`, and points that are not numbers, are left out.
    Cut cut(std::span<const Vec2> stroke, const PaperParams& params = {});

    const std::vector<Region>& regions() const { return regions_; }
    /// As it was before any cut.
    const std::vector<Region>& first_shape() const { return first_; }
    const std::vector<Box>& anchors() const { return anchors_; }
    /// The bounds of the first shape, for `triangulate`.
    Box texture() const;

    friend bool operator==(const Sheet&, const Sheet&) = default;

private:
    friend struct SheetFile;
    Sheet() = default;

    std::vector<Region> regions_;
    std::vector<Region> first_;
    std::vector<Box> anchors_;
};

}  // namespace hangtime::paper
