// The mapping file, which overrides the meanings that names suggest.
#include "io/map/mapping.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/toml_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/world/shapes.hpp>

#include "io/map/names.hpp"
#include "io/reading.hpp"

namespace hangtime {

std::string_view meaning_name(Meaning meaning) {
    static constexpr std::array names{"scenery",     "solid",           "one_way", "slope_up",
                                      "slope_down",  "ladder",          "hazard",  "goal",
                                      "spawn",       "checkpoint",      "pickup",  "spring",
                                      "camera_room", "moving_platform", "key",     "switch",
                                      "door",        "ability",         "crumble", "crate",
                                      "portal",      "walker",          "hopper",  "thorny",
                                      "water",       "gravity_flip",    "rope",    "zone"};
    static_assert(names.size() == static_cast<std::size_t>(map::last_meaning) + 1);
    return names[static_cast<std::size_t>(meaning)];
}

std::filesystem::path mapping_path(const std::filesystem::path& level) {
    return std::filesystem::path{level}.replace_extension(".hangtime.toml");
}

namespace {

constexpr int mapping_file_version = 1;
constexpr std::size_t max_mapping_warnings = 50;
constexpr double max_tile_pixels = 65536;

Result<double> bare_number(const TomlEntry& entry) {
    if (entry.kind == TomlEntry::Kind::bare) return parse_number(entry.value);
    return Problem{"this is not a number; write one without quotes or brackets"};
}

Result<> read_mapped_tile_size(const TomlEntry& entry, LevelMapping& mapping) {
    const Result<double> size = bare_number(entry);
    if (!size) return size.error();
    if (*size < 1 || *size > max_tile_pixels) {
        return Problem{format_number(*size) + " is out of range; use 1 to 65536 pixels"};
    }
    mapping.tile_size = *size;
    return {};
}

Result<> read_mapped_spawn(const TomlEntry& entry, LevelMapping& mapping) {
    if (entry.numbers.size() != 2)
        return Problem{"this is not a position; use [x, y] in tiles, such as [2.5, 1]"};
    for (const double coordinate : entry.numbers) {
        if (std::abs(coordinate) <= ShapeWorld::max_coordinate) continue;
        return Problem{format_number(coordinate) +
                       (std::isnan(coordinate) ? " is not a number" : " is too far away") +
                       "; x and y must each be within " +
                       format_number(ShapeWorld::max_coordinate) + " tiles"};
    }
    mapping.spawn = Vec2{entry.numbers[0], entry.numbers[1]};
    return {};
}

Result<> read_named_meaning(const TomlEntry& entry, std::vector<NamedMeaning>& list) {
    std::string word = lower_case(trimmed(entry.value));
    std::replace_if(
        word.begin(), word.end(), [](char c) { return c == '-' || c == ' '; }, '_');
    std::string choices;
    for (int i = 0; i <= static_cast<int>(map::last_meaning); ++i) {
        const auto meaning = static_cast<Meaning>(i);
        if (word == meaning_name(meaning)) {
            list.push_back({entry.key.substr(entry.key.find('.') + 1), meaning});
            return {};
        }
        choices.append(i == 0 ? "" : ", ").append(meaning_name(meaning));
    }
    return Problem{(word.empty() ? "this" : quote(entry.value)) + " is not a meaning; use one of " +
                   choices};
}

/// False for an unknown key.
Result<bool> read_mapping_entry(const TomlEntry& entry, LevelMapping& mapping) {
    const std::string group = entry.key.substr(0, entry.key.find('.'));
    const bool nested = group != entry.key;
    Result<> read;
    if (group == "layers" || group == "names") {
        if (nested)
            read = read_named_meaning(entry, group == "layers" ? mapping.layers : mapping.names);
        else if (entry.kind != TomlEntry::Kind::empty_table)
            read = Problem{"this is a table; under [" + group + "], write Name = \"solid\""};
        if (!read && nested && (entry.key.ends_with(".spawn") || entry.key.ends_with(".tile_size")))
            read = Problem{read.error().message + "; or move this line above [" + group + "]"};
    } else if (group == "spawn") {
        read = nested ? Problem{"this is not a table; use spawn = [x, y]"}
                      : read_mapped_spawn(entry, mapping);
    } else if (entry.key == "tile_size") {
        read = read_mapped_tile_size(entry, mapping);
    } else if (entry.key == "project") {
        mapping.project = entry.value;
        if (entry.kind != TomlEntry::Kind::string)
            read = Problem{"this is not a path; use one in quotes, such as \"game.tiled-project\""};
    } else {
        return entry.key == "version";
    }
    if (!read) return read.error();
    return true;
}

Result<LevelMapping> read_mapping_bytes(std::string_view bytes, Warnings& warnings) {
    const Result<std::vector<TomlEntry>> entries = parse_toml(bytes, mapping_file_version);
    if (!entries) return entries.error();

    LevelMapping mapping;
    std::map<std::string_view, int> lines;  // TOML itself lets keys differ by letter case alone.
    for (const TomlEntry& entry : *entries) {
        if (const auto [first, is_new] = lines.emplace(entry.key, entry.line); !is_new) {
            return entry.locate(
                {"already set on line " + std::to_string(first->second) + "; keep one of the two"});
        }
        const Result<bool> known = read_mapping_entry(entry, mapping);
        if (!known) return entry.locate(known.error());
        if (*known || warnings.size() > max_mapping_warnings) continue;
        warnings.push_back(
            entry.locate({warnings.size() == max_mapping_warnings
                              ? "unknown key, ignored, as are any that follow"
                              : "unknown key, ignored; use version, tile_size, spawn, "
                                "project, [layers] or [names]"}));
        warnings.back().unread = true;
    }
    return mapping;
}

}  // namespace

Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings) {
    Warnings found;
    Result<LevelMapping> mapping = read_mapping_bytes(text, found);
    if (!mapping) return in_file(mapping.error(), file);
    for (const Problem& warning : found) warnings.push_back(in_file(warning, file));
    return mapping;
}

}  // namespace hangtime
