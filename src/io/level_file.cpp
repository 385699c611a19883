// Loading a level: telling the formats apart, and reading its side files.
#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/level_sources.hpp"
#include "io/map/build.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"
#include "io/reading.hpp"
#include "io/tiled/shared_files.hpp"

namespace hangtime {
namespace {

namespace fs = std::filesystem;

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
    const std::string extension = lower_case(to_utf8(path.extension()));
    for (const std::string_view editors : {".tmx", ".tmj", ".json", ".world", ".ldtk", ".ldtkl"}) {
        if (extension == editors)
            return Problem{
                text.empty()
                    ? "it is empty"
                    : "it is neither XML nor JSON; remove the text before the first < or {"};
    }
    Result<Level> level = parse_text_level(text, to_utf8(path));
    if (!level) return level.error();
    return LevelFile{.level = std::move(level).value(), .format = "text"};
}

Result<LevelFile> load_editor_level(std::string_view text, bool ldtk, const fs::path& path,
                                    const LevelOptions& options, SourceFiles& files) {
    Warnings warnings;
    const Result<LevelMapping> mapping = load_mapping(path, options.mapping, files, warnings);
    if (!mapping) return mapping.error();
    const std::filesystem::path project = to_path(mapping->project);
    const std::string& level = options.level.empty() ? mapping->level : options.level;
    tiled::SharedFiles shared;
    shared.list = files.lister();
    Result<map::Map> parsed = ldtk ? map::read_ldtk(text, path, files.reader(), level, *mapping)
                                   : map::read_tiled(text, path, files.reader(), project, &shared);
    if (!parsed) return parsed.error();
    parsed->warnings.insert(parsed->warnings.begin(), warnings.begin(), warnings.end());
    return map::build_level(*parsed, *mapping, options.art);
}

}  // namespace

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

const Result<std::string>& SourceFiles::text_of(const fs::path& path) {
    auto known = texts_.find(path);
    if (known == texts_.end()) known = texts_.emplace(path, read(path)).first;
    watch(path);
    return known->second;
}

Result<std::string> SourceFiles::read(const fs::path& path) {
    if (closed_) return Problem{"it was not there when the world was loaded", to_utf8(path)};
    // Only the level itself may be a pipe: a side file that is one might never end.
    std::error_code ignored;
    if (!read_ && !paths_.empty() && fs::is_other(path, ignored))
        return Problem{"it is not an ordinary file", to_utf8(path)};
    const Result<std::string> bytes = read_ ? read_(path) : read_file(path, max_level_file_bytes);
    if (!bytes) return bytes.error().file.empty() ? in_file(bytes.error(), to_utf8(path)) : bytes;
    bytes_read_ += bytes->size();
    if (bytes_read_ > 4 * max_level_file_bytes)
        return Problem{"the level's files come to more than 512 MiB", to_utf8(path)};
    Result<std::string> text = decode_text(*bytes);
    if (!text) return in_file(text.error(), to_utf8(path));
    return text;
}

bool SourceFiles::has(const fs::path& path) {
    if (const auto known = texts_.find(path); known != texts_.end() && known->second) return true;
    std::error_code ignored;
    return !closed_ && (read_ ? read_(path).ok() : fs::exists(path, ignored));
}

void SourceFiles::watch(const fs::path& path) {
    if (watched_.insert(path).second) paths_.push_back(path);
}

void SourceFiles::close() {
    closed_ = true;
    read_ = nullptr;
}

LevelFormat format_of_level(std::string_view text, const fs::path& path) {
    const std::size_t start = text.find_first_not_of(" \t\n");
    const char first = start == std::string::npos ? ' ' : text[start];
    if (first != '{') return first == '<' ? LevelFormat::tiled : LevelFormat::text;
    if (looks_like_ldtk(text)) return LevelFormat::ldtk;
    if (has_json_key(text, "\"layers\"")) return LevelFormat::tiled;
    const bool world = lower_case(to_utf8(path.extension())) == ".world" ||
                       has_json_key(text, "\"maps\"") || has_json_key(text, "\"patterns\"");
    return world ? LevelFormat::tiled_world : LevelFormat::tiled;
}

Result<LevelMapping> load_mapping(const fs::path& level, const fs::path& given, SourceFiles& files,
                                  Warnings& warnings) {
    const fs::path path = given.empty() ? mapping_path(level) : given;
    files.watch(path);
    if (given.empty() && !files.has(path)) return LevelMapping{};
    const Result<std::string>& text = files.text_of(path);
    if (!text) return text.error();
    Result<LevelMapping> mapping = parse_level_mapping(*text, to_utf8(path), warnings);
    if (!mapping || mapping->project.empty()) return mapping;
    std::string& project = mapping->project;
    project = to_utf8((path.parent_path() / to_path(project)).lexically_normal());
    return mapping;
}

Result<LevelFile> read_level_file(const fs::path& path, const LevelOptions& options,
                                  SourceFiles& files) {
    const Result<std::string>& text = files.text_of(path);
    if (!text) return text.error();
    const LevelFormat format = format_of_level(*text, path);
    Result<LevelFile> file =
        format == LevelFormat::text ? load_text_level(*text, path)
        : format == LevelFormat::tiled_world
            ? read_map_of_world(path, options, files)
            : load_editor_level(*text, format == LevelFormat::ldtk, path, options, files);

    const auto named = [&](Problem problem) {
        if (problem.file.empty()) problem.file = to_utf8(path);
        return problem;
    };
    if (!file) return named(file.error());
    Warnings& warnings = file->level.warnings;
    if (!options.level.empty() && file->names.empty())
        warnings.push_back({"it holds one level only, so the level name is ignored"});
    if (!options.mapping.empty() && file->format == "text")
        warnings.push_back({"a text level takes no mapping, so that is ignored"});
    std::transform(warnings.begin(), warnings.end(), warnings.begin(), named);
    file->sources = files.paths();
    return file;
}

Result<LevelFile> load_level_file(const fs::path& path, const LevelOptions& options) try {
    SourceFiles files{options.read};
    return read_level_file(path, options, files);
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

Result<Level> load_level(const fs::path& path, const LevelOptions& options) {
    Result<LevelFile> file = load_level_file(path, options);
    if (!file) return file.error();
    return std::move(file->level);
}

}  // namespace hangtime
