#pragma once

#include <string_view>

#include "view/canvas.hpp"

/// The shapes that the menus are made of, in the units of a `MenuPage`.
namespace demo {

/// A scrap with slightly crooked sides and a shadow. The same box always gives the same scrap.
void draw_scrap(const Canvas& page, const Box& box, const Color& color, double lift = 3);

struct WordStyle {
    double size = 20;
    Color color{};
    double max_width = 900;
    Align align = Align::center;
};
/// One line, made smaller if it is too wide.
void draw_words(const Canvas& page, Vec2 at, std::string_view text, const WordStyle& style);
/// The game's name, in strips of paper along the arc of a jump.
void draw_logo(const Canvas& page, double seconds);
void draw_confetti(const Canvas& page, double seconds);

}  // namespace demo
