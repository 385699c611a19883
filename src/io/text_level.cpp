// The text format: rows of tiles, then a legend of letters and the map's properties.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/map/build.hpp"
#include "io/map/names.hpp"
#include "io/map/terrain.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace {
namespace text_level {

constexpr int newest_version = 2;
/// Of the properties of all objects. Many cells can repeat one line of the legend.
constexpr std::size_t max_property_bytes = std::size_t{64} << 20;
constexpr std::size_t max_name_bytes = 256;
/// The tiles; and two that would make a file look like XML or JSON.
constexpr std::string_view reserved_letters = "#./\\=H^PG<{";
constexpr std::string_view blanks = " \t";

struct Line {
    std::string_view text;
    int number = 0;

    Problem fail(std::string message) const { return {std::move(message), {}, number}; }
};

/// One line of the legend.
struct Entry {
    int line = 0;
    LevelObject like{};  ///< Without its shape, id and references.
    Meaning meaning = Meaning::scenery;
    /// The name of each property whose value is letters, and those letters.
    std::vector<std::pair<std::string, std::string>> references{};
    bool spans = false;
    std::vector<std::pair<std::int32_t, std::int32_t>> cells{};  ///< Row and column.
    std::vector<Box> boxes{};                                    ///< One for each object, in tiles.
};

using Legend = std::map<char, Entry>;

struct Sections {
    std::vector<std::string_view> rows;
    int first_row = 0;  ///< Its line.
    Legend legend;
    Properties properties;
};

Property typed(std::string_view name, std::string_view value) {
    const std::string word = lower_case(value.substr(0, 6));
    PropertyType type = parse_number(value) ? PropertyType::number : PropertyType::text;
    if (word == "true" || word == "false") type = PropertyType::boolean;
    return {std::string{name}, std::string{value}, type};
}

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string_view take_word(std::string_view& text, std::string_view ends) {
    const std::string_view word = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(word.size());
    skip_blanks(text);
    return word;
}

/// "@a,@b" as "ab".
Result<std::string> referred_letters(std::string_view value) {
    std::string letters;
    for (std::size_t at = 0; at < value.size(); at += 3) {
        const std::string_view item = value.substr(at, 3);
        const bool last = at + 3 >= value.size();
        if (item[0] != '@' || (last ? item.size() != 2 : item[2] != ','))
            return Problem{quote(value) + " is not a link; write @a, or @a,@b for several"};
        letters += item[1];
    }
    return letters;
}

/// Takes `name=value` off the front of `text`.
Result<> read_property(std::string_view& text, Entry& entry) {
    const std::string_view name = take_word(text, " \t=");
    if (name.size() > max_name_bytes)
        return Problem{"a property's name has at most " + std::to_string(max_name_bytes) +
                       " bytes"};
    if (name.empty() || !text.starts_with('='))
        return Problem{quote(name) +
                       " is not a property; write name=value, with a value that has "
                       "spaces in \"quotes\""};
    text.remove_prefix(1);
    skip_blanks(text);
    const bool in_quotes = text.starts_with('"');
    std::string_view value;
    if (in_quotes) {
        const std::size_t end = text.find('"', 1);
        if (end == std::string_view::npos) return Problem{"a quote is not closed"};
        value = text.substr(1, end - 1);
        text.remove_prefix(end + 1);
        skip_blanks(text);
    } else {
        value = take_word(text, blanks);
        if (value.empty() || (value[0] != '@' && value.find('=') != std::string_view::npos))
            return Problem{quote(name) + " has no value"};
    }

    const std::string key = lower_case(name);
    const auto same = [&](const auto& known) { return lower_case(known.first) == key; };
    if (find_property(entry.like.properties, name) != nullptr ||
        std::any_of(entry.references.begin(), entry.references.end(), same))
        return Problem{quote(name) + " is given twice"};
    if (key == "name") {
        entry.like.name = value;
    } else if (key == "span") {
        entry.spans = lower_case(value) == "true";
        if (!entry.spans && lower_case(value) != "false") return Problem{"span is true or false"};
    } else if (!in_quotes && value.starts_with('@')) {
        Result<std::string> letters = referred_letters(value);
        if (!letters) return letters.error();
        entry.references.emplace_back(name, std::move(*letters));
    } else {
        entry.like.properties.push_back(in_quotes ? Property{std::string{name}, std::string{value}}
                                                  : typed(name, value));
    }
    return {};
}

/// The tile that stands for a letter of this meaning, if it is only a tile.
std::optional<char> symbol_of(const Entry& entry) {
    switch (entry.meaning) {
        case Meaning::solid: return '#';
        case Meaning::one_way: return '=';
        case Meaning::slope_up: return '/';
        case Meaning::slope_down: return '\\';
        case Meaning::ladder: return 'H';
        case Meaning::goal: return 'G';
        case Meaning::spawn: return 'P';
        default: return std::nullopt;
    }
}

Result<> read_entry(const Line& line, Legend& legend) {
    constexpr std::size_t max_properties = 256;
    std::string_view text = line.text;
    const char letter = text[0];
    const std::string shown = quote(text.substr(0, 1));
    if (letter <= ' ' || letter > '~')
        return Problem{"a letter of the legend is one ASCII letter, digit or sign"};
    text.remove_prefix(1);
    skip_blanks(text);
    if (!text.starts_with('='))
        return Problem{"write one letter, = and a class, as in: k = key flag=red"};
    if (reserved_letters.find(letter) != std::string_view::npos)
        return Problem{shown + " is reserved; choose another letter"};
    if (const auto known = legend.find(letter); known != legend.end())
        return Problem{shown + " is already given on line " + std::to_string(known->second.line)};
    text.remove_prefix(1);
    skip_blanks(text);

    Entry entry{line.number, {std::string(1, letter), std::string{take_word(text, blanks)}}};
    const std::string& kind = entry.like.kind;
    if (kind.empty() || kind[0] == '#' || kind.find('=') != std::string::npos)
        return Problem{shown + " has no class; write one after the =, such as key"};
    entry.meaning = map::meaning_named(kind).value_or(Meaning::scenery);
    for (std::size_t count = 0; !text.empty() && text[0] != '#'; ++count) {
        if (count == max_properties)
            return Problem{"a letter has at most " + std::to_string(count) + " properties"};
        if (const Result<> read = read_property(text, entry); !read) return read.error();
    }
    if (symbol_of(entry) && !(entry.like.properties.empty() && entry.references.empty()))
        return Problem{quote(kind) + " is a tile, and takes no properties"};
    legend.emplace(letter, std::move(entry));
    return {};
}

Result<> read_map_property(std::string_view text, Properties& properties) {
    constexpr std::size_t max_properties = 1024;
    const std::string_view name = take_word(text, " \t=");
    if (name.empty() || !text.starts_with('='))
        return Problem{"write a name, = and a value, as in: moves = dash wall"};
    if (find_property(properties, name) != nullptr) return Problem{quote(name) + " is given twice"};
    if (properties.size() == max_properties)
        return Problem{"a map has at most " + std::to_string(max_properties) + " properties"};
    std::string_view value = trimmed(text.substr(1));
    if (value.starts_with('"')) {
        const std::size_t end = value.find('"', 1);
        if (end == std::string_view::npos) return Problem{"a quote is not closed"};
        properties.push_back({std::string{name}, std::string{value.substr(1, end - 1)}});
    } else {
        value = text.substr(1, std::min(text.find(" #"), text.find("\t#")) - 1);
        properties.push_back(typed(name, trimmed(value)));
    }
    return {};
}

Result<int> read_version(std::string_view number) {
    const Result<double> version = parse_number(number);
    if (!version) return version.error();
    if (*version == 1 || *version == newest_version) return static_cast<int>(*version);
    return Problem{"this is version " + format_number(*version) +
                   " of the text level format, and this Hangtime reads versions 1 and 2"};
}

/// "[legend]" or "[map]", if the line starts that section.
std::string heading_of(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('[')) return {};
    const std::string word = lower_case(line.substr(0, line.find_first_of(blanks)));
    return word == "[legend]" || word == "[map]" ? word : "";
}

