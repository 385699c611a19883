#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include <hangtime/config/param_file.hpp>

#include "config/strings.hpp"

namespace hangtime {
namespace {

/// Why text that starts as a number does not end as one.
std::string explain_tail(std::string_view text, std::string_view tail) {
    if (tail.size() > 1 && tail[0] == ',' && detail::is_digit(tail[1])) {
        std::string pointed{text};
        std::replace(pointed.begin(), pointed.end(), ',', '.');
        if (!parse_number(pointed)) return " has a comma; write a decimal point and no separators";
        std::string advice = " has a decimal comma; write " + detail::excerpt(pointed);
        if (tail.size() == 4) {
            std::erase(pointed, '.');
            advice += ", or " + detail::excerpt(pointed) + " if it separates thousands";
        }
        return advice;
    }
    return " is not a number; remove " + detail::in_quotes(detail::trimmed(tail));
}

}  // namespace

Result<double> parse_number(std::string_view text) {
    text = detail::trimmed(text);
    if (text.empty()) return Problem{.message = "the number is missing"};
    const auto refuse = [&](const std::string& cause) {
        return Problem{.message = detail::in_quotes(text) + cause};
    };

    constexpr std::string_view typeset_minus = "\u2212";
    std::string plain{text};
    if (text.starts_with(typeset_minus)) plain.replace(0, typeset_minus.size(), "-");
    if (text.starts_with('+') && !text.starts_with("+-")) plain.erase(0, 1);

    double value = 0;
    const auto [stop, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    const std::string_view tail = std::string_view{plain}.substr(std::size_t(stop - plain.data()));
    if (error == std::errc::result_out_of_range) return refuse(" is too large or too small");
    if (error != std::errc{} || (!std::isfinite(value) && !tail.empty())) {
        return refuse(" is not a number; write one such as 3 or 0.5");
    }
    if (!tail.empty()) return refuse(explain_tail(plain, tail));
    if (std::isnan(value)) return refuse(" is NaN, not a number; write one such as 3 or 0.5");
    if (std::isinf(value)) return refuse(" is infinite; write a finite number");
    return value == 0 ? 0.0 : value;  // A negative zero would hash differently.
}

}  // namespace hangtime
