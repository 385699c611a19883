#include "platform/folders.hpp"

#include <memory>

#include <SDL.h>
#include <fmt/format.h>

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
        if (!exists(symlink_status(path, ignored))) return path;
    }
}

hangtime::Problem set_aside(const std::filesystem::path& file, hangtime::Problem problem) {
    const std::filesystem::path aside = unused_path(file.parent_path() / file.stem(), ".damaged");
    std::error_code error;
    rename(file, aside, error);
    problem.message += error ? "; it could not be set aside: " + error.message()
                             : "; it was set aside as " + aside.filename().string();
    return problem;
}

}  // namespace demo
