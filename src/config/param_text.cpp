#include "config/param_text.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/config/number.hpp>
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

void warn_unknown(const ParamTable& table, const TomlEntry& entry, Warnings& warnings) {
    if (warnings.size() < max_warnings) {
        const auto derived = table.derived();
        const bool follows = std::any_of(derived.begin(), derived.end(),
                                         [&](const Derived& d) { return d.key == entry.key; });
        warnings.push_back(at_entry(
            {follows ? "this follows from other keys and cannot be set; ignored"
                     : "unknown key, ignored; the nearest is " + table.nearest_key(entry.key)},
            entry));
    } else if (warnings.size() == max_warnings) {
        warnings.push_back({.message = "more unknown keys follow", .line = entry.line});
    }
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
    for (const TomlEntry& entry : read.outline.entries) {
        if (entry.key == "version") continue;
        const Param* param = table.find(entry.key);
        if (param == nullptr) {
            if (entry.kind == TomlEntry::Kind::empty_table) continue;
            const auto harmless = check_stranger(table, entry);
            if (!harmless) return at_entry(harmless.error(), entry);
            warn_unknown(table, entry, read.warnings);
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
    return read;
}

}  // namespace hangtime::detail
