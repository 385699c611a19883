#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/library.hpp>

namespace hangtime {

/// The shortest text that reads back as exactly this number, with a point in every locale.
HANGTIME_API std::string format_number(double value);

/// Without the white space at either end, no-break spaces included.
HANGTIME_API std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters and leaves all else alone.
HANGTIME_API std::string lower_case(std::string_view text);

/// Any bytes as one line of valid UTF-8, fit for a terminal or a label. Tabs and line ends become
/// spaces; other control characters and broken bytes become U+FFFD. Longer text is cut, with "...".
HANGTIME_API std::string printable(std::string_view text,
                                   std::size_t max_characters = std::string_view::npos);

// What Hangtime's own libraries share.
namespace detail {

/// `format_number` of the value to the nearest 1 / `parts`.
HANGTIME_API std::string format_rounded(double value, double parts = 100);

/// "1 tile", "2 tiles".
HANGTIME_API std::string format_count(std::size_t count, std::string_view noun);

/// Text from a user as `printable` gives it, in single quotes for a message.
HANGTIME_API std::string quote(std::string_view text, std::size_t max_characters = 60);

/// `std::from_chars` for a `double`, which libc++ lacks before version 20. No locale affects it.
HANGTIME_API std::from_chars_result read_real(std::string_view text, double& value);

/// "true", "yes" or "1", or their opposites, in any letter case.
HANGTIME_API std::optional<bool> to_boolean(std::string_view text);

/// The words between white space, commas and semicolons, in lower case.
std::vector<std::string> split_words(std::string_view text);

/// Takes one character off the front of non-empty text, if that starts with valid UTF-8.
HANGTIME_API std::optional<char32_t> take_utf8(std::string_view& text);

/// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`.
HANGTIME_API int edit_distance(std::string_view a, std::string_view b);

}  // namespace detail
}  // namespace hangtime
