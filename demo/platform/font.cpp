#include "platform/font.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include <imgui.h>
#include <imgui_internal.h>
#include <stb_truetype.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>

#include "platform/files.hpp"

namespace demo {
namespace {

void add_font(const char* name, float pixels) {
    // Latin, Greek, Cyrillic, punctuation and arrows.
    static constexpr std::array<ImWchar, 7> glyphs{0x20, 0x45f, 0x2013, 0x2026, 0x2190, 0x2193, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    // One texel to a pixel, as the software renderer does not filter.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    const std::string file = hangtime::to_utf8(font_file(name));
    if (file.empty() || !atlas.AddFontFromFileTTF(file.c_str(), pixels, &config, glyphs.data()))
        atlas.AddFontDefault(&config);
}

struct Typeface {
    std::string bytes;
    stbtt_fontinfo info{};
};

/// The first that has a character draws it.
const std::vector<std::unique_ptr<Typeface>>& typefaces() {
    static const auto all = [] {
        std::vector<std::unique_ptr<Typeface>> found;
        for (const char* name : {"Quicksand-Bold.ttf", "DejaVuSans-Bold.ttf"}) {
            auto bytes = hangtime::read_file(font_file(name), Image::max_file_bytes);
            if (!bytes || bytes->empty()) continue;
            auto face = std::make_unique<Typeface>();
            face->bytes = std::move(*bytes);
            const auto* data = reinterpret_cast<const unsigned char*>(face->bytes.data());
            if (stbtt_InitFont(&face->info, data, 0)) found.push_back(std::move(face));
        }
        return found;
    }();
    return all;
}

struct Glyph {
    const stbtt_fontinfo* font;
    int glyph;
    float scale;
    float x;
};

/// Calls `place(letter)` for each, and returns the width of the line.
float lay_out_line(std::string_view text, double size, const auto& place) {
    float x = 0;
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at < end && !typefaces().empty();) {
        unsigned code = 0;
        at += std::max(ImTextCharFromUtf8(&code, at, end), 1);
        Glyph letter{nullptr, 0, 0, x};
        for (const auto& face : typefaces()) {
            letter.font = &face->info;
            letter.glyph = stbtt_FindGlyphIndex(letter.font, static_cast<int>(std::max(code, 32U)));
            if (letter.glyph != 0) break;
        }
        letter.scale =
            stbtt_ScaleForMappingEmToPixels(letter.font, static_cast<float>(0.85 * size));
        place(letter);
        int advance = 0;
        stbtt_GetGlyphHMetrics(letter.font, letter.glyph, &advance, nullptr);
        x += static_cast<float>(advance) * letter.scale;
    }
    return x;
}

void stamp(Image& image, const Glyph& letter, int margin, int baseline) {
    const float whole = std::floor(letter.x);
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* cover =
        stbtt_GetGlyphBitmapSubpixel(letter.font, letter.scale, letter.scale, letter.x - whole, 0,
                                     letter.glyph, &width, &height, &left, &top);
    left += margin + static_cast<int>(whole);
    top += baseline;
    for (int y = std::max(-top, 0); y < std::min(height, image.height - top); ++y) {
        for (int x = std::max(-left, 0); x < std::min(width, image.width - left); ++x) {
            const int index = (top + y) * image.width + left + x;
            std::uint8_t& opacity = image.pixels[static_cast<std::size_t>(index)][3];
            opacity = std::max(opacity, cover[y * width + x]);
        }
    }
    stbtt_FreeBitmap(cover, nullptr);
}

std::shared_ptr<Image> render_line(std::string_view text, double size) {
    constexpr double max_size = 1024;
    const double width = text_image_width(text, size);
    if (!(width > 0 && width + size < Image::max_side && size <= max_size)) return nullptr;
    const int margin = static_cast<int>(size / 8) + 1;
    auto image = std::make_shared<Image>();
    image->width = static_cast<int>(std::ceil(width)) + 2 * margin;
    image->height = static_cast<int>(size) + 2 * margin;
    const int count = image->width * image->height;
    image->pixels.assign(static_cast<std::size_t>(count), {255, 255, 255, 0});
    const int baseline = static_cast<int>(std::lround(image->height / 2.0 + 0.3 * size));
    lay_out_line(text, size, [&](const Glyph& letter) { stamp(*image, letter, margin, baseline); });
    return image;
}

}  // namespace

void load_fonts(float pixels_per_point) {
    add_font("DejaVuSans.ttf", 15 * pixels_per_point);
    add_font("DejaVuSans-Bold.ttf", 22 * pixels_per_point);
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = 0;  // Or it would keep the size of the fonts before.
#endif
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_point;
    ImGui::GetIO().Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

double text_image_width(std::string_view text, double size) {
    return lay_out_line(text, size, [](const Glyph& /*letter*/) {});
}

const Image* text_image(std::string_view text, double size) {
    struct Line {
        std::shared_ptr<Image> image;
        int last_frame = 0;
    };
    static std::map<std::pair<std::string, double>, Line> lines;
    const int frame = ImGui::GetFrameCount();
    // Sizes that differ by rounding alone share a picture.
    size = std::round(size * 16) / 16;
    const auto [known, added] = lines.try_emplace({std::string{text}, size});
    Line& line = known->second;
    line.last_frame = frame;
    if (added) {
        line.image = render_line(text, size);
        std::erase_if(lines, [&](const auto& old) { return old.second.last_frame < frame - 1; });
    }
    return line.image.get();
}

}  // namespace demo
