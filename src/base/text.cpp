#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <hangtime/base/text.hpp>

namespace hangtime {

std::string format_number(double value) {
    if (value == 0) return "0";  // never "-0"
    std::array<char, 40> digits{};
#ifdef __cpp_lib_to_chars
    const bool plain = std::abs(value) >= 1e-5 && std::abs(value) < 1e15;
    const auto style = plain ? std::chars_format::fixed : std::chars_format::general;
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), value, style).ptr};
#else
    for (int precision = 15; precision <= 17; ++precision) {
        std::snprintf(digits.data(), digits.size(), "%.*g", precision, value);
        if (std::strtod(digits.data(), nullptr) == value) break;
    }
    std::replace(digits.begin(), digits.end(), ',', '.');
    return digits.data();
#endif
}

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

}  // namespace hangtime
