#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// The bytes of a file or a pipe. Reading stops, with a problem, past `max_bytes`.
HANGTIME_API Result<std::string> read_file(const std::filesystem::path& path,
                                           std::size_t max_bytes);

/// `read_file`, then `decode_text`.
HANGTIME_API Result<std::string> read_text_file(const std::filesystem::path& path,
                                                std::size_t max_bytes);

/// Turns bytes into UTF-8 with "\n" line ends and no byte order mark. They are UTF-8, unless they
/// start as UTF-16 does or an XML declaration names their encoding. A byte that is not valid UTF-8
/// stands for its Windows-1252 character, and affects no other. Binary data is refused.
HANGTIME_API Result<std::string> decode_text(std::string_view bytes);

/// Creates or replaces a file in one step: a reader, or a crash, finds the old bytes or the new.
/// The file keeps its owner and permissions, a link to it stays a link, and a file that the user
/// may not write is refused. Another user's file that may be written is overwritten in place, as a
/// new one could not be given to them. Streams are simply written to. On Windows the saver becomes
/// the owner, and a file that another program keeps open is refused.
HANGTIME_API Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether it is a pipe, a device, or standard output or error: writing to it replaces nothing.
HANGTIME_API bool is_stream(const std::filesystem::path& path);

/// The canonical path: absolute, with its links followed. The file need not exist.
HANGTIME_API std::filesystem::path resolved_path(const std::filesystem::path& path);

/// Notices that a file was written, replaced, created or removed. It needs no thread.
///
///     if (watcher.poll(frame_seconds)) reload(watcher.path());
class HANGTIME_API FileWatcher {
public:
    /// The file's present state is the baseline. It need not exist. `interval` is in seconds.
    explicit FileWatcher(std::filesystem::path path, double interval = 0.1);

    /// Checks the file once per interval, and is true once per change. A change counts when two
    /// checks in a row agree, so that an editor has finished saving.
    bool poll(double elapsed_seconds);
    /// Makes the file's present state the baseline. Call it after writing the file yourself.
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
    Stamp read_stamp() const;

    std::filesystem::path path_;
    double interval_;
    double waited_ = 0;
    Stamp seen_;
    Stamp latest_;
};

}  // namespace hangtime
