// An LDtk project: finding a level by name, whether it is embedded or in a file of its own.
#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/ldtk/level.hpp"
#include "io/map/map.hpp"
#include "io/map/names.hpp"
#include "io/world/layout.hpp"

namespace hangtime::map::ldtk {
namespace {

constexpr std::size_t max_levels_listed = 50;

/// A level, as its project lists it.
struct Listing {
    std::string name;  ///< With its world's, if there are several worlds.
    std::string_view world;
    std::string_view identifier;
    Node node;
    Node owner;        ///< Its world, or the project.
    int world_number;  ///< 0 for the project's own levels.
};

/// A level with its layers, and the file that holds it if that is not the project.
struct LoadedLevel {
    Node node;
    std::unique_ptr<Document> file{};
};

/// By the mapping's word for an entity, its tags or its layer, or else by its identifier.
bool is_spawn(Node entity, Node layer, const LevelMapping& mapping) {
    const std::string_view identifier = entity["__identifier"].name();
    const NamedMeaning* entry = find_entry(mapping.objects, entity["iid"].name());
    if (entry == nullptr) entry = find_entry(mapping.names, identifier);
    for (const Node tag : entity["__tags"]) {
        if (entry == nullptr) entry = find_entry(mapping.names, tag.name());
    }
    if (entry == nullptr && spawn_rank(identifier) > 0) return true;
    if (entry == nullptr) entry = find_entry(mapping.layers, layer["__identifier"].name());
    return entry != nullptr && entry->meaning == Meaning::spawn;
}

bool has_spawn(Node level, const LevelMapping& mapping) {
    for (const Node layer : level["layerInstances"]) {
        for (const Node entity : layer["entityInstances"]) {
            if (is_spawn(entity, layer, mapping)) return true;
        }
    }
    return false;
}

bool is_project(Node root) {
    return root["levels"] || root["worlds"];
}

class Project {
public:
    Project(Document& document, const FileReader& read) : document_{document}, read_{read} {
        const Node root = document.root();
        const std::string_view version = root["jsonVersion"].name();
        if (version.starts_with("0.") && version.find('.', 2) == 3 && version[2] < '8') {
            document.fail("LDtk " + std::string{version} +
                          " is too old; open the project in LDtk 0.8 or later and save it again");
        }
        definitions_ = read_definitions(document);
        list(root, 0, false);
        const Node worlds = root["worlds"];
        int number = 0;
        for (const Node world : worlds) list(world, ++number, worlds.size() > 1);
        if (levels_.empty()) document.fail("the project has no levels");
    }

    /// The level with this name, or for no name the first that has a spawn.
    Result<Map> open(std::string_view name, const LevelMapping& mapping = {}) const {
        if (const auto& problem = document_.problem()) return *problem;
        if (name.empty()) return open_first(mapping);
        const Result<const Listing*> listing = find(name);
        return listing ? open(**listing) : listing.error();
    }

    /// A level whose file is already read. The project need not list it.
    Result<Map> open(Document& file) const {
        if (const auto& problem = document_.problem()) return *problem;
        const std::string_view identifier = file.root()["identifier"].name();
        const std::string_view iid = file.root()["iid"].name();
        const auto listing =
            std::find_if(levels_.begin(), levels_.end(), [&](const Listing& level) {
                return level.identifier == identifier && level.node["iid"].name() == iid;
            });
        return convert(file.root(), listing == levels_.end() ? identifier : listing->name);
    }

