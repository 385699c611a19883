#pragma once

// What `check` and `diff` share: loading many levels, checking them in parallel, and reporting.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/analysis/world_layout.hpp>

#include "commands.hpp"

namespace hangtime::cli {

struct SearchSetup {
    LevelOptions reading;
    bool all_levels = false;  ///< Takes each level alone, in order and by its name.
    std::string goal;
    std::string spawn;
    CheckOptions check;  ///< Its `max_bytes` is for all jobs together.
    double budget = 0;   ///< Seconds for each level; 0 for no limit.
    unsigned jobs = 0;   ///< 0 for one on each core.
};

struct LoadedLevel {
    std::string file{};              ///< As it was given.
    std::string name{};              ///< Within a project or a world; otherwise empty.
    std::optional<Atlas> atlas{};    ///< Unless there is an `error`.
    std::optional<Problem> error{};  ///< Why it cannot be checked.
    bool one_of_many = false;        ///< Whether its witness's file name includes `name`.

    /// "cave.txt" or "game.ldtk: Cave". It is the user's text, not yet `printable`.
    std::string title() const { return name.empty() ? file : file + ": " + name; }
};

/// With an `error`, there is no `game` and `check` is blank.
struct CheckedLevel : LoadedLevel {
    std::optional<AnyGame> game{};
    std::optional<WorldLayout> layout{};  ///< Of the game, even one that cannot be searched.
    LevelCheck check{};

    /// The name of the room at a place in world coordinates; empty in a lone level.
    std::string_view room_name(Vec2 place) const;
    /// `object`, which in a world also gets that name as its `room`.
    nlohmann::ordered_json with_room(Vec2 place, nlohmann::ordered_json object) const;
    /// The bottom left of that room.
    Vec2 origin_at(Vec2 place) const;
    /// "3.5, 1.0", and in a world "3.5, 1.0 in Cave".
    std::string place_text(Vec2 place) const;
};

/// In the order given, with `--goal` and `--spawn` applied. A world is one level, unless each of
/// its rooms has a spawn and a goal. Any other project gives all its levels. Warnings and each
/// level's error are printed, and the files that were read are protected. Only a bad option fails
/// the whole. A tool that reads no levels has one, under its own name.
Result<std::vector<LoadedLevel>> load_levels(const ToolOptions& tool,
                                             const std::vector<std::string>& files,
                                             const SearchSetup& setup, OutputFiles& outputs);

/// Replaces the level's result with an error, and prints that.
void fail_level(CheckedLevel& level, const std::string& why);

/// In the same order, and the same for any number of jobs unless `budget` runs out. A terminal is
/// shown the progress. Only a bad tuning or tick rate fails the whole.
Result<std::vector<CheckedLevel>> check_levels(const ToolOptions& tool,
                                               const std::vector<LoadedLevel>& levels,
                                               const Tuning& tuning, int tick_rate,
                                               const SearchSetup& setup);

/// "beatable", "no_route", "undecided" or "error".
std::string_view outcome_name(const CheckedLevel& level);

/// Why a level is not beatable, or what is missing from its rating or map, and what to do about
/// it. Empty if there is nothing to say.
std::string explain_outcome(const CheckedLevel& level, const SearchSetup& setup);

/// The jump with the smallest window; null if there is none.
const RouteJump* tightest_jump(const LevelCheck& check);

/// Claims the files of `--junit` and `--report`.
Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report);

// Cells of tables, for the terminal and the page alike.
std::string window_cell(const RouteJump& jump);
std::string unassisted_cell(const RouteJump& jump);
/// Rounds to 0% or 100% only if the share is exactly that.
std::string percent_text(double share);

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

/// The options and results of `check`.
struct CheckRun {
    const CheckCommandOptions& options;
    std::vector<CheckedLevel> levels{};
    std::vector<std::string> witnesses{};  ///< For each level, its witness file, if any.
};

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
    /// The exit status if it were the only level.
    Exit outcome() const;
    /// The name of its change, or "error".
    std::string_view outcome_name() const;
    /// Where it breaks, or why it was not compared. Empty if there is nothing to say.
    std::string explain(const SearchSetup& setup) const;
};

/// The options and results of `diff`.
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

/// The pages that `--report` writes. They load nothing and have no scripts.
std::string check_report(const CheckRun& run);
std::string diff_report(const DiffRun& run);
/// The files that `--junit` writes.
std::string check_junit(const CheckRun& run);
std::string diff_junit(const DiffRun& run);

}  // namespace hangtime::cli
