#include "platform/rasteriser.hpp"

#include <algorithm>
#include <utility>

namespace demo {
namespace {

using Triangle = std::span<const ImDrawVert, 3>;

std::uint32_t opacity_of(const ImDrawVert& corner) {
    return corner.col >> IM_COL32_A_SHIFT & 255;
}

std::uint32_t rgb_of(const ImDrawVert& corner) {
    const auto channel = [&](int shift) { return corner.col >> shift & 255; };
    return channel(IM_COL32_R_SHIFT) << 16 | channel(IM_COL32_G_SHIFT) << 8 |
           channel(IM_COL32_B_SHIFT);
}

/// Red and blue share one multiplication.
inline std::uint32_t laid_over(std::uint32_t under, std::uint32_t over, std::uint32_t opacity) {
    const std::uint32_t share = opacity + (opacity >> 7);
    const std::uint32_t rest = 256 - share;
    return (((over & 0xff00ff) * share + (under & 0xff00ff) * rest + 0x800080) & 0xff00ff00) >> 8 |
           (((over & 0xff00) * share + (under & 0xff00) * rest + 0x8000) & 0xff0000) >> 8;
}

/// In blocks of a fixed length, which compilers turn into vector code even at -O2.
inline void change_each(std::uint32_t* pixel, int count, const auto& change) {
    constexpr int block = 8;
    for (; count >= block; count -= block, pixel += block) {
        for (int index = 0; index < block; ++index) pixel[index] = change(pixel[index]);
    }
    for (int index = 0; index < count; ++index) pixel[index] = change(pixel[index]);
}

/// A quantity that varies evenly over a triangle.
struct Gradient {
    Gradient(Triangle corners, const auto& value)
        : origin{corners[0].pos}, base{value(corners[0])} {
        const ImVec2 one{corners[1].pos.x - origin.x, corners[1].pos.y - origin.y};
        const ImVec2 other{corners[2].pos.x - origin.x, corners[2].pos.y - origin.y};
        const double area = 1.0 * one.x * other.y - 1.0 * one.y * other.x;
        if (area == 0) return;
        const double along_one = value(corners[1]) - base;
        const double along_other = value(corners[2]) - base;
        per_column = (along_one * other.y - along_other * one.y) / area;
        per_row = (along_other * one.x - along_one * other.x) / area;
    }

    double at(int x, int y) const {
        return base + per_column * (x + 0.5 - origin.x) + per_row * (y + 0.5 - origin.y);
    }

