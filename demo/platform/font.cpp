#include "platform/font.hpp"

#include <array>
#include <filesystem>

#include <imgui.h>

#include "platform/assets.hpp"

namespace demo {
namespace {

struct FontFamily {
    const char* regular;
    const char* bold;
};

constexpr std::array font_families{FontFamily{"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
                                   FontFamily{"Verdana.ttf", "Verdana Bold.ttf"},
                                   FontFamily{"verdana.ttf", "verdanab.ttf"}};

/// Looks in `fonts` among the assets, and then where systems keep these. Empty if it is in none.
std::filesystem::path find_font(const char* name) {
    const std::array<std::filesystem::path, 7> folders{asset("fonts"),
                                                       "/usr/share/fonts/truetype/dejavu",
                                                       "/usr/share/fonts/truetype/quicksand",
                                                       "/usr/share/fonts/dejavu-sans-fonts",
                                                       "/usr/share/fonts/TTF",
                                                       "/System/Library/Fonts/Supplemental",
                                                       "C:/Windows/Fonts"};
    for (const std::filesystem::path& folder : folders) {
        std::error_code ignored;
        if (is_regular_file(folder / name, ignored)) return folder / name;
    }
    return {};
}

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
        const std::u8string file = find_font(family.*weight).u8string();
        if (!file.empty() && atlas.AddFontFromFileTTF(reinterpret_cast<const char*>(file.c_str()),
                                                      pixels, &config, glyphs.data())) {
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
    std::vector<std::filesystem::path> files{find_font("Quicksand-Bold.ttf")};
    for (const FontFamily& family : font_families) files.push_back(find_font(family.bold));
    std::erase(files, std::filesystem::path{});
    return files;
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace demo
