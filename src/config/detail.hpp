#pragma once

// What the sources of this library share.

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/toml_file.hpp>

namespace hangtime::detail {

inline constexpr int param_file_version = 1;
inline constexpr std::size_t max_toml_bytes = std::size_t{1} << 20;
/// How much of a user's text a message repeats.
inline constexpr std::size_t max_shown_characters = 80;

inline std::string in_quotes(std::string_view text) {
    return '"' + printable(text, max_shown_characters) + '"';
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// A file that is edited as the text that `decode_text` gives. Every byte outside an edit is kept.
class EditedText {
public:
    static Result<EditedText> from(std::string_view bytes);

    const std::string& text() const { return text_; }
    /// `begin` and `end` are offsets in `text()`. New lines end as the file's first line does.
    void replace(std::size_t begin, std::size_t end, std::string_view utf8);
    void insert(std::size_t at, std::string_view utf8) { replace(at, at, utf8); }
    std::string bytes() const;

private:
    const char* utf16_ = nullptr;  ///< The encoding's name, if the file is UTF-16.
    std::string stored_;  ///< The file with its own mark and line ends; UTF-16 is held as UTF-8.
    std::string text_;
};

/// Where a new key can be added: the top of the file, a table header or an inline table.
struct TomlSection {
    std::string prefix{};  ///< Such as "jump.", or empty for the top.
    bool is_inline = false;
    std::size_t end = 0;  ///< The offset just past its last value, or else past its first bracket.
    std::vector<std::string> keys{};  ///< Of its entries and inline tables.
};

struct TomlOutline {
    std::vector<TomlEntry> entries;  ///< In the text's order.
    std::vector<TomlSection> sections;
};

/// `parse_toml` with the sections, for decoded text of any size.
Result<TomlOutline> outline_toml(std::string_view text, int newest_version);

/// Whether it is under `[require]`, or is a requirement under a header like that.
bool is_meant_as_requirement(const TomlEntry& entry);
/// Those that can be read, with their levels as typed. The others become `unread` warnings.
Requirements read_requirements(const std::vector<TomlEntry>& entries, Warnings& warnings);

/// Gives a table other values, and its own back when it goes out of scope.
class ScopedValues {
public:
    ScopedValues(const ParamTable& table, const ParamValues& values)
        : table_{table}, before_{table.values()} {
        table.restore(values);
    }
    ScopedValues(const ScopedValues&) = delete;
    ScopedValues& operator=(const ScopedValues&) = delete;
    ~ScopedValues() { table_.restore(before_); }

private:
    const ParamTable& table_;
    ParamValues before_;
};

inline Result<> validate_values(const ParamTable& table, const ParamValues& values) {
    const ScopedValues scoped{table, values};
    return table.validate();
}

inline std::size_t index_of(const ParamTable& table, const Param& param) {
    return static_cast<std::size_t>(&param - table.params().data());
}

}  // namespace hangtime::detail
