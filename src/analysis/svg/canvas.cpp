#include "analysis/svg/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime::svg {

namespace {

std::string coordinates(Vec2 point) {
    return rounded(point.x) + ' ' + rounded(point.y);
}

/// Counter-clockwise, like every polygon on a canvas: opposite windings cancel where they overlap.
std::string box_data(const Box& box) {
    std::string bottom = 'M' + coordinates(box.min) + 'H' + rounded(box.max.x);
    if (box.min.y == box.max.y) return bottom;
    return bottom + 'V' + rounded(box.max.y) + 'H' + rounded(box.min.x) + 'Z';
}

using Axis = double Vec2::*;

/// Extends `box` over `next`, if that starts within it along one axis and matches it on the other.
bool try_extend(Box& box, const Box& next, Axis along, Axis across) {
    if (box.min.*across != next.min.*across || box.max.*across != next.max.*across) return false;
    if (next.min.*along < box.min.*along || next.min.*along > box.max.*along) return false;
    box = box.joined(next);
    return true;
}

std::vector<Box> merged_along(std::vector<Box> boxes, Axis along, Axis across) {
    const auto order = [&](const Box& box) {
        return std::tuple{box.min.*across, box.max.*across, box.min.*along};
    };
    std::sort(boxes.begin(), boxes.end(),
              [&](const Box& a, const Box& b) { return order(a) < order(b); });
    std::vector<Box> merged;
    for (const Box& box : boxes) {
        if (merged.empty() || !try_extend(merged.back(), box, along, across)) merged.push_back(box);
    }
    return merged;
}

}  // namespace

std::string rounded(double value, double parts) {
    if (std::isnan(value)) return "0";
    return detail::format_rounded(std::clamp(value, -1e9, 1e9), parts);
}

std::string attribute(std::string_view name, double value) {
    return ' ' + std::string{name} + "=\"" + rounded(value, 1000) + '"';
}

std::string paint(std::string_view name, const Color& color) {
    const std::string key{name};
    if (color.a <= 0) return ' ' + key + "=\"none\"";
    constexpr std::string_view digits = "0123456789abcdef";
    const auto bytes = to_bytes(color);
    std::string text = ' ' + key + "=\"#";
    for (const unsigned byte : {bytes[0], bytes[1], bytes[2]})
        text += {digits[byte / 16], digits[byte % 16]};
    return text + '"' + (color.a < 1 ? attribute(key + "-opacity", color.a) : "");
}

std::string text_at(Vec2 at, std::string_view attributes, std::string_view text) {
    return "<text x=\"" + rounded(at.x) + "\" y=\"" + rounded(at.y) + "\" " +
           std::string{attributes} + '>' + detail::escape_xml(text) + "</text>\n";
}

std::string Style::attributes(double pixels_per_unit) const {
    if (stroke.a <= 0) return paint("fill", fill);
    std::string text = paint("fill", fill) + paint("stroke", stroke) +
                       attribute("stroke-width", width / pixels_per_unit);
    if (dash > 0) {
        text += " stroke-dasharray=\"" + rounded(dash / pixels_per_unit, 1000) + ' ' +
                rounded(gap / pixels_per_unit, 1000) + '"';
    }
    return text;
}

std::optional<Box> as_box(std::span<const Vec2> points, bool closed) {
    if (points.size() == 2 && points[0].y == points[1].y) return Box::around(points[0], points[1]);
    if (!closed || points.size() != 4) return {};
    const Box box = Box::around(points[0], points[2]);
    const Vec2 a{points[0].x, points[2].y};
    const Vec2 b{points[2].x, points[0].y};
    if ((points[1] == a && points[3] == b) || (points[1] == b && points[3] == a)) return box;
    return {};
}

void Canvas::merge(const Box& box) {
    if (!std::isfinite(box.size().x + box.size().y)) return;
    const Box placed = box.moved(origin_);
    if (boxes_.empty() || !try_extend(boxes_.back(), placed, &Vec2::x, &Vec2::y))
        boxes_.push_back(placed);
}

void Canvas::polygon(std::span<const Vec2> points, Vec2 offset) {
    if (points.empty()) return;
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        area += cross(points[i - 1] - points[0], points[i] - points[0]);
    if (area < 0)
        line(std::vector<Vec2>{points.rbegin(), points.rend()}, offset);
    else
        line(points, offset);
    data_ += 'Z';
}

void Canvas::line(std::span<const Vec2> points, Vec2 offset) {
    char command = 'M';
    for (const Vec2 point : points) {
        data_ += command + coordinates(origin_ + point + offset);
        command = 'L';
    }
}

void Canvas::line(Vec2 from, Vec2 to) {
    line(std::array{from, to});
}

void Canvas::outline(const Box& box) {
    data_ += box_data(box.moved(origin_));
}

void Canvas::diamond(Vec2 center, double radius) {
    polygon(std::array<Vec2, 4>{{{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}}}, center);
}

std::vector<Box> Canvas::merged_boxes() const {
    return merged_along(merged_along(boxes_, &Vec2::x, &Vec2::y), &Vec2::y, &Vec2::x);
}

std::string Canvas::element(double pixels_per_tile) const {
    if (empty()) return {};
    std::string text = "<path" + style_.attributes(pixels_per_tile) + " d=\"";
    for (const Box& box : merged_boxes()) text += box_data(box);
    return text + data_ + "\"/>\n";
}

}  // namespace hangtime::svg

namespace hangtime {

std::string detail::escape_xml(std::string_view text, XmlContext context) {
    const bool any = context == XmlContext::any;
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += any || context == XmlContext::text ? "&gt;" : ">"; break;
            case '"': escaped += any || context == XmlContext::attribute ? "&quot;" : "\""; break;
            case '\'': escaped += any ? "&#39;" : "'"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

}  // namespace hangtime
