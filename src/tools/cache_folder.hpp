#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <hangtime/analysis/progress_check.hpp>

namespace hangtime::cli {

/// Keeps rooms' maps on disk, a file for each. Any number of threads and programs may share a
/// folder. What cannot be read or written is passed over, and only files named as its own are
/// ever replaced or removed.
class CacheFolder {
public:
    /// An empty path is the user's usual cache folder. Nothing is made until there is a map to
    /// keep.
    explicit CacheFolder(const std::filesystem::path& folder);
    CacheFolder(const CacheFolder&) = delete;
    CacheFolder& operator=(const CacheFolder&) = delete;

    /// It refers to this object. It is empty if there is no folder, or if the build is not known.
    CheckCache cache();
    /// If maps were added, removes those used longest ago until the rest are within the limit.
    void trim() const;

private:
    std::filesystem::path file_of(std::string_view key) const;
    std::optional<std::string> load(std::string_view key) const;
    void store(std::string_view key, std::string_view bytes);

    std::filesystem::path maps_;
    std::atomic<std::uintmax_t> stored_bytes_ = 0;
};

}  // namespace hangtime::cli
