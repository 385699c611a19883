#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "corpus.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {
namespace {

using nlohmann::json;

void tally(json& counts, const std::string& key, bool counts_too = true) {
    counts[key] = counts.value(key, 0) + (counts_too ? 1 : 0);
}

json corners_json(const Box& box) {
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

std::string figure_name(Figure figure) {
    constexpr std::array names{"rect",     "ellipse", "capsule", "polygon",
                               "polyline", "point",   "tile",    "text"};
    return names.at(static_cast<std::size_t>(figure));
}

json summarize_cells(const Map& map, const Layer& layer) {
    json summary{{"non_empty", layer.cells.size()}, {"cells_by_tile_class", json::object()}};
    for (const char* key : {"flip_h", "flip_v", "flip_d", "cells_with_tile_shapes"})
        summary[key] = 0;
    std::uint64_t sum = 0;
    std::optional<Box> bounds;
    for (const Cell& cell : layer.cells) {
        const TileInfo& tile = map.tiles.at(cell.tile);
        sum += tile.number;
        if (cell.flips.horizontal) tally(summary, "flip_h");
        if (cell.flips.vertical) tally(summary, "flip_v");
        if (cell.flips.diagonal) tally(summary, "flip_d");
        if (!tile.shapes.empty()) tally(summary, "cells_with_tile_shapes");
        if (!tile.kind.empty()) tally(summary["cells_by_tile_class"], tile.kind);
        const Box spot{to_vec2(cell), to_vec2(cell)};
        bounds = bounds.value_or(spot).joined(spot);
    }
    summary["gid_sum"] = sum;
    summary["cell_bounds"] = bounds ? corners_json(*bounds) : json{};
    return summary;
}

json summarize_objects(const Layer& layer) {
    json summary{{"objects", layer.objects.size()},
                 {"rotated", 0},
                 {"from_template", 0},
                 {"by_shape", json::object()},
                 {"by_class", json::object()}};
    for (const Object& object : layer.objects) {
        tally(summary, "rotated", object.rotated);
        tally(summary, "from_template", object.from_template);
        tally(summary["by_shape"], figure_name(object.figure));
        tally(summary["by_class"], object.kind);
    }
    return summary;
}

void expect_sample_object(const Layer& layer, const json& sample) {
    SCOPED_TRACE(sample.dump());
    const auto object =
        std::find_if(layer.objects.begin(), layer.objects.end(),
                     [&](const Object& other) { return other.id == sample.at("id").dump(); });
    ASSERT_TRUE(object != layer.objects.end());
    EXPECT_EQ(object->name, sample.at("name").get<std::string>());
    EXPECT_EQ(object->kind, sample.at("cls").get<std::string>());
    EXPECT_EQ(figure_name(object->figure), sample.at("shape").get<std::string>());
    Box box{object->points.at(0), object->points.at(0)};
    for (const Vec2 point : object->points) box = box.joined({point, point});
    for (std::size_t i = 0; i < 4; ++i)
        EXPECT_NEAR(corners_json(box)[i].get<double>(), sample.at("aabb")[i].get<double>(), 1e-3);
}

void expect_tiled_layer(const Map& map, const Layer& layer, json expected) {
    SCOPED_TRACE(layer.name);
    json found{{"type", "imagelayer"}};
    if (layer.type == LayerType::tiles) (found = summarize_cells(map, layer))["type"] = "tilelayer";
    if (layer.type == LayerType::objects)
        (found = summarize_objects(layer))["type"] = "objectgroup";
    found["path"] = layer.groups;
    found["path"].push_back(layer.name);
    found["visible"] = layer.visible;
    EXPECT_NEAR(layer.offset.x, expected.at("total_offset")[0].get<double>(), 1e-3);
    EXPECT_NEAR(layer.offset.y, expected.at("total_offset")[1].get<double>(), 1e-3);
    for (const json& sample : expected["sample_objects"]) expect_sample_object(layer, sample);
    expected.erase("total_offset");
    expected.erase("sample_objects");
    for (const auto& [key, value] : expected.items())
        EXPECT_TRUE(found[key] == value) << key << ": " << found[key] << " is not " << value;
}

void expect_tiled_map(const Map& map, const json& expected) {
    const Vec2 cell{expected.at("tile_size")[0], expected.at("tile_size")[1]};
    const Vec2 cells{expected.at("size_tiles")[0], expected.at("size_tiles")[1]};
    EXPECT_EQ(map.grid, cell.x);
    EXPECT_TRUE(map.warnings.empty());
    if (expected.at("infinite") == false) {
        EXPECT_TRUE(map.bounds == (Box{{}, {cells.x * cell.x, cells.y * cell.y}}));
    }
    std::size_t next = 0;
    for (const json& layer : expected.at("layers")) {
        if (layer.at("type") != "group") expect_tiled_layer(map, map.layers.at(next++), layer);
    }
    EXPECT_EQ(next, map.layers.size());
}

Result<Map> read_corpus_map(const std::filesystem::path& path) {
    return read_tiled(corpus::read(path).value(), path, corpus::read);
}

TEST(TiledCorpus, EveryMapMatchesAnIndependentReaderOrIsRefusedByName) {
    if (corpus::folder().empty()) GTEST_SKIP() << "HANGTIME_CORPUS is not set";
    const json files = corpus::expected("tiled");
    ASSERT_FALSE(files.empty());
    for (const auto& [name, expected] : files.items()) {
        SCOPED_TRACE(name);
        const Result<Map> map = read_corpus_map(corpus::folder() / name);
        ASSERT_EQ(map.ok(), expected.at("expect") == "open") << to_string(map.error());
        if (map) {
            expect_tiled_map(*map, expected);
        } else {
            EXPECT_THAT(map.error().message,
                        testing::HasSubstr(expected.at("orientation").get<std::string>()));
        }
    }
}

TEST(TiledCorpus, EverySideFileIsRefusedAsATilesetOrTemplate) {
    if (corpus::folder().empty()) GTEST_SKIP() << "HANGTIME_CORPUS is not set";
    const json maps = corpus::expected("tiled");
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{corpus::folder() / "tiled"}) {
        const std::string name = file.path().lexically_relative(corpus::folder()).generic_string();
        if (file.is_directory() || name.ends_with(".txt") || maps.contains(name)) continue;
        EXPECT_THAT(read_corpus_map(file).error().message, testing::HasSubstr(", not a map"))
            << name;
    }
}

}  // namespace
}  // namespace hangtime::map