/// Text pasted from a page or a document has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\xC2\xA0";
    std::string plain;
    while (!text.empty()) {
        const bool found = text.starts_with(no_break);
        plain += found ? ' ' : text[0];
        text.remove_prefix(found ? no_break.size() : 1);
    }
    return plain;
}

/// Reads the sections that follow the rows, from the line of the first heading.
Result<> read_sections(std::string_view rest, int number, Sections& sections) {
    std::string section;
    for (; !rest.empty(); ++number) {
        const std::string text = with_plain_spaces(trimmed(take_until(rest, "\n")));
        const Line line{text, number};
        if (std::string heading = heading_of(line.text); !heading.empty()) {
            section = std::move(heading);
        } else if (!line.text.empty() && line.text[0] != '#') {
            const Result<> read = section == "[legend]"
                                      ? read_entry(line, sections.legend)
                                      : read_map_property(line.text, sections.properties);
            if (!read) return line.fail(read.error().message);
        }
    }
    return {};
}

/// Blank lines around the rows, and blanks after each, are not part of the level.
Result<Sections> split(std::string_view rest) {
    Sections sections;
    std::vector<std::string_view>& rows = sections.rows;
    int version = newest_version;
    std::size_t blank_rows = 0;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view from_here = rest;
        const Line line{trim_end(take_until(rest, "\n")), number};
        if (!heading_of(line.text).empty()) {
            if (version == 1) return line.fail("version 1 has only rows; write version 2 above");
            if (rows.empty()) return line.fail("the rows of the level come first, and then this");
            const Result<> read = read_sections(from_here, number, sections);
            if (!read) return read.error();
            break;
        }
        if (rows.empty() && lower_case(line.text.substr(0, 7)) == "version") {
            const Result<int> given = read_version(line.text.substr(7));
            if (!given) return line.fail(given.error().message);
            version = *given;
        } else if (line.text.empty()) {
            blank_rows += rows.empty() ? 0U : 1U;
        } else if (rows.size() + blank_rows >= TileMap::max_side) {
            return Problem{"the level has more rows than the limit of " +
                           std::to_string(TileMap::max_side)};
        } else {
            if (rows.empty()) sections.first_row = number;
            rows.resize(rows.size() + std::exchange(blank_rows, 0));
            rows.push_back(line.text);
        }
    }
    if (rows.empty()) return Problem{"the level is empty; draw it in rows of # . / \\ = H ^ P G"};
    return sections;
}

