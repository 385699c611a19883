#pragma once

// Helpers that several readers share.

#include <filesystem>
#include <functional>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime {

using detail::in_file;
using detail::quote;
using detail::to_boolean;

/// Takes the text up to the first of `separators` off the front of `text`.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

inline std::string_view trim_end(std::string_view text, std::string_view blanks = " \t") {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Takes a text line by line, and keeps the number of the last line taken.
struct LineReader {
    std::string_view rest;
    int number = 0;

    /// The next line that `content` leaves something of. Empty at the end.
    std::string_view take(std::string_view (*content)(std::string_view) = trimmed) {
        while (!rest.empty()) {
            ++number;
            const std::string_view line = content(take_until(rest, "\n"));
            if (!line.empty()) return line;
        }
        return {};
    }
};

/// For a public reader to return when it catches `std::bad_alloc`.
inline Problem out_of_memory(std::string_view file) {
    return {"there is not enough memory to read it", std::string{file}};
}

/// Checks the number after "version" in a text format of which only version 1 exists.
inline Result<> check_first_version(std::string_view number, std::string_view format) {
    const Result<double> version = parse_number(number);
    if (!version) return Problem{.message = version.error().message, .key = "version"};
    if (*version == 1) return {};
    return Problem{"this is version " + format_number(*version) + " of the " + std::string{format} +
                   " format, and this Hangtime reads version 1"};
}

/// Whether these are the bytes of a .aseprite file, which users mistake for its JSON export.
inline bool is_aseprite_source(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

/// Aseprite writes the line breaks and tabs of user data raw, which JSON forbids. This escapes
/// them, and leaves all that follows on its own line.
std::string with_user_data_escaped(std::string_view json);

/// Returns the names of what is in a folder, in any order.
using FolderLister =
    std::function<std::vector<std::filesystem::path>(const std::filesystem::path&)>;
/// That of the disk.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

/// The line that ends a saved game with this text, without its line end.
std::string save_checksum_line(std::string_view text);

}  // namespace hangtime
