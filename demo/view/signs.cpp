#include "view/signs.hpp"

#include <algorithm>
#include <vector>

#include "view/palette.hpp"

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

void draw_sign(const Canvas& world, const Sign& sign) {
    draw_board(world.moved(sign.at).in_points().scaled({15, 15}), sign.title, {sign.how});
}

void draw_signpost(const Canvas& world, const Sign& sign) {
    if (!world.visible().grown(12).touches({sign.at, sign.at})) return;
    constexpr double least_points = 14;
    const Canvas foot = world.moved(sign.at);
    const double line =
        std::max(0.45, least_points / length(foot.to_screen({1, 0}) - foot.to_screen({})));
    foot.box({{-0.1, 0}, {0.1, 2.5}}, palette::wood);
    foot.box({{-0.1, 2}, {0.1, 2.5}}, palette::shadow);
    draw_board(foot.moved({0, 2.5}).scaled({line, line}), sign.title, wrapped_lines(sign.how, 13));
}

}  // namespace demo
