// Writing a draft as a TMX map, and saving it.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <new>
#include <set>
#include <sstream>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <pugixml.hpp>
#include <zlib.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/draft_file.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/base64.hpp"
#include "io/map/build.hpp"
#include "io/map/map.hpp"
#include "io/map/terrain.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace tmx {
namespace {

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()),
                 static_cast<uLong>(bytes.size())) != Z_OK)
        throw std::bad_alloc{};
    packed.resize(size);
    return packed;
}

std::string high_byte_first(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string png_chunk(const char* name, const std::string& data) {
    const std::string body = name + data;
    return high_byte_first(data.size()) + body +
           high_byte_first(crc32(0, reinterpret_cast<const Bytef*>(body.data()),
                                 static_cast<uInt>(body.size())));
}

/// Whether the picture of a tile covers a point of its cell.
bool is_inked(const TileType& type, Vec2 point) {
    const Vec2 size = type.sensor_area.size();
    const double x = (point.x - type.sensor_area.min.x) / size.x;
    const double y = (point.y - type.sensor_area.min.y) / size.y;
    if (type.sensor != SensorKind::none && type.sensor_area.contains(point)) {
        if (type.sensor == SensorKind::hazard) return y < 1 - std::abs(std::fmod(4 * x, 2) - 1);
        if (type.sensor == SensorKind::goal)
            return static_cast<int>(4 * x + std::floor(4 * y)) % 2 == 0;
        const double aside = std::abs(x - 0.5);
        return aside < 0.375 && (aside > 0.25 || std::fmod(y + 0.0625, 0.25) < 0.125);
    }
    return std::ranges::any_of(type.shapes, [&](const Shape& shape) {
        const Box box = shape.bounds();
        if (!shape.closed) return box.swept({0, -0.25}).contains(point);
        return shape.contains(point);
    });
}

std::uint32_t ink_of(const TileType& type) {
    if (type.sensor == SensorKind::hazard) return 0xd62956;
    if (type.sensor == SensorKind::goal) return 0xe89b1c;
    if (type.shapes.empty() || type.shapes[0].one_way) return 0x9a6444;
    return type.shapes[0].material == Material{} ? 0x333c5a : 0x3f8fd6;
}

/// A PNG of one colour, at one bit a pixel.
std::string picture_of(const TileType& type, int side) {
    std::string rows;
    for (int y = 0; y < side; ++y) {
        rows += '\0';  // No filter.
        for (int x = 0; x < side; ++x) {
            if (x % 8 == 0) rows += '\0';
            if (is_inked(type, Vec2{x + 0.5, side - y - 0.5} / side))
                rows.back() = static_cast<char>(rows.back() | 0x80 >> x % 8);
        }
    }
    const std::string length = high_byte_first(static_cast<std::size_t>(side));
    const std::string ink = high_byte_first(ink_of(type)).substr(1);
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", length + length + std::string{1, 3, 0, 0, 0}) +
           png_chunk("PLTE", ink + ink) + png_chunk("tRNS", std::string(1, '\0')) +
           png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", {});
}

/// XML has no way to write broken UTF-8 or most control characters.
std::string fit_for_xml(std::string_view text) {
    std::string fit;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t code = detail::take_utf8(text).value_or(0);
        if (text.size() == before.size()) text.remove_prefix(1);
        const bool allowed =
            (code >= ' ' || code == '\n' || code == '\t') && code != 0xFFFE && code != 0xFFFF;
        fit += allowed ? before.substr(0, before.size() - text.size()) : "\xEF\xBF\xBD";
    }
    return fit;
}

void set(pugi::xml_node node, const char* name, std::string_view text) {
    node.append_attribute(name) = fit_for_xml(text).c_str();
}

void set(pugi::xml_node node, const char* name, double number) {
    set(node, name, format_number(number + 0.0));  // The sum is never -0.
}

/// Tiled would turn a value that does not suit its type into 0, so such a one is text.
const char* tiled_type(const Property& property) {
    const std::string& value = property.value;
    switch (property.type) {
        case PropertyType::boolean: return value == "true" || value == "false" ? "bool" : nullptr;
        case PropertyType::number: {
            const Result<double> number = parse_number(value);
            if (!number) return nullptr;
            // Tiled edits an int in whole steps, but rounds a float of over six digits.
            const bool large = std::abs(*number) >= 1e5 && std::abs(*number) < 2e9;
            return large && value.find_first_of(".eE") == std::string::npos ? "int" : "float";
        }
        case PropertyType::color: return "color";
        case PropertyType::file: return "file";
        case PropertyType::object: return "object";
        default: return nullptr;
    }
}

