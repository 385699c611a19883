#include "platform/folders.hpp"

#include <memory>

#include <SDL.h>
#include <fmt/core.h>

namespace demo {

std::filesystem::path user_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetPrefPath("", "hangtime"),
                                                            SDL_free};
    if (!folder) return {};
    return reinterpret_cast<const char8_t*>(folder.get());
}

std::filesystem::path unused_path(const std::filesystem::path& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        std::filesystem::path path = stem;
        path += fmt::format("-{}{}", number, extension);
        std::error_code ignored;
        if (!exists(path, ignored)) return path;
    }
}

}  // namespace demo
