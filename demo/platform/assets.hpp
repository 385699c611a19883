#pragma once

#include <filesystem>

#include <hangtime/base/result.hpp>

namespace demo {

/// Says where it looked, if there is no folder of assets. In order, that is the one which a build
/// names in `hangtime-demo.assets` beside the program, `assets` beside it, or the installed one.
hangtime::Result<> check_assets();

/// The path of a file in that folder, whatever the working folder.
std::filesystem::path asset(const std::filesystem::path& name);

/// False for an asset that is read-only, or is installed and so would be replaced by an upgrade.
bool can_edit_asset(const std::filesystem::path& name);

}  // namespace demo
