#include "platform/assets.hpp"

#include <memory>

#include <SDL.h>

namespace demo {

std::filesystem::path asset(const std::filesystem::path& name) {
    const std::unique_ptr<char, decltype(&SDL_free)> program_folder{SDL_GetBasePath(), SDL_free};
    if (program_folder) {
        auto beside = std::filesystem::path{program_folder.get()} / "assets" / name;
        std::error_code ignored;
        if (std::filesystem::exists(beside, ignored)) return beside;
    }
    return HANGTIME_ASSETS_DIR / name;
}

}  // namespace demo
