// Tilesets, templates and objects.
#include "io/tiled/catalog.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "io/tiled/properties.hpp"
#include "io/tiled/shared_files.hpp"

namespace hangtime::tiled {
namespace {

Vec2 anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    Vec2 anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

Vec2 size_or(Vec2 size, Vec2 fallback) {
    return size.x >= 1 && size.y >= 1 ? size : fallback;
}

/// A tile of an image collection may be a part of its image.
map::Picture own_picture(const Node& tile) {
    map::Picture picture = read_picture(tile);
    const Vec2 corner = tile.pair("x", "y");
    picture.source = {corner, corner + tile.pair("width", "height", picture.source.size())};
    return picture;
}

}  // namespace

map::Picture read_picture(const Node& owner) {
    if (!owner.is_xml()) {
        return {owner.path("image"),
                {{}, owner.pair("imagewidth", "imageheight")},
                owner.color("transparentcolor")};
    }
    const Node image = owner.child("image");
    return {image.path("source"), {{}, image.pair("width", "height")}, image.color("trans")};
}

Tileset::Tileset(const Node& node, Vec2 grid)
    : name_{node.text("name").substr(0, 200)},
      grid_{grid},
      tile_size_{size_or(node.pair("tilewidth", "tileheight"), grid)},
      offset_{node.child("tileoffset").pair("x", "y")},
      anchor_{anchor_named(node.text("objectalignment"))},
      margin_{std::max(node.number("margin").value_or(0), 0.0)},
      spacing_{std::max(node.number("spacing").value_or(0), 0.0)},
      fills_cell_{node.text("tilerendersize") == "grid"},
      keeps_aspect_{node.text("fillmode") == "preserve-aspect-fit"},
      sheet_{read_picture(node)} {
    double columns = node.number("columns").value_or(0);
    if (columns < 1)
        columns = (sheet_.source.max.x - margin_ + spacing_) / (tile_size_.x + spacing_);
    columns_ = static_cast<std::uint32_t>(std::max(columns, 0.0));

    // Before Tiled 1.2, JSON keyed the tiles by id and kept their properties apart.
    const auto id_in = [&](std::string_view key) {
        return static_cast<std::uint32_t>(std::abs(node.to_number(key, "tile id")));
    };
    if (node.child("tiles").is_object()) {
        for (const auto& [key, tile] : node.child("tiles").members())
            entries_[id_in(key)] = {tile, tile.child("properties")};
    } else {
        for (const Node& tile : node.list("tile", "tiles")) {
            const auto id =
                static_cast<std::uint32_t>(tile.integer("id", 0, INT32_MAX).value_or(0));
            entries_[id] = {tile, tile.child("properties")};
        }
    }
    for (const auto& [key, properties] : node.child("tileproperties").members())
        entries_[id_in(key)].properties = properties;
    for (const auto& [id, entry] : entries_) {
        if (entry.tile.child("image")) pictures_[id] = own_picture(entry.tile);
    }
}

Tileset::Entry Tileset::entry(std::uint32_t id) const {
    const auto found = entries_.find(id);
    return found != entries_.end() ? found->second : Entry{};
}

map::Picture Tileset::picture(std::uint32_t id) const {
    if (const auto own = pictures_.find(id); own != pictures_.end()) return own->second;
    if (sheet_.file.empty() || columns_ == 0) return {};
    const std::uint32_t row = id / columns_;
    const Vec2 corner{margin_ + (id % columns_) * (tile_size_.x + spacing_),
                      margin_ + row * (tile_size_.y + spacing_)};
    const double bottom = sheet_.source.max.y > 0 ? sheet_.source.max.y : map::max_pixels;
    if (corner.x >= map::max_pixels || corner.y >= bottom) return {};
    return {sheet_.file, {corner, corner + tile_size_}, sheet_.transparent};
}

std::uint32_t Tileset::first_frame(std::uint32_t id) const {
    const std::vector<Node> frames = entry(id).tile.child("animation").items();
    return frames.empty()
               ? id
               : static_cast<std::uint32_t>(frames[0].integer("tileid", 0, INT32_MAX).value_or(id));
}

Vec2 Tileset::size(std::uint32_t id) const {
    const auto own = pictures_.find(id);
    return own != pictures_.end() ? size_or(own->second.source.size(), tile_size_) : tile_size_;
}

Box Tileset::drawn_in(const Box& box, std::uint32_t id) const {
    const Vec2 own = size(id);
    Vec2 scale{box.size().x / own.x, box.size().y / own.y};
    Box drawn = box;
    if (keeps_aspect_) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        drawn = {box.center() - own * scale.x / 2, box.center() + own * scale.x / 2};
    }
    return drawn.moved({offset_.x * scale.x, offset_.y * scale.y});
}

