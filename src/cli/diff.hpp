#pragma once

#include <string>
#include <vector>

#include <hangtime/analysis/tuning_diff.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {

struct DiffOptions {
    std::string old_file;
    std::string new_file;
    Setup setup;  ///< For both sides, each with its own file.
    SearchSetup search;
    std::vector<std::string> levels;
    bool json = false;
    std::string junit;
    std::string report;
};

Result<Exit> run_diff(const DiffOptions& options);

struct ComparedLevel {
    CheckedLevel before;
    CheckedLevel after;
    LevelDiff diff{};

    bool has_error() const { return before.error || after.error; }
    /// The status that it would give alone.
    Exit outcome() const;
    /// The name of its change, or "error".
    std::string_view outcome_name() const;
    /// Where it breaks, or why it was not compared. Empty if there is nothing to say.
    std::string explain(const SearchSetup& setup) const;
};

/// What `diff` found, and how it was asked.
struct DiffRun {
    const DiffOptions& options;
    std::vector<KeyChange> keys{};
    std::vector<FigureChange> figures{};
    std::vector<ComparedLevel> levels{};
};

/// Rows for the terminal and the page alike: name, old, new, the change of a figure, and unit.
using TextRows = std::vector<std::vector<std::string>>;
TextRows key_rows(const DiffRun& run);
TextRows figure_rows(const DiffRun& run);
/// "1 of 3 levels broke"
std::string diff_headline(const DiffRun& run);

std::string diff_table(const DiffRun& run);
std::string diff_json(const DiffRun& run);

}  // namespace hangtime::cli
