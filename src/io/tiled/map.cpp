// A Tiled map: decoding tile data, and reading the layers.
#include "io/map/map.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <vector>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "io/base64.hpp"
#include "io/tiled/catalog.hpp"
#include "io/tiled/node.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/shared_files.hpp"

namespace hangtime::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
constexpr std::size_t gid_bytes = 4;

bool is_xml_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

[[noreturn]] void fail_corrupt(const Node& data, const std::string& cause) {
    data.fail("the tile data is corrupt: " + cause);
}

[[noreturn]] void fail_too_long(const Node& data, std::size_t count) {
    fail_corrupt(data, "it holds more than the " + std::to_string(count) +
                           " cells that its width and height declare");
}

std::vector<std::uint32_t> from_csv(const Node& data, std::size_t count) {
    const std::string text = data.content();
    std::vector<std::uint32_t> gids;
    gids.reserve(std::min(count, text.size() / 2 + 1));
    const char* const end = text.data() + text.size();
    const char* next = std::find_if_not(text.data(), end, is_xml_space);
    while (next != end) {
        if (gids.size() == count) fail_too_long(data, count);
        const auto [stop, error] = std::from_chars(next, end, gids.emplace_back());
        if (error != std::errc{}) {
            fail_corrupt(data, "value " + std::to_string(gids.size()) + ", " +
                                   quote({next, std::find(next, end, ',')}) + ", is not a tile id");
        }
        next = std::find_if_not(stop, end, is_xml_space);
        if (next != end && *next == ',') next = std::find_if_not(next + 1, end, is_xml_space);
    }
    return gids;
}

Bytes from_base64(const Node& data) {
    std::optional<Bytes> bytes = base64::decode<Bytes>(data.content());
    if (!bytes) fail_corrupt(data, "it has a character that is not base64");
    return std::move(*bytes);
}

Bytes from_deflate(Bytes packed, const Node& data, std::size_t count) {
    Bytes bytes(count * gid_bytes + 1);  // the extra byte detects data that is too long
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc{};
    const int status = inflate(&stream, Z_FINISH);
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut off";
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) throw std::bad_alloc{};
    if (stream.avail_out == 0) fail_too_long(data, count);
    if (status != Z_STREAM_END) fail_corrupt(data, "zlib cannot decompress it: " + cause);
    bytes.resize(stream.total_out);
    return bytes;
}

Bytes from_zstd(const Bytes& packed, const Node& data, std::size_t count) {
    Bytes bytes(count * gid_bytes);
    const std::size_t size =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) fail_too_long(data, count);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc{};
    if (ZSTD_isError(size) != 0)
        fail_corrupt(data, std::string{"zstd cannot decompress it: "} + ZSTD_getErrorName(size));
    bytes.resize(size);
    return bytes;
}

std::vector<std::uint32_t> from_binary(const Node& data, std::string_view compression,
                                       std::size_t count) {
    Bytes bytes = from_base64(data);
    if (compression == "zlib" || compression == "gzip") {
        bytes = from_deflate(std::move(bytes), data, count);
    } else if (compression == "zstd") {
        bytes = from_zstd(bytes, data, count);
    } else if (!compression.empty()) {
        data.fail("the compression " + quote(compression) +
                  " is not supported; use zlib, gzip, zstd or none");
    }
    if (bytes.size() > count * gid_bytes) fail_too_long(data, count);
    std::vector<std::uint32_t> gids(bytes.size() / gid_bytes);
    for (std::size_t i = 0; i < gids.size(); ++i) {
        for (std::size_t byte = 0; byte < gid_bytes; ++byte)
            gids[i] |= std::uint32_t{bytes[i * gid_bytes + byte]} << (8 * byte);
    }
    return gids;
}

/// Exactly `count` global ids from `data`, a layer's or a chunk's. `format` is the node that has
/// the encoding and compression. No more than `count` are ever decompressed.
std::vector<std::uint32_t> read_gids(const Node& data, const Node& format, std::size_t count) {
    const std::string_view encoding = format.text("encoding");
    std::vector<std::uint32_t> gids;
    if (data.is_array() || encoding.empty()) {
        gids = data.gids();
    } else if (encoding == "csv") {
        gids = from_csv(data, count);
    } else if (encoding == "base64") {
        gids = from_binary(data, format.text("compression"), count);
    } else {
        format.fail("the encoding " + quote(encoding) + " is not supported; use csv or base64");
    }
    if (gids.size() > count) fail_too_long(data, count);
    if (gids.size() < count) {
        data.fail("the tile data is cut off: it holds " + std::to_string(gids.size()) + " of the " +
                  std::to_string(count) + " cells that its width and height declare");
    }
    return gids;
}