    /// Rooms meet only within one world and depth. A level with no place meets none.
    std::vector<Placement> placements() const {
        std::vector<Placement> rooms;
        std::map<std::pair<int, int>, int> planes;
        std::map<int, Vec2> next_in_line;
        for (const Listing& level : levels_) {
            const Node node = level.node;
            document_.enter("level " + quote(level.identifier));
            Placement room{.name = level.name,
                           .id = std::string{node["iid"].name()},
                           .origin = {node["worldX"].number(), node["worldY"].number()},
                           .size = {node["pxWid"].number(), node["pxHei"].number()}};
            if (room.id.empty()) room.id = room.name;
            std::pair plane{level.world_number, node["worldDepth"].integer()};
            const std::string_view layout = level.owner["worldLayout"].name();
            if (layout.starts_with("Linear")) {
                Vec2& next = next_in_line[level.world_number];
                room.origin = next;
                next += layout == "LinearVertical" ? Vec2{0, room.size.y} : Vec2{room.size.x, 0};
            } else if (!node["worldX"]) {
                plane = {-1, static_cast<int>(rooms.size())};
            }
            room.plane = planes.try_emplace(plane, static_cast<int>(planes.size())).first->second;
            rooms.push_back(std::move(room));
        }
        return rooms;
    }

    /// Without the names of all the levels, which a world has only once.
    Result<Map> open_room(std::size_t index) const {
        const Result<LoadedLevel> loaded = load(levels_[index]);
        return loaded ? read_level(loaded->node, definitions_) : loaded.error();
    }

private:
    void list(Node owner, int number, bool name_world) {
        const Node levels = owner["levels"];
        const std::string_view world = number > 0 ? owner["identifier"].name() : "";
        if (levels_.size() + levels.size() > max_rooms)
            document_.fail("there are more levels than the limit of " + std::to_string(max_rooms));
        const std::string prefix = name_world ? std::string{world} + "/" : "";
        for (const Node level : levels) {
            const std::string_view identifier = level.required("identifier").name();
            levels_.push_back(
                {prefix + std::string{identifier}, world, identifier, level, owner, number});
        }
    }

    Result<const Listing*> find(std::string_view name) const {
        const std::string wanted = lower_case(name);
        std::vector<const Listing*> matches;
        for (const Listing& level : levels_) {
            if (level.name == name) return &level;
            const std::string identifier = lower_case(level.identifier);
            if (wanted == identifier || wanted == lower_case(level.world) + "/" + identifier)
                matches.push_back(&level);
        }
        if (matches.size() == 1) return matches.front();
        std::string message = "'" + std::string{name} + "' could be any of the levels ";
        if (matches.empty()) {
            message = "there is no level '" + std::string{name} + "'; the levels are ";
            for (const Listing& level : levels_) matches.push_back(&level);
        }
        for (std::size_t i = 0; i < std::min(matches.size(), max_levels_listed); ++i)
            message += (i > 0 ? ", " : "") + matches[i]->name;
        if (matches.size() > max_levels_listed)
            message += " and " + std::to_string(matches.size() - max_levels_listed) + " more";
        return Problem{message, to_utf8(document_.path())};
    }

    /// Empty for a level that is embedded.
    std::filesystem::path file_of(const Listing& level) const {
        if (level.node["layerInstances"]) return {};
        return level.node["externalRelPath"].path(definitions_.folder);
    }

    Result<LoadedLevel> load(const Listing& level) const {
        const std::filesystem::path path = file_of(level);
        if (path.empty()) return LoadedLevel{level.node};
        const Result<std::string> text = read_(path);
        if (!text) {
            return Problem{text.error().message + " (" + to_utf8(document_.path().filename()) +
                               " keeps its level '" + level.name + "' there)",
                           to_utf8(path)};
        }
        Result<std::unique_ptr<Document>> file = Document::parse(*text, path);
        if (!file) return file.error();
        const Node root = (*file)->root();
        return LoadedLevel{root, std::move(*file)};
    }

    Result<Map> open(const Listing& level) const {
        const Result<LoadedLevel> loaded = load(level);
        return loaded ? convert(loaded->node, level.name) : loaded.error();
    }

