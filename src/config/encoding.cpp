// Bytes to UTF-8 and back. A file's first bytes decide its encoding.
#include <algorithm>
#include <array>
#include <optional>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>

#include "config/detail.hpp"
#include "config/transcode.hpp"

namespace hangtime {
namespace {

constexpr std::string_view utf8_mark = "\uFEFF";

/// Null unless it is UTF-16. With no byte order mark, its first character has a zero byte, which
/// 8-bit text never has.
const char* utf16_of(std::string_view bytes) {
    if (bytes.size() < 2) return nullptr;
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return detail::utf16_little;
    return bytes.starts_with("\xFE\xFF") || bytes[0] == 0 ? detail::utf16_big : nullptr;
}

/// What an XML declaration names, in lower case; empty if there is none.
std::string declared_encoding(std::string_view bytes) {
    if (!bytes.starts_with("<?xml")) return {};
    const std::string_view declaration = bytes.substr(0, bytes.find("?>"));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return {};
    const std::string_view name = declaration.substr(quote + 1, 40);
    return lower_case(name.substr(0, name.find_first_of("\"'/")));
}

bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

/// Takes one character or line end off the front of 8-bit text, and returns it as UTF-8.
std::string_view take_decoded(std::string_view& bytes) {
    const std::string_view before = bytes;
    if (bytes[0] == '\r') {
        bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : 1);
        return "\n";
    }
    if (detail::take_utf8(bytes)) return before.substr(0, before.size() - bytes.size());
    static const auto windows_1252 = [] {
        std::array<std::string, 0x80> table;
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = detail::utf8_from(std::string(1, static_cast<char>(0x80 + i)), "CP1252")
                           .value_or(std::string{detail::replacement_character});
        }
        return table;
    }();
    bytes.remove_prefix(1);
    return windows_1252[static_cast<unsigned char>(before[0]) - 0x80U];
}

std::string_view without_mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
}

std::string decode_8_bit(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (bytes = without_mark(bytes); !bytes.empty();) {
        // Most of a large file is ASCII, which is copied a run at a time.
        std::size_t run = 0;
        while (run < bytes.size() && is_ascii(bytes[run]) && bytes[run] != '\r') ++run;
        text += bytes.substr(0, run);
        bytes.remove_prefix(run);
        if (!bytes.empty()) text += take_decoded(bytes);
    }
    return text;
}

Result<std::string> decode_unless_binary(std::string_view bytes) {
    const std::size_t zero = bytes.find('\0');
    std::string text = decode_8_bit(bytes.substr(0, zero));
    if (zero == std::string_view::npos) return text;
    return Problem{.message = "this is binary or damaged, not text; save it as UTF-8",
                   .line = 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'))};
}

}  // namespace

Result<std::string> decode_text(std::string_view bytes) {
    std::string encoding = declared_encoding(bytes);
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    if (encoding.starts_with("utf") ||
        (!encoding.empty() && std::all_of(bytes.begin(), bytes.end(), is_ascii)))
        encoding.clear();
    const char* utf16 = utf16_of(bytes);
    if (utf16 != nullptr) encoding = utf16;
    if (encoding.empty()) return decode_unless_binary(bytes);

    const std::optional<std::string> utf8 = detail::utf8_from(bytes, encoding.c_str());
    if (utf8) return decode_unless_binary(*utf8);
    return Problem{
        .message = "the encoding " + detail::in_quotes(encoding) + " is unknown; save it as UTF-8",
        .line = 1};
}

namespace detail {

Result<EditedText> EditedText::from(std::string_view bytes) {
    Result<std::string> text = decode_text(bytes);
    if (!text) return text.error();
    EditedText file;
    file.utf16_ = utf16_of(bytes);
    file.stored_ =
        file.utf16_ != nullptr ? utf8_from(bytes, file.utf16_).value_or("") : std::string{bytes};
    file.text_ = decode_8_bit(file.stored_);
    return file;
}

void EditedText::replace(std::size_t begin, std::size_t end, std::string_view utf8) {
    HANGTIME_ASSERT(begin <= end && end <= text_.size());
    const auto stored_offset = [&](std::size_t offset) {
        std::string_view rest = without_mark(stored_);
        for (std::size_t at = 0; at < offset && !rest.empty();) at += take_decoded(rest).size();
        return stored_.size() - rest.size();
    };
    const std::size_t first_end = stored_.find_first_of("\r\n");
    std::string line_end = "\n";
    if (first_end != std::string::npos && stored_[first_end] == '\r')
        line_end = stored_[first_end + 1] == '\n' ? "\r\n" : "\r";
    std::string added;
    for (const char byte : utf8) added += byte == '\n' ? line_end : std::string{byte};

    const std::size_t from = stored_offset(begin);
    stored_.replace(from, stored_offset(end) - from, added);
    text_ = decode_8_bit(stored_);
}

std::string EditedText::bytes() const {
    // If the system cannot convert back, the same text is saved as UTF-8.
    return utf16_ != nullptr ? utf16_from(stored_, utf16_).value_or(stored_) : stored_;
}

}  // namespace detail
}  // namespace hangtime
