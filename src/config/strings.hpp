#pragma once

#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime::detail {

/// Whether a byte of UTF-8 belongs to the character before it.
constexpr bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Without the white space at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);

/// Text fit to be shown in a message: short, and without control characters.
std::string excerpt(std::string_view text);

inline std::string in_quotes(std::string_view text) {
    return '"' + excerpt(text) + '"';
}

inline Problem in_file(Problem problem, std::string_view file) {
    problem.file = file;
    return problem;
}

}  // namespace hangtime::detail
