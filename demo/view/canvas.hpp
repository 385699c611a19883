#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string_view>

#include <imgui.h>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>

/// Sheets of coloured paper. What is far is pale, what is solid is dark, and only what matters to
/// the player is warm.

namespace demo {

struct Image;

using hangtime::Box;
using hangtime::Color;
using hangtime::Vec2;

ImU32 packed(const Color& color);

enum class Align { left, center, right };

/// Draws convex polygons in a space of its own, with y up. It is cheap to copy, and each of the
/// transforms gives a copy: `canvas.moved(feet).scaled(squash)` draws a body about its feet.
class Canvas {
public:
    static constexpr std::size_t max_corners = 32;

    /// Its origin is the middle of `screen`, which is in points with y down.
    Canvas(ImDrawList& list, const Box& screen, double points_per_unit);

    Canvas moved(Vec2 by) const;
    Canvas scaled(Vec2 by) const;
    Canvas turned(double degrees) const;
    /// Upright, and measured in points, as text is.
    Canvas in_points() const;
    /// Without soft edges, which would show as seams between shapes that abut.
    Canvas seamless() const;
    /// Draws every shape as the shadow that it casts on the sheet behind.
    Canvas shadow() const;
    /// Multiplies the opacity of shapes and text.
    Canvas faded(double opacity) const;

    /// All of this space that is on the screen.
    Box visible() const;
    double points_per_unit() const { return length(x_axis_); }
    Vec2 to_screen(Vec2 point) const { return origin_ + x_axis_ * point.x + y_axis_ * point.y; }
    Vec2 from_screen(Vec2 point) const {
        const Vec2 offset = point - origin_;
        return Vec2{cross(offset, y_axis_), cross(x_axis_, offset)} / cross(x_axis_, y_axis_);
    }

    void polygon(std::span<const Vec2> corners, const Color& color) const;
    void polygon(std::initializer_list<Vec2> corners, const Color& color) const;
    void box(const Box& box, const Color& color) const;
    void rounded_box(const Box& box, double radius, const Color& color) const;
    void disc(Vec2 center, double radius, const Color& color) const;
    void line(Vec2 from, Vec2 to, double width, const Color& color) const;
    /// `part` of an image, from 0 to 1 with y down. Its corners go clockwise from the top left.
    void image(const Image& picture, const Box& part, const std::array<Vec2, 4>& corners,
               const Color& tint = {1, 1, 1}) const;
    /// The part of an image between three points of it, each from 0 to 1 with y down.
    void image_triangle(const Image& picture, const std::array<Vec2, 3>& part,
                        const std::array<Vec2, 3>& corners) const;
    /// One line in the game's font, upright and sharp at any size. `size` is the height of the
    /// line in this space, and `at` is halfway up its capitals.
    void text(Vec2 at, std::string_view text, double size, const Color& color,
              Align align = Align::center) const;
    static double text_width(std::string_view text, double size);
    /// In the panels' font: one line of upright text, with the middle of its bottom at `at`.
    void label(Vec2 at, std::string_view text, const Color& color) const;
    /// A label on a dark patch, to be read against anything.
    void tag(Vec2 at, std::string_view text) const;

private:
    ImU32 paint(const Color& color) const;

    ImDrawList* list_;
    Box screen_;
    Vec2 origin_;
    Vec2 x_axis_;
    Vec2 y_axis_;
    double opacity_ = 1;
    bool soft_edges_ = true;
    bool as_shadow_ = false;
};

namespace palette {

using hangtime::Color;

inline constexpr Color sky_high = Color::from_hex(0xa9d8dc);
inline constexpr Color sky_low = Color::from_hex(0xfdf0d2);
inline constexpr Color sun = Color::from_hex(0xffe3a0);
inline constexpr Color paper = Color::from_hex(0xfffaf0);
inline constexpr Color mountains = Color::from_hex(0xbcd3d2);
inline constexpr Color far_hills = Color::from_hex(0x9fc7ba);
inline constexpr Color near_hills = Color::from_hex(0x7db3a4);

inline constexpr Color rock = Color::from_hex(0x333c5a);
inline constexpr Color rock_fleck = Color::from_hex(0x414c6e);
inline constexpr Color ink = Color::from_hex(0x21263c);
inline constexpr Color shadow = ink.with_alpha(0.2);
inline constexpr Color grass = Color::from_hex(0x6fb85f);
inline constexpr Color grass_lit = Color::from_hex(0xcdea8a);
inline constexpr Color wood = Color::from_hex(0x9a6444);
inline constexpr Color straw = Color::from_hex(0xecc98c);
inline constexpr Color steel = Color::from_hex(0x66739c);
inline constexpr Color ice = Color::from_hex(0xb4e6fa);
inline constexpr Color rubber = Color::from_hex(0x9b5fc7);
inline constexpr Color water = Color::from_hex(0x3f8fd6);
inline constexpr Color portal = Color::from_hex(0x7fe8e0);

inline constexpr Color hero = Color::from_hex(0xf9783a);
inline constexpr Color hero_shade = Color::from_hex(0xd9542b);
inline constexpr Color second_hero = Color::from_hex(0x3abbf9);
inline constexpr Color danger = Color::from_hex(0xd62956);
inline constexpr Color danger_lit = Color::from_hex(0xff7d96);
inline constexpr Color gold = Color::from_hex(0xffc233);
inline constexpr Color gold_shade = Color::from_hex(0xe89b1c);

}  // namespace palette

}  // namespace demo
