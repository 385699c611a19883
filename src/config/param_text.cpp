#include "config/param_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

#include "config/strings.hpp"
#include "config/toml_version.hpp"

namespace hangtime::detail {
namespace {

constexpr std::size_t max_warnings = 50;

std::string what_fits(const Param& param) {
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

Result<double> read_entry(const Param& param, const TomlEntry& entry) {
    using Kind = TomlEntry::Kind;
    if (entry.kind == Kind::bare ||
        (entry.kind == Kind::string && param.kind == ParamKind::choice)) {
        return read_value(param, entry.value);
    }
    const std::string use = "; use " + what_fits(param);
    if (entry.kind == Kind::string) {
        return Problem{in_quotes(entry.value) + " is a string" + use + ", without quotes"};
    }
    return Problem{(entry.kind == Kind::array ? "this is a list" : "this is a table") + use};
}

/// An entry that is no parameter is an error if it stands in the way of one.
Result<> check_stranger(const ParamTable& table, const TomlEntry& entry) {
    const auto within = [](std::string_view key, std::string_view group) {
        return key.size() > group.size() && key[group.size()] == '.' && key.starts_with(group);
    };
    for (const Param& param : table.params()) {
        if (within(param.key, entry.key)) {
            return Problem{"this is a group, not a value; set a key in it, such as " + param.key};
        }
        if (within(entry.key, param.key)) {
            return Problem{param.key + " is not a table; use " + what_fits(param)};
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

bool is_slip_of(std::string_view typed, std::string_view word) {
    const std::size_t slips = word.size() > 5 ? 2 : 1;
    if (typed.size() > word.size() + slips || word.size() > typed.size() + slips) return false;
    return edit_distance(typed, word) <= static_cast<int>(slips);
}

/// Whether a key looks like a parameter under a heading that is misspelt, longer or shorter.
bool resembles_param(const ParamTable& table, std::string_view key) {
    const auto typed = split_key(key);
    return std::ranges::any_of(table.params(), [&](const Param& param) {
        const auto [group, name] = split_key(param.key);
        return !group.empty() && is_slip_of(typed.second, name) &&
               (is_slip_of(typed.first, group) || typed.first.starts_with(group) ||
                group.ends_with(typed.first));
    });
}

/// Warns of entries that are no parameters. Each is `unread` unless it is in a group of the game's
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
        // The limit never hides the only key that matters.
        if (warnings.size() < max_warnings || (unread && !any_unread)) {
            const bool follows = std::ranges::any_of(
                table.derived(), [&](const Derived& derived) { return derived.key == entry->key; });
            const std::string message =
                follows ? "this follows from other keys and cannot be set; ignored"
                        : "unknown key, ignored; the nearest is " + table.nearest_key(entry->key);
            warnings.push_back(at_entry({.message = message, .unread = unread}, *entry));
            any_unread = any_unread || unread;
        } else if (warnings.size() == max_warnings) {
            warnings.push_back({.message = "more unknown keys follow", .line = entry->line});
        }
    }
    return warnings;
}

}  // namespace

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
    return Problem{.message = in_quotes(text) + " does not fit; use " + what_fits(param),
                   .key = param.key};
}

Result<ParamText> read_param_text(const ParamTable& table, std::string_view text) {
    auto outline = outline_toml(text);
    if (!outline) return outline.error();
    ParamText read{std::move(*outline), {}, {}};
    read.settings.resize(table.params().size());

    if (const auto known = check_version(read.outline, param_file_version); !known)
        return known.error();
    std::vector<const TomlEntry*> unknown;
    for (const TomlEntry& entry : read.outline.entries) {
        if (entry.key == "version") continue;
        const Param* param = table.find(entry.key);
        if (param == nullptr) {
            if (entry.kind == TomlEntry::Kind::empty_table) continue;
            const auto harmless = check_stranger(table, entry);
            if (!harmless) return at_entry(harmless.error(), entry);
            unknown.push_back(&entry);
            continue;
        }
        auto& setting = read.settings[index_of(table, *param)];
        if (setting) {
            const std::string first = std::to_string(setting->entry.line);
            return at_entry({"already set on line " + first + "; keep one of the two"}, entry);
        }
        const auto value = read_entry(*param, entry);
        if (!value) return at_entry(value.error(), entry);
        setting = Setting{entry, *value};
    }
    read.warnings = warn_unknown(table, unknown);
    return read;
}

}  // namespace hangtime::detail
