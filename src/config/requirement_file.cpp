#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/config/requirement_file.hpp>

#include "config/detail.hpp"

namespace hangtime {
namespace {

using detail::in_quotes;

constexpr std::string_view require_prefix = "require.";
constexpr std::size_t max_requirement_bytes = 4096;
constexpr double max_pin_distance = 1e6;  // tiles

std::string with_replaced(std::string text, std::string_view old, std::string_view by) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += by.size())
        text.replace(at, old.size(), by);
    return text;
}

bool is_figure_key(std::string_view text) {
    return !text.empty() && !parse_number(text) && !detail::is_digit(text[0]) &&
           text.find_first_of("+-.!") != 0 && !text.ends_with('!');
}

/// Applies "figure SIGN number".
Result<> add_limit(FigureRequirement& wanted, std::string_view sign, std::string_view number) {
    const Result<double> value = parse_number(number);
    if (!value) return value.error();
    const FigureLimit limit{*value, sign.ends_with('=')};
    for (const auto& [side, opposite] : {std::pair{&wanted.least, '<'}, {&wanted.most, '>'}}) {
        if (sign[0] == opposite) continue;
        if (*side) return Problem{"a range is written as 5 <= reach.widest_gap <= 6"};
        *side = limit;
    }
    return {};
}

Result<Requirement> parse_limits(std::string_view typed) {
    const std::string text = with_replaced(
        with_replaced(with_replaced(std::string{typed}, "\u2264", "<="), "\u2265", ">="),
        "==", "=");
    std::vector<std::string_view> terms;
    std::vector<std::string> signs;
    for (std::string_view rest = text;;) {
        const std::size_t at = rest.find_first_of("<=>");
        terms.push_back(trimmed(rest.substr(0, at)));
        if (at == std::string_view::npos) break;
        const bool two = rest[at] != '=' && rest.substr(at + 1).starts_with('=');
        signs.emplace_back(rest.substr(at, two ? 2 : 1));
        rest.remove_prefix(at + signs.back().size());
    }
    const std::size_t named = terms.size() == 2 && is_figure_key(terms[0]) ? 0 : 1;
    if (signs.empty() || signs.size() > 2 || !is_figure_key(terms[named])) {
        return Problem{in_quotes(typed) +
                       " is not a requirement; write a figure, one of < <= = >= >, and a number, "
                       "such as reach.widest_gap >= 5"};
    }
    FigureRequirement wanted{lower_case(terms[named])};
    if (named == 1 && signs[0][0] != '=') signs[0][0] = signs[0][0] == '<' ? '>' : '<';
    for (std::size_t index = 0; index < signs.size(); ++index) {
        const Result<> added =
            add_limit(wanted, signs[index], terms[index < named ? index : index + 1]);
        if (!added) return added.error();
    }
    const auto& [figure, least, most] = wanted;
    if (least && most && least->value >= most->value &&
        (least->value > most->value || !least->included || !most->included))
        return Problem{"no value lies between the limits of " + in_quotes(typed)};
    return Requirement{.what = wanted};
}

/// Takes the word off the front, in any letter case, if it is there.
bool take_word(std::string_view& text, std::string_view word) {
    const std::string_view rest = text.substr(std::min(word.size(), text.size()));
    if (lower_case(text.substr(0, word.size())) != word || rest == trimmed(rest)) return false;
    text = trimmed(rest);
    return true;
}

/// Takes items with commas between them off the front.
std::vector<std::string_view> take_list(std::string_view& text) {
    std::vector<std::string_view> items;
    for (bool more = true; more;) {
        const std::size_t end = std::min(text.find_first_of(", \t"), text.size());
        items.push_back(text.substr(0, end));
        text = trimmed(text.substr(end));
        more = text.starts_with(',');
        if (more) text = trimmed(text.substr(1));
    }
    return items;
}

std::optional<Vec2> take_pin(std::string_view& text) {
    const std::vector<std::string_view> items = take_list(text);
    if (items.size() != 2) return std::nullopt;
    const Result<double> x = parse_number(items[0]);
    const Result<double> y = parse_number(items[1]);
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > max_pin_distance) return std::nullopt;
    return Vec2{*x, *y};
}