constexpr auto max_side = static_cast<std::int64_t>(map::max_cells);

std::int64_t required_integer(const Node& node, const char* key, std::int64_t min) {
    const std::optional<std::int64_t> value = node.integer(key, min, max_side);
    if (!value) node.fail(quote(key) + " is missing");
    return *value;
}

Vec2 integer_pair(const Node& node, const char* x, const char* y) {
    return {static_cast<double>(required_integer(node, x, 1)),
            static_cast<double>(required_integer(node, y, 1))};
}

void check_is_supported_map(const Document& document) {
    const Node root = document.root();
    if (document.file_type().empty()) root.fail("this is not a Tiled map");
    if (document.file_type() != "map") {
        root.fail("this is a Tiled " + std::string{document.file_type()} +
                  ", not a map; open a map that uses it");
    }
    const std::string_view orientation = root.text("orientation");
    if (!orientation.empty() && orientation != "orthogonal")
        root.fail("the map is " + quote(orientation) + "; only orthogonal maps are supported");
    check_declared_size(root);
}

class MapReader {
public:
    MapReader(const Node& root, const FileReader& read, const std::filesystem::path& project,
              SharedFiles& shared)
        : root_{root},
          grid_{integer_pair(root, "tilewidth", "tileheight")},
          infinite_{root.flag("infinite").value_or(false)},
          project_{root.file(), project, read, shared, map_.warnings},
          properties_{root.file(), project_, budget_},
          catalog_{root, grid_, read, shared, properties_, budget_, map_} {}

    map::Map read() && {
        map_.grid = grid_.x;
        map_.background = root_.color("backgroundcolor");
        map_.properties = properties_.read(root_.child("properties"));
        properties_.add_defaults(map_.properties, root_.text("class"), "map", root_);
        if (!infinite_) map_.bounds = declared_bounds();
        count_cells(root_, 0);
        add_layers(root_, {});
        if (infinite_) {
            map_.bounds = used_bounds();
            map_.grows_by = grid_;
        }
        put_cells_in_drawing_order();
        return std::move(map_);
    }

private:
    Box declared_bounds() const {
        const Vec2 cells = integer_pair(root_, "width", "height");
        const Vec2 size{cells.x * grid_.x, cells.y * grid_.y};
        check_in_range(size, root_);
        return {{}, size};
    }

    /// The bounds of the cells, or of the objects if there are no cells.
    Box used_bounds() const {
        std::optional<Box> bounds;
        const auto add = [&](const Box& box) { bounds = bounds ? bounds->joined(box) : box; };
        for (const map::Layer& layer : map_.layers) {
            for (const map::Cell& cell : layer.cells) {
                const Vec2 corner{cell.x * grid_.x, cell.y * grid_.y};
                add({corner, corner + grid_});
            }
        }
        if (bounds) return *bounds;
        for (const map::Layer& layer : map_.layers) {
            for (const map::Object& object : layer.objects) {
                for (const Vec2 point : object.points) add({point, point});
            }
        }
        const Box box = bounds.value_or(Box{});
        return box.joined({box.min, box.min + grid_});
    }

    static std::vector<Node> layers_in(const Node& parent) {
        return parent.is_xml() ? parent.items() : parent.list("", "layers");
    }
    static bool is_tile_layer(const Node& node) {
        return node.tag() == "layer" || node.tag() == "tilelayer";
    }
    /// The node that has a tile layer's encoding and chunks.
    static Node format_of(const Node& layer) {
        return layer.is_xml() ? layer.child("data") : layer;
    }

