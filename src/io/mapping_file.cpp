// Writing mapping files: a starter for a level, and one key at a time.
#include <algorithm>
#include <map>
#include <system_error>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/config/toml_file.hpp>
#include <hangtime/io/mapping_file.hpp>
#include <hangtime/io/world_file.hpp>

#include "io/map/mapping.hpp"
#include "io/map/names.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace {
namespace starter {

namespace fs = std::filesystem;

/// Leaves room under the limit of a TOML file, which is 1 MiB.
constexpr std::size_t max_bytes = 900'000;
constexpr std::size_t max_name_bytes = 200;

std::string line_for(const MappingKey& key, Meaning meaning) {
    return to_string(key) + " = " + toml_string(meaning_name(meaning));
}

std::string pair_text(Vec2 point) {
    return '[' + format_number(point.x) + ", " + format_number(point.y) + ']';
}

std::string entry_line(const char* table, const NamedMeaning& entry) {
    const MappingKey key{table, entry.name};
    return (entry.heights ? to_string(key) + " = " + pair_text(*entry.heights)
                          : line_for(key, entry.meaning)) +
           '\n';
}

std::string property_line(const PropertyRule& rule) {
    const std::string& key = rule.property.name;
    const std::string& value = rule.property.value;
    const std::size_t dot = key.find('.');
    std::string text = rule.property.type == PropertyType::text ? toml_string(value) : value;
    if (!rule.path.empty()) {
        text.clear();
        for (const Vec2 point : rule.path) text += (text.empty() ? "[" : ", ") + pair_text(point);
        text += ']';
    }
    return "properties." + detail::toml_key(key.substr(0, dot)) + '.' +
           detail::toml_key(key.substr(dot + 1)) + " = " + text + '\n';
}

/// All that a mapping says, as dotted keys, which may come in any order.
std::string settings_of(const LevelMapping& mapping) {
    std::string text = "version = " + std::to_string(mapping_file_version) + '\n';
    if (mapping.tile_size > 0) text += "tile_size = " + format_number(mapping.tile_size) + '\n';
    if (mapping.spawn) text += "spawn = " + pair_text(*mapping.spawn) + '\n';
    if (!mapping.project.empty()) text += "project = " + toml_string(mapping.project) + '\n';
    if (!mapping.level.empty()) text += "level = " + toml_string(mapping.level) + '\n';
    if (!mapping.exit.empty()) text += "exit = " + toml_string(mapping.exit) + '\n';
    if (!mapping.tile_shapes) text += "tile_shapes = false\n";
    for (const auto& [table, entries] :
         {std::pair{"layers", &mapping.layers}, std::pair{"names", &mapping.names},
          std::pair{"values", &mapping.values}, std::pair{"objects", &mapping.objects}}) {
        for (const NamedMeaning& entry : *entries) text += entry_line(table, entry);
    }
    for (const TileRule& rule : mapping.tiles) text += entry_line("tiles", rule.entry);
    for (const PropertyRule& rule : mapping.properties) text += property_line(rule);
    return text;
}

/// The decisions of all levels that one key would change.
struct Guess {
    Decision shown{};  ///< A doubtful one if there is any, and of those the commonest.
    std::map<Meaning, std::size_t> counts{};
};

using Guesses = std::map<std::string, Guess>;

void add_guesses(const LevelFile& file, Guesses& guesses) {
    for (const Decision& decision : file.decisions) {
        if (decision.key.name.size() > max_name_bytes) continue;
        const auto [found, added] = guesses.try_emplace(lower_case(to_string(decision.key)));
        Decision& shown = found->second.shown;
        if (added ||
            std::pair{decision.doubtful, decision.count} > std::pair{shown.doubtful, shown.count})
            shown = decision;
        found->second.counts[decision.meaning] += decision.count;
    }
}

std::string comment_for(const Guess& guess) {
    const Decision& shown = guess.shown;
    std::string text = "# " + line_for(shown.key, shown.meaning) + "  # " +
                       std::to_string(guess.counts.at(shown.meaning)) + ": " + printable(shown.why);
    for (const auto& [meaning, count] : guess.counts) {
        if (meaning != shown.meaning)
            text +=
                "; " + std::to_string(count) + " more are " + std::string{meaning_name(meaning)};
    }
    return text + '\n';
}

std::string heading() {
    std::string text =
        "# What the names in a level mean to Hangtime.\n"
        "# Each guess below has its count and reason. To settle or change one, remove the # before "
        "it.\n# The meanings:";
    for (int i = 0; i <= static_cast<int>(map::last_meaning); ++i)
        text.append(i % 10 == 9 ? "\n# " : " ").append(meaning_name(static_cast<Meaning>(i)));
    return text + "\n\n";
}

std::string text_of(const LevelMapping& mapping, const Guesses& guesses) {
    const std::string settings = settings_of(mapping);
    const std::string said = lower_case(settings);
    std::string text = heading() + settings;
    for (const bool doubtful : {true, false}) {
        std::string title = doubtful ? "\n# Doubtful\n" : "\n# The rest\n";
        for (const auto& [key, guess] : guesses) {
            if (guess.shown.doubtful != doubtful || said.find('\n' + key + " = ") < said.size())
                continue;
            if (text.size() > max_bytes) return text + "# The file has no room for more.\n";
            text += std::exchange(title, "") + comment_for(guess);
        }
    }
    return text;
}

/// The mapping that is in force, with its project as a path from the folder of `destination`.
Result<LevelMapping> present_mapping(const fs::path& level, const LevelOptions& options,
                                     const fs::path& destination) {
    const fs::path path = options.mapping.empty() ? mapping_path(level) : options.mapping;
    const Result<std::string> text =
        options.read ? options.read(path) : read_file(path, max_level_file_bytes);
    if (!text) return LevelMapping{};
    Warnings ignored;
    Result<LevelMapping> mapping = parse_level_mapping(*text, to_utf8(path), ignored);
    if (!mapping || mapping->project.empty() || destination.empty()) return mapping;
    std::string& project = mapping->project;
    project = to_generic_utf8(resolved_path(path.parent_path() / to_path(project))
                                  .lexically_proximate(resolved_path(destination).parent_path()));
    return mapping;
}

}  // namespace starter
}  // namespace

