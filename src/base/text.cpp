#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include <hangtime/base/text.hpp>

namespace hangtime {

std::string format_number(double value) {
    if (value == 0) return "0";  // never "-0"
    std::array<char, 40> digits{};
    const bool plain = std::abs(value) >= 1e-5 && std::abs(value) < 1e15;
#ifdef __cpp_lib_to_chars
    const auto style = plain ? std::chars_format::fixed : std::chars_format::general;
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), value, style).ptr};
#else
    // The same text for libc++. It takes up to 17 digits, after up to four zeros.
    for (int decimals = 0; decimals <= 21; ++decimals) {
        std::snprintf(digits.data(), digits.size(), plain ? "%.*f" : "%.*e", decimals, value);
        if (std::strtod(digits.data(), nullptr) == value) break;
    }
    std::replace(digits.begin(), digits.end(), ',', '.');
    return digits.data();
#endif
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

namespace {

/// Controls, those that reverse the rest of a line, and the two characters that XML forbids.
constexpr bool is_unprintable(char32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::optional<char32_t> take_utf8(std::string_view& text) {
    const auto byte_value = [](char c) -> char32_t { return static_cast<unsigned char>(c); };
    const auto is_continuation = [&](char c) { return (byte_value(c) & 0xC0U) == 0x80U; };
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    char32_t c = byte_value(text[0]);
    const auto more = std::size_t{c >= 0xC0} + std::size_t{c >= 0xE0} + std::size_t{c >= 0xF0};
    if (is_continuation(text[0]) || c >= 0xF8 || more >= text.size()) return {};
    if (more > 0) c &= 0x3FU >> more;
    for (const char next : text.substr(1, more)) {
        if (!is_continuation(next)) return {};
        c = c << 6 | (byte_value(next) & 0x3F);
    }
    if (c < least[more] || c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF)) return {};
    text.remove_prefix(more + 1);
    return c;
}

std::string printable(std::string_view text, std::size_t max_characters) {
    std::string shown;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == max_characters) return shown + "...";
        const std::string_view before = text;
        const char32_t c = take_utf8(text).value_or(0);
        if (text.size() == before.size()) text.remove_prefix(1);
        if (c == '\t' || c == '\n' || c == '\r')
            shown += ' ';
        else if (is_unprintable(c))
            shown += "\xEF\xBF\xBD";
        else
            shown += before.substr(0, before.size() - text.size());
    }
    return shown;
}

int edit_distance(std::string_view a, std::string_view b) {
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<int> above = row;
    std::vector<int> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = static_cast<int>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const int change = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, change});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace hangtime