namespace {

using map::Figure;

std::optional<Figure> figure_of(const Node& object) {
    if (object.child("polygon")) return Figure::polygon;
    if (object.child("polyline")) return Figure::polyline;
    if (object.child("text")) return Figure::text;
    const auto marked = [&](const char* key) {
        return object.is_xml() ? static_cast<bool>(object.child(key))
                               : object.flag(key).value_or(false);
    };
    if (marked("ellipse")) return Figure::ellipse;
    if (marked("capsule")) return Figure::capsule;
    if (marked("point")) return Figure::point;
    return std::nullopt;
}

std::vector<Vec2> read_points(const Node& object, const char* key, Budget& budget) {
    std::vector<Vec2> points;
    if (!object.is_xml()) {
        for (const Node& point : object.list("", key)) {
            budget.points.spend(1, object);
            points.push_back(point.pair("x", "y"));
        }
        return points;
    }
    const Node shape = object.child(key);
    const std::string_view text = shape.text("points");
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::size_t end = text.find(' ', start);
        const std::string_view pair = text.substr(start, end - start);
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos)
            shape.fail("the point " + quote(pair) + " must be written as x,y");
        budget.points.spend(1, shape);
        points.push_back({shape.to_number(pair.substr(0, comma), "points"),
                          shape.to_number(pair.substr(comma + 1), "points")});
        start = text.find_first_not_of(' ', end);
    }
    return points;
}

/// Where the top left, top right, bottom right and bottom left of a picture go in `box`.
std::vector<Vec2> corners_in(const Box& box, map::Flips flips) {
    std::vector<Vec2> corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (Vec2& corner : corners) {
        if (flips.diagonal) std::swap(corner.x, corner.y);
        corner = {(corner.x > 0) != flips.horizontal ? box.max.x : box.min.x,
                  (corner.y > 0) != flips.vertical ? box.max.y : box.min.y};
    }
    return corners;
}

std::vector<Vec2> tile_corners(const TileRef& tile, Vec2 size) {
    const Vec2 own = tile.tileset->size(tile.id);
    if (size.x == 0) size.x = own.x;
    if (size.y == 0) size.y = own.y;
    const Vec2 anchor = tile.tileset->anchor();
    const Vec2 top_left{-anchor.x * size.x, -anchor.y * size.y};
    return corners_in(tile.tileset->drawn_in({top_left, top_left + size}, tile.id), tile.flips);
}

/// The x axis rotated clockwise on screen. Quarter turns are exact, to keep walls vertical.
Vec2 rotated_axis(double degrees) {
    degrees = std::fmod(degrees, 360);
    if (std::fmod(degrees, 90) != 0) return rotated({1, 0}, math::radians(degrees));
    constexpr std::array<Vec2, 4> quarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return quarters[static_cast<std::size_t>(degrees / 90 + 4) % 4];
}

/// The node's attributes, with those of its template `base` as defaults. The caller looks up the
/// node's `gid`.
ObjectData read_object(const Node& node, const ObjectData& base, PropertyReader& properties,
                       Budget& budget) {
    const std::string_view name = node.has("name") ? node.text("name") : base.name;
    const std::string_view kind = node.kind().empty() ? base.kind : node.kind();
    budget.text.spend(name.size() + kind.size(), node);
    const std::optional<Figure> figure = figure_of(node);
    ObjectData data{.name = std::string{name},
                    .kind = std::string{kind},
                    .properties = properties.read(node.child("properties")),
                    .figure = figure.value_or(base.figure),
                    .size = node.pair("width", "height", base.size),
                    .rotation = node.number("rotation").value_or(base.rotation),
                    .visible = node.flag("visible").value_or(base.visible),
                    .tile = base.tile,
                    .opacity = std::clamp(node.number("opacity").value_or(base.opacity), 0.0, 1.0)};
    properties.inherit(data.properties, base.properties, node);
    if (figure == Figure::polygon) data.points = read_points(node, "polygon", budget);
    if (figure == Figure::polyline) data.points = read_points(node, "polyline", budget);
    if (!figure) {
        budget.points.spend(base.points.size(), node);
        data.points = base.points;
    }
    return data;
}

