#pragma once

#include <map>
#include <string>

#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/world/queries.hpp>

#include "support/printers.hpp"

namespace hangtime::test {

using Files = std::map<std::string, std::string>;

inline Result<LevelFile> open_from(const Files& files, const std::string& name,
                                   LevelOptions options = {}) {
    options.read = [&](const std::filesystem::path& path) -> Result<std::string> {
        const auto found = files.find(path.generic_string());
        if (found == files.end()) return Problem{"there is no such file"};
        return found->second;
    };
    return load_level_file(name, options);
}

/// A Tiled map of 4 by 3 cells of 16 pixels, with one tileset that has these `tiles`.
inline std::string small_tmx(const std::string& layers, const std::string& tiles = "") {
    return R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">)"
           R"(<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="9">)" +
           tiles + "</tileset>" + layers + "</map>";
}

inline LevelFile drawn(const std::string& layers, const std::string& tiles = "",
                       const std::string& mapping = "") {
    Files files{{"a.tmx", small_tmx(layers, tiles)}};
    if (!mapping.empty()) files["a.hangtime.toml"] = mapping;
    return open_from(files, "a.tmx").value();
}

inline std::string tile_layer(const std::string& name, const std::string& cells,
                              const std::string& attributes = "", const std::string& inside = "") {
    return R"(<layer width="4" height="3" name=")" + name + "\" " + attributes + '>' + inside +
           R"(<data encoding="csv">)" + cells + "</data></layer>";
}

inline std::string object_layer(const std::string& name, const std::string& objects) {
    return "<objectgroup name=\"" + name + "\">" + objects + "</objectgroup>";
}

inline std::string properties_xml(const Files& values) {
    std::string xml = "<properties>";
    for (const auto& [name, value] : values)
        xml.append("<property name=\"").append(name).append("\" value=\"").append(value) += "\"/>";
    return xml + "</properties>";
}

/// What a body would find in each cell, in the characters of a text level, top row first.
inline std::string as_rows(const Level& level) {
    const LevelView world{level, 0, 60};
    const auto symbol = [&](Vec2 cell) {
        const auto solid = [&](double x) { return world.solid_at(cell + Vec2{x, 0.5}, 1); };
        if (solid(0.25) || solid(0.75)) return !solid(0.25) ? '/' : (solid(0.75) ? '#' : '\\');
        const SensorList sensors = sensors_in(world, Box{cell, cell + Vec2{1, 1}}.grown(-0.1));
        if (!sensors.empty()) return "..^HG"[static_cast<int>(sensors[0].kind)];
        const auto top = ray_cast(world, cell + Vec2{0.5, 1.1}, {0, -0.2});
        return top && top->contact.one_way ? '=' : '.';
    };
    std::string rows;
    for (auto y = static_cast<int>(level.size.y); y-- > 0;) {
        for (int x = 0; x < level.size.x; ++x) rows += symbol({1.0 * x, 1.0 * y});
        if (y > 0) rows += ' ';
    }
    return rows;
}

inline std::string all_warnings(const LevelFile& file) {
    std::string text;
    for (const Problem& warning : file.level.warnings) text += to_string(warning) + '\n';
    return text;
}

}  // namespace hangtime::test
