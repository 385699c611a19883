#include "view/gates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>

namespace demo {
namespace {

constexpr std::array<std::pair<std::string_view, Color>, 8> flag_colors{{
    {"gold", palette::gold},
    {"blue", Color::from_hex(0x4aa8f0)},
    {"green", Color::from_hex(0x7fd65a)},
    {"red", Color::from_hex(0xf2554a)},
    {"purple", Color::from_hex(0xb884ea)},
    {"silver", Color::from_hex(0xd5dde8)},
    {"pink", Color::from_hex(0xff9ccb)},
    {"teal", Color::from_hex(0x3fd0c0)},
}};
constexpr std::size_t emblem_count = 5;
constexpr Color sandstone = Color::from_hex(0xd9a066);

Badge numbered_badge(std::uint64_t number, std::string_view flag_name) {
    Badge badge{flag_colors.at(number % flag_colors.size()).second,
                static_cast<int>(number % emblem_count)};
    const std::string name = hangtime::lower_case(flag_name);
    if (name.starts_with("orange")) badge.color = palette::hero;
    for (const auto& [word, color] : flag_colors) {
        if (name.starts_with(word)) badge.color = color;
    }
    return badge;
}

Color shade_of(const Color& color, double amount = 0.3) {
    return lerp(color, palette::ink, amount);
}

Color tint_of(const Color& color, double amount = 0.5) {
    return lerp(color, palette::paper, amount);
}

Vec2 on_circle(double turns, double radius = 1) {
    return Vec2{std::sin(2 * std::numbers::pi * turns), std::cos(2 * std::numbers::pi * turns)} *
           radius;
}

/// Part of a disc about the origin, clockwise from the top.
void draw_sector(const Canvas& canvas, double radius, double share, const Color& color) {
    constexpr int slices = 24;
    for (int slice = 0; slice < share * slices; ++slice) {
        const double end = std::min((slice + 1.0) / slices, share);
        canvas.seamless().polygon(
            {{}, on_circle(1.0 * slice / slices, radius), on_circle(end, radius)}, color);
    }
}

/// Calls `draw(cell)` for the visible ones of the cells, about a tile each, that `area` is cut
/// into.
void for_cells(const Canvas& world, const Box& area, const auto& draw) {
    const Vec2 counts{std::max(std::round(area.size().x), 1.0),
                      std::max(std::round(area.size().y), 1.0)};
    const Vec2 size{area.size().x / counts.x, area.size().y / counts.y};
    if (size.x <= 0 || size.y <= 0) return;
    const Box view = world.visible().grown(4).moved(-area.min);
    const auto cell = [](double at, double count) {
        return static_cast<int>(std::clamp(at, 0.0, std::min(count, 1e9)));
    };
    for (int y = cell(view.min.y / size.y, counts.y); y < cell(view.max.y / size.y + 1, counts.y);
         ++y) {
        for (int x = cell(view.min.x / size.x, counts.x);
             x < cell(view.max.x / size.x + 1, counts.x); ++x) {
            const Vec2 corner = area.min + Vec2{x * size.x, y * size.y};
            draw(Box{corner, corner + size});
        }
    }
}

/// The four stones of a crumbling block that is 1 across, about its middle.
constexpr std::array<std::array<Vec2, 4>, 4> stones{{
    {{{-0.5, 0.5}, {-0.5, -0.04}, {-0.04, 0.06}, {0.1, 0.5}}},
    {{{0.1, 0.5}, {-0.04, 0.06}, {0.5, -0.08}, {0.5, 0.5}}},
    {{{-0.5, -0.04}, {-0.44, -0.46}, {0.06, -0.5}, {0.16, 0.01}}},
    {{{0.16, 0.01}, {0.06, -0.5}, {0.45, -0.44}, {0.5, -0.08}}},
}};

Vec2 middle_of_stone(std::size_t stone) {
    return (stones.at(stone)[0] + stones.at(stone)[2]) / 2;
}

/// About its own middle.
void draw_stone(const Canvas& canvas, std::size_t stone) {
    const Canvas block = canvas.moved(-middle_of_stone(stone));
    const std::array<Vec2, 4>& corners = stones.at(stone);
    block.polygon(corners, shade_of(sandstone, 0.62));
    canvas.scaled({0.86, 0.86})
        .moved(-middle_of_stone(stone))
        .polygon(corners, shade_of(sandstone, 0.07 * static_cast<double>(stone)));
    if (stone < 2) {
        block.box({{corners[0].x + 0.05, 0.38}, {corners[3].x - 0.06, 0.47}}, tint_of(sandstone));
    }
    canvas.disc({0.07, -0.04}, 0.035, shade_of(sandstone));
}

/// The upper half of a door that stands upright about the origin. It slides up into its frame.
void draw_leaf(const Canvas& canvas, Vec2 half, const Color& color, double open) {
    const double edge = half.y * open;
    if (half.y - edge < 0.05) return;
    canvas.box({{-half.x, edge}, half}, shade_of(color, 0.7));
    const double inner = half.x - std::min(0.07, half.x / 4);
    canvas.box({{-inner, edge + 0.02}, {inner, half.y}}, shade_of(color, 0.22));
    canvas.box({{-inner, edge + 0.02}, {-0.55 * inner, half.y}}, color);
    for (int slat = 1; slat < 64 && edge + 0.42 * slat < half.y; ++slat) {
        const double y = edge + 0.42 * slat;
        canvas.box({{-inner, y - 0.025}, {inner, y + 0.025}}, shade_of(color, 0.5));
    }
}

void draw_move_icon(const Canvas& canvas, std::string_view move) {
    const auto chevron = [](const Canvas& at) {
        at.polygon({{-0.45, 0.6}, {0, 0}, {0.4, 0}, {-0.05, 0.6}}, palette::paper);
        at.polygon({{-0.45, -0.6}, {0, 0}, {0.4, 0}, {-0.05, -0.6}}, palette::paper);
    };
    if (move == "dash" || move == "air_jump") {
        for (const double x : {-0.25, 0.35})
            chevron(canvas.turned(move == "dash" ? 0 : 90).moved({x, 0}));
    } else if (move == "strike") {
        const Canvas sword = canvas.turned(-45);
        sword.polygon({{-0.16, -0.3}, {0.16, -0.3}, {0.16, 0.6}, {0, 0.9}, {-0.16, 0.6}},
                      palette::paper);
        sword.box({{-0.4, -0.44}, {0.4, -0.28}}, palette::gold);
        sword.box({{-0.09, -0.85}, {0.09, -0.4}}, palette::gold);
    } else if (move == "wall" || move == "climb") {
        canvas.box({{0.3, -0.7}, {0.58, 0.7}}, palette::gold);
        chevron(canvas.moved({-0.22, 0}).turned(move == "wall" ? 135 : 90).scaled({0.8, 0.8}));
    } else if (move == "glide") {
        canvas.polygon({{-0.8, 0.1}, {0.8, 0.1}, {0.45, 0.6}, {0, 0.75}, {-0.45, 0.6}},
                       palette::paper);
        for (const double x : {-0.7, 0.7}) canvas.line({x, 0.1}, {0, -0.7}, 0.1, palette::gold);
    } else {
        draw_emblem(canvas.scaled({0.8, 0.8}), 0, palette::paper);
    }
}

}  // namespace

Badge badge_of(const RoomView& room, hangtime::FlagId flag) {
    const std::vector<std::string>& flags = room.things.flags;
    const auto found = std::ranges::find(flags, flag, hangtime::flag_id);
    const std::string name = found == flags.end() ? "" : *found;
    if (room.adventure.atlas().rooms().size() > 1) return world_badge(name);
    return numbered_badge(static_cast<std::uint64_t>(found - flags.begin()), name);
}

Badge world_badge(std::string_view flag_name) {
    return numbered_badge(static_cast<std::uint64_t>(hangtime::flag_id(flag_name)), flag_name);
}

void draw_emblem(const Canvas& canvas, int emblem, const Color& color) {
    switch (emblem) {
        case 0:
            for (int point = 0; point < 5; ++point) {
                canvas.turned(72.0 * point)
                    .polygon({{0, 1.1}, {-0.32, 0.2}, {0, -0.2}, {0.32, 0.2}}, color);
            }
            break;
        case 1: canvas.disc({}, 0.75, color); break;
        case 2: canvas.polygon({{0, 1}, {-0.9, -0.6}, {0.9, -0.6}}, color); break;
        case 3: canvas.polygon({{0, 1}, {-0.8, 0}, {0, -1}, {0.8, 0}}, color); break;
        default:
            canvas.box({{-0.9, -0.28}, {0.9, 0.28}}, color);
            canvas.box({{-0.28, -0.9}, {0.28, 0.9}}, color);
    }
}

void draw_lamp(const Canvas& canvas, const Badge& badge, bool lit) {
    if (lit) canvas.disc({}, 0.42, badge.color.with_alpha(0.35));
    canvas.disc({}, 0.28, palette::ink);
    canvas.disc({}, 0.24, lit ? badge.color : shade_of(badge.color, 0.6));
    draw_emblem(canvas.scaled({0.17, 0.17}), badge.emblem, lit ? palette::paper : badge.color);
}

void draw_key(const Canvas& canvas, const Badge& badge) {
    for (const double rim : {0.045, 0.0}) {
        const auto sheet = [&](const Color& color) { return rim > 0 ? palette::ink : color; };
        for (const double x : {0.2, 0.39})
            canvas.box(Box{{x, -0.24}, {x + 0.11, 0}}.grown(rim),
                       sheet(shade_of(badge.color, 0.2)));
        canvas.box(Box{{-0.1, -0.065}, {0.5, 0.065}}.grown(rim), sheet(badge.color));
        canvas.disc({-0.25, 0}, 0.27 + rim, sheet(badge.color));
    }
    canvas.box({{0.03, 0.02}, {0.5, 0.065}}, tint_of(badge.color));
    draw_emblem(canvas.moved({-0.25, 0}).scaled({0.17, 0.17}), badge.emblem,
                shade_of(badge.color, 0.75));
}

void draw_switch(const Canvas& world, const hangtime::Switch& button, const Badge& badge,
                 double pressed, double time_left) {
    const Canvas foot = world.moved(button.bounds.feet());
    const double half = std::max(button.bounds.size().x / 2, 0.4);
    constexpr double least_timed_seconds = 0.5;  // a briefer one is a plate, to be held down
    if (button.seconds >= least_timed_seconds) {
        const Canvas dial = foot.moved({0, 1.65});
        foot.box({{-0.04, 0}, {0.04, 1.4}}, palette::steel);
        dial.shadow().disc({}, 0.4, palette::ink);
        dial.box({{-0.09, 0.3}, {0.09, 0.5}}, palette::ink);
        dial.disc({}, 0.4, palette::ink);
        dial.disc({}, 0.34, palette::paper);
        draw_sector(dial, 0.31, time_left, time_left < 0.25 ? palette::danger : badge.color);
        dial.line({}, on_circle(time_left, 0.3), 0.05, palette::ink);
        dial.disc({}, 0.055, palette::ink);
    }
    const double top = std::lerp(0.52, 0.29, pressed);
    const Box cap{{0.14 - half, 0.02}, {half - 0.14, top}};
    foot.rounded_box(cap.grown(0.04), 0.12, palette::ink);
    foot.rounded_box(cap, 0.1, tint_of(badge.color, 0.15 * pressed));
    draw_emblem(foot.moved({0, top - 0.17}).scaled({0.13, 0.13}), badge.emblem,
                shade_of(badge.color, 0.75));
    foot.polygon({{-half - 0.04, 0}, {half + 0.04, 0}, {half - 0.04, 0.18}, {0.04 - half, 0.18}},
                 palette::ink);
    foot.polygon({{0.02 - half, 0}, {half - 0.02, 0}, {half - 0.07, 0.14}, {0.07 - half, 0.14}},
                 palette::steel);
}

void draw_door(const Canvas& world, const Box& area, const Badge& badge, double open) {
    const bool flat = area.size().x > area.size().y;
    const Vec2 half = (flat ? Vec2{area.size().y, area.size().x} : area.size()) / 2;
    world.box(area, badge.color.with_alpha(0.16));
    for (const Canvas& sheet : {world.shadow(), world}) {
        for (const double side : {1, -1}) {
            const Canvas end = sheet.moved(area.center()).turned(flat ? 90 : 0).scaled({1, side});
            draw_leaf(end, half, badge.color, open);
            end.box({{-half.x - 0.06, half.y - 0.14}, {half.x + 0.06, half.y}}, palette::ink);
            end.box({{-half.x, half.y - 0.1}, {half.x, half.y - 0.03}}, badge.color);
        }
    }
    // The lock turns and shrinks away before the halves have gone far.
    const double size = std::min(half.x + 0.04, 0.5) * (1 - 2 * open);
    const Canvas middle = world.moved(area.center());
    if (size <= 0) {
        draw_emblem(middle.scaled({0.24, 0.24}), badge.emblem, badge.color.with_alpha(0.5));
        return;
    }
    const Canvas lock = middle.turned(-240 * open).scaled({size, size});
    lock.disc({}, 1, palette::ink);
    lock.disc({}, 0.86, tint_of(badge.color, 0.35));
    draw_emblem(lock.scaled({0.58, 0.58}), badge.emblem, shade_of(badge.color, 0.75));
}

void draw_ability(const Canvas& canvas, std::string_view move, double seconds) {
    for (int ray = 0; ray < 10; ++ray) {
        const double reach = 0.85 + 0.1 * std::sin(4 * seconds + 3.0 * ray);
        canvas.turned(36.0 * ray + 25 * seconds)
            .polygon({{-0.13, 0.35}, {0.13, 0.35}, {0, reach}},
                     ray % 2 ? palette::paper : palette::gold);
    }
    canvas.disc({}, 0.5, palette::ink);
    canvas.disc({}, 0.46, palette::gold);
    canvas.disc({}, 0.38, shade_of(palette::water, 0.25));
    draw_move_icon(canvas.scaled({0.34, 0.34}), move);
}

void draw_crumble(const Canvas& world, const Box& area, double strain, double formed,
                  double seconds) {
    const double size = 1 + (1 - formed) * (2.2 * formed - 1);  // it overshoots
    if (size <= 0) return;
    for (const Canvas& sheet : {world.shadow(), world}) {
        for_cells(world, area, [&](const Box& cell) {
            for (std::size_t stone = 0; stone < stones.size(); ++stone) {
                const double phase = 55 * seconds + 2.1 * static_cast<double>(stone) + cell.min.x;
                const double shake = strain > 0 ? 0.4 + strain : 0;
                draw_stone(sheet.moved(cell.center())
                               .scaled(cell.size())
                               .moved(middle_of_stone(stone) * (1 + 0.14 * strain) +
                                      Vec2{0.03 * shake * std::sin(phase), 0})
                               .turned(5 * shake * std::cos(0.7 * phase))
                               .scaled({size, size}),
                           stone);
            }
        });
    }
}

void draw_fallen_crumble(const Canvas& world, const Box& area, double seconds) {
    constexpr double fall_seconds = 0.55;
    const double size = 1 - std::pow(seconds / fall_seconds, 3);
    for_cells(world, area, [&](const Box& cell) {
        const Canvas block = world.moved(cell.center()).scaled(cell.size());
        for (int side = 0; side < 4; ++side) {
            for (const double x : {-0.42, 0.14}) {
                block.turned(90.0 * side)
                    .box({{x, 0.41}, {x + 0.28, 0.46}}, palette::paper.with_alpha(0.6));
            }
        }
        for (std::size_t stone = 0; size > 0 && stone < stones.size(); ++stone) {
            const Vec2 from = middle_of_stone(stone);
            const double drop = (11 - 8 * from.y) * seconds * seconds;
            draw_stone(block.moved(from + Vec2{3 * from.x * seconds, -drop})
                           .turned(-900 * from.x * seconds)
                           .scaled({size, size}),
                       stone);
        }
    });
}

void draw_track(const Canvas& world, Vec2 start, const hangtime::PlatformPath& path,
                const Color& color) {
    const Box view = world.visible().grown(1);
    const auto stretch = [&](Vec2 from, Vec2 to) {
        if (from == to || !view.touches(Box::around(from, to))) return;
        const int dots = static_cast<int>(std::clamp(length(to - from) / 0.4 + 0.5, 1., 4096.));
        for (int dot = 0; dot < dots; ++dot)
            world.disc(lerp(from, to, (dot + 0.5) / dots), 0.05, color);
        if (path.points.empty()) return;
        for (const Vec2 stop : {from, to}) world.disc(stop, 0.12, color);
    };
    if (path.points.empty()) return stretch(start, start + path.offset);
    const Vec2 shift = start - path.points.front();
    for (std::size_t point = 1; point < path.points.size(); ++point)
        stretch(path.points[point - 1] + shift, path.points[point] + shift);
    if (path.loops) stretch(path.points.back() + shift, start);
}

void draw_saws(const Canvas& world, const Box& area, double seconds) {
    const double side = std::max(std::min(area.size().x, area.size().y), 0.3);
    const Box blades{area.min / side, area.max / side};
    const Canvas space = world.scaled({side, side});
    for (const Canvas& sheet : {world.shadow(), world}) {
        for_cells(space, blades, [&](const Box& cell) {
            const Canvas blade =
                sheet.scaled({side, side}).moved(cell.center()).turned(-500 * seconds);
            for (int tooth = 0; tooth < 10; ++tooth) {
                const Canvas spoke = blade.turned(36.0 * tooth);
                spoke.polygon({{-0.17, 0.36}, {0.12, 0.36}, {0.16, 0.64}}, palette::danger);
                spoke.polygon({{0.02, 0.36}, {0.12, 0.36}, {0.16, 0.64}}, palette::danger_lit);
            }
            blade.disc({}, 0.43, shade_of(palette::danger));
            blade.disc({}, 0.35, palette::mountains);
            for (int hole = 0; hole < 3; ++hole)
                blade.disc(on_circle(hole / 3.0, 0.22), 0.055, palette::steel);
            blade.disc({}, 0.1, palette::ink);
        });
    }
}

void draw_crate(const Canvas& world, const Box& area) {
    const double beam = std::min({0.17, area.size().x / 4, area.size().y / 4});
    const Box face = area.grown(-beam / 5);
    const Box panel = area.grown(-beam);
    const Color pine = lerp(palette::wood, palette::straw, 0.6);
    world.shadow().box(area, palette::ink);
    world.box(area, shade_of(palette::wood, 0.6));
    world.box(face, pine);
    world.box(panel, palette::wood);
    for (const double share : {1 / 3.0, 2 / 3.0}) {
        const double x = std::lerp(panel.min.x, panel.max.x, share);
        world.line({x, panel.min.y}, {x, panel.max.y}, 0.03, shade_of(palette::wood));
    }
    world.line(panel.min, panel.max, beam * 0.9, pine);
    world.box({{face.min.x, face.max.y - beam / 3}, face.max}, palette::straw);
    const Box nails = area.grown(-0.62 * beam);
    for (const double x : {nails.min.x, nails.max.x}) {
        for (const double y : {nails.min.y, nails.max.y})
            world.disc({x, y}, beam / 6, shade_of(palette::wood, 0.6));
    }
}

void draw_portal(const Canvas& world, const Box& area, double seconds) {
    const Vec2 radii{std::max(area.size().x / 2, 0.6), std::max(area.size().y / 2, 0.9)};
    const Canvas gate = world.moved(area.feet() + Vec2{0, radii.y}).scaled(radii);
    gate.disc({}, 1.25 + 0.06 * std::sin(4 * seconds), palette::portal.with_alpha(0.3));
    gate.disc({}, 1.06, palette::ink);
    gate.disc({}, 1, palette::portal);
    for (int ring = 0; ring < 5; ++ring) {
        gate.disc(on_circle(0.5 * seconds + 0.17 * ring, 0.03 * ring), 0.88 - 0.16 * ring,
                  shade_of(ring % 2 ? palette::water : palette::rubber, 0.17 * ring));
    }
    for (int mote = 0; mote < 9; ++mote) {
        const double left = 1 - std::fmod(0.6 * seconds + mote / 9.0, 1.0);
        gate.moved(on_circle(0.38 * mote - 0.6 * left, 1.5 * left))
            .scaled({1 / radii.x, 1 / radii.y})
            .disc({}, 0.07 * std::sin(std::numbers::pi * left), palette::paper);
    }
}

void draw_portal_exit(const Canvas& foot, double seconds) {
    foot.rounded_box({{-0.55, -0.04}, {0.55, 0.12}}, 0.07, palette::ink);
    foot.rounded_box({{-0.5, 0}, {0.5, 0.08}}, 0.04, palette::portal);
    for (int mote = 0; mote < 5; ++mote) {
        const double risen = std::fmod(0.5 * seconds + 0.4 * mote, 1.0);
        foot.disc({0.18 * (mote - 2), 0.1 + 1.1 * risen}, 0.07 * (1 - risen), palette::portal);
    }
}

}  // namespace demo
