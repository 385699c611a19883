#include "menus/menu_view.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <hangtime/base/math.hpp>

#include "menus/map_view.hpp"
#include "view/backdrop.hpp"
#include "view/canvas.hpp"
#include "view/terrain.hpp"

/// The shapes that the menus are made of, in the units of a `MenuPage`.

namespace demo {
namespace {

struct WordStyle {
    double size = 20;
    Color color{};
    double max_width = 900;
    Align align = Align::center;
};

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
            return {strip({-0.6, -0.45}, {0.6, -0.45}), strip({-1.1, -1}, {-0.3, 0.7}),
                    strip({1.1, -1}, {0.3, 0.7}), strip({-0.18, 1}, {0.18, 1})};
        case 'N': return {strip({-0.72, 0.7}, {0.72, -0.7}), stem, far_stem};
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

/// A scrap with slightly crooked sides and a shadow. The same box always gives the same scrap.
void draw_scrap(const Canvas& page, const Box& box, const Color& color, double lift = 3) {
    hangtime::Random rng{static_cast<std::uint64_t>(
        std::abs(std::lround(box.center().x * 7 + box.center().y * 131 + 9000)))};
    const double crook = std::min(box.size().y / 12, 7.0);
    std::array<Vec2, 4> corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (Vec2& corner : corners) corner += Vec2{rng.real() - 0.5, rng.real() - 0.5} * crook;
    page.moved({lift, -lift}).polygon(corners, palette::ink.with_alpha(0.25));
    page.polygon(corners, color);
}

/// One line, made smaller if it is too wide.
void draw_words(const Canvas& page, Vec2 at, std::string_view text, const WordStyle& style) {
    if (text.empty()) return;
    const double fit = std::min(1.0, style.max_width / Canvas::text_width(text, style.size));
    page.text(at, text, style.size * fit, style.color, style.align);
}

/// The game's name, in strips of paper along the arc of a jump.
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
    hangtime::Random rng{7};
    for (std::size_t scrap = 0; scrap < 90; ++scrap) {
        const double across = rng.real();
        const double start = rng.real();
        const double fallen = std::fmod(start + seconds * (0.1 + 0.1 * rng.real()), 1.0);
        const double flutter = 3 * seconds + 40 * across;
        page.moved({all.min.x + all.size().x * across + 14 * std::sin(flutter),
                    all.max.y - all.size().y * fallen})
            .turned(50 * flutter)
            .box({{-6, -3.5}, {6, 3.5}}, colors[scrap % colors.size()]);
    }
}

constexpr Color button_paper = Color::from_hex(0xf6e6c4);

void draw_slider(const Canvas& page, const MenuItem& item, const Color& ink) {
    const Box track = item.track();
    const double y = track.center().y;
    const double share = (*item.value - item.range.min) / (item.range.max - item.range.min);
    const Vec2 knob{std::lerp(track.min.x, track.max.x, std::clamp(share, 0.0, 1.0)), y};
    draw_words(page, {item.box.min.x + 18, y}, item.label,
               {21, ink, track.min.x - item.box.min.x - 32, Align::left});
    page.box(track, palette::ink.with_alpha(0.2));
    page.box({track.min, {knob.x, track.max.y}}, palette::rock);
    page.disc(knob, 11, palette::rock);
    page.disc(knob, 8, palette::gold);
    draw_words(page, {item.box.max.x - 14, y}, fmt::format("{:.0f}%", *item.value * 100),
               {19, ink, 60, Align::right});
}

void draw_field(const Canvas& page, const MenuItem& item, const Color& ink, bool focused) {
    const Box slot{item.box.min + Vec2{130, 6}, item.box.max - Vec2{8, 6}};
    const Vec2 start{slot.min.x + 10, slot.center().y};
    const double room = slot.size().x - 20;
    const std::string& text = *item.text;
    draw_words(page, {item.box.min.x + 18, start.y}, item.label, {21, ink, 104, Align::left});
    page.box(slot, palette::paper);
    draw_words(page, start, text.empty() ? item.detail : text,
               {21, palette::rock.with_alpha(text.empty() ? 0.45 : 1), room, Align::left});
    const Vec2 caret =
        start + Vec2{text.empty() ? -3 : std::min(Canvas::text_width(text, 21), room) + 2, 0};
    if (focused) page.line(caret - Vec2{0, 11}, caret + Vec2{0, 11}, 2, palette::hero_shade);
}

void draw_menu_item(const Canvas& page, const MenuItem& item, bool focused, bool on_sheet) {
    const Color ink = focused ? palette::paper : palette::rock;
    const Color resting = on_sheet ? button_paper : palette::paper;
    draw_scrap(page, item.box.grown(focused ? 3 : 0), focused ? palette::hero_shade : resting,
               focused ? 5 : 2.5);
    if (item.value) return draw_slider(page, item, ink);
    if (item.text) return draw_field(page, item, ink, focused);
    const Vec2 middle = item.box.center();
    const double width = item.box.size().x - 20;
    if (item.badge.empty())
        return draw_words(page, middle, item.label, {item.box.size().y / 2 + 1, ink, width});
    page.disc(middle + Vec2{0, 25}, 17, item.done ? palette::gold : palette::paper);
    draw_words(page, middle + Vec2{0, 25}, item.badge, {22, palette::rock});
    draw_words(page, middle + Vec2{0, -9}, item.label, {21, ink, width});
    draw_words(page, middle + Vec2{0, -32}, item.detail, {16, ink.with_alpha(0.8), width});
}

void draw_sheet(const Canvas& canvas, const MenuPage& page) {
    draw_scrap(canvas, page.sheet, palette::paper, 8);
    const Vec2 top{0, page.sheet.max.y};
    const double half = std::min({page.sheet.max.x - 24, page.size.x / 2 - 50, 200.0});
    for (const double side : {-1.0, 1.0}) {
        const Canvas tail = canvas.moved(top + Vec2{side * half, -8}).scaled({side, 1});
        tail.polygon({{-20, 22}, {38, 22}, {22, 0}, {-20, 0}}, palette::steel);
        tail.polygon({{-20, 0.5}, {22, 0.5}, {38, -22}, {-20, -22}}, palette::steel);
    }
    draw_scrap(canvas, {top - Vec2{half, 24}, top + Vec2{half, 26}}, palette::rock);
    draw_words(canvas, top + Vec2{0, 1}, page.heading, {32, palette::paper, 2 * half - 30});
}

}  // namespace

