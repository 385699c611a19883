#include <algorithm>
#include <cmath>
#include <map>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/world/shapes.hpp>

#include "config/strings.hpp"
#include "config/toml_outline.hpp"
#include "config/toml_version.hpp"
#include "io/map/mapping.hpp"

namespace hangtime {
namespace {

using detail::TomlEntry;

constexpr int mapping_file_version = 1;
constexpr std::size_t max_mapping_warnings = 50;

Result<double> bare_number(const TomlEntry& entry) {
    if (entry.kind == TomlEntry::Kind::bare) return parse_number(entry.value);
    return Problem{"this is not a number; write one without quotes or brackets"};
}

Result<> read_mapped_tile_size(const TomlEntry& entry, LevelMapping& mapping) {
    const Result<double> size = bare_number(entry);
    if (!size) return size.error();
    if (*size < 1 || *size > 65536) {
        return Problem{format_number(*size) + " is out of range; use 1 to 65536 pixels"};
    }
    mapping.tile_size = *size;
    return {};
}

/// The items of a flat list, from its text with the brackets.
std::vector<std::string> flat_list_items(std::string_view list) {
    std::vector<std::string> items(1);
    bool in_comment = false;
    for (const char letter : list.substr(1, list.size() - 2)) {
        in_comment = letter == '#' || (in_comment && letter != '\n');
        if (in_comment) continue;
        if (letter == ',')
            items.emplace_back();
        else
            items.back() += letter;
    }
    if (detail::trimmed(items.back()).empty()) items.pop_back();
    return items;
}

Result<> read_mapped_spawn(const TomlEntry& entry, std::string_view text, LevelMapping& mapping) {
    const std::string_view typed = text.substr(entry.begin, entry.end - entry.begin);
    const bool is_list = entry.kind == TomlEntry::Kind::array && typed.size() >= 2;
    const auto items = is_list ? flat_list_items(typed) : std::vector<std::string>{};
    if (items.size() != 2) {
        return Problem{"this is not a place; use [x, y] in tiles, such as [2.5, 1]"};
    }
    const Result<double> x = parse_number(items[0]);
    if (!x) return x.error();
    const Result<double> y = parse_number(items[1]);
    if (!y) return y.error();
    if (std::max(std::abs(*x), std::abs(*y)) > ShapeWorld::max_coordinate) {
        return Problem{"this is too far away; x and y must each be within " +
                       format_number(ShapeWorld::max_coordinate) + " tiles"};
    }
    mapping.spawn = Vec2{*x, *y};
    return {};
}

Result<> read_named_meaning(const TomlEntry& entry, std::vector<NamedMeaning>& list) {
    std::string word = lower_case(detail::trimmed(entry.value));
    std::replace_if(
        word.begin(), word.end(), [](char c) { return c == '-' || c == ' '; }, '_');
    std::string choices;
    for (int i = 0; i <= static_cast<int>(Meaning::moving_platform); ++i) {
        const auto meaning = static_cast<Meaning>(i);
        if (word == meaning_name(meaning)) {
            list.push_back({entry.key.substr(entry.key.find('.') + 1), meaning});
            return {};
        }
        choices.append(i == 0 ? "" : ", ").append(meaning_name(meaning));
    }
    return Problem{(word.empty() ? "this" : detail::in_quotes(entry.value)) +
                   " is not a meaning; use one of " + choices};
}

/// False if the key is none of the file's.
Result<bool> read_mapping_entry(const TomlEntry& entry, std::string_view text,
                                LevelMapping& mapping) {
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
                      : read_mapped_spawn(entry, text, mapping);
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
    if (bytes.size() > max_mapping_file_bytes) {
        return Problem{"the file is larger than the limit of " +
                       std::to_string(max_mapping_file_bytes) + " bytes"};
    }
    const Result<std::string> text = decode_text(bytes);
    if (!text) return text.error();
    const Result<detail::TomlOutline> outline = detail::outline_toml(*text);
    if (!outline) return outline.error();

    if (const Result<> known = detail::check_version(*outline, mapping_file_version); !known)
        return known.error();
    LevelMapping mapping;
    std::map<std::string_view, int> lines;  // TOML itself lets keys differ by letter case alone.
    for (const TomlEntry& entry : outline->entries) {
        if (const auto [first, is_new] = lines.emplace(entry.key, entry.line); !is_new) {
            return at_entry(
                {"already set on line " + std::to_string(first->second) + "; keep one of the two"},
                entry);
        }
        const Result<bool> known = read_mapping_entry(entry, *text, mapping);
        if (!known) return at_entry(known.error(), entry);
        if (*known || warnings.size() > max_mapping_warnings) continue;
        warnings.push_back(at_entry({warnings.size() == max_mapping_warnings
                                         ? "unknown key, ignored, as are any that follow"
                                         : "unknown key, ignored; use version, tile_size, spawn, "
                                           "project, [layers] or [names]"},
                                    entry));
        warnings.back().unread = true;
    }
    return mapping;
}

}  // namespace

Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings) {
    Warnings found;
    Result<LevelMapping> mapping = read_mapping_bytes(text, found);
    if (!mapping) return detail::in_file(mapping.error(), file);
    for (const Problem& warning : found) warnings.push_back(detail::in_file(warning, file));
    return mapping;
}

}  // namespace hangtime
