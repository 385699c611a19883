#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/paper/sheet.hpp>

namespace hangtime::paper {

inline constexpr int sheet_file_version = 1;
inline constexpr std::size_t max_sheet_file_bytes = std::size_t{16} << 20;

/// JSON, which reads back as exactly the same sheet.
std::string format_sheet(const Sheet& sheet);
/// Problems name `file`.
Result<Sheet> parse_sheet(std::string_view text, std::string_view file = {});

Result<Sheet> load_sheet(const std::filesystem::path& path);
/// Replaces the file in one step, and keeps what was there at `backup_path`. If that is damaged, or
/// from a newer version, nothing is written.
Result<> save_sheet(const std::filesystem::path& path, const Sheet& sheet);
/// `hedge.json` has `hedge.json.bak`.
std::filesystem::path backup_path(const std::filesystem::path& path);

}  // namespace hangtime::paper
