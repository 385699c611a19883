#include "config/toml_outline.hpp"

#include <algorithm>

#include <toml++/toml.h>

#include <hangtime/base/text.hpp>

#include "config/strings.hpp"
#include "config/toml_mask.hpp"

namespace hangtime::detail {
namespace {

/// Full keys are copied for every entry, so their length must be bounded.
constexpr std::size_t max_key_bytes = 256;

class Outliner {
public:
    Outliner(std::string_view text, const MaskedToml& masked) : text_{text}, masked_{masked} {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (!is_continuation(masked.text[i])) characters_.push_back(i);
            if (masked.text[i] == '\n') lines_.push_back(characters_.size());
        }
    }

    Result<TomlOutline> run(const toml::table& root) {
        outline_.sections.emplace_back();
        if (Result<> walked = walk(root, "", 0); !walked) return walked.error();
        std::sort(outline_.entries.begin(), outline_.entries.end(),
                  [](const TomlEntry& a, const TomlEntry& b) { return a.begin < b.begin; });
        return std::move(outline_);
    }

private:
    /// The parser counts columns in characters.
    std::size_t offset(toml::source_position position) const {
        if (!position || position.line > lines_.size()) return text_.size();
        const std::size_t character = lines_[position.line - 1] + position.column - 1;
        return character < characters_.size() ? characters_[character] : text_.size();
    }

    /// Whether the node was made by a line in brackets, as `a` and `a.b` both are by "[a.b]".
    bool from_heading(const toml::node& node) const {
        if (const auto* array = node.as_array()) {
            return !array->empty() && array->front().is_table() && from_heading(array->front());
        }
        return node.is_table() && text_.substr(offset(node.source().begin)).starts_with('[');
    }

    bool has_own_heading(const toml::table& table) const {
        for (const auto& [name, child] : table) {
            if (child.source().begin == table.source().begin) return false;
        }
        return from_heading(table);
    }

    Result<> walk(const toml::table& table, const std::string& prefix, std::size_t section) {
        for (const auto& [name, node] : table) {
            const std::string key = prefix + lower_case(name.str());
            const toml::table* child = node.as_table();
            TomlEntry entry = entry_for(node, key, section);
            if (key.size() > max_key_bytes) {
                return Problem{.message = "the key is longer than the limit of " +
                                          std::to_string(max_key_bytes) + " bytes",
                               .line = entry.line,
                               .key = excerpt(key)};
            }
            const bool is_inline = child != nullptr && text_.substr(entry.begin).starts_with('{');
            if (is_inline || (child == nullptr && !from_heading(node))) {
                TomlSection& around = outline_.sections[section];
                around.has_values = true;
                around.end = std::max(around.end, entry.end);
            }
            if (child == nullptr || child->empty()) outline_.entries.push_back(entry);
            if (child == nullptr) continue;

            const bool opens = is_inline || has_own_heading(*child);
            if (opens) outline_.sections.push_back({key + '.', is_inline, false, entry.begin + 1});
            Result<> walked =
                walk(*child, key + '.', opens ? outline_.sections.size() - 1 : section);
            if (!walked) return walked;
        }
        return {};
    }

    TomlEntry entry_for(const toml::node& node, const std::string& key, std::size_t section) const {
        TomlEntry entry{.key = key,
                        .line = static_cast<int>(node.source().begin.line),
                        .begin = offset(node.source().begin),
                        .end = offset(node.source().end),
                        .section = section};
        if (node.is_table()) {
            entry.kind = TomlEntry::Kind::empty_table;
        } else if (node.is_array()) {
            entry.kind = TomlEntry::Kind::array;
        } else if (const auto* string = node.as_string()) {
            entry.kind = TomlEntry::Kind::string;
            entry.value = string->get();
        } else if (const auto bare = masked_.bare_values.find(entry.begin);
                   bare != masked_.bare_values.end()) {
            entry.end = bare->second;
            entry.value = text_.substr(entry.begin, entry.end - entry.begin);
        } else if (const auto* integer = node.as_integer()) {
            entry.value = std::to_string(integer->get());
        }
        return entry;
    }

    std::string_view text_;
    const MaskedToml& masked_;
    std::vector<std::size_t> characters_;  ///< Where each begins in the text.
    std::vector<std::size_t> lines_{0};    ///< The first character of each.
    TomlOutline outline_;
};

std::string_view line_of(std::string_view text, std::size_t line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return trimmed(text.substr(0, text.find('\n')));
}

}  // namespace

Result<TomlOutline> outline_toml(std::string_view text) {
    const auto masked = mask_toml(text);
    if (!masked) return masked.error();
    try {
        return Outliner{text, *masked}.run(toml::parse(masked->text + '\n'));
    } catch (const toml::parse_error& error) {
        const auto line = error.source().begin.line;
        const std::string_view typed = line_of(text, line);
        std::string_view cause = error.description();
        if (const std::size_t colon = cause.find(": ");
            cause.starts_with("Error while") && colon != std::string_view::npos) {
            cause.remove_prefix(colon + 2);
        }
        if (line_of(masked->text, line).ends_with('=')) cause = "the value is missing";
        return Problem{
            .message = "not valid TOML at " + in_quotes(typed) + ": " + std::string{cause},
            .line = static_cast<int>(line)};
    }
}

}  // namespace hangtime::detail