/// The object with its origin at `origin`, without its id and its tile's class and properties.
/// A rectangle, ellipse, capsule or text gets the four corners of its box, clockwise from the top
/// left. A rectangle with no size becomes a point.
map::Object place(ObjectData data, Vec2 origin) {
    map::Object object{.name = std::move(data.name),
                       .kind = std::move(data.kind),
                       .properties = std::move(data.properties),
                       .figure = data.figure,
                       .visible = data.visible,
                       .rotated = data.rotation != 0,
                       .opacity = data.opacity};
    const bool bare = data.figure == Figure::rectangle && data.size == Vec2{};
    if (data.tile) {
        object.figure = Figure::tile;
        object.points = tile_corners(*data.tile, data.size);
    } else if (data.figure == Figure::polygon || data.figure == Figure::polyline) {
        object.points = std::move(data.points);
    } else if (data.figure != Figure::point && !bare) {
        object.points = corners_in(Box::around({}, data.size), {});
    }
    if (object.points.empty()) {
        object.figure = Figure::point;
        object.points.emplace_back();
    }
    const Vec2 axis = rotated_axis(data.rotation);
    for (Vec2& point : object.points)
        point = origin + axis * point.x + Vec2{-axis.y, axis.x} * point.y;
    return object;
}

}  // namespace

void check_in_range(Vec2 point, const Node& where) {
    if (std::abs(point.x) <= map::max_pixels && std::abs(point.y) <= map::max_pixels) return;
    where.fail("the map reaches past the limit of " +
               std::to_string(std::llround(map::max_pixels)) + " pixels");
}

Catalog::Catalog(const Node& root, Vec2 grid, const FileReader& read, SharedFiles& shared,
                 PropertyReader& properties, Budget& budget, map::Map& map)
    : grid_{grid},
      read_{read},
      properties_{properties},
      budget_{budget},
      map_{map},
      shared_{shared},
      plain_{Node{}, grid} {
    listed_ = tilesets_of(root);
    first_gids_[&plain_] = 0;
    for (const auto& [first_gid, tileset] : listed_) first_gids_.try_emplace(tileset, first_gid);
}

std::uint32_t Catalog::tile(std::uint32_t gid, const Node& where) {
    return use(find(gid, listed_, where), where);
}

map::Object Catalog::object(const Node& node, Vec2 offset) {
    ObjectData data = read_with_tile(node, template_of(node), listed_);
    const std::optional<TileRef> tile = data.tile;
    map::Object object = placed(node, std::move(data), offset);
    const bool has_tiles_class = tile && object.kind.empty();
    if (tile) {
        const std::uint32_t index = use(*tile, node);
        const map::TileInfo& info = map_.tiles[index];
        object.tile = index;
        budget_.text.spend(info.kind.size(), node);
        if (has_tiles_class) object.kind = info.kind;
        properties_.inherit(object.properties,
                            std::span{info.properties}.first(own_properties_[index]), node);
    }
    properties_.add_defaults(object.properties, object.kind, "object", node);
    if (has_tiles_class) properties_.add_defaults(object.properties, object.kind, "tile", node);
    return object;
}

/// The root of the file that `from` names. A map may name templates and tilesets, and a template
/// tilesets. No other reference is followed, which rules out cycles.
Node Catalog::open(const Node& from, const char* key, std::string_view wanted) {
    const std::filesystem::path path = from.path(key);
    const std::string role = "the " + std::string{wanted} + " " + quote(from.text(key));
    budget_.files.spend(1, from);
    if (!shared_.documents.contains(path)) {
        const Result<std::string> text = read_(path);
        if (!text) from.fail(role + " cannot be read: " + to_string(text.error()));
        budget_.file_bytes.spend(text->size(), from);
        shared_.documents.try_emplace(path, *text, path);
    }

    const Document& document = shared_.documents.at(path);
    const Node root = document.root();
    if (document.file_type().empty()) from.fail(role + " is not a Tiled file");
    if (document.file_type() != wanted) {
        const bool circular = from.problem("").file == root.problem("").file;
        from.fail(role + " is a " + std::string{document.file_type()} + ", not a " +
                  std::string{wanted} + (circular ? "; the reference is a cycle" : ""));
    }
    const Node body = wanted == "template" ? root.child("object") : root;
    if (!body) root.fail("the template holds no object");
    if (!body.text(key).empty()) {
        body.fail("this " + std::string{wanted} + " refers on to " + quote(body.text(key)) +
                  "; a chain or cycle of references is not allowed");
    }
    return root;
}

const Tileset& Catalog::tileset(const Node& entry) {
    const std::filesystem::path path = entry.path("source");
    if (path.empty()) return tilesets_.emplace_back(entry, grid_);
    const std::tuple key{path, grid_.x, grid_.y};
    if (const auto known = shared_.tilesets.find(key); known != shared_.tilesets.end())
        return known->second;
    return shared_.tilesets.try_emplace(key, open(entry, "source", "tileset"), grid_).first->second;
}

Catalog::Tilesets Catalog::tilesets_of(const Node& owner) {
    std::vector<Node> entries = owner.list("tileset", "tilesets");
    if (owner.child("tileset").is_object()) entries.push_back(owner.child("tileset"));
    Tilesets tilesets;
    for (const Node& entry : entries) {
        budget_.tilesets.spend(1, entry);
        const std::int64_t first = entry.integer("firstgid", 0, without_flags(~0U)).value_or(1);
        tilesets[static_cast<std::uint32_t>(first)] = &tileset(entry);
    }
    return tilesets;
}

