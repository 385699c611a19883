#pragma once

// How the editor names and draws each entry of its palette.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <imgui.h>

#include <hangtime/analysis/draft.hpp>

namespace hangtime::detail {

struct PaletteEntry {
    const char* label;
    std::optional<Tile> tile;
    std::string_view meaning;  ///< Empty for a tile.
    std::uint32_t color;       ///< As 0xRRGGBB.
    /// Convex polygons, apart by spaces. Each pair of digits is a corner, from 0 to 8 with y down.
    std::string_view picture;
    const char* help;
};

std::span<const PaletteEntry> palette_entries();
const PaletteEntry& entry_for(Tile tile);
/// That of a marker if the meaning has none.
const PaletteEntry& entry_for(std::string_view meaning);

/// "Door", or "Door 'North'". An object of the game's own goes by its class.
std::string title_of(const DraftObject& object);
/// Whether it is a region that other things lie in, as water is.
bool is_area(std::string_view meaning);

ImU32 editor_color(std::uint32_t rgb, float alpha = 1);
/// `size` is the side of the picture, in pixels.
void draw_picture(ImDrawList& list, const PaletteEntry& entry, ImVec2 top_left, float size);

}  // namespace hangtime::detail
