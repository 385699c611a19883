#pragma once

#include <string>
#include <vector>

#include "level_checks.hpp"

/// What the commands that search levels write alike.
namespace hangtime::cli {

/// Refuses an `output` that is a level or one of the `inputs`: a forgotten file name, as in
/// `--junit levels/*.txt`, must not cost a level.
Result<> refuse_to_overwrite(const std::vector<std::string>& inputs, const std::string& output,
                             const std::string& option);
/// False if an error was printed.
bool save_output(const std::string& file, const std::string& text);

std::string place_text(Vec2 place);
std::string window_cell(const RouteJump& jump);
std::string unassisted_cell(const RouteJump& jump);
/// Only none is 0%, and only all is 100%.
std::string percent_text(double share);

struct JunitCase {
    const LoadedLevel& level;
    Exit outcome = Exit::fine;  ///< A failure if `check_failed`; an error if neither that nor fine.
    std::string_view type{};
    std::string why{};
};
std::string junit_file(const std::string& command, const std::vector<JunitCase>& cases);

}  // namespace hangtime::cli
