#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace hangtime::detail {

/// Whether a byte of UTF-8 belongs to the character before it.
constexpr bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

constexpr bool is_surrogate(char32_t c) {
    return c >= 0xD800 && c <= 0xDFFF;
}

constexpr char32_t byte_value(char c) {
    return static_cast<unsigned char>(c);
}

/// Takes one character off the front of non-empty bytes, if they start with a valid one.
inline std::optional<char32_t> take_utf8(std::string_view& bytes) {
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    char32_t c = byte_value(bytes[0]);
    const auto more = std::size_t{c >= 0xC0} + std::size_t{c >= 0xE0} + std::size_t{c >= 0xF0};
    if (is_continuation(bytes[0]) || c >= 0xF8 || more >= bytes.size()) return {};
    if (more > 0) c &= 0x3FU >> more;
    for (const char next : bytes.substr(1, more)) {
        if (!is_continuation(next)) return {};
        c = c << 6 | (byte_value(next) & 0x3F);
    }
    if (c < least[more] || c > 0x10FFFF || is_surrogate(c)) return {};
    bytes.remove_prefix(more + 1);
    return c;
}

}  // namespace hangtime::detail