/// The level's tiles. It notes the cells of each letter of the legend.
Result<Level> read_rows(Sections& sections) {
    if (sections.legend.empty()) return Level::from_rows(sections.rows);
    std::array<Entry*, 256> entries{};
    for (auto& [letter, entry] : sections.legend)
        entries[static_cast<std::uint8_t>(letter)] = &entry;
    std::vector<std::string> rows{sections.rows.begin(), sections.rows.end()};
    std::size_t cells = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            Entry* entry = entries[static_cast<std::uint8_t>(rows[row][column])];
            if (entry == nullptr) continue;
            rows[row][column] = symbol_of(*entry).value_or('.');
            if (++cells > map::max_cells) continue;  // `from_rows` refuses a level of that size
            entry->cells.emplace_back(static_cast<int>(row), static_cast<int>(column));
        }
    }
    return Level::from_rows(std::vector<std::string_view>{rows.begin(), rows.end()});
}

/// Turns each letter's cells into the boxes of its objects.
Result<> find_boxes(Legend& legend, double height) {
    std::size_t count = 0;
    for (auto& [letter, entry] : legend) {
        const bool joined =
            entry.meaning == Meaning::hazard || entry.meaning == Meaning::moving_platform ||
            entry.meaning == Meaning::checkpoint || entry.meaning == Meaning::camera_room;
        const map::Joins joins = joined ? map::Joins{} : map::joins_of(entry.meaning);
        if (!joins.across && !joins.down && !entry.spans && entry.cells.size() > map::max_objects)
            count += entry.cells.size();
        else
            entry.boxes = map::merge_cells(std::move(entry.cells), joins);
        for (Box& box : entry.boxes)
            box = {{box.min.x, height - box.max.y}, {box.max.x, height - box.min.y}};
        if (entry.spans && !entry.boxes.empty()) {
            for (const Box& box : entry.boxes) entry.boxes[0] = entry.boxes[0].joined(box);
            entry.boxes.resize(1);
        }
        count += entry.boxes.size();
        if (count > map::max_objects) {
            return Line{{}, entry.line}.fail("the level has more objects than the limit of " +
                                             std::to_string(map::max_objects));
        }
    }
    return {};
}

