#pragma once

#include <string>
#include <string_view>

namespace hangtime {

/// Whether these are the bytes of a .aseprite file, which is easily taken for its export.
inline bool is_aseprite_drawing(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

/// Aseprite writes the line breaks and tabs of user data raw, which JSON forbids. This escapes
/// them, and leaves all that follows on its own line.
std::string with_user_data_escaped(std::string_view json);

}  // namespace hangtime
