#pragma once

#include <functional>
#include <string>
#include <vector>

#include "level_checks.hpp"

/// What the commands that search levels write alike.
namespace hangtime::cli {

/// Claims the files of `--junit` and `--report`.
Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report);
/// Writes what `make` gives, unless `file` is empty. False if an error was printed.
bool save_output(const OutputFiles& outputs, const std::filesystem::path& file, OutputKind kind,
                 const std::function<std::string()>& make);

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