void add_properties(pugi::xml_node owner, const Properties& properties) {
    pugi::xml_node list;
    std::set<std::string_view> names;
    for (const Property& property : properties) {
        if (!property.room.empty() || !names.insert(property.name).second) continue;
        if (list.empty()) list = owner.append_child("properties");
        pugi::xml_node node = list.append_child("property");
        set(node, "name", property.name);
        if (const char* type = tiled_type(property)) set(node, "type", type);
        set(node, "value", property.value);
    }
}

Property number_property(const char* name, double value) {
    return {name, format_number(value), PropertyType::number};
}

const char* class_of_sensor(SensorKind kind) {
    return std::array<const char*, 5>{nullptr, nullptr, "hazard", "ladder", "goal"}.at(
        static_cast<std::size_t>(kind));
}

class Writer {
public:
    explicit Writer(const Draft& draft) : draft_{draft}, bounds_{draft.bounds()} {}

    std::string write() && {
        const std::string cells = read_cells();
        for (const DraftObject& object : draft_.objects()) {
            next_id_ = std::max(next_id_, object.id + 1.0);
            skip_ids_in(object.properties);
        }
        skip_ids_in(draft_.properties());
        pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
        set(declaration, "version", "1.0");
        set(declaration, "encoding", "UTF-8");
        map_ = document_.append_child("map");
        set(map_, "version", "1.8");
        set(map_, "orientation", "orthogonal");
        set(map_, "renderorder", "right-down");
        set_size(map_);
        set(map_, "tilewidth", side_);
        set(map_, "tileheight", side_);
        set(map_, "infinite", 0);
        set(map_, "backgroundcolor", "#bfdfd6");
        Properties properties{{map::draft_property, std::to_string(map::draft_version)}};
        properties.insert(properties.end(), draft_.properties().begin(), draft_.properties().end());
        add_properties(map_, properties);
        add_tileset();

        pugi::xml_node layer = add_layer("layer", "Collision");
        set_size(layer);
        pugi::xml_node data = layer.append_child("data");
        set(data, "encoding", "base64");
        set(data, "compression", "zlib");
        data.text() = base64::encode(deflated(cells)).c_str();
        add_objects();
        set(map_, "nextlayerid", next_layer_);
        set(map_, "nextobjectid", next_id_);

        std::ostringstream text;
        document_.save(text, " ");
        return text.str();
    }

private:
    /// The ids of the cells from the top left. It notes the kinds of tile, and what size they need.
    std::string read_cells() {
        for (std::uint32_t id = 1; id <= static_cast<std::uint32_t>(Tile::goal); ++id)
            tiles_.push_back(static_cast<Tile>(id));
        std::map<Tile, std::size_t> gids;
        std::string bytes;
        const auto low = from_vec2<DraftCell>(bounds_.min);
        const auto high = from_vec2<DraftCell>(bounds_.max);
        for (int y = high.y - 1; y >= low.y; --y) {
            for (int x = low.x; x < high.x; ++x) {
                const Tile tile = draft_.at({x, y});
                auto gid = static_cast<std::size_t>(tile);
                if (tile > Tile::goal) {
                    const auto [known, is_new] = gids.try_emplace(tile, tiles_.size() + 1);
                    if (is_new) note_tile(tile);
                    gid = known->second;
                }
                bytes += {static_cast<char>(gid), static_cast<char>(gid >> 8), '\0', '\0'};
            }
        }
        return bytes;
    }

    /// The reader snaps a corner that is under a pixel from its tile's edge.
    void note_tile(Tile tile) {
        tiles_.push_back(tile);
        const auto would_snap = [](double at) {
            const double gap = std::min(at, 1 - at);
            return gap > 0 && gap < 1.0 / 32;
        };
        for (const Shape& shape : draft_.type(tile).shapes) {
            for (const Vec2 point : shape.points) {
                if (would_snap(point.x) || would_snap(point.y)) side_ = 64;
            }
        }
    }

    /// So that a reference that leads nowhere does not come to lead to a path.
    void skip_ids_in(const Properties& properties) {
        for (const Property& property : properties) {
            if (property.type != PropertyType::object || !property.room.empty()) continue;
            if (const Result<double> id = parse_number(property.value))
                next_id_ = std::max(next_id_, *id + 1);
        }
    }

    void set_size(pugi::xml_node node) const {
        set(node, "width", bounds_.size().x);
        set(node, "height", bounds_.size().y);
    }

