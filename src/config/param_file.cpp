// Parameter files: matching TOML entries to a table, loading them, and patching the text on a save.
#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "config/detail.hpp"

namespace hangtime {
namespace {

using namespace detail;

constexpr std::size_t max_warnings = 50;

/// A parameter as a file gives it. The value is of the right type, but may be out of range.
struct Setting {
    TomlEntry entry;
    double value = 0;
};

/// A file's entries, matched to a table.
struct FileSettings {
    std::vector<std::optional<Setting>> settings;  ///< In the table's order.
    Warnings warnings;
};

/// The message for text that starts with a number and goes on with `tail`.
std::string explain_tail(std::string_view text, std::string_view tail) {
    if (tail.size() > 1 && tail[0] == ',' && is_digit(tail[1])) {
        std::string with_point{text};
        std::replace(with_point.begin(), with_point.end(), ',', '.');
        if (!parse_number(with_point))
            return " has a comma; write a decimal point and no separators";
        std::string advice =
            " has a decimal comma; write " + printable(with_point, max_shown_characters);
        if (tail.size() == 4) {
            std::erase(with_point, '.');
            advice += ", or " + printable(with_point, max_shown_characters) +
                      " if it separates thousands";
        }
        return advice;
    }
    return " is not a number; remove " + in_quotes(trimmed(tail));
}

std::string expected_values(const Param& param) {
    if (param.kind == ParamKind::flag) return "true or false";
    if (param.kind != ParamKind::choice) {
        return "a number from " + format_number(param.info.legal.min) + " to " +
               format_number(param.info.legal.max);
    }
    std::string list;
    for (const std::string_view choice : param.choices) {
        list += (list.empty() ? "one of " : ", ") + in_quotes(choice);
    }
    return list;
}

/// TOML may group digits, as in 10_000.
std::string without_grouping(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool groups = text[i] == '_' && i > 0 && i + 1 < text.size() &&
                            is_digit(text[i - 1]) && is_digit(text[i + 1]);
        if (!groups) plain += text[i];
    }
    return plain;
}

/// Reads a value of the parameter's type and leaves its range unchecked.
Result<double> read_value(const Param& param, std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    if (param.kind == ParamKind::real || param.kind == ParamKind::integer) {
        const auto number = parse_number(without_grouping(text));
        if (number) return *number;
        return Problem{.message = number.error().message, .key = param.key};
    }
    if (param.kind == ParamKind::flag && (word == "true" || word == "false")) {
        return word == "true" ? 1.0 : 0.0;
    }
    for (std::size_t i = 0; i < param.choices.size(); ++i) {
        if (word == lower_case(param.choices[i])) return static_cast<double>(i);
    }
    return Problem{.message = in_quotes(text) + " is not valid; use " + expected_values(param),
                   .key = param.key};
}

Result<double> read_entry(const Param& param, const TomlEntry& entry) {
    using Kind = TomlEntry::Kind;
    if (entry.kind == Kind::bare ||
        (entry.kind == Kind::string && param.kind == ParamKind::choice)) {
        return read_value(param, entry.value);
    }
    const std::string use = "; use " + expected_values(param);
    if (entry.kind == Kind::string) {
        return Problem{in_quotes(entry.value) + " is a string" + use + ", without quotes"};
    }
    return Problem{(entry.kind == Kind::array ? "this is a list" : "this is a table") + use};
}

/// An unknown key is an error if it is a parameter's group, or lies inside a parameter.
Result<> check_unknown_entry(const ParamTable& table, const TomlEntry& entry) {
    const auto within = [](std::string_view key, std::string_view group) {
        return key.size() > group.size() && key[group.size()] == '.' && key.starts_with(group);
    };
    for (const Param& param : table.params()) {
        if (within(param.key, entry.key)) {
            return Problem{"this is a group, not a value; set a key in it, such as " + param.key};
        }
        if (within(entry.key, param.key)) {
            return Problem{param.key + " is not a table; use " + expected_values(param)};
        }
    }
    return {};
}

/// A key's group and its last part: "impact.light_hit" and "shake". At the top the group is empty.
std::pair<std::string_view, std::string_view> split_key(std::string_view key) {
    const std::size_t dot = key.rfind('.');
    if (dot == std::string_view::npos) return {{}, key};
    return {key.substr(0, dot), key.substr(dot + 1)};
}

bool is_typo_of(std::string_view typed, std::string_view word) {
    const std::size_t typos = word.size() > 5 ? 2 : 1;
    if (typed.size() > word.size() + typos || word.size() > typed.size() + typos) return false;
    return detail::edit_distance(typed, word) <= static_cast<int>(typos);
}

/// Whether a key looks like a parameter under a table header that is misspelt, longer or shorter.
bool resembles_param(const ParamTable& table, std::string_view key) {
    const auto typed = split_key(key);
    return std::ranges::any_of(table.params(), [&](const Param& param) {
        const auto [group, name] = split_key(param.key);
        // A game may well have a [ball] of its own.
        if (group.empty() || (group.starts_with("props.") && !key.starts_with("prop")))
            return false;
        return is_typo_of(typed.second, name) &&
               (is_typo_of(typed.first, group) || typed.first.starts_with(group) ||
                group.ends_with(typed.first));
    });
}

/// Warns of unknown keys. Each is `unread` unless it is in a group of the game's
/// own: one that the table lacks, and of whose keys at most half resemble the table's.
Warnings warn_unknown(const ParamTable& table, const std::vector<const TomlEntry*>& entries) {
    std::map<std::string_view, int> votes;
    for (const TomlEntry* entry : entries)
        votes[split_key(entry->key).first] += resembles_param(table, entry->key) ? 1 : -1;
    votes[""] = 1;
    for (const Param& param : table.params()) votes[split_key(param.key).first] = 1;
    for (const Derived& derived : table.derived()) votes[split_key(derived.key).first] = 1;

    Warnings warnings;
    bool any_unread = false;
    for (const TomlEntry* entry : entries) {
        const bool unread = votes[split_key(entry->key).first] > 0;
        // The first unread key is listed even past the limit.
        if (warnings.size() < max_warnings || (unread && !any_unread)) {
            const bool is_derived = std::ranges::any_of(
                table.derived(), [&](const Derived& derived) { return derived.key == entry->key; });
            const std::string message =
                is_derived
                    ? "this is derived from other keys and cannot be set; ignored"
                    : "unknown key, ignored; the nearest is " + table.nearest_key(entry->key);
            warnings.push_back(entry->locate({.message = message, .unread = unread}));
            any_unread = any_unread || unread;
        } else if (warnings.size() == max_warnings) {
            warnings.push_back({.message = "more unknown keys follow", .line = entry->line});
        }
    }
    return warnings;
}

Result<FileSettings> match_entries(const ParamTable& table, const std::vector<TomlEntry>& entries) {
    FileSettings read;
    read.settings.resize(table.params().size());
    std::vector<const TomlEntry*> unknown;
    std::vector<TomlEntry> required;
    for (const TomlEntry& entry : entries) {
        if (entry.key == "version") continue;
        const Param* param = table.find(entry.key);
        if (param == nullptr) {
            if (entry.kind == TomlEntry::Kind::empty_table) continue;
            const auto checked = check_unknown_entry(table, entry);
            if (!checked) return entry.locate(checked.error());
            if (is_meant_as_requirement(entry))
                required.push_back(entry);
            else
                unknown.push_back(&entry);
            continue;
        }
        auto& setting = read.settings[index_of(table, *param)];
        if (setting) {
            const std::string first = std::to_string(setting->entry.line);
            return entry.locate({"already set on line " + first + "; keep one of the two"});
        }
        const auto value = read_entry(*param, entry);
        if (!value) return entry.locate(value.error());
        setting = Setting{entry, *value};
    }
    read.warnings = warn_unknown(table, unknown);
    read_requirements(required, read.warnings);
    return read;
}

/// Finds the line for a broken rule: that of its own key, or else of a key that caused it.
Problem locate_rule(Problem problem, const ParamTable& table, const FileSettings& read,
                    const ParamValues& values) {
    if (const Param* param = table.find(problem.key)) {
        if (const auto& setting = read.settings[index_of(table, *param)]) {
            problem.line = setting->entry.line;
            return problem;
        }
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto& setting = read.settings[i];
        if (!setting) continue;
        ParamValues without = values;
        without[i] = table.params()[i].get();
        const Result<> valid = validate_values(table, without);
        if (!valid && valid.error().key == problem.key) continue;
        problem.line = setting->entry.line;
        break;
    }
    return problem;
}

Result<Warnings> load_bytes(const ParamTable& table, std::string_view bytes) {
    const auto entries = parse_toml(bytes, param_file_version);
    if (!entries) return entries.error();
    const auto read = match_entries(table, *entries);
    if (!read) return read.error();

    ParamValues values = table.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto& setting = read->settings[i];
        if (!setting) continue;
        if (const Result<> legal = table.params()[i].check(setting->value); !legal) {
            Problem problem = legal.error();
            problem.line = setting->entry.line;
            return problem;
        }
        values[i] = setting->value;
    }
    if (const Result<> valid = validate_values(table, values); !valid) {
        return locate_rule(valid.error(), table, *read, values);
    }
    table.restore(values);
    return read->warnings;
}

