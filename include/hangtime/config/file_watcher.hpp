#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace hangtime {

/// Notices that a file was written, replaced, created or removed. It needs no thread.
///
///     if (watcher.poll(frame_seconds)) reload(watcher.path());
class FileWatcher {
public:
    /// Takes the file as it is now to be seen. It need not exist. `interval` is in seconds.
    explicit FileWatcher(std::filesystem::path path, double interval = 0.1);

    /// Looks at the file once per interval, and is true once per change. A change counts when two
    /// looks in a row agree, so that an editor has finished saving.
    bool poll(double elapsed_seconds);
    /// Takes the file as it is now to be seen: call it after writing the file yourself.
    void mark_seen();

    const std::filesystem::path& path() const { return path_; }

private:
    struct Stamp {
        bool exists = false;
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;
        std::size_t hash = 0;
        bool operator==(const Stamp&) const = default;
    };
    Stamp look() const;

    std::filesystem::path path_;
    double interval_;
    double waited_ = 0;
    Stamp seen_;
    Stamp latest_;
};

}  // namespace hangtime
