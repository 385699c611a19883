// Windows has its own conversions, and every other system has iconv.
#include "config/transcode.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include <hangtime/base/text.hpp>

#ifdef _WIN32
#include "config/windows_text.hpp"
#else
#include <iconv.h>
#endif

namespace hangtime::detail {
namespace {

bool is_utf16(std::string_view encoding) {
    return encoding == utf16_little || encoding == utf16_big;
}

}  // namespace

#ifdef _WIN32

namespace {

/// Windows' number for an encoding's name, or 0.
UINT code_page_named(std::string_view encoding) {
    using Row = std::pair<std::string_view, UINT>;
    constexpr std::array named{
        Row{"latin1", 28591},  Row{"latin2", 28592},  Row{"koi8r", 20866},    Row{"koi8u", 21866},
        Row{"shiftjis", 932},  Row{"sjis", 932},      Row{"eucjp", 20932},    Row{"gb2312", 936},
        Row{"gbk", 936},       Row{"gb18030", 54936}, Row{"euckr", 949},      Row{"big5", 950},
        Row{"usascii", 20127}, Row{"ascii", 20127},   Row{"macintosh", 10000}};
    // The number that follows one of these is added to its base.
    constexpr std::array families{Row{"windows", 0}, Row{"cp", 0}, Row{"ibm", 0},
                                  Row{"iso8859", 28590}};
    std::string name = lower_case(encoding);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    for (const auto& [known, page] : named) {
        if (name == known) return page;
    }
    for (const auto& [prefix, base] : families) {
        if (!name.starts_with(prefix)) continue;
        const char* end = name.data() + name.size();
        std::uint16_t number = 0;
        if (std::from_chars(name.data() + prefix.size(), end, number).ptr == end)
            return base + number;
    }
    return 0;
}

/// Between an encoding's byte order and that of Windows, which is little-endian.
std::string reordered(std::string bytes, std::string_view encoding) {
    for (std::size_t at = 0; encoding == utf16_big && at + 1 < bytes.size(); at += 2)
        std::swap(bytes[at], bytes[at + 1]);
    return bytes;
}

std::wstring wide_from_utf16(const std::string& bytes) {
    std::wstring wide(bytes.size() / 2, L'\0');
    std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
    for (std::size_t at = 0; at < wide.size(); ++at) {
        if (IS_SURROGATE_PAIR(wide[at], wide[at + 1]))
            ++at;
        else if (IS_HIGH_SURROGATE(wide[at]) || IS_LOW_SURROGATE(wide[at]))
            wide[at] = L'\0';
    }
    if (bytes.size() % 2 != 0) wide += L'\0';
    return wide;
}

}  // namespace

std::optional<std::string> utf8_from(std::string_view bytes, const char* encoding) {
    if (is_utf16(encoding))
        return narrowed(wide_from_utf16(reordered(std::string{bytes}, encoding)));
    const UINT page = code_page_named(encoding);
    if (IsValidCodePage(page) == 0) return std::nullopt;
    std::wstring wide = widened(bytes, page);
    // Windows fills the gaps in its own code pages with control characters.
    const auto fills_gap = [&](wchar_t c) { return page / 10 == 125 && c >= 0x80 && c < 0xA0; };
    std::replace_if(wide.begin(), wide.end(), fills_gap, L'\xFFFD');
    return narrowed(wide);
}

std::optional<std::string> utf16_from(std::string_view utf8, const char* encoding) {
    const std::wstring wide = widened(utf8, CP_UTF8);
    return reordered({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}, encoding);
}

#else

namespace {

std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter{opened,
                                                                                      iconv_close};
    std::string converted;
    std::array<char, 4096> block{};
    char* in = const_cast<char*>(bytes.data());  // iconv does not write to it.
    for (std::size_t left = bytes.size(); left > 0;) {
        char* out = block.data();
        std::size_t room = block.size();
        const bool failed = iconv(opened, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
        converted.append(block.data(), out);
        if (!failed) continue;
        converted += is_utf16(from) ? std::string_view{"\0", 1} : replacement_character;
        ++in;
        --left;
    }
    return converted;
}

}  // namespace

std::optional<std::string> utf8_from(std::string_view bytes, const char* encoding) {
    return transcode(bytes, encoding, "UTF-8");
}

std::optional<std::string> utf16_from(std::string_view utf8, const char* encoding) {
    return transcode(utf8, "UTF-8", encoding);
}

#endif

}  // namespace hangtime::detail