/// "impact.light." for "impact.light.trauma"; empty for a key at the top.
std::string group_prefix(const std::string& key) {
    return key.substr(0, key.rfind('.') + 1);
}

std::string header_for(const std::string& prefix) {
    return '[' + prefix.substr(0, prefix.size() - 1) + "]\n";
}

std::string toml_value(const Param& param) {
    const std::string text = param.format(param.get());
    return param.kind == ParamKind::choice ? '"' + text + '"' : text;
}

std::string toml_pair(const Param& param, const std::string& prefix) {
    return param.key.substr(prefix.size()) + " = " + toml_value(param);
}

std::string help_comment(const Param& param) {
    std::string help{param.info.help};
    std::replace(help.begin(), help.end(), '\n', ' ');
    std::string legal;
    for (const std::string_view choice : param.choices) {
        legal.append(legal.empty() ? "" : ", ").append(choice);
    }
    if (param.kind == ParamKind::real || param.kind == ParamKind::integer) {
        legal = format_number(param.info.legal.min) + " to " + format_number(param.info.legal.max) +
                ' ' + std::string{unit_name(param.info.unit)};
    }
    if (!legal.empty()) help.append(" (").append(trimmed(legal)).append(")");
    return help.empty() ? "" : "# " + std::string{trimmed(help)} + '\n';
}

