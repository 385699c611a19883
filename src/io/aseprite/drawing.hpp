#pragma once

#include <string_view>

namespace hangtime {

/// Whether these are the bytes of a .aseprite file, which is easily taken for its export.
inline bool is_aseprite_drawing(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

}  // namespace hangtime
