#pragma once

// Writes small worlds, as LDtk and Tiled would, from rows of text.

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace hangtime::test {

/// `#` is solid, `P` the spawn, `G` a goal, `*` a pickup, `X` a crate, `k` a key and `D` its door.
/// In LDtk, `O` is a portal to the `x` in the room that is named by `leads_to`.
struct RoomSketch {
    std::string name;
    int left = 0;  ///< This and `top` are in tiles, y down.
    int top = 0;
    std::vector<std::string> rows{};
    std::string leads_to{};

    int width() const { return static_cast<int>(rows[0].size()); }
    int height() const { return static_cast<int>(rows.size()); }
    /// Calls `visit` with each letter and its place in pixels.
    template <class Visit>
    void each(const Visit& visit) const {
        for (std::size_t y = 0; y < rows.size(); ++y) {
            for (std::size_t x = 0; x < rows[y].size(); ++x) visit(rows[y][x], 16 * x, 16 * y);
        }
    }
};

inline const std::map<char, std::string> sketch_classes{
    {'P', "Player"}, {'G', "goal"},   {'*', "pickup"}, {'k', "key"},
    {'D', "door"},   {'O', "portal"}, {'x', "marker"}, {'X', "crate"}};

inline nlohmann::json ldtk_level(const RoomSketch& room) {
    using nlohmann::json;
    json cells = json::array();
    json entities = json::array();
    room.each([&](char letter, std::size_t x, std::size_t y) {
        cells.push_back(letter == '#' ? 1 : 0);
        if (!sketch_classes.contains(letter)) return;
        json fields = json::array();
        if (letter == 'k' || letter == 'D')
            fields.push_back({{"__identifier", "flag"}, {"__type", "String"}, {"__value", "red"}});
        if (letter == 'O') {
            const json exit{{"entityIid", room.leads_to + "-x"},
                            {"levelIid", "id-" + room.leads_to}};
            fields.push_back({{"__identifier", "to"}, {"__type", "EntityRef"}, {"__value", exit}});
        }
        entities.push_back(
            {{"__identifier", sketch_classes.at(letter)},
             {"iid", room.name + '-' + (letter == 'x' ? "x" : std::to_string(cells.size()))},
             {"px", {x, y}},
             {"__pivot", {0, 0}},
             {"width", 16},
             {"height", 16},
             {"fieldInstances", fields}});
    });
    const auto layer = [&](const char* name, const char* type, int uid, const char* key,
                           const json& content) {
        return json{{"__identifier", name}, {"__type", type},         {"layerDefUid", uid},
                    {"__gridSize", 16},     {"__cWid", room.width()}, {"__cHei", room.height()},
                    {key, content}};
    };
    return {{"identifier", room.name},
            {"iid", "id-" + room.name},
            {"worldX", 16 * room.left},
            {"worldY", 16 * room.top},
            {"pxWid", 16 * room.width()},
            {"pxHei", 16 * room.height()},
            {"layerInstances",
             {layer("Things", "Entities", 1, "entityInstances", entities),
              layer("Ground", "IntGrid", 2, "intGridCsv", cells)}}};
}

inline std::string ldtk_project(const std::vector<RoomSketch>& rooms) {
    nlohmann::json project = nlohmann::json::parse(R"({
        "jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "Free",
        "defs": {"tilesets": [], "enums": [], "entities": [], "layers": [
            {"uid": 1, "identifier": "Things", "__type": "Entities", "gridSize": 16},
            {"uid": 2, "identifier": "Ground", "__type": "IntGrid", "gridSize": 16,
             "intGridValues": [{"value": 1, "identifier": "solid"}]}]}})");
    for (const RoomSketch& room : rooms) project["levels"].push_back(ldtk_level(room));
    return project.dump();
}

/// Also writes a map for each room.
inline void write_tiled_world(const Scratch& folder, const std::string& file,
                              const std::vector<RoomSketch>& rooms) {
    nlohmann::json world{{"type", "world"}};
    for (const RoomSketch& room : rooms) {
        std::string objects;
        room.each([&](char letter, std::size_t x, std::size_t y) {
            if (letter == '.') return;
            objects += "<object type='" + (letter == '#' ? "solid" : sketch_classes.at(letter)) +
                       "' x='" + std::to_string(x) + "' y='" + std::to_string(y) +
                       "' width='16' height='16'/>";
        });
        folder.write(room.name + ".tmx",
                     "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='" +
                         std::to_string(room.width()) + "' height='" +
                         std::to_string(room.height()) + "'><objectgroup name='Things'>" + objects +
                         "</objectgroup></map>");
        world["maps"].push_back(
            {{"fileName", room.name + ".tmx"}, {"x", 16 * room.left}, {"y", 16 * room.top}});
    }
    folder.write(file, world.dump());
}

}  // namespace hangtime::test
