// Custom properties, and the class defaults that a Tiled project gives them.
#include "io/tiled/properties.hpp"

#include <algorithm>
#include <iterator>
#include <system_error>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <hangtime/config/paths.hpp>

#include "io/tiled/shared_files.hpp"

namespace hangtime::tiled {
namespace {

namespace fs = std::filesystem;

/// The project files in the first folder that has any, from `folder` up, in order of name.
std::vector<fs::path> nearest_projects(fs::path folder, const FolderLister& list) {
    std::vector<fs::path> found;
    while (true) {
        for (const fs::path& file : list(folder)) {
            const std::string name = to_utf8(file);
            // macOS leaves a "._" file beside each file that it copies.
            if (name.ends_with(".tiled-project") && !name.starts_with("._"))
                found.push_back(folder / file);
        }
        if (!found.empty() || !folder.has_relative_path()) break;
        folder = folder.parent_path();
    }
    std::sort(found.begin(), found.end());
    return found;
}

bool lists_folder_of(const Node& project, const fs::path& map) {
    const std::vector<Node> folders = project.child("folders").items();
    return std::any_of(folders.begin(), folders.end(), [&](const Node& folder) {
        const fs::path relative = map.lexically_relative(project.resolve(folder.content()));
        return !relative.empty() && *relative.begin() != "..";
    });
}

}  // namespace

fs::path full_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

Project::Project(fs::path map, fs::path file, const FileReader& read, SharedFiles& shared,
                 Warnings& warnings)
    : map_{std::move(map)},
      file_{std::move(file)},
      read_{read},
      shared_{shared},
      warnings_{warnings} {}

Node Project::members(std::string_view name, std::string_view use) {
    if (name.empty()) return {};
    if (!std::exchange(loaded_, true)) {
        if (const Node root = find()) add_classes(root);
    }
    const auto found = members_.find({name, use});
    return found != members_.end() ? found->second : Node{};
}

Result<Node> Project::open(const fs::path& file) {
    if (!shared_.documents.contains(file)) {
        const Result<std::string> text = read_(file);
        if (!text) return text.error();
        shared_.documents.try_emplace(file, *text, file);
    }
    return shared_.documents.at(file).root();
}

Node Project::find() {
    const fs::path map = full_path(map_);
    std::vector<Node> all;
    const fs::path folder = map.parent_path();
    if (file_.empty() && !shared_.projects.contains(folder))
        shared_.projects[folder] = nearest_projects(folder, shared_.list);
    for (const fs::path& file : file_.empty() ? shared_.projects[folder] : std::vector{file_}) {
        const Result<Node> root = open(file);
        if (!root) {
            Problem problem = root.error();
            problem.message += " (the map's classes have their defaults there)";
            if (!file_.empty()) throw ParseError{problem};
            problem.unread = true;
            warnings_.push_back(problem);
            continue;
        }
        all.push_back(*root);
        if (!all.back().is_object()) all.back().fail("this is not a Tiled project");
    }
    const auto excludes_map = [&](const Node& project) { return !lists_folder_of(project, map); };
    if (!std::all_of(all.begin(), all.end(), excludes_map)) std::erase_if(all, excludes_map);
    if (all.size() > 1) {
        warnings_.push_back({"the map may belong to any of " + std::to_string(all.size()) +
                             " projects, so " + quote(to_utf8(all[0].file().filename())) +
                             " is used; set 'project' in a mapping file to choose"});
    }
    return all.empty() ? Node{} : all[0];
}

void Project::add_classes(const Node& root) {
    for (const Node& type : root.list("", "propertyTypes")) {
        if (type.text("type") != "class") continue;
        const std::vector<Node> uses = type.child("useAs").items();
        for (const std::string_view use : {"map", "layer", "object", "tile", "property"}) {
            const auto is_it = [&](const Node& listed) { return listed.content() == use; };
            // Tiled 1.8 wrote no `useAs`, and had classes only for properties.
            if (type.has("useAs") ? std::any_of(uses.begin(), uses.end(), is_it)
                                  : use == "property")
                members_.try_emplace({type.text("name"), use}, type.child("members"));
        }
    }
    if (const fs::path file = root.path("objectTypesFile"); !file.empty()) add_object_types(file);
}

/// Before Tiled 1.9 the classes of objects and tiles had a file of their own, which a project
/// names even before there is one.
void Project::add_object_types(const fs::path& file) {
    const Result<Node> root = open(file);
    if (!root) return;
    for (const Node& type : root->items()) {
        for (const std::string_view use : {"object", "tile"})
            members_[{type.text("name"), use}] = type.is_xml() ? type : type.child("properties");
    }
}

namespace {

std::size_t bytes_of(const Property& property) {
    return sizeof property + property.name.size() + property.value.size();
}

/// `declared` has the `type`. Where there is none, the JSON value's own type is used.
PropertyType type_of(const Node& value, const Node& declared) {
    using Json = json::JsonTree::Type;
    const std::string_view type = declared.text("type");
    if (type == "object") return PropertyType::object;
    if (type == "file") return PropertyType::file;
    if (type == "color") return PropertyType::color;
    if (type == "bool" || value.json_type() == Json::flag) return PropertyType::boolean;
    if (type == "int" || type == "float" || value.json_type() == Json::number)
        return PropertyType::number;
    const bool nested = type == "class" || type == "list" || value.is_object() || value.is_array();
    return nested ? PropertyType::nested : PropertyType::text;
}

/// An empty property is a marker, as in `ladder = ""`. An empty class default does not set it.
bool is_unset(const Property& property) {
    return property.value.empty();
}

/// The lists that some properties have, each of which hides an inherited one as a whole.
class OwnLists {
public:
    explicit OwnLists(std::span<const Property> own) {
        for (const Property& property : own) {
            if (property.type == PropertyType::nested) names_.insert(property.name);
            for (const std::string_view list : lists_of(property.name)) {
                if (property.name[list.size() + 1] == '0') names_.emplace(list);
            }
        }
    }

