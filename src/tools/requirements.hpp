#pragma once

// Requirements in `measure`, `check` and `solve`.

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <hangtime/analysis/requirement_check.hpp>

#include "commands.hpp"

namespace hangtime::cli {

/// A tuning, with its file's requirements and then those of `--require`.
struct RequiredTuning : RequirementSetup {
    std::string text{};  ///< The bytes of its file.
};

/// With any requirement, a misspelt key is refused. `outputs` must outlive the result, and protects
/// the levels that its jumps load, which are read with `mapping`.
Result<RequiredTuning> read_required_tuning(const Setup& setup, OutputFiles& outputs,
                                            MisspeltKey misspelt,
                                            const std::filesystem::path& mapping = {});

struct JudgedRequirement {
    Requirement requirement;
    RequirementStatus status;

    /// "gap: reach.widest_gap >= 5". It is the user's text, not yet `printable`.
    std::string title() const;
    Exit outcome() const;
};
using JudgedRequirements = std::vector<JudgedRequirement>;

/// Fails on the first that is invalid.
Result<JudgedRequirements> judge_requirements(const RequirementSetup& setup);
Exit requirements_outcome(const JudgedRequirements& judged);
/// With a blank line and a heading first. Empty if there are none.
std::string requirements_table(const JudgedRequirements& judged);
nlohmann::ordered_json requirements_json(const JudgedRequirements& judged);

struct SolveOptions {
    Setup setup;
    std::vector<std::string> keys;
    bool json = false;
};

Result<Exit> run_solve(const SolveOptions& options);

}  // namespace hangtime::cli
