#pragma once

// Base64, in either alphabet of RFC 4648.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hangtime::base64 {

inline constexpr std::string_view usual_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr std::string_view url_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Only the usual alphabet is padded.
inline std::string encode(std::string_view bytes, std::string_view digits = usual_digits) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        for (std::size_t i = 0; i <= group.size(); ++i) text += digits[bits >> (18 - 6 * i) & 63];
    }
    if (digits == usual_digits) text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

/// Skips padding and white space. Empty if any other character is no digit.
template <class Bytes = std::string>
std::optional<Bytes> decode(std::string_view text, std::string_view digits = usual_digits) {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; const char letter : digits)
        values[static_cast<unsigned char>(letter)] = value++;
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const int value = values[static_cast<unsigned char>(letter)];
        if (value < 0) {
            if (std::string_view{"= \t\r\n"}.find(letter) != std::string_view::npos) continue;
            return std::nullopt;
        }
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<typename Bytes::value_type>(bits >> held));
    }
    return bytes;
}

}  // namespace hangtime::base64
