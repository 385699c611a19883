#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// One value in a TOML file. A table is an entry only if it is empty; otherwise its values are.
struct HANGTIME_API TomlEntry {
    /// A `bare` value has no quotes or brackets, and need not be valid TOML: `True`, `.5`, `clamp`.
    enum class Kind { bare, string, array, empty_table };

    std::string key{};  ///< The full dotted key, in lower case.
    Kind kind = Kind::bare;
    std::string value{};            ///< A bare value as typed, or a string's content.
    std::vector<double> numbers{};  ///< An array's items, if all of them are numbers.
    int line = 0;                   ///< Counted from 1.
    std::size_t begin = 0;          ///< The value's range of bytes in the decoded text.
    std::size_t end = 0;

    /// The problem, with this entry's line and key.
    Problem locate(Problem problem) const;
};

/// The entries of a TOML file, in order, for settings that are not a parameter table. The text is
/// in any encoding that `decode_text` takes. A file over 1 MiB is refused, as is one whose
/// `version` key is above `newest_version`. Problems have a line but no file name.
HANGTIME_API Result<std::vector<TomlEntry>> parse_toml(std::string_view text, int newest_version);

/// Text as a TOML string, in quotes.
HANGTIME_API std::string toml_string(std::string_view text);
namespace detail {

/// The same for one part of a key, which is quoted only if it must be.
HANGTIME_API std::string toml_key(std::string_view name);

/// The bytes of a TOML file with one key of a table set to `value`, which is TOML. Every other byte
/// is kept, except that a line `# table.key = ...` gives way to the key.
HANGTIME_API Result<std::string> with_toml_value(std::string_view bytes, std::string_view table,
                                                 std::string_view key, std::string_view value,
                                                 int newest_version);

}  // namespace detail
}  // namespace hangtime
