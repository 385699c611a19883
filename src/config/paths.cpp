#include <hangtime/config/paths.hpp>

#include "config/windows_text.hpp"

namespace hangtime {

std::filesystem::path to_path(std::string_view utf8) {
#ifdef _WIN32
    return detail::widened(utf8, CP_UTF8);
#else
    return utf8;
#endif
}

std::string to_utf8(const std::filesystem::path& path) {
#ifdef _WIN32
    return detail::narrowed(path.native());
#else
    return path.native();
#endif
}

std::string to_generic_utf8(const std::filesystem::path& path) {
    return to_utf8(path.generic_string<std::filesystem::path::value_type>());
}

}  // namespace hangtime