/// Adds a key in the file's own style: after the others of its group, or under a new header.
void add_key(EditedText& file, const TomlOutline& outline, const Param& param) {
    const std::string& text = file.text();
    const TomlSection* target = outline.sections.data();
    for (const TomlSection& section : outline.sections) {
        const bool nearer = section.prefix.size() > target->prefix.size();
        if (nearer && param.key.starts_with(section.prefix)) target = &section;
    }
    if (target->is_inline) {
        file.insert(target->end,
                    (target->keys.empty() ? " " : ", ") + toml_pair(param, target->prefix));
        return;
    }

    const std::string group = group_prefix(param.key);
    // TOML allows no header for a table that dotted keys have made.
    const bool dotted = std::ranges::any_of(outline.sections, [&](const TomlSection& section) {
        return section.prefix.size() < group.size() &&
               std::ranges::any_of(section.keys,
                                   [&](const std::string& key) { return key.starts_with(group); });
    });
    if (!text.empty() && !text.ends_with('\n')) file.insert(text.size(), "\n");
    if (target->prefix == group || dotted) {
        const std::size_t at = target->end == 0 ? 0 : text.find('\n', target->end) + 1;
        file.insert(at, toml_pair(param, target->prefix) + '\n');
    } else {
        if (!text.empty() && !text.ends_with("\n\n")) file.insert(text.size(), "\n");
        file.insert(text.size(), header_for(group) + toml_pair(param, group) + '\n');
    }
}

Result<> patch_text(const ParamTable& table, const ParamValues& defaults, EditedText& file) {
    // Parsing again after each change gives the new offsets, and checks the change.
    TomlOutline outline;
    const auto parse = [&]() -> Result<FileSettings> {
        Result<TomlOutline> parsed = outline_toml(file.text(), param_file_version);
        if (!parsed) return parsed.error();
        outline = std::move(*parsed);
        return match_entries(table, outline.entries);
    };
    Result<FileSettings> read = parse();
    if (!read) return read.error();
    for (std::size_t i = 0; i < table.params().size(); ++i) {
        const Param& param = table.params()[i];
        const auto setting = read->settings[i];
        const bool is_default = i < defaults.size() && param.get() == defaults[i];
        if (setting ? param.get() == setting->value : is_default) continue;
        if (setting) {
            const TomlEntry& old = setting->entry;
            file.replace(old.begin, old.end, toml_value(param));
        } else {
            add_key(file, outline, param);
        }
        read = parse();
        if (!read || !read->settings[i] || read->settings[i]->value != param.get()) {
            return Problem{.message = "cannot add this key to the file; add it by hand",
                           .key = param.key};
        }
    }
    return {};
}

}  // namespace

Result<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.empty()) return Problem{.message = "the number is missing"};
    const auto refuse = [&](const std::string& cause) {
        return Problem{.message = in_quotes(text) + cause};
    };

    constexpr std::string_view typeset_minus = "\u2212";
    std::string plain{text};
    if (text.starts_with(typeset_minus)) plain.replace(0, typeset_minus.size(), "-");
    if (text.starts_with('+') && !text.starts_with("+-")) plain.erase(0, 1);

    double value = 0;
    const auto [stop, error] = detail::read_real(plain, value);
    const std::string_view tail = std::string_view{plain}.substr(std::size_t(stop - plain.data()));
    if (error == std::errc::result_out_of_range) return refuse(" is too large or too small");
    if (error != std::errc{} || (!std::isfinite(value) && !tail.empty())) {
        return refuse(" is not a number; write one such as 3 or 0.5");
    }
    if (!tail.empty()) return refuse(explain_tail(plain, tail));
    if (std::isnan(value)) return refuse(" is NaN, not a number; write one such as 3 or 0.5");
    if (std::isinf(value)) return refuse(" is infinite; write a finite number");
    return value == 0 ? 0.0 : value;  // A negative zero would hash differently.
}

