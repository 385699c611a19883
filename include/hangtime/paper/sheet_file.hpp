#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/paper/curl.hpp>
#include <hangtime/paper/dye.hpp>
#include <hangtime/paper/sheet.hpp>

namespace hangtime::paper {

/// JSON, which reads back as exactly the same sheet.
HANGTIME_API std::string format_sheet(const Sheet& sheet);
/// Problems name `file`.
HANGTIME_API Result<Sheet> parse_sheet(std::string_view text, std::string_view file = {});

HANGTIME_API Result<Sheet> load_sheet(const std::filesystem::path& path);
/// Replaces the file in one step, and keeps what was there at `backup_path`. If that is damaged, or
/// from a newer version, nothing is written. A file of the same uncut sheet keeps its dye and curl.
HANGTIME_API Result<> save_sheet(const std::filesystem::path& path, const Sheet& sheet);
/// `hedge.json` has `hedge.json.bak`.
HANGTIME_API std::filesystem::path backup_path(const std::filesystem::path& path);

/// All that a file holds: `DecoratedSheet{sheet}` is flat and has no dye. A copy is a snapshot.
struct DecoratedSheet {
    Sheet sheet;
    Dye dye{sheet.texture()};
    Curl curl = Curl::flat;

    friend bool operator==(const DecoratedSheet&, const DecoratedSheet&) = default;
};

// As those above, which read only the shape. Any sheet's file opens with these too.
HANGTIME_API std::string format_decorated_sheet(const DecoratedSheet& paper);
HANGTIME_API Result<DecoratedSheet> parse_decorated_sheet(std::string_view text,
                                                          std::string_view file = {});
HANGTIME_API Result<DecoratedSheet> load_decorated_sheet(const std::filesystem::path& path);
HANGTIME_API Result<> save_decorated_sheet(const std::filesystem::path& path,
                                           const DecoratedSheet& paper);

}  // namespace hangtime::paper
