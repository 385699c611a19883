// The mapping file, which overrides the meanings that names suggest.
#include "io/map/mapping.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/toml_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/world/shapes.hpp>

#include "io/map/evidence.hpp"
#include "io/map/slopes.hpp"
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

Result<> read_mapped_exit(const TomlEntry& entry, LevelMapping& mapping) {
    mapping.exit = lower_case(trimmed(entry.value));
    for (const char* edge : {"left", "right", "top", "bottom", "none"}) {
        if (mapping.exit == edge) return {};
    }
    return Problem{R"(this is not an edge; use "left", "right", "top", "bottom" or "none")"};
}

Result<> read_mapped_slope(const TomlEntry& entry, std::vector<NamedMeaning>& list) {
    const Vec2 heights{entry.numbers[0], entry.numbers[1]};
    if (!Box{{}, {1, 1}}.contains(heights) || heights == Vec2{})
        return Problem{
            "this is not a slope; use its left and right heights from 0 to 1, such as [0, 0.5]"};
    list.push_back(
        {entry.key.substr(entry.key.find('.') + 1), map::slope_meaning(heights), heights});
    return {};
}

Result<> read_named_meaning(const TomlEntry& entry, std::vector<NamedMeaning>& list) {
    const bool of_tiles = !entry.key.starts_with("layers.") && !entry.key.starts_with("objects.");
    if (entry.numbers.size() == 2 && of_tiles && !entry.key.ends_with(".spawn"))
        return read_mapped_slope(entry, list);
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

Result<> read_tile_rule(const TomlEntry& entry, LevelMapping& mapping) {
    std::vector<NamedMeaning> named;
    if (Result<> read = read_named_meaning(entry, named); !read) return read;
    TileRule rule{named[0]};
    std::string_view ids = rule.entry.name;
    if (const std::size_t colon = ids.rfind(':'); colon != std::string_view::npos) {
        rule.set = trimmed(ids.substr(0, colon));
        ids.remove_prefix(colon + 1);
    }
    const auto read_id = [](std::string_view text, std::uint32_t& id) {
        text = trimmed(text);
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
        return error == std::errc{} && end == text.data() + text.size();
    };
    if (!read_id(ids.substr(0, ids.find('-')), rule.first) ||
        !read_id(ids.substr(ids.find('-') + 1), rule.last) || rule.last < rule.first)
        return Problem{R"(this names no tiles; use an id such as 17, "cave:16" or "cave:16-23")"};
    mapping.tiles.push_back(std::move(rule));
    return {};
}

/// `typed` is the value as the file has it.
Result<> read_mapped_path(std::string_view typed, std::vector<Vec2>& path) {
    const Problem wrong{"this is not a path; use offsets in tiles, such as [[4, 0], [4, 3]]"};
    std::vector<double> numbers;
    while (!typed.empty()) {
        std::string_view line = take_until(typed, "\n");
        line = line.substr(0, line.find('#'));
        while (!line.empty()) {
            const std::string_view item = trimmed(take_until(line, "[],"));
            if (item.empty()) continue;
            const Result<double> number = parse_number(item);
            if (!number || !(std::abs(*number) <= ShapeWorld::max_coordinate)) return wrong;
            numbers.push_back(*number);
        }
    }
    if (numbers.empty() || numbers.size() % 2 != 0) return wrong;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        path.push_back({numbers[i], numbers[i + 1]});
    return {};
}

Result<> read_property_rule(const TomlEntry& entry, std::string_view typed, LevelMapping& mapping) {
    if (entry.kind == TomlEntry::Kind::empty_table) return {};
    PropertyRule rule{{entry.key.substr(entry.key.find('.') + 1), entry.value}};
    if (rule.property.name.find('.') == std::string::npos)
        return Problem{"this needs a name and a property, such as Lift.speed = 3"};
    if (entry.kind == TomlEntry::Kind::array) {
        if (!entry.key.ends_with(".path")) return Problem{"only a path may be a list"};
        if (Result<> read = read_mapped_path(typed, rule.path); !read) return read;
    } else if (entry.kind == TomlEntry::Kind::bare && parse_number(entry.value)) {
        rule.property.type = PropertyType::number;
    } else if (entry.kind == TomlEntry::Kind::bare && to_boolean(entry.value)) {
        rule.property.type = PropertyType::boolean;
    }
    mapping.properties.push_back(std::move(rule));
    return {};
}

std::vector<NamedMeaning>* table_called(std::string_view name, LevelMapping& mapping) {
    if (name == "layers") return &mapping.layers;
    if (name == "names") return &mapping.names;
    if (name == "values") return &mapping.values;
    return name == "objects" ? &mapping.objects : nullptr;
}

Result<> read_table_entry(const TomlEntry& entry, const std::string& table, LevelMapping& mapping) {
    if (table == entry.key) {
        if (entry.kind == TomlEntry::Kind::empty_table) return {};
        return Problem{"this is a table; under [" + table + "], write Name = \"solid\""};
    }
    if (table == "values" && entry.key.find('=') == std::string::npos)
        return Problem{R"(this needs a property and its value, such as "Collider=2")"};
    Result<> read = table == "tiles" ? read_tile_rule(entry, mapping)
                                     : read_named_meaning(entry, *table_called(table, mapping));
    for (const char* setting :
         {".spawn", ".tile_size", ".tile_shapes", ".level", ".project", ".exit"}) {
        if (!read && entry.key.ends_with(setting))
            return Problem{read.error().message + "; or move this line above [" + table + "]"};
    }
    return read;
}

Result<> read_mapped_text(const TomlEntry& entry, std::string& text, const std::string& advice) {
    text = entry.value;
    if (entry.kind == TomlEntry::Kind::string) return {};
    return Problem{advice};
}

/// False for an unknown key.
Result<bool> read_mapping_entry(const TomlEntry& entry, std::string_view typed,
                                LevelMapping& mapping) {
    const std::string group = entry.key.substr(0, entry.key.find('.'));
    Result<> read;
    if (group == "tiles" || table_called(group, mapping) != nullptr) {
        read = read_table_entry(entry, group, mapping);
    } else if (group == "properties") {
        read = read_property_rule(entry, typed, mapping);
    } else if (group == "spawn") {
        read = group != entry.key ? Problem{"this is not a table; use spawn = [x, y]"}
                                  : read_mapped_spawn(entry, mapping);
    } else if (entry.key == "tile_size") {
        read = read_mapped_tile_size(entry, mapping);
    } else if (entry.key == "exit") {
        read = read_mapped_exit(entry, mapping);
    } else if (entry.key == "tile_shapes") {
        const std::optional<bool> on = to_boolean(entry.value);
        mapping.tile_shapes = on.value_or(true);
        if (!on) read = Problem{"this is neither true nor false"};
    } else if (entry.key == "project") {
        read = read_mapped_text(
            entry, mapping.project,
            R"(this is not a path; use one in quotes, such as "game.tiled-project")");
    } else if (entry.key == "level") {
        read = read_mapped_text(entry, mapping.level,
                                R"(this is not a name; use one in quotes, such as "Cave")");
    } else {
        return entry.key == "version";
    }
    if (!read) return read.error();
    return true;
}

/// Of equal keys, the first stays first.
void sort_tables(LevelMapping& mapping) {
    for (auto* table : {&mapping.layers, &mapping.names, &mapping.values, &mapping.objects})
        std::ranges::stable_sort(*table, {}, &NamedMeaning::name);
    std::ranges::stable_sort(mapping.properties, {}, [](const PropertyRule& rule) {
        return std::string_view{rule.property.name};
    });
}

Result<LevelMapping> read_mapping_bytes(std::string_view bytes, Warnings& warnings) {
    const Result<std::vector<TomlEntry>> entries = parse_toml(bytes, mapping_file_version);
    if (!entries) return entries.error();
    const Result<std::string> text = decode_text(bytes);
    if (!text) return text.error();

    LevelMapping mapping;
    std::map<std::string_view, int> lines;  // TOML itself lets keys differ by letter case alone.
    for (const TomlEntry& entry : *entries) {
        if (const auto [first, is_new] = lines.emplace(entry.key, entry.line); !is_new) {
            return entry.locate(
                {"already set on line " + std::to_string(first->second) + "; keep one of the two"});
        }
        const Result<bool> known = read_mapping_entry(
            entry, std::string_view{*text}.substr(entry.begin, entry.end - entry.begin), mapping);
        if (!known) return entry.locate(known.error());
        if (*known || warnings.size() > max_mapping_warnings) continue;
        warnings.push_back(entry.locate(
            {warnings.size() == max_mapping_warnings
                 ? "unknown key, ignored, as are any that follow"
                 : "unknown key, ignored; use version, tile_size, tile_shapes, spawn, level, "
                   "exit, project, [layers], [names], [tiles], [values], [objects] or "
                   "[properties]"}));
        warnings.back().unread = true;
    }
    sort_tables(mapping);
    return mapping;
}

}  // namespace

