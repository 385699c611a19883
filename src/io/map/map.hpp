#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/mapping.hpp"

namespace hangtime::tiled {
struct SharedFiles;
}

/// A Tiled or LDtk level as read, before its tiles and objects are classified. Pixels, y down.
namespace hangtime::map {

// What one level may hold, over all its layers. Readers enforce these before they allocate.
inline constexpr std::size_t max_cells = std::size_t{1} << 24;  ///< Empty ones too.
inline constexpr std::size_t max_objects = std::size_t{1} << 18;
inline constexpr std::size_t max_points = std::size_t{1} << 22;
inline constexpr std::size_t max_layers = 1024;
inline constexpr int max_depth = 64;       ///< Of groups, properties and JSON values.
inline constexpr double max_pixels = 1e8;  ///< Of any coordinate or size. All are finite.

/// A map that was saved from a draft has this property, whose value is a version. In such a map an
/// object is what its class says, or its `meaning_property`, and nothing about it is guessed.
inline constexpr const char* draft_property = "hangtime_draft";
inline constexpr int draft_version = 1;
inline constexpr const char* meaning_property = "hangtime_meaning";

/// Part of an image file. The file need not exist.
struct Picture {
    std::filesystem::path file{};                ///< Ready to open; empty if there is none.
    Box source{};                                ///< If it has no size, the whole image.
    std::optional<std::uint32_t> transparent{};  ///< A colour to leave out, as 0xRRGGBB.
};

enum class Figure : std::uint8_t {
    rectangle,
    ellipse,
    capsule,
    polygon,
    polyline,
    point,
    tile,
    text
};

/// How an LDtk entity's picture fills its box.
struct Fit {
    enum class Mode : std::uint8_t { stretch, inside, cover, cropped, uncropped, repeat };
    Mode mode = Mode::stretch;
    Vec2 pivot{};  ///< The point that the picture and the box share, from (0, 0) to (1, 1).
    /// The borders of a repeated picture, which stay at the edges of the box.
    Vec2 top_left{};
    Vec2 bottom_right{};
};

/// With its template, and its tile's class and properties, merged in.
struct Object {
    std::string id{};
    std::string name{};
    std::string kind{};  ///< Its class, or its entity identifier.
    Properties properties{};
    std::vector<std::string> tags{};
    Figure figure = Figure::rectangle;
    /// With every offset and rotation applied, the layer's too; never empty. For a tile object,
    /// where its picture's top left, top right, bottom right and bottom left corners end up.
    std::vector<Vec2> points{};
    std::optional<std::uint32_t> tile{};  ///< An index in `Map::tiles`.
    bool visible = true;
    bool from_template = false;
    bool rotated = false;
    double opacity = 1;
    double depth = 0;  ///< In its layer, it is drawn over those with less, and earlier equals.
    Fit fit{};
};

/// A tile of a tileset, or an IntGrid value.
struct TileInfo {
    std::uint32_t number = 0;  ///< Its global id, or the value.
    std::string kind{};        ///< Its class, or the value's identifier.
    Properties properties{};
    std::vector<std::string> tags{};
    std::vector<Object> shapes{};  ///< From the top left corner of its picture.
    Vec2 size{};                   ///< As drawn in a cell, whose bottom left corner it shares.
    Vec2 offset{};
    Picture picture{};
    double opacity = 1;
    std::string set{};     ///< The name of its Tiled tileset.
    std::uint32_t id = 0;  ///< In that tileset.
};

/// The diagonal flip swaps x and y, and comes first.
struct Flips {
    bool horizontal : 1 = false;
    bool vertical : 1 = false;
    bool diagonal : 1 = false;
};

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t tile = 0;  ///< An index in `Map::tiles`.
    Flips flips{};
    std::array<std::int8_t, 2> shift{};  ///< Pixels by which its picture is drawn off the grid.
};

enum class LayerType : std::uint8_t { tiles, values, objects, image };

/// With its groups' offsets, parallax, opacity, visibility and properties merged in.
struct Layer {
    std::string name{};
    std::vector<std::string> groups{};  ///< The outermost first.
    std::string kind{};                 ///< Its class.
    Properties properties{};
    LayerType type = LayerType::tiles;
    bool visible = true;
    double opacity = 1;
    Vec2 offset{};
    Vec2 parallax{1, 1};
    Vec2 cell_size{};           ///< Positive, for tiles and values.
    std::vector<Cell> cells{};  ///< Those that are not empty, in drawing order. Some may coincide.
    std::vector<Object> objects{};
    Picture picture{};                       ///< Of an image layer; it is drawn at `offset`.
    std::vector<std::string> group_kinds{};  ///< The class of each of `groups`.
    Color tint{1, 1, 1};
    Vec2 parallax_origin{};  ///< With the middle of the view here, the parallax moves nothing.
    double scale = 1;        ///< At which it is drawn, about the map's origin.
    bool repeats_x = false;  ///< Of an image layer.
    bool repeats_y = false;
    bool by_rules = false;  ///< LDtk drew its tiles from an IntGrid.
};

