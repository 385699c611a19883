#include <algorithm>
#include <cmath>
#include <set>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/level_plates.hpp"
#include "analysis/svg.hpp"

namespace hangtime {
namespace svg {
namespace {

constexpr double axis_margin = 44;
constexpr double edge_margin = 16;
constexpr double least_page_width = 480;
constexpr std::size_t max_labels = 2000;

/// Where the level stands on the page.
struct Frame {
    Box view;  ///< In tiles.
    PixelSpace space;
    Box pixels;
};

/// The level, and what lies just outside it. A stray shape far away must not shrink the rest.
Box view_of(const Level& level) {
    const Box inside{{}, {std::max(level.size.x, 1.0), std::max(level.size.y, 1.0)}};
    const Box limit = inside.grown(std::max({inside.max.x / 4, inside.max.y / 4, 8.0}));
    Box view = inside;
    const auto take = [&](const Box& box) {
        if (limit.contains(box)) view = view.joined(box);
    };
    take(Box::standing_at(level.spawn, {1, 1}));
    for (const Shape& shape : level.shapes.shapes()) take(shape.bounds());
    for (const SensorArea& area : level.shapes.areas()) take(area.shape.bounds());
    for (const Platform& platform : level.platforms)
        take(platform.shape().bounds().swept(platform.path().offset));
    return view.grown(0.5);
}

Frame frame_of(const Level& level, const LevelSvgOptions& options) {
    const Box view = view_of(level);
    const double longer = std::max(view.size().x, view.size().y);
    const double scale =
        std::min(std::max(8.0, std::min(std::floor(options.size / longer), 32.0)), 16000 / longer);
    const Vec2 corner{axis_margin, options.title.empty() ? edge_margin : 40};
    return {view,
            {scale, corner + Vec2{-view.min.x, view.max.y} * scale},
            {corner, corner + view.size() * scale}};
}

/// The least of 1, 5, 10, 50 and so on tiles that takes so many pixels.
double grid_stride(const Frame& frame, double pixels) {
    double stride = 1;
    for (int i = 0; i < 12 && stride * frame.space.pixels_per_tile < pixels; ++i)
        stride *= i % 2 == 0 ? 5 : 2;
    return stride;
}

Plate grid_plate(Vec2 size, double stride, std::uint32_t rgb) {
    Plate plate{{.stroke = Color::from_hex(rgb)}};
    for (double x = 0; x <= size.x; x += stride) plate.line({x, 0}, {x, size.y});
    for (double y = 0; y <= size.y; y += stride) plate.line(Vec2{0, y}, {size.x, y});
    return plate;
}

std::vector<Plate> all_plates(const Level& level, const LevelSvgOptions& options,
                              const Frame& frame) {
    std::vector<Plate> plates;
    plates.emplace_back(Ink{.fill = Color::from_hex(0xf4f6fb), .stroke = Color::from_hex(0xc3c9d9)})
        .outline({{}, level.size});
    plates.push_back(grid_plate(level.size, grid_stride(frame, 12), 0xe7eaf3));
    plates.push_back(grid_plate(level.size, grid_stride(frame, 40), 0xd5dae8));
    for (const OverlayShade& shade : options.shades) {
        Plate& plate = plates.emplace_back(Ink{shade.legend, shade.color});
        for (const Box& cell : shade.cells) plate.merge(cell);
    }
    for (Plate& plate : plates_of(level, frame.space.pixels_per_tile))
        plates.push_back(std::move(plate));
    for (const OverlayPath& path : options.paths) {
        const Ink ink{.legend = path.legend,
                      .stroke = path.color,
                      .width = 2,
                      .dash = path.dashed ? 5.0 : 0.0,
                      .gap = 4};
        plates.emplace_back(ink).line(path.points);
    }
    return plates;
}

/// The inner `svg` clips without needing an id, and within it coordinates are the level's own.
std::string draw_plates(const std::vector<Plate>& plates, const Frame& frame) {
    const Vec2 size = frame.view.size();
    std::string text =
        "<svg" + attribute("x", frame.pixels.min.x) + attribute("y", frame.pixels.min.y) +
        attribute("width", frame.pixels.size().x) + attribute("height", frame.pixels.size().y) +
        " viewBox=\"" + rounded(frame.view.min.x) + ' ' + rounded(-frame.view.max.y) + ' ' +
        rounded(size.x) + ' ' + rounded(size.y) +
        "\">\n<g transform=\"scale(1 -1)\" stroke-linejoin=\"round\">\n";
    for (const Plate& plate : plates) text += plate.element(frame.space.pixels_per_tile);
    return text + "</g>\n</svg>\n";
}

std::string draw_axes(Vec2 size, const Frame& frame) {
    const double stride = grid_stride(frame, 40);
    std::string text = "<g font-size=\"10\" fill=\"#6b7390\">\n";
    for (double x = 0; x <= size.x; x += stride) {
        text += text_at({frame.space.to_pixels({x, 0}).x, frame.pixels.max.y + 11},
                        R"(text-anchor="middle")", rounded(x));
    }
    for (double y = 0; y <= size.y; y += stride) {
        text += text_at({frame.pixels.min.x - 3, frame.space.to_pixels({0, y}).y + 3.5},
                        R"(text-anchor="end")", rounded(y));
    }
    return text + "</g>\n";
}

/// A generous guess at the pixels that text takes, since the font is the viewer's.
double text_width(std::string_view text, double font_size) {
    double ems = 0;
    for (const char letter : text) ems += static_cast<unsigned char>(letter) < 0x80 ? 0.62 : 0.35;
    return ems * font_size;
}

/// Keeps labels on the page and off each other.
class Labels {
public:
    explicit Labels(double page_width) : page_width_{page_width} {}

