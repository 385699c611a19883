// The page around a level's picture: its scale, grid, overlays, axes, labels and legend.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/svg/canvas.hpp"
#include "analysis/svg/scene.hpp"

namespace hangtime {
namespace svg {
namespace {

// In pixels.
constexpr double axis_margin = 44;
constexpr double edge_margin = 16;
constexpr double min_page_width = 480;
constexpr double min_tile_size = 8;
constexpr double min_world_tile_size = 4;
constexpr double max_tile_size = 32;
constexpr double max_level_side = 16000;
constexpr double minor_grid_spacing = 12;
constexpr double major_grid_spacing = 40;

constexpr std::size_t max_labels = 2000;

/// Where the level is on the page.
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
    for (const Platform& platform : level.platforms) take(platform.reach());
    return view.grown(0.5);
}

Frame frame_of(const Scene& scene, const LevelSvgOptions& options) {
    Box view = view_of(*scene.start().level);
    for (const WorldLayout::Room& room : scene.rooms)
        view = view.joined(view_of(*room.level).moved(room.origin()));
    const double longer = std::max(view.size().x, view.size().y);
    const double usual_least = scene.is_world() ? min_world_tile_size : min_tile_size;
    const double least = options.min_tile_size > 0 ? options.min_tile_size : usual_least;
    // Whole pixels keep edges sharp, but would waste too much of an overview.
    const double fitting = options.size / longer;
    const double wanted = fitting < min_world_tile_size ? fitting : std::floor(fitting);
    const double scale =
        std::min(std::max(least, std::min(wanted, max_tile_size)), max_level_side / longer);
    const Vec2 corner{axis_margin, options.title.empty() ? edge_margin : 40};
    return {view,
            {scale, corner + Vec2{-view.min.x, view.max.y} * scale},
            {corner, corner + view.size() * scale}};
}

/// The smallest of 1, 5, 10, 50 and so on tiles that is at least `pixels` wide.
double grid_stride(const Frame& frame, double pixels) {
    double stride = 1;
    for (int i = 0; i < 12 && stride * frame.space.pixels_per_tile < pixels; ++i)
        stride *= i % 2 == 0 ? 5 : 2;
    return stride;
}

Canvas grid_layer(const Scene& scene, double stride, std::uint32_t rgb) {
    Canvas canvas{{.stroke = Color::from_hex(rgb)}};
    for (const WorldLayout::Room& room : scene.rooms) {
        const Vec2 size = room.level->size;
        canvas.set_origin(room.origin());
        for (double x = 0; x <= size.x; x += stride) canvas.line({x, 0}, {x, size.y});
        for (double y = 0; y <= size.y; y += stride) canvas.line(Vec2{0, y}, {size.x, y});
    }
    return canvas;
}

std::vector<Canvas> picture_layers(const Scene& scene, const LevelSvgOptions& options,
                                   const Frame& frame) {
    std::vector<Canvas> layers;
    layers.emplace_back(
        Style{.fill = Color::from_hex(0xf4f6fb), .stroke = Color::from_hex(0xc3c9d9)});
    for (const WorldLayout::Room& room : scene.rooms) layers[0].outline(room.bounds);
    layers.push_back(grid_layer(scene, grid_stride(frame, minor_grid_spacing), 0xe7eaf3));
    layers.push_back(grid_layer(scene, grid_stride(frame, major_grid_spacing), 0xd5dae8));
    for (const OverlayShade& shade : options.shades) {
        Canvas& canvas = layers.emplace_back(Style{shade.legend, shade.color});
        for (const Box& cell : shade.cells) canvas.merge(cell);
    }
    const bool plan_only =
        options.min_tile_size > 0 && frame.space.pixels_per_tile < min_world_tile_size;
    paint_scene(scene, {frame.space.pixels_per_tile, options.spawn, plan_only}, layers);
    for (const OverlayPath& path : options.paths) {
        const Style style{.legend = path.legend,
                          .stroke = path.color,
                          .width = 2,
                          .dash = path.dashed ? 5.0 : 0.0,
                          .gap = 4};
        layers.emplace_back(style).line(path.points);
    }
    return layers;
}

/// The inner `svg` clips without needing an id, and within it coordinates are the level's own.
std::string draw_layers(const std::vector<Canvas>& layers, const Frame& frame) {
    const Vec2 size = frame.view.size();
    std::string text =
        "<svg" + attribute("x", frame.pixels.min.x) + attribute("y", frame.pixels.min.y) +
        attribute("width", frame.pixels.size().x) + attribute("height", frame.pixels.size().y) +
        " viewBox=\"" + rounded(frame.view.min.x) + ' ' + rounded(-frame.view.max.y) + ' ' +
        rounded(size.x) + ' ' + rounded(size.y) +
        "\">\n<g transform=\"scale(1 -1)\" stroke-linejoin=\"round\">\n";
    for (const Canvas& canvas : layers) text += canvas.element(frame.space.pixels_per_tile);
    return text + "</g>\n</svg>\n";
}

std::string draw_axes(Vec2 size, const Frame& frame) {
    const double stride = grid_stride(frame, major_grid_spacing);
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

/// A high estimate of the width in pixels, since the viewer chooses the font.
double text_width(std::string_view text, double font_size) {
    double ems = 0;
    for (const char letter : text) ems += static_cast<unsigned char>(letter) < 0x80 ? 0.62 : 0.35;
    return ems * font_size;
}

/// The pixels of a line of text, from the middle of its baseline.
Box letters_at(Vec2 at, Vec2 size) {
    return Box::standing_at(at - Vec2{0, 0.85 * size.y}, size);
}

/// Keeps labels on the page and off each other.
class Labels {
public:
    explicit Labels(double page_width) : page_width_{page_width} {}

    /// Puts a label just above the pixel `at`. Unless it is `required`, it is left out if it would
    /// overlap another or repeat one nearby.
    std::string place(Vec2 at, const std::string& label, bool required) {
        if (label.empty() || (!required && placed_.size() >= max_labels)) return {};
        const Vec2 size{text_width(label, 11), 13};
        at = {std::max(std::min(at.x, page_width_ - size.x / 2), size.x / 2),
              at.y - (required ? 9 : 6)};
        const auto is_crowded = [&] {
            const Box box = letters_at(at, size);
            return std::any_of(placed_.begin(), placed_.end(), [&](const Placed& other) {
                return other.box.overlaps(box.grown(!required && other.label == label ? 48 : 0));
            });
        };
        for (int tries = required ? 3 : 0; tries > 0 && at.y > 2 * size.y && is_crowded(); --tries)
            at.y -= size.y;
        if (!required && is_crowded()) return {};
        placed_.push_back({letters_at(at, size), label});
        return text_at(at,
                       required ? R"(text-anchor="middle" font-weight="bold")"
                                : R"(text-anchor="middle" fill="#5d4484")",
                       label);
    }

    /// For pixels that something else is drawn on.
    void keep_off(const Box& box) { placed_.push_back({box, ""}); }

    /// Puts a short number inside its dot, and that as near to `at` as it can be without covering
    /// anything. It would rather stay within `home`.
    std::string place_badge(Vec2 at, const Box& home, const std::string& number, Color color) {
        constexpr double radius = 7;
        at = clear_spot(at, radius, home);
        placed_.push_back({Box{at, at}.grown(radius), number});
        return "<circle stroke-width=\"2\"" + attribute("r", radius) + attribute("cx", at.x) +
               attribute("cy", at.y) + paint("fill", color) + "/>\n" +
               text_at(at + Vec2{0, 3.2},
                       R"(text-anchor="middle" font-size="9" font-weight="bold" fill="#fff" )"
                       R"(stroke="none")",
                       number);
    }

private:
    struct Placed {
        Box box;
        std::string label;
    };

    /// It is `at` if there is none nearby.
    Vec2 clear_spot(Vec2 at, double radius, const Box& home) const {
        constexpr int reach = 32;  // pixels
        std::vector<Box> taken;
        for (const Placed& other : placed_) {
            if (other.box.grown(radius + reach).contains(at))
                taken.push_back(other.box.grown(radius));
        }
        Vec2 best = at;
        double least = std::numeric_limits<double>::max();
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const Vec2 spot = at + Vec2{1.0 * x, 1.0 * y};
                const double cost = length(spot - at) + (home.contains(spot) ? 0 : reach);
                const auto covers = [&](const Box& box) { return box.contains(spot); };
                if (cost >= least || std::any_of(taken.begin(), taken.end(), covers)) continue;
                least = cost;
                best = spot;
            }
        }
        return best;
    }

