#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>

#include "config/detail.hpp"

namespace hangtime {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::string size_text(std::size_t bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20;
    if (bytes >= mebibyte && bytes % mebibyte == 0) return std::to_string(bytes >> 20) + " MiB";
    return std::to_string(bytes) + " bytes";
}

/// The file that a chain of links ends at, which need not exist yet.
fs::path link_target(fs::path path) {
    std::error_code error;
    constexpr int max_links = 40;  // as on Linux
    for (int hops = 0; hops < max_links && fs::is_symlink(path, error); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::FILE* open_stream(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), to_path(mode).c_str());
#else
    return std::fopen(path.c_str(), fs::path{mode}.c_str());
#endif
}

/// Flushes to the disk. A stream that has none, such as a pipe, counts as success.
bool sync_to_disk(std::FILE* stream) {
    if (std::fflush(stream) != 0) return false;
#ifdef _WIN32
    return _commit(_fileno(stream)) == 0 || errno == EBADF;
#else
#ifdef F_BARRIERFSYNC
    // On macOS, fsync lets the disk write the rename before the bytes.
    if (fcntl(fileno(stream), F_BARRIERFSYNC) == 0) return true;
#endif
    return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP;
#endif
}

std::error_code write_to_disk(std::FILE* stream, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
    return written && sync_to_disk(stream) ? std::error_code{} : last_error();
}

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
    std::error_code error = write_to_disk(stream, bytes);
    if (std::fclose(stream) != 0 && !error) error = last_error();
    return error;
}

constexpr std::string_view temp_prefix = ".hangtime-";
constexpr std::string_view temp_suffix = ".tmp";

fs::path new_temp_path(const fs::path& folder) {
    return folder / to_path(std::string{temp_prefix} + std::to_string(std::random_device{}()) +
                            std::string{temp_suffix});
}

bool is_temp_name(std::string_view name) {
    if (!name.starts_with(temp_prefix)) return false;
    const std::size_t end = name.find_first_not_of("0123456789", temp_prefix.size());
    return end > temp_prefix.size() && end < name.size() && name.substr(end) == temp_suffix;
}

void remove_unless_in_use(const fs::path& path);

/// Removes the temporary files of saves that were killed. A save that is under way holds a lock on
/// its temporary file.
void remove_stale_temps(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}, end; !error && entry != end;
         entry.increment(error)) {
        if (is_temp_name(to_utf8(entry->path().filename()))) remove_unless_in_use(entry->path());
    }
}

