#include "view/signs.hpp"

#include <algorithm>

#include "view/palette.hpp"

namespace demo {

void draw_sign(const Canvas& world, const Sign& sign) {
    const Canvas board = world.moved(sign.at).in_points();
    const double line = ImGui::GetFontSize();
    const double width = std::max(ImGui::CalcTextSize(sign.title.c_str()).x,
                                  ImGui::CalcTextSize(sign.how.c_str()).x);
    const Box text = Box::standing_at({}, {width + 8, 2 * line});
    if (!board.visible().touches(text.grown(8))) return;
    board.rounded_box(text.grown(7), 7, palette::wood);
    board.rounded_box(text.grown(4), 4, palette::paper);
    board.label({0, line}, sign.title, palette::hero_shade);
    board.label({}, sign.how, palette::ink);
}

}  // namespace demo
