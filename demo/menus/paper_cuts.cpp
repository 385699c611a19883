#include "menus/paper_cuts.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

/// The ends of each strip, in a cell from -1 to 1.
std::vector<std::array<Vec2, 2>> strips_of(char letter) {
    constexpr std::array<Vec2, 2> stem{{{-1, -1}, {-1, 1}}};
    constexpr std::array<Vec2, 2> far_stem{{{1, -1}, {1, 1}}};
    constexpr std::array<Vec2, 2> roof{{{-1, 1}, {1, 1}}};
    constexpr std::array<Vec2, 2> sill{{{-1, -1}, {1, -1}}};
    constexpr std::array<Vec2, 2> post{{{0, -1}, {0, 1}}};
    const auto strip = [](Vec2 from, Vec2 to) { return std::array{from, to}; };
    switch (letter) {
        case 'H': return {strip({-1, 0}, {1, 0}), stem, far_stem};
        case 'A':
            return {strip({-0.6, -0.45}, {0.6, -0.45}), strip({-1.1, -1}, {0, 1}),
                    strip({1.1, -1}, {0, 1})};
        case 'N': return {strip({-0.9, 0.9}, {0.9, -0.9}), stem, far_stem};
        case 'G':
            return {stem, roof, sill, strip({1, -1}, {1, -0.1}), strip({0.4, -0.1}, {1, -0.1})};
        case 'T': return {post, roof};
        case 'I': return {post, strip({-0.6, 1}, {0.6, 1}), strip({-0.6, -1}, {0.6, -1})};
        case 'M':
            return {strip({-1, 0.9}, {0, 0}), strip({1, 0.9}, {0, 0}), strip({-1.2, -1}, {-1.2, 1}),
                    strip({1.2, -1}, {1.2, 1})};
        default: return {strip({-1, 0}, {0.5, 0}), stem, roof, sill};
    }
}

void draw_letter(const Canvas& cell, char letter, double width, const Color& color) {
    for (const auto& [from, to] : strips_of(letter)) {
        const Vec2 start{from.x * 21, from.y * 30};
        const Vec2 end{to.x * 21, to.y * 30};
        const Vec2 overhang = normalized(end - start) * (width / 2);
        cell.line(start - overhang, end + overhang, width, color);
    }
}

}  // namespace

void draw_scrap(const Canvas& page, const Box& box, const Color& color, double lift) {
    hangtime::Random dice{static_cast<std::uint64_t>(
        std::abs(std::lround(box.center().x * 7 + box.center().y * 131 + 9000)))};
    const double crook = std::min(box.size().y / 12, 7.0);
    std::array<Vec2, 4> corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (Vec2& corner : corners) corner += Vec2{dice.real() - 0.5, dice.real() - 0.5} * crook;
    page.moved({lift, -lift}).polygon(corners, palette::ink.with_alpha(0.25));
    page.polygon(corners, color);
}

void draw_words(const Canvas& page, Vec2 at, std::string_view text, const WordStyle& style) {
    if (text.empty()) return;
    const double fit = std::min(1.0, style.max_width / Canvas::text_width(text, style.size));
    page.text(at, text, style.size * fit, style.color, style.align);
}

void draw_logo(const Canvas& page, double seconds) {
    double place = -3.5;
    for (const char letter : std::string_view{"HANGTIME"}) {
        const double sway = std::sin(2.2 * seconds - 0.7 * place);
        const Canvas cell = page.moved({80 * place, 36 - 3.6 * place * place + 4 * sway})
                                .turned(-3.6 * place + 1.5 * sway);
        draw_letter(cell.moved({4, -5}), letter, 24, palette::rock);
        draw_letter(cell, letter, 24, palette::paper);
        draw_letter(cell, letter, 15, place < 0 ? palette::hero : palette::danger);
        ++place;
    }
}

void draw_confetti(const Canvas& page, double seconds) {
    constexpr std::array colors{palette::gold, palette::hero, palette::danger_lit, palette::rubber};
    const Box all = page.visible().grown(12);
    hangtime::Random dice{7};
    for (std::size_t scrap = 0; scrap < 90; ++scrap) {
        const double across = dice.real();
        const double start = dice.real();
        const double fallen = std::fmod(start + seconds * (0.1 + 0.1 * dice.real()), 1.0);
        const double flutter = 3 * seconds + 40 * across;
        page.moved({all.min.x + all.size().x * across + 14 * std::sin(flutter),
                    all.max.y - all.size().y * fallen})
            .turned(50 * flutter)
            .box({{-6, -3.5}, {6, 3.5}}, colors[scrap % colors.size()]);
    }
}

}  // namespace demo
