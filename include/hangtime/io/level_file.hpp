#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

inline constexpr std::size_t max_level_file_bytes = std::size_t{64} << 20;

/// Reads a level. What had to be guessed is in its `warnings`.
Result<Level> load_level(const std::filesystem::path& path);

/// Reads a text level from memory, in any encoding that `decode_text` takes. Problems name `file`.
Result<Level> parse_text_level(std::string_view text, std::string_view file = {});

}  // namespace hangtime
