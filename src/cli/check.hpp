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
    std::vector<std::string> witnesses{};  ///< For each level, its witness file, if any.
};

std::string check_table(const CheckRun& run);
std::string check_json(const CheckRun& run);
std::string check_junit(const CheckRun& run);

/// For each level, the file in `folder` that its witness would go to. All are empty with no folder.
Result<std::vector<std::string>> claim_witnesses(OutputFiles& outputs, const std::string& folder,
                                                 const std::vector<LoadedLevel>& levels);
/// Writes every one that it can, and clears the rest of `run.witnesses`. False if an error was
/// printed.
bool write_witnesses(const OutputFiles& outputs, CheckRun& run);

}  // namespace hangtime::cli
