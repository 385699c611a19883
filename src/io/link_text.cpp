#include "io/link_text.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <optional>

#include <hangtime/base/text.hpp>
#include <hangtime/io/playtest_link.hpp>

#include "io/base64.hpp"
#include "io/replay_container.hpp"

namespace hangtime {
namespace link_io {
namespace {

constexpr std::string_view link_mark = "#hangtime";
constexpr std::size_t check_digits = 8;

/// In hexadecimal, as a chat program takes a last `-` or `_` for punctuation.
std::string check_of(std::string_view digits) {
    std::array<char, check_digits + 1> text{};
    std::snprintf(text.data(), text.size(), "%08x", replay::checksum(digits));
    return text.data();
}

/// Undoes `%2D`, and the `%252D` that a second redirect makes of it.
std::string percent_decoded(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        plain += letter;
        if (plain.size() < 3 || plain[plain.size() - 3] != '%') continue;
        const char* end = plain.data() + plain.size();
        unsigned char code = 0;
        if (std::from_chars(end - 2, end, code, 16).ptr == end)
            plain.replace(plain.size() - 3, 3, 1, static_cast<char>(code));
    }
    return plain;
}

/// What follows the mark, with only the characters that a link has. A bare link may lack its `#`.
std::optional<std::string> after_mark(std::string_view text) {
    std::string kept = "#";
    for (const char letter : percent_decoded(text)) {
        if (letter == '#' || base64::url_digits.find(letter) != std::string_view::npos)
            kept += letter;
    }
    // The last resort is the start, where a site's name may look the same.
    for (std::size_t at = kept.find(link_mark, 1); at != std::string::npos;
         at = kept.find(link_mark, at + 1)) {
        const std::size_t next = at + link_mark.size();
        if (next == kept.size() || (kept[next] >= '0' && kept[next] <= '9'))
            return kept.substr(next);
    }
    if (trimmed(text).starts_with(link_mark.substr(1))) return kept.substr(link_mark.size());
    return std::nullopt;
}

/// Takes a number and its dash off the front.
std::optional<std::size_t> take_count(std::string_view& text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (error != std::errc{} || !text.starts_with('-')) return std::nullopt;
    text.remove_prefix(1);
    return count;
}

Problem broken_link(const std::string& how) {
    return {"the link is " + how + "; copy all of it again, or ask for a file"};
}

}  // namespace

Problem too_large(const std::string& limit) {
    return {"the link is too large: the limit is " + limit + "; ask for a file"};
}

std::string to_fragment(std::string_view bytes) {
    std::string digits = base64::encode(bytes, base64::url_digits);
    digits += check_of(digits);
    return std::string{link_mark} + std::to_string(LinkLimits::format) + '-' +
           std::to_string(digits.size()) + '-' + digits;
}

Result<std::string> from_fragment(std::string_view text) {
    const Problem too_long = too_large(std::to_string(LinkLimits::max_characters) + " characters");
    if (text.size() > LinkLimits::max_text_bytes) return too_long;
    const std::optional<std::string> kept = after_mark(text);
    if (!kept) return Problem{"this is not a Hangtime link, or it is cut off before '#hangtime'"};
    std::string_view rest = *kept;
    const std::optional<std::size_t> format = take_count(rest);
    if (format > LinkLimits::format) {
        return Problem{"the link is from a newer version of Hangtime: its format is " +
                       std::to_string(*format) + " and this reads up to " +
                       std::to_string(LinkLimits::format) + "; update to open it"};
    }
    const std::size_t count = format > 0U ? take_count(rest).value_or(0) : 0;
    if (count < check_digits) return broken_link(rest.empty() ? "cut off" : "damaged");
    if (count > LinkLimits::max_characters) return too_long;
    if (rest.size() < count) {
        return broken_link("cut off: it has " + std::to_string(rest.size()) + " of its " +
                           std::to_string(count) + " characters");
    }
    const std::string_view digits = rest.substr(0, count - check_digits);
    std::optional<std::string> bytes = base64::decode(digits, base64::url_digits);
    if (!bytes || rest.substr(digits.size(), check_digits) != check_of(digits))
        return broken_link("damaged or cut off: its checksum does not match");
    return std::move(*bytes);
}

}  // namespace link_io

bool is_link(std::string_view text) {
    text = trimmed(text.substr(0, LinkLimits::max_text_bytes));
    if (text.starts_with("https://") || text.starts_with("http://")) return true;
    const std::optional<std::string> kept = link_io::after_mark(text);
    if (!kept) return false;
    std::string_view rest = *kept;
    return text.find(link_io::link_mark) != std::string_view::npos ||
           (link_io::take_count(rest) && link_io::take_count(rest));
}

}  // namespace hangtime
