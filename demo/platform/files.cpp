#include "platform/files.hpp"

#include <fstream>
#include <memory>
#include <string>

#include <SDL.h>
#include <fmt/format.h>

#include <hangtime/config/paths.hpp>

namespace demo {
namespace {

using hangtime::to_path;

std::filesystem::path beside_program(const char* name) {
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetBasePath(), SDL_free};
    return (to_path(folder ? folder.get() : "") / to_path(name)).lexically_normal();
}

std::filesystem::path find_assets() {
    std::string source;
    std::getline(std::ifstream{beside_program("hangtime-demo.assets")}, source);
    std::error_code ignored;
    if (is_directory(to_path(source), ignored)) return to_path(source);
    const std::filesystem::path beside = beside_program("assets");
    return is_directory(beside, ignored) ? beside : beside_program(HANGTIME_INSTALLED_ASSETS);
}

const std::filesystem::path& assets_folder() {
    static const std::filesystem::path folder = find_assets();
    return folder;
}

}  // namespace

hangtime::Result<> check_assets() {
    std::error_code ignored;
    if (is_directory(assets_folder(), ignored)) return {};
    return hangtime::Problem{
        fmt::format("its assets are in neither {} nor {}; if it came in a zip, unpack all of it",
                    beside_program("assets").string(), assets_folder().string())};
}

std::filesystem::path asset(const std::filesystem::path& name) {
    return assets_folder() / name;
}

std::filesystem::path font_file(const char* name) {
    std::error_code ignored;
    for (const std::filesystem::path& folder : {asset("fonts"), beside_program("fonts")}) {
        if (is_regular_file(folder / name, ignored)) return folder / name;
    }
    return {};
}

bool can_edit_asset(const std::filesystem::path& name) {
    using std::filesystem::perms;
    if (assets_folder() == beside_program(HANGTIME_INSTALLED_ASSETS)) return false;
    std::error_code ignored;
    // Root can open any file, but a save still respects a read-only one.
    const perms allowed = status(asset(name), ignored).permissions();
    return (allowed & perms::owner_write) != perms::none &&
           std::fstream{asset(name), std::ios::in | std::ios::out}.is_open();
}

std::filesystem::path user_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetPrefPath("", "hangtime"),
                                                            SDL_free};
    if (!folder) return {};
    return to_path(folder.get());
}

std::filesystem::path unused_path(const std::filesystem::path& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        std::filesystem::path path = stem;
        path += hangtime::to_path(fmt::format("-{}{}", number, extension));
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
