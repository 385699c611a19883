// toml++ parses the structure. It is strict about values, so those are hidden from it, and judged
// later by whoever knows the key's type.
#include <algorithm>
#include <cmath>
#include <sstream>

#include <toml++/toml.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/toml_file.hpp>

#include "config/detail.hpp"

namespace hangtime {
namespace detail {
namespace {

/// Parts in a dotted key, and brackets open at once. toml++ recurses on both.
constexpr int max_toml_nesting = 16;
/// Every entry has a copy of its full key, so their length must be bounded.
constexpr std::size_t max_key_bytes = 256;
constexpr std::string_view no_break_space = "\u00A0";

std::size_t line_length(std::string_view text) {
    return std::min(text.find('\n'), text.size());
}

/// `text` starts with a quote.
std::size_t string_length(std::string_view text) {
    const char quote = text[0];
    const std::string fence(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
    std::size_t end = fence.size();
    for (; end < text.size() && !text.substr(end).starts_with(fence); ++end) {
        if (text[end] == '\n' && fence.size() == 1) break;
        if (text[end] == '\\' && quote == '"') ++end;
    }
    return std::min(text.find_first_not_of(quote, end), text.size());
}

/// Zero unless `text` starts with a bare value. In an inline table, `3,5` is one value.
std::size_t bare_length(std::string_view text, bool in_brackets) {
    for (const std::string_view start : {"[", "{", "0x", "0o", "0b"}) {
        if (text.starts_with(start)) return 0;
    }
    const char* const stops = in_brackets ? "\n#}," : "\n#";
    std::size_t end = text.find_first_of(stops);
    while (end > 0 && end < text.size() - 1 && text[end] == ',' && is_digit(text[end - 1]) &&
           is_digit(text[end + 1]))
        end = text.find_first_of(stops, end + 1);
    return trimmed(text.substr(0, end)).size();
}

/// `text` starts with the bracket of a table header.
bool header_has_name(std::string_view text) {
    const std::size_t name = text.find_first_not_of(" \t", text.starts_with("[[") ? 2 : 1);
    return name < text.size() &&
           lower_case(text.substr(name, 1))
                   .find_first_of("abcdefghijklmnopqrstuvwxyz0123456789_-\"'") == 0;
}

/// The text for toml++, with every byte at its old offset: comments are blanked, and each bare
/// value becomes a valid one of the same length. It refuses what could crash toml++ 3.3: deep
/// nesting, a header with no name, and non-ASCII characters between tokens.
Result<std::string> mask_values(std::string_view text) {
    std::string masked;
    int brackets = 0;
    int key_parts = 1;
    char last = '\n';  // The last character that is neither a space nor in a comment.
    const auto fail = [&](const std::string& message) {
        return Problem{.message = message,
                       .line = 1 + static_cast<int>(std::ranges::count(masked, '\n'))};
    };
    while (masked.size() < text.size()) {
        const std::string_view rest = text.substr(masked.size());
        const char c = rest[0];
        if (c == '#' || c == ' ' || c == '\t' || rest.starts_with(no_break_space)) {
            const std::size_t space = c == no_break_space[0] ? no_break_space.size() : 1;
            masked.append(c == '#' ? line_length(rest) : space, ' ');
            continue;
        }
        if (c == '"' || c == '\'') {
            masked += rest.substr(0, string_length(rest));
        } else if (const std::size_t bare = last == '=' ? bare_length(rest, brackets > 0) : 0) {
            masked += bare == 1 ? "0" : '\'' + std::string(bare - 2, ' ') + '\'';
        } else if (static_cast<unsigned char>(c) >= 0x80) {
            return fail("not valid TOML at " + in_quotes(rest.substr(0, line_length(rest))) +
                        "; outside quotes and comments, use plain ASCII");
        } else if (c == '[' && last == '\n' && brackets == 0 && !header_has_name(rest)) {
            return fail("not valid TOML: a table header is a name in brackets, such as [jump]");
        } else {
            masked += c;
        }
        last = masked.back();
        brackets += int{last == '[' || last == '{'} - int{last == ']' || last == '}'};
        key_parts = last == '\n' || last == ',' || last == '=' ? 1 : key_parts + int{last == '.'};
        if (std::max(brackets, key_parts) > max_toml_nesting)
            return fail("nested deeper than the limit of " + std::to_string(max_toml_nesting) +
                        " levels");
    }
    return masked;
}

/// Flattens toml++'s tree into entries and sections.
class Outliner {
public:
    Outliner(std::string_view text, std::string_view masked) : text_{text} {
        for (std::size_t i = 0; i < masked.size(); ++i) {
            const bool continues_character = (masked[i] & 0xC0) == 0x80;
            if (!continues_character) characters_.push_back(i);
            if (masked[i] == '\n') lines_.push_back(characters_.size());
        }
    }

    Result<TomlOutline> run(const toml::table& root) {
        outline_.sections.emplace_back();
        if (Result<> walked = walk(root, "", 0); !walked) return walked.error();
        std::ranges::sort(outline_.entries, {}, &TomlEntry::begin);
        return std::move(outline_);
    }

private:
    /// toml++ counts columns in characters.
    std::size_t offset(toml::source_position position) const {
        if (!position || position.line > lines_.size()) return text_.size();
        const std::size_t character = lines_[position.line - 1] + position.column - 1;
        return character < characters_.size() ? characters_[character] : text_.size();
    }

    /// Whether a table header made the node, as "[a.b]" makes both `a` and `a.b`.
    bool from_header(const toml::node& node) const {
        if (const auto* array = node.as_array())
            return !array->empty() && array->front().is_table() && from_header(array->front());
        return node.is_table() && text_.substr(offset(node.source().begin)).starts_with('[');
    }

    bool has_own_header(const toml::table& table) const {
        for (const auto& [name, child] : table) {
            if (child.source().begin == table.source().begin) return false;
        }
        return from_header(table);
    }

    Result<> walk(const toml::table& table, const std::string& prefix, std::size_t section) {
        for (const auto& [name, node] : table) {
            const TomlEntry entry = entry_for(node, prefix + lower_case(name.str()));
            if (entry.key.size() > max_key_bytes) {
                return entry.locate({"the key is longer than the limit of " +
                                     std::to_string(max_key_bytes) + " bytes"});
            }
            const toml::table* child = node.as_table();
            const bool is_entry = child == nullptr || child->empty();
            const bool is_inline = child != nullptr && text_.substr(entry.begin).starts_with('{');
            TomlSection& parent = outline_.sections[section];
            if (is_entry) outline_.entries.push_back(entry);
            if (is_entry || is_inline) parent.keys.push_back(entry.key);
            if (is_inline || (child == nullptr && !from_header(node)))
                parent.end = std::max(parent.end, entry.end);
            if (child == nullptr) continue;

            const bool opens = is_inline || has_own_header(*child);
            if (opens) outline_.sections.push_back({entry.key + '.', is_inline, entry.begin + 1});
            Result<> walked =
                walk(*child, entry.key + '.', opens ? outline_.sections.size() - 1 : section);
            if (!walked) return walked;
        }
        return {};
    }

    TomlEntry entry_for(const toml::node& node, std::string key) const {
        TomlEntry entry{.key = std::move(key),
                        .line = static_cast<int>(node.source().begin.line),
                        .begin = offset(node.source().begin),
                        .end = offset(node.source().end)};
        const std::string_view typed = text_.substr(entry.begin, entry.end - entry.begin);
        if (node.is_table()) {
            entry.kind = TomlEntry::Kind::empty_table;
        } else if (const auto* array = node.as_array()) {
            entry.kind = TomlEntry::Kind::array;
            for (const toml::node& item : *array) {
                if (item.is_number()) entry.numbers.push_back(item.value_or(HUGE_VAL));
            }
            if (entry.numbers.size() != array->size()) entry.numbers.clear();
        } else if (typed.starts_with('"') || typed.starts_with('\'')) {
            entry.kind = TomlEntry::Kind::string;
            entry.value = node.value_or(std::string{});
        } else if (node.is_integer() && typed.size() > 1) {  // Hexadecimal, octal or binary.
            entry.value = std::to_string(node.as_integer()->get());
        } else {
            entry.value = typed;
        }
        return entry;
    }

    std::string_view text_;
    std::vector<std::size_t> characters_;  ///< The offset of each in the text.
    std::vector<std::size_t> lines_{0};    ///< The index of each line's first character.
    TomlOutline outline_;
};

Problem syntax_problem(const toml::parse_error& error, std::string_view text,
                       std::string_view masked) {
    const auto line = static_cast<int>(error.source().begin.line);
    std::size_t begin = 0;
    for (int i = 1; i < line && text.find('\n', begin) < text.size(); ++i)
        begin = text.find('\n', begin) + 1;
    const std::size_t length = line_length(text.substr(begin));

    std::string_view cause = error.description();
    if (const std::size_t colon = cause.find(": ");
        cause.starts_with("Error while") && colon != std::string_view::npos)
        cause.remove_prefix(colon + 2);
    if (trimmed(masked.substr(begin, length)).ends_with('=')) cause = "the value is missing";
    return {.message = "not valid TOML at " + in_quotes(trimmed(text.substr(begin, length))) +
                       ": " + std::string{cause},
            .line = line};
}

Result<> check_version(const TomlEntry& entry, int newest) {
    const std::string known = std::to_string(newest);
    const auto version = parse_number(entry.kind == TomlEntry::Kind::bare ? entry.value : "");
    if (!version || *version < 1 || *version != std::floor(*version))
        return entry.locate({"the version is a whole number without quotes; use " + known});
    if (*version <= newest) return {};
    return entry.locate({"the file is version " + format_number(*version) +
                         ", and this program reads up to version " + known +
                         "; use a newer Hangtime"});
}

/// Adds a key in the file's own style. `pair` is "key = value".
void add_to_table(EditedText& file, const TomlOutline& outline, const std::string& table,
                  const std::string& key, const std::string& pair) {
    const std::string& text = file.text();
    const std::string prefix = table + '.';
    const auto own = std::ranges::find(outline.sections, prefix, &TomlSection::prefix);
    if (own != outline.sections.end() && own->is_inline)
        return file.insert(own->end, (own->keys.empty() ? " " : ", ") + pair);
    if (!text.empty() && !text.ends_with('\n')) file.insert(text.size(), "\n");
    const auto line_after = [&](const TomlSection& section) {
        return section.end == 0 ? 0 : text.find('\n', section.end - 1) + 1;
    };
    if (own != outline.sections.end()) return file.insert(line_after(*own), pair + '\n');

    const TomlSection& top = outline.sections[0];
    const std::size_t comment = lower_case(text).find(lower_case("\n# " + prefix + key + " = "));
    if (comment != std::string::npos && text.rfind("\n[", comment) == std::string::npos)
        return file.replace(comment + 1, text.find('\n', comment + 1), prefix + pair);
    // TOML allows no header for a table that dotted keys make, or will make once uncommented.
    const bool dotted = text.find("\n# " + prefix) != std::string::npos ||
                        std::ranges::any_of(top.keys, [&](const std::string& each) {
                            return each.starts_with(prefix);
                        });
    if (dotted) return file.insert(line_after(top), prefix + pair + '\n');
    file.insert(text.size(), "\n[" + table + "]\n" + pair + '\n');
}

}  // namespace

Result<TomlOutline> outline_toml(std::string_view text, int newest_version) {
    const Result<std::string> masked = mask_values(text);
    if (!masked) return masked.error();
    try {
        Result<TomlOutline> outline = Outliner{text, *masked}.run(toml::parse(*masked + '\n'));
        if (!outline) return outline;
        for (const TomlEntry& entry : outline->entries) {
            if (entry.key != "version") continue;
            if (Result<> known = check_version(entry, newest_version); !known) return known.error();
        }
        return outline;
    } catch (const toml::parse_error& error) {
        return syntax_problem(error, text, *masked);
    }
}

}  // namespace detail

Problem TomlEntry::locate(Problem problem) const {
    problem.line = line;
    problem.key = printable(key, detail::max_shown_characters);
    return problem;
}

Result<std::vector<TomlEntry>> parse_toml(std::string_view text, int newest_version) {
    if (text.size() > detail::max_toml_bytes)
        return Problem{"the file is larger than the limit of 1 MiB"};
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return decoded.error();
    Result<detail::TomlOutline> outline = detail::outline_toml(*decoded, newest_version);
    if (!outline) return outline.error();
    return std::move(outline->entries);
}

std::string toml_string(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter{toml::value<std::string>{std::string{text}},
                                toml::format_flags::allow_unicode_strings};
    return out.str();
}

std::string detail::toml_key(std::string_view name) {
    const bool bare =
        !name.empty() && lower_case(name).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return bare ? std::string{name} : toml_string(name);
}

Result<std::string> detail::with_toml_value(std::string_view bytes, std::string_view table,
                                            std::string_view key, std::string_view value,
                                            int newest_version) {
    Result<detail::EditedText> file = detail::EditedText::from(bytes);
    if (!file) return file.error();
    const Result<detail::TomlOutline> outline = detail::outline_toml(file->text(), newest_version);
    if (!outline) return outline.error();
    const std::string whole = lower_case(std::string{table} + '.' + std::string{key});
    const auto old = std::ranges::find(outline->entries, whole, &TomlEntry::key);
    if (old != outline->entries.end()) {
        file->replace(old->begin, old->end, value);
    } else {
        detail::add_to_table(*file, *outline, lower_case(table), toml_key(key),
                             toml_key(key) + " = " + std::string{value});
    }
    const Result<std::vector<TomlEntry>> check = parse_toml(file->text(), newest_version);
    if (check && std::ranges::find(*check, whole, &TomlEntry::key) != check->end())
        return file->bytes();
    return Problem{.message = "cannot add this key to the file; add it by hand",
                   .key = printable(whole, detail::max_shown_characters)};
}

}  // namespace hangtime
