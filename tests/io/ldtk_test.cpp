#include <map>
#include <string>

#include <gmock/gmock.h>

#include "corpus.hpp"
#include "io/map/map.hpp"
#include "support/printers.hpp"

namespace hangtime::map::ldtk_test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

const json cave = json::parse(R"({
"identifier": "Cave", "iid": "c", "pxWid": 40, "pxHei": 32, "__bgColor": "#102a3f",
"fieldInstances": [{"__identifier": "music", "__value": "drip"}],
"layerInstances": [
 {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 3,
  "__pxTotalOffsetX": 2, "__pxTotalOffsetY": -4, "pxOffsetX": 2, "entityInstances": [
  {"__identifier": "Bat", "iid": "b", "px": [20, 30], "__pivot": [0.5, 1], "width": 12,
   "height": 10, "__tags": ["enemy"], "__tile": {"tilesetUid": 7, "x": 1, "y": 2, "w": 3, "h": 4},
   "fieldInstances": [{"__identifier": "speed", "__value": 2.5},
    {"__identifier": "angry", "__value": false}, {"__identifier": "loot", "__value": null},
    {"__identifier": "path", "__value": [{"cx": 1, "cy": 2}]}]}]},
 {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2,
  "layerDefUid": 1, "intGridCsv": [0, 2, 0, 1, 3, 4], "visible": false, "__opacity": 0.5,
  "__tilesetDefUid": 7, "__tilesetRelPath": "../art/höhle.png", "autoLayerTiles": [
  {"px": [16, 16], "src": [32, 0], "t": 2, "f": 1}, {"px": [13, 21], "src": [0, 0], "t": 0, "f": 2}]},
 {"__identifier": "Far", "__type": "Tiles", "__gridSize": 8, "layerDefUid": 2,
  "__tilesetDefUid": 7, "gridTiles": [{"px": [8, 0], "src": [0, 0], "t": 0, "f": 0}]}]})");

const json definitions = json::parse(R"({
"layers": [
 {"uid": 1, "intGridValuesGroups": [{"uid": 9, "identifier": "rocks"}], "intGridValues": [
  {"value": 1, "identifier": "dirt", "groupUid": 9}, {"value": 3, "identifier": null},
  {"value": 2, "identifier": "ladder"}]},
 {"uid": 2, "parallaxFactorX": 0.25, "tilePivotX": 0.5, "tilePivotY": 0}],
"tilesets": [{"uid": 7, "relPath": "../art/höhle.png", "tileGridSize": 16,
 "enumTags": [{"enumValueId": "Solid", "tileIds": [2, 5]}],
 "customData": [{"tileId": 2, "data": "wet"}]}]})");

json project(const std::vector<json>& levels = {cave}) {
    return {{"jsonVersion", "1.5.3"},
            {"defaultGridSize", 8},
            {"defs", definitions},
            {"levels", levels}};
}

json with(json value, const std::string& pointer, const json& part) {
    value[json::json_pointer{pointer}] = part;
    return value;
}

json level_with(const std::string& name, const std::string& entity) {
    return with(with(cave, "/identifier", name), "/layerInstances/0/entityInstances/0/__identifier",
                entity);
}

json kept_apart(const json& level, const std::string& file) {
    return with(with(level, "/layerInstances", nullptr), "/externalRelPath", file);
}

Result<Map> open(const json& file, std::string_view level = {}, const Files& files = {},
                 const std::string& path = "maps/game.ldtk") {
    const FileReader read = [&](const std::filesystem::path& side) -> Result<std::string> {
        const auto found = files.find(side.generic_string());
        if (found == files.end()) return Problem{"there is no such file", side.string()};
        return found->second;
    };
    return read_ldtk(file.dump(), path, read, level);
}

std::string refusal(const Result<Map>& map) {
    return map ? "it was accepted" : to_string(map.error());
}

/// Each cell of a layer, as "x,y value name".
std::vector<std::string> cells_of(const Map& map, const Layer& layer) {
    std::vector<std::string> cells;
    for (const Cell& cell : layer.cells) {
        const TileInfo& tile = map.tiles.at(cell.tile);
        cells.push_back(std::to_string(cell.x) + "," + std::to_string(cell.y) + " " +
                        std::to_string(tile.number) + " " + tile.kind);
    }
    return cells;
}