    pugi::xml_node add_layer(const char* tag, std::string_view name) {
        pugi::xml_node layer = map_.append_child(tag);
        set(layer, "id", next_layer_++);
        set(layer, "name", name);
        return layer;
    }

    /// `top_left` is that of the map or the tile, in the shape's coordinates.
    void add_object(pugi::xml_node group, double id, const DraftObject& labels, const Shape& shape,
                    Vec2 top_left) const {
        const auto pixels = [&](Vec2 point) {
            return Vec2{point.x - top_left.x, top_left.y - point.y} * side_;
        };
        pugi::xml_node node = group.append_child("object");
        node.append_attribute("id") = static_cast<long long>(id);
        if (!labels.name.empty()) set(node, "name", labels.name);
        if (!labels.kind.empty()) set(node, "type", labels.kind);
        const Box box = shape.bounds();
        const bool is_box = map::is_box(shape);
        const Vec2 origin = pixels(is_box ? Vec2{box.min.x, box.max.y} : shape.points.at(0));
        set(node, "x", origin.x);
        set(node, "y", origin.y);
        if (is_box) {
            set(node, "width", pixels(box.max).x - origin.x);
            set(node, "height", pixels(box.min).y - origin.y);
        }
        add_properties(node, labels.properties);
        if (shape.points.size() == 1) node.append_child("point");
        if (is_box || shape.points.size() == 1) return;
        std::string points;
        for (const Vec2 point : shape.points) {
            const Vec2 offset = pixels(point) - origin;
            points += (points.empty() ? "" : " ") + format_number(offset.x) + ',' +
                      format_number(offset.y);
        }
        set(node.append_child(shape.closed ? "polygon" : "polyline"), "points", points);
    }

    static const char* class_of_tile(Tile tile, const TileType& type) {
        constexpr std::array built_in{"",        "solid",  "slope_up", "slope_down",
                                      "one_way", "ladder", "hazard",   "goal"};
        if (tile <= Tile::goal) return built_in.at(static_cast<std::size_t>(tile));
        if (!std::ranges::all_of(type.shapes, &Shape::one_way)) return "solid";
        if (!type.shapes.empty()) return "one_way";
        // A ladder tile would fill its cell, whatever its shapes.
        if (type.sensor == SensorKind::ladder) return "solid";
        return class_of_sensor(type.sensor) != nullptr ? class_of_sensor(type.sensor) : "scenery";
    }

    void add_shapes(pugi::xml_node node, Tile tile, const TileType& type) const {
        pugi::xml_node group = node.append_child("objectgroup");
        set(group, "draworder", "index");
        const Vec2 top_left{0, 1};
        if (tile >= Tile::one_way && tile <= Tile::goal)
            return add_object(group, 1, {}, Shape::box({{}, {1, 1}}), top_left);
        double id = 1;
        for (const Shape& shape : type.shapes)
            add_object(group, id++, {.kind = shape.one_way ? "one_way" : ""}, shape, top_left);
        if (const char* sensor = class_of_sensor(type.sensor))
            add_object(group, id, {.kind = sensor}, Shape::box(type.sensor_area), top_left);
    }

    /// A collection of images, which is the kind of tileset whose pictures Tiled keeps in the map.
    void add_tileset() {
        pugi::xml_node tileset = map_.append_child("tileset");
        set(tileset, "firstgid", 1);
        set(tileset, "name", "Hangtime");
        set(tileset, "tilewidth", side_);
        set(tileset, "tileheight", side_);
        set(tileset, "tilecount", static_cast<double>(tiles_.size()));
        set(tileset, "columns", 0);
        double id = 0;
        for (const Tile tile : tiles_) {
            const TileType& type = draft_.type(tile);
            pugi::xml_node node = tileset.append_child("tile");
            set(node, "id", id++);
            set(node, "type", class_of_tile(tile, type));
            if (!type.shapes.empty() && type.shapes[0].material != Material{}) {
                const auto [grip, bounce, conveyor] = type.shapes[0].material;
                add_properties(node,
                               {number_property("grip", grip), number_property("bounce", bounce),
                                number_property("conveyor", conveyor)});
            }
            pugi::xml_node image = node.append_child("image");
            set(image, "format", "png");
            set(image, "width", side_);
            set(image, "height", side_);
            pugi::xml_node data = image.append_child("data");
            set(data, "encoding", "base64");
            data.text() = base64::encode(picture_of(type, side_)).c_str();
            add_shapes(node, tile, type);
        }
    }

