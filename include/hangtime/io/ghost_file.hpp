#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/ghost.hpp>

/// Ghost files (`.ghost`): versioned text with a checksum. A ghost reads back exactly.
namespace hangtime {

/// Creates or replaces the file in one step.
HANGTIME_API Result<> save_ghost(const std::filesystem::path& path, const Ghost& ghost);
/// A file that is cut off, damaged or newer is refused, and the problem says which.
HANGTIME_API Result<Ghost> load_ghost(const std::filesystem::path& path);

/// The same in memory. Problems name `file`.
HANGTIME_API std::string format_ghost(const Ghost& ghost);
HANGTIME_API Result<Ghost> parse_ghost(std::string_view text, std::string_view file = {});

}  // namespace hangtime
