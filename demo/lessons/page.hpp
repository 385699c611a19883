#pragma once

#include <string_view>

#include "view/canvas.hpp"

namespace demo {

/// A sheet of paper to lay a lesson out on. Everything here is in points, with y down.
class Page {
public:
    /// Covers the screen, and writes the title and the line under it.
    Page(const Box& screen, std::string_view title, std::string_view introduction);

    /// All below the introduction.
    const Box& body() const { return body_; }
    const Canvas& canvas() const { return canvas_; }

    /// A smaller sheet, with its shadow.
    void card(const Box& box, const Color& color) const;
    /// Wrapped to `width`. Returns how far down it reaches.
    static double write(Vec2 corner, double width, std::string_view text, const Color& color);
    /// In the game's own type. `at` is halfway up its first capital.
    void heading(Vec2 at, std::string_view text, double size, const Color& color) const;

private:
    Canvas canvas_;
    Box body_;
};

/// Equal cells with a gap between them, counted along each row from the top left.
struct Grid {
    Box area;
    int columns = 1;
    int rows = 1;
    double gap = 12;

    Box cell(int index) const;
};

}  // namespace demo