std::string id_of(char letter, std::size_t index) {
    return letter + std::to_string(index + 1);
}

/// A path becomes the middles of its letters' cells, and any other link the ids of their objects.
Result<> add_references(const Legend& legend, const std::string& name, const std::string& letters,
                        Properties& properties) {
    const bool path = lower_case(name) == "path";
    const std::size_t first = properties.size();
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const std::string link = "the link " + quote(name) + " to " + quote(letters.substr(i, 1));
        const auto target = legend.find(letters[i]);
        if (target == legend.end())
            return Problem{link + " leads nowhere: that letter is not in the legend"};
        const std::vector<Box>& boxes = target->second.boxes;
        if (boxes.empty()) return Problem{link + " leads nowhere: that letter is not in the rows"};
        if (boxes.size() > 1 && (path || lower_case(name) == "to"))
            return Problem{link + " needs one place, and there are " +
                           std::to_string(boxes.size())};
        if (properties.size() + boxes.size() > map::max_objects)
            return Problem{"a letter has at most " + std::to_string(map::max_objects) + " links"};
        if (path) {
            const std::string item = name + '.' + std::to_string(i);
            properties.push_back(typed(item + ".x", format_number(boxes[0].center().x)));
            properties.push_back(typed(item + ".y", format_number(boxes[0].center().y)));
            continue;
        }
        for (std::size_t box = 0; box < boxes.size(); ++box) {
            const bool alone = letters.size() == 1 && boxes.size() == 1;
            properties.push_back(
                {alone ? name : name + '.' + std::to_string(properties.size() - first),
                 id_of(letters[i], box), PropertyType::object});
        }
    }
    return {};
}

/// Letter by letter, and each letter's from the top left.
Result<std::vector<LevelObject>> objects_of(const Legend& legend) {
    std::vector<LevelObject> objects;
    std::size_t bytes = 0;
    for (const auto& [letter, entry] : legend) {
        if (entry.boxes.empty()) continue;
        LevelObject like = entry.like;
        like.meaning = meaning_name(entry.meaning);
        bytes += (like.name.size() + like.kind.size()) * entry.boxes.size();
        for (const auto& [name, letters] : entry.references) {
            const Result<> added = add_references(legend, name, letters, like.properties);
            if (!added) return Line{{}, entry.line}.fail(added.error().message);
        }
        for (const Property& one : like.properties)
            bytes += (sizeof one + one.name.size() + one.value.size()) * entry.boxes.size();
        if (bytes > max_property_bytes) {
            return Line{{}, entry.line}.fail(
                "the objects' properties come to more than 64 MiB; use a flag instead of links");
        }
        for (std::size_t i = 0; i < entry.boxes.size(); ++i) {
            like.id = id_of(letter, i);
            Box box = entry.boxes[i];
            // These lie on the floor, as they do when placed as points in an editor.
            if (entry.meaning == Meaning::spring || entry.meaning == Meaning::flag_switch)
                box.max.y = box.min.y + 0.25;
            like.shape = Shape::box(box);
            objects.push_back(like);
        }
    }
    return objects;
}

Result<Level> read(std::string_view text) {
    Result<Sections> sections = split(text);
    if (!sections) return sections.error();
    const auto placed = [&](Problem problem) {
        if (problem.line > 0) problem.line += sections->first_row - 1;
        return problem;
    };
    Result<Level> level = read_rows(*sections);
    if (!level) {
        Problem problem = placed(level.error());
        if (problem.line > 0) problem.message += "; or give it a line under [legend]";
        return problem;
    }
    for (Problem& warning : level->warnings) warning = placed(warning);
    level->properties = std::move(sections->properties);
    if (const Result<> found = find_boxes(sections->legend, level->size.y); !found)
        return found.error();
    Result<std::vector<LevelObject>> objects = objects_of(sections->legend);
    if (!objects) return objects.error();
    if (const Result<> added = map::add_objects(*level, std::move(*objects)); !added)
        return added.error();
    return level;
}

}  // namespace text_level
}  // namespace

Result<Level> parse_text_level(std::string_view text, std::string_view file) try {
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return in_file(decoded.error(), file);
    Result<Level> level = text_level::read(*decoded);
    if (!level) return in_file(level.error(), file);
    for (Problem& warning : level->warnings) warning.file = file;
    return level;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

}  // namespace hangtime
