#include "io/tiled/catalog.hpp"

#include "io/tiled/properties.hpp"
#include "io/tiled/tile_data.hpp"

namespace hangtime::tiled {

Catalog::Catalog(const Node& root, Vec2 grid, const FileReader& read, PropertyReader& properties,
                 Budget& budget, map::Map& map)
    : grid_{grid},
      read_{read},
      properties_{properties},
      budget_{budget},
      map_{map},
      plain_{Node{}, grid} {
    listed_ = tilesets_of(root);
    first_gids_[&plain_] = 0;
    for (const auto& [first_gid, tileset] : listed_) first_gids_.try_emplace(tileset, first_gid);
}

std::uint32_t Catalog::tile(std::uint32_t gid, const Node& where) {
    return use(find(gid, listed_, where), where);
}

map::Object Catalog::object(const Node& node, Vec2 offset) {
    Sketch sketch = sketch_of(node, template_of(node), listed_);
    const std::optional<TileRef> tile = sketch.tile;
    map::Object object = placed(node, std::move(sketch), offset);
    const bool has_tiles_class = tile && object.kind.empty();
    if (tile) {
        const std::uint32_t place = use(*tile, node);
        const map::TileInfo& info = map_.tiles[place];
        object.tile = place;
        budget_.text.spend(info.kind.size(), node);
        if (has_tiles_class) object.kind = info.kind;
        properties_.inherit(object.properties,
                            std::span{info.properties}.first(own_properties_[place]), node);
    }
    properties_.add_defaults(object.properties, object.kind, "object", node);
    if (has_tiles_class) properties_.add_defaults(object.properties, object.kind, "tile", node);
    return object;
}

/// The root of the file that `from` names. A map may name templates and tilesets, and a template
/// tilesets. Nothing else is followed, so no cycle is.
Node Catalog::open(const Node& from, const char* key, std::string_view wanted) {
    const std::filesystem::path path = from.path(key);
    const std::string role = "the " + std::string{wanted} + " " + quote(from.text(key));
    budget_.files.spend(1, from);
    const Result<std::string> text = read_(path);
    if (!text) from.refuse(role + " cannot be read: " + to_string(text.error()));
    budget_.file_bytes.spend(text->size(), from);

    const Document& document = documents_.emplace_back(*text, path);
    const Node root = document.root();
    if (document.holds().empty()) from.refuse(role + " is not a Tiled file");
    if (document.holds() != wanted) {
        const bool circular = from.problem("").file == root.problem("").file;
        from.refuse(role + " is a " + std::string{document.holds()} + ", not a " +
                    std::string{wanted} + (circular ? "; the reference is a cycle" : ""));
    }
    const Node body = wanted == "template" ? root.child("object") : root;
    if (!body) root.refuse("the template holds no object");
    if (!body.text(key).empty()) {
        body.refuse("this " + std::string{wanted} + " refers on to " + quote(body.text(key)) +
                    "; a chain or cycle of references is not allowed");
    }
    return root;
}

const Tileset& Catalog::tileset(const Node& entry) {
    const std::filesystem::path path = entry.path("source");
    if (path.empty()) return tilesets_.emplace_back(entry, grid_);
    const Tileset*& known = tileset_files_[path];
    if (known == nullptr) known = &tilesets_.emplace_back(open(entry, "source", "tileset"), grid_);
    return *known;
}

Catalog::Tilesets Catalog::tilesets_of(const Node& owner) {
    std::vector<Node> entries = owner.list("tileset", "tilesets");
    if (owner.child("tileset").is_object()) entries.push_back(owner.child("tileset"));
    Tilesets tilesets;
    for (const Node& entry : entries) {
        budget_.tilesets.spend(1, entry);
        const std::int64_t first = entry.whole("firstgid", 0, without_flags(~0U)).value_or(1);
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

Sketch Catalog::sketch_of(const Node& node, const Sketch& base, const Tilesets& tilesets) {
    Sketch sketch = read_sketch(node, base, properties_, budget_);
    const auto gid = static_cast<std::uint32_t>(node.whole("gid", 0, UINT32_MAX).value_or(0));
    if (without_flags(gid) != 0) sketch.tile = find(gid, tilesets, node);
    return sketch;
}

const Sketch& Catalog::template_of(const Node& object) {
    const std::filesystem::path path = object.path("template");
    if (path.empty()) return blank_;
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    const Node root = open(object, "template", "template");
    return templates_[path] = sketch_of(root.child("object"), blank_, tilesets_of(root));
}

map::Object Catalog::placed(const Node& node, Sketch sketch, Vec2 offset) {
    budget_.objects.spend(1, node);
    if (sketch.points.empty()) budget_.points.spend(4, node);
    map::Object object = place(std::move(sketch), offset + node.pair("x", "y"));
    if (const std::int64_t id = node.whole("id", INT32_MIN, UINT32_MAX).value_or(0); id != 0)
        object.id = std::to_string(id);
    object.from_template = !node.text("template").empty();
    for (const Vec2 point : object.points) check_reach(point, node);
    return object;
}

std::uint32_t Catalog::use(const TileRef& tile, const Node& where) {
    const auto [known, added] =
        places_.try_emplace({tile.tileset, tile.id}, static_cast<std::uint32_t>(map_.tiles.size()));
    if (added) {
        budget_.tiles.spend(1, where);
        map::TileInfo& info = map_.tiles.emplace_back(describe(tile));
        own_properties_.push_back(info.properties.size());
        properties_.add_defaults(info.properties, info.kind, "tile", where);
        // A path keeps each of its parts as well.
        const auto parts = std::distance(info.picture.file.begin(), info.picture.file.end());
        budget_.text.spend(info.picture.file.native().size() +
                               static_cast<std::size_t>(parts) * sizeof(std::filesystem::path),
                           where);
        check_reach(info.offset, where);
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
                       .picture = tileset.picture(tileset.first_frame(tile.id))};

    const Vec2 own = tileset.size(tile.id);
    const Vec2 scale{info.size.x / own.x, info.size.y / own.y};
    const Node group = entry.tile.child("objectgroup");
    for (const Node& node : group.list("object", "objects")) {
        // A tile that is drawn inside a tile gives its outline alone.
        map::Object shape = placed(node, read_sketch(node, template_of(node), properties_, budget_),
                                   group.pair("offsetx", "offsety"));
        properties_.add_defaults(shape.properties, shape.kind, "object", node);
        if (shape.figure == map::Figure::tile) shape.figure = map::Figure::polygon;
        for (Vec2& point : shape.points) {
            point = {point.x * scale.x, point.y * scale.y};
            check_reach(point, node);
        }
        info.shapes.push_back(std::move(shape));
    }
    return info;
}

}  // namespace hangtime::tiled