void MenuView::draw(Menus& menus, const Box& screen, double seconds) {
    seconds_ += seconds;
    const MenuPage page = menus.page();
    const double scale = std::min(screen.size().x / page.size.x, screen.size().y / page.size.y);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const Canvas still{list, screen, scale};
    last_ = still;
    const double to_come = std::pow(1 - std::min(menus.age() / 0.22, 1.0), 3);
    if (menus.fills_window())
        draw_landscape(screen, still,
                       std::min(page.sheet.min.x - 80, phone_sized() ? -330.0 : -300.0));
    else
        still.seamless().box(still.visible().grown(1),
                             palette::ink.with_alpha(0.4 * (1 - to_come)));
    if (menus.screen() == Screen::title)
        draw_logo(still.moved(page.logo).scaled({page.logo_scale, page.logo_scale}), seconds_);
    if (is_ending(menus.screen())) draw_confetti(still, seconds_);

    const Canvas canvas = still.moved({0, -40 * to_come});
    const bool on_sheet = !page.heading.empty();
    if (on_sheet) draw_sheet(canvas, page);
    if (const auto& map = menus.status.map; map && menus.screen() == Screen::map)
        draw_world_map(canvas, *map, page.sheet, seconds_);
    for (const Caption& caption : page.captions) {
        draw_words(canvas, caption.at, caption.text,
                   {caption.size, palette::rock,
                    std::min(caption.max_width, on_sheet ? page.sheet.size().x - 28 : 900)});
    }
    for (std::size_t index = 0; index < page.items.size(); ++index)
        draw_menu_item(canvas, page.items[index], index == menus.focus(), on_sheet);
    const Box all = still.visible();
    if (!page.hint.empty())
        still.box({all.min - Vec2{1, 1}, {all.max.x + 1, all.min.y + 28}}, palette::rock);
    draw_words(still, {0, all.min.y + 14}, page.hint, {16, palette::paper, page.size.x - 20});
    list.PopClipRect();
}

void MenuView::draw_landscape(const Box& screen, const Canvas& page, double fox_x) {
    constexpr double pace = 4;  // tiles/s
    const double run = pace * seconds_;
    const Scenery& scenery = scenery_of(Theme::meadow);
    draw_backdrop({*ImGui::GetBackgroundDrawList(), screen, screen.size().y / 15}, scenery,
                  {run, 7}, seconds_);

    const Canvas ground = page.moved({0, page.visible().min.y + 76}).scaled({72, 72});
    const Box seen = ground.visible().grown(1);
    ground.box({seen.min, {seen.max.x, 0}}, scenery.rock);
    for (auto x = static_cast<std::int64_t>(std::floor(run + seen.min.x));
         static_cast<double>(x) < run + seen.max.x; ++x) {
        const double left = static_cast<double>(x) - run;
        draw_turf(ground, scenery, {left, 0}, {left + 1, 0},
                  hangtime::Random{static_cast<std::uint64_t>(x)});
    }

    // It runs for 2 s, and jumps for 1.
    const double flight = std::max(std::fmod(seconds_, 3.0) - 2, 0.0);
    const char* in_air = flight < 0.5 ? "jump" : "fall";
    if (const hangtime::BoneClip* clip = animator_.rig().find_clip(flight > 0 ? in_air : "run");
        clip && fox_x > page.visible().min.x + 60) {
        figure_.draw_clip(ground.moved({fox_x / 72, 8 * flight * (1 - flight)}).scaled({1.3, 1.3}),
                          *clip, std::fmod(2 * seconds_, 1.0));
    }
}

void Transition::close_for(const Destination& next) {
    next_ = next;
    seconds_ = 0;
    closing_ = true;
}

std::optional<Destination> Transition::advance(double seconds) {
    seconds_ += seconds;
    if (!closing_ || seconds_ < sweep + hold) return std::nullopt;
    closing_ = false;
    return next_;
}

void Transition::draw(const Box& screen) const {
    if (seconds_ >= 2 * sweep + hold) return;
    const double to_come = std::max(1 - seconds_ / sweep, 0.0);
    const double gone = std::max((seconds_ - hold) / sweep - 1, 0.0);
    const Canvas window{*ImGui::GetForegroundDrawList(), screen, screen.size().y / 540};
    const Box all = window.visible();
    const Canvas sheet =
        window.moved({(to_come * to_come - gone * gone) * (all.size().x + 160), 0});
    for (const auto& [margin, color] : {std::pair{40.0, palette::hero}, {2.0, palette::rock}}) {
        const Box body = all.grown(margin);
        sheet.box(body, color);
        for (int tooth = -6; tooth <= 6; ++tooth) {
            for (const double side : {-1.0, 1.0}) {
                sheet.moved({side * (body.max.x - 1), 54.0 * tooth})
                    .polygon({{0, -27}, {side * 30, 0}, {0, 27}}, color);
            }
        }
    }
    draw_words(sheet, {}, next_.title, {52, palette::paper, all.size().x - 60});
}

}  // namespace demo
