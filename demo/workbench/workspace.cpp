#include "workbench/workspace.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/config/toml_file.hpp>

#include "platform/files.hpp"

namespace demo {
namespace {

constexpr const char* workspace_file = "workspace.toml";
constexpr int workspace_version = 1;

hangtime::Result<Workspace> read_workspace(const std::filesystem::path& file) {
    const auto text = hangtime::read_file(file, 1 << 20);
    if (!text) return text.error();
    const auto entries = hangtime::parse_toml(*text, workspace_version);
    if (!entries) return entries.error();
    Workspace workspace;
    for (const hangtime::TomlEntry& entry : *entries) {
        if (entry.key == "tour_seen") workspace.tour_seen = entry.value == "true";
        if (entry.key.starts_with("pinned.")) workspace.pinned.push_back(entry.value);
        if (entry.key.starts_with("recent.") && workspace.recent.size() < Workspace::max_recent)
            workspace.recent.push_back(hangtime::to_path(entry.value));
        if (entry.key != "column_width") continue;
        const auto width = hangtime::parse_number(entry.value);
        if (!width) return entry.locate(width.error());
        workspace.column_width = std::clamp(*width, 0.0, 4096.0);
    }
    return workspace;
}

}  // namespace

void Workspace::note_recent(const std::filesystem::path& file) {
    const std::filesystem::path whole = hangtime::resolved_path(file);
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    if (recent.size() > max_recent) recent.pop_back();
}

hangtime::Result<Workspace> load_workspace(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / workspace_file;
    std::error_code ignored;
    if (folder.empty() || !exists(file, ignored)) return Workspace{};
    hangtime::Result<Workspace> workspace = read_workspace(file);
    if (workspace) return workspace;
    hangtime::Problem problem = workspace.error();
    problem.file = file.string();
    return set_aside(file, problem);
}

hangtime::Result<> save_workspace(const Workspace& workspace, const std::filesystem::path& folder) {
    if (folder.empty()) return {};
    std::string text = fmt::format("version = {}\ntour_seen = {}\ncolumn_width = {}\n",
                                   workspace_version, workspace.tour_seen, workspace.column_width);
    const auto add = [&](const char* list, std::size_t index, const std::string& value) {
        text += fmt::format("{}.{} = {}\n", list, index + 1, hangtime::toml_string(value));
    };
    for (std::size_t index = 0; index < workspace.recent.size(); ++index)
        add("recent", index, hangtime::to_utf8(workspace.recent[index]));
    for (std::size_t index = 0; index < workspace.pinned.size(); ++index)
        add("pinned", index, workspace.pinned[index]);
    std::error_code ignored;
    create_directories(folder, ignored);
    return hangtime::write_file(folder / workspace_file, text);
}

}  // namespace demo
