#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <hangtime/base/result.hpp>

namespace demo {

/// How the designer left the workbench.
struct Workspace {
    static constexpr std::size_t max_recent = 10;

    bool tour_seen = false;
    double column_width = 368;                    ///< Points.
    std::vector<std::filesystem::path> recent{};  ///< The newest first.
    std::vector<std::string> pinned{};            ///< Keys of sliders.

    void note_recent(const std::filesystem::path& file);

    friend bool operator==(const Workspace&, const Workspace&) = default;
};

/// From `workspace.toml` in that folder, if it is there. A file that is damaged, or of a newer
/// version, is renamed, and the problem says so. With no folder, nothing is read or written.
hangtime::Result<Workspace> load_workspace(const std::filesystem::path& folder);
hangtime::Result<> save_workspace(const Workspace& workspace, const std::filesystem::path& folder);

}  // namespace demo
