#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include <hangtime/config/file.hpp>

namespace demo {

/// Watches any number of files, a few in each frame.
class WatchList {
public:
    /// A file that is watched already keeps its watcher, so that no save is missed.
    void add(const std::filesystem::path& path);
    /// The same for each of these, and forgets all others.
    void assign(std::span<const std::filesystem::path> paths);
    /// True once after a file has changed.
    bool poll(double elapsed_seconds);

private:
    std::vector<hangtime::FileWatcher> watchers_;
    std::size_t turn_ = 0;
};

}  // namespace demo
