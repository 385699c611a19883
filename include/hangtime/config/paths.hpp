#pragma once

// All text in Hangtime is UTF-8. On Windows a path's own conversions use a code page, and spoil or
// refuse the letters that are not in it. These never fail: what is not Unicode becomes U+FFFD on
// Windows, and elsewhere every byte is kept.

#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/library.hpp>

namespace hangtime {

HANGTIME_API std::filesystem::path to_path(std::string_view utf8);

/// With the system's own separators, for a message.
HANGTIME_API std::string to_utf8(const std::filesystem::path& path);

/// With "/" between folders, for a file that may be opened on another system.
HANGTIME_API std::string to_generic_utf8(const std::filesystem::path& path);

}  // namespace hangtime
