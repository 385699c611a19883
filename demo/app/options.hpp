#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hangtime/config/param_file.hpp>

#include "sim/remote_play.hpp"

namespace demo {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

/// The command line. A path that was not given is empty.
struct Options {
    std::filesystem::path level;
    std::vector<std::filesystem::path> more_runs;  ///< To be shown together with `level`.
    std::string level_name;                        ///< Within an LDtk project.
    std::filesystem::path mapping;
    std::string link;  ///< Given in place of a level.
    std::string site;
    std::string room;
    std::string lesson;
    hangtime::TuningOptions tuning;
    int tick_rate = 60;
    std::filesystem::path script;
    std::filesystem::path second_script;
    Company company = Company::alone;
    Meeting meeting;
    std::filesystem::path actions;
    std::filesystem::path record;
    std::filesystem::path user_folder;  ///< For all that is saved unasked. Empty for none.
    std::optional<int> frames;
    std::filesystem::path screenshot;
    std::filesystem::path hero;
    std::filesystem::path filmstrip;
    std::string clip;  ///< Of the filmstrip.
    std::pair<int, int> size{1280, 720};
    bool pixel_art = false;
    bool collision = false;
    bool no_effects = false;
    bool sound = false;  ///< Even off screen.
    bool log = false;
    bool time_frames = false;
};

/// The options; or, once help or an error has been printed, the status to exit with.
std::variant<Options, int> parse_options(int count, const char* const* arguments);

}  // namespace demo