Result<Warnings> load_params(const ParamTable& table, const std::filesystem::path& path) {
    const auto bytes = read_file(path, max_toml_bytes);
    if (!bytes) return bytes.error();
    return parse_params(table, *bytes, to_utf8(path));
}

Result<Warnings> parse_params(const ParamTable& table, std::string_view text,
                              std::string_view file) {
    auto loaded = load_bytes(table, text);
    if (!loaded) return in_file(loaded.error(), file);
    for (Problem& warning : *loaded) warning.file = file;
    return loaded;
}

Result<double> parse_value(const Param& param, std::string_view text) {
    text = trimmed(text);
    const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                        (text.front() == '"' || text.front() == '\'');
    if (quoted && param.kind == ParamKind::choice) text = text.substr(1, text.size() - 2);
    const auto value = read_value(param, text);
    if (!value) return value.error();
    if (const Result<> legal = param.check(*value); !legal) return legal.error();
    return *value;
}

Result<> assign_params(const ParamTable& table, std::span<const std::string> assignments) {
    ParamValues values = table.values();
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        const std::string_view key = trimmed(assignment.substr(0, equals));
        if (equals == std::string_view::npos || key.empty()) {
            return Problem{in_quotes(assignment) + " is not a setting; write KEY=VALUE"};
        }
        const Param* param = table.find(key);
        if (param == nullptr) {
            return Problem{.message = "unknown key; the nearest is " + table.nearest_key(key),
                           .key = printable(key, max_shown_characters)};
        }
        const auto value = parse_value(*param, assignment.substr(equals + 1));
        if (!value) return value.error();
        values[index_of(table, *param)] = *value;
    }
    Result<> valid = validate_values(table, values);
    if (valid) table.restore(values);
    return valid;
}

std::string format_params(const ParamTable& table) {
    // A table header may appear only once, and keys outside any group must come before the first.
    std::vector<std::string> groups{""};
    for (const Param& param : table.params()) {
        std::string group = group_prefix(param.key);
        if (std::find(groups.begin(), groups.end(), group) != groups.end()) continue;
        groups.push_back(std::move(group));
    }
    std::string text = "version = " + std::to_string(param_file_version) + '\n';
    for (const std::string& group : groups) {
        if (!group.empty()) text += '\n' + header_for(group);
        for (const Param& param : table.params()) {
            if (group_prefix(param.key) != group) continue;
            text += help_comment(param) + toml_pair(param, group) + '\n';
        }
    }
    return text;
}

Result<std::string> patch_params(const ParamTable& table, std::string_view text,
                                 const ParamValues& defaults, std::string_view file) {
    if (const Result<> valid = table.validate(); !valid) return valid.error();
    Result<EditedText> edited = EditedText::from(text);
    if (!edited) return in_file(edited.error(), file);
    const Result<> patched = patch_text(table, defaults, *edited);
    if (!patched) return in_file(patched.error(), file);
    std::string bytes = edited->bytes();
    if (bytes.size() <= max_toml_bytes) return bytes;
    return Problem{"the file would grow too large to load", std::string{file}};
}

Result<> save_params(const ParamTable& table, const std::filesystem::path& path,
                     const ParamValues& defaults) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        const Result<> valid = table.validate();
        return valid ? write_file(path, format_params(table)) : valid;
    }
    const auto old = read_file(path, max_toml_bytes);
    if (!old) return old.error();
    const auto patched = patch_params(table, *old, defaults, to_utf8(path));
    if (!patched) return patched.error();
    return *patched == *old ? Result<>{} : write_file(path, *patched);
}

Result<Warnings> load_tuning(Tuning& tuning, const TuningOptions& options) {
    Tuning draft = tuning;
    if (!options.preset.empty()) {
        if (const Result<> applied = apply_preset(draft, options.preset); !applied)
            return applied.error();
    }
    const ParamTable table = params_of(draft);
    Result<Warnings> loaded = options.file.empty() ? Warnings{} : load_params(table, options.file);
    if (!loaded) return loaded;
    if (const Result<> set = assign_params(table, options.assignments); !set) return set.error();
    tuning = draft;
    return loaded;
}

}  // namespace hangtime