#ifdef _WIN32

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Handle held(HANDLE handle) {
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

/// In the C library's words where they fit, as the system's are in the user's code page.
std::error_code windows_error() {
    const DWORD code = GetLastError();
    if (code == ERROR_SHARING_VIOLATION) return make_error_code(std::errc::device_or_resource_busy);
    const std::error_code error{static_cast<int>(code == 0 ? ERROR_WRITE_FAULT : code),
                                std::system_category()};
    const std::error_condition usual = error.default_error_condition();
    return {usual.value(), usual.category()};
}

void remove_unless_in_use(const fs::path& path) {
    held(CreateFileW(path.c_str(), DELETE, 0, nullptr, OPEN_EXISTING,
                     FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
}

/// Where an open file is, with its links followed, which MinGW's library cannot do.
fs::path final_path(HANDLE file, const fs::path& fallback) {
    std::wstring name(32768, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    return name.empty() ? fallback : fs::path{name};
}

/// Who may use a file, as a security descriptor. Empty where the file system keeps none.
std::vector<char> permissions_of(HANDLE file) {
    DWORD size = 0;
    GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> descriptor(size);
    if (GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) ==
        0)
        descriptor.clear();
    return descriptor;
}

/// A file that is open cannot be replaced, and virus scanners open each new one for a moment.
std::error_code move_over(const fs::path& temp, const fs::path& path) {
    constexpr DWORD longest_wait_ms = 256;
    for (DWORD wait_ms = 1; wait_ms <= longest_wait_ms; wait_ms *= 2) {
        constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
        if (MoveFileExW(temp.c_str(), path.c_str(), how) != 0) return {};
        const DWORD code = GetLastError();
        if (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) return windows_error();
        Sleep(wait_ms);
    }
    return make_error_code(std::errc::device_or_resource_busy);
}

std::error_code replace_file(fs::path path, std::string_view bytes) {
    std::vector<char> permissions;
    if (const Handle old = held(CreateFileW(path.c_str(), GENERIC_WRITE, share_all, nullptr,
                                            OPEN_EXISTING, 0, nullptr))) {
        path = final_path(old.get(), path);
        permissions = permissions_of(old.get());
    } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
        return windows_error();
    }

    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    remove_stale_temps(folder);
    const fs::path temp = new_temp_path(folder);
    SECURITY_ATTRIBUTES security{sizeof security,
                                 permissions.empty() ? nullptr : permissions.data(), FALSE};
    const Handle file = held(
        CreateFileW(temp.c_str(), GENERIC_WRITE, share_all, &security, CREATE_NEW, 0, nullptr));
    if (!file) return windows_error();
    DWORD written = 0;
    const bool whole = WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()),
                                 &written, nullptr) != 0 &&
                       written == bytes.size() && FlushFileBuffers(file.get()) != 0;
    const std::error_code error = whole ? move_over(temp, path) : windows_error();
    if (error) DeleteFileW(temp.c_str());
    return error;
}

#else

struct StreamCloser {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

void remove_unless_in_use(const fs::path& path) {
    const int temp = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    if (temp < 0) return;
    if (flock(temp, LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
    close(temp);
}

/// A file with no name, which vanishes if the program is killed. Null where the system has no such
/// files.
Stream open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) != 0) return nullptr;
    const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file >= 0) return Stream{fdopen(file, "wb")};
#endif
    return nullptr;
}

std::error_code link_unnamed(int unnamed, const fs::path& name) {
    const std::string handle = "/proc/self/fd/" + std::to_string(unnamed);
    const int linked = linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
    return linked == 0 ? std::error_code{} : last_error();
}

/// Gives the temporary file the old file's owner, group and permissions. False if only root could.
bool inherit_access(int temp, const struct stat& old) {
    struct stat now {};
    const bool same =
        fstat(temp, &now) == 0 && now.st_uid == old.st_uid && now.st_gid == old.st_gid;
    const bool owned = same || fchown(temp, old.st_uid, old.st_gid) == 0;
    fchmod(temp, old.st_mode & 0777);  // Some file systems have no permissions.
    return owned;
}

std::error_code overwrite_in_place(const fs::path& path, std::string_view bytes) {
    std::FILE* stream = open_stream(path, "r+b");
    if (stream == nullptr) return last_error();
    std::error_code error = write_and_close(stream, bytes);
    if (!error) fs::resize_file(path, bytes.size(), error);
    return error;
}

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
    struct stat old {};
    const bool replaces = stat(path.c_str(), &old) == 0;
    // A rename asks only whether the folder may be written.
    if (replaces && faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) return last_error();

    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    remove_stale_temps(folder);
    const fs::path temp = new_temp_path(folder);
    Stream stream = open_unnamed(folder);
    const bool unnamed = stream != nullptr;
    if (!unnamed) stream.reset(open_stream(temp, "wbx"));
    if (!stream) return last_error();
    const int handle = fileno(stream.get());
    flock(handle, LOCK_EX);
    const bool same_owner = !replaces || inherit_access(handle, old);

    std::error_code error = write_to_disk(stream.get(), bytes);
    if (!error && same_owner) {
        if (unnamed) error = link_unnamed(handle, temp);
        if (!error) fs::rename(temp, path, error);
        if (!error) return {};
    }
    // Writing the temporary file showed that the disk has room. Removing it frees that room.
    unlink(temp.c_str());
    stream.reset();
    return error ? error : overwrite_in_place(path, bytes);
}

