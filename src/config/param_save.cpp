#include <algorithm>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "config/encoding.hpp"
#include "config/param_text.hpp"
#include "config/strings.hpp"

namespace hangtime {
namespace {

/// "impact.light." for "impact.light.trauma"; empty for a key at the top.
std::string group_prefix(const std::string& key) {
    return key.substr(0, key.rfind('.') + 1);
}

std::string heading_for(const std::string& prefix) {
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
    if (!legal.empty()) help.append(" (").append(detail::trimmed(legal)).append(")");
    return help.empty() ? "" : "# " + std::string{detail::trimmed(help)} + '\n';
}

/// Adds a key in the file's own manner: beside its fellows, or else under a new heading.
void add_key(detail::EditedText& file, const detail::TomlOutline& outline, const Param& param) {
    const std::string& text = file.text();
    const detail::TomlSection* home = outline.sections.data();
    for (const detail::TomlSection& section : outline.sections) {
        const bool nearer = section.prefix.size() > home->prefix.size();
        if (nearer && param.key.starts_with(section.prefix)) home = &section;
    }
    if (home->is_inline) {
        file.insert(home->end, (home->has_values ? ", " : " ") + toml_pair(param, home->prefix));
        return;
    }

    const std::string group = group_prefix(param.key);
    const bool dotted = std::any_of(
        outline.entries.begin(), outline.entries.end(), [&](const detail::TomlEntry& entry) {
            return entry.key.starts_with(group) &&
                   outline.sections[entry.section].prefix.size() < group.size();
        });
    if (!text.empty() && !text.ends_with('\n')) file.insert(text.size(), "\n");
    if (home->prefix == group || dotted) {
        const std::size_t at = home->end == 0 ? 0 : text.find('\n', home->end) + 1;
        file.insert(at, toml_pair(param, home->prefix) + '\n');
    } else {
        if (!text.empty() && !text.ends_with("\n\n")) file.insert(text.size(), "\n");
        file.insert(text.size(), heading_for(group) + toml_pair(param, group) + '\n');
    }
}

Result<> patch_text(const ParamTable& table, const ParamValues& defaults,
                    detail::EditedText& file) {
    // The text is read again after each change, which finds the new places and proves the change.
    auto read = detail::read_param_text(table, file.text());
    if (!read) return read.error();
    for (std::size_t i = 0; i < table.params().size(); ++i) {
        const Param& param = table.params()[i];
        const auto setting = read->settings[i];
        const bool is_default = i < defaults.size() && param.get() == defaults[i];
        if (setting ? param.get() == setting->value : is_default) continue;
        if (setting) {
            const detail::TomlEntry& old = setting->entry;
            file.replace(old.begin, old.end, toml_value(param));
        } else {
            add_key(file, read->outline, param);
        }
        read = detail::read_param_text(table, file.text());
        if (!read || !read->settings[i] || read->settings[i]->value != param.get()) {
            return Problem{.message = "there is no place for this key; add it by hand",
                           .key = param.key};
        }
    }
    return {};
}

}  // namespace

std::string format_params(const ParamTable& table) {
    // A heading may appear only once, and keys outside any group must come before the first.
    std::vector<std::string> groups{""};
    for (const Param& param : table.params()) {
        std::string group = group_prefix(param.key);
        if (std::find(groups.begin(), groups.end(), group) != groups.end()) continue;
        groups.push_back(std::move(group));
    }
    std::string text = "version = " + std::to_string(param_file_version) + '\n';
    for (const std::string& group : groups) {
        if (!group.empty()) text += '\n' + heading_for(group);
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
    Result<detail::EditedText> edited = detail::EditedText::from(text);
    if (!edited) return detail::in_file(edited.error(), file);
    const Result<> patched = patch_text(table, defaults, *edited);
    if (!patched) return detail::in_file(patched.error(), file);
    std::string bytes = edited->bytes();
    if (bytes.size() <= max_param_file_bytes) return bytes;
    return Problem{"the file would grow too large to load", std::string{file}};
}

Result<> save_params(const ParamTable& table, const std::filesystem::path& path,
                     const ParamValues& defaults) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        const Result<> valid = table.validate();
        return valid ? write_file(path, format_params(table)) : valid;
    }
    const auto old = read_file(path, max_param_file_bytes);
    if (!old) return old.error();
    const auto patched = patch_params(table, *old, defaults, path.string());
    if (!patched) return patched.error();
    return *patched == *old ? Result<>{} : write_file(path, *patched);
}

}  // namespace hangtime