LevelMapping combined(LevelMapping own, const LevelMapping& world) {
    for (const auto table : {&LevelMapping::layers, &LevelMapping::names, &LevelMapping::values,
                             &LevelMapping::objects})
        (own.*table).insert((own.*table).end(), (world.*table).begin(), (world.*table).end());
    // Of these, the last that fits wins.
    own.tiles.insert(own.tiles.begin(), world.tiles.begin(), world.tiles.end());
    own.properties.insert(own.properties.begin(), world.properties.begin(), world.properties.end());
    sort_tables(own);
    if (own.tile_size <= 0) own.tile_size = world.tile_size;
    if (own.project.empty()) own.project = world.project;
    if (own.exit.empty()) own.exit = world.exit;
    own.tile_shapes = own.tile_shapes && world.tile_shapes;
    return own;
}

const NamedMeaning* find_entry(std::span<const NamedMeaning> table, std::string_view name) {
    constexpr std::size_t max_key_bytes = 256;
    if (table.empty() || name.empty() || name.size() > max_key_bytes) return nullptr;
    const std::string key = lower_case(name);
    const auto found = std::ranges::lower_bound(table, key, {}, &NamedMeaning::name);
    return found != table.end() && found->name == key ? &*found : nullptr;
}

Result<LevelMapping> parse_level_mapping(std::string_view text, std::string_view file,
                                         Warnings& warnings) {
    Warnings found;
    Result<LevelMapping> mapping = read_mapping_bytes(text, found);
    if (!mapping) return in_file(mapping.error(), file);
    for (const Problem& warning : found) warnings.push_back(in_file(warning, file));
    return mapping;
}

}  // namespace hangtime