    ImVec2 origin;
    double base;
    double per_column = 0;
    double per_row = 0;
};

/// Whether the first two triangles are an upright rectangle of one colour, as ImGui splits them.
bool starts_with_box(std::span<const ImDrawVert> v) {
    const auto same = [](ImVec2 a, ImVec2 b) { return a.x == b.x && a.y == b.y; };
    if (v.size() < 6 || !same(v[0].pos, v[3].pos) || !same(v[2].pos, v[4].pos)) return false;
    const ImVec2 across{v[2].pos.x, v[0].pos.y};
    const ImVec2 down{v[0].pos.x, v[2].pos.y};
    return v[0].col == v[5].col && v[0].col == v[2].col &&
           ((same(v[1].pos, across) && same(v[5].pos, down)) ||
            (same(v[1].pos, down) && same(v[5].pos, across)));
}

/// Calls `paint(pixels, count, x, y)` for each row of a triangle, or of a box of two.
void for_each_row(const Rasteriser& on, std::span<const ImDrawVert> shape, const auto& paint) {
    ImVec2 top = shape[0].pos;
    ImVec2 middle = shape[1].pos;
    ImVec2 bottom = shape[2].pos;
    if (middle.y < top.y) std::swap(middle, top);
    if (bottom.y < middle.y) std::swap(bottom, middle);
    if (middle.y < top.y) std::swap(middle, top);
    const auto row = [&](int y, int left, int right) {
        if (left < right)
            paint(on.pixels + std::ptrdiff_t{y} * on.pitch + left, right - left, left, y);
    };
    if (shape.size() > 3) {
        const auto [from, to] = std::minmax(shape[0].pos.x, shape[2].pos.x);
        const int left = std::max(pixel_after(from), on.clip.x);
        const int right = std::min(pixel_after(to), on.clip.x + on.clip.w);
        const int end = std::min(pixel_after(bottom.y), on.clip.y + on.clip.h);
        for (int y = std::max(pixel_after(top.y), on.clip.y); y < end; ++y) row(y, left, right);
        return;
    }
    // An edge is always followed from its upper end, so that neighbours agree on it.
    const auto between = [&](ImVec2 one, float one_slope, ImVec2 other, float other_slope,
                             float to) {
        const int end = std::min(pixel_after(to), on.clip.y + on.clip.h);
        for (int y = std::max(pixel_after(other.y), on.clip.y); y < end; ++y) {
            const float level = static_cast<float>(y) + 0.5F;
            const int a = pixel_after(one.x + one_slope * (level - one.y));
            const int b = pixel_after(other.x + other_slope * (level - other.y));
            row(y, std::max(std::min(a, b), on.clip.x),
                std::min(std::max(a, b), on.clip.x + on.clip.w));
        }
    };
    const auto slope = [](ImVec2 a, ImVec2 b) { return a.y < b.y ? (b.x - a.x) / (b.y - a.y) : 0; };
    between(top, slope(top, bottom), top, slope(top, middle), middle.y);
    between(top, slope(top, bottom), middle, slope(middle, bottom), bottom.y);
}

void paint_flat(const Rasteriser& on, std::span<const ImDrawVert> shape) {
    const std::uint32_t color = rgb_of(shape[0]);
    const std::uint32_t opacity = opacity_of(shape[0]);
    for_each_row(on, shape, [=](std::uint32_t* row, int count, int /*x*/, int /*y*/) {
        if (opacity == 255)
            change_each(row, count, [=](std::uint32_t /*under*/) { return color; });
        else
            change_each(row, count,
                        [=](std::uint32_t old) { return laid_over(old, color, opacity); });
    });
}

void paint_fading(const Rasteriser& on, Triangle shape) {
    const std::uint32_t color = rgb_of(shape[0]);
    const Gradient fade{shape, [](const ImDrawVert& corner) { return 1.0 * opacity_of(corner); }};
    for_each_row(on, shape, [&](std::uint32_t* row, int count, int x, int y) {
        double opacity = fade.at(x, y);
        for (int index = 0; index < count; ++index, opacity += fade.per_column) {
            row[index] = laid_over(row[index], color,
                                   static_cast<std::uint32_t>(std::clamp(opacity, 0.0, 255.0)));
        }
    });
}

void paint_textured(const Rasteriser& on, std::span<const ImDrawVert> shape, const Image& image) {
    const Gradient u{shape.first<3>(),
                     [&](const ImDrawVert& v) { return 1.0 * v.uv.x * image.width; }};
    const Gradient v{shape.first<3>(),
                     [&](const ImDrawVert& w) { return 1.0 * w.uv.y * image.height; }};
    const std::uint32_t tint = rgb_of(shape[0]);
    const std::uint32_t opacity = opacity_of(shape[0]);
    const double last_u = image.width - 0.5;
    const double last_v = image.height - 0.5;
    for_each_row(on, shape, [&](std::uint32_t* row, int count, int x, int y) {
        double across = u.at(x, y);
        double down = v.at(x, y);
        for (int index = 0; index < count; ++index, across += u.per_column, down += v.per_column) {
            const int at = static_cast<int>(std::clamp(down, 0.0, last_v)) * image.width +
                           static_cast<int>(std::clamp(across, 0.0, last_u));
            const Pixel texel = image.pixels[static_cast<std::size_t>(at)];
            if (texel[3] == 0) continue;
            const std::uint32_t color = texel[0] * (tint >> 16) / 255 << 16 |
                                        texel[1] * (tint >> 8 & 255) / 255 << 8 |
                                        texel[2] * (tint & 255) / 255;
            row[index] = laid_over(row[index], color, texel[3] * opacity / 255);
        }
    });
}

}  // namespace

int pixel_after(float coordinate) {
    // Rounds up without `ceil`, which is a call on plain x86-64. A NaN counts as far left.
    const float from_middle = std::min(std::max(-1.0F, coordinate), 1e6F) - 0.5F;
    const int whole = static_cast<int>(from_middle);
    return whole + (static_cast<float>(whole) < from_middle ? 1 : 0);
}

void Rasteriser::draw(std::span<const ImDrawVert> corners, const Image& texture) const {
    const ImVec2 white = ImGui::GetIO().Fonts->TexUvWhitePixel;
    const auto plain = [&](const ImDrawVert& v) { return v.uv.x == white.x && v.uv.y == white.y; };
    while (corners.size() >= 3) {
        const auto shape = corners.first(starts_with_box(corners) ? 6 : 3);
        corners = corners.subspan(shape.size());
        if (!plain(shape[0]) || !plain(shape[2]))
            paint_textured(*this, shape, texture);
        else if (shape[0].col == shape[1].col && shape[0].col == shape[2].col)
            paint_flat(*this, shape);
        else
            paint_fading(*this, shape.first<3>());
    }
}

}  // namespace demo
