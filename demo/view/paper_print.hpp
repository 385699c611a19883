#pragma once

#include <span>
#include <vector>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/paper/region.hpp>

#include "view/canvas.hpp"

namespace demo {

/// Paper with a check printed on it. The check follows from the texture coordinates, so a piece
/// keeps its part as it falls.
class PaperPrint {
public:
    PaperPrint(std::span<const hangtime::paper::Region> regions, const Box& texture,
               const Color& color);

    void draw(const Canvas& world, const hangtime::Affine& place = {}, double opacity = 1) const;

private:
    Color color_;
    std::vector<std::vector<Vec2>> ground_;
    std::vector<std::vector<Vec2>> stripes_;
};

}  // namespace demo
