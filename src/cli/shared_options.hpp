#pragma once

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "level_checks.hpp"

namespace hangtime::cli {

/// For every command that simulates.
void add_setup(CLI::App& command, Setup& setup);
/// For every command that takes a level.
void add_level_options(CLI::App& command, LevelOptions& options);
/// For every command that searches levels.
void add_search_options(CLI::App& command, SearchSetup& setup);

}  // namespace hangtime::cli
