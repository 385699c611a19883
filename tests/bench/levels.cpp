// How long an editor's map takes to become a level, and a project a world.
#include <map>
#include <string>

#include <benchmark/benchmark.h>

#include <hangtime/io/level_file.hpp>
#include <hangtime/io/world_file.hpp>

#include "bench/arena.hpp"
#include "bench/heap.hpp"

namespace hangtime::bench {
namespace {

constexpr int map_height = 512;

/// The arena's solids, repeated over a map of this width.
std::string cells_text(int width, const char* empty, const char* solid, const char* between) {
    const TileMap& pattern = arena()->tiles;
    std::string text;
    for (int i = 0; i < width * map_height; ++i) {
        const Tile tile = pattern.at(i % width % pattern.width(), i / width % pattern.height());
        text += i > 0 ? between : "";
        text += tile == Tile::solid ? solid : empty;
    }
    return text;
}

std::string tmx(int width, const std::string& layer_attributes, const std::string& data) {
    const std::string size = R"( height="512" width=")" + std::to_string(width) + '"';
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16")" + size +
           R"(><tileset firstgid="1" tilewidth="16" tileheight="16"/><layer name="Ground")" + size +
           layer_attributes + '>' + data + "</data></layer></map>";
}

std::string as_csv(int width) {
    return tmx(width, "", R"(<data encoding="csv">)" + cells_text(width, "0", "1", ","));
}
std::string as_csv_off_grid(int width) {
    return tmx(width, R"( offsetx="3")",
               R"(<data encoding="csv">)" + cells_text(width, "0", "1", ","));
}
std::string as_elements(int width) {
    return tmx(width, "", "<data>" + cells_text(width, "<tile/>", R"(<tile gid="1"/>)", "\n   "));
}
std::string as_json(int width) {
    const std::string size = R"("height":512,"width":)" + std::to_string(width);
    return R"({"orientation":"orthogonal","tilewidth":16,"tileheight":16,)" + size +
           R"(,"tilesets":[{"firstgid":1}],"layers":[{"type":"tilelayer","name":"Ground",)" + size +
           R"(,"data":[)" + cells_text(width, "0", "1", ", ") + "]}]}";
}
std::string as_ldtk(int width) {
    return R"({"jsonVersion":"1.5.3","defaultGridSize":16,"defs":{"layers":[],"tilesets":[]},)"
           R"("levels":[{"identifier":"A","pxHei":8192,"pxWid":)" +
           std::to_string(16 * width) +
           R"(,"layerInstances":[{"__identifier":"Walls","__type":"IntGrid","__gridSize":16,)"
           R"("__cHei":512,"__cWid":)" +
           std::to_string(width) + R"(,"intGridCsv":[)" + cells_text(width, "0", "1", ",") +
           "]}]}]}";
}

void load_level(benchmark::State& state, std::string (*write)(int)) {
    const auto width = static_cast<int>(state.range(0));
    const std::string text = write(width);
    const LevelOptions options{.read = [&](const std::filesystem::path& path) {
        return path == "map" ? Result<std::string>{text} : Problem{"there is no such file"};
    }};
    const double cells = width * map_height;
    while (state.KeepRunning()) {
        const std::size_t before = heap_bytes();
        const Result<Level> level = hangtime::load_level("map", options);
        if (!level) return state.SkipWithError(to_string(level.error()).c_str());
        if (level->tiles.width() != width && level->shapes.shapes().empty())
            return state.SkipWithError("the level did not get its solids");
        state.counters["bytes_kept_per_cell"] = static_cast<double>(heap_bytes() - before) / cells;
    }
    state.SetItemsProcessed(state.iterations() * width * map_height);
}

constexpr auto map_widths = [](auto* family) {
    family->Arg(512)->Arg(4096)->Unit(benchmark::kMillisecond);
};
BENCHMARK_CAPTURE(load_level, csv, as_csv)->Apply(map_widths);
BENCHMARK_CAPTURE(load_level, elements, as_elements)->Apply(map_widths);
BENCHMARK_CAPTURE(load_level, json, as_json)->Apply(map_widths);
BENCHMARK_CAPTURE(load_level, ldtk, as_ldtk)->Apply(map_widths);
BENCHMARK_CAPTURE(load_level, off_grid, as_csv_off_grid)->Apply(map_widths);

using WorldFiles = std::map<std::filesystem::path, std::string>;

/// Of 40 x 20, with a floor.
std::string room_cells() {
    std::string text = "0";
    for (int i = 1; i < 800; ++i) text += i < 760 ? ",0" : ",1";
    return text;
}

/// A row of rooms, each with a portal to the next.
WorldFiles ldtk_world(int rooms) {
    std::string text = R"({"jsonVersion":"1.5.3","worldLayout":"LinearHorizontal","levels":[)";
    for (int room = 0; room < rooms; ++room) {
        const std::string name = std::to_string(room);
        text.append(room > 0 ? "," : "").append(R"({"identifier":"R)").append(name);
        text.append(R"(","iid":")").append(name);
        text +=
            R"(","pxWid":640,"pxHei":320,"layerInstances":[{"__identifier":"Things",)"
            R"("__type":"Entities","__gridSize":16,"entityInstances":[{"__identifier":"Portal",)"
            R"("iid":"p","px":[32,288],"fieldInstances":[{"__identifier":"to","__value":)"
            R"({"entityIid":"p","levelIid":")";
        text += std::to_string((room + 1) % rooms);
        text += R"("}}]}]},{"__identifier":"Walls","__type":"IntGrid","__gridSize":16,"__cWid":40,)"
                R"("__cHei":20,"intGridCsv":[)";
        text += room_cells() + "]}]}";
    }
    return {{"world", text + "]}"}};
}

