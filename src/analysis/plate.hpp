#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>

namespace hangtime::svg {

/// How one kind of thing is drawn.
struct Ink {
    std::string_view legend{};  ///< Left empty, the legend leaves it out.
    Color fill{0, 0, 0, 0};
    Color stroke{0, 0, 0, 0};
    double width = 1;  ///< Of the stroke, in pixels, as are the next two.
    double dash = 0;
    double gap = 0;

    std::string attributes(double pixels_per_unit) const;
};

/// The box that an outline or a level line is, if it is one.
std::optional<Box> as_box(std::span<const Vec2> points, bool closed);

/// All that is drawn in one ink, in tiles. It becomes a single path, so that no seams show.
class Plate {
public:
    explicit Plate(const Ink& ink) : ink_{ink} {}

    /// Boxes that share a whole side become one.
    void merge(const Box& box);
    void polygon(std::span<const Vec2> points, Vec2 offset = {});
    void line(std::span<const Vec2> points, Vec2 offset = {});
    void line(Vec2 from, Vec2 to);
    void outline(const Box& box);
    void diamond(Vec2 centre, double radius);

    const Ink& ink() const { return ink_; }
    bool empty() const { return boxes_.empty() && data_.empty(); }
    std::vector<Box> merged_boxes() const;
    std::string element(double pixels_per_tile) const;

private:
    Ink ink_;
    std::vector<Box> boxes_;
    std::string data_;
};

}  // namespace hangtime::svg
