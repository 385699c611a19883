#include <array>

#include <hangtime/io/level_file.hpp>

namespace hangtime {

std::string_view meaning_name(Meaning meaning) {
    static constexpr std::array names{"scenery",     "solid",          "one_way", "slope_up",
                                      "slope_down",  "ladder",         "hazard",  "goal",
                                      "spawn",       "checkpoint",     "pickup",  "spring",
                                      "camera_room", "moving_platform"};
    static_assert(names.size() == static_cast<std::size_t>(Meaning::moving_platform) + 1);
    return names[static_cast<std::size_t>(meaning)];
}

std::filesystem::path mapping_path(const std::filesystem::path& level) {
    return std::filesystem::path{level}.replace_extension(".hangtime.toml");
}

}  // namespace hangtime