    bool hide(const Property& inherited) const {
        const auto is_own = [&](std::string_view list) {
            return names_.contains(std::string{list});
        };
        if (names_.empty()) return false;
        const std::vector<std::string_view> lists = lists_of(inherited.name);
        return is_own(inherited.name) || std::any_of(lists.begin(), lists.end(), is_own);
    }

private:
    /// "path" for "path.2.x".
    static std::vector<std::string_view> lists_of(std::string_view name) {
        std::vector<std::string_view> lists;
        for (std::size_t dot = name.find('.'); dot < name.size() && lists.size() < map::max_depth;
             dot = name.find('.', dot + 1)) {
            const std::size_t end =
                std::min(name.find_first_not_of("0123456789", dot + 1), name.size());
            if (end > dot + 1 && (end == name.size() || name[end] == '.'))
                lists.push_back(name.substr(0, dot));
        }
        return lists;
    }

    std::unordered_set<std::string> names_;
};

}  // namespace

Properties PropertyReader::read(const Node& holder) {
    Properties found;
    add_all(holder, "", found);
    return found;
}

void PropertyReader::add_all(const Node& holder, const std::string& prefix, Properties& found) {
    for (const auto& [name, value] : holder.members())
        add(value, {}, prefix + std::string{name}, found);
    for (const Node& property : holder.items()) {
        add(property.is_xml() ? property : property.child("value"), property,
            prefix + std::string{property.text("name")}, found);
    }
}

void PropertyReader::add(const Node& value, const Node& declared, const std::string& name,
                         Properties& found) {
    if (++depth_ > map::max_depth)
        value.fail("properties nest deeper than the limit of " + std::to_string(map::max_depth));
    budget_.text.spend(sizeof(Property) + name.size(), value);
    Properties parts;
    if (value.is_xml()) add_all(value.child("properties"), name + '.', parts);
    if (value.is_object()) add_all(value, name + '.', parts);
    if (declared.text("type") == "class") complete_class(parts, declared, name + '.');
    std::size_t index = 0;
    for (const Node& item : value.is_xml() ? value.list("item", "") : value.items()) {
        const bool typed = !item.is_xml() && item.has("type") && item.has("value");
        add(typed ? item.child("value") : item, typed || item.is_xml() ? item : Node{},
            name + '.' + std::to_string(index++), parts);
    }
    if (parts.empty()) {
        const char* key =
            value.has("value") ? "value" : "default";  // An object type has the latter.
        parts.push_back({name, value.is_xml() && value.has(key) ? std::string{value.text(key)}
                                                                : value.content()});
        set_type(parts[0], type_of(value, declared), value);
        budget_.text.spend(parts[0].value.size(), value);
    }
    std::move(parts.begin(), parts.end(), std::back_inserter(found));
    --depth_;
}

/// A value of a class holds only the members that were changed, and in JSON not their types.
void PropertyReader::complete_class(Properties& members, const Node& declared,
                                    const std::string& prefix) {
    const char* key = declared.has("propertytype") ? "propertytype" : "propertyType";
    std::unordered_map<std::string, std::size_t> changed;
    for (std::size_t i = 0; i < members.size(); ++i) changed[members[i].name] = i;
    const OwnLists lists{members};
    for (Property member : defaults(declared.text(key), "property")) {
        member.name.insert(0, prefix);
        budget_.text.spend(bytes_of(member), declared);
        if (const auto own = changed.find(member.name); own == changed.end()) {
            if (!is_unset(member) && !lists.hide(member)) members.push_back(std::move(member));
        } else if (!declared.is_xml()) {
            set_type(members[own->second], member.type, declared);
        }
    }
}

void PropertyReader::set_type(Property& property, PropertyType type, const Node& where) const {
    const bool was_file = std::exchange(property.type, type) == PropertyType::file;
    const std::string& text = property.value;
    // A colon marks a URL or a drive.
    if (type != PropertyType::file || was_file || text.empty() || text[0] == '/' ||
        text.find(':') != std::string::npos)
        return;
    property.value = to_generic_utf8(full_path(where.resolve(text)).lexically_proximate(folder_));
}

const Properties& PropertyReader::defaults(std::string_view kind, std::string_view use) {
    // The entry is added before it is read, which stops a class that contains itself.
    const auto [known, added] = defaults_.try_emplace({std::string{kind}, use});
    if (added) known->second = read(project_.members(kind, use));
    return known->second;
}

void PropertyReader::add_defaults(Properties& own, std::string_view kind, std::string_view use,
                                  const Node& where) {
    const std::ptrdiff_t count = std::ssize(own);
    inherit(own, defaults(kind, use), where);
    own.erase(std::remove_if(own.begin() + count, own.end(), is_unset), own.end());
}

void PropertyReader::inherit(Properties& own, std::span<const Property> base, const Node& where) {
    if (base.empty()) return;
    for (const Property& property : base) budget_.text.spend(bytes_of(property), where);
    own.reserve(own.size() + base.size());  // so that the views below stay valid
    std::unordered_set<std::string_view> names;
    for (const Property& property : own) names.insert(property.name);
    const OwnLists lists{own};
    for (const Property& property : base) {
        if (!names.contains(property.name) && !lists.hide(property)) own.push_back(property);
    }
}

}  // namespace hangtime::tiled