/// The same, with a tileset that all the maps share and that grows with the world.
WorldFiles tiled_world(int rooms) {
    WorldFiles files;
    std::string world = R"({"maps":[)";
    std::string tileset = R"(<tileset tilewidth="16" tileheight="16">)";
    for (int room = 0; room < rooms; ++room) {
        const std::string name = std::to_string(room);
        tileset.append(R"(<tile type="Rock" id=")").append(name).append(R"("/>)");
        world.append(room > 0 ? "," : "").append(R"({"fileName":")").append(name);
        world.append(R"(.tmx","y":0,"x":)").append(std::to_string(640 * room)).append("}");
        files[name + ".tmx"] =
            R"(<map width="40" height="20" tilewidth="16" tileheight="16">)"
            R"(<tileset firstgid="1" source="a.tsx"/><layer name="Walls"><data encoding="csv">)" +
            room_cells() +
            R"(</data></layer><objectgroup><object id="1" type="Portal" x="32" y="288">)"
            R"(<properties><property name="map" value=")" +
            std::to_string((room + 1) % rooms) +
            R"(.tmx"/></properties></object></objectgroup></map>)";
    }
    files["world"] = world + "]}";
    files["a.tsx"] = tileset + "</tileset>";
    return files;
}

/// Opens a world and loads all its rooms.
void load_world(benchmark::State& state, WorldFiles (*write)(int)) {
    const auto rooms = static_cast<int>(state.range(0));
    const WorldFiles files = write(rooms);
    const LevelOptions options{.read = [&](const std::filesystem::path& path) {
        return files.contains(path) ? Result<std::string>{files.at(path)}
                                    : Problem{"there is no such file"};
    }};
    while (state.KeepRunning()) {
        const std::size_t before = heap_bytes();
        const Result<WorldFile> world = hangtime::load_world("world", options);
        if (!world) return state.SkipWithError(to_string(world.error()).c_str());
        if (std::ssize(world->links) != rooms || !world->atlas.load_all())
            return state.SkipWithError("the world did not get its rooms and portals");
        state.counters["bytes_kept_per_room"] = static_cast<double>(heap_bytes() - before) / rooms;
    }
    state.SetItemsProcessed(state.iterations() * rooms);
}

constexpr auto room_counts = [](auto* family) {
    family->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
};
BENCHMARK_CAPTURE(load_world, ldtk, ldtk_world)->Apply(room_counts);
BENCHMARK_CAPTURE(load_world, tiled, tiled_world)->Apply(room_counts);

}  // namespace
}  // namespace hangtime::bench
