#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/paper/sheet.hpp>

namespace hangtime::paper {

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
