#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hangtime::detail {

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
inline constexpr const char* utf16_little = "UTF-16LE";
inline constexpr const char* utf16_big = "UTF-16BE";

/// Converts text by the system's tables; nothing if it has no such encoding. A byte that cannot be
/// converted becomes a replacement character. In UTF-16 it spoils all that follows, so there it
/// becomes a zero, which no text holds.
std::optional<std::string> utf8_from(std::string_view bytes, const char* encoding);

/// The way back, to `utf16_little` or `utf16_big`.
std::optional<std::string> utf16_from(std::string_view utf8, const char* encoding);

}  // namespace hangtime::detail
