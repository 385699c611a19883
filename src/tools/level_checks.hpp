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
#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/analysis/world_layout.hpp>

#include "commands.hpp"
#include "requirements.hpp"

namespace hangtime::cli {

struct SearchSetup {
    LevelOptions reading;
    bool all_levels = false;  ///< Takes each level alone, in order and by its name.
    std::string goal;
    std::string spawn;
    CheckOptions check;  ///< Its `max_bytes` is for all jobs together.
    double budget = 0;   ///< Seconds for each level; 0 for no limit.
    unsigned jobs = 0;   ///< 0 for one on each core.
    bool soft_locks = false;
    std::vector<std::string> needs;
    bool gates = false;  ///< Finds them even without the whole map.
    bool cached = true;
    std::string cache_folder;  ///< Empty for the user's usual one.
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

/// The scripts that were saved for a level. A name is empty if there is no such file.
struct WitnessFiles {
    std::string route{};
    std::vector<std::string> soft_locks{};  ///< In the order of the `ProgressCheck`'s, or none.
    std::vector<std::string> needs{};       ///< Likewise.
};

/// With an `error`, there is no `game`, and `check` and `progress` are blank.
struct CheckedLevel : LoadedLevel {
    std::optional<AnyGame> game{};
    std::optional<WorldLayout> layout{};  ///< Of the game, even one that cannot be searched.
    bool asks_soft_locks = false;
    bool asks_gates = false;
    LevelCheck check{};
    ProgressCheck progress{};  ///< Without its `search`, which is in `check`.
    WitnessFiles witnesses{};

    bool is_world() const { return layout && layout->rooms().size() > 1; }
    /// As `sim` prints it, so a lone level has one too.
    std::string_view name_of_room(std::size_t room) const;
    /// The name of the room at a place in world coordinates; empty in a lone level.
    std::string_view room_name(Vec2 place) const;
    /// `object`, which in a world also gets that name as its `room`.
    nlohmann::ordered_json with_room(Vec2 place, nlohmann::ordered_json object) const;
    /// The bottom left of that room.
    Vec2 origin_at(Vec2 place) const;
    /// "3.5, 1.0", and in a world "3.5, 1.0 in Cave". Give the room if it is known.
    std::string place_text(Vec2 place, std::optional<std::size_t> room = {}) const;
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

/// "  no_route: ...", with the detail after each semicolon on a line of its own. Empty if `why` is.
std::string terminal_note(std::string_view outcome, std::string why);

/// The exit status that the search for a route gives.
Exit route_outcome(const CheckedLevel& level);
/// Bad input comes before a failure, and that before what is undecided.
Exit worst_of(const std::vector<Exit>& outcomes);

/// The result of a question about soft locks, or about one of the needs.
struct Answer {
    std::string question{};            ///< What should hold: "no soft locks" or "needs dash".
    std::vector<std::string> lines{};  ///< At least one.
    Exit outcome = Exit::fine;
    std::string_view type{};  ///< Unless it is fine: "soft_lock", "skip" or "undecided".
    bool required = true;     ///< False if it came with the map, and fails nothing.
};
/// None unless the level is beatable.
std::vector<Answer> answers_of(const CheckedLevel& level, const SearchSetup& setup);

/// Empty unless they were asked for and are not known, though the verdict is.
std::string explain_unknown_gates(const CheckedLevel& level, const SearchSetup& setup);
/// The crates of a soft lock's room that its witness has moved, in world coordinates.
std::vector<Box> moved_crates(const CheckedLevel& level, const SoftLock& lock);
/// "3.5, 1.0 in Cave, with a crate at 1.5, 1.0"
std::string soft_lock_text(const CheckedLevel& level, const SoftLock& lock);
/// "dash, red and wall", or "nothing".
std::string names_text(const std::vector<std::string>& names);
/// "the way from Cave to Attic"
std::string gate_text(const CheckedLevel& level, const ProgressGate& gate);
/// "the way from Cave to Attic closed"
std::string gate_change_text(const CheckedLevel& level, const GateChange& change);
/// All of it but its needs.
nlohmann::ordered_json gate_json(const CheckedLevel& level, const ProgressGate& gate);

/// The jump with the smallest window; null if there is none.
const RouteJump* tightest_jump(const LevelCheck& check);

/// Claims the files of `--junit` and `--report`.
Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report);

// Cells of tables, for the terminal and the page alike.
std::string window_cell(const RouteJump& jump);
std::string unassisted_cell(const RouteJump& jump);
/// Rounds to 0% or 100% only if the share is exactly that.
std::string percent_text(double share);
/// "2.5 tiles". It never rounds to 0.
std::string tiles_text(double tiles);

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
    JudgedRequirements requirements{};
};

/// "; 2 with soft locks, 1 with a skip", counting levels. Empty if there are none.
std::string answer_tally(const CheckRun& run);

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
    /// Nothing if the level has no gates, or if they are not known on either side.
    std::optional<std::vector<GateChange>> gates{};

    bool has_error() const { return before.error || after.error; }
    /// The exit status if it were the only level.
    Exit outcome() const;
    /// The name of its change, or "error".
    std::string_view outcome_name() const;
    /// Where it breaks, or why it was not compared. Empty if there is nothing to say.
    std::string explain(const SearchSetup& setup) const;
    /// A line for each gate that changed, or one that says why they were not compared.
    std::vector<std::string> gate_lines(const SearchSetup& setup) const;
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