/// `text` is what follows "must" or "never".
std::optional<JumpRequirement> parse_jump(std::string_view text, bool possible) {
    if (!take_word(text, "jump") || !take_word(text, "from")) return std::nullopt;
    const std::optional<Vec2> from = take_pin(text);
    if (!from || !take_word(text, "to")) return std::nullopt;
    const std::optional<Vec2> to = take_pin(text);
    if (!to) return std::nullopt;
    JumpRequirement jump{possible, *from, *to};
    if (take_word(text, "with")) {
        for (const std::string_view name : take_list(text)) {
            if (name.empty()) return std::nullopt;
            jump.abilities.push_back(lower_case(name));
        }
    }
    if (text.empty()) return jump;
    if (!take_word(text, "in")) return std::nullopt;
    if (std::string_view rest = text; take_word(rest, "room") && rest.starts_with('\'')) {
        constexpr std::string_view of = "' of ";
        const std::size_t end = rest.find(of, 1);
        if (end == std::string_view::npos) return std::nullopt;
        jump.room = rest.substr(1, end - 1);
        text = trimmed(rest.substr(end + of.size()));
    }
    jump.level = text;
    return jump;
}

/// The folder from which a file's levels count.
std::filesystem::path levels_folder(const std::filesystem::path& file) {
    return is_stream(file) ? resolved_path(".") : resolved_path(file).parent_path();
}

Requirement located(Requirement requirement, const std::filesystem::path& file) {
    auto* jump = std::get_if<JumpRequirement>(&requirement.what);
    if (jump != nullptr && !jump->level.empty() && !file.empty()) {
        jump->level = to_generic_utf8(
            resolved_path(levels_folder(file) / to_path(with_replaced(jump->level, "\\", "/"))));
    }
    return requirement;
}

std::string stored_text(Requirement requirement, const std::filesystem::path& file) {
    auto* jump = std::get_if<JumpRequirement>(&requirement.what);
    if (jump != nullptr && !jump->level.empty() && !file.empty()) {
        const std::filesystem::path path = resolved_path(to_path(jump->level));
        const std::filesystem::path relative = path.lexically_relative(levels_folder(file));
        jump->level = to_generic_utf8(relative.empty() ? path : relative);
    }
    return to_string(requirement);
}

Result<Requirement> read_requirement(const TomlEntry& entry, const Requirements& earlier) {
    const bool is_text =
        entry.kind == TomlEntry::Kind::string || entry.kind == TomlEntry::Kind::bare;
    if (!is_text || !entry.key.starts_with(require_prefix) || entry.key == require_prefix) {
        return Problem{
            "a requirement is a line under [require], such as gap = \"reach.widest_gap >= 5\""};
    }
    Result<Requirement> read = parse_requirement(entry.value);
    if (!read) return read;
    read->name = entry.key.substr(require_prefix.size());
    if (std::ranges::count(earlier, read->name, &Requirement::name) > 0)
        return Problem{"another requirement has this name"};
    if (earlier.size() == max_requirements)
        return Problem{"the limit is " + std::to_string(max_requirements) + " requirements"};
    return read;
}

/// Takes an entry's key and value out. A comment after them stays.
void remove_entry(detail::EditedText& file, const detail::TomlOutline& outline,
                  const TomlEntry& entry) {
    const std::string& text = file.text();
    const bool is_inline = std::ranges::any_of(outline.sections, [&](const auto& section) {
        return section.is_inline && std::ranges::count(section.keys, entry.key) > 0;
    });
    const std::size_t next = std::min(text.find_first_not_of(" \t", entry.end), text.size());
    const std::string_view rest = std::string_view{text}.substr(next);
    if (!is_inline) {
        return file.replace(text.rfind('\n', entry.begin) + 1,
                            next + (rest.starts_with('\n') ? 1 : 0), "");
    }
    const std::size_t before = text.find_last_of("{,", entry.begin);
    if (text[before] == ',') return file.replace(before, entry.end, "");
    file.replace(before + 1, rest.starts_with(',') ? next + 1 : entry.end, "");
}

Result<std::string> without_requirement(std::string_view bytes, const std::string& name) {
    Result<detail::EditedText> file = detail::EditedText::from(bytes);
    if (!file) return file.error();
    const auto outline = detail::outline_toml(file->text(), detail::param_file_version);
    if (!outline) return outline.error();
    const auto entry =
        std::ranges::find(outline->entries, std::string{require_prefix} + name, &TomlEntry::key);
    if (entry != outline->entries.end()) remove_entry(*file, *outline, *entry);
    return file->bytes();
}

}  // namespace

