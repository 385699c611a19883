#pragma once

#include <cstddef>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime::paper {

/// At a distance r from its centre it adds (1 - r²/radius²)² of what it adds there.
struct Brush {
    Color color{};          ///< Each channel from 0 to 1. The opacity is not used.
    double radius = 0.6;    ///< Tiles. It is never less than a cell's longer side.
    double per_second = 4;  ///< Concentration added at its centre, moving or not.
    double per_tile = 3;    ///< And for each tile that it moves, so that a quick stroke shows.
};

/// The dye on one sheet: for each colour, a coarse grid of concentration. It lies over the uncut
/// sheet, so cuts leave it as it is, and a piece finds its part by its texture coordinates.
class HANGTIME_API Dye {
public:
    static constexpr std::size_t max_cells = 128;  ///< Along each side.
    static constexpr std::size_t max_colors = 8;
    static constexpr double max_concentration = 8;

    struct Layer {
        Color color{};
        /// At the cells' corners, row by row from the top left.
        std::vector<double> concentration{};

        friend bool operator==(const Layer&, const Layer&) = default;
    };

    /// No dye yet, over a sheet's `texture()`. Cells are at most `cell_size` tiles across, unless
    /// that takes more than `max_cells`.
    explicit Dye(const Box& bounds, double cell_size = 0.25);
    /// Checks a grid that was stored.
    static Result<Dye> from(const Box& bounds, std::size_t columns, std::size_t rows,
                            std::vector<Layer> layers);

    /// Moves the brush evenly along a line, in tiles. Its dye is integrated exactly, so it makes no
    /// difference how the line and its time are split into frames. A colour past `max_colors`, or
    /// a number that is not finite or is out of range, is refused and changes nothing.
    Result<> stroke(const Brush& brush, Vec2 start, Vec2 end, double seconds);

    /// The colour at a `Vertex::uv`. A concentration of c in all hides 1 - e^-c of the paper, under
    /// the mean of the dyes' colours weighted by their concentrations.
    Color color_at(Vec2 uv, const Color& paper) const;

    const Box& bounds() const { return bounds_; }
    /// Of cells. A layer has one more of each.
    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return rows_; }
    /// One for each colour that has touched it.
    const std::vector<Layer>& layers() const { return layers_; }

    friend bool operator==(const Dye&, const Dye&) = default;

private:
    std::size_t corner_count() const { return (columns_ + 1) * (rows_ + 1); }

    Box bounds_;
    std::size_t columns_;
    std::size_t rows_;
    std::vector<Layer> layers_;
};

}  // namespace hangtime::paper
