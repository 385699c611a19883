#pragma once

#include <filesystem>

namespace demo {

/// The path of a file in `assets/`, whatever the working folder. That is the folder beside the
/// program if there is one, and otherwise the one in the source tree that it was built from.
std::filesystem::path asset(const std::filesystem::path& name);

}  // namespace demo
