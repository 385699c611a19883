// `hangtime measure`: the move sheet as a table, as JSON and as a picture.
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "requirements.hpp"

namespace hangtime::cli {
namespace {

// In pixels.
constexpr double page_width = 960;
constexpr double page_margin = 24;
constexpr double caption_height = 40;
constexpr double footer_height = 36;

/// Tiles: an arc that passes a grid line by less than this does not widen its grid.
constexpr double grid_tolerance = 1e-6;

std::string rounded(double value) {
    return format_number(std::round(value * 100) / 100);
}

std::string text_at(Vec2 at, std::string_view attributes, std::string_view text) {
    return fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", rounded(at.x), rounded(at.y),
                       attributes, detail::escape_xml(text));
}

/// The whole tiles around an arc.
Box grid_of(const Arc& arc) {
    Box box;
    for (const Vec2 point : arc.points) box = box.joined({point, point});
    return {
        {std::floor(box.min.x + grid_tolerance) - 1, std::floor(box.min.y + grid_tolerance)},
        {std::ceil(box.max.x - grid_tolerance) + 1, std::floor(box.max.y + grid_tolerance) + 1}};
}

std::string caption_of(const Arc& arc, const MoveSheet& sheet) {
    std::string caption;
    for (const auto& [name, word] : {std::pair{".height", " high"}, {".distance", " far"}}) {
        if (const Figure* figure = sheet.find(arc.name + name))
            caption += (caption.empty() ? "" : ", ") + rounded(figure->value) + word;
    }
    return caption;
}

std::string draw_arc(const Arc& arc, const Box& grid, const PixelSpace& space) {
    const auto at = [&](Vec2 tiles) {
        return rounded(space.to_pixels(tiles).x) + ' ' + rounded(space.to_pixels(tiles).y);
    };
    std::string lines;
    std::string labels;
    const double stride = std::ceil(20 / space.pixels_per_tile);
    for (double x = std::ceil(grid.min.x / stride) * stride; x <= grid.max.x; x += stride) {
        lines += 'M' + at({x, grid.min.y}) + 'L' + at({x, grid.max.y});
        labels += text_at(space.to_pixels({x, grid.min.y}) + Vec2{0, 14},
                          R"(font-size="10" text-anchor="middle" fill="#778")", rounded(x));
    }
    for (double y = std::ceil(grid.min.y / stride) * stride; y <= grid.max.y; y += stride)
        lines += 'M' + at({grid.min.x, y}) + 'L' + at({grid.max.x, y});

    std::string curve;
    std::string dots;
    const std::size_t skip = arc.points.size() / 400 + 1;
    for (std::size_t i = 0; i < arc.points.size(); ++i) {
        if (i % skip != 0 && i + 1 != arc.points.size()) continue;
        curve += (i == 0 ? 'M' : 'L') + at(arc.points[i]);
        dots += 'M' + at(arc.points[i]) + "h0.01";
    }
    const auto path = [](const std::string& data, const char* style) {
        return "<path d=\"" + data + R"(" fill="none" )" + style + "/>\n";
    };
    return path(lines, R"(stroke="#d5d9e2")") +
           path('M' + at({grid.min.x, 0}) + 'L' + at({grid.max.x, 0}),
                R"(stroke="#343c5c" stroke-width="2")") +
           labels + path(curve, R"(stroke="#e8642c")") +
           path(dots, R"(stroke="#e8642c" stroke-width="3.5" stroke-linecap="round")");
}

/// The arcs of a move sheet on grids of tiles, as an SVG file.
std::string sheet_svg(const MoveSheet& sheet) {
    double scale = 24;
    for (const Arc& arc : sheet.arcs) {
        const Vec2 size = grid_of(arc).size();
        scale = std::min(scale, (page_width - 2 * page_margin) / std::max(size.x, size.y));
    }
    std::string body = text_at(
        {page_margin, 30}, R"(font-size="14")",
        "The feet at each of " + std::to_string(sheet.tick_rate) + " ticks a second, in tiles");
    Vec2 corner{page_margin, 52};
    double row_height = 0;
    for (const Arc& arc : sheet.arcs) {
        const Box grid = grid_of(arc);
        const Vec2 size = grid.size() * scale;
        const double width = std::max(size.x, 120.0);
        if (corner.x + width > page_width - page_margin && row_height > 0) {
            corner = {page_margin, corner.y + std::exchange(row_height, 0)};
        }
        body += text_at(corner + Vec2{0, 14}, R"(font-size="13" font-weight="bold")", arc.name);
        body += text_at(corner + Vec2{0, 31}, R"(font-size="12")", caption_of(arc, sheet));
        body += draw_arc(
            arc, grid,
            {scale, corner + Vec2{-grid.min.x * scale, caption_height + grid.max.y * scale}});
        corner.x += width + page_margin;
        row_height = std::max(row_height, caption_height + size.y + footer_height);
    }
    const std::string size =
        "width=\"" + rounded(page_width) + "\" height=\"" + rounded(corner.y + row_height) + '"';
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" " + size +
           " font-family=\"sans-serif\" fill=\"#22283f\">\n<rect " + size + " fill=\"#fff\"/>\n" +
           body + "</svg>\n";
}

nlohmann::ordered_json sheet_json(const MoveSheet& sheet, const JudgedRequirements& judged) {
    nlohmann::ordered_json json{{"version", 1}, {"rate", sheet.tick_rate}};
    for (const Figure& figure : sheet.figures) {
        auto& entry = json["figures"][figure.key];
        entry = {{"value", figure.value}, {"unit", unit_name(figure.unit)}};
        if (figure.unit == Unit::seconds || figure.unit == Unit::window)
            entry["frames"] = figure.frames;
    }
    json["requirements"] = requirements_json(judged);
    return json;
}

}  // namespace

Result<Exit> run_measure(const MeasureOptions& options) {
    OutputFiles outputs;
    const Result<RequiredTuning> read =
        read_required_tuning(options.setup, outputs, MisspeltKey::warn);
    if (!read) return read.error();
    const Result<Rules> rules = Rules::from(read->tuning, read->tick_rate);
    if (!rules) return rules.error();
    const Result<JudgedRequirements> judged = judge_requirements(*read);
    if (!judged) return judged.error();
    if (const Result<> free = claim_output(outputs, "--svg", options.svg, OutputKind::svg); !free)
        return free.error();

    const MoveSheet sheet = measure(*rules);
    if (!options.svg.empty()) {
        if (const Result<> written =
                outputs.write(to_path(options.svg), OutputKind::svg, sheet_svg(sheet));
            !written)
            return written.error();
    }
    fmt::print("{}", options.json ? sheet_json(sheet, *judged).dump(2) + '\n'
                                  : to_string(sheet) + requirements_table(*judged));
    return requirements_outcome(*judged);
}

}  // namespace hangtime::cli
