#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <hangtime/config/file.hpp>

#include "config/strings.hpp"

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
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::FILE* open_stream(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), fs::path{mode}.c_str());
#else
    return std::fopen(path.c_str(), fs::path{mode}.c_str());
#endif
}

/// Whether all that was written is on the disk, or has gone where there is no disk.
bool reach_disk(std::FILE* stream) {
    if (std::fflush(stream) != 0) return false;
#ifdef _WIN32
    return _commit(_fileno(stream)) == 0 || errno == EBADF;
#else
    return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP;
#endif
}

std::error_code write_to_disk(std::FILE* stream, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
    return written && reach_disk(stream) ? std::error_code{} : last_error();
}

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
    std::error_code error = write_to_disk(stream, bytes);
    if (std::fclose(stream) != 0 && !error) error = last_error();
    return error;
}

constexpr std::string_view draft_prefix = ".hangtime-";
constexpr std::string_view draft_suffix = ".tmp";

fs::path new_draft_path(const fs::path& folder) {
    return folder / (std::string{draft_prefix} + std::to_string(std::random_device{}()) +
                     std::string{draft_suffix});
}

#ifdef _WIN32

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
    const fs::path draft = new_draft_path(path.parent_path());
    std::FILE* stream = open_stream(draft, "wbx");
    if (stream == nullptr) return last_error();
    std::error_code error = write_and_close(stream, bytes);
    if (!error) fs::rename(draft, path, error);
    std::error_code ignored;
    if (error) fs::remove(draft, ignored);
    return error;
}

#else

struct StreamCloser {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

bool is_draft_name(std::string_view name) {
    if (!name.starts_with(draft_prefix)) return false;
    const std::size_t end = name.find_first_not_of("0123456789", draft_prefix.size());
    return end > draft_prefix.size() && end < name.size() && name.substr(end) == draft_suffix;
}

/// Removes what killed saves left. A save that is under way holds a lock on its draft.
void remove_stale_drafts(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}, end; !error && entry != end;
         entry.increment(error)) {
        if (!is_draft_name(entry->path().filename().native())) continue;
        const int draft = open(entry->path().c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
        if (draft < 0) continue;
        if (flock(draft, LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
        close(draft);
    }
}

/// A file with no name, which vanishes if the program is killed. Null where there are none.
Stream open_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) != 0) return nullptr;
    const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file >= 0) return Stream{fdopen(file, "wb")};
#endif
    return nullptr;
}

std::error_code give_name(int nameless, const fs::path& name) {
    const std::string handle = "/proc/self/fd/" + std::to_string(nameless);
    const int linked = linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
    return linked == 0 ? std::error_code{} : last_error();
}

/// Gives the draft the old file's owner, group and permissions. False if only root could.
bool inherit_access(int draft, const struct stat& old) {
    struct stat now {};
    const bool same =
        fstat(draft, &now) == 0 && now.st_uid == old.st_uid && now.st_gid == old.st_gid;
    const bool owned = same || fchown(draft, old.st_uid, old.st_gid) == 0;
    fchmod(draft, old.st_mode & 0777);  // Some file systems have no permissions.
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
    remove_stale_drafts(folder);
    const fs::path draft = new_draft_path(folder);
    Stream stream = open_nameless(folder);
    const bool nameless = stream != nullptr;
    if (!nameless) stream.reset(open_stream(draft, "wbx"));
    if (!stream) return last_error();
    const int handle = fileno(stream.get());
    flock(handle, LOCK_EX);
    const bool same_owner = !replaces || inherit_access(handle, old);

    std::error_code error = write_to_disk(stream.get(), bytes);
    if (!error && same_owner) {
        if (nameless) error = give_name(handle, draft);
        if (!error) fs::rename(draft, path, error);
        if (!error) return {};
    }
    // The draft has shown that there is room, and gives that room back.
    unlink(draft.c_str());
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
    const auto refuse = [&](const std::string& why) { return Problem{why, path.string()}; };
    if (path.empty()) return refuse("the file name is empty");
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return refuse("there is no such file");
    if (fs::is_directory(status)) return refuse("this is a folder, not a file");
    const std::string too_large = "the file is larger than the limit of " + size_text(max_bytes);
    if (fs::is_regular_file(status) && fs::file_size(path, error) > max_bytes) {
        return refuse(too_large);
    }

    std::ifstream stream{path, std::ios::binary};
    std::string bytes;
    std::array<char, 16384> block{};
    while (stream) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (bytes.size() > max_bytes) return refuse(too_large);
    }
    if (!stream.eof()) return refuse("cannot read: " + last_error().message());
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path, std::size_t max_bytes) {
    const auto bytes = read_file(path, max_bytes);
    if (!bytes) return bytes.error();
    auto text = decode_text(*bytes);
    if (!text) return detail::in_file(text.error(), path.string());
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
    const auto refuse = [&](const std::string& why) {
        return Problem{"cannot write: " + why, path.string()};
    };
    if (path.empty()) return refuse("the file name is empty");
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) return refuse(error.message());
    if (fs::is_directory(status)) return refuse("this is a folder, not a file");

    if (fs::exists(status)) {
        constexpr auto writable =
            fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((status.permissions() & writable) == fs::perms::none) {
            return refuse("the file is read-only");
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
    if (error == std::errc::no_such_file_or_directory) return refuse("its folder does not exist");
    if (error) return refuse(error.message());
    return {};
}

}  // namespace hangtime
