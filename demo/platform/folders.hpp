#pragma once

#include <filesystem>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace demo {

/// The user's own folder for the demo, which this makes if need be. Empty if there can be none.
std::filesystem::path user_folder();

/// The first of `stem-1.extension`, `stem-2.extension` and so on that does not exist.
std::filesystem::path unused_path(const std::filesystem::path& stem, std::string_view extension);

/// Renames a file that cannot be read to `NAME-1.damaged`, so that nothing writes over it. Returns
/// `problem`, with what became of the file.
hangtime::Problem set_aside(const std::filesystem::path& file, hangtime::Problem problem);

}  // namespace demo
