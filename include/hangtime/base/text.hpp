#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hangtime {

/// The shortest text that reads back as exactly this number, with a point in every locale.
std::string format_number(double value);

/// Lowers ASCII letters and leaves all else alone.
std::string lower_case(std::string_view text);

/// Any bytes as one line of valid UTF-8, fit for a terminal or a label. Tabs and line ends become
/// spaces; other control characters and broken bytes become U+FFFD. Longer text is cut, with "...".
std::string printable(std::string_view text, std::size_t max_characters = std::string_view::npos);

}  // namespace hangtime