TEST(Ldtk, LayersComeBackToFrontAndTheIntGridSetsTheGrid) {
    const Map map = open(project()).value();
    std::vector<std::pair<std::string, LayerType>> layers;
    for (const Layer& layer : map.layers) layers.emplace_back(layer.name, layer.type);
    using testing::Pair;
    ASSERT_THAT(layers,
                ElementsAre(Pair("Far", LayerType::tiles), Pair("Walls", LayerType::values),
                            Pair("Walls", LayerType::tiles), Pair("Things", LayerType::objects)));
    EXPECT_EQ(map.editor, Editor::ldtk);
    EXPECT_EQ(map.grid, 16);
    EXPECT_EQ(map.bounds, (Box{{0, 0}, {40, 32}}));
    EXPECT_EQ(map.background, 0x102a3fU);
    EXPECT_EQ(map.properties, (Properties{{"music", "drip"}}));
    EXPECT_EQ(map.layers[0].parallax, (Vec2{0.75, 1}));
    EXPECT_EQ(map.layers[0].cell_size, (Vec2{8, 8}));
    EXPECT_FALSE(map.layers[1].visible);
    EXPECT_EQ(map.layers[2].opacity, 0.5);
}

TEST(Ldtk, IntGridValuesAreNamedByValueNotByPosition) {
    const Map map = open(project()).value();
    const Layer& walls = map.layers.at(1);
    ASSERT_THAT(cells_of(map, walls),
                ElementsAre("1,0 2 ladder", "0,1 1 dirt", "1,1 3 ", "2,1 4 "));
    EXPECT_THAT(map.tiles[walls.cells[1].tile].tags, ElementsAre("rocks"));
}

TEST(Ldtk, TilesKeepTheirPicturesFlipsShiftsAndEnumTags) {
    const Map map = open(project()).value();
    const std::vector<Cell>& cells = map.layers.at(2).cells;
    ASSERT_THAT(cells_of(map, map.layers[2]), ElementsAre("1,1 2 ", "1,1 0 "));
    const TileInfo& tile = map.tiles[cells[0].tile];
    EXPECT_EQ(tile.picture.file, std::filesystem::path{u8"art/höhle.png"});
    EXPECT_EQ(tile.picture.source, (Box{{32, 0}, {48, 16}}));
    EXPECT_THAT(tile.tags, ElementsAre("Solid"));
    EXPECT_EQ(tile.properties, (Properties{{"data", "wet"}}));
    EXPECT_TRUE(cells[0].flips.horizontal && !cells[0].flips.vertical);
    EXPECT_TRUE(!cells[1].flips.horizontal && cells[1].flips.vertical);
    EXPECT_THAT(cells[1].shift, ElementsAre(13 - 16, 21 - 16));
    EXPECT_TRUE(map.tiles[cells[1].tile].tags.empty());
    // 16 pixels on a grid of 8, hung from the middle of the cell's top.
    EXPECT_EQ(map.tiles[map.layers[0].cells.at(0).tile].offset, (Vec2{-4, 8}));
}

TEST(Ldtk, AnEntityHangsFromItsPivotAndItsFieldsAreProperties) {
    const Map map = open(project()).value();
    const Object& bat = map.layers.at(3).objects.at(0);
    EXPECT_EQ(bat.kind, "Bat");
    EXPECT_THAT(bat.points, ElementsAre(Vec2{16, 16}, Vec2{28, 16}, Vec2{28, 26}, Vec2{16, 26}));
    EXPECT_THAT(bat.tags, ElementsAre("enemy"));
    EXPECT_EQ(bat.properties, (Properties{{"speed", "2.5"},
                                          {"angry", "false"},
                                          {"path.0.cx", "1"},
                                          {"path.0.cy", "2"},
                                          {"iid", "b"}}));
    EXPECT_EQ(map.tiles.at(bat.tile.value()).picture.source, (Box{{1, 2}, {4, 6}}));
}

TEST(Ldtk, ABackgroundImageIsCroppedScaledAndBehindAll) {
    const json position =
        json::parse(R"({"cropRect": [1, 2, 10, 8], "scale": [4, 3], "topLeftPx": [0, 4]})");
    const json level = with(with(cave, "/bgRelPath", "sky.png"), "/__bgPos", position);
    const Map map = open(project({level})).value();
    const TileInfo& tile = map.tiles.at(map.layers.at(0).cells.at(0).tile);
    EXPECT_EQ(tile.picture.file, "maps/sky.png");
    EXPECT_EQ(tile.picture.source, (Box{{1, 2}, {11, 10}}));
    EXPECT_EQ(tile.size, (Vec2{40, 24}));
    EXPECT_EQ(map.layers[0].offset, (Vec2{0, 4}));
}