TileRef Catalog::find(std::uint32_t gid, const Tilesets& tilesets, const Node& where) {
    const std::uint32_t number = without_flags(gid);
    if (auto after = tilesets.upper_bound(number); after != tilesets.begin()) {
        const auto& [first, tileset] = *--after;
        return {tileset, number - first, flips_of(gid)};
    }
    if (!std::exchange(warned_of_plain_, true)) {
        map_.warnings.push_back(where.problem("no tileset holds tile " + std::to_string(number) +
                                              "; such tiles are taken to fill their cells"));
        map_.warnings.back().unread = true;
    }
    return {&plain_, number, flips_of(gid)};
}

ObjectData Catalog::read_with_tile(const Node& node, const ObjectData& base,
                                   const Tilesets& tilesets) {
    ObjectData data = read_object(node, base, properties_, budget_);
    const auto gid = static_cast<std::uint32_t>(node.integer("gid", 0, UINT32_MAX).value_or(0));
    if (without_flags(gid) != 0) data.tile = find(gid, tilesets, node);
    return data;
}

const ObjectData& Catalog::template_of(const Node& object) {
    const std::filesystem::path path = object.path("template");
    if (path.empty()) return blank_;
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    const Node root = open(object, "template", "template");
    return templates_[path] = read_with_tile(root.child("object"), blank_, tilesets_of(root));
}

map::Object Catalog::placed(const Node& node, ObjectData data, Vec2 offset) {
    budget_.objects.spend(1, node);
    if (data.points.empty()) budget_.points.spend(4, node);
    map::Object object = place(std::move(data), offset + node.pair("x", "y"));
    if (const std::int64_t id = node.integer("id", INT32_MIN, UINT32_MAX).value_or(0); id != 0)
        object.id = std::to_string(id);
    object.from_template = !node.text("template").empty();
    for (const Vec2 point : object.points) check_in_range(point, node);
    return object;
}

std::uint32_t Catalog::use(const TileRef& tile, const Node& where) {
    const auto [known, added] = indices_.try_emplace({tile.tileset, tile.id},
                                                     static_cast<std::uint32_t>(map_.tiles.size()));
    if (added) {
        budget_.tiles.spend(1, where);
        map::TileInfo& info = map_.tiles.emplace_back(describe(tile));
        own_properties_.push_back(info.properties.size());
        properties_.add_defaults(info.properties, info.kind, "tile", where);
        // `std::filesystem::path` also stores each of its components.
        const auto parts = std::distance(info.picture.file.begin(), info.picture.file.end());
        budget_.text.spend(info.picture.file.native().size() +
                               static_cast<std::size_t>(parts) * sizeof(std::filesystem::path),
                           where);
        check_in_range(info.offset, where);
    }
    return known->second;
}

map::TileInfo Catalog::describe(const TileRef& tile) {
    const Tileset& tileset = *tile.tileset;
    const Tileset::Entry entry = tileset.entry(tile.id);
    const Vec2 given = tileset.size_in_cell(tile.id);
    const Box drawn = tileset.drawn_in({{0, -given.y}, {given.x, 0}}, tile.id);
    // A tileset that only a template lists has no global ids.
    const auto first = first_gids_.find(&tileset);
    map::TileInfo info{.number = first != first_gids_.end() ? first->second + tile.id : 0,
                       .kind = std::string{entry.tile.kind()},
                       .properties = properties_.read(entry.properties),
                       .size = drawn.size(),
                       .offset = {drawn.min.x, drawn.max.y},
                       .picture = tileset.picture(tileset.first_frame(tile.id)),
                       .set = std::string{tileset.name()},
                       .id = tile.id};

    const Vec2 own = tileset.size(tile.id);
    const Vec2 scale{info.size.x / own.x, info.size.y / own.y};
    const Node group = entry.tile.child("objectgroup");
    for (const Node& node : group.list("object", "objects")) {
        // A tile that is drawn inside a tile gives its outline alone.
        map::Object shape = placed(node, read_object(node, template_of(node), properties_, budget_),
                                   group.pair("offsetx", "offsety"));
        properties_.add_defaults(shape.properties, shape.kind, "object", node);
        if (shape.figure == map::Figure::tile) shape.figure = map::Figure::polygon;
        for (Vec2& point : shape.points) {
            point = {point.x * scale.x, point.y * scale.y};
            check_in_range(point, node);
        }
        info.shapes.push_back(std::move(shape));
    }
    return info;
}

}  // namespace hangtime::tiled