    /// The rectangles of cells in a tile layer: its chunks, or else the one node with its size.
    std::vector<Node> blocks_of(const Node& layer) const {
        std::vector<Node> blocks = format_of(layer).list("chunk", "chunks");
        if (!blocks.empty()) return blocks;
        const Node data = layer.child("data");
        const bool blank = infinite_ && data.is_blank();
        if (!blank) blocks.push_back(layer.has("width") ? layer : root_);
        return blocks;
    }

    /// Counts the cells of all layers before any is decoded, so that too many cost nothing.
    void count_cells(const Node& parent, int depth) {
        for (const Node& node : layers_in(parent)) {
            if (node.tag() == "group" && depth < map::max_depth) count_cells(node, depth + 1);
            if (!is_tile_layer(node)) continue;
            for (const Node& block : blocks_of(node)) {
                const auto cells =
                    required_integer(block, "width", 0) * required_integer(block, "height", 0);
                budget_.cells.spend(static_cast<std::size_t>(std::min(cells, max_side + 1)), block);
            }
        }
    }

    /// `group` has what the layers inherit, and in `groups` its own name too.
    void add_layers(const Node& parent, const map::Layer& group) {
        for (const Node& node : layers_in(parent)) {
            const std::string_view tag = node.tag();
            if (tag == "group") {
                add_group(node, start_layer(node, group));
            } else if (is_tile_layer(node)) {
                add_tiles(node, map_.layers.emplace_back(start_layer(node, group)));
            } else if (tag == "objectgroup") {
                add_objects(node, map_.layers.emplace_back(start_layer(node, group)));
            } else if (tag == "imagelayer") {
                add_image(node, map_.layers.emplace_back(start_layer(node, group)));
            }
        }
    }

    map::Layer start_layer(const Node& node, const map::Layer& group) {
        budget_.layers.spend(1, node);
        for (std::size_t i = 0; i < group.groups.size(); ++i)
            budget_.text.spend(group.groups[i].size() + group.group_kinds[i].size(), node);
        const Color tint = node.tint("tintcolor");
        const Vec2 parallax = node.pair("parallaxx", "parallaxy", {1, 1});
        map::Layer layer{
            .name = std::string{node.text("name")},
            .groups = group.groups,
            .kind = std::string{node.text("class")},
            .properties = properties_.read(node.child("properties")),
            .visible = group.visible && node.flag("visible").value_or(true),
            .opacity = group.opacity * std::clamp(node.number("opacity").value_or(1), 0.0, 1.0),
            .offset = group.offset + node.pair("offsetx", "offsety"),
            .parallax = {group.parallax.x * parallax.x, group.parallax.y * parallax.y},
            .cell_size = grid_,
            .group_kinds = group.group_kinds,
            .tint = {group.tint.r * tint.r, group.tint.g * tint.g, group.tint.b * tint.b,
                     group.tint.a * tint.a},
            .parallax_origin = root_.pair("parallaxoriginx", "parallaxoriginy")};
        properties_.add_defaults(layer.properties, layer.kind, "layer", node);
        properties_.inherit(layer.properties, group.properties, node);
        check_in_range(layer.offset, node);
        check_in_range(layer.parallax, node);
        return layer;
    }

    void add_group(const Node& node, map::Layer group) {
        group.groups.push_back(group.name);
        group.group_kinds.push_back(group.kind);
        if (std::ssize(group.groups) > map::max_depth)
            node.fail("groups nest deeper than the limit of " + std::to_string(map::max_depth));
        add_layers(node, group);
    }

    void add_objects(const Node& node, map::Layer& layer) {
        layer.type = map::LayerType::objects;
        const bool top_down = node.text("draworder") != "index";
        for (const Node& object : node.list("object", "objects")) {
            layer.objects.push_back(catalog_.object(object, layer.offset));
            if (top_down) layer.objects.back().depth = object.number("y").value_or(0);
        }
    }

    static void add_image(const Node& node, map::Layer& layer) {
        layer.type = map::LayerType::image;
        layer.picture = read_picture(node);
        layer.repeats_x = node.flag("repeatx").value_or(false);
        layer.repeats_y = node.flag("repeaty").value_or(false);
        if (!node.has("offsetx")) layer.offset += node.pair("x", "y");  // before Tiled 0.15
        check_in_range(layer.offset, node);
    }

