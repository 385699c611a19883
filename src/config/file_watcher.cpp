#include <functional>
#include <string>
#include <utility>

#include <hangtime/config/file.hpp>

namespace hangtime {

FileWatcher::FileWatcher(std::filesystem::path path, double interval)
    : path_{std::move(path)}, interval_{interval} {
    mark_seen();
}

bool FileWatcher::poll(double elapsed_seconds) {
    waited_ += elapsed_seconds;
    if (waited_ < interval_) return false;
    waited_ = 0;
    const Stamp before = std::exchange(latest_, look());
    if (latest_ != before || latest_ == seen_) return false;
    seen_ = latest_;
    return true;
}

void FileWatcher::mark_seen() {
    seen_ = latest_ = look();
}

FileWatcher::Stamp FileWatcher::look() const {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path_, error)) return {};
    Stamp stamp{true, std::filesystem::last_write_time(path_, error),
                std::filesystem::file_size(path_, error)};
    // Two saves can share a size and a time, so a small file is also known by what is in it.
    constexpr std::size_t small = 65536;
    if (const auto bytes = read_file(path_, small)) stamp.hash = std::hash<std::string>{}(*bytes);
    return stamp;
}

}  // namespace hangtime
