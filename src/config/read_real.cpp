#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/config/read_real.hpp>

namespace hangtime {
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

}  // namespace hangtime
