#include "view/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>

#include "platform/font.hpp"
#include "platform/renderer.hpp"

namespace demo {
namespace {

constexpr std::size_t round_corners = Canvas::max_corners;

/// The corners of a unit circle, counter-clockwise from the right.
const auto unit_circle = [] {
    std::array<Vec2, round_corners> corners;
    for (std::size_t index = 0; index < round_corners; ++index) {
        const double turns = (static_cast<double>(index) + 0.5) / round_corners;
        corners[index] = hangtime::rotated({1, 0}, 2 * hangtime::math::pi * turns);
    }
    return corners;
}();

}  // namespace

ImU32 packed(const Color& color) {
    const auto [r, g, b, a] = to_bytes(color);
    return IM_COL32(r, g, b, a);
}

Canvas::Canvas(ImDrawList& list, const Box& screen, double points_per_unit)
    : list_{&list},
      screen_{screen},
      origin_{screen.center()},
      x_axis_{points_per_unit, 0},
      y_axis_{0, -points_per_unit} {
    // A soft edge is one pixel wide, not one point.
    if (const float density = ImGui::GetIO().DisplayFramebufferScale.y; density > 1)
        list._FringeScale = 1 / density;
}

Canvas Canvas::moved(Vec2 by) const {
    Canvas copy = *this;
    copy.origin_ = to_screen(by);
    return copy;
}

Canvas Canvas::scaled(Vec2 by) const {
    Canvas copy = *this;
    copy.x_axis_ = x_axis_ * by.x;
    copy.y_axis_ = y_axis_ * by.y;
    return copy;
}

Canvas Canvas::turned(double degrees) const {
    const Vec2 turn = hangtime::rotated({1, 0}, hangtime::math::radians(degrees));
    Canvas copy = *this;
    copy.x_axis_ = x_axis_ * turn.x + y_axis_ * turn.y;
    copy.y_axis_ = y_axis_ * turn.x - x_axis_ * turn.y;
    return copy;
}

Canvas Canvas::in_points() const {
    Canvas copy = *this;
    copy.x_axis_ = {1, 0};
    copy.y_axis_ = {0, -1};
    return copy;
}

Canvas Canvas::seamless() const {
    Canvas copy = *this;
    copy.soft_edges_ = false;
    return copy;
}

Canvas Canvas::shadow() const {
    Canvas copy = moved({0.1, -0.1}).seamless();
    copy.as_shadow_ = true;
    return copy;
}

Canvas Canvas::faded(double opacity) const {
    Canvas copy = *this;
    copy.opacity_ *= opacity;
    return copy;
}

ImU32 Canvas::paint(const Color& color) const {
    const Color& shown = as_shadow_ ? palette::shadow : color;
    return packed(shown.with_alpha(shown.a * opacity_));
}

Box Canvas::visible() const {
    const auto [min, max] = screen_;
    return Box::around(from_screen(min), from_screen(max))
        .joined(Box::around(from_screen({min.x, max.y}), from_screen({max.x, min.y})));
}

void Canvas::polygon(std::span<const Vec2> corners, const Color& color) const {
    HANGTIME_ASSERT(!corners.empty());
    hangtime::FixedList<ImVec2, round_corners> points;
    Box bounds{to_screen(corners.back()), to_screen(corners.back())};
    Vec2 last = bounds.min;
    double winding = 0;
    for (const Vec2 corner : corners) {
        const Vec2 point = to_screen(corner);
        points.push(hangtime::from_vec2<ImVec2>(point));
        bounds = bounds.joined({point, point});
        winding += cross(last, point);
        last = point;
    }
    if (!bounds.touches(screen_)) return;
    // ImGui puts the soft edge outside only if the corners run clockwise.
    if (winding < 0) std::reverse(points.begin(), points.end());

    const ImDrawListFlags flags = list_->Flags;
    if (!soft_edges_) list_->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list_->AddConvexPolyFilled(points.begin(), static_cast<int>(points.size()), paint(color));
    list_->Flags = flags;
}

void Canvas::polygon(std::initializer_list<Vec2> corners, const Color& color) const {
    polygon(std::span{corners.begin(), corners.size()}, color);
}

void Canvas::box(const Box& box, const Color& color) const {
    polygon({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, color);
}

void Canvas::rounded_box(const Box& box, double radius, const Color& color) const {
    const Box core = box.grown(-radius);
    auto corners = unit_circle;
    for (Vec2& corner : corners) {
        corner = corner * radius + Vec2{corner.x > 0 ? core.max.x : core.min.x,
                                        corner.y > 0 ? core.max.y : core.min.y};
    }
    polygon(corners, color);
}

void Canvas::disc(Vec2 center, double radius, const Color& color) const {
    rounded_box(Box{center, center}.grown(radius), radius, color);
}

void Canvas::line(Vec2 from, Vec2 to, double width, const Color& color) const {
    if (from == to) return;
    const Vec2 along = normalized(to - from) * (width / 2);
    const Vec2 side{-along.y, along.x};
    polygon({from - side, to - side, to + side, from + side}, color);
}

void Canvas::image(const Image& picture, const Box& part, const std::array<Vec2, 4>& corners,
                   const Color& tint) const {
    const auto at = [&](std::size_t corner) {
        return hangtime::from_vec2<ImVec2>(to_screen(corners[corner]));
    };
    const auto min = hangtime::from_vec2<ImVec2>(part.min);
    const auto max = hangtime::from_vec2<ImVec2>(part.max);
    list_->AddImageQuad(texture_id_of(picture), at(0), at(1), at(2), at(3), min, {max.x, min.y},
                        max, {min.x, max.y}, packed(tint));
}

void Canvas::image_triangle(const Image& picture, const std::array<Vec2, 3>& part,
                            const std::array<Vec2, 3>& corners) const {
    list_->PushTextureID(texture_id_of(picture));
    list_->PrimReserve(3, 3);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        list_->PrimVtx(hangtime::from_vec2<ImVec2>(to_screen(corners[corner])),
                       hangtime::from_vec2<ImVec2>(part[corner]), paint({1, 1, 1}));
    }
    list_->PopTextureID();
}

void Canvas::text(Vec2 at, std::string_view text, double size, const Color& color,
                  Align align) const {
    const double points = size * length(y_axis_);
    const double width = text_width(text, points);
    Vec2 middle = to_screen(at);
    if (align != Align::center) middle.x += (align == Align::left ? width : -width) / 2;
    if (!Box{middle, middle}.grown(width / 2 + points).touches(screen_)) return;

    const ImU32 ink = paint(color);
    const double density = std::max(ImGui::GetIO().DisplayFramebufferScale.y, 1.0F);
    const Image* line = text_image(text, points * density);
    if (!line) {
        list_->AddText(ImGui::GetFont(), static_cast<float>(points),
                       hangtime::from_vec2<ImVec2>(middle - Vec2{width, points} / 2), ink,
                       text.data(), text.data() + text.size());
        return;
    }
    // A texel to a pixel.
    const Vec2 extent{1.0 * line->width, 1.0 * line->height};
    const Vec2 loose = middle * density - extent / 2;
    const Vec2 corner{std::round(loose.x), std::round(loose.y)};
    list_->AddImage(texture_id_of(*line), hangtime::from_vec2<ImVec2>(corner / density),
                    hangtime::from_vec2<ImVec2>((corner + extent) / density), {0, 0}, {1, 1}, ink);
}

double Canvas::text_width(std::string_view text, double size) {
    if (const double width = text_image_width(text, size); width > 0) return width;
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x * size /
           ImGui::GetFontSize();
}

void Canvas::label(Vec2 at, std::string_view text, const Color& color) const {
    const char* end = text.data() + text.size();
    const Vec2 size = hangtime::to_vec2(ImGui::CalcTextSize(text.data(), end));
    const Vec2 corner = to_screen(at) - Vec2{size.x / 2, size.y};
    list_->AddText(hangtime::from_vec2<ImVec2>(corner), packed(color), text.data(), end);
}

void Canvas::tag(Vec2 at, std::string_view text) const {
    const Vec2 size =
        hangtime::to_vec2(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
    moved(at).in_points().box(Box::standing_at({}, size).grown(2), palette::ink.with_alpha(0.7));
    label(at, text, palette::paper);
}

}  // namespace demo