    Result<Map> open_first(const LevelMapping& mapping) const {
        if (levels_.size() == 1) return open(levels_.front());
        std::set<std::filesystem::path> seen;
        for (const Listing& level : levels_) {
            const std::filesystem::path path = file_of(level);
            if (!path.empty() && !seen.insert(path).second) continue;
            const Result<LoadedLevel> loaded = load(level);
            if (!loaded) return loaded.error();
            if (has_spawn(loaded->node, mapping)) return convert(loaded->node, level.name);
            if (const auto& problem = loaded->node.document().problem()) return *problem;
        }
        return open(levels_.front());
    }

    Result<Map> convert(Node level, std::string_view name) const {
        Result<Map> map = read_level(level, definitions_);
        if (!map) return map;
        map->name = name;
        for (const Listing& listing : levels_) map->names.push_back(listing.name);
        return map;
    }

    Document& document_;
    const FileReader& read_;
    Definitions definitions_;
    std::vector<Listing> levels_;
};

/// LDtk keeps the levels of `game.ldtk` in the folder `game` beside it.
std::filesystem::path folder_of_levels(const std::filesystem::path& level) {
    std::filesystem::path folder = level.lexically_normal().parent_path();
    if (!folder.empty() && folder.filename() != "..") return folder;
    std::error_code ignored;
    return std::filesystem::absolute(level, ignored).lexically_normal().parent_path();
}

Result<Map> open_level_file(Document& file, const FileReader& read, std::string_view name) {
    const std::filesystem::path folder = folder_of_levels(file.path());
    const std::string identifier{file.root()["identifier"].name()};
    const bool wants_this = name.empty() || lower_case(name) == lower_case(identifier);
    for (const char* extension : {".ldtk", ".json"}) {
        const std::filesystem::path path = std::filesystem::path{folder} += to_path(extension);
        const Result<std::string> text = read(path);
        if (!text) continue;
        const Result<std::unique_ptr<Document>> document = Document::parse(*text, path);
        if (!document) return document.error();
        if (!is_project((*document)->root())) continue;
        const Project project{**document, read};
        return wants_this ? project.open(file) : project.open(name);
    }
    if (!wants_this) {
        return Problem{"there is no level '" + std::string{name} + "'; the file has " + identifier,
                       to_utf8(file.path())};
    }
    Result<Map> map = read_level(file.root(), {folder.parent_path()});
    if (!map) return map;
    map->name = identifier;
    map->names = {identifier};
    map->warnings.push_back({"its project, " + to_utf8(folder) +
                                 ".ldtk, cannot be read, so IntGrid values have no names",
                             to_utf8(file.path())});
    map->warnings.back().unread = true;
    return map;
}

}  // namespace
}  // namespace hangtime::map::ldtk

namespace hangtime::map {

Result<Layout> read_ldtk_layout(std::string_view text, const std::filesystem::path& path,
                                const FileReader& read) {
    Result<std::unique_ptr<ldtk::Document>> parsed = ldtk::Document::parse(text, path);
    if (!parsed) return parsed.error();
    const std::shared_ptr<ldtk::Document> document = std::move(*parsed);
    if (!ldtk::is_project(document->root())) return Layout{};
    const auto project = std::make_shared<const ldtk::Project>(*document, read);
    Layout layout{project->placements(),
                  [document, project](std::size_t room) { return project->open_room(room); }};
    if (const auto& problem = document->problem()) return *problem;
    return layout;
}

Result<Map> read_ldtk(std::string_view text, const std::filesystem::path& path,
                      const FileReader& read, std::string_view level, const LevelMapping& mapping) {
    const Result<std::unique_ptr<ldtk::Document>> parsed = ldtk::Document::parse(text, path);
    if (!parsed) return parsed.error();
    ldtk::Document& document = **parsed;
    if (ldtk::is_project(document.root()))
        return ldtk::Project{document, read}.open(level, mapping);
    if (document.root()["layerInstances"]) return ldtk::open_level_file(document, read, level);
    return Problem{"this is not an LDtk project or level", to_utf8(path)};
}

}  // namespace hangtime::map
