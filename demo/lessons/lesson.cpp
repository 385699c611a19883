#include "lessons/lesson.hpp"

#include <cmath>

namespace demo {

std::unique_ptr<Lesson> make_lesson(std::string_view name, const HeroAnimator& hero) {
    if (name == "compare") return make_compare_page(hero);
    if (name == "easing") return make_easing_page();
    if (name == "traps") return make_traps_page(hero);
    return nullptr;
}

Page::Page(const Box& screen, std::string_view title, std::string_view introduction)
    : canvas_{Canvas{*ImGui::GetBackgroundDrawList(), screen, 1}.scaled({1, -1}).moved(
          -screen.center())},
      body_{screen.grown(screen.size().x < 640 ? -10 : -20)} {
    canvas_.seamless().box(screen, palette::sky_low);
    const double width = body_.size().x;
    heading(body_.min + Vec2{0, 13}, title, 34, palette::hero_shade);
    body_.min.y += 33;
    body_.min.y = write(body_.min, width, introduction, palette::ink) + 10;
}

void Page::card(const Box& box, const Color& color) const {
    canvas_.seamless().box(box.moved({3, 4}), lerp(palette::sky_low, palette::wood, 0.3));
    canvas_.seamless().box(box, color);
}

double Page::write(Vec2 corner, double width, std::string_view text, const Color& color) {
    const auto wrap = static_cast<float>(width);
    const char* end = text.data() + text.size();
    ImGui::GetBackgroundDrawList()->AddText(nullptr, 0, hangtime::from_vec2<ImVec2>(corner),
                                            packed(color), text.data(), end, wrap);
    return corner.y + ImGui::CalcTextSize(text.data(), end, false, wrap).y;
}

void Page::heading(Vec2 at, std::string_view text, double size, const Color& color) const {
    canvas_.moved(at).in_points().text({}, text, size, color, Align::left);
}

Box Grid::cell(int index) const {
    const Vec2 pitch{(area.size().x + gap) / columns, (area.size().y + gap) / rows};
    const int row = index / columns;
    const Vec2 corner = area.min + Vec2{pitch.x * (index % columns), pitch.y * row};
    const auto whole = [](Vec2 point) { return Vec2{std::round(point.x), std::round(point.y)}; };
    return {whole(corner), whole(corner + pitch - Vec2{gap, gap})};
}

}  // namespace demo
