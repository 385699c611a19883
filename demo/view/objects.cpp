#include "view/objects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/aseprite.hpp>

#include "platform/screen.hpp"

namespace demo {
namespace {

/// Breaks it at spaces. `width` is in heights of a line.
std::vector<std::string_view> wrapped_lines(std::string_view text, double width) {
    constexpr std::size_t max_lines = 8;
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < max_lines) {
        std::size_t end = text.find(' ');
        while (end != std::string_view::npos) {
            const std::size_t next = text.find(' ', end + 1);
            if (Canvas::text_width(text.substr(0, next), 1) > width) break;
            end = next;
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return lines;
}

/// It stands on the origin, and is measured in heights of a line.
void draw_board(const Canvas& board, std::string_view title,
                const std::vector<std::string_view>& lines) {
    constexpr double title_size = 1.25;
    double width = Canvas::text_width(title, title_size);
    for (const std::string_view line : lines) width = std::max(width, Canvas::text_width(line, 1));
    double y = 1.05 * static_cast<double>(lines.size());
    const Box face = Box::standing_at({}, {width + 0.5, y + title_size}).grown(0.3);
    board.moved({0.2, -0.2}).rounded_box(face.grown(0.22), 0.5, palette::shadow);
    board.rounded_box(face.grown(0.22), 0.5, palette::wood);
    board.rounded_box(face, 0.3, palette::paper);
    board.text({0, y + title_size / 2}, title, title_size,
               lerp(palette::hero_shade, palette::wood, 0.3));
    for (const std::string_view line : lines) {
        board.text({0, y - 0.52}, line, 1, palette::ink);
        y -= 1.05;
    }
}

}  // namespace

hangtime::Result<Flipbook> Flipbook::load(const std::filesystem::path& file, const char* clip,
                                          hangtime::Warnings& warnings) {
    const auto loaded = hangtime::load_aseprite(file);
    if (!loaded) return loaded.error();
    warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    auto sprite = hangtime::Sprite::from(loaded->sheet);
    if (!sprite) return hangtime::Problem{sprite.error().message, file.string()};
    const auto found = sprite->find_clip(clip);
    if (!found)
        return hangtime::Problem{std::string{"it needs a tag named "} + clip, file.string()};
    constexpr std::size_t max_pixels = 4096UL * 4096;
    const auto image = load_image(
        {.file = file.parent_path() / hangtime::to_path(loaded->sheet.image)}, max_pixels);
    if (!image) return image.error();
    return Flipbook{std::move(*sprite), *found, *image};
}

void Flipbook::draw(const Canvas& world, const hangtime::SpritePlacement& placement,
                    double seconds) const {
    hangtime::Playhead playhead;
    playhead.advance(sprite_.clips()[clip_], seconds);
    const std::size_t frame = sprite_.frame_at(clip_, playhead);
    const auto [x, y, width, height] = sprite_.sheet().frames[frame].source;
    const auto part = [&](double across, double down) {
        return Vec2{across / image_->width, down / image_->height};
    };
    auto [min, max] = sprite_.picture_box(frame, placement);
    if (placement.mirrored) std::swap(min.x, max.x);
    world.image(*image_, {part(x, y), part(x + width, y + height)},
                {Vec2{min.x, max.y}, max, Vec2{max.x, min.y}, min});
}

void draw_gem(const Canvas& canvas, double turns) {
    constexpr double girdle = 0.1;
    constexpr double table = 0.31;
    constexpr Vec2 point{0, -0.38};
    const auto outline = [&](const Canvas& on, const Color& color) {
        on.polygon({point, {0.36, girdle}, {0.2, table}, {-0.2, table}, {-0.36, girdle}}, color);
    };
    outline(canvas.scaled({1.2, 1.2}), lerp(palette::wood, palette::ink, 0.45));
    outline(canvas, palette::gold);
    // Six facets, of which those in front are lit from the left.
    const double spin = 6 * turns - std::floor(6 * turns);
    const auto ridge = [&](int facet) {
        return 0.36 * std::sin(std::clamp((facet + spin) / 3, -0.5, 0.5) * hangtime::math::pi);
    };
    for (int facet = -3; facet < 2; ++facet) {
        const double left = ridge(facet);
        const double right = ridge(facet + 1);
        if (right - left < 0.01) continue;
        const double lit = 0.5 - (left + right) / 1.44;
        canvas.seamless().polygon({point, {right, girdle}, {left, girdle}},
                                  lerp(palette::gold_shade, palette::sun, lit * lit));
        canvas.seamless().polygon(
            {{left, girdle}, {right, girdle}, {right * 0.55, table}, {left * 0.55, table}},
            lerp(palette::gold, palette::paper, lit));
    }
}

void draw_checkpoint(const Canvas& world, const Box& area, bool current, double seconds) {
    const Color cloth = current ? palette::water : palette::paper;
    const double height = current ? 1.5 : 0.85;
    const auto edge = [&](int fold, double side) {
        const double along = fold / 4.0;
        const double lift = current ? 0.09 * std::sin(6 * seconds - 4 * along) : -0.22 * along;
        return Vec2{(current ? 0.95 : 0.6) * along,
                    height + along * lift + side * 0.3 * (1 - along)};
    };
    for (const Canvas& sheet : {world.shadow(), world}) {
        const Canvas foot = sheet.moved(area.feet());
        for (int fold = 0; fold < 4; ++fold) {
            foot.polygon({edge(fold, -1), edge(fold + 1, -1), edge(fold + 1, 1), edge(fold, 1)},
                         lerp(cloth, palette::ice, fold % 2 ? 0.35 : 0));
        }
        foot.box({{-0.05, 0}, {0.05, 1.85}}, palette::wood);
        foot.disc({0, 1.9}, 0.11, current ? palette::gold : palette::paper);
    }
    world.moved(area.feet())
        .polygon({{-0.3, 0}, {0.3, 0}, {0.17, 0.2}, {-0.17, 0.2}}, palette::steel);
}

void draw_finish(const Canvas& foot, double seconds) {
    constexpr double half = 1.2;
    constexpr std::array pennants{palette::gold, palette::water, palette::danger_lit};
    foot.box({{-half, 0}, {half, 3}}, palette::sun.with_alpha(0.25 + 0.08 * std::sin(3 * seconds)));
    for (const Canvas& sheet : {foot.shadow(), foot}) {
        for (std::size_t index = 0; index < 6; ++index) {
            const double x = 0.36 * (static_cast<double>(index) - 2.5);
            sheet.moved({x, 2.55 + 0.25 * x * x})
                .turned(24 * x + 8 * std::sin(4 * seconds + 3 * x))
                .polygon({{-0.17, 0}, {0.17, 0}, {0, -0.42}}, pennants.at(index % 3));
        }
        for (const double x : {-half, half}) {
            sheet.box({{x - 0.11, 0}, {x + 0.11, 3.3}}, palette::paper);
            for (int stripe = 0; stripe < 5; ++stripe) {
                sheet.moved({x, 0.25 + 0.55 * stripe})
                    .polygon({{-0.11, 0}, {0.11, 0.14}, {0.11, 0.4}, {-0.11, 0.26}},
                             palette::hero_shade);
            }
        }
        sheet.rounded_box({{-half - 0.35, 2.95}, {half + 0.35, 3.85}}, 0.2, palette::gold_shade);
    }
    foot.rounded_box({{-half - 0.27, 3.03}, {half + 0.27, 3.77}}, 0.14, palette::gold);
    foot.text({0, 3.4}, "FINISH", 0.7, palette::ink);
}

void draw_spring(const Canvas& world, const Box& area, double stretch) {
    const Canvas foot = world.moved(area.feet());
    const double half = area.size().x / 2;
    const double top = area.size().y * stretch;
    for (int fold = 0; fold < 4; ++fold) {
        const double low = (fold % 2 ? 0.75 : 0.4) * half;
        const double high = 1.15 * half - low;
        foot.polygon({{-low, top * fold / 4},
                      {low, top * fold / 4},
                      {high, top * (fold + 1) / 4},
                      {-high, top * (fold + 1) / 4}},
                     fold % 2 ? palette::paper : palette::mountains);
    }
    foot.box({{-0.8 * half, 0}, {0.8 * half, 0.06}}, palette::steel);
    foot.rounded_box({{-half, top - 0.06}, {half, top + 0.16}}, 0.1, palette::rubber);
    foot.moved({0, top}).polygon({{-0.14, -0.02}, {0.14, -0.02}, {0, 0.13}}, palette::paper);
}

void draw_burr(const Canvas& world, const Box& area) {
    const Canvas burr = world.moved(area.center()).scaled(area.size());
    for (int thorn = 0; thorn < 10; ++thorn) {
        burr.turned(36.0 * thorn).polygon({{0.3, -0.13}, {0.65, 0}, {0.3, 0.13}}, palette::ink);
    }
    burr.disc({}, 0.42, palette::gold_shade);
}

void draw_pickup(const Canvas& world, const Flipbook& gem, const Box& area, double seconds) {
    const Vec2 center = area.center() + Vec2{0, 0.1 * std::sin(3 * seconds)};
    world.disc(center, 0.55, palette::paper.with_alpha(0.6));
    gem.draw(world, {.feet = center - Vec2{0, 0.5}, .pixels_per_tile = 36}, seconds);
}

void draw_sign(const Canvas& world, const Sign& sign) {
    const std::string& how =
        by_touch() && !sign.how_by_touch.empty() ? sign.how_by_touch : sign.how;
    draw_board(world.moved(sign.at).in_points().scaled({15, 15}), sign.title, {how});
}

void draw_signpost(const Canvas& world, const Sign& sign, double height) {
    constexpr double least_points = 14;
    const Canvas foot = world.moved(sign.at);
    const double line =
        std::max(0.45, least_points / length(foot.to_screen({1, 0}) - foot.to_screen({})));
    foot.box({{-0.1, 0}, {0.1, height}}, palette::wood);
    foot.box({{-0.1, height - 0.5}, {0.1, height}}, palette::shadow);
    draw_board(foot.moved({0, height}).scaled({line, line}), sign.title,
               wrapped_lines(sign.how, 13));
}

}  // namespace demo
