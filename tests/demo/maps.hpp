#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <stb_image_write.h>

#include "support/process.hpp"

/// Small levels as their editors save them, with tiles of 16 pixels.
namespace hangtime::test {

inline constexpr std::uint32_t red = 0xff0000, green = 0x00ff00, blue = 0x0000ff,
                               magenta = 0xff00ff;

/// Three tiles: `first` all over; green all over; magenta with a blue top left quarter.
inline void write_tileset(const Scratch& scratch, std::uint32_t first = red) {
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 48; ++x) {
            const std::uint32_t third = x < 40 && y < 8 ? blue : magenta;
            const std::uint32_t color = x < 16 ? first : x < 32 ? green : third;
            for (const int shift : {16, 8, 0})
                bytes.push_back(static_cast<std::uint8_t>(color >> shift));
        }
    }
    stbi_write_png((scratch / "tiles.png").c_str(), 48, 16, 3, bytes.data(), 0);
}

/// An object, placed by its bottom left corner in tiles, y up.
inline std::string tmx_object(const std::string& kind, int x, int y, int width = 1, int height = 1,
                              const std::string& inside = "") {
    const auto pixels = [](const char* name, int tiles) {
        return std::string{name} + "='" + std::to_string(16 * tiles) + "' ";
    };
    return "<object type='" + kind + "' " + pixels("x", x) + pixels("y", 20 - y - height) +
           pixels("width", width) + pixels("height", height) + ">" + inside + "</object>";
}

/// A layer of one tile in the cells from the left edge to `columns`, and the bottom to `rows`.
inline std::string tmx_layer(const std::string& attributes, std::uint32_t tile, int columns,
                             int rows) {
    std::string cells;
    for (int y = 19; y >= 0; --y) {
        for (int x = 0; x < 40; ++x)
            cells += std::to_string(x < columns && y < rows ? tile : 0) + ',';
    }
    cells.pop_back();
    return "<layer width='40' height='20' " + attributes + "><data encoding='csv'>" + cells +
           "</data></layer>";
}

/// 40 x 20 tiles on black.
inline std::string tmx_map(const std::string& layers, const std::string& objects) {
    return "<map version='1.10' orientation='orthogonal' width='40' height='20' tilewidth='16' "
           "tileheight='16' backgroundcolor='#000000'><tileset firstgid='1' name='tiles' "
           "tilewidth='16' tileheight='16' tilecount='3' columns='3'><image source='tiles.png' "
           "trans='ff00ff' width='48' height='16'/></tileset>" +
           layers + "<objectgroup name='Things'>" + objects + "</objectgroup></map>";
}

/// A floor with its top at y = 3, a spawn at x = 2.5, and these.
inline std::string tmx_floor(const std::string& objects = "", int columns = 40) {
    return tmx_map(tmx_layer("name='Collision'", 1, columns, 3),
                   tmx_object("spawn", 2, 3) + objects);
}

/// Two levels of 4 x 4 tiles: "Low", with a floor at y = 1, and "High", with one at y = 2.
inline std::string ldtk_project() {
    const auto level = [](const std::string& name, const std::string& third_row) {
        return R"({"identifier":")" + name + R"(","pxWid":64,"pxHei":64,"layerInstances":[{
            "__identifier":"Collision","__type":"IntGrid","__cWid":4,"__cHei":4,"__gridSize":16,
            "layerDefUid":1,"intGridCsv":[0,0,0,0, 0,0,0,0, )" +
               third_row + ", 1,1,1,1]}]}";
    };
    return R"({"jsonVersion":"1.5.3","defaultGridSize":16,"defs":{"layers":[{"uid":1,
        "identifier":"Collision","intGridValues":[{"value":1,"identifier":"solid"}]}],
        "tilesets":[],"entities":[],"enums":[]},"levels":[)" +
           level("Low", "0,0,0,0") + ',' + level("High", "1,1,1,1") + "]}";
}

}  // namespace hangtime::test
