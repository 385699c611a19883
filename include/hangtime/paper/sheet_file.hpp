#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/paper/sheet.hpp>

namespace hangtime::paper {

/// JSON, which reads back as exactly the same sheet.
HANGTIME_API std::string format_sheet(const Sheet& sheet);
/// Problems name `file`.
HANGTIME_API Result<Sheet> parse_sheet(std::string_view text, std::string_view file = {});

HANGTIME_API Result<Sheet> load_sheet(const std::filesystem::path& path);
/// Replaces the file in one step, and keeps what was there at `backup_path`. If that is damaged, or
/// from a newer version, nothing is written.
HANGTIME_API Result<> save_sheet(const std::filesystem::path& path, const Sheet& sheet);
/// `hedge.json` has `hedge.json.bak`.
HANGTIME_API std::filesystem::path backup_path(const std::filesystem::path& path);

}  // namespace hangtime::paper
