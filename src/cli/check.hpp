#pragma once

#include <string>
#include <vector>

#include "level_checks.hpp"

namespace hangtime::cli {

struct CheckCommandOptions {
    Setup setup;
    SearchSetup search;
    std::vector<std::string> levels;
    bool json = false;
    bool jumps = false;
    std::string junit;
    std::string report;
    std::string witness;
};

Result<Exit> run_check(CheckCommandOptions options);

/// What `check` found, and how it was asked.
struct CheckRun {
    const CheckCommandOptions& options;
    std::vector<CheckedLevel> levels{};
    std::vector<std::string> witnesses{};  ///< For each level, the file that was written, if any.
};

std::string check_table(const CheckRun& run);
std::string check_json(const CheckRun& run);
std::string check_junit(const CheckRun& run);

/// Writes every one that it can, and fills in `run.witnesses`. False if an error was printed.
bool write_witnesses(CheckRun& run);

}  // namespace hangtime::cli
