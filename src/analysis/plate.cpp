#include "analysis/plate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "analysis/svg.hpp"

namespace hangtime::svg {
namespace {

std::string coordinates(Vec2 point) {
    return rounded(point.x) + ' ' + rounded(point.y);
}

/// Counter-clockwise, like every polygon of a plate: where opposites overlap they leave a hole.
std::string box_data(const Box& box) {
    std::string bottom = 'M' + coordinates(box.min) + 'H' + rounded(box.max.x);
    if (box.min.y == box.max.y) return bottom;
    return bottom + 'V' + rounded(box.max.y) + 'H' + rounded(box.min.x) + 'Z';
}

using Axis = double Vec2::*;

/// Extends `box` over `next`, if that starts within it along one axis and matches it on the other.
bool absorb(Box& box, const Box& next, Axis along, Axis across) {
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
        if (merged.empty() || !absorb(merged.back(), box, along, across)) merged.push_back(box);
    }
    return merged;
}

}  // namespace

std::string Ink::attributes(double pixels_per_unit) const {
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

void Plate::merge(const Box& box) {
    if (!std::isfinite(box.size().x + box.size().y)) return;
    if (boxes_.empty() || !absorb(boxes_.back(), box, &Vec2::x, &Vec2::y)) boxes_.push_back(box);
}

void Plate::polygon(std::span<const Vec2> points, Vec2 offset) {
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

void Plate::line(std::span<const Vec2> points, Vec2 offset) {
    char command = 'M';
    for (const Vec2 point : points) {
        data_ += command + coordinates(point + offset);
        command = 'L';
    }
}

void Plate::line(Vec2 from, Vec2 to) {
    line(std::array{from, to});
}

void Plate::outline(const Box& box) {
    data_ += box_data(box);
}

void Plate::diamond(Vec2 centre, double radius) {
    polygon(std::array<Vec2, 4>{{{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}}}, centre);
}

std::vector<Box> Plate::merged_boxes() const {
    return merged_along(merged_along(boxes_, &Vec2::x, &Vec2::y), &Vec2::y, &Vec2::x);
}

std::string Plate::element(double pixels_per_tile) const {
    if (empty()) return {};
    std::string text = "<path" + ink_.attributes(pixels_per_tile) + " d=\"";
    for (const Box& box : merged_boxes()) text += box_data(box);
    return text + data_ + "\"/>\n";
}

}  // namespace hangtime::svg
