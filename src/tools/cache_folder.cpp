#include "cache_folder.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <vector>

#include <fmt/format.h>

#include <hangtime/base/hash.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>

#ifdef _WIN32
#include <windows.h>
#elif !defined(__linux__)
#include <dlfcn.h>
#endif

namespace hangtime::cli {
namespace {

namespace fs = std::filesystem;

/// A new layout of the folder gets a new number.
constexpr std::string_view maps_folder = "room-maps-1";
constexpr std::string_view map_extension = ".map";
constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{256} << 20;
constexpr std::size_t max_map_bytes = std::size_t{32} << 20;
/// What the smallest file takes on a disk.
constexpr std::uintmax_t block_bytes = 4096;

/// Empty unless the variable holds an absolute path.
fs::path folder_from(const char* variable) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(to_path(variable).c_str());
#else
    const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): none is ever set
#endif
    return value != nullptr && fs::path{value}.is_absolute() ? fs::path{value} : fs::path{};
}

fs::path user_cache_folder() {
#ifdef _WIN32
    const char* home_variable = "LOCALAPPDATA";
    const char* within_home = "hangtime/cache";
#elif defined(__APPLE__)
    const char* home_variable = "HOME";
    const char* within_home = "Library/Caches/hangtime";
#else
    const char* home_variable = "HOME";
    const char* within_home = ".cache/hangtime";
#endif
    if (const fs::path named = folder_from("XDG_CACHE_HOME"); !named.empty())
        return named / "hangtime";
    const fs::path home = folder_from(home_variable);
    return home.empty() ? home : home / to_path(within_home);
}

/// The program or shared library that an address was loaded from; empty if that is not known.
fs::path file_holding(const void* address) {
#ifdef _WIN32
    HMODULE module = nullptr;
    std::wstring name(32768, L'\0');
    if (GetModuleHandleExW(
            GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
            static_cast<LPCWSTR>(address), &module) == 0)
        return {};
    name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
    return name;
#elif defined(__linux__)
    // For the program itself, `dladdr` gives only the name that it was called by.
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    std::ifstream regions{"/proc/self/maps"};
    for (std::string line; std::getline(regions, line);) {
        char* rest = nullptr;
        const std::uintmax_t first = std::strtoumax(line.c_str(), &rest, 16);
        if (*rest != '-' || place < first || place >= std::strtoumax(rest + 1, nullptr, 16))
            continue;
        return line.substr(std::min(line.find('/'), line.size()));
    }
    return {};
#else
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
#endif
}

/// A hash of the file that holds the core, and so all of the stock game and the search. A version
/// number would miss a patch or another compiler. Empty if the file cannot be read.
std::string build_hash() {
    const char* constant_of_the_core = verdict_name(RouteVerdict::no_route).data();  // NOLINT
    std::ifstream file{file_holding(constant_of_the_core), std::ios::binary};
    std::string block(std::size_t{1} << 16, '\0');
    Hasher hasher;
    while (file) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        const std::string_view bytes{block.data(), static_cast<std::size_t>(file.gcount())};
        hasher.add(std::hash<std::string_view>{}(bytes));
    }
    return file.eof() ? fmt::format("{:016x}", hasher.value()) : "";
}

bool is_map_name(const fs::path& file) {
    const std::string key = to_utf8(file.stem());
    return file.extension() == to_path(map_extension) && key.size() == 32 &&
           key.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
}

}  // namespace

CacheFolder::CacheFolder(const fs::path& folder)
    : maps_{folder.empty() ? user_cache_folder() : folder} {
    if (!maps_.empty()) maps_ /= to_path(maps_folder);
}

CheckCache CacheFolder::cache() {
    if (maps_.empty()) return {};
    static const std::string build = build_hash();
    if (build.empty()) return {};
    return {[this](std::string_view key) { return load(key); },
            [this](std::string_view key, std::string_view bytes) { store(key, bytes); }, build};
}

fs::path CacheFolder::file_of(std::string_view key) const {
    // `write_file` lists the folder that it writes in, so each is kept short.
    return maps_ / to_path(key.substr(0, 2)) /
           to_path(std::string{key} + std::string{map_extension});
}

std::optional<std::string> CacheFolder::load(std::string_view key) const {
    const fs::path file = file_of(key);
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(file, ignored))) return std::nullopt;
    Result<std::string> bytes = read_file(file, max_map_bytes);
    if (!bytes) return std::nullopt;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);  // for `trim`
    return std::move(*bytes);
}

void CacheFolder::store(std::string_view key, std::string_view bytes) {
    if (bytes.size() > max_map_bytes) return;
    if ((stored_bytes_ += bytes.size() + block_bytes) > max_cache_bytes) return;
    const fs::path file = file_of(key);
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(file, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) return;
    fs::create_directories(file.parent_path(), ignored);
    static_cast<void>(write_file(file, bytes));
}

void CacheFolder::trim() const {
    if (stored_bytes_ == 0) return;
    struct Map {
        fs::file_time_type used;
        std::uintmax_t bytes;
        fs::path file;
    };
    std::vector<Map> maps;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry{maps_, fs::directory_options::skip_permission_denied, error},
         end;
         !error && entry != end; entry.increment(error)) {
        std::error_code gone;  // Another run may be trimming too.
        if (!is_map_name(entry->path()) || !fs::is_regular_file(entry->symlink_status(gone)))
            continue;
        const std::uintmax_t bytes = entry->file_size(gone);
        if (!gone) maps.push_back({entry->last_write_time(gone), bytes + block_bytes, *entry});
    }
    std::sort(maps.begin(), maps.end(), [](const Map& a, const Map& b) { return a.used > b.used; });
    std::uintmax_t kept = 0;
    for (const Map& map : maps) {
        if (map.bytes > max_cache_bytes - kept)
            fs::remove(map.file, error);
        else
            kept += map.bytes;
    }
}

}  // namespace hangtime::cli