#endif

/// Standard output or error, if the path is one of them by any name. It may be redirected to a
/// file, which must not be replaced under what was printed.
std::FILE* standard_stream(const fs::path& path) {
    std::error_code error;
    if (path == "/dev/stdout" || fs::equivalent(path, "/dev/stdout", error)) return stdout;
    if (path == "/dev/stderr" || fs::equivalent(path, "/dev/stderr", error)) return stderr;
    return nullptr;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    const auto fail = [&](const std::string& why) { return Problem{why, to_utf8(path)}; };
    if (path.empty()) return fail("the file name is empty");
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return fail("there is no such file");
    if (fs::is_directory(status)) return fail("this is a folder, not a file");
    const std::string too_large = "the file is larger than the limit of " + size_text(max_bytes);
    if (fs::is_regular_file(status) && fs::file_size(path, error) > max_bytes) {
        return fail(too_large);
    }

    std::ifstream stream{path, std::ios::binary};
    std::string bytes;
    std::array<char, 16384> block{};
    while (stream) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (bytes.size() > max_bytes) return fail(too_large);
    }
    if (!stream.eof()) return fail("cannot read: " + last_error().message());
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path, std::size_t max_bytes) {
    const auto bytes = read_file(path, max_bytes);
    if (!bytes) return bytes.error();
    auto text = decode_text(*bytes);
    if (!text) return detail::in_file(text.error(), to_utf8(path));
    return text;
}

bool is_stream(const fs::path& path) {
    std::error_code error;
    return standard_stream(path) != nullptr || fs::is_other(path, error);
}

fs::path resolved_path(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(link_target(path), error), error);
    return error ? path : resolved;
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
    const auto fail = [&](const std::string& why) {
        return Problem{"cannot write: " + why, to_utf8(path)};
    };
    if (path.empty()) return fail("the file name is empty");
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) return fail(error.message());
    if (fs::is_directory(status)) return fail("this is a folder, not a file");

    if (fs::exists(status)) {
        constexpr auto writable =
            fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((status.permissions() & writable) == fs::perms::none) {
            return fail("the file is read-only");
        }
    }
    if (std::FILE* standard = standard_stream(path)) {
        std::fwrite(bytes.data(), 1, bytes.size(), standard);
        error = std::fflush(standard) == 0 ? std::error_code{} : last_error();
    } else if (fs::is_other(status)) {
        std::FILE* stream = open_stream(path, "wb");
        error = stream == nullptr ? last_error() : write_and_close(stream, bytes);
    } else {
        error = replace_file(link_target(path), bytes);
    }
    if (error == std::errc::no_such_file_or_directory) return fail("its folder does not exist");
    if (error) return fail(error.message());
    return {};
}

FileWatcher::FileWatcher(std::filesystem::path path, double interval)
    : path_{std::move(path)}, interval_{interval} {
    mark_seen();
}

bool FileWatcher::poll(double elapsed_seconds) {
    waited_ += elapsed_seconds;
    if (waited_ < interval_) return false;
    waited_ = 0;
    const Stamp before = std::exchange(latest_, read_stamp());
    if (latest_ != before || latest_ == seen_) return false;
    seen_ = latest_;
    return true;
}

void FileWatcher::mark_seen() {
    seen_ = latest_ = read_stamp();
}

FileWatcher::Stamp FileWatcher::read_stamp() const {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path_, error)) return {};
    Stamp stamp{true, std::filesystem::last_write_time(path_, error),
                std::filesystem::file_size(path_, error)};
    // Two saves can share a size and a time, so a small file's content is hashed too.
    constexpr std::size_t max_hashed_bytes = 65536;
    if (const auto bytes = read_file(path_, max_hashed_bytes))
        stamp.hash = std::hash<std::string>{}(*bytes);
    return stamp;
}

}  // namespace hangtime
