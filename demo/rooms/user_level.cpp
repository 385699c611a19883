#include "rooms/user_level.hpp"

#include <utility>

#include <hangtime/config/file.hpp>

#include "rooms/art.hpp"
#include "rooms/campaign.hpp"

namespace demo {

hangtime::Result<UserLevel> UserLevel::open(LevelRequest request) {
    request.options.art = true;
    auto file = hangtime::load_level_file(request.path, request.options);
    if (!file) return file.error();
    for (const hangtime::Problem& warning : read_moves(file->level).warnings)
        file->level.warnings.push_back(warning);
    Place place{.name = "file"};
    if (is_game_level(file->level)) {
        place = make_game_place(place.name, std::move(file->level));
        file->art = {};  // its tiles are only for the editor
    } else {
        place.level = std::make_shared<const hangtime::Level>(std::move(file->level));
    }
    for (const hangtime::ArtImage& image : file->art.images) file->sources.push_back(image.file);
    hangtime::Warnings warnings = place.level->warnings;
    place.art = load_art(std::move(file->art), warnings);
    return UserLevel{std::move(request),      std::move(place),        std::move(file->name),
                     std::move(file->names),  std::move(file->layers), std::move(warnings),
                     std::move(file->sources)};
}

std::vector<std::filesystem::path> files_needed(LevelRequest request) {
    std::vector<std::filesystem::path> files;
    request.options.read = [&](const std::filesystem::path& file) -> hangtime::Result<std::string> {
        files.push_back(file);
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(file, ignored)) return hangtime::Problem{};
        return hangtime::read_file(file, hangtime::max_level_file_bytes);
    };
    static_cast<void>(hangtime::load_level_file(request.path, request.options));
    return files;
}

}  // namespace demo
