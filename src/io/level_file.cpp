// Loading a level: telling the formats apart, and reading its side files.
#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/map/build.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace {

namespace fs = std::filesystem;

/// Reads the files of one level as text, and remembers which they were.
class SourceFiles {
public:
    explicit SourceFiles(const FileReader& read) : read_{read} {}

    Result<std::string> text_of(const fs::path& path) {
        // Only the level itself may be a pipe: a side file that is one might never end.
        const bool named_by_level = !paths_.empty();
        watch(path);
        std::error_code ignored;
        if (!read_ && named_by_level && fs::is_other(path, ignored))
            return Problem{"it is not an ordinary file", path.string()};
        const Result<std::string> bytes =
            read_ ? read_(path) : read_file(path, max_level_file_bytes);
        if (!bytes)
            return bytes.error().file.empty() ? in_file(bytes.error(), path.string()) : bytes;
        bytes_read_ += bytes->size();
        if (bytes_read_ > 4 * max_level_file_bytes)
            return Problem{"the level's files come to more than 512 MiB", path.string()};
        Result<std::string> text = decode_text(*bytes);
        if (!text) return in_file(text.error(), path.string());
        return text;
    }

    bool has(const fs::path& path) const {
        std::error_code ignored;
        return read_ ? read_(path).ok() : fs::exists(path, ignored);
    }

    void watch(const fs::path& path) {
        if (std::find(paths_.begin(), paths_.end(), path) == paths_.end()) paths_.push_back(path);
    }
    const std::vector<fs::path>& paths() const { return paths_; }

private:
    const FileReader& read_;
    std::vector<fs::path> paths_;
    std::size_t bytes_read_ = 0;
};

bool has_json_key(std::string_view text, std::string_view key) {
    for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\n", at + key.size());
        if (next != std::string_view::npos && text[next] == ':') return true;
    }
    return false;
}

bool looks_like_ldtk(std::string_view json) {
    return has_json_key(json, "\"layerInstances\"") || has_json_key(json, "\"jsonVersion\"");
}

Result<LevelFile> load_text_level(std::string_view text, const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    for (const std::string_view editors : {".tmx", ".tmj", ".json", ".ldtk", ".ldtkl"}) {
        if (extension == editors)
            return Problem{
                text.empty()
                    ? "it is empty"
                    : "it is neither XML nor JSON; remove the text before the first < or {"};
    }
    Result<Level> level = parse_text_level(text, path.string());
    if (!level) return level.error();
    return LevelFile{.level = std::move(level).value(), .format = "text"};
}

Result<LevelMapping> load_mapping(const fs::path& level, const LevelOptions& options,
                                  SourceFiles& files, Warnings& warnings) {
    const fs::path path = options.mapping.empty() ? mapping_path(level) : options.mapping;
    files.watch(path);
    if (options.mapping.empty() && !files.has(path)) return LevelMapping{};
    const Result<std::string> text = files.text_of(path);
    if (!text) return text.error();
    return parse_level_mapping(*text, path.string(), warnings);
}

Result<LevelFile> load_editor_level(std::string_view text, bool ldtk, const fs::path& path,
                                    const LevelOptions& options, SourceFiles& files) {
    Warnings warnings;
    const Result<LevelMapping> mapping = load_mapping(path, options, files, warnings);
    if (!mapping) return mapping.error();
    const FileReader read = [&](const fs::path& side) { return files.text_of(side); };
    fs::path project = std::u8string{mapping->project.begin(), mapping->project.end()};
    if (!project.empty()) {
        const fs::path& beside = options.mapping.empty() ? path : options.mapping;
        project = (beside.parent_path() / project).lexically_normal();
    }
    Result<map::Map> parsed = ldtk ? map::read_ldtk(text, path, read, options.level)
                                   : map::read_tiled(text, path, read, project);
    if (!parsed) return parsed.error();
    parsed->warnings.insert(parsed->warnings.begin(), warnings.begin(), warnings.end());
    return map::build_level(*parsed, *mapping, options.art);
}

}  // namespace

Result<LevelFile> load_level_file(const fs::path& path, const LevelOptions& options) try {
    SourceFiles files{options.read};
    const Result<std::string> text = files.text_of(path);
    if (!text) return text.error();
    const std::size_t start = text->find_first_not_of(" \t\n");
    const char first = start == std::string::npos ? ' ' : (*text)[start];
    Result<LevelFile> file =
        first == '<' || first == '{'
            ? load_editor_level(*text, first == '{' && looks_like_ldtk(*text), path, options, files)
            : load_text_level(*text, path);

    const auto named = [&](Problem problem) {
        if (problem.file.empty()) problem.file = path.string();
        return problem;
    };
    if (!file) return named(file.error());
    Warnings& warnings = file->level.warnings;
    if (!options.level.empty() && file->format != "ldtk")
        warnings.push_back({"it holds one level only, so the level name is ignored"});
    if (!options.mapping.empty() && file->format == "text")
        warnings.push_back({"a text level takes no mapping, so that is ignored"});
    std::transform(warnings.begin(), warnings.end(), warnings.begin(), named);
    file->sources = files.paths();
    return file;
} catch (const std::bad_alloc&) {
    return out_of_memory(path.string());
}

Result<Level> load_level(const fs::path& path, const LevelOptions& options) {
    Result<LevelFile> file = load_level_file(path, options);
    if (!file) return file.error();
    return std::move(file->level);
}

}  // namespace hangtime
