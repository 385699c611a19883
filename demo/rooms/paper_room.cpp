// A hedge to trim, and a wall and a floor to cut through. The tiles are in assets/rooms/paper.txt.
#include "rooms/paper_room.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <hangtime/base/math.hpp>
#include <hangtime/io/level_file.hpp>

#include "platform/assets.hpp"

namespace demo {
namespace {

hangtime::paper::Sheet pinned_sheet(const hangtime::Box& box, std::vector<hangtime::Box> anchors) {
    const std::vector<hangtime::paper::Region> shape{{hangtime::Shape::box(box).points}};
    return hangtime::paper::Sheet::from(shape, std::move(anchors)).value();
}

}  // namespace

hangtime::Result<hangtime::Level> make_paper_room() {
    return hangtime::load_level(asset("rooms/paper.txt"));
}

Course make_paper_course() {
    return {.needs = {"strike.enabled"},
            .signs = {{{3.2, 9}, "Topiary", "Drag along the outline"},
                      {{12.5, 6}, "Paper wall", "Strike a way through"},
                      {{24.5, 7.5}, "Paper floor", "Jump and strike down"}}};
}

std::vector<hangtime::paper::Sheet> make_paper_sheets() {
    return {
        pinned_sheet({{6, 7.5}, {11, 12.5}}, {{{8, 7.2}, {9, 7.6}}}),
        pinned_sheet({{15, 5}, {18, 10}}, {{{15, 9.8}, {18, 10}}}),
        pinned_sheet({{22, 4.4}, {27, 5}}, {{{21.9, 4.4}, {22.1, 5}}, {{26.9, 4.4}, {27.1, 5}}})};
}

hangtime::paper::Region topiary_target() {
    // A fir: its right half from the foot up, and then the mirror image.
    hangtime::paper::Ring ring{{9, 7.5},     {9, 8.25},    {10.5, 8.25},
                               {9.25, 10.0}, {10.0, 10.0}, {8.5, 12.25}};
    for (std::size_t corner = ring.size() - 1; corner-- > 0;)
        ring.push_back({17 - ring[corner].x, ring[corner].y});
    return {ring};
}

std::vector<hangtime::Vec2> slash_stroke(const hangtime::Box& body, const hangtime::Box& blade,
                                         hangtime::Vec2 aim, double ribbon_width) {
    using hangtime::Vec2;
    constexpr double clearance = 0.4;
    constexpr int arc_sides = 12;
    const bool forward = aim.y == 0;
    const Vec2 across = forward ? Vec2{0, 1} : Vec2{1, 0};
    const double reach = std::abs(dot(blade.size(), aim));
    const double breadth = std::max(dot(blade.size(), across), dot(body.size(), across));

    // A quarter of an ellipse that stands on the floor, or a half that lies about the body's
    // middle.
    const Vec2 center = forward ? body.feet() + Vec2{0, ribbon_width / 2} : body.center();
    const Vec2 side = across * ((forward ? breadth : breadth / 2) + clearance);
    const double first = forward ? 0 : -std::numbers::pi / 2;
    std::vector<Vec2> stroke;
    for (int corner = 0; corner <= arc_sides; ++corner) {
        const double angle =
            hangtime::math::lerp(first, std::numbers::pi / 2, 1.0 * corner / arc_sides);
        stroke.push_back(center + aim * (reach * std::cos(angle)) + side * std::sin(angle));
    }
    const Vec2 back = aim * -std::abs(dot(body.size(), aim) / 2);
    stroke.push_back(center + side + back);
    stroke.push_back((forward ? center : center - side) + back);
    stroke.push_back(stroke.front());
    return stroke;
}

}  // namespace demo
