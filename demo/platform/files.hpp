#pragma once

// Where the demo's files are: its assets, and the user's folder.

#include <filesystem>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace demo {

/// Says where it looked, if there is no folder of assets. In order, that is the one which a build
/// names in `hangtime-demo.assets` beside the program, `assets` beside it, or the installed one.
hangtime::Result<> check_assets();

/// The path of a file in that folder, whatever the working folder.
std::filesystem::path asset(const std::filesystem::path& name);

/// A font in `fonts` among the assets, or else beside the program, where a build puts it. Empty if
/// it is in neither.
std::filesystem::path font_file(const char* name);

/// False for an asset that is read-only, or is installed and so would be replaced by an upgrade.
bool can_edit_asset(const std::filesystem::path& name);

/// The user's own folder for the demo, which this makes if need be. Empty if there can be none.
std::filesystem::path user_folder();

/// The first of `stem-1.extension`, `stem-2.extension` and so on that does not exist.
std::filesystem::path unused_path(const std::filesystem::path& stem, std::string_view extension);

/// Renames a file that cannot be read to `NAME-1.damaged`, so that nothing writes over it. Returns
/// `problem`, with what became of the file.
hangtime::Problem set_aside(const std::filesystem::path& file, hangtime::Problem problem);

}  // namespace demo
