#pragma once

#include <string_view>
#include <vector>

#include <hangtime/anim/skeleton.hpp>

#include "view/canvas.hpp"

namespace demo {

/// How a puppet differs from its file for one drawing.
struct PuppetStyle {
    double flash = 0;  ///< From 0 to 1, towards white.
    /// Slots whose names start with this take `dye` in place of their tints.
    std::string_view dyed{};
    Color dye{};
};

/// Draws any skeleton as cut paper: each mesh flat in its slot's tint, with one line of ink round
/// the whole. Images and hit boxes are not drawn. One serves all the actors of a skeleton.
class Puppet {
public:
    /// The skeleton must outlive it.
    explicit Puppet(const hangtime::Skeleton& skeleton);

    /// `place` leads from the skeleton's space to the canvas's.
    void draw(const Canvas& canvas, const hangtime::Pose& pose, const hangtime::Affine& place,
              const PuppetStyle& style = {});

private:
    struct Piece {
        std::size_t slot = 0;
        const hangtime::Attachment* attachment = nullptr;
        std::vector<std::uint32_t> rim{};  ///< The vertices round its edge, in order.
        std::vector<Vec2> points{};        ///< Where all its vertices are, in this drawing.
    };

    void fill(const Canvas& canvas, const Piece& piece, const Color& color, double margin);

    const hangtime::Skeleton* skeleton_;
    std::vector<Piece> pieces_;
    std::vector<Vec2> grown_;
    std::vector<Vec2> corners_;
};

}  // namespace demo
