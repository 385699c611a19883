#include "config/strings.hpp"

#include <algorithm>

namespace hangtime::detail {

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

std::string excerpt(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 80);
    while (size > 0 && size < text.size() && is_continuation(text[size])) --size;
    std::string shown{text.substr(0, size)};
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return size < text.size() ? shown + "..." : shown;
}

}  // namespace hangtime::detail
