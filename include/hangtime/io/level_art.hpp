#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/base/box.hpp>
#include <hangtime/base/color.hpp>

namespace hangtime {

/// An image file that a level names. It is not opened, and need not exist.
struct ArtImage {
    std::filesystem::path file{};
    std::optional<std::uint32_t> transparent{};  ///< A colour to leave out, as 0xRRGGBB.
};

/// Part of an image, placed in the level.
struct ArtQuad {
    std::uint32_t image = 0;  ///< A place in `LevelArt::images`.
    Box source{};             ///< In pixels, y down. If it has no size, the whole image.
    /// Where the top left, top right, bottom right and bottom left of `source` go, in tiles.
    std::array<Vec2, 4> corners{};
    /// The level gives it no size, so `corners` are those of the image's top left pixel.
    bool per_pixel = false;
    double opacity = 1;  ///< To multiply with its layer's.
    /// It shows a pickup or a moving platform at the start. A game that draws those skips it.
    bool dynamic = false;
};

/// Quads in drawing order. Those that differ only by their cell take 12 bytes each.
class ArtLayer {
public:
    std::string name{};
    double opacity = 1;
    Vec2 parallax{1, 1};     ///< 1 moves with the level, and 0 stays on the screen.
    Vec2 parallax_origin{};  ///< With the middle of the view here, the parallax moves nothing.
    Color tint{1, 1, 1};     ///< To multiply with each pixel. Its alpha is counted in `opacity`.
    Vec2 repeat{};  ///< Tiles between copies of an image that repeats; 0 on an axis where it does
                    ///< not.

    ArtLayer() = default;
    /// `cell_step` leads from a cell to the one in the next column and row, in tiles.
    explicit ArtLayer(Vec2 cell_step) : cell_step_{cell_step} {}

    /// Takes a quad as it would be in cell (0, 0), and returns the number to `place` it by.
    std::uint32_t define(const ArtQuad& quad);
    void place(std::uint32_t quad, std::int32_t column = 0, std::int32_t row = 0);

    std::size_t size() const { return placed_.size(); }
    /// What to draw for this view, from the back to the front, with the parallax applied.
    std::vector<ArtQuad> quads_in(const Box& view) const;

private:
    struct Placed {
        std::uint32_t quad;
        std::int32_t column;
        std::int32_t row;
    };
    static constexpr std::size_t run_length = 128;

    Vec2 offset_of(const Placed& placed) const;
    void add_quads(const Box& view, Vec2 shift, std::vector<ArtQuad>& seen) const;

    Vec2 cell_step_{};
    std::vector<ArtQuad> quads_;
    std::vector<Box> quad_bounds_;
    std::vector<Placed> placed_;
    std::vector<Box> run_bounds_;  ///< Of each `run_length` of `placed_`, to skip them at once.
};

/// How a level looks in its editor. Hidden layers, and those with no pictures, are left out.
struct LevelArt {
    std::vector<ArtImage> images{};
    std::vector<ArtLayer> layers{};             ///< From the back to the front.
    std::optional<std::uint32_t> background{};  ///< As 0xRRGGBB.
};

}  // namespace hangtime