    /// A layer for each run of objects from one, since their order can decide play.
    void add_objects() {
        const Vec2 top_left{bounds_.min.x, bounds_.max.y};
        pugi::xml_node group;
        std::string layer;
        std::vector<std::pair<double, Shape>> lines;
        for (DraftObject object : draft_.objects()) {
            if (object.layer.empty()) object.layer = "Objects";
            if (std::exchange(layer, object.layer) != object.layer)
                group = add_layer("objectgroup", layer);
            Properties stated;
            if (object.kind != object.meaning)
                stated.push_back({map::meaning_property, object.meaning});
            if (object.by_offset && object.path.size() == 1) {
                stated.push_back(number_property("dx", object.path[0].x));
                stated.push_back(number_property("dy", object.path[0].y));
            } else if (!object.path.empty()) {
                const Vec2 start = object.bounds().center();
                Shape line{{start}, false};
                for (const Vec2 offset : object.path) line.points.push_back(start + offset);
                stated.push_back(
                    {"path", std::to_string(std::llround(next_id_)), PropertyType::object});
                lines.emplace_back(next_id_++, std::move(line));
            }
            object.properties.insert(object.properties.begin(), stated.begin(), stated.end());
            add_object(group, object.id, object, object.shape, top_left);
        }
        if (!lines.empty()) group = add_layer("objectgroup", "Paths");
        for (const auto& [id, line] : lines)
            add_object(group, id, {.kind = "path"}, line, top_left);
    }

    const Draft& draft_;
    Box bounds_;
    int side_ = 32;            ///< Pixels in a tile. A power of two changes no number.
    std::vector<Tile> tiles_;  ///< By their ids in the tileset.
    pugi::xml_document document_;
    pugi::xml_node map_;
    double next_layer_ = 1;
    double next_id_ = 1;
};

/// Empty unless Hangtime wrote it, and nobody has edited it since.
std::string own_bytes(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored) || !OutputFiles{}.claim(path, OutputKind::map)) return {};
    Result<std::string> bytes = read_file(path, max_level_file_bytes);
    return bytes ? std::move(*bytes) : std::string{};
}

}  // namespace
}  // namespace tmx

std::string to_tiled(const Draft& draft) {
    return tmx::Writer{draft}.write();
}

Result<Level> parse_tiled_level(std::string_view map) try {
    // An empty project stands in for any that is on the disk.
    const std::filesystem::path project = "none.tiled-project";
    const auto read = [&](const std::filesystem::path& path) -> Result<std::string> {
        if (path == project) return std::string{"{}"};
        return Problem{"a map that is read from memory has no other files"};
    };
    const Result<std::string> text = decode_text(map);
    if (!text) return text.error();
    const Result<map::Map> parsed = map::read_tiled(*text, "draft.tmx", read, project);
    if (!parsed) return parsed.error();
    Result<LevelFile> file = map::build_level(*parsed, {}, false);
    if (!file) return file.error();
    return std::move(file->level);
} catch (const std::bad_alloc&) {
    return out_of_memory({});
}

DraftFile::DraftFile(std::filesystem::path source)
    : path_{std::move(source)}, bytes_{tmx::own_bytes(path_)} {}

Result<> DraftFile::check_own() const {
    if (bytes_.empty())
        return Problem{"will not overwrite it: the level was read from it; name another file"};
    std::error_code ignored;
    if (!exists(path_, ignored) || tmx::own_bytes(path_) == bytes_) return {};
    return Problem{"will not overwrite it: it has been changed elsewhere; name another file"};
}

bool DraftFile::can_save() const {
    std::error_code ignored;
    return check_own() && !exists(mapping_path(path_), ignored);
}

Result<> DraftFile::save(const std::filesystem::path& to, std::string_view map,
                         const OutputFiles& outputs) {
    const bool own = !path_.empty() && resolved_path(to) == resolved_path(path_);
    if (const Result<> allowed = own ? check_own() : Result<>{}; !allowed)
        return in_file(allowed.error(), to_utf8(to));
    std::error_code ignored;
    if (exists(mapping_path(to), ignored)) {
        return Problem{"the mapping file " + to_utf8(mapping_path(to).filename()) +
                           " would change how it is read; name another file",
                       to_utf8(to)};
    }
    const OutputFiles none;
    if (Result<> written = (own ? none : outputs).write(to, OutputKind::map, map); !written)
        return written;
    *this = DraftFile{to};
    return {};
}

}  // namespace hangtime
