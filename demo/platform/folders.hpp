#pragma once

#include <filesystem>
#include <string_view>

namespace demo {

/// The user's own folder for the demo, which this makes if need be. Empty if there can be none.
std::filesystem::path user_folder();

/// The first of `stem-1.extension`, `stem-2.extension` and so on that does not exist.
std::filesystem::path unused_path(const std::filesystem::path& stem, std::string_view extension);

}  // namespace demo
