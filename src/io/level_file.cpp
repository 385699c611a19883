#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>

namespace hangtime {

Result<Level> load_level(const std::filesystem::path& path, const LevelOptions& /*options*/) {
    const Result<std::string> bytes = read_file(path, max_level_file_bytes);
    if (!bytes) return bytes.error();
    return parse_text_level(*bytes, path.string());
}

}  // namespace hangtime
