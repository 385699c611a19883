#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include <nlohmann/json.hpp>

#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>

/// Other people's files, which are not part of the project. `HANGTIME_CORPUS` names their folder.
namespace hangtime::corpus {

/// Empty if there is no corpus; a test then skips.
inline std::filesystem::path folder() {
    const char* path = std::getenv("HANGTIME_CORPUS");
    return path != nullptr ? path : "";
}

/// A `FileReader` for the disk.
inline Result<std::string> read(const std::filesystem::path& path) {
    return read_text_file(path, max_level_file_bytes);
}

/// What an independent reader found in the files of one format ("tiled", "ldtk"), keyed by their
/// paths under `folder()`.
inline nlohmann::json expected(const std::string& format) {
    return nlohmann::json::parse(read(folder() / "expected.json").value()).at(format);
}

}  // namespace hangtime::corpus
