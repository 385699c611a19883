#include "io/tiled/project.hpp"

#include <algorithm>
#include <system_error>
#include <utility>
#include <vector>

namespace hangtime::tiled {
namespace {

namespace fs = std::filesystem;

/// Those of the first folder that has any, from `folder` up, in order of name.
std::vector<fs::path> nearest_projects(fs::path folder) {
    std::vector<fs::path> found;
    while (true) {
        std::error_code error;
        for (fs::directory_iterator entry{folder, error};
             !error && entry != fs::directory_iterator{}; entry.increment(error)) {
            const std::u8string name = entry->path().filename().u8string();
            // macOS leaves a "._" file beside each file that it copies.
            if (name.ends_with(u8".tiled-project") && !name.starts_with(u8"._"))
                found.push_back(entry->path());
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
        const fs::path way = map.lexically_relative(project.resolve(folder.content()));
        return !way.empty() && *way.begin() != "..";
    });
}

}  // namespace

fs::path full_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

Project::Project(fs::path map, fs::path file, const FileReader& read, Warnings& warnings)
    : map_{std::move(map)}, file_{std::move(file)}, read_{read}, warnings_{warnings} {}

Node Project::members(std::string_view name, std::string_view use) {
    if (name.empty()) return {};
    if (!std::exchange(loaded_, true)) {
        if (const Node root = find()) add_classes(root);
    }
    const auto found = members_.find({name, use});
    return found != members_.end() ? found->second : Node{};
}

Node Project::find() {
    const fs::path map = full_path(map_);
    std::vector<Node> all;
    for (const fs::path& file :
         file_.empty() ? nearest_projects(map.parent_path()) : std::vector{file_}) {
        const Result<std::string> text = read_(file);
        if (!text) {
            Problem problem = text.error();
            problem.message += " (the map's classes have their defaults there)";
            if (!file_.empty()) throw Refusal{problem};
            problem.unread = true;
            warnings_.push_back(problem);
            continue;
        }
        all.push_back(documents_.emplace_back(*text, file).root());
        if (!all.back().is_object()) all.back().refuse("this is not a Tiled project");
    }
    const auto is_foreign = [&](const Node& project) { return !lists_folder_of(project, map); };
    if (!std::all_of(all.begin(), all.end(), is_foreign)) std::erase_if(all, is_foreign);
    if (all.size() > 1) {
        warnings_.push_back({"the map may belong to any of " + std::to_string(all.size()) +
                             " projects, so " + quote(all[0].file().filename().string()) +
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
            if (use == "property" || !type.has("useAs") ||
                std::any_of(uses.begin(), uses.end(), is_it))
                members_[{type.text("name"), use}] = type.child("members");
        }
    }
    if (const fs::path file = root.path("objectTypesFile"); !file.empty()) add_object_types(file);
}

/// Before Tiled 1.9 the classes of objects and tiles had a file of their own, which a project
/// names even before there is one.
void Project::add_object_types(const fs::path& file) {
    const Result<std::string> text = read_(file);
    if (!text) return;
    for (const Node& type : documents_.emplace_back(*text, file).root().items()) {
        for (const std::string_view use : {"object", "tile"})
            members_[{type.text("name"), use}] = type.is_xml() ? type : type.child("properties");
    }
}

}  // namespace hangtime::tiled
