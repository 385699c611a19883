#include "lessons/page.hpp"

#include <cmath>
#include <limits>

#include "platform/font.hpp"
#include "view/palette.hpp"

namespace demo {

Page::Page(const Box& screen, std::string_view title, std::string_view introduction)
    : canvas_{Canvas{*ImGui::GetBackgroundDrawList(), screen, 1}.scaled({1, -1}).moved(
          -screen.center())},
      body_{screen.grown(screen.size().x < 640 ? -10 : -20)} {
    canvas_.seamless().box(screen, palette::sky_low);
    const double width = body_.size().x;
    body_.min.y = write(body_.min, width, title, palette::hero_shade, heading_font()) + 2;
    body_.min.y = write(body_.min, width, introduction, palette::ink) + 10;
}

void Page::card(const Box& box, const Color& color) const {
    canvas_.seamless().box(box.moved({3, 4}), lerp(palette::sky_low, palette::wood, 0.3));
    canvas_.seamless().box(box, color);
}

double Page::write(Vec2 corner, double width, std::string_view text, const Color& color,
                   ImFont* font) {
    if (!font) font = ImGui::GetFont();
    const float size = font->FontSize * ImGui::GetIO().FontGlobalScale;
    const auto wrap = static_cast<float>(width);
    const char* end = text.data() + text.size();
    ImGui::GetBackgroundDrawList()->AddText(font, size, hangtime::from_vec2<ImVec2>(corner),
                                            packed(color), text.data(), end, wrap);
    return corner.y +
           font->CalcTextSizeA(size, std::numeric_limits<float>::max(), wrap, text.data(), end).y;
}

Box Grid::cell(int index) const {
    const Vec2 pitch{(area.size().x + gap) / columns, (area.size().y + gap) / rows};
    const int row = index / columns;
    const Vec2 corner = area.min + Vec2{pitch.x * (index % columns), pitch.y * row};
    const auto whole = [](Vec2 point) { return Vec2{std::round(point.x), std::round(point.y)}; };
    return {whole(corner), whole(corner + pitch - Vec2{gap, gap})};
}

}  // namespace demo
