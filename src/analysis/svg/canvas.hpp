#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>

/// Writes SVG. The output is the same in every locale.
namespace hangtime::svg {

/// The value to the nearest 1/`parts`, as text. NaN gives 0, and infinities are clamped.
std::string rounded(double value, double parts = 100);

/// ` name="value"`, with the leading space.
std::string attribute(std::string_view name, double value);

/// The attributes for a colour, where `name` is "fill" or "stroke".
std::string paint(std::string_view name, const Color& color);

/// A `<text>` element. `text` is escaped; `attributes` is not.
std::string text_at(Vec2 at, std::string_view attributes, std::string_view text);

/// How one kind of thing is drawn.
struct Style {
    std::string_view legend{};  ///< Its name in the legend; empty for none.
    Color fill{0, 0, 0, 0};
    Color stroke{0, 0, 0, 0};
    double width = 1;  ///< Of the stroke. This, `dash` and `gap` are in pixels.
    double dash = 0;
    double gap = 0;

    std::string attributes(double pixels_per_unit) const;
};

/// The points as a box, if they form an axis-aligned rectangle or a horizontal line.
std::optional<Box> as_box(std::span<const Vec2> points, bool closed);

/// Collects shapes of one style, in tiles, and writes them as one `<path>` so that no seams show.
/// A picture is a stack of these.
class Canvas {
public:
    explicit Canvas(const Style& style) : style_{style} {}

    /// What is drawn next counts from here.
    void set_origin(Vec2 origin) { origin_ = origin; }
    /// Adds a box. Boxes that share a whole side are merged.
    void merge(const Box& box);
    void polygon(std::span<const Vec2> points, Vec2 offset = {});
    void line(std::span<const Vec2> points, Vec2 offset = {});
    void line(Vec2 from, Vec2 to);
    void outline(const Box& box);
    void diamond(Vec2 center, double radius);

    const Style& style() const { return style_; }
    bool empty() const { return boxes_.empty() && data_.empty(); }
    std::vector<Box> merged_boxes() const;
    std::string element(double pixels_per_tile) const;

private:
    Style style_;
    Vec2 origin_{};
    std::vector<Box> boxes_;
    std::string data_;
};

}  // namespace hangtime::svg