    void add_tiles(const Node& node, map::Layer& layer) try {
        const Node data = node.child("data");
        const Node format = format_of(node);
        const std::vector<Node> chunks = format.list("chunk", "chunks");
        for (const Node& chunk : chunks) {
            add_block(chunk, chunk.is_xml() ? chunk : chunk.child("data"), format,
                      chunk.integer("x", -max_side, max_side).value_or(0),
                      chunk.integer("y", -max_side, max_side).value_or(0), layer);
        }
        if (!chunks.empty()) return;
        for (const Node& block : blocks_of(node)) {
            if (!data) node.fail("the tile data is missing");
            add_block(block, data, format, 0, 0, layer);
        }
    } catch (ParseError& error) {
        if (error.problem.file == node.problem("").file)
            error.problem.message.insert(0, "layer " + quote(layer.name) + ": ");
        throw;
    }

    /// Adds a rectangle of cells, whose size is on `block`.
    void add_block(const Node& block, const Node& data, const Node& format, std::int64_t left,
                   std::int64_t top, map::Layer& layer) {
        const std::int64_t right = left + required_integer(block, "width", 0);
        const std::int64_t bottom = top + required_integer(block, "height", 0);
        const auto count = static_cast<std::size_t>((right - left) * (bottom - top));
        for (const auto& [x, y] : {std::pair{left, top}, std::pair{right, bottom}}) {
            const Vec2 corner{static_cast<double>(x) * grid_.x, static_cast<double>(y) * grid_.y};
            check_in_range(corner + layer.offset, block);
        }
        if (count == 0) return;

        const std::vector<std::uint32_t> gids = read_gids(data, format, count);
        if (layer.cells.empty())
            layer.cells.reserve(count -
                                static_cast<std::size_t>(std::count(gids.begin(), gids.end(), 0U)));
        auto next = gids.begin();
        for (auto y = static_cast<std::int32_t>(top); y < bottom; ++y) {
            for (auto x = static_cast<std::int32_t>(left); x < right; ++x) {
                const std::uint32_t gid = *next++;
                if (without_flags(gid) == 0) continue;
                Recent& recent = recent_[gid % recent_.size()];
                if (recent.gid != gid) recent = {gid, catalog_.tile(gid, data)};
                layer.cells.push_back({x, y, recent.index, flips_of(gid)});
            }
        }
    }

    /// The order matters only where images overlap, so most maps keep the file's order.
    void put_cells_in_drawing_order() {
        const auto overflows = [&](const map::TileInfo& tile) {
            return tile.size.x > grid_.x || tile.size.y > grid_.y || tile.offset != Vec2{};
        };
        if (std::none_of(map_.tiles.begin(), map_.tiles.end(), overflows)) return;
        const std::string_view order = root_.text("renderorder");
        const int across = order.starts_with("left") ? -1 : 1;
        const int down = order.ends_with("up") ? -1 : 1;
        const auto before = [&](const map::Cell& a, const map::Cell& b) {
            return a.y != b.y ? a.y * down < b.y * down : a.x * across < b.x * across;
        };
        for (map::Layer& layer : map_.layers) {
            if (!std::is_sorted(layer.cells.begin(), layer.cells.end(), before))
                std::stable_sort(layer.cells.begin(), layer.cells.end(), before);
        }
    }

    Node root_;
    Vec2 grid_;
    bool infinite_;
    Budget budget_;
    map::Map map_;
    Project project_;
    PropertyReader properties_;
    Catalog catalog_;
    /// A direct-mapped cache, which spares most cells a search of the catalog.
    struct Recent {
        std::uint32_t gid = 0;
        std::uint32_t index = 0;
    };
    std::array<Recent, 4093> recent_{};
};

}  // namespace
}  // namespace hangtime::tiled

namespace hangtime::map {

Result<Map> read_tiled(std::string_view text, const std::filesystem::path& path,
                       const FileReader& read, const std::filesystem::path& project,
                       tiled::SharedFiles* shared) {
    try {
        const tiled::Document document{text, path};
        tiled::check_is_supported_map(document);
        tiled::SharedFiles own;
        return tiled::MapReader{document.root(), read, project, shared != nullptr ? *shared : own}
            .read();
    } catch (const tiled::ParseError& error) {
        return error.problem;
    }
}

}  // namespace hangtime::map