bool detail::is_meant_as_requirement(const TomlEntry& entry) {
    if (entry.kind == TomlEntry::Kind::empty_table) return false;
    if (entry.key == "require" || entry.key.starts_with(require_prefix)) return true;
    // One under a misspelt header must not pass for a game's own key.
    const std::string_view group = std::string_view{entry.key}.substr(0, entry.key.find('.'));
    const bool is_close = group.starts_with("require") || edit_distance(group, "require") <= 2;
    return is_close && parse_requirement(entry.value).ok();
}

Requirements detail::read_requirements(const std::vector<TomlEntry>& entries, Warnings& warnings) {
    constexpr std::size_t max_listed = 50;
    Requirements all;
    std::size_t listed = 0;
    for (const TomlEntry& entry : entries) {
        if (!is_meant_as_requirement(entry)) continue;
        Result<Requirement> read = read_requirement(entry, all);
        if (read) {
            all.push_back(std::move(*read));
        } else if (++listed <= max_listed) {
            warnings.push_back(
                entry.locate({.message = "ignored: " + read.error().message, .unread = true}));
        }
    }
    return all;
}

Result<Requirement> parse_requirement(std::string_view text) {
    text = trimmed(text);
    if (text.size() > max_requirement_bytes) {
        return Problem{"a requirement is longer than the limit of " +
                       std::to_string(max_requirement_bytes) + " bytes"};
    }
    std::string_view rest = text;
    const bool possible = take_word(rest, "must");
    if (!possible && !take_word(rest, "never")) return parse_limits(text);
    if (std::optional<JumpRequirement> jump = parse_jump(rest, possible))
        return Requirement{.what = std::move(*jump)};
    return Problem{in_quotes(text) +
                   " is not a jump; write must or never, and then one such as: jump from 7.5,1 to "
                   "13.5,1 in cave.tmx"};
}

Result<Requirements> parse_requirements(std::string_view text, const std::filesystem::path& file) {
    const auto entries = parse_toml(text, detail::param_file_version);
    if (!entries) return detail::in_file(entries.error(), to_utf8(file));
    Warnings left_to_parse_params;
    Requirements all = detail::read_requirements(*entries, left_to_parse_params);
    for (Requirement& requirement : all) requirement = located(std::move(requirement), file);
    return all;
}

Result<std::string> patch_requirements(const Requirements& requirements, std::string_view text,
                                       const std::filesystem::path& file) {
    const Result<Requirements> old = parse_requirements(text, file);
    if (!old) return old.error();
    const std::vector<TomlEntry> entries = parse_toml(text, detail::param_file_version).value();
    const auto has_name = [](const Requirements& list, const std::string& name) {
        return std::ranges::count(list, name, &Requirement::name) > 0;
    };
    const auto refuse = [&](const std::string& name, const std::string& why) {
        return Problem{why, to_utf8(file), 0, std::string{require_prefix} + printable(name, 80)};
    };

    Result<std::string> bytes = std::string{text};
    for (const Requirement& stored : *old) {
        if (has_name(requirements, stored.name)) continue;
        bytes = without_requirement(*bytes, stored.name);
        if (!bytes || !parse_toml(*bytes, detail::param_file_version))
            return refuse(stored.name, "cannot take this out of the file; remove it by hand");
    }
    for (const Requirement& wanted : requirements) {
        if (std::ranges::count(*old, wanted) > 0) continue;
        const std::string key = std::string{require_prefix} + wanted.name;
        if (!has_name(*old, wanted.name) && std::ranges::count(entries, key, &TomlEntry::key) > 0)
            return refuse(wanted.name, "this line cannot be read; correct it or remove it");
        bytes = detail::with_toml_value(*bytes, "require", wanted.name,
                                        toml_string(stored_text(wanted, file)),
                                        detail::param_file_version);
        if (!bytes) return detail::in_file(bytes.error(), to_utf8(file));
    }
    const Result<Requirements> now = parse_requirements(*bytes, file);
    if (!now) return now.error();
    for (const Requirement& wanted : requirements) {
        if (!has_name(*now, wanted.name))
            return refuse(wanted.name, "cannot add this to the file; add it by hand");
    }
    return bytes;
}

}  // namespace hangtime
