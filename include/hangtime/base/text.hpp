#pragma once

#include <string>
#include <string_view>

namespace hangtime {

/// The shortest text that reads back as exactly this number, with a point in every locale.
std::string format_number(double value);

/// Lowers ASCII letters and leaves all else alone.
std::string lower_case(std::string_view text);

/// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`.
int edit_distance(std::string_view a, std::string_view b);

}  // namespace hangtime
