#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <string>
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

std::string printable(std::string_view text, std::size_t max_characters) {
    std::string shown;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == max_characters) return shown + "...";
        const std::string_view before = text;
        const char32_t c = detail::take_utf8(text).value_or(0);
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

namespace detail {
namespace {

/// Removes the first character if it is one of those.
bool skip_one_of(std::string_view& text, std::string_view characters) {
    if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
    text.remove_prefix(1);
    return true;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// Takes nothing unless there is a whole one, such as "e-3".
std::int64_t take_exponent(std::string_view& text) {
    std::string_view rest = text;
    if (!skip_one_of(rest, "eE")) return 0;
    const bool negative = rest.starts_with('-');
    skip_one_of(rest, "+-");
    const std::string_view digits = take_digits(rest);
    if (!digits.empty()) text = rest;
    std::int64_t size = 0;
    for (const char digit : digits)
        size = std::min(10 * size + (digit - '0'), std::int64_t{1} << 40);
    return negative ? -size : size;
}

}  // namespace

std::from_chars_result read_real(std::string_view text, double& value) {
    using Limits = std::numeric_limits<double>;
    std::string_view rest = text;
    const double sign = skip_one_of(rest, "-") ? -1 : 1;
    for (const std::string_view word : {"infinity", "inf", "nan"}) {
        if (lower_case(rest.substr(0, word.size())) != word) continue;
        value = sign * (word == "nan" ? Limits::quiet_NaN() : Limits::infinity());
        return {rest.data() + word.size(), {}};
    }
    std::string digits{take_digits(rest)};
    const std::string_view fraction = skip_one_of(rest, ".") ? take_digits(rest) : "";
    digits += fraction;
    if (digits.empty()) return {text.data(), std::errc::invalid_argument};

    // With no decimal point left in it, `strtod` reads it alike in every locale.
    const std::int64_t exponent = take_exponent(rest) - std::ssize(fraction);
    const double size = std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
    if (std::isinf(size) || (size == 0 && digits.find_first_not_of('0') != std::string::npos))
        return {rest.data(), std::errc::result_out_of_range};
    value = sign * size;
    return {rest.data(), {}};
}

std::string format_rounded(double value, double parts) {
    return format_number(std::round(value * parts) / parts);
}

std::string format_count(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string{noun} + (count == 1 ? "" : "s");
}

std::string quote(std::string_view text, std::size_t max_characters) {
    return '\'' + printable(text, max_characters) + '\'';
}

std::optional<bool> to_boolean(std::string_view text) {
    const std::string word = lower_case(text.substr(0, 8));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::vector<std::string> split_words(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n,;";
    std::vector<std::string> words;
    for (std::size_t end = 0, at = 0;
         (at = text.find_first_not_of(separators, end)) != std::string_view::npos;) {
        end = text.find_first_of(separators, at);
        words.push_back(lower_case(text.substr(at, end - at)));
    }
    return words;
}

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

}  // namespace detail
}  // namespace hangtime