TEST(Ldtk, TheFirstLevelWithASpawnOpensUnlessOneIsNamed) {
    const json game = project({level_with("Title", "FireStarter"), level_with("One", "Hero"),
                               level_with("Two", "PlayerStart")});
    EXPECT_EQ(open(game)->name, "One");
    EXPECT_THAT(open(game)->names, ElementsAre("Title", "One", "Two"));
    EXPECT_EQ(open(game, "two")->name, "Two");
    EXPECT_EQ(open(project({cave, level_with("Attic", "Bat")}))->name, "Cave");
    EXPECT_EQ(refusal(open(game, "Three")),
              "maps/game.ldtk: there is no level 'Three'; the levels are Title, One, Two");
}

TEST(Ldtk, LevelsOfSeveralWorldsAreNamedWithTheirWorld) {
    json game = project({});
    game["worlds"] = {{{"identifier", "Day"}, {"levels", json::array({cave})}},
                      {{"identifier", "Night"}, {"levels", {cave, level_with("Moon", "Player")}}}};
    EXPECT_THAT(open(game)->names, ElementsAre("Day/Cave", "Night/Cave", "Night/Moon"));
    EXPECT_EQ(open(game)->name, "Night/Moon");
    EXPECT_EQ(open(game, "Moon")->name, "Night/Moon");
    EXPECT_EQ(open(game, "Night/Cave")->name, "Night/Cave");
    EXPECT_THAT(refusal(open(game, "Cave")), HasSubstr("any of the levels Day/Cave, Night/Cave"));
}

TEST(Ldtk, SeparateLevelFilesAreFoundBesideTheProject) {
    const json start = level_with("Start", "Player");
    const json game =
        project({kept_apart(cave, "game/a.ldtkl"), kept_apart(start, "game/b.ldtkl")});
    Files files{{"maps/game/a.ldtkl", cave.dump()}, {"maps/game/b.ldtkl", start.dump()}};
    const Map map = open(game, {}, files).value();
    EXPECT_EQ(map.name, "Start");
    EXPECT_EQ(cells_of(map, map.layers.at(1)).at(0), "1,0 2 ladder");

    files["maps/game/b.ldtkl"].resize(100);
    EXPECT_EQ(refusal(open(game, {}, files)), "maps/game/b.ldtkl:1: the JSON is cut off");
    files["maps/game/b.ldtkl"] = kept_apart(start, "game/b.ldtkl").dump();
    EXPECT_THAT(refusal(open(game, "Start", files)), HasSubstr("'layerInstances' is missing"));
    files.erase("maps/game/b.ldtkl");
    EXPECT_THAT(refusal(open(game, {}, files)), HasSubstr("b.ldtkl: there is no such file"));
    EXPECT_TRUE(open(game, "Cave", files).ok());
}

TEST(Ldtk, ALoneLevelFileTakesNamesFromItsProjectOrElseWarns) {
    const json game = project({level_with("Start", "Player"), kept_apart(cave, "game/a.ldtkl")});
    const Files files{{"maps/game.ldtk", game.dump()}};
    const Map named = open(cave, {}, files, "maps/game/a.ldtkl").value();
    EXPECT_EQ(named.name, "Cave");
    EXPECT_EQ(cells_of(named, named.layers.at(1)).at(0), "1,0 2 ladder");
    EXPECT_TRUE(named.warnings.empty());
    EXPECT_EQ(open(cave, "Start", files, "maps/game/a.ldtkl")->name, "Start");

    const Map bare = open(cave, {}, {}, "maps/game/a.ldtkl").value();
    EXPECT_EQ(cells_of(bare, bare.layers.at(1)).at(0), "1,0 2 ");
    EXPECT_EQ(bare.tiles[bare.layers.at(2).cells.at(0).tile].picture.file.parent_path(), "art");
    EXPECT_THAT(bare.warnings.at(0).message, HasSubstr("maps/game.ldtk"));
}