enum class Editor : std::uint8_t { tiled, ldtk };

struct Map {
    Editor editor = Editor::tiled;
    double grid = 0;                            ///< The width of a cell; positive.
    Box bounds{};                               ///< The level's edges.
    std::optional<std::uint32_t> background{};  ///< As 0xRRGGBB.
    Properties properties{};
    std::vector<TileInfo> tiles{};  ///< Those that are used.
    std::vector<Layer> layers{};    ///< From the back to the front, without groups.
    std::string name{};
    std::vector<std::string> names{};  ///< Of all the levels of the project.
    Warnings warnings{};
    /// Set for an infinite map, to the size of a cell. Its `bounds` are those of its cells, and
    /// the level grows by whole cells to hold all else that matters in play.
    std::optional<Vec2> grows_by{};
    /// In lower case, what any level of an LDtk project may call a layer, entity, value or tag.
    std::shared_ptr<const std::unordered_set<std::string>> project_names{};
    bool shares_mapping = false;  ///< With other maps, whose names are not known.
};

/// Turns the editor's pixels into the level's tiles, y up.
struct Scale {
    Vec2 origin{};  ///< The level's bottom left corner.
    double tile_size = 1;

    Vec2 operator()(Vec2 pixel) const {
        return {(pixel.x - origin.x) / tile_size, (origin.y - pixel.y) / tile_size};
    }
};

/// Where a picture's top left, top right, bottom right and bottom left corners are.
using Frame = std::array<Vec2, 4>;

/// A picture that fills `area`, which is in pixels with y down.
inline Frame frame_in(const Box& area, Flips flips = {}) {
    Frame corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (Vec2& corner : corners) {
        if (flips.diagonal) std::swap(corner.x, corner.y);
        if (flips.horizontal) corner.x = 1 - corner.x;
        if (flips.vertical) corner.y = 1 - corner.y;
        corner = area.min + Vec2{corner.x * area.size().x, corner.y * area.size().y};
    }
    return corners;
}

/// A tile in a cell whose top left corner is `cell`. They share their bottom left corners.
inline Frame frame_in_cell(const TileInfo& tile, Flips flips, Vec2 cell, Vec2 cell_size) {
    const Vec2 size = flips.diagonal ? Vec2{tile.size.y, tile.size.x} : tile.size;
    const Vec2 top_left = cell + tile.offset + Vec2{0, cell_size.y - size.y};
    return frame_in({top_left, top_left + size}, flips);
}

/// The cells that a tile with no shapes fills, counted from its own, which is (0, 0) to (1, 1).
struct Footprint {
    Box cells;
    bool ambiguous;  ///< Its picture is larger than a cell, and far from a whole number of them.
};

inline Footprint footprint_of(const TileInfo& tile, Flips flips, Vec2 cell_size) {
    const auto in_cells = [&](Vec2 pixels) {
        return Vec2{pixels.x / cell_size.x, pixels.y / cell_size.y};
    };
    // Halves go toward zero: what reaches half way into the next cell is an overhang.
    const auto nearest = [](double cells) {
        return std::copysign(std::ceil(std::abs(cells) - 0.5), cells);
    };
    const Vec2 drawn = in_cells(flips.diagonal ? Vec2{tile.size.y, tile.size.x} : tile.size);
    const Vec2 size{std::max(nearest(drawn.x), 1.0), std::max(nearest(drawn.y), 1.0)};
    Vec2 offset = in_cells(tile.offset);
    if (size != drawn || size == Vec2{1, 1}) offset = {nearest(offset.x), nearest(offset.y)};
    const Vec2 top_left = offset + Vec2{0, 1 - size.y};
    constexpr double tolerance_cells = 0.25;
    const auto is_off = [](double exact, double whole) {
        return exact > 1 && std::abs(exact - whole) > tolerance_cells;
    };
    return {{top_left, top_left + size}, is_off(drawn.x, size.x) || is_off(drawn.y, size.y)};
}

// `text` is the file at `path`, as UTF-8. `read` gives side files in the same form. Problems name
// the file that they are in.

/// A TMX or JSON map. With `project` empty, the nearest Tiled project on the disk is used.
Result<Map> read_tiled(std::string_view text, const std::filesystem::path& path,
                       const FileReader& read, const std::filesystem::path& project = {},
                       tiled::SharedFiles* shared = nullptr);

/// One level of a project, by name as in `LevelOptions`; or a level file on its own. The mapping
/// has a say in which level has a spawn.
Result<Map> read_ldtk(std::string_view text, const std::filesystem::path& path,
                      const FileReader& read, std::string_view level,
                      const LevelMapping& mapping = {});

}  // namespace hangtime::map
