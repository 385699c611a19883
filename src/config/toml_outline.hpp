#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>

#include "config/strings.hpp"

namespace hangtime::detail {

/// A value in the text. Tables with something in them are not entries; what they hold is.
struct TomlEntry {
    enum class Kind { bare, string, array, empty_table };

    std::string key{};  ///< In full, in lower case.
    Kind kind = Kind::bare;
    std::string value{};  ///< A bare value's text, or a string's content.
    int line = 0;
    std::size_t begin = 0;  ///< The value's bytes in the text.
    std::size_t end = 0;
    std::size_t section = 0;
};

/// A place that takes new keys: the top of the file, a heading or an inline table.
struct TomlSection {
    std::string prefix{};  ///< Such as "jump.", or empty for the top.
    bool is_inline = false;
    bool has_values = false;
    std::size_t end = 0;  ///< Just past its last value; failing that, inside its opening.
};

/// What a TOML text holds, and where.
struct TomlOutline {
    std::vector<TomlEntry> entries;  ///< In the text's order.
    std::vector<TomlSection> sections;
};

inline Problem at_entry(Problem problem, const TomlEntry& entry) {
    problem.line = entry.line;
    problem.key = excerpt(entry.key);
    return problem;
}

/// `text` is UTF-8 with "\n" line ends.
Result<TomlOutline> outline_toml(std::string_view text);

}  // namespace hangtime::detail
