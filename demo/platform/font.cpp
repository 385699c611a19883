#include "platform/font.hpp"

#include <array>
#include <filesystem>

#include <imgui.h>

namespace demo {
namespace {

struct FontFamily {
    const char* regular;
    const char* bold;
};

constexpr std::array font_families{
    FontFamily{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
               "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    FontFamily{"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
               "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    FontFamily{"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
    FontFamily{"/System/Library/Fonts/Supplemental/Verdana.ttf",
               "/System/Library/Fonts/Supplemental/Verdana Bold.ttf"},
    FontFamily{"C:/Windows/Fonts/verdana.ttf", "C:/Windows/Fonts/verdanab.ttf"},
};

void add_font(const char* FontFamily::*weight, float pixels) {
    // Latin, Greek, Cyrillic, punctuation and arrows.
    static constexpr std::array<ImWchar, 7> glyphs{0x20, 0x45f, 0x2013, 0x2026, 0x2190, 0x2193, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    // One texel to a pixel, as the software renderer does not filter.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    for (const FontFamily& family : font_families) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(family.*weight, ignored) &&
            atlas.AddFontFromFileTTF(family.*weight, pixels, &config, glyphs.data())) {
            return;
        }
    }
    atlas.AddFontDefault(&config);
}

}  // namespace

void load_fonts(float pixels_per_point) {
    add_font(&FontFamily::regular, 15 * pixels_per_point);
    add_font(&FontFamily::bold, 22 * pixels_per_point);
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = 0;  // Or it would keep the size of the fonts before.
#endif
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_point;
    ImGui::GetIO().Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;
}

std::vector<std::filesystem::path> display_font_files() {
    std::vector<std::filesystem::path> files{
        "/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf",
        "/usr/share/fonts/TTF/Quicksand-Bold.ttf"};
    for (const FontFamily& family : font_families) files.emplace_back(family.bold);
    std::erase_if(files, [](const std::filesystem::path& file) {
        std::error_code ignored;
        return !std::filesystem::is_regular_file(file, ignored);
    });
    return files;
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace demo
