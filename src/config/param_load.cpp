#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "config/param_text.hpp"
#include "config/strings.hpp"

namespace hangtime {
namespace {

/// Finds the line for a broken rule: that of its own key, or else of a key that brought it about.
Problem locate_rule(Problem problem, const ParamTable& table, const detail::ParamText& read,
                    const ParamValues& values) {
    if (const Param* param = table.find(problem.key)) {
        if (const auto& setting = read.settings[detail::index_of(table, *param)]) {
            problem.line = setting->entry.line;
            return problem;
        }
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto& setting = read.settings[i];
        if (!setting) continue;
        ParamValues without = values;
        without[i] = table.params()[i].get();
        const Result<> valid = detail::validate_values(table, without);
        if (!valid && valid.error().key == problem.key) continue;
        problem.line = setting->entry.line;
        break;
    }
    return problem;
}

Result<Warnings> load_bytes(const ParamTable& table, std::string_view bytes) {
    if (bytes.size() > max_param_file_bytes) {
        return Problem{"the text is larger than the limit of " +
                       std::to_string(max_param_file_bytes) + " bytes"};
    }
    const auto text = decode_text(bytes);
    if (!text) return text.error();
    const auto read = detail::read_param_text(table, *text);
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
    if (const Result<> valid = detail::validate_values(table, values); !valid) {
        return locate_rule(valid.error(), table, *read, values);
    }
    table.restore(values);
    return read->warnings;
}

}  // namespace

Result<Warnings> load_params(const ParamTable& table, const std::filesystem::path& path) {
    const auto bytes = read_file(path, max_param_file_bytes);
    if (!bytes) return bytes.error();
    return parse_params(table, *bytes, path.string());
}

Result<Warnings> parse_params(const ParamTable& table, std::string_view text,
                              std::string_view file) {
    auto loaded = load_bytes(table, text);
    if (!loaded) return detail::in_file(loaded.error(), file);
    for (Problem& warning : *loaded) warning.file = file;
    return loaded;
}

Result<double> parse_value(const Param& param, std::string_view text) {
    text = detail::trimmed(text);
    const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                        (text.front() == '"' || text.front() == '\'');
    if (quoted && param.kind == ParamKind::choice) text = text.substr(1, text.size() - 2);
    const auto value = detail::read_value(param, text);
    if (!value) return value.error();
    if (const Result<> legal = param.check(*value); !legal) return legal.error();
    return *value;
}

Result<> assign_params(const ParamTable& table, std::span<const std::string> assignments) {
    ParamValues values = table.values();
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        const std::string_view key = detail::trimmed(assignment.substr(0, equals));
        if (equals == std::string_view::npos || key.empty()) {
            return Problem{detail::in_quotes(assignment) + " is not a setting; write KEY=VALUE"};
        }
        const Param* param = table.find(key);
        if (param == nullptr) {
            return Problem{.message = "unknown key; the nearest is " + table.nearest_key(key),
                           .key = detail::excerpt(key)};
        }
        const auto value = parse_value(*param, assignment.substr(equals + 1));
        if (!value) return value.error();
        values[detail::index_of(table, *param)] = *value;
    }
    Result<> valid = detail::validate_values(table, values);
    if (valid) table.restore(values);
    return valid;
}

}  // namespace hangtime
