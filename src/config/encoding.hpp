#pragma once

#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime::detail {

enum class Encoding { utf8, utf16_little, utf16_big, windows_1252 };

/// How a text was stored.
struct TextStyle {
    Encoding encoding = Encoding::utf8;
    std::string_view mark{};
    std::string_view line_end = "\n";  ///< The commonest, if they are mixed.
};

struct DecodedText {
    std::string text;
    TextStyle style;
};

Result<DecodedText> decode(std::string_view bytes);

/// The reverse of `decode`. A character that the encoding lacks becomes '?'.
std::string encode(std::string_view text, const TextStyle& style);

}  // namespace hangtime::detail
