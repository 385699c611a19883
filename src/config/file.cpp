#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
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

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
    std::error_code error;
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, stream) != 1) {
        error = last_error();
    }
    if (!error && !reach_disk(stream)) error = last_error();
    if (std::fclose(stream) != 0 && !error) error = last_error();
    return error;
}

std::error_code replace_file(const fs::path& path, fs::file_status old, std::string_view bytes) {
    const fs::path draft =
        path.parent_path() / (".hangtime-" + std::to_string(std::random_device{}()) + ".tmp");
    std::FILE* stream = open_stream(draft, "wbx");
    if (stream == nullptr) return last_error();
    std::error_code ignored;  // Some file systems have no permissions.
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    std::error_code error = write_and_close(stream, bytes);
    if (!error) fs::rename(draft, path, error);
    if (error) fs::remove(draft, ignored);
    return error;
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
    if (path == "/dev/stdout") {
        // It may be redirected to a file, which must not be replaced under what was printed.
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
        error = std::fflush(stdout) == 0 ? std::error_code{} : last_error();
    } else if (fs::is_other(status)) {
        std::FILE* stream = open_stream(path, "wb");
        error = stream == nullptr ? last_error() : write_and_close(stream, bytes);
    } else {
        error = replace_file(link_target(path), status, bytes);
    }
    if (error == std::errc::no_such_file_or_directory) return refuse("its folder does not exist");
    if (error) return refuse(error.message());
    return {};
}

}  // namespace hangtime
