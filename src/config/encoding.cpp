#include "config/encoding.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/utf8.hpp"
#include "config/strings.hpp"

namespace hangtime::detail {
namespace {

/// Bytes 0x80 to 0x9F of Windows-1252; every other byte is its own code point.
constexpr std::u32string_view windows_extras =
    U"\x20AC\x81\x201A\x192\x201E\x2026\x2020\x2021\x2C6\x2030\x160\x2039\x152\x8D\x17D\x8F"
    U"\x90\x2018\x2019\x201C\x201D\x2022\x2013\x2014\x2DC\x2122\x161\x203A\x153\x9D\x17E\x178";

std::optional<char32_t> take_utf16(std::string_view& bytes, bool big) {
    const auto take_unit = [&]() -> std::optional<char32_t> {
        if (bytes.size() < 2) return {};
        const char32_t unit = byte_value(bytes[big ? 0 : 1]) << 8 | byte_value(bytes[big ? 1 : 0]);
        bytes.remove_prefix(2);
        return unit;
    };
    const auto high = take_unit();
    if (!high || !is_surrogate(*high)) return high;
    const auto low = take_unit();
    if (*high >= 0xDC00 || !low || *low < 0xDC00 || *low > 0xDFFF) return {};
    return 0x10000 + ((*high - 0xD800) << 10) + (*low - 0xDC00);
}

std::optional<char32_t> take_character(std::string_view& bytes, Encoding encoding) {
    if (encoding == Encoding::utf8) return take_utf8(bytes);
    if (encoding != Encoding::windows_1252) {
        return take_utf16(bytes, encoding == Encoding::utf16_big);
    }
    const char32_t c = byte_value(bytes[0]);
    bytes.remove_prefix(1);
    return c >= 0x80 && c < 0xA0 ? windows_extras[c - 0x80] : c;
}

void put_utf8(std::string& out, char32_t c) {
    constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
    auto more = std::size_t{c >= 0x80} + std::size_t{c >= 0x800} + std::size_t{c >= 0x10000};
    out += static_cast<char>(lead[more] | c >> (6 * more));
    while (more-- > 0) out += static_cast<char>(0x80 | (c >> (6 * more) & 0x3F));
}

void put_character(std::string& out, char32_t c, Encoding encoding) {
    if (encoding == Encoding::utf8) {
        put_utf8(out, c);
    } else if (encoding == Encoding::windows_1252) {
        const std::size_t extra = windows_extras.find(c);
        if (extra != std::u32string_view::npos) c = static_cast<char32_t>(0x80 + extra);
        out += c < 0x100 ? static_cast<char>(c) : '?';
    } else if (c >= 0x10000) {
        put_character(out, 0xD800 + ((c - 0x10000) >> 10), encoding);
        put_character(out, 0xDC00 + (c & 0x3FF), encoding);
    } else {
        const bool big = encoding == Encoding::utf16_big;
        out += static_cast<char>(big ? c >> 8 : c);
        out += static_cast<char>(big ? c : c >> 8);
    }
}

/// Takes the run of ASCII at the front that needs no care: most of any large file.
std::string_view take_plain(std::string_view& bytes) {
    const auto* end = std::find_if(bytes.data(), bytes.data() + bytes.size(), [](char byte) {
        return static_cast<signed char>(byte) <= '\r';
    });
    const std::string_view run{bytes.data(), static_cast<std::size_t>(end - bytes.data())};
    bytes.remove_prefix(run.size());
    return run;
}

TextStyle guess_style(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return {Encoding::utf16_little, "\xFF\xFE"};
    if (bytes.starts_with("\xFE\xFF")) return {Encoding::utf16_big, "\xFE\xFF"};

    // Unmarked UTF-16 shows in the zero halves of its ASCII characters.
    std::array<std::size_t, 2> zeros{};
    for (auto i = bytes.find('\0'); i != std::string_view::npos; i = bytes.find('\0', i + 1))
        ++zeros[i % 2];
    if (std::max(zeros[0], zeros[1]) > bytes.size() / 8) {
        return {zeros[0] > zeros[1] ? Encoding::utf16_big : Encoding::utf16_little};
    }

    TextStyle style;
    if (bytes.starts_with("\xEF\xBB\xBF")) style.mark = "\xEF\xBB\xBF";
    do take_plain(bytes);
    while (!bytes.empty() && take_utf8(bytes));
    if (!bytes.empty()) style.encoding = Encoding::windows_1252;
    return style;
}

}  // namespace

Result<DecodedText> decode(std::string_view bytes) {
    DecodedText decoded{{}, guess_style(bytes)};
    bytes.remove_prefix(decoded.style.mark.size());
    decoded.text.reserve(bytes.size());
    int lines = 0;
    int returns = 0;
    int pairs = 0;
    for (char32_t previous = 0; !bytes.empty();) {
        const char32_t c = take_character(bytes, decoded.style.encoding).value_or(0);
        if (c == 0) {
            return Problem{.message = "this is binary or damaged, not text; save it as UTF-8",
                           .line = lines + 1};
        }
        if (c == '\n' && previous == '\r') {
            ++pairs;
        } else {
            returns += c == '\r' ? 1 : 0;
            lines += c == '\r' || c == '\n' ? 1 : 0;
            put_utf8(decoded.text, c == '\r' ? U'\n' : c);
        }
        previous = c;
        if (decoded.style.encoding != Encoding::utf8) continue;
        const std::string_view plain = take_plain(bytes);
        decoded.text += plain;
        if (!plain.empty()) previous = byte_value(plain.back());
    }
    if (returns > lines - returns) decoded.style.line_end = 2 * pairs >= returns ? "\r\n" : "\r";
    return decoded;
}

std::string encode(std::string_view text, const TextStyle& style) {
    std::string bytes{style.mark};
    while (!text.empty()) {
        const auto c = take_utf8(text);
        if (!c) text.remove_prefix(1);
        if (c == U'\n') {
            for (const char end : style.line_end) {
                put_character(bytes, byte_value(end), style.encoding);
            }
        } else {
            put_character(bytes, c.value_or(U'?'), style.encoding);
        }
    }
    return bytes;
}

}  // namespace hangtime::detail