std::string to_string(const MappingKey& key) {
    return key.table + '.' + detail::toml_key(key.name);
}

Result<> set_mapping(const std::filesystem::path& mapping, const MappingKey& key, Meaning meaning) {
    const std::string file = to_utf8(mapping);
    std::error_code ignored;
    const Result<std::string> before =
        std::filesystem::exists(mapping, ignored)
            ? read_file(mapping, max_level_file_bytes)
            : Result<std::string>{"version = " + std::to_string(mapping_file_version) + '\n'};
    if (!before) return before.error();
    Warnings old;
    if (const auto read = parse_level_mapping(*before, file, old); !read) return read.error();
    const Result<std::string> after = detail::with_toml_value(
        *before, key.table, key.name, toml_string(meaning_name(meaning)), mapping_file_version);
    if (!after) return in_file(after.error(), file);
    Warnings fresh;
    if (const auto read = parse_level_mapping(*after, file, fresh); !read) return read.error();
    if (fresh.size() > old.size())
        return Problem{quote(key.table) + " is not a table of a mapping", file};
    return write_file(mapping, *after);
}

Result<std::string> starter_mapping(const std::filesystem::path& level, const LevelOptions& options,
                                    const std::filesystem::path& destination) {
    LevelOptions reading = options;
    reading.art = false;
    const Result<WorldFile> world = load_world(level, reading);
    if (!world) return world.error();
    if (world->format == "text")
        return Problem{"a text level takes no mapping; use its legend", to_utf8(level)};
    starter::Guesses guesses;
    for (std::size_t room = 0; room < world->atlas.rooms().size(); ++room) {
        const Result<LevelFile> file = world->room(room);
        if (!file) return file.error();
        starter::add_guesses(*file, guesses);
    }
    const Result<LevelMapping> mapping = starter::present_mapping(level, options, destination);
    if (!mapping) return mapping.error();
    return starter::text_of(*mapping, guesses);
}

}  // namespace hangtime