TEST(Ldtk, RefusesWithFilePlaceAndCause) {
    const auto broken = [](const std::string& pointer, const json& part) {
        return refusal(open(project({with(cave, "/layerInstances" + pointer, part)})));
    };
    EXPECT_EQ(broken("/1/__cWid", 4),
              "maps/game.ldtk: level 'Cave', layer 'Walls': there are 6 values for 4 x 2 cells");
    EXPECT_THAT(broken("/1/__cWid", 10'000'000), HasSubstr("limit of 16777216 cells"));
    EXPECT_THAT(broken("/1/__gridSize", 0), HasSubstr("above zero in '__gridSize', but found 0"));
    EXPECT_THAT(broken("/1/intGridCsv/0", "1"), HasSubstr("a number in 'intGridCsv'"));
    EXPECT_THAT(broken("/0/entityInstances/0/px/0", 1e30), HasSubstr("limit of 100000000"));
    EXPECT_THAT(broken("/0/entityInstances/0/__pivot/0", 1e8), HasSubstr("limit of 100000000"));
    EXPECT_THAT(broken("", std::vector<json>(1025, cave["layerInstances"][2])),
                HasSubstr("limit of 1024 layers"));
    EXPECT_THAT(refusal(open(with(project(), "/jsonVersion", "0.7.2"))),
                HasSubstr("save it again"));
    EXPECT_THAT(refusal(open(project({}))), HasSubstr("no levels"));
    EXPECT_THAT(refusal(read_ldtk(std::string(100'000, '['), "a.ldtk", {}, {})),
                HasSubstr("nest deeper than the limit"));
    EXPECT_THAT(refusal(open(json::array())), HasSubstr("the JSON is not an object"));
}

TEST(Ldtk, AnyValueOfAWrongTypeIsRefusedOrIgnored) {
    const json game = project();
    const json leaves = game.flatten();
    int refused = 0;
    for (const auto& leaf : leaves.items()) {
        for (const char* wrong : {"null", "-1.5", "\"x\"", "[{}]"}) {
            const Result<Map> map = open(with(game, leaf.key(), json::parse(wrong)));
            if (map) continue;
            ++refused;
            EXPECT_EQ(map.error().file, "maps/game.ldtk") << leaf.key();
        }
    }
    EXPECT_GT(refused, static_cast<int>(leaves.size()));
}

void expect_layer(const Map& map, const json& expected) {
    SCOPED_TRACE(expected.dump());
    std::size_t tiles = 0;
    std::map<std::uint32_t, json> values;
    int found = 0;
    for (const Layer& layer : map.layers) {
        if (layer.name != expected["identifier"].get<std::string>()) continue;
        ++found;
        EXPECT_EQ(layer.cell_size.x, expected["grid"].get<double>());
        EXPECT_EQ((json{layer.offset.x, layer.offset.y}), expected["total_offset"]);
        if (layer.type == LayerType::tiles) tiles += layer.cells.size();
        if (layer.type != LayerType::values) continue;
        for (const Cell& cell : layer.cells) {
            const TileInfo& tile = map.tiles[cell.tile];
            const json name = tile.kind.empty() ? json{} : json(tile.kind);
            json& value = values[tile.number];
            if (value.is_null())
                value = {{"value", tile.number}, {"identifier", name}, {"count", 0}};
            value["count"] = value["count"].get<int>() + 1;
        }
    }
    EXPECT_GT(found, 0);
    EXPECT_EQ(tiles, expected["tiles"].get<std::size_t>());
    json listed = json::array();
    for (const auto& value : values) listed.push_back(value.second);
    EXPECT_EQ(listed, expected.value("int_grid", json::array()));
}

void expect_level(const Map& map, const json& expected) {
    EXPECT_EQ((json{map.bounds.max.x, map.bounds.max.y}), expected["size_px"]);
    for (const json& layer : expected["layers"]) expect_layer(map, layer);
    std::map<std::string, int> counts;
    json boxes = json::object();
    for (std::size_t i = map.layers.size(); i-- > 0;) {
        for (const Object& object : map.layers[i].objects) {
            if (counts[object.kind]++ > 0) continue;
            const Vec2 size = object.points[2] - object.points[0];
            boxes[object.kind] = {object.points[0].x, object.points[0].y, size.x, size.y};
        }
    }
    EXPECT_EQ(json(counts), expected["entity_counts"]);
    EXPECT_EQ(boxes, expected["first_entity_xywh"]);
    EXPECT_TRUE(map.warnings.empty());
}

TEST(LdtkCorpus, EveryLevelMatchesAnIndependentReader) {
    if (corpus::folder().empty()) GTEST_SKIP() << "HANGTIME_CORPUS is not set";
    const auto read = [](const std::filesystem::path& path, const std::string& level) {
        return read_ldtk(corpus::read(path).value(), path, corpus::read, level).value();
    };
    const json projects = corpus::expected("ldtk");
    ASSERT_FALSE(projects.empty());
    for (const auto& entry : projects.items()) {
        SCOPED_TRACE(entry.key());
        const std::filesystem::path path = corpus::folder() / entry.key();
        std::map<std::string, json> levels;
        for (const json& level : entry.value()["levels"]) levels[level["identifier"]] = level;
        EXPECT_EQ(read(path, {}).names.size(), levels.size());
        for (const auto& [name, level] : levels) expect_level(read(path, name), level);
        if (entry.value()["external_levels"] == false) continue;
        for (const auto& file :
             std::filesystem::directory_iterator{path.parent_path() / path.stem()}) {
            const Map alone = read(file.path(), {});
            expect_level(alone, levels.at(alone.name));
        }
    }
}

}  // namespace
}  // namespace hangtime::map::ldtk_test