    double page_width_;
    std::vector<Placed> placed_;
};

bool is_badge(const OverlayMark& mark) {
    return !mark.label.empty() && mark.label.size() <= 2 &&
           mark.label.find_first_not_of("0123456789") == std::string::npos;
}

/// The pixels of the room that has `place`, or else of the whole picture.
Box home_of(Vec2 place, const Scene& scene, const Frame& frame) {
    for (const WorldLayout::Room& room : scene.rooms) {
        if (!room.bounds.contains(place)) continue;
        return {frame.space.to_pixels({room.bounds.min.x, room.bounds.max.y}),
                frame.space.to_pixels({room.bounds.max.x, room.bounds.min.y})};
    }
    return frame.pixels;
}

/// Each in its room's top left corner, made smaller if it would not fit.
std::string draw_room_names(const Scene& scene, const Frame& frame, Labels& labels) {
    constexpr double inset = 3;  // pixels
    std::string text =
        "<g font-weight=\"bold\" stroke=\"#fff\" stroke-width=\"3\" "
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n";
    for (const WorldLayout::Room& room : scene.rooms) {
        const std::string name = printable(room.name, 64);
        const double width = room.bounds.size().x * frame.space.pixels_per_tile - 2 * inset;
        const double size = std::clamp(width / std::max(text_width(name, 1.1), 1.0), 6.0, 12.0);
        const Vec2 corner = frame.space.to_pixels({room.bounds.min.x, room.bounds.max.y});
        const Vec2 start = corner + Vec2{inset, inset};
        labels.keep_off({start, start + Vec2{text_width(name, 1.1 * size), size}});
        text += text_at(start + Vec2{0, size * 0.8}, "font-size=\"" + rounded(size, 2) + '"', name);
    }
    return text + "</g>\n";
}

std::string draw_labels(const Scene& scene, const LevelSvgOptions& options, const Frame& frame,
                        Labels& labels) {
    std::string text =
        "<g font-size=\"11\" stroke=\"#fff\" stroke-width=\"3\" "
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n";
    // A mark that is out of view, such as the end of a fall, is clamped to the edge.
    const auto pixel_of = [&](const OverlayMark& mark) {
        return frame.space.to_pixels(
            {std::clamp(mark.place.x, frame.view.min.x, frame.view.max.x),
             std::clamp(mark.place.y, frame.view.min.y, frame.view.max.y)});
    };
    for (const OverlayMark& mark : options.marks) {
        const Vec2 at = pixel_of(mark);
        if (!is_badge(mark)) labels.keep_off(Box{at, at}.grown(3));
    }
    for (const OverlayMark& mark : options.marks) {
        const Vec2 at = pixel_of(mark);
        if (is_badge(mark)) {
            text +=
                labels.place_badge(at, home_of(mark.place, scene, frame), mark.label, mark.color);
            continue;
        }
        text += "<circle r=\"4\"" + attribute("cx", at.x) + attribute("cy", at.y) +
                paint("fill", mark.color) + "/>\n" +
                labels.place(at, printable(mark.label, 80), true);
    }
    for (const WorldLayout::Room& room : scene.rooms) {
        // At this size they would hide the rooms.
        if (scene.is_world() && frame.space.pixels_per_tile < min_tile_size) break;
        for (const LevelObject& object : room.level->objects) {
            const Box box = object.shape.bounds().moved(room.origin());
            const Vec2 top{box.center().x, box.max.y};
            if (!frame.view.contains(top)) continue;
            text +=
                labels.place(frame.space.to_pixels(top),
                             printable(object.name.empty() ? object.kind : object.name, 32), false);
        }
    }
    return text + "</g>\n";
}

/// Rows of swatches from `cursor` on, which is left on the last row.
std::string draw_legend(const std::vector<Canvas>& layers, double page_width, Vec2& cursor) {
    std::string text;
    std::set<std::string_view> shown{""};
    for (const Canvas& canvas : layers) {
        const Style& style = canvas.style();
        if (canvas.empty() || !shown.insert(style.legend).second) continue;
        const std::string label = printable(style.legend, 48);
        const double width = 22 + text_width(label, 12);
        if (cursor.x + width > page_width - edge_margin) cursor = {axis_margin, cursor.y + 20};
        text += "<path" + style.attributes(1) + " d=\"M" + rounded(cursor.x) + ' ' +
                rounded(cursor.y) + (style.fill.a > 0 ? "m2 -10h12v12h-12z" : "m0 -4h16") +
                "\"/>\n" + text_at(cursor + Vec2{21, 0}, R"(font-size="12")", label);
        cursor.x += width + 14;
    }
    return text;
}

std::string draw_scene(const Scene& scene, const LevelSvgOptions& options) {
    const Frame frame = frame_of(scene, options);
    const std::vector<Canvas> layers = picture_layers(scene, options, frame);
    const double width = std::ceil(std::max(frame.pixels.max.x + edge_margin, min_page_width));

    Labels labels{width};
    std::string body = draw_layers(layers, frame);
    body += scene.is_world() ? draw_room_names(scene, frame, labels)
                             : draw_axes(scene.start().level->size, frame);
    body += draw_labels(scene, options, frame, labels);
    if (!options.title.empty()) {
        body += text_at({axis_margin, 26}, R"(font-size="15" font-weight="bold")",
                        printable(options.title, static_cast<std::size_t>(width / 11)));
    }
    Vec2 cursor{axis_margin, frame.pixels.max.y + (options.legend ? 38 : 4)};
    if (options.legend) body += draw_legend(layers, width, cursor);

    const double height = std::ceil(cursor.y + edge_margin);
    const std::string size = attribute("width", width) + attribute("height", height);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size + " viewBox=\"0 0 " + rounded(width) +
           ' ' + rounded(height) + "\" font-family=\"sans-serif\" fill=\"#22283f\">\n<rect" + size +
           " fill=\"#fff\"/>\n" + body + "</svg>\n";
}

}  // namespace
}  // namespace svg

std::string to_svg(const Level& level, const LevelSvgOptions& options) {
    const WorldLayout::Room room{
        .bounds = {{}, level.size}, .level = &level, .things = options.things};
    std::vector<WorldLayout::Passage> portals;
    if (options.things != nullptr) {
        for (const Portal& portal : options.things->portals) {
            if (portal.room.empty())
                portals.push_back({.entrance = portal.bounds, .exit = portal.to});
        }
    }
    return svg::draw_scene({{&room, 1}, portals}, options);
}

std::string to_svg(const WorldLayout& world, const LevelSvgOptions& options) {
    return svg::draw_scene({world.rooms(), world.portals(), world.start()}, options);
}

}  // namespace hangtime