    /// Just above a pixel. Unless it is `needed`, it is left out if crowded or just said nearby.
    std::string place(Vec2 at, const std::string& words, bool needed) {
        if (words.empty() || (!needed && placed_.size() >= max_labels)) return {};
        const Vec2 size{text_width(words, 11), 13};
        at = {std::max(std::min(at.x, page_width_ - size.x / 2), size.x / 2),
              at.y - (needed ? 9 : 6)};
        const auto is_crowded = [&] {
            const Box box = Box::standing_at(at, size);
            return std::any_of(placed_.begin(), placed_.end(), [&](const Placed& other) {
                return other.box.overlaps(box.grown(!needed && other.words == words ? 48 : 0));
            });
        };
        for (int tries = needed ? 3 : 0; tries > 0 && at.y > 2 * size.y && is_crowded(); --tries)
            at.y -= size.y;
        if (!needed && is_crowded()) return {};
        placed_.push_back({Box::standing_at(at, size), words});
        return text_at(at,
                       needed ? R"(text-anchor="middle" font-weight="bold")"
                              : R"(text-anchor="middle" fill="#5d4484")",
                       words);
    }

private:
    struct Placed {
        Box box;
        std::string words;
    };
    double page_width_;
    std::vector<Placed> placed_;
};

std::string draw_labels(const Level& level, const LevelSvgOptions& options, const Frame& frame,
                        double page_width) {
    std::string text =
        "<g font-size=\"11\" stroke=\"#fff\" stroke-width=\"3\" "
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n";
    Labels labels{page_width};
    for (const OverlayMark& mark : options.marks) {
        // One that is out of view, such as the end of a fall, stands at the edge.
        const Vec2 at =
            frame.space.to_pixels({std::clamp(mark.place.x, frame.view.min.x, frame.view.max.x),
                                   std::clamp(mark.place.y, frame.view.min.y, frame.view.max.y)});
        text += "<circle r=\"4\"" + attribute("cx", at.x) + attribute("cy", at.y) +
                paint("fill", mark.color) + "/>\n" +
                labels.place(at, printable(mark.label, 80), true);
    }
    for (const LevelObject& object : level.objects) {
        const Box box = object.shape.bounds();
        const Vec2 top{box.center().x, box.max.y};
        if (!frame.view.contains(top)) continue;
        text += labels.place(frame.space.to_pixels(top),
                             printable(object.name.empty() ? object.kind : object.name, 32), false);
    }
    return text + "</g>\n";
}

/// Rows of swatches from `pen` on, which is left on the last row.
std::string draw_legend(const std::vector<Plate>& plates, double page_width, Vec2& pen) {
    std::string text;
    std::set<std::string_view> shown{""};
    for (const Plate& plate : plates) {
        const Ink& ink = plate.ink();
        if (plate.empty() || !shown.insert(ink.legend).second) continue;
        const std::string words = printable(ink.legend, 48);
        const double width = 22 + text_width(words, 12);
        if (pen.x + width > page_width - edge_margin) pen = {axis_margin, pen.y + 20};
        text += "<path" + ink.attributes(1) + " d=\"M" + rounded(pen.x) + ' ' + rounded(pen.y) +
                (ink.fill.a > 0 ? "m2 -10h12v12h-12z" : "m0 -4h16") + "\"/>\n" +
                text_at(pen + Vec2{21, 0}, R"(font-size="12")", words);
        pen.x += width + 14;
    }
    return text;
}

}  // namespace
}  // namespace svg

std::string to_svg(const Level& level, const LevelSvgOptions& options) {
    const svg::Frame frame = svg::frame_of(level, options);
    const std::vector<svg::Plate> plates = svg::all_plates(level, options, frame);
    const double width =
        std::ceil(std::max(frame.pixels.max.x + svg::edge_margin, svg::least_page_width));

    std::string body = svg::draw_plates(plates, frame) + svg::draw_axes(level.size, frame) +
                       svg::draw_labels(level, options, frame, width);
    if (!options.title.empty()) {
        body += svg::text_at({svg::axis_margin, 26}, R"(font-size="15" font-weight="bold")",
                             printable(options.title, static_cast<std::size_t>(width / 11)));
    }
    Vec2 pen{svg::axis_margin, frame.pixels.max.y + (options.legend ? 38 : 4)};
    if (options.legend) body += svg::draw_legend(plates, width, pen);

    const double height = std::ceil(pen.y + svg::edge_margin);
    const std::string size = svg::attribute("width", width) + svg::attribute("height", height);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size + " viewBox=\"0 0 " +
           svg::rounded(width) + ' ' + svg::rounded(height) +
           "\" font-family=\"sans-serif\" fill=\"#22283f\">\n<rect" + size + " fill=\"#fff\"/>\n" +
           body + "</svg>\n";
}

}  // namespace hangtime
