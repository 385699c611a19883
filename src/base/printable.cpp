#include <hangtime/base/text.hpp>

#include "base/utf8.hpp"

namespace hangtime {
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

}  // namespace hangtime
