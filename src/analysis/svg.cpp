#include "analysis/svg.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/text.hpp>

namespace hangtime::svg {

std::string rounded(double value, double parts) {
    if (std::isnan(value)) return "0";
    return format_number(std::round(std::clamp(value, -1e9, 1e9) * parts) / parts);
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '<': safe += "&lt;"; break;
            case '>': safe += "&gt;"; break;
            case '&': safe += "&amp;"; break;
            case '"': safe += "&quot;"; break;
            case '\'': safe += "&#39;"; break;
            default: safe += letter;
        }
    }
    return safe;
}

std::string attribute(std::string_view name, double value) {
    return ' ' + std::string{name} + "=\"" + rounded(value, 1000) + '"';
}

std::string paint(std::string_view name, const Color& color) {
    const std::string key{name};
    if (color.a <= 0) return ' ' + key + "=\"none\"";
    constexpr std::string_view digits = "0123456789abcdef";
    const auto bytes = to_bytes(color);
    std::string text = ' ' + key + "=\"#";
    for (const unsigned byte : {bytes[0], bytes[1], bytes[2]})
        text += {digits[byte / 16], digits[byte % 16]};
    return text + '"' + (color.a < 1 ? attribute(key + "-opacity", color.a) : "");
}

std::string text_at(Vec2 at, std::string_view style, std::string_view text) {
    return "<text x=\"" + rounded(at.x) + "\" y=\"" + rounded(at.y) + "\" " + std::string{style} +
           '>' + escaped(text) + "</text>\n";
}

}  // namespace hangtime::svg
